/* What is fired at a pool. docs/scenarios.md describes the files. */
#ifndef SCENARIO_H
#define SCENARIO_H

#include "bench/model/steering.h"
#include "support/numbers.h"

#define SCENARIOS_FOLDER "bench/scenario/built-in"

enum {
    SPAWN_LIMIT = 1000000,
    FRAME_LIMIT = 1000000,
    EVENT_LIMIT = 4000000,
    SECTION_LIMIT = 256,
    COORDINATE_LIMIT = 16383,
    SHORT_FORMATS = 2, /* 8.8 and 10.6, which hold less than that */
};

typedef enum { CHOICE_FIXED, CHOICE_RANDOM, CHOICE_AT_PLAYER } ChoiceKind;

typedef struct {
    ChoiceKind kind;
    Amount amount;
} Choice;

/* On frames start, start + period, ... */
typedef struct {
    int start, period;
} Schedule;

typedef struct {
    Schedule when;
    Choice x, y, type, angle;
    Amount count; /* a percentage is of --bullets */
    double spread, turn;
    bool hold; /* top the live bullets up to `count`, rather than fire that many */
} Emitter;

typedef struct {
    Schedule when;
    Amount x, y, width, height; /* x and y are its centre */
    Amount sway;
    int sway_period;
    bool is_player, is_graze, is_touch;
} HitBox;

typedef struct {
    int frame; /* from the log's first */
    Event event;
} LoggedSpawn;

typedef struct {
    const char *path; /* NULL if there is none */
    int line;
} Outlier;

typedef struct {
    const char *name, *summary, *path;
    int frames, warm_up;
    double speeds[KIND_COUNT + 1];
    Steering steering[KIND_COUNT + 1];
    GArray *emitters;    /* of Emitter */
    GArray *boxes;       /* of HitBox */
    GArray *log;         /* of LoggedSpawn */
    int first_frame;     /* the log's own number for its first frame */
    GArray *events;      /* of Event: an [events] section, which stands in for all the above */
    bool needs_steering; /* it calls pool_fire, pool_graze or pool_touch */
    bool needs_touch;
    Outlier outliers[SHORT_FORMATS]; /* the first position that each cannot hold */
} Scenario;

static inline Features scenario_features(const Scenario *scenario)
{
    return features_of(scenario->needs_steering, scenario->needs_touch);
}

extern const double default_speeds[KIND_COUNT + 1];

/* One with the default speeds and nothing in it. */
Scenario *scenario_new(const char *path);

/* By name, or by the path of an INI file or a CSV log. */
Scenario *scenario_load(const char *name, GError **error);
void scenario_free(Scenario *scenario);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scenario, scenario_free)

/* Whether --bullets changes it. */
bool scenario_scales(const Scenario *scenario);

/* The pixels from which a bullet may be fired in this format. */
void format_spawn_range(int fixed_shift, int *min, int *max);

/* Fails, with the line, if a position is outside that range. */
bool scenario_fits_format(const Scenario *scenario, int fixed_shift, GError **error);

void scenario_note_position(Scenario *scenario, double position, const char *path, int line);

/* Checks the ranges of x, y, type and angle, which `texts` holds in that order. */
bool scenario_parse_spawn(Scenario *scenario, const char *const *texts, const char *path, int line,
                          Event *event, GError **error);

/* Makes the spawn a shot. `texts` holds vx and vy. */
bool scenario_parse_velocity(Scenario *scenario, const char *const *texts, Event *event,
                             GError **error);

#endif
