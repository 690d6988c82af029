#include "targets/program/pool/trial.h"

#include "targets/program/game/versions.h"
#include "targets/program/host/runtime/pool_protocol.h"
#include "targets/program/pool/emulated_pool.h"

Trial *trial_new(const PoolImage *pool, const Script *script)
{
    size_t count = script->events->len;
    Trial *trial = g_new(Trial, 1);
    *trial = (Trial){pool, script, count, .outcomes = g_new(Outcome, count),
                     .live = g_new(uint16_t, count)};
    if (pool->image->machine->display_code.path != NULL)
        trial->display_work = g_new0(DisplayWork, count);
    return trial;
}

void trial_free(Trial *trial)
{
    g_free(trial->outcomes);
    g_free(trial->live);
    g_free(trial->display_work);
    g_free(trial);
}

static bool play_emulated(Trial *trial, GError **error)
{
    g_autoptr(EmulatedPool) pool = emulated_pool_new(trial, error);
    if (pool == NULL)
        return false;
    bool finished = emulated_pool_play_trial(pool);
    trial->heap_used = emulated_pool_heap_used(pool);
    return finished;
}

/* Two versions of a game are compared as they play. */
static bool play_versions(Trial *trial, GError **error)
{
    g_autoptr(Versions) versions =
        versions_new(trial->pool->same_as->game, trial->pool->game, trial->script, error);
    while (versions != NULL && trial->done < trial->count &&
           versions_play(versions, &script_events(trial->script)[trial->done], NULL, error))
        trial->done++;
    return trial->done == trial->count;
}

static bool play_game(Trial *trial, GError **error)
{
    g_autoptr(GameRun) run = game_run_new(trial->pool->game, trial->script);
    for (; trial->done < trial->count; trial->done++) {
        const Event *event = &script_events(trial->script)[trial->done];
        Outcome *outcome = &trial->outcomes[trial->done];
        bool observed = trial->observed == NULL || trial->observed[trial->done];
        if (!game_run_play(run, event, observed ? trial->observer : (Observer){0}, outcome, error))
            return false;
        trial->heap_used = MAX(trial->heap_used, game_run_heap_used(run));
    }
    return true;
}

HostChild *trial_start_child(const Trial *trial, GError **error)
{
    size_t size =
        sizeof(PoolShared) + trial->count * (sizeof(Outcome) + sizeof(Timing) + sizeof(Event));
    HostChild *child = host_child_start(trial->pool->image, size, trial->folder, error);
    if (child == NULL)
        return NULL;
    PoolShared *shared = host_child_shared(child);
    shared->port = pool_image_port(trial->pool);
    shared->tables = trial->script->tables;
    shared->count = trial->count;
    shared->measured_begin = trial->script->measured_begin;
    shared->measured_end = trial->script->measured_end;
    memcpy(shared_events(shared), script_events(trial->script), trial->count * sizeof(Event));
    return child;
}

static bool play_on_host(Trial *trial, GError **error)
{
    g_autoptr(HostChild) child = trial_start_child(trial, error);
    if (child == NULL)
        return false;
    bool finished = host_child_ask(child, REQUEST_CHECK, error);
    const PoolShared *shared = host_child_shared(child);
    trial->done = MIN(shared->header.done, trial->count - !finished);
    memcpy(trial->outcomes, shared->outcomes, trial->done * sizeof(Outcome));
    if (trial->sprites != NULL)
        memcpy(trial->sprites, shared->sprites, sizeof shared->sprites);
    trial->heap_used = shared->heap_used;
    return finished;
}

bool trial_play(Trial *trial, GError **error)
{
    trial->done = 0;
    trial->display_failed = false;
    if (trial->pool->game != NULL)
        return (trial->pool->same_as != NULL ? play_versions : play_game)(trial, error);
    Features built = features_of(trial->pool->build.steers, trial->pool->build.touches);
    for (size_t i = 0; i < trial->count; i++) {
        if (event_features(&script_events(trial->script)[i]) > built)
            return fail(error, built == FEATURES_STRAIGHT
                                   ? "these bullets steer, and the pool was built without steering"
                                   : "the pool was built without pool_touch");
    }
    return (machine_is_host(trial->pool->image->machine) ? play_on_host : play_emulated)(trial,
                                                                                         error);
}

bool trial_filled_heap(const Trial *trial)
{
    enum { LESS_THAN_A_FEW_BLOCKS = 64 };
    Range heap = trial->pool->image->heap;
    return trial->heap_used > 0 && heap.end > 0 &&
           trial->heap_used + LESS_THAN_A_FEW_BLOCKS > heap.end - heap.start;
}
