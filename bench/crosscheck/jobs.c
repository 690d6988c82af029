#include "bench/crosscheck/jobs.h"

#include <stdatomic.h>

#include "support/parallel.h"
#include "support/terminal.h"

static void job_free(gpointer data)
{
    Job *job = data;
    g_ptr_array_unref(job->check.differences);
    g_clear_error(&job->error);
    g_free(job->path);
    g_free(job);
}

static void free_rom_if_any(gpointer rom)
{
    if (rom != NULL)
        rom_free(rom);
}

void survey_free(Survey *survey)
{
    g_ptr_array_unref(survey->jobs);
    g_ptr_array_unref(survey->roms);
    g_clear_pointer(&survey->plan, plan_free);
    g_free(survey);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Survey, survey_free)

static void build_rom(size_t index, void *context)
{
    Survey *survey = context;
    Subject *subject = survey->plan->subjects->pdata[index];
    survey->roms->pdata[index] = rom_build(subject->image, &subject->build_error);
}

static bool build_roms(Survey *survey, int threads, GError **error)
{
    const GPtrArray *subjects = survey->plan->subjects;
    g_ptr_array_set_size(survey->roms, (int)subjects->len);
    parallel_for(subjects->len, threads, build_rom, survey);
    for (guint i = 0; i < subjects->len; i++) {
        const Subject *subject = subjects->pdata[i];
        g_autofree char *label = subject_label(subject);
        if (subject->build_error != NULL)
            return fail(error, "cannot build a ROM of %s:\n%s", label,
                        subject->build_error->message);
    }
    return true;
}

static Job *add_job(Survey *survey, JobKind kind, PlayOrder order)
{
    Job *job = g_new0(Job, 1);
    job->kind = kind;
    TimingErrors errors = timing_errors_of(survey->emulation->emulator->name, survey->version);
    order.lengthens_lines = survey->emulation->has_short_lines;
    job->check = (Check){order, survey->emulation, errors, g_ptr_array_new_with_free_func(g_free)};
    g_ptr_array_add(survey->jobs, job);
    return job;
}

/* With the first scenario that the subject plays. */
static PlayOrder order_for(const Survey *survey, const Options *options, guint index)
{
    const Subject *subject = survey->plan->subjects->pdata[index];
    const GArray *counts = options->bullets;
    gpointer *scenario = options->scenarios->pdata;
    while (!subject_suits(subject, *scenario))
        scenario++;
    return (PlayOrder){
        subject,
        survey->roms->pdata[index],
        *scenario,
        counts->len > 0 ? g_array_index(counts, int, 0) : subject->rules.capacity * 3 / 4,
        options->seed,
        .reserve = machine_reserve_cycles(survey->machine)};
}

static void add_pool_jobs(Survey *survey, const Options *options, PlayOrder order)
{
    if (scenario_scales(order.scenario))
        add_job(survey, JOB_SLOWDOWN, order)->may_reserve = !(options->given & OPTION_RESERVE);
    for (guint i = 0; i < options->scenarios->len; i++) {
        order.scenario = options->scenarios->pdata[i];
        if (!subject_suits(order.subject, order.scenario))
            continue;
        add_job(survey, JOB_CYCLES, order);
        if (rom_multiplexes(order.rom))
            add_job(survey, JOB_PICTURES, order);
    }
}

char *picture_path(const char *folder, const Machine *machine)
{
    g_autofree char *name = g_strconcat(machine->name, ".png", NULL);
    return g_build_filename(folder, name, NULL);
}

static void add_photograph(Survey *survey, const Options *options, PlayOrder order,
                           const char *folder)
{
    for (guint i = 0; i < options->scenarios->len; i++) {
        if (subject_suits(order.subject, options->scenarios->pdata[i]))
            order.scenario = options->scenarios->pdata[i];
    }
    order.bullets = MIN(order.bullets, rom_bullets_shown(order.rom));
    add_job(survey, JOB_PHOTOGRAPH, order)->path = picture_path(folder, survey->machine);
}

Survey *survey_new(const Options *options, const Machine *machine, const Extras *extras,
                   GError **error)
{
    g_autoptr(GPtrArray) machines = g_ptr_array_new();
    g_ptr_array_add(machines, (gpointer)machine);
    Options own = play_options_for(options, machine);
    own.machines = machines;
    const Emulation *emulation = emulation_of(machine, error);
    const char *version = emulation != NULL ? emulator_version(emulation->emulator, error) : NULL;
    if (version == NULL)
        return NULL;
    g_autoptr(Survey) survey = g_new(Survey, 1);
    *survey = (Survey){machine,
                       emulation,
                       version,
                       plan_new(&own, PLAN_TO_MEASURE, error),
                       g_ptr_array_new_with_free_func(free_rom_if_any),
                       g_ptr_array_new_with_free_func(job_free)};
    if (survey->plan == NULL || !build_roms(survey, own.jobs, error))
        return NULL;
    for (guint i = 0; i < survey->roms->len; i++)
        add_pool_jobs(survey, &own, order_for(survey, &own, i));
    PlayOrder last = order_for(survey, &own, survey->roms->len - 1);
    PlayOrder first = order_for(survey, &own, 0);
    if (platform_of(machine, NULL)->has_player)
        add_job(survey, JOB_PLAYER, first);
    /* A race is slow, and the plainest and the most tuned pool give the range. */
    if (extras->races && emulation->emulator->can_race) {
        add_job(survey, JOB_SPEED, first);
        if (last.subject->pool != first.subject->pool)
            add_job(survey, JOB_SPEED, last);
    }
    if (extras->pictures != NULL)
        add_photograph(survey, &own, last, extras->pictures);
    return g_steal_pointer(&survey);
}

static bool do_job(Job *job, GError **error)
{
    switch (job->kind) {
    case JOB_SLOWDOWN:
        return check_slowdown(&job->check, job->may_reserve, &job->slowdown, error);
    case JOB_CYCLES:
        return check_cycles(&job->check, &job->cycles, error);
    case JOB_PICTURES:
        return check_pictures(&job->check, &job->pictures, error);
    case JOB_SPEED:
        return check_speed(&job->check, &job->speed, error);
    case JOB_PLAYER:
        return check_player(&job->check, &job->player, error);
    default:
        return check_photograph(&job->check, job->path, error);
    }
}

typedef struct {
    GPtrArray *jobs;
    _Atomic(const GError *) trouble; /* the first error; no job begins after it */
} Work;

static void run_job(size_t index, void *context)
{
    Work *work = context;
    Job *job = work->jobs->pdata[index];
    if (work->trouble == NULL && !do_job(job, &job->error) &&
        !error_is(job->error, ERROR_WRONG_CODE))
        work->trouble = job->error;
    progress_step();
}

static int compare_kinds(gconstpointer first, gconstpointer second)
{
    return (int)(*(Job *const *)first)->kind - (int)(*(Job *const *)second)->kind;
}

bool surveys_run(const GPtrArray *surveys, int threads, GError **error)
{
    g_autoptr(GPtrArray) jobs = g_ptr_array_new();
    for (guint i = 0; i < surveys->len; i++)
        g_ptr_array_extend(jobs, ((Survey *)surveys->pdata[i])->jobs, NULL, NULL);
    g_ptr_array_sort(jobs, compare_kinds);
    Work work = {jobs, NULL};
    progress_begin("running the emulators", jobs->len);
    parallel_for(jobs->len, threads, run_job, &work);
    progress_end();
    const GError *trouble = work.trouble;
    return trouble == NULL || fail(error, "%s", trouble->message);
}
