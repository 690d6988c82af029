#include "targets/games/emulators/playthrough.h"

#include <inttypes.h>

#include "targets/games/emulators/launch.h"

/* Far more than any game needs: this only ends an emulator that is stuck. */
enum { BASE_SECONDS = 600, REFRESHES_A_SECOND = 10 };

/* A state does not hold all that a machine sets up as it starts. */
enum { WARM_UP_REFRESHES = 10 };

/* A script needs this many refreshes to get ready for each. */
enum { TRACE_LEAD = 4, PICTURE_LEAD = 16 };

/* A play goes from one state to the next in about the time that a replay takes for these. */
enum { LINES_A_STATE = 30000 };

struct Playthrough {
    const PlaySetup *setup;
    Launch *launch;
    PlayPurpose purpose;
    GArray *refreshes; /* of int64_t: their times, if it saves states */
    GArray *wanted;    /* of bool, if it skips: the refreshes still to be played */
    GString *later;    /* the orders that wait for the next rewind */
    GString *orders;   /* not yet asked for */
    char *line;
    size_t line_size;
    char bytes[4096]; /* that followed the line */
    bool has_ended;
    size_t lines;
    int saved;        /* the refresh of the last state that the caller was told of */
    int ahead;        /* asks that were answered before they came */
    bool has_overrun; /* it ran past an order */
    bool repeats;     /* it is on its way back to `saved` */
};

bool file_has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot != NULL && g_ascii_strcasecmp(dot, extension) == 0;
}

/* A list is followed past its capacity, so that the count can be refused by its true size. One
 * that never ends counts as more than any game may have. */
static void order_live_count(GString *orders, const Live *live, uint32_t address)
{
    int bytes = live->place.bits / 8;
    if (live->kind == LIVE_COUNT)
        g_string_append_printf(orders, "live count %u %d\n", address, bytes);
    else if (live->kind == LIVE_FLAGS)
        g_string_append_printf(orders, "live flags %u %d %d %d %u %u\n", address, bytes,
                               live->capacity, live->stride, (uint32_t)live->free,
                               live_flag_mask(live));
    else if (live->kind == LIVE_LIST)
        g_string_append_printf(orders, "live list %u %d %d\n", address, live->next,
                               CAPACITY_LIMIT + 1);
}

static void order_setup(GString *orders, const PlaySetup *setup, PlayPurpose purpose)
{
    g_string_append_printf(orders, "play %d %d\n",
                           purpose.replays != NULL ? WARM_UP_REFRESHES : setup->refreshes,
                           purpose.save_every);
    order_live_count(orders, &setup->live, setup->live_address);
    for (guint i = 0; setup->writes != NULL && i < setup->writes->len; i++) {
        const Write *write = &g_array_index(setup->writes, Write, i);
        g_string_append_printf(orders, "write %u %d %u %d %u %u\n", i, write->refresh,
                               (uint32_t)write->variable.address, write->variable.bits / 8,
                               write->variable.mask, write->bits);
    }
    for (guint i = 0; i < setup->buttons->len; i++)
        g_string_append_printf(orders, "button %u %s\n", i, (char *)setup->buttons->pdata[i]);
    for (guint i = 0; i < setup->presses->len; i++) {
        const Press *press = &g_array_index(setup->presses, Press, i);
        g_string_append_printf(orders, "press %d %u %d\n", press->refresh, press->button,
                               press->is_down);
    }
}

Playthrough *playthrough_start(const PlaySetup *setup, PlayPurpose purpose, GError **error)
{
    g_autoptr(Launch) launch = launch_game(setup, error);
    if (launch == NULL)
        return NULL;
    launch->takes_orders = true;
    arguments_add(launch->environment, "states",
                  (purpose.replays != NULL ? purpose.replays->launch : launch)->folder, NULL);
    if (!launch_start(launch, BASE_SECONDS + setup->refreshes / REFRESHES_A_SECOND, error))
        return NULL;
    Playthrough *playthrough = g_new(Playthrough, 1);
    *playthrough = (Playthrough){.setup = setup,
                                 .launch = g_steal_pointer(&launch),
                                 .purpose = purpose,
                                 .refreshes = g_array_new(FALSE, FALSE, sizeof(int64_t)),
                                 .wanted = g_array_new(FALSE, TRUE, sizeof(bool)),
                                 .later = g_string_new(""),
                                 .orders = g_string_new("")};
    order_setup(playthrough->orders, setup, purpose);
    return playthrough;
}

void playthrough_free(Playthrough *playthrough)
{
    launch_free(playthrough->launch);
    g_array_unref(playthrough->refreshes);
    g_array_unref(playthrough->wanted);
    g_string_free(playthrough->later, TRUE);
    g_string_free(playthrough->orders, TRUE);
    free(playthrough->line);
    g_free(playthrough);
}

static void send_orders(const Playthrough *playthrough, const char *orders)
{
    fprintf(playthrough->launch->orders, "%sgo\n", orders);
    fflush(playthrough->launch->orders);
}

