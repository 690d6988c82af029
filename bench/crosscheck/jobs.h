/* Every check that the options ask for, run in parallel, and the report on them. */
#ifndef JOBS_H
#define JOBS_H

#include "bench/crosscheck/check.h"

/* The slowest first, so that no thread is left with one at the end. */
typedef enum {
    JOB_SLOWDOWN,
    JOB_CYCLES,
    JOB_PICTURES,
    JOB_SPEED,
    JOB_PLAYER,
    JOB_PHOTOGRAPH
} JobKind;

typedef struct {
    JobKind kind;
    Check check;
    bool may_reserve;
    char *path; /* of the photograph */
    union {
        SlowdownResult slowdown;
        CycleResult cycles;
        PictureResult pictures;
        SpeedResult speed;
        PlayerResult player;
    };
    GError *error;
} Job;

/* One machine's part. */
typedef struct {
    const Machine *machine;
    const Emulation *emulation;
    const char *version; /* the emulator's */
    Plan *plan;
    GPtrArray *roms; /* of Rom, one for each subject */
    GPtrArray *jobs; /* of Job */
} Survey;

char *picture_path(const char *folder, const Machine *machine);

/* What is done beside the checks. */
typedef struct {
    char *pictures; /* the folder for screenshots, or NULL for none */
    gboolean races; /* our 68000 against MAME's */
} Extras;

/* Builds the pools and their ROMs. */
Survey *survey_new(const Options *options, const Machine *machine, const Extras *extras,
                   GError **error);
void survey_free(Survey *survey);

/* The error is for anything other than a difference or a wrong pool. */
bool surveys_run(const GPtrArray *surveys, int threads, GError **error);

/* Returns how many differences and wrong pools it told of. */
int survey_print(const Survey *survey);

#endif
