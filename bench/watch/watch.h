/* A whole game on a full emulator: when it slows down, and why. docs/watch.md has the method.
 *
 *     g_autoptr(WatchOrder) order = order_new("game.bin", machine, &settings, &error);
 *     g_autoptr(Watch) watch = watch_run(order, &error);
 *
 * The inspection records the passes of the game's main loops, and its waits. Replays at other
 * speeds give each frame its pace, and from that comes the verdict. The tracing plays again for the
 * functions.
 */
#ifndef WATCH_H
#define WATCH_H

#include "bench/watch/bullets.h"
#include "bench/watch/inspection.h"
#include "bench/watch/tracing.h"

typedef struct {
    guint played, late, lost;
    double mean_load, worst_load;
    guint worst; /* its place among the frames */
    int pace;    /* of most of them */
    Bullets bullets;
    HiddenSprites hidden;
} Totals;

typedef struct {
    uint32_t address;
    const char *kind;
    int64_t cycles;
} WaitSummary;

enum { TRACERS = 2 };

struct Watch {
    const WatchOrder *order;
    const char *version; /* of the emulator */
    Inspection *inspection;
    GArray *frames, *left_out; /* as in a Verdict */
    LoadState load_state;
    bool has_load;
    bool counts_sprites; /* as its bullets */
    GArray *main_loops;  /* of uint32_t: those with a frame, the one with most first */
    GArray *waits;       /* of WaitSummary */
    int64_t end;         /* of the play */
    int64_t changed_at;  /* when the picture was last new */
    Totals totals;
    const GameFrame *worst;
    Playthrough *tracers[TRACERS]; /* started early, and ended by the tracing */
    Tracing *tracing;
};

Watch *watch_run(const WatchOrder *order, GError **error);
void watch_free(Watch *watch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Watch, watch_free)

/* The result file. */
json_t *watch_to_json(const Watch *watch);

/* The tables, from the result file's member `watch`. */
void watch_print(const json_t *watch);

#endif
