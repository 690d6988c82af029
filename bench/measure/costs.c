#include "bench/measure/costs.h"

#include <math.h>

#include "bench/measure/free_cost.h"
#include "bench/measure/sprite_route.h"

enum { HIT_PROBES = 8 };

void costs_add_probes(Script *script)
{
    const Rules *rules = &script->rules;
    const Event move = {.kind = EVENT_MOVE};
    g_array_append_val(script->events, move);
    for (int i = 1; i <= HIT_PROBES; i++) {
        int x = rules->field_max_x * i / (HIT_PROBES + 1), y = rules->field_max_y * 3 / 4;
        Event hit = {EVENT_HIT, .x = x, .y = y, .right = x + 7, .bottom = y + 7};
        g_array_append_val(script->events, hit);
    }
}

static GArray *samples_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(double));
}

static Figure figure_of_array(GArray *samples)
{
    return figure_of((double *)samples->data, samples->len);
}

static Figure figure_of_calls(const Trial *trial, EventKind kind, size_t begin, size_t end)
{
    g_autoptr(GArray) samples = samples_new();
    for (size_t i = begin; i < end; i++) {
        if (script_events(trial->script)[i].kind == kind)
            g_array_append_val(samples, trial->outcomes[i].cost);
    }
    return figure_of_array(samples);
}

/* If no bullet leaves, the measured frames have no spawn, so the warm-up's last one is used. */
static Figure last_spawn_before(const Trial *trial, size_t end)
{
    while (end > 1 && script_events(trial->script)[end - 1].kind != EVENT_SPAWN)
        end--;
    return figure_of_calls(trial, EVENT_SPAWN, end - 1, end);
}

static GArray *frames_of(const Trial *trial)
{
    g_autoptr(GArray) spans = script_frames_from(trial->script, trial->script->measured_begin);
    GArray *frames = g_array_new(FALSE, FALSE, sizeof(Frame));
    for (guint i = 0; i < spans->len; i++) {
        FrameSpan span = g_array_index(spans, FrameSpan, i);
        const Outcome *move = &trial->outcomes[span.move];
        Frame frame = {.moved = trial->live[span.move], .sprites = move->count};
        if (trial->display_work != NULL)
            frame.display = trial->display_work[span.move];
        for (size_t event = span.begin; event < span.end; event++)
            frame.cost += script_events(trial->script)[event].kind != EVENT_INIT
                              ? trial->outcomes[event].cost
                              : 0;
        g_array_append_val(frames, frame);
    }
    return frames;
}

static void add_loads(Row *row, const Machine *machine, SpriteRoute route)
{
    g_autoptr(GArray) costs = samples_new();
    g_autoptr(GArray) loads = samples_new();
    double refreshes = 0, total_load = 0, count = MAX(row->frames->len, 1);
    double budget = INFINITY;
    int most_sprites = 0;
    for (guint i = 0; i < row->frames->len; i++) {
        Frame *frame = &g_array_index(row->frames, Frame, i);
        size_t number = (size_t)row->first_frame + i;
        Sprites sprites = {frame->sprites, route, frame->display};
        FrameLoad load = machine_load_of(machine, frame->cost, sprites, number);
        FrameLoad ready =
            machine_load_of(machine, 0, (Sprites){frame->sprites, .work = frame->display}, number);
        frame->load = load.worst;
        total_load += load.mean;
        g_array_append_val(costs, frame->cost);
        g_array_append_val(loads, frame->load);
        refreshes += load.refreshes;
        row->late_frames += frame->load > 1;
        row->shares.display += load.display / count;
        row->shares.handover += (load.display - ready.display) / count;
        row->mean_live += frame->moved / count;
        row->bullets = MAX(row->bullets, frame->moved);
        most_sprites = MAX(most_sprites, frame->sprites);
        if (machine->display_code.path != NULL)
            budget = fmin(budget, machine_pool_budget(machine, sprites));
    }
    row->frame = figure_of_array(costs);
    row->load = figure_of_array(loads);
    row->load.mean = total_load / count;
    row->fps = machine->refresh_hz * count / fmax(refreshes, 1);
    row->budget =
        fmin(budget, machine_pool_budget(machine, (Sprites){most_sprites, .route = route}));
    row->shares.reserve = machine_reserve_cycles(machine);
}

static double share_of(const Figure *calls, const Row *row)
{
    return calls->mean * (double)calls->count / MAX(row->frames->len, 1);
}

static double think_share(const Trial *trial, const Row *row)
{
    double total = 0;
    for (size_t i = trial->script->measured_begin; i < trial->script->measured_end; i++)
        total += trial->outcomes[i].think_cost;
    return total / MAX(row->frames->len, 1);
}

Row *row_from_trial(const Trial *trial)
{
    return row_on_machine(trial, trial->pool->image->machine);
}

Row *row_on_machine(const Trial *trial, const Machine *machine)
{
    const Script *script = trial->script;
    const Image *image = trial->pool->image;
    size_t begin = script->measured_begin, end = script->measured_end;
    Row *row = g_new(Row, 1);
    *row = (Row){.spawn = figure_of_calls(trial, EVENT_SPAWN, begin, end),
                 .move = figure_of_calls(trial, EVENT_MOVE, begin, end),
                 .hit = figure_of_calls(trial, EVENT_HIT, begin, end),
                 .refused = (int)trial->refused,
                 .init = trial->outcomes[0].cost,
                 .code_bytes = (int)image->code_bytes,
                 .rom_bytes = (int)pool_image_rom_bytes(trial->pool),
                 .ram_bytes = (int)(image->ram_bytes + trial->heap_used),
                 .hidden = trial->hidden,
                 .first_frame = script_frame_of(script, begin),
                 .frames = frames_of(trial)};
    const Object *display = pool_image_display(trial->pool);
    if (display != NULL) {
        row->display_rom_bytes = (int)display->code_bytes;
        row->display_ram_bytes = (int)display->ram_bytes;
    }
    add_loads(row, machine, sprite_route_of(trial));
    row->shares.spawn = share_of(&row->spawn, row);
    row->shares.move = share_of(&row->move, row);
    row->shares.think = think_share(trial, row);
    row->shares.hit = share_of(&row->hit, row);
    row->free = free_cost_of(trial);
    if (row->spawn.count == 0)
        row->spawn = last_spawn_before(trial, begin);
    /* Probes of a pool that has drained by then would say nothing about this count. */
    if (row->hit.count == 0 && end + 1 < script->events->len &&
        trial->live[end + 1] >= row->bullets * 3 / 4)
        row->hit = figure_of_calls(trial, EVENT_HIT, end, script->events->len);
    if (row->hit.max == 0) /* a game file that names no hit test */
        row->hit = (Figure){0};
    return row;
}

void row_free(Row *row)
{
    g_clear_pointer(&row->frames, g_array_unref);
    g_free(row);
}
