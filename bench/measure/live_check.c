#include "bench/measure/live_check.h"

#include "bench/scenario/generator.h"

enum { FILLING_FRAMES = 8, MINUTE_FRAMES = 3600, ANGLE_STEP = 37 };

typedef struct {
    const GameFile *file;
    const Rules *rules;
    GameRun *run;
    int live, most, spawns;
    int most_from_a_spawn; /* a call may fire a fan */
    bool takes_bursts;     /* the count has risen twice in one frame */
} LiveCheck;

static bool play(LiveCheck *check, Event event, GError **error)
{
    Outcome outcome;
    if (!game_run_play(check->run, &event, (Observer){0}, &outcome, error))
        return false;
    check->live = outcome.count;
    check->most = MAX(check->most, check->live);
    return true;
}

static bool fire_until_refused(LiveCheck *check, GError **error)
{
    const Rules *rules = check->rules;
    for (int taken = 0; check->live < rules->capacity; taken++) {
        int before = check->live;
        Event spawn = {EVENT_SPAWN, .type = 1, .angle = ANGLE_STEP * check->spawns++,
                       .x = rules->field_max_x / 2, .y = rules->field_max_y / 3};
        if (!play(check, spawn, error))
            return false;
        if (check->live <= before)
            break;
        check->most_from_a_spawn = MAX(check->most_from_a_spawn, check->live - before);
        check->takes_bursts |= taken > 0;
    }
    return true;
}

static bool check_start(LiveCheck *check, GError **error)
{
    return play(check, (Event){.kind = EVENT_INIT}, error) &&
           (check->live == 0 ||
            fail(error,
                 "%s:%d: this counts %d bullets before any is fired; check the [live] lines, and "
                 "the \"init\" calls%s",
                 check->file->path, check->file->live.line, check->live,
                 check->file->live.kind == LIVE_FLAGS ? "; too large a stride does this too" : ""));
}

/* A game that counts only as it moves, or takes one spawn a frame, need not get to its capacity. */
static bool check_rise(LiveCheck *check, GError **error)
{
    const GameFile *file = check->file;
    for (int frame = 0; frame < FILLING_FRAMES; frame++) {
        if (!fire_until_refused(check, error) || !play(check, (Event){.kind = EVENT_MOVE}, error))
            return false;
    }
    if (check->most == 0)
        return fail(error,
                    "%s:%d: the count never rises: it is still 0 after %d spawns; check this "
                    "line, and the \"init\" and \"spawn\" calls",
                    file->path, file->live.line, check->spawns);
    return !check->takes_bursts || check->most + check->most_from_a_spawn > file->live.capacity ||
           fail(error, "%s:%d: the count never passes %d, but the capacity is given as %d%s",
                file->path, file->live.line, check->most, file->live.capacity,
                file->live.kind == LIVE_FLAGS ? "; check that and the stride" : "");
}

static bool check_fall(LiveCheck *check, GError **error)
{
    const GameFile *file = check->file;
    for (int frame = 0; frame < MINUTE_FRAMES && check->live > 0; frame++) {
        if (!play(check, (Event){.kind = EVENT_MOVE}, error))
            return false;
    }
    return check->live == 0 ||
           fail(error,
                "%s:%d: this still counts %d of %d bullets a minute after the last was fired; "
                "check the [live] lines, the \"move\" calls and the bullets' speed, or add "
                "\"lasting = yes\" if they really stay",
                file->path, file->live.line, check->live, check->most);
}

enum { SPARE_BYTES = 4096, WINDOW_MAX = 1 << 20 };

/* The instruction that sets the first flag sets the other slots' flags too, so where it writes
 * shows the true stride. This is where it wrote in one spawn. */
typedef struct {
    int end;       /* the last byte that it changed, counted from the first flag */
    bool is_flag;  /* it changed a byte that is a whole number of strides from that flag */
    bool had_room; /* the count was below the capacity */
} Store;

