#include "targets/program/pool/emulated_pool.h"

#include "targets/program/display/display_run.h"
#include "targets/program/replay/interrupter.h"
#include "targets/program/replay/think_meter.h"

struct EmulatedPool {
    Guest *guest;
    Trial *trial;
    PoolPort port;
    uint32_t heap_at_start;
    uint32_t entries[CALL_KINDS];
    uint64_t glue_cycles;
    ThinkMeter meter;
    Interrupter interrupter;
    DisplayRun *display;
    GError **error;
};

static Observer observer_for(EmulatedPool *pool, CallKind kind)
{
    const Trial *trial = pool->trial;
    if (trial->pool->build.among_junk)
        return interrupter_begin_call(&pool->interrupter);
    bool observed = trial->observed == NULL || trial->observed[trial->done];
    Observer observer = observed ? trial->observer : (Observer){0};
    pool->meter.cycles = 0;
    if (kind == CALL_MOVE && pool->meter.think != 0 && observer.tracer.take == NULL)
        observer.tracer = (Tracer){think_meter_take, .context = &pool->meter};
    return observer;
}

static bool call_emulated(void *context, CallKind kind, Outcome *outcome)
{
    EmulatedPool *pool = context;
    const Trial *trial = pool->trial;
    guest_options(pool->guest)->observer = observer_for(pool, kind);
    CallResult result;
    if (!guest_call(pool->guest, pool->entries[kind], &result, pool->error))
        return false;
    outcome->cost = (double)(result.cycles - pool->glue_cycles);
    outcome->think_cost = (float)pool->meter.cycles;
    if (kind == CALL_HIT || kind == CALL_GRAZE || kind == CALL_TOUCH)
        outcome->count = convention_result(&trial->pool->image->convention, &result.registers, 16);
    uint32_t masked_max = trial->pool->build.masked_max;
    if (masked_max > 0 && pool->interrupter.longest_masked > masked_max)
        return fail_as(pool->error, ERROR_WRONG_CODE,
                       "it kept interrupts masked for %u cycles, and POOL_MASKED_MAX is %u",
                       pool->interrupter.longest_masked, masked_max);
    return true;
}

static void read_emulated(void *context, uint64_t address, void *bytes, size_t size)
{
    memory_read(guest_memory(((EmulatedPool *)context)->guest), address, bytes, size);
}

static void write_emulated(void *context, uint64_t address, const void *bytes, size_t size)
{
    memory_write(guest_memory(((EmulatedPool *)context)->guest), address, bytes, size);
}

static void log_queue(void *context, const SeenSprite *sprites, int count)
{
    const Trial *trial = ((EmulatedPool *)context)->trial;
    drawn_log_add_queue(trial->drawn, trial->done, sprites, count);
}

EmulatedPool *emulated_pool_new(Trial *trial, GError **error)
{
    static const char *const entry_names[CALL_KINDS] = {
        "harness_init", "harness_spawn", "harness_move", "harness_hit",
        "harness_fire", "harness_graze", "harness_touch"};
    const Image *image = trial->pool->image;
    g_autoptr(Guest) guest = guest_new(image, error);
    CallResult glue;
    if (guest == NULL || !guest_call(guest, image_address(image, "harness_nothing"), &glue, error))
        return NULL;
    /* Room for slow code that compares every bullet with every other. */
    uint64_t capacity = trial->pool->build.settings.capacity;
    guest_options(guest)->cycle_limit = 10000000 + 200 * capacity * capacity;

    EmulatedPool emulated = {guest, trial, .glue_cycles = glue.cycles, .error = error};
    const PoolBuild *build = &trial->pool->build;
    int kinds = build->touches ? CALL_KINDS : build->steers ? CALL_TOUCH : CALL_FIRE;
    for (int kind = 0; kind < kinds; kind++)
        emulated.entries[kind] = image_address(image, entry_names[kind]);
    if (build->steers && !build->for_checking)
        emulated.meter = (ThinkMeter){image_address(image, "bullet_think"),
                                      .fire = image_address(image, "pool_fire")};
    if (build->among_junk)
        interrupter_start(&emulated.interrupter, guest);
    PoolPort port = pool_image_port(trial->pool);
    port.call = call_emulated;
    port.read = read_emulated;
    port.write = write_emulated;
    port.moved = trial->drawn != NULL ? log_queue : NULL;

    emulated.heap_at_start = guest_heap_used(g_steal_pointer(&guest));
    EmulatedPool *pool = port.context = g_memdup2(&emulated, sizeof emulated);
    pool->port = port;
    replay_load_tables(&port, &trial->script->tables);
    return pool;
}

void emulated_pool_free(EmulatedPool *pool)
{
    g_clear_pointer(&pool->display, display_run_free);
    guest_free(pool->guest);
    g_free(pool);
}

bool emulated_pool_play(EmulatedPool *pool, const Event *events, size_t count, Outcome *outcomes)
{
    Trial *trial = pool->trial;
    SeenSprite room[SPRITES_SEEN_MAX];
    bool needs_them = trial->drawn != NULL || pool->display != NULL;
    SeenSprite *sprites = trial->sprites == NULL && needs_them ? room : trial->sprites;
    return replay_events(&pool->port, &trial->script->tables, events, count, outcomes, sprites,
                         &trial->done);
}

static bool begin_frame(void *context)
{
    EmulatedPool *pool = context;
    pool->trial->display_failed = !display_run_begin_frame(pool->display, pool->error);
    return !pool->trial->display_failed;
}

/* The pool's calls are over, and are to be judged first: a wrong sprite may be the cause. */
static bool end_frame(void *context, const SeenSprite *sprites, int count)
{
    EmulatedPool *pool = context;
    Trial *trial = pool->trial;
    trial->display_failed = !display_run_end_frame(pool->display, sprites, count, pool->error);
    trial->done += trial->display_failed;
    return !trial->display_failed;
}

bool emulated_pool_play_trial(EmulatedPool *pool)
{
    Trial *trial = pool->trial;
    if (trial->display_work != NULL) {
        pool->port.moved = NULL;
        pool->port.begin_frame = begin_frame;
        pool->port.end_frame = end_frame;
        pool->display =
            display_run_new(trial, pool->guest, &pool->port, pool->glue_cycles, pool->error);
        trial->display_failed = pool->display == NULL;
    }
    if (trial->display_failed ||
        !emulated_pool_play(pool, script_events(trial->script), trial->count, trial->outcomes))
        return false;
    trial->display_failed =
        pool->display != NULL && !display_run_finish(pool->display, pool->error);
    return !trial->display_failed;
}

uint32_t emulated_pool_heap_used(const EmulatedPool *pool)
{
    uint32_t used = guest_heap_used(pool->guest);
    return used > pool->heap_at_start ? used : 0;
}
