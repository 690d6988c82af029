#include "targets/program/game/game.h"

#include <math.h>

enum { OUTPUT_BYTES_MAX = 1 << 20, INIT_CYCLE_LIMIT = 500000000 };

struct Game {
    const GameFile *file;
    const Image *image;
    GPtrArray *calls[EVENT_KINDS]; /* of BoundCall */
    Live live;
    bool takes_slot; /* "spawn" names free_slot */
    uint32_t live_address, boot_address;
    GArray *outputs; /* of Range */
    GMutex lock;
    BoardUse use;
};

struct GameRun {
    Game *game;
    const Script *script;
    Guest *guest;
    GameHooks hooks;
};

static bool find_address(const Game *game, const Expression *expression, int line,
                         uint32_t *address, GError **error)
{
    int64_t value = 0;
    bool found = expression == NULL || expression_evaluate(expression, game->image, &value, error);
    *address = value;
    return found || fail_at(error, game->file->path, line);
}

static bool bind_calls(Game *game, EventKind kind, GError **error)
{
    const GameFile *file = game->file;
    if (file->calls[kind]->len == 0 && (kind == EVENT_SPAWN || kind == EVENT_MOVE))
        return fail(error, "%s:1: [calls] needs a \"%s\" line", file->path,
                    kind == EVENT_SPAWN ? "spawn" : "move");
    for (guint i = 0; i < file->calls[kind]->len; i++) {
        const GameCall *call = &g_array_index(file->calls[kind], GameCall, i);
        BoundCall *bound = call_bind(call->call, game->image, event_variables[kind], error);
        if (bound == NULL)
            return fail_at(error, file->path, call->line);
        g_ptr_array_add(game->calls[kind], bound);
        if (kind != EVENT_SPAWN || !bound_call_uses(bound, SPAWN_FREE_SLOT))
            continue;
        game->takes_slot = true;
        if (file->live.kind != LIVE_FLAGS)
            return fail(error,
                        "%s:%d: free_slot needs \"flags\" under [live], to tell which is free",
                        file->path, call->line);
    }
    return true;
}

static bool bind_outputs(Game *game, GError **error)
{
    const GameFile *file = game->file;
    uint64_t total = 0;
    for (guint i = 0; i < file->outputs->len; i++) {
        const GameOutput *output = &g_array_index(file->outputs, GameOutput, i);
        uint32_t start, size;
        if (!find_address(game, output->start, output->line, &start, error) ||
            !find_address(game, output->size, output->line, &size, error))
            return false;
        total += size;
        if (size == 0 || total > OUTPUT_BYTES_MAX)
            return fail(error, "%s:%d: the output must be from 1 to %d bytes in all", file->path,
                        output->line, OUTPUT_BYTES_MAX);
        g_array_append_vals(game->outputs, (&(Range){start, start + size}), 1);
    }
    return true;
}

static bool bind(Game *game, GError **error)
{
    const GameFile *file = game->file;
    for (int kind = 0; kind < EVENT_KINDS; kind++) {
        if (!bind_calls(game, kind, error))
            return false;
    }
    if (file->live.kind == LIVE_UNKNOWN || file->live.capacity == 0)
        return fail(
            error,
            "%s:%d: a [live] section must say how to count the bullets, and give their capacity",
            file->path, MAX(file->live.line, 1));
    if (!live_find(&file->live, game->image, &game->live, &game->live_address, error))
        return fail_at(error, file->path, file->live.line);
    return find_address(game, file->boot, file->boot_line, &game->boot_address, error) &&
           bind_outputs(game, error);
}

Game *game_new(const GameFile *file, const Image *image, GError **error)
{
    Game *game = g_new(Game, 1);
    *game = (Game){file, image, .outputs = g_array_new(FALSE, FALSE, sizeof(Range))};
    g_mutex_init(&game->lock);
    for (int kind = 0; kind < EVENT_KINDS; kind++)
        game->calls[kind] = g_ptr_array_new_with_free_func((GDestroyNotify)bound_call_free);
    if (!bind(game, error))
        g_clear_pointer(&game, game_free);
    return game;
}

