/* Our figures for one pool, set against a full emulator's. Each check is a file beside this one.
 *
 * A check that finds a difference says so in its result. Its error is for a pool that fails
 * against the reference model, or for trouble with the emulator.
 */
#ifndef CHECK_H
#define CHECK_H

#include "bench/rom/play.h"
#include "targets/games/emulators/full_emulator.h"
#include "targets/games/emulators/timing_errors.h"

enum {
    SLOWDOWN_TOLERANCE = 2, /* bullets */
    /* A blank can come at any point of the loop that waits for it, so the moment at which a frame
     * starts is only known to within this many cycles. */
    DEADLINE_JITTER = 64,
};

typedef struct {
    PlayOrder order;
    const Emulation *emulation;
    TimingErrors errors;
    GPtrArray *differences; /* of strings; the checks add to it */
} Check;

#define check_note_difference(check, ...)                                                          \
    g_ptr_array_add((check)->differences, g_strdup_printf(__VA_ARGS__))

/* A pool's checked trial, and its costs as this emulator should charge them. */
typedef struct {
    Play *play;
    int *errors; /* for each event, the sum of the emulator's known errors of timing */
} Expectation;

bool expectation_init(Expectation *expectation, const TimingErrors *errors, const PlayOrder *order,
                      GError **error);
void expectation_clear(Expectation *expectation);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Expectation, expectation_clear)

/* Adds the emulator's known errors, in the instructions that it sees, to one of `sums`. */
typedef struct {
    const TimingErrors *errors;
    const Image *image;
    int *sums;
    const volatile size_t *index;
} ErrorSums;

Observer error_sums_observer(ErrorSums *sums);

/* The machine's own, unless the emulator is known to have none. */
double emulation_memory_overhead(const Emulation *emulation, const Machine *machine);

/* Boots the play, and compares the sprites of every frame that the emulator shows. `matching`
 * gets how many agree. A difference leaves the record NULL. Of `run`, it takes only the
 * inputs and the screen_period. */
bool check_sprites(Check *check, const Play *play, RomRun run, RomRecord **record, int *matching,
                   GError **error);

typedef struct {
    int frames, matching; /* by their sprites */
    int frames_cut;       /* that the ROM had no room for */
    double counted;       /* the cycles of all the pool's calls, as `run` has them */
    double expected;      /* with the emulator's memory overhead and known errors */
    double measured;
    double worst; /* the largest gap in one frame, in cycles */
} CycleResult;

bool check_cycles(Check *check, CycleResult *result, GError **error);

typedef struct {
    int pictures, matching;
    int complete; /* of those that match: with no pixel of any bullet left out */
    int repeated; /* that a late frame showed again */
} PictureResult;

bool check_pictures(Check *check, PictureResult *result, GError **error);

/* The first count with a late frame; the capacity + 1 if there is none. */
typedef struct {
    int predicted, found;
    bool is_close_call; /* they differ only over frames within DEADLINE_JITTER of the deadline */
    double reserve;
} SlowdownResult;

/* With `may_reserve`, a pool that is never late gets a reserve that makes it so. */
bool check_slowdown(Check *check, bool may_reserve, SlowdownResult *result, GError **error);

typedef struct {
    double ours, whole, core; /* emulated MHz: of all that MAME does, and of its 68000 alone */
} SpeedResult;

bool check_speed(Check *check, SpeedResult *result, GError **error);

typedef struct {
    int frames, matching;
    int ours[2], theirs[2]; /* the ship's last pixel */
} PlayerResult;

bool check_player(Check *check, PlayerResult *result, GError **error);

bool check_photograph(const Check *check, const char *path, GError **error);

#endif
