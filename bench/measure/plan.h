/* Every pairing of machine, format, flags and pool that the options ask for, built. */
#ifndef PLAN_H
#define PLAN_H

#include "bench/measure/catalog.h"
#include "bench/measure/options.h"
#include "bench/scenario/scenario.h"
#include "targets/program/pool/pool_image.h"

/* A pool is built once for each level of Features that is asked of it, so that a scenario runs in
 * the build that a game with only those needs would have. */
typedef struct {
    const Machine *machine;
    const Pool *pool;
    const char *format, *cflags;
    Rules rules;
    bool plays[FEATURES_COUNT]; /* the scenarios that need just those */
    PoolBuild build;
    PoolImage *image;
    GError *build_error;
} Subject;

typedef struct {
    const Machine *machine;
    const Pool *pool;
    const char *format;
    const char *reason; /* interned */
} Skip;

typedef struct {
    GPtrArray *subjects; /* of Subject; at least one */
    GArray *skips;       /* of Skip */
} Plan;

typedef enum {
    PLAN_TO_MEASURE,
    PLAN_TO_CHECK,
    PLAN_TO_COMPARE, /* as to measure, but a game with a wrong live count is let through */
} PlanPurpose;

/* A pairing that cannot work is skipped. It is an error if they all are, or if one will not
 * compile. */
Plan *plan_new(const Options *options, PlanPurpose purpose, GError **error);
void plan_free(Plan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plan, plan_free)

/* A line for each reason. Empty if nothing was skipped. */
char *plan_describe_skips(const Plan *plan);
/* A line for each thing that the games have done, so far, whose cost is not counted. */
char *plan_describe_games(const Plan *plan);

static inline bool subject_suits(const Subject *subject, const Scenario *scenario)
{
    return subject->plays[scenario_features(scenario)];
}

static inline Features subject_features(const Subject *subject)
{
    return features_of(subject->build.steers, subject->build.touches);
}

/* Empty for FEATURES_STRAIGHT. */
const char *features_name(Features features);

/* The same pool built with another capacity. It is an ERROR_TOO_LARGE if that does not fit. */
Subject *subject_resized(const Subject *subject, int capacity, GError **error);
void subject_free(Subject *subject);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Subject, subject_free)

/* Such as "dense on msx (8.8, -O2)". */
char *subject_label(const Subject *subject);

#endif