void game_free(Game *game)
{
    for (int kind = 0; kind < EVENT_KINDS; kind++)
        g_ptr_array_unref(game->calls[kind]);
    g_array_unref(game->outputs);
    g_mutex_clear(&game->lock);
    g_free(game);
}

void game_add_notes(Game *game, GPtrArray *notes)
{
    g_autoptr(GMutexLocker) held G_GNUC_UNUSED = g_mutex_locker_new(&game->lock);
    board_use_describe(&game->use, game->image, notes);
    if (game->takes_slot)
        g_ptr_array_add(notes,
                        (gpointer)g_intern_string("the search for free_slot is not counted"));
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < game->file->stubs->len; i++) {
        const Stub *stub = &g_array_index(game->file->stubs, GameStub, i).stub;
        if (stub->cycles < 0)
            g_string_append_printf(
                text, "%s%s",
                text->len > 0 ? ", " : "these stubs cost only a return: ", stub->name);
    }
    if (text->len > 0)
        g_ptr_array_add(notes, (gpointer)g_intern_string(text->str));
}

char *game_describe_unset(Game *game)
{
    g_autoptr(GMutexLocker) held G_GNUC_UNUSED = g_mutex_locker_new(&game->lock);
    return board_use_describe_unset(&game->use, game->image);
}

const GameFile *game_file_of(const Game *game)
{
    return game->file;
}

const Image *game_image(const Game *game)
{
    return game->image;
}

GArray *game_presets(const Game *game)
{
    GArray *presets = g_array_new(FALSE, FALSE, sizeof(Preset));
    for (int kind = 0; kind < EVENT_KINDS; kind++) {
        for (guint i = 0; i < game->calls[kind]->len; i++)
            bound_call_list_presets(game->calls[kind]->pdata[i],
                                    g_array_index(game->file->calls[kind], GameCall, i).call,
                                    game->image, presets);
    }
    for (guint i = presets->len; i-- > 0;) {
        if (g_array_index(presets, Preset, i).variable.address == game->live_address)
            g_array_remove_index(presets, i);
    }
    return presets;
}

GameRun *game_run_new(Game *game, const Script *script)
{
    return g_memdup2(&(GameRun){game, .script = script}, sizeof(GameRun));
}

void game_run_hook(GameRun *run, const GameHooks *hooks)
{
    run->hooks = *hooks;
}

Guest *game_run_guest(const GameRun *run)
{
    return run->guest;
}

static void switch_off(GameRun *run)
{
    if (run->guest == NULL)
        return;
    g_autoptr(GMutexLocker) held G_GNUC_UNUSED = g_mutex_locker_new(&run->game->lock);
    board_use_add(&run->game->use, run->game->image, guest_board_use(run->guest));
    g_clear_pointer(&run->guest, guest_free);
}

void game_run_free(GameRun *run)
{
    switch_off(run);
    g_free(run);
}

static bool switch_on(GameRun *run, GError **error)
{
    const GameFile *file = run->game->file;
    switch_off(run);
    Guest *guest = run->guest = guest_new_on_board(run->game->image, error);
    if (guest == NULL)
        return false;
    /* The game's functions keep to one another's rules, and to no compiler's. */
    guest_options(guest)->tolerates_breaches = true;
    for (guint i = 0; i < file->stubs->len; i++) {
        const GameStub *stub = &g_array_index(file->stubs, GameStub, i);
        if (!guest_stub(guest, &stub->stub, error))
            return fail_at(error, file->path, stub->line);
    }
    return file->boot == NULL || guest_boot(guest, run->game->boot_address, error) ||
           fail_at(error, file->path, file->boot_line);
}