typedef struct {
    Live live;
    uint32_t address;
    const Guest *guest;
    int count; /* of live bullets */
    bool has_crashed;

    /* The instruction. It may be in a loop that copies a whole slot, so its turn matters too. */
    GArray *trail; /* of uint32_t: those of this spawn, until it is found */
    uint32_t pc;
    int turn, turns_so_far;

    GByteArray *before; /* the memory from the first flag on */
    GArray *stores;     /* of Store */
    int first_end;      /* for the first flag; -1 until that is set */
    int spacing;        /* from there to the nearest other store; 0 until there is one */
} StrideSearch;

static bool first_is_in_use(const StrideSearch *search)
{
    Live first = search->live;
    first.capacity = 1;
    return live_free_slot(&first, (Guest *)search->guest, search->address) < 0;
}

static void note_guest(void *context, const Guest *guest)
{
    ((StrideSearch *)context)->guest = guest;
}

/* The trail ends at the instruction that took the first flag from free to in use. */
static void follow_trail(void *context, const Step *step)
{
    StrideSearch *search = context;
    if (search->turn > 0)
        return;
    g_array_append_val(search->trail, step->pc);
    if (!first_is_in_use(search))
        return;
    search->pc = step->pc;
    for (guint i = 0; i < search->trail->len; i++)
        search->turn += g_array_index(search->trail, uint32_t, i) == step->pc;
}

static void remember_memory(StrideSearch *search)
{
    const Live *live = &search->live;
    int64_t size = (int64_t)(live->capacity + 2) * MAX(live->stride, search->spacing) + SPARE_BYTES;
    int address_bits = 8 * guest_image(search->guest)->machine->cpu->pointer_bytes;
    g_byte_array_set_size(
        search->before, MIN(MIN(size, WINDOW_MAX), (INT64_C(1) << address_bits) - search->address));
    memory_read(guest_memory(search->guest), search->address, search->before->data,
                search->before->len);
}

static void note_store(StrideSearch *search)
{
    const Live *live = &search->live;
    int flag_bytes = live->place.bits / 8;
    g_autofree uint8_t *after = g_malloc(search->before->len);
    memory_read(guest_memory(search->guest), search->address, after, search->before->len);
    Store store = {-1, .had_room = search->count < live->capacity};
    bool is_first = false;
    for (int at = 0; at < (int)search->before->len; at++) {
        if (after[at] == search->before->data[at])
            continue;
        store.end = at;
        store.is_flag |= at % live->stride < flag_bytes;
        is_first |= at < MIN(flag_bytes, live->stride);
    }
    if (is_first && search->first_end < 0)
        search->first_end = store.end;
    else if (!is_first && store.end >= 0)
        g_array_append_val(search->stores, store);
    for (guint i = 0; i < search->stores->len && search->first_end >= 0; i++) {
        int distance = g_array_index(search->stores, Store, i).end - search->first_end;
        if (distance > 0 && (search->spacing == 0 || distance < search->spacing))
            search->spacing = distance;
    }
}

static void watch_stores(void *context, const Step *step)
{
    StrideSearch *search = context;
    if (step->pc == search->pc && ++search->turns_so_far == search->turn && search->before->len > 0)
        note_store(search);
    if (step->next_pc == search->pc && search->turns_so_far + 1 == search->turn)
        remember_memory(search);
}

static bool has_instruction(const StrideSearch *search)
{
    return search->turn > 0;
}

static bool agrees(const StrideSearch *search)
{
    return search->spacing == search->live.stride;
}

/* Fires a burst, and then one bullet a frame for a game that takes no more. A pool that seems full
 * is fired at only if the count is already in doubt, since a spawn may not check for room. */