/* Most replays bring the play no new order, so it goes on meanwhile, up to its last state. */
static void run_ahead(Playthrough *play)
{
    int next = play->saved + (play->ahead + 1) * play->purpose.save_every;
    if (play->setup->is_all_in_states && !play->has_ended && play->saved > 0 &&
        play->orders->len == 0 && next + 1 < play->setup->refreshes) {
        send_orders(play, "");
        play->ahead++;
    }
}

/* If an order has come after all, the play is taken back to where it was due. That is from one
 * state earlier, so that the script knows again whether the game is in a wait. */
static void answer(Playthrough *playthrough)
{
    if (playthrough->ahead > 0) {
        playthrough->ahead--;
        playthrough->has_overrun = playthrough->orders->len > 0;
    } else if (playthrough->has_overrun) {
        int from = playthrough->saved - playthrough->purpose.save_every;
        g_autofree char *rewind =
            g_strdup_printf("rewind %d %d 100 0 0 0\n", from, playthrough->setup->refreshes - from);
        send_orders(playthrough, rewind);
        playthrough->has_overrun = false;
        playthrough->repeats = true;
    } else if (playthrough->repeats) {
        send_orders(playthrough, "");
    } else {
        send_orders(playthrough, playthrough->orders->str);
        g_string_truncate(playthrough->orders, 0);
    }
}

/* Splits the line after its first word. */
static void read_observation(char *line, Observation *observation)
{
    char *rest = line + strcspn(line, " ");
    if (*rest != '\0')
        *rest++ = '\0';
    observation->time = strtoll(rest, &rest, 10);
    for (size_t i = 0; i < G_N_ELEMENTS(observation->values); i++)
        observation->values[i] = strtoll(rest, &rest, 10);
    observation->text = g_strchug(rest);
}

static bool read_bytes(Playthrough *playthrough, Observation *observation, GError **error)
{
    size_t size = (size_t)observation->values[0];
    observation->text = playthrough->bytes;
    if (size <= sizeof playthrough->bytes &&
        fread(playthrough->bytes, 1, size, playthrough->launch->lines) == size)
        return true;
    launch_end(playthrough->launch);
    return launch_explain(playthrough->launch, error);
}

static bool read_next(Playthrough *playthrough, Observation *observation, GError **error)
{
    static const char *const names[] = {
        "refresh", "idle",  "interrupt", "leave",   "step",    "pass",  "value", "reached", "kept",
        "sprites", "saved", "rewound",   "changed", "unknown", "crash", "exit",  "done"};
    Launch *launch = playthrough->launch;
    while (getline(&playthrough->line, &playthrough->line_size, launch->lines) > 0) {
        read_observation(g_strchomp(playthrough->line), observation);
        for (observation->kind = 0; observation->kind <= SEEN_END; observation->kind++) {
            playthrough->has_ended = observation->kind == SEEN_END;
            if (strcmp(playthrough->line, names[observation->kind]) == 0)
                return observation->kind != SEEN_SPRITES ||
                       read_bytes(playthrough, observation, error);
        }
        if (strcmp(playthrough->line, "ask") != 0)
            return fail(error, "%s could not play the game: %s", launch->emulator->name,
                        observation->text);
        answer(playthrough);
    }
    launch_end(launch);
    return launch_explain(launch, error);
}

TracedInstruction observed_instruction(const Observation *observation)
{
    const int64_t *values = observation->values;
    return (TracedInstruction){(uint32_t)values[0], (uint32_t)values[1], (uint32_t)values[2],
                               (int)values[5]};
}

Decoded traced_decode(const Cpu *cpu, TracedInstruction instruction)
{
    const uint32_t bytes[] = {GUINT32_TO_BE(instruction.code), GUINT32_TO_BE(instruction.rest)};
    Decoded decoded = cpu_decode(cpu, (const uint8_t *)bytes, sizeof bytes, instruction.address);
    decoded.target &= (UINT32_C(1) << cpu->address_bits) - 1;
    return decoded;
}

static bool skip_to(Playthrough *playthrough, ObservationKind kind, GError **error)
{
    Observation seen = {0};
    while (read_next(playthrough, &seen, error)) {
        if (seen.kind == kind)
            return true;
    }
    return false;
}

bool playthrough_rewind(Playthrough *playthrough, Rewind rewind, GError **error)
{
    if (!playthrough->has_ended && !skip_to(playthrough, SEEN_END, error))
        return false;
    run_ahead(playthrough->purpose.replays);
    g_string_append(playthrough->orders, playthrough->later->str);
    g_string_truncate(playthrough->later, 0);
    g_string_append_printf(playthrough->orders, "rewind %d %d %d %d %" PRId64 " %" PRId64 "\n",
                           rewind.from, rewind.refreshes, rewind.percent, rewind.probes,
                           rewind.hold_at, rewind.hold);
    return skip_to(playthrough, SEEN_REWOUND, error);
}