/* In the order of event_variables. A velocity is in 256ths of a pixel a frame. */
static void find_values(const GameRun *run, const Event *event, int64_t *values)
{
    const int32_t *velocity = run->script->tables.velocity[event->type][event->angle];
    double scale = ldexp(256, -run->script->rules.fixed_shift);
    const int64_t of_spawn[] = {event->x,
                                event->y,
                                event->angle,
                                event->type,
                                (int64_t)(velocity[0] * scale),
                                (int64_t)(velocity[1] * scale)};
    const int64_t of_hit[] = {(event->x + event->right) / 2,
                              (event->y + event->bottom) / 2,
                              event->x,
                              event->y,
                              event->right,
                              event->bottom};
    memcpy(values, event->kind == EVENT_SPAWN ? of_spawn : of_hit, sizeof of_spawn);
}

static bool fail_in_call(const Game *game, int line, GError **error)
{
    if (error != NULL && error_is(*error, ERROR_UNDEFINED)) {
        g_autoptr(GError) cause = g_steal_pointer(error);
        (void)fail(error, "%s; add its source, or name a function under [stubs]", cause->message);
    }
    return fail_at(error, game->file->path, line);
}

bool game_run_play(GameRun *run, const Event *event, Observer observer, Outcome *outcome,
                   GError **error)
{
    const Game *game = run->game;
    int64_t values[CALL_VARIABLES_MAX] = {0};
    *outcome = (Outcome){0};
    const GameHooks *hooks = &run->hooks;
    bool keeps_machine = hooks->context != NULL && run->guest != NULL;
    if (event->kind == EVENT_INIT && !keeps_machine && !switch_on(run, error))
        return false;
    find_values(run, event, values);
    if (event->kind == EVENT_SPAWN && game->takes_slot)
        values[SPAWN_FREE_SLOT] = live_free_slot(&game->live, run->guest, game->live_address);
    guint calls = values[SPAWN_FREE_SLOT] >= 0 ? game->calls[event->kind]->len : 0;
    CallOptions *options = guest_options(run->guest);
    options->observer = observer;
    options->on_stub = hooks->on_stub;
    options->stub_context = hooks->context;
    options->cycle_limit = event->kind == EVENT_INIT ? INIT_CYCLE_LIMIT : DEFAULT_CYCLE_LIMIT;
    for (guint i = 0; i < calls; i++) {
        CallResult result;
        const GameCall *typed = &g_array_index(game->file->calls[event->kind], GameCall, i);
        if (!call_make_varied(game->calls[event->kind]->pdata[i], run->guest, values, hooks->varied,
                              &result, error))
            return fail_in_call(game, typed->line, error);
        if (hooks->on_return != NULL)
            hooks->on_return(hooks->context, typed->call, &result.registers);
        outcome->cost += (double)result.cycles;
    }
    options->observer = (Observer){0};
    options->on_stub = NULL;
    uint32_t live;
    bool counted = live_count_in(&game->live, run->guest, game->live_address, &live, error) ||
                   fail_in_call(game, game->file->live.line, error);
    outcome->count = live;
    return counted;
}

void game_run_read_output(const GameRun *run, GByteArray *bytes)
{
    for (guint i = 0; i < run->game->outputs->len; i++) {
        Range range = g_array_index(run->game->outputs, Range, i);
        guint size = range.end - range.start;
        g_byte_array_set_size(bytes, bytes->len + size);
        memory_read(guest_memory(run->guest), range.start, bytes->data + bytes->len - size, size);
    }
}

char *game_describe_output(const Game *game, size_t offset)
{
    guint index = 0;
    const Range *range = (const Range *)game->outputs->data;
    for (; offset >= range->end - range->start; range++, index++)
        offset -= range->end - range->start;
    const char *name =
        expression_as_name(g_array_index(game->file->outputs, GameOutput, index).start);
    return name != NULL ? g_strdup_printf("%s + %zu", name, offset)
                        : g_strdup_printf("0x%zX", range->start + offset);
}

uint32_t game_run_heap_used(const GameRun *run)
{
    return run->guest != NULL ? guest_heap_used(run->guest) : 0;
}
