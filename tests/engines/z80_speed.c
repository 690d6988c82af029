/* Our Z80 engine beside libz80ex, on every pool and scenario that the options name.
 *
 * Both play the same script in turn, and are checked against the reference model and each other.
 * Only the time inside the engines counts, and each call is given its best time in any round, so a
 * busy computer does not favour the engine whose rounds are shorter.
 */
#include <stdio.h>
#include <time.h>

#include "bench/cli/options.h"
#include "bench/measure/benchmark.h"
#include "support/paths.h"
#include "support/terminal.h"
#include "tests/engines/z80ex_engine.h"

enum { ROUNDS = 7 };

typedef struct {
    const Engine *engine;
    GArray *seconds; /* for each call */
    guint calls;     /* in this round, as are the cycles */
    double cycles;
} Runner;

static Runner *timed;

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static Stop run_timed(void *core, const Run *run)
{
    double start = now();
    Stop stop = timed->engine->run(core, run);
    double seconds = now() - start;
    if (timed->calls == timed->seconds->len)
        g_array_append_val(timed->seconds, seconds);
    double *best = &g_array_index(timed->seconds, double, timed->calls++);
    *best = MIN(*best, seconds);
    timed->cycles += (double)stop.cycles;
    return stop;
}

/* Plays the script on a copy of the pool whose CPU has the runner's engine. */
static bool play_on(Runner *runner, const PoolImage *pool, const Script *script, GError **error)
{
    Engine stopwatch = *runner->engine;
    Cpu cpu = *pool->image->machine->cpu;
    Machine machine = *pool->image->machine;
    Image image = *pool->image;
    PoolImage copy = *pool;
    stopwatch.run = run_timed;
    cpu.engine = &stopwatch;
    machine.cpu = &cpu;
    image.machine = &machine;
    copy.image = &image;
    timed = runner;
    runner->cycles = runner->calls = 0;
    g_autoptr(Trial) trial = trial_new(&copy, script);
    bool passed = trial_run(trial, error);
    timed = NULL;
    return passed;
}

static double megahertz_of(const Runner *runner)
{
    double seconds = 0;
    for (guint i = 0; i < runner->seconds->len; i++)
        seconds += g_array_index(runner->seconds, double, i);
    return runner->cycles / seconds / 1e6;
}

static bool add_row(Table *table, const Benchmark *benchmark, int bullets, GError **error)
{
    g_autoptr(GArray) our_seconds = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(GArray) their_seconds = g_array_new(FALSE, FALSE, sizeof(double));
    Runner ours = {z80_cpu.engine, .seconds = our_seconds};
    Runner theirs = {&z80ex_engine, .seconds = their_seconds};
    const Subject *subject = benchmark->subject;
    g_autoptr(Script) script = benchmark_script(benchmark, bullets, error);
    for (int round = 0; round < ROUNDS; round++) {
        if (script == NULL || !play_on(&ours, subject->image, script, error) ||
            !play_on(&theirs, subject->image, script, error))
            return false;
    }
    if (ours.cycles != theirs.cycles)
        return fail(error, "%s: we count %.0f cycles, and libz80ex %.0f", subject->pool->name,
                    ours.cycles, theirs.cycles);
    table_add(table, "%s", subject->pool->name);
    table_add(table, "%s", benchmark->scenario->name);
    table_add(table, "%.0f", megahertz_of(&ours));
    table_add(table, "%.0f", megahertz_of(&theirs));
    table_add(table, "%.1f", megahertz_of(&ours) / megahertz_of(&theirs));
    return true;
}

static bool compare_engines(const Options *options, GError **error)
{
    g_autoptr(Plan) plan = plan_new(options, PLAN_TO_MEASURE, error);
    g_autoptr(Table) table = table_new(
        (const char *const[]){"pool", "scenario", ">our MHz", ">libz80ex MHz", ">ratio", NULL});
    for (guint i = 0; plan != NULL && i < plan->subjects->len * options->scenarios->len; i++) {
        Benchmark benchmark = {plan->subjects->pdata[i / options->scenarios->len],
                               options->scenarios->pdata[i % options->scenarios->len],
                               .seed = options->seed};
        int bullets = options->bullets->len > 0 ? g_array_index(options->bullets, int, 0)
                                                : benchmark.subject->rules.capacity;
        if (benchmark.subject->machine->cpu != &z80_cpu)
            return fail(error, "%s has no Z80", benchmark.subject->machine->name);
        if (subject_suits(benchmark.subject, benchmark.scenario) &&
            !add_row(table, &benchmark, bullets, error))
            return false;
    }
    if (plan != NULL)
        table_print(table);
    return plan != NULL;
}

int main(int argc, char **argv)
{
    const OptionDefaults defaults = {.machines = (const char *const[]){"msx", NULL}};
    g_autoptr(GError) error = NULL;
    g_auto(Options) options = {0};
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    options_register(context, OPTIONS_ALL);
    bool compared = g_option_context_parse(context, &argc, &argv, &error) &&
                    options_load(&options, OPTIONS_ALL, &defaults, &error) &&
                    compare_engines(&options, &error);
    scratch_remove_all();
    if (!compared)
        fprintf(stderr, "z80-speed: %s\n", error->message);
    return !compared;
}
