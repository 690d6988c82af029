/* Ours beside theirs, a table for each kind of check. */
#include <math.h>
#include <stdio.h>

#include "bench/crosscheck/jobs.h"
#include "support/terminal.h"

static const char *verdict(const Job *job)
{
    return job->check.differences->len > 0 ? "DIFFERS" : "ok";
}

static void add_scenario(Table *table, const PlayOrder *order)
{
    table_add(table, "%s", order->scenario->name);
    if (scenario_scales(order->scenario))
        table_add_number(table, order->bullets);
    else
        table_add_blank(table);
}

static void add_pictures(Table *table, const Job *job)
{
    const PictureResult *result = &job->pictures;
    add_scenario(table, &job->check.order);
    table_add(table, "%d of %d", result->matching, result->pictures);
    table_add_number(table, result->complete);
    table_add_number(table, result->repeated);
    bool has_verdict = result->pictures > 0 || job->check.differences->len > 0;
    table_add(table, "%s", has_verdict ? verdict(job) : "too short for a picture");
}

static void add_cycles(Table *table, const Job *job)
{
    const CycleResult *result = &job->cycles;
    add_scenario(table, &job->check.order);
    table_add(table, "%d of %d", result->matching, result->frames);
    const double sums[] = {result->counted, result->expected, result->measured};
    for (size_t i = 0; i < G_N_ELEMENTS(sums); i++)
        table_add(table, "%s", result->counted > 0 ? format_number(round(sums[i])) : "-");
    table_add(table, "%.3f%%",
              100 * fabs(result->measured - result->expected) / fmax(result->expected, 1));
    table_add_number(table, round(result->worst));
    if (result->frames_cut > 0)
        table_add(table, "%s; no room for %d more frames", verdict(job), result->frames_cut);
    else
        table_add(table, "%s", verdict(job));
}

/* As `run` gives it: the last count that is on time. */
static void add_slowdown_point(Table *table, int first_late, int capacity)
{
    if (first_late <= 0)
        table_add(table, "%s", first_late == 0 ? "always" : "-");
    else
        table_add(table, "%d%s", first_late - 1, first_late > capacity ? "+" : "");
}

static void add_slowdown(Table *table, const Job *job)
{
    const SlowdownResult *result = &job->slowdown;
    int capacity = job->check.order.subject->rules.capacity;
    table_add(table, "%s", job->check.order.scenario->name);
    table_add_number(table, round(result->reserve));
    add_slowdown_point(table, result->predicted, capacity);
    add_slowdown_point(table, result->found, capacity);
    bool has_edge = result->found > 0 && result->found <= capacity;
    if (result->is_close_call)
        table_add(table, "too close to call: within %d cycles of the deadline", DEADLINE_JITTER);
    else if (has_edge || job->check.differences->len > 0)
        table_add(table, "%s", verdict(job));
    else
        table_add(table, "alike, but with no point to compare");
}

static void add_speed(Table *table, const Job *job)
{
    const SpeedResult *speed = &job->speed;
    table_add_number(table, round(speed->ours));
    table_add_number(table, round(speed->whole));
    if (isnan(speed->core)) {
        table_add(table, "-");
        table_add(table, "not told apart");
        return;
    }
    table_add_number(table, round(speed->core));
    table_add(table, "%.1fx", speed->ours / speed->core);
}

static void add_player(Table *table, const Job *job)
{
    const PlayerResult *result = &job->player;
    table_add(table, "%d of %d", result->matching, result->frames);
    table_add(table, "%d, %d", result->ours[0], result->ours[1]);
    table_add(table, "%d, %d", result->theirs[0], result->theirs[1]);
    table_add(table, "%s", verdict(job));
}

typedef struct {
    JobKind kind;
    void (*add_row)(Table *table, const Job *job);
    const char *const *headings;
} Section;

static bool has_variants(const Plan *plan)
{
    const Subject *const *subjects = (const Subject *const *)plan->subjects->pdata;
    for (guint i = 1; i < plan->subjects->len; i++) {
        if (subjects[i]->format != subjects[0]->format ||
            subjects[i]->cflags != subjects[0]->cflags)
            return true;
    }
    return false;
}

