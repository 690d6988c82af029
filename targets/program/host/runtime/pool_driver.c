/* Plays events to a pool on the host, to check it or to time it. */
#include <malloc.h>
#include <string.h>

#include "targets/program/glue/glue.h"
#include "targets/program/host/runtime/pool_protocol.h"

typedef void (*Entry)(void);

static PoolShared *shared;
static size_t heap_at_start;

static void call_hit(void)
{
    harness_hit();
}

static void idle_spawn(void)
{
}

static void idle_hit(void)
{
}

#if POOL_STEERING
static void call_graze(void)
{
    harness_graze();
}
#define STEERING_ENTRIES harness_fire, call_graze
#else
#define STEERING_ENTRIES NULL, NULL
#endif

#if POOL_TOUCH
static void call_touch(void)
{
    harness_touch();
}
#define TOUCH_ENTRY call_touch
#else
#define TOUCH_ENTRY NULL
#endif

/* Volatile, so that the timed loops are the same code with either table. */
static Entry volatile pool_entries[CALL_KINDS] = {harness_init, harness_spawn,    harness_move,
                                                  call_hit,     STEERING_ENTRIES, TOUCH_ENTRY};
/* A different stand-in for each kind, so that guessing which comes next costs the same. */
static Entry volatile idle_entries[CALL_KINDS] = {
    harness_nothing, idle_spawn, harness_nothing, idle_hit, idle_spawn, idle_hit, idle_hit};

static bool call_checked(void *context, CallKind kind, Outcome *outcome)
{
    static bool after_spawn;
    (void)context;
    if (kind == CALL_HIT) {
        outcome->count = harness_hit();
        return true;
    }
#if POOL_STEERING
    if (kind == CALL_GRAZE) {
        outcome->count = harness_graze();
        return true;
    }
#endif
#if POOL_TOUCH
    if (kind == CALL_TOUCH) {
        outcome->count = harness_touch();
        return true;
    }
#endif
    /* The heap is at its fullest after a frame's spawns. */
    if (kind == CALL_MOVE && after_spawn) {
        size_t in_use = mallinfo2().uordblks;
        if (in_use > heap_at_start + shared->heap_used)
            shared->heap_used = in_use - heap_at_start;
    }
    after_spawn = kind == CALL_SPAWN || kind == CALL_FIRE;
    pool_entries[kind]();
    return true;
}

static void read_bytes(void *context, uint64_t address, void *bytes, size_t size)
{
    (void)context;
    memcpy(bytes, pointer_to(address), size);
}

static void write_bytes(void *context, uint64_t address, const void *bytes, size_t size)
{
    (void)context;
    memcpy(pointer_to(address), bytes, size);
}

static PoolPort whole_port(void)
{
    PoolPort port = shared->port;
    port.call = call_checked;
    port.read = read_bytes;
    port.write = write_bytes;
    return port;
}

static void check(void)
{
    PoolPort port = whole_port();
    heap_at_start = mallinfo2().uordblks;
    replay_events(&port, &shared->tables, shared_events(shared), shared->count, shared->outcomes,
                  shared->sprites, &shared->header.done);
}

static inline void prepare(const Event *events, size_t index)
{
    const Event *event = &events[index];
    harness_x = event->x;
    harness_y = event->y;
    harness_type = event->type;
    harness_angle = event->angle;
    harness_box = (PoolBox){event->x, event->y, event->right, event->bottom};
#if POOL_STEERING
    harness_player_x = event->x;
    harness_player_y = event->y;
    if (event->is_shot) {
        ShotValues shot = shot_of_event(&shared->tables, event, FIXED_SHIFT);
        harness_shot = (Shot){shot.x,    shot.y,    shot.vx,   shot.vy,   shot.pattern,
                              shot.attr, shot.wait, shot.step, shot.state};
    }
#endif
    sprite_queue_clear();
    shared->header.done = index;
}

__attribute__((noinline)) static void play(Entry volatile *entries, size_t begin, size_t end)
{
    const Event *events = shared_events(shared);
    for (size_t i = begin; i < end; i++) {
        prepare(events, i);
        entries[event_call(&events[i])]();
    }
}

/* By the thread's own clock, which stands still while another process has the core. */
static float time_batch(Entry volatile *entries)
{
    int64_t total = 0;
    for (int repeat = 0; repeat < shared->repeats; repeat++) {
        play(entries, 0, shared->measured_begin);
        int64_t start = nanoseconds_by(CLOCK_THREAD_CPUTIME_ID);
        play(entries, shared->measured_begin, shared->measured_end);
        total += nanoseconds_by(CLOCK_THREAD_CPUTIME_ID) - start;
        shared->header.passes++;
    }
    return (float)total / (float)shared->repeats;
}

/* The clock's sign is always 0, but the arguments then wait for the clock read to end. Without
 * that, a short call would run hidden in its tail. */
static inline float time_call(Entry entry, const Event *events, size_t index)
{
    int64_t start = nanoseconds_by(CLOCK_MONOTONIC);
    prepare(events, index + (start >> 63));
    entry();
    return (float)(nanoseconds_by(CLOCK_MONOTONIC) - start);
}

static void time_calls(void)
{
    const Event *events = shared_events(shared);
    Timing *timings = shared_timings(shared);
    for (size_t i = 0; i < shared->count; i++) {
        timings[i].nothing = time_call(harness_nothing, events, i);
        /* A call site for each kind, so that guessing the kind is not part of the time. */
        if (event_call(&events[i]) == CALL_SPAWN)
            timings[i].pool = time_call(harness_spawn, events, i);
        else if (events[i].kind == EVENT_MOVE)
            timings[i].pool = time_call(harness_move, events, i);
        else
            timings[i].pool = time_call(pool_entries[event_call(&events[i])], events, i);
    }
}

static void play_for_a_while(void)
{
    int64_t end = nanoseconds_by(CLOCK_THREAD_CPUTIME_ID) + (int64_t)(shared->play_seconds * 1e9);
    do {
        play(pool_entries, 0, shared->count);
        shared->header.passes++;
    } while (nanoseconds_by(CLOCK_THREAD_CPUTIME_ID) < end);
}

void harness_serve(void *memory, uint8_t request)
{
    if (shared == NULL) {
        shared = memory;
        PoolPort port = whole_port();
        replay_load_tables(&port, &shared->tables);
    }
    if (request == REQUEST_CHECK) {
        check();
    } else if (request == REQUEST_BATCH) {
        shared->batch.pool = time_batch(pool_entries);
        shared->batch.nothing = time_batch(idle_entries);
    } else if (request == REQUEST_PLAY) {
        play_for_a_while();
    } else {
        time_calls();
    }
}
