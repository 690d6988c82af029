#include "bench/measure/plan.h"

#include "bench/measure/judge.h"
#include "bench/measure/live_check.h"
#include "bench/scenario/scenario.h"
#include "support/parallel.h"
#include "support/terminal.h"
#include "targets/toolchains/toolchain.h"

void subject_free(Subject *subject)
{
    g_clear_pointer(&subject->image, pool_image_free);
    g_clear_error(&subject->build_error);
    g_free(subject);
}

void plan_free(Plan *plan)
{
    g_ptr_array_unref(plan->subjects);
    g_array_unref(plan->skips);
    g_free(plan);
}

/* What the user did not ask for by name is left out where it could only fail. Assembly that does
 * not say what it is for is taken to be for the first machine's CPU, in that machine's format. */
static bool is_worth_trying(const Options *options, const Pool *pool, const PoolFile *file,
                            const Machine *machine, int shift)
{
    bool any_format = (options->given & OPTION_FORMAT) == 0 && options->formats->len > 0;
    bool any_machine = (options->given & OPTION_MACHINE) == 0;
    for (guint i = 0; any_format && i < options->scenarios->len; i++) {
        if (!scenario_fits_format(options->scenarios->pdata[i], shift, NULL))
            return false;
    }
    bool is_extra_format = any_format && shift != machine->sprites->fixed_shift;
    /* A profile with all 256 columns adds something only for a pool that handles them in 8.8. */
    if (any_machine && options->machines->len > 1 && machine->field_max_x == UINT8_MAX)
        return file != NULL && shift == 8;
    if (file == NULL)
        return !is_extra_format;
    bool is_extra_cpu =
        any_machine && machine->cpu != ((const Machine *)options->machines->pdata[0])->cpu;
    bool is_a_guess =
        (is_extra_format && file->formats == NULL) || (is_extra_cpu && file->cpus == NULL);
    /* C that names no formats may have an #if for each of 16.16, 8.8 and int, and no more. */
    bool may_lack_it = shift == 6 && is_extra_format && file->formats == NULL && !pool->is_built_in;
    return !may_lack_it && (!is_assembly(file->path) || !is_a_guess);
}

static bool has_scenario(const Options *options, Features features)
{
    for (guint i = 0; i < options->scenarios->len; i++) {
        if (scenario_features(options->scenarios->pdata[i]) == features)
            return true;
    }
    return false;
}

static bool turns_on(const char *cflags, const char *setting)
{
    g_autofree char *pattern = g_strdup_printf("-D%s(=1|\\s|$)", setting);
    return g_regex_match_simple(pattern, cflags, G_REGEX_RAW, 0);
}

/* Each level that is wanted is played by the plainest build that has it. */
static void add_subjects(Plan *plan, const PoolFile *file, Subject subject, const bool *is_wanted)
{
    Features most = features_of(file->steers, file->steers && file->touches);
    Features asked = features_of(file->steers_always || turns_on(subject.cflags, "POOL_STEERING"),
                                 turns_on(subject.cflags, "POOL_TOUCH"));
    Features least = MIN(asked, most);
    for (Features built = least; built <= most; built++) {
        bool plays_any = false;
        for (Features level = FEATURES_STRAIGHT; level <= FEATURES_TOUCH; level++) {
            subject.plays[level] = is_wanted[level] && MAX(level, least) == built;
            plays_any |= subject.plays[level];
        }
        subject.build.steers = built != FEATURES_STRAIGHT;
        subject.build.touches = built == FEATURES_TOUCH;
        if (plays_any)
            g_ptr_array_add(plan->subjects, g_memdup2(&subject, sizeof subject));
    }
}

static void add_builds(Plan *plan, const Options *options, const PoolFile *file, Subject subject)
{
    bool plays_streams = subject.build.for_checking && !(options->given & OPTION_SCENARIO);
    bool is_wanted[FEATURES_COUNT];
    for (Features level = FEATURES_STRAIGHT; level <= FEATURES_TOUCH; level++)
        is_wanted[level] = plays_streams || has_scenario(options, level);
    Skip skip = {subject.machine, subject.pool, subject.format, NULL};
    if (!file->steers && has_scenario(options, FEATURES_STEERING))
        skip.reason = "bullets that steer need a pool with pool_fire and pool_graze";
    else if (!(file->steers && file->touches) && has_scenario(options, FEATURES_TOUCH))
        skip.reason = "a touch needs a pool that steers and has pool_touch";
    if (skip.reason != NULL)
        g_array_append_val(plan->skips, skip);
    for (guint i = 0; i < options->cflags->len; i++) {
        subject.cflags = subject.build.settings.cflags = options->cflags->pdata[i];
        if (file->game != NULL && !(options->given & OPTION_CFLAGS)) {
            subject.cflags = "its own flags";
            subject.build.settings.cflags = "";
        }
        add_subjects(plan, file, subject, is_wanted);
    }
}