/* Goes on from the last state before the next wanted refresh, until another state is nearer. */
static bool skip_ahead(Playthrough *playthrough, GError **error)
{
    bool *wanted = (bool *)playthrough->wanted->data;
    int count = (int)playthrough->wanted->len, last = 0;
    int every = playthrough->purpose.replays->purpose.save_every;
    while (!wanted[last])
        last++;
    int state = last / every * every;
    for (int i = last; i < count && i / every * every <= last + 1; i++) {
        last = wanted[i] ? i : last;
        wanted[i] = false;
    }
    g_array_set_size(playthrough->wanted, last + 1 < count ? (guint)count : 0);
    return playthrough_rewind(playthrough, (Rewind){state, MAX(last - state, 1), .percent = 100},
                              error);
}

/* Whether the caller has had it, or will have it again. A script tells of two kinds only once. */
static bool is_told_twice(Playthrough *playthrough, const Observation *seen)
{
    bool is_twice = playthrough->has_overrun || playthrough->repeats;
    if (seen->kind == SEEN_SAVED && !is_twice)
        playthrough->saved = (int)seen->values[0];
    else if (seen->kind == SEEN_SAVED && seen->values[0] == playthrough->saved)
        playthrough->repeats = false;
    return is_twice && seen->kind != SEEN_KEPT && seen->kind != SEEN_CHANGED;
}

bool playthrough_next(Playthrough *playthrough, Observation *observation, GError **error)
{
    bool must_skip = playthrough->purpose.skips && playthrough->later->len > 0;
    do {
        if ((must_skip && !skip_ahead(playthrough, error)) ||
            !read_next(playthrough, observation, error))
            return false;
        must_skip = observation->kind == SEEN_END && playthrough->wanted->len > 0;
    } while (must_skip || is_told_twice(playthrough, observation));
    if (playthrough->purpose.replays != NULL && ++playthrough->lines % LINES_A_STATE == 0)
        run_ahead(playthrough->purpose.replays);
    if (observation->kind == SEEN_REFRESH && playthrough->purpose.save_every > 0)
        g_array_append_val(playthrough->refreshes, observation->time);
    return true;
}

void playthrough_count_passes(Playthrough *playthrough, guint id, TracedInstruction instruction)
{
    g_string_append_printf(playthrough->orders, "loop %u %u %u %d\n", id, instruction.address,
                           instruction.code, instruction.code == 0 ? instruction.bank : 0);
}

void playthrough_read_at_passes(Playthrough *playthrough, guint id, const Variable *variable)
{
    g_string_append_printf(playthrough->orders, "read %u %u %d\n", id, (uint32_t)variable->address,
                           variable->bits / 8);
}

void playthrough_tell_when_reached(Playthrough *playthrough, uint32_t address)
{
    g_string_append_printf(playthrough->orders, "reach %u\n", address);
}

void playthrough_show_sprites(Playthrough *playthrough)
{
    g_string_append(playthrough->orders, "sprites\n");
}

void playthrough_follow(Playthrough *playthrough, guint id, const WaitCode *wait)
{
    GString *orders = playthrough->orders;
    g_string_append_printf(orders, "wait %u %d %d\n", id, wait->halts, wait->returns);
    for (guint i = 0; i < wait->exits->len; i++)
        g_string_append_printf(orders, "exit %u %u\n", id, g_array_index(wait->exits, uint32_t, i));
    for (guint i = 0; i < wait->entries->len; i++) {
        const TracedInstruction *entry = &g_array_index(wait->entries, TracedInstruction, i);
        g_string_append_printf(orders, "entry %u %u %u\n", id, entry->address, entry->code);
    }
}

void playthrough_drop(Playthrough *playthrough, guint id)
{
    g_string_append_printf(playthrough->orders, "drop %u\n", id);
}

/* Returns where the order for that time is to go. */
static GString *want(Playthrough *playthrough, int64_t from, int64_t to, guint lead)
{
    if (!playthrough->purpose.skips)
        return playthrough->orders;
    const GArray *refreshes = playthrough->purpose.replays->refreshes;
    const int64_t *times = (const int64_t *)refreshes->data;
    guint first = 0;
    while (first + 1 < refreshes->len && times[first] < from)
        first++;
    for (guint i = first - MIN(first, lead); i < refreshes->len && (i < 2 || times[i - 2] <= to);
         i++) {
        g_array_set_size(playthrough->wanted, MAX(playthrough->wanted->len, i + 1));
        g_array_index(playthrough->wanted, bool, i) = true;
    }
    return playthrough->later;
}

void playthrough_trace(Playthrough *playthrough, int64_t from, int64_t to)
{
    g_string_append_printf(want(playthrough, from, to, TRACE_LEAD),
                           "trace %" PRId64 " %" PRId64 "\n", from, to);
}

void playthrough_photograph(Playthrough *playthrough, int64_t time)
{
    g_string_append_printf(want(playthrough, time, time, PICTURE_LEAD), "photograph %" PRId64 "\n",
                           time);
}

GBytes *playthrough_picture(const Playthrough *playthrough)
{
    return launch_picture(playthrough->launch, NULL);
}
