#include "bench/verify/verdict.h"

#include "bench/measure/judge.h"
#include "support/parallel.h"
#include "support/terminal.h"

enum { SAMPLE_FRAMES = 32, LONG_RUN_CYCLES = 1000000000 };

/* A bug is easier to follow in the first build than in the second, and hardest in a long run. */
typedef enum { FIRST_BUILD, SECOND_BUILD, LONG_RUN } Stage;

/* One stream or scenario, played to one build. */
typedef struct {
    size_t verdict, stream;
    const Subject *subject;
} Check;

typedef struct {
    const Options *options;
    GArray *verdicts;
    GArray *checks;
    size_t *first_failed; /* for each verdict, the number of a check */
    GMutex lock;
} Checking;

static size_t counts_given(const Options *options)
{
    return MAX(options->bullets->len, 1);
}

static const Scenario *scenario_at(const Options *options, size_t stream)
{
    return options->scenarios->pdata[stream / counts_given(options)];
}

/* The whole long run, unless the pool would take more than a second or so to emulate. */
static int affordable_frames(const Check *check)
{
    const Subject *subject = check->subject;
    StreamOptions options = {subject_features(subject), .long_run_frames = SAMPLE_FRAMES};
    g_auto(Stream) sample = stream_new(check->stream, &subject->rules, &options);
    g_autoptr(Trial) trial = trial_new(subject->image, sample.script);
    double cycles = 1;
    if (!trial_run(trial, NULL))
        return SAMPLE_FRAMES;
    for (size_t i = 1; i + 1 < trial->count; i++)
        cycles += trial->outcomes[i].cost;
    return (int)CLAMP(LONG_RUN_CYCLES / cycles * SAMPLE_FRAMES, SAMPLE_FRAMES, LONG_RUN_FRAMES);
}

static Stream stream_of_scenario(const Check *check, const Options *options, GError **error)
{
    const Rules *rules = &check->subject->rules;
    const Scenario *scenario = scenario_at(options, check->stream);
    ScriptOptions script_options = {.bullets = rules->capacity, .seed = options->seed};
    if (options->bullets->len > 0)
        script_options.bullets =
            g_array_index(options->bullets, int, check->stream % options->bullets->len);
    Stream stream = {.name = scenario->name};
    memcpy(stream.speeds, scenario->speeds, sizeof stream.speeds);
    memcpy(stream.steering, scenario->steering, sizeof stream.steering);
    stream.script = script_from_scenario(scenario, rules, &script_options, error);
    return stream;
}

static bool is_long_run(const Check *check, const Options *options)
{
    return !(options->given & OPTION_SCENARIO) &&
           stream_is_long_run(check->stream, subject_features(check->subject));
}

static Stream stream_for(const Check *check, const Options *options, GError **error)
{
    if (options->given & OPTION_SCENARIO)
        return stream_of_scenario(check, options, error);
    Features features = subject_features(check->subject);
    bool is_long = is_long_run(check, options);
    return stream_new(
        check->stream, &check->subject->rules,
        &(StreamOptions){features, options->seed, is_long ? affordable_frames(check) : 0});
}

static bool is_still_needed(Checking *checking, size_t verdict, size_t number)
{
    g_autoptr(GMutexLocker) held G_GNUC_UNUSED = g_mutex_locker_new(&checking->lock);
    return number < checking->first_failed[verdict];
}

static void play_check(Checking *checking, const Check *check, size_t number)
{
    Verdict *verdict = &g_array_index(checking->verdicts, Verdict, check->verdict);
    g_autoptr(GError) failure = NULL;
    g_auto(Stream) stream = stream_for(check, checking->options, &failure);
    g_autoptr(Trial) trial =
        stream.script != NULL ? trial_new(check->subject->image, stream.script) : NULL;
    bool passed = trial != NULL && trial_run(trial, &failure);
    g_autoptr(GMutexLocker) held G_GNUC_UNUSED = g_mutex_locker_new(&checking->lock);
    if (passed) {
        verdict->calls += trial->count;
    } else if (number < checking->first_failed[check->verdict]) {
        checking->first_failed[check->verdict] = number;
        g_clear_error(&verdict->failure);
        stream_clear(&verdict->stream);
        verdict->failure = g_steal_pointer(&failure);
        verdict->failed = check->subject;
        verdict->stream = stream;
        stream.script = NULL;
    }
}