static void print_section(const Survey *survey, const Section *section)
{
    g_autoptr(Table) table = table_new(section->headings);
    for (guint i = 0; i < survey->jobs->len; i++) {
        const Job *job = survey->jobs->pdata[i];
        const Subject *subject = job->check.order.subject;
        if (job->kind != section->kind || job->error != NULL)
            continue;
        const char *build = subject->build.steers ? ", steering" : "";
        if (job->kind == JOB_PLAYER)
            table_add(table, "keys and joystick");
        else if (has_variants(survey->plan))
            table_add(table, "%s (%s, %s)%s", subject->pool->name, subject->format, subject->cflags,
                      build);
        else
            table_add(table, "%s%s", subject->pool->name, build);
        section->add_row(table, job);
    }
    if (!table_is_empty(table)) {
        table_print(table);
        putchar('\n');
    }
}

static int print_findings(const Job *job)
{
    const GPtrArray *differences = job->check.differences;
    g_autofree char *label = subject_label(job->check.order.subject);
    const char *scenario = job->kind == JOB_PLAYER ? "the player" : job->check.order.scenario->name;
    if (job->error != NULL)
        printf("FAILED %s in %s: %s\n", label, scenario, job->error->message);
    else if (job->kind == JOB_PHOTOGRAPH)
        printf("wrote %s\n", job->path);
    for (guint i = 0; i < differences->len; i++)
        printf("DIFFERS %s in %s: %s\n", label, scenario, (const char *)differences->pdata[i]);
    return (int)differences->len + (job->error != NULL);
}

static void print_title(const Survey *survey)
{
    const Machine *machine = survey->machine;
    const Subject *first = survey->plan->subjects->pdata[0];
    print_heading("%s on %s %s, capacity %d", machine->name, survey->emulation->emulator->name,
                  survey->version, first->rules.capacity);
    if (fabs(machine->clock_hz / survey->emulation->clock_hz - 1) > 0.001)
        printf("  The profile's clock is %s Hz, but the emulator's %s runs at %s Hz.\n",
               format_number(machine->clock_hz), survey->emulation->variant,
               format_number(survey->emulation->clock_hz));
    if (emulation_memory_overhead(survey->emulation, machine) != machine->memory_overhead)
        printf("  %s has no wait states, so the profile's memory overhead is not checked.\n",
               survey->emulation->emulator->name);
}

int survey_print(const Survey *survey)
{
    g_autofree char *theirs = g_strconcat(">", survey->emulation->emulator->name, NULL);
    const Section sections[] = {
        {JOB_CYCLES, add_cycles,
         (const char *const[]){"sprites and cycles", "scenario", ">bullets", ">frames alike",
                               ">counted", ">expected", theirs, ">gap", ">worst frame", "", NULL}},
        {JOB_PICTURES, add_pictures,
         (const char *const[]){"pictures", "scenario", ">bullets", ">alike", ">with every bullet",
                               ">of late frames", "", NULL}},
        {JOB_SLOWDOWN, add_slowdown,
         (const char *const[]){"slowdown point", "scenario", ">reserve", ">predicted", theirs, "",
                               NULL}},
        {JOB_PLAYER, add_player,
         (const char *const[]){"player", ">frames alike", ">model", theirs, "", NULL}},
        {JOB_SPEED, add_speed,
         (const char *const[]){"emulated MHz", ">our core", ">all of MAME", ">its core",
                               ">core against core", NULL}},
    };
    print_title(survey);
    for (size_t i = 0; i < G_N_ELEMENTS(sections); i++)
        print_section(survey, &sections[i]);
    g_autofree char *skips = plan_describe_skips(survey->plan);
    fputs(skips, stdout);
    int findings = 0;
    for (guint i = 0; i < survey->jobs->len; i++)
        findings += print_findings(survey->jobs->pdata[i]);
    return findings;
}