static void add_pairing(Plan *plan, const Options *options, PoolBuild build, const Pool *pool)
{
    const Machine *machine = build.settings.machine;
    int shift = build.settings.fixed_shift;
    Skip skip = {machine, pool, format_name(shift), format_obstacle(shift, machine)};
    const PoolFile *file =
        skip.reason == NULL ? pool_file_for(pool, machine, shift, &skip.reason) : NULL;
    if (!is_worth_trying(options, pool, file, machine, shift))
        return;
    if (file == NULL) {
        g_array_append_val(plan->skips, skip);
        return;
    }
    build.source = file->path;
    build.game_file = file->game;
    build.has_own_motion = file->has_own_motion;
    if (file->game != NULL && file->game->live.capacity > 0)
        build.settings.capacity = file->game->live.capacity;
    build.spawns_by_struct = file->spawns_by_struct;
    build.writes_chip_table =
        file->chip_board == machine->board && machine_chip_sprites(machine) != NULL;
    Rules rules = {shift,
                   file->toward_zero,
                   build.settings.capacity,
                   machine->field_max_x,
                   machine->field_max_y,
                   .byte_sprites = machine->sprites->field_bytes == 1,
                   .attr_is_size = build.writes_chip_table};
    if (machine->display_code.path != NULL)
        rules.attr_on = machine->board->sprite_table->attr_on;
    add_builds(plan, options, file,
               (Subject){machine, pool, skip.format, .rules = rules, .build = build});
}

static bool add_machine(Plan *plan, const Options *options, const Machine *machine,
                        PlanPurpose purpose, GError **error)
{
    PoolBuild build = {.settings = build_defaults(machine),
                       .for_checking = purpose == PLAN_TO_CHECK};
    build.settings.capacity = options_capacity(options, machine);
    if (options->compiler != NULL && !machine_is_host(machine))
        build.settings.toolchain =
            toolchain_with_compiler(build.settings.toolchain, options->compiler, error);
    if (build.settings.toolchain == NULL)
        return false;
    for (guint format = 0; format < MAX(options->formats->len, 1); format++) {
        if (options->formats->len > 0)
            build.settings.fixed_shift = g_array_index(options->formats, int, format);
        for (guint pool = 0; pool < options->pools->len; pool++)
            add_pairing(plan, options, build, options->pools->pdata[pool]);
    }
    return true;
}

/* Fills the pool once. Nothing has been freed yet, so a full heap means too little RAM, not a leak.
 */
static void check_heap(Subject *subject)
{
    g_autoptr(Script) script = script_new(&subject->rules, default_speeds);
    for (int i = 0; i < subject->rules.capacity; i++)
        g_array_append_vals(script->events, (&(Event){EVENT_SPAWN, .type = 1}), 1);
    g_array_append_vals(script->events, &(Event){.kind = EVENT_MOVE}, 1);
    g_autoptr(Trial) trial = trial_new(subject->image, script);
    Range heap = subject->image->image->heap;
    if (!trial_run(trial, NULL) && trial_filled_heap(trial))
        (void)fail_as(&subject->build_error, ERROR_TOO_LARGE,
                      "the %u bytes of RAM that are left for the heap do not hold %d bullets",
                      heap.end - heap.start, subject->rules.capacity);
}

static void build_image_of(Subject *subject)
{
    subject->image = pool_image_build(&subject->build, &subject->build_error);
    if (subject->image != NULL && subject->image->game == NULL &&
        !machine_is_host(subject->machine))
        check_heap(subject);
}

Subject *subject_resized(const Subject *subject, int capacity, GError **error)
{
    if (subject->build.game_file != NULL) {
        (void)fail_as(error, ERROR_TOO_LARGE, "a game's capacity is its own");
        return NULL;
    }
    g_autoptr(Subject) resized = g_memdup2(subject, sizeof *subject);
    resized->rules.capacity = resized->build.settings.capacity = capacity;
    build_image_of(resized);
    if (resized->build_error == NULL)
        return g_steal_pointer(&resized);
    g_propagate_error(error, g_steal_pointer(&resized->build_error));
    return NULL;
}