static void check_one(size_t number, void *context)
{
    Checking *checking = context;
    const Check *check = &g_array_index(checking->checks, Check, number);
    if (is_still_needed(checking, check->verdict, number))
        play_check(checking, check, number);
    progress_step();
}

/* The second build is checked in one number format only. */
static void build_second(size_t index, void *context)
{
    Verdict *verdicts = (Verdict *)((GArray *)context)->data;
    const Subject *subject = verdicts[index].subject;
    bool is_needed = verdicts[index].failure == NULL;
    for (size_t i = 0; i < index; i++) {
        const Subject *other = verdicts[i].subject;
        is_needed &= other->pool != subject->pool || other->machine != subject->machine ||
                     other->cflags != subject->cflags ||
                     subject_features(other) != subject_features(subject);
    }
    if (is_needed)
        verdicts[index].second = second_build_new(subject);
    progress_step();
}

static bool is_played(const Check *check, const Options *options)
{
    Features features = subject_features(check->subject);
    if (options->given & OPTION_SCENARIO)
        return subject_suits(check->subject, scenario_at(options, check->stream));
    return check->stream < stream_count(features) &&
           (!check->subject->build.among_junk || stream_is_repeated(check->stream, features));
}

static GArray *list_checks(const GArray *verdicts, const Options *options, Stage stage)
{
    GArray *checks = g_array_new(FALSE, FALSE, sizeof(Check));
    size_t streams = options->given & OPTION_SCENARIO
                         ? options->scenarios->len * counts_given(options)
                         : MAX(stream_count(FEATURES_STEERING), stream_count(FEATURES_TOUCH));
    for (size_t stream = 0; stream < streams; stream++) {
        for (guint i = 0; i < verdicts->len; i++) {
            const Verdict *verdict = &g_array_index(verdicts, Verdict, i);
            Check check = {i, stream, verdict->subject};
            if (stage == SECOND_BUILD)
                check.subject = verdict->second != NULL ? verdict->second->subject : NULL;
            if (verdict->failure == NULL && check.subject != NULL && is_played(&check, options) &&
                is_long_run(&check, options) == (stage == LONG_RUN))
                g_array_append_val(checks, check);
        }
    }
    return checks;
}

static void check_stage(GArray *verdicts, const Options *options, Stage stage, const char *doing)
{
    g_autoptr(GArray) checks = list_checks(verdicts, options, stage);
    g_autofree size_t *first_failed = g_new(size_t, verdicts->len);
    for (guint i = 0; i < verdicts->len; i++)
        first_failed[i] = SIZE_MAX;
    Checking checking = {options, verdicts, checks, .first_failed = first_failed};
    g_mutex_init(&checking.lock);
    progress_begin(doing, checks->len);
    parallel_for(checks->len, options->jobs, check_one, &checking);
    progress_end();
    g_mutex_clear(&checking.lock);
}

static void clear_verdict(gpointer data)
{
    Verdict *verdict = data;
    g_clear_error(&verdict->failure);
    g_clear_pointer(&verdict->second, second_build_free);
    stream_clear(&verdict->stream);
}

GArray *verify_plan(const Plan *plan, const Options *options, GError **error)
{
    guint subjects = plan->subjects->len;
    g_autoptr(GArray) verdicts = g_array_new(FALSE, FALSE, sizeof(Verdict));
    g_array_set_clear_func(verdicts, clear_verdict);
    for (guint i = 0; i < subjects; i++)
        g_array_append_vals(verdicts, &(Verdict){.subject = plan->subjects->pdata[i]}, 1);
    check_stage(verdicts, options, FIRST_BUILD, "checking");
    progress_begin("building again", subjects);
    parallel_for(subjects, options->jobs, build_second, verdicts);
    progress_end();
    check_stage(verdicts, options, SECOND_BUILD, "checking again");
    check_stage(verdicts, options, LONG_RUN, "playing for long");
    for (guint i = 0; i < subjects; i++) {
        GError **failure = &g_array_index(verdicts, Verdict, i).failure;
        if (*failure != NULL && !error_is(*failure, ERROR_WRONG_CODE)) {
            g_propagate_error(error, g_steal_pointer(failure));
            return NULL;
        }
    }
    return g_steal_pointer(&verdicts);
}