static void fill(StrideSearch *search, GameRun *run, const Rules *rules,
                 void (*on_step)(void *, const Step *), bool (*is_done)(const StrideSearch *))
{
    Observer observer = {on_step, search, .on_call = note_guest};
    Event spawn = {EVENT_SPAWN, .type = 1, .x = rules->field_max_x / 2,
                   .y = rules->field_max_y / 3};
    int burst = search->live.capacity + 1;
    Outcome outcome;
    bool plays = game_run_play(run, &(Event){.kind = EVENT_INIT}, (Observer){0}, &outcome, NULL);
    for (int i = 0; plays && i < 2 * burst && !is_done(search); i++) {
        if (i >= burst)
            plays = game_run_play(run, &(Event){.kind = EVENT_MOVE}, (Observer){0}, &outcome, NULL);
        search->count = outcome.count;
        if (!plays || (search->count >= search->live.capacity && search->spacing == 0 && i > 1))
            break;
        search->turns_so_far = 0;
        g_array_set_size(search->trail, 0);
        g_byte_array_set_size(search->before, 0);
        plays = game_run_play(run, &spawn, observer, &outcome, NULL);
    }
    search->has_crashed = !plays;
}

/* A spawn that fires a fan also leaves several strides between its stores, but within the flags. */
static bool is_contradicted(const StrideSearch *search)
{
    const Live *live = &search->live;
    int spacing = search->spacing, farthest = 0;
    if (spacing == 0 || agrees(search))
        return false;
    for (guint i = 0; i < search->stores->len; i++) {
        const Store *store = &g_array_index(search->stores, Store, i);
        int distance = store->end - search->first_end;
        farthest = MAX(farthest, distance);
        if (distance % spacing != 0)
            continue;
        if (!store->is_flag || (store->had_room && distance / live->stride >= live->capacity))
            return true;
    }
    /* They went past the last flag, and then the game itself found its pool full. */
    return farthest / live->stride >= live->capacity && farthest / spacing < live->capacity &&
           !search->has_crashed;
}

/* Passes if there are no flags, or if the spawns show nothing against the stride. */
static bool check_stride(const PoolImage *pool, const Rules *rules, GError **error)
{
    const GameFile *file = pool->build.game_file;
    g_autoptr(GArray) trail = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_autoptr(GArray) stores = g_array_new(FALSE, FALSE, sizeof(Store));
    g_autoptr(GByteArray) before = g_byte_array_new();
    StrideSearch search = {.trail = trail, .before = before, .stores = stores, .first_end = -1};
    if (file->live.kind != LIVE_FLAGS || file->live.capacity == 1 ||
        !live_find(&file->live, pool->image, &search.live, &search.address, NULL))
        return true;
    g_autoptr(Script) script = script_new(rules, default_speeds);
    g_autoptr(GameRun) run = game_run_new(pool->game, script);
    fill(&search, run, rules, follow_trail, has_instruction);
    if (has_instruction(&search))
        fill(&search, run, rules, watch_stores, agrees);
    return !is_contradicted(&search) ||
           fail(error,
                "%s:%d: the stride is given as %d, but the spawns set flags that are %d bytes "
                "apart; check the stride and the capacity",
                file->path, file->live.line, search.live.stride, search.spacing);
}

bool game_check_live_count(const PoolImage *pool, const Rules *rules, GError **error)
{
    if (!check_stride(pool, rules, error))
        return false;
    g_autoptr(Script) script = script_new(rules, default_speeds);
    g_autoptr(GameRun) run = game_run_new(pool->game, script);
    LiveCheck check = {pool->build.game_file, rules, .run = run};
    g_autoptr(GError) cause = NULL;
    if ((check_start(&check, &cause) && check_rise(&check, &cause) &&
         (check.file->live.is_lasting || check_fall(&check, &cause))) ||
        error_is(cause, ERROR_WRONG_CODE))
        return true;
    g_clear_pointer(&run, game_run_free);
    g_autofree char *unset = game_describe_unset(pool->game);
    return fail(error, "%s%s%s", cause->message, unset != NULL ? "; " : "",
                unset != NULL ? unset : "");
}