static void build_subject(size_t index, void *context)
{
    build_image_of(((GPtrArray *)context)->pdata[index]);
    progress_step();
}

static bool sort_out_failures(Plan *plan, const Options *options, GError **error)
{
    for (guint i = 0; i < plan->subjects->len;) {
        const Subject *subject = plan->subjects->pdata[i];
        const GError *cause = subject->build_error;
        if (cause == NULL) {
            i++;
        } else if (error_is(cause, ERROR_TOO_LARGE) &&
                   (subject->pool->is_built_in || !(options->given & OPTION_MACHINE))) {
            Skip skip = {subject->machine, subject->pool, subject->format,
                         g_intern_string(cause->message)};
            g_array_append_val(plan->skips, skip);
            g_ptr_array_remove_index(plan->subjects, i);
        } else if (subject->build.game_file != NULL) {
            return fail(error, "%s", cause->message);
        } else {
            g_autofree char *label = subject_label(subject);
            bool guessed = is_assembly(subject->build.source) && !(options->given & OPTION_MACHINE);
            return fail(error, "cannot build %s:\n%s%s", label, cause->message,
                        guessed ? "\nIf it is for another CPU, choose that with --machine." : "");
        }
    }
    g_autofree char *skips = g_strchomp(plan_describe_skips(plan));
    return plan->subjects->len > 0 || fail(error, "there is nothing to run\n%s", skips);
}

Plan *plan_new(const Options *options, PlanPurpose purpose, GError **error)
{
    g_autoptr(Plan) plan = g_new(Plan, 1);
    *plan = (Plan){g_ptr_array_new_with_free_func((GDestroyNotify)subject_free),
                   g_array_new(FALSE, FALSE, sizeof(Skip))};
    for (guint i = 0; i < options->machines->len; i++) {
        if (!add_machine(plan, options, options->machines->pdata[i], purpose, error))
            return NULL;
    }
    progress_begin("building", plan->subjects->len);
    parallel_for(plan->subjects->len, options->jobs, build_subject, plan->subjects);
    progress_end();
    if (!sort_out_failures(plan, options, error))
        return NULL;
    for (guint i = 0; purpose == PLAN_TO_MEASURE && i < plan->subjects->len; i++) {
        const Subject *subject = plan->subjects->pdata[i];
        if (subject->image->game != NULL &&
            !game_check_live_count(subject->image, &subject->rules, error))
            return NULL;
    }
    return g_steal_pointer(&plan);
}

char *plan_describe_skips(const Plan *plan)
{
    GString *text = g_string_new(NULL);
    const Skip *skips = (const Skip *)plan->skips->data;
    for (guint i = 0, end; i < plan->skips->len; i = end) {
        const Skip *skip = &skips[i];
        end = i + 1;
        while (end < plan->skips->len && skips[end].machine == skip->machine &&
               skips[end].format == skip->format && skips[end].reason == skip->reason)
            end++;
        g_autofree char *who =
            end - i > 1 ? g_strdup_printf("%u pools", end - i) : g_strdup(skip->pool->name);
        g_string_append_printf(text, "skipped %s on %s in %s: %s\n", who, skip->machine->name,
                               skip->format, skip->reason);
    }
    return g_string_free(text, FALSE);
}

char *plan_describe_games(const Plan *plan)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < plan->subjects->len; i++) {
        const Subject *subject = plan->subjects->pdata[i];
        g_autoptr(GPtrArray) notes = g_ptr_array_new();
        if (subject->image->game != NULL)
            game_add_notes(subject->image->game, notes);
        for (guint j = 0; j < notes->len; j++)
            g_string_append_printf(text, "note on %s, on %s: %s\n", subject->pool->name,
                                   subject->machine->name, (const char *)notes->pdata[j]);
    }
    return g_string_free(text, FALSE);
}

const char *features_name(Features features)
{
    static const char *const names[FEATURES_COUNT] = {"", "steering", "touch"};
    return names[features];
}

char *subject_label(const Subject *subject)
{
    return g_strdup_printf("%s on %s (%s, %s%s%s)", subject->pool->name, subject->machine->name,
                           subject->format, subject->cflags, subject->build.steers ? ", " : "",
                           features_name(subject_features(subject)));
}
