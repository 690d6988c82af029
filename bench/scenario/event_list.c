#include "bench/scenario/event_list.h"

#include <math.h>

#include "support/names.h"

enum { PLAYER_LIMIT = 8192 };

static const char *const keys[] = {"init",   "spawn", "fire",  "move",
                                   "hit",    "graze", "touch", "spawn_without_memory",
                                   "repeat", "set",   NULL};

static bool hit_may_follow(const Event *previous)
{
    return previous->kind == EVENT_MOVE || previous->kind == EVENT_HIT;
}

void event_list_drop_stray_hits(GArray *events)
{
    Event *all = (Event *)events->data;
    guint kept = 1;
    for (guint i = 1; i < events->len; i++) {
        if (all[i].kind != EVENT_HIT || hit_may_follow(&all[kept - 1]))
            all[kept++] = all[i];
    }
    g_array_set_size(events, kept);
}

size_t event_run_length(const Event *events, size_t count)
{
    size_t length = 1;
    while (length < count && memcmp(&events[length], events, sizeof *events) == 0)
        length++;
    return length;
}

static bool parse_move(const IniEntry *entry, Event *event, GError **error)
{
    g_auto(GStrv) words = split_list(entry->value);
    guint count = g_strv_length(words);
    int others = 0, x = 0, y = 0;
    if (count == 2 || count > 3)
        return fail(error,
                    "a move takes the number of other sprites, and may add the player's x and y");
    bool valid =
        (count < 1 || parse_integer("the number of other sprites", words[0], 0, OTHER_SPRITES_MAX,
                                    &others, error)) &&
        (count < 3 || (parse_integer("x", words[1], -PLAYER_LIMIT, PLAYER_LIMIT, &x, error) &&
                       parse_integer("y", words[2], -PLAYER_LIMIT, PLAYER_LIMIT, &y, error)));
    *event = (Event){EVENT_MOVE, .others = others, .x = x, .y = y};
    return valid;
}

static bool parse_coordinate(const char *what, const char *text, int16_t *pixel, uint16_t *fraction,
                             GError **error)
{
    double value;
    if (!parse_number(what, text, -COORDINATE_LIMIT, COORDINATE_LIMIT, &value, error))
        return false;
    *pixel = (int16_t)floor(value);
    *fraction = (uint16_t)fmin(ldexp(value - *pixel, 16), UINT16_MAX);
    return true;
}

static bool parse_own_fields(char *const *words, Event *event, GError **error)
{
    int pattern, attr, state;
    if (!parse_integer("pattern", words[0], 0, UINT16_MAX, &pattern, error) ||
        !parse_integer("attr", words[1], 0, UINT16_MAX, &attr, error) ||
        !parse_integer("state", words[2], 0, UINT16_MAX, &state, error))
        return false;
    event->has_own_fields = 1;
    event->pattern = pattern;
    event->attr = attr;
    event->state = state;
    return true;
}

static bool parse_fire(const IniEntry *entry, const char *path, Scenario *scenario, Event *event,
                       GError **error)
{
    g_auto(GStrv) words = split_list(entry->value);
    int type, angle, wait;
    *event = (Event){.kind = EVENT_SPAWN};
    guint count = g_strv_length(words);
    if (count != 7 && count != 10)
        return fail(error, "a fire takes 7 numbers: x, y, vx, vy, type, angle and wait; it may add "
                           "pattern, attr and state");
    if (!parse_coordinate("x", words[0], &event->x, &event->x_fraction, error) ||
        !parse_coordinate("y", words[1], &event->y, &event->y_fraction, error) ||
        !scenario_parse_velocity(scenario, (const char *const *)words + 2, event, error) ||
        !parse_integer("type", words[4], 1, KIND_COUNT, &type, error) ||
        !parse_integer("angle", words[5], 0, ANGLE_COUNT - 1, &angle, error) ||
        !parse_integer("wait", words[6], 0, WAIT_MAX, &wait, error))
        return false;
    scenario_note_position(scenario, event->x, path, entry->line);
    scenario_note_position(scenario, event->y, path, entry->line);
    event->type = type;
    event->angle = angle;
    event->wait = wait;
    return count == 7 || parse_own_fields(words + 7, event, error);
}

static bool parse_box(const IniEntry *entry, Scenario *scenario, Event *event, GError **error)
{
    int values[5] = {0};
    bool is_graze = strcmp(entry->key, "graze") == 0, is_touch = strcmp(entry->key, "touch") == 0;
    if (!parse_integers(entry->key, entry->value, INT16_MIN, INT16_MAX, values, 4 + is_touch,
                        error))
        return false;
    if (values[4] < FREES_NONE || values[4] > FREES_ALL)
        return fail(error, "a touch's fifth number says which bullets it frees, from 0 to 255");
    *event = (Event){
        EVENT_HIT,          .angle = values[4],  .x = values[0],       .y = values[1],
        .right = values[2], .bottom = values[3], .is_graze = is_graze, .is_touch = is_touch};
    scenario->needs_steering |= is_graze || is_touch;
    scenario->needs_touch |= is_touch;
    return true;
}

static bool parse_event(const IniEntry *entry, const char *path, Scenario *scenario,
                        const Event *previous, Event *event, GError **error)
{
    int values[2] = {0};
    if (strcmp(entry->key, "init") == 0) {
        *event = (Event){.kind = EVENT_INIT};
        return true;
    }
    if (strcmp(entry->key, "set") == 0) {
        bool valid = parse_integers("set", entry->value, INT32_MIN, INT32_MAX, values, 2, error);
        *event = (Event){EVENT_SET, .wait = values[0], .vx = values[1]};
        return valid &&
               ((values[0] >= 1 && values[0] <= UINT8_MAX) ||
                fail(error, "a set takes a variable's number, from 1 to 255, and a value"));
    }
    if (strcmp(entry->key, "move") == 0)
        return parse_move(entry, event, error);
    if (strcmp(entry->key, "fire") == 0)
        return parse_fire(entry, path, scenario, event, error);
    if (g_strv_contains((const char *const[]){"hit", "graze", "touch", NULL}, entry->key))
        return hit_may_follow(previous) ? parse_box(entry, scenario, event, error)
                                        : fail(error, "a %s must follow a move", entry->key);
    g_auto(GStrv) words = split_list(entry->value);
    if (g_strv_length(words) != 4)
        return fail(error, "a spawn takes 4 numbers: x, y, type and angle");
    if (!scenario_parse_spawn(scenario, (const char *const *)words, path, entry->line, event,
                              error))
        return false;
    event->heap_is_full = strcmp(entry->key, "spawn") != 0;
    return true;
}

static bool read_entry(const IniEntry *entry, const char *path, Scenario *scenario, GError **error)
{
    GArray *events = scenario->events;
    Event previous = g_array_index(events, Event, events->len - 1), event = previous;
    int times = 1;
    if (!g_strv_contains(keys, entry->key))
        return fail_unknown(error, "event", entry->key, keys);
    if (!(strcmp(entry->key, "repeat") == 0
              ? parse_integer("repeat", entry->value, 0, EVENT_LIMIT, &times, error)
              : parse_event(entry, path, scenario, &previous, &event, error)))
        return false;
    if (events->len + times > EVENT_LIMIT)
        return fail(error, "this passes the limit of %d events", EVENT_LIMIT);
    while (times-- > 0)
        g_array_append_val(events, event);
    return true;
}

bool event_list_read(const IniSection *section, Scenario *scenario, GError **error)
{
    g_array_append_vals(scenario->events, &(Event){.kind = EVENT_INIT}, 1);
    for (guint i = 0; i < section->entries->len; i++) {
        const IniEntry *entry = &g_array_index(section->entries, IniEntry, i);
        if (!read_entry(entry, section->path, scenario, error))
            return fail_at(error, section->path, entry->line);
    }
    return true;
}

static char *fire_text(const Event *event)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "fire = %.21g, %.21g, %.21g, %.21g, %d, %d, %d",
                    event->x + ldexp(event->x_fraction, -16),
                    event->y + ldexp(event->y_fraction, -16), ldexp(event->vx, -16),
                    ldexp(event->vy, -16), event->type, event->angle, event->wait);
    if (event->has_own_fields)
        g_string_append_printf(text, ", %d, %d, %d", event->pattern, event->attr, event->state);
    return g_string_free(text, FALSE);
}

static char *event_text(const Event *event)
{
    if (event->kind == EVENT_SET)
        return g_strdup_printf("set = %d, %d", event->wait, event->vx);
    switch (event_call(event)) {
    case CALL_FIRE:
        return fire_text(event);
    case CALL_SPAWN:
        return g_strdup_printf("%s = %d, %d, %d, %d",
                               event->heap_is_full ? "spawn_without_memory" : "spawn", event->x,
                               event->y, event->type, event->angle);
    case CALL_MOVE:
        if (event->x == 0 && event->y == 0)
            return g_strdup_printf("move = %d", event->others);
        return g_strdup_printf("move = %d, %d, %d", event->others, event->x, event->y);
    case CALL_HIT:
    case CALL_GRAZE:
        return g_strdup_printf("%s = %d, %d, %d, %d", event->is_graze ? "graze" : "hit", event->x,
                               event->y, event->right, event->bottom);
    case CALL_TOUCH:
        return g_strdup_printf("touch = %d, %d, %d, %d, %d", event->x, event->y, event->right,
                               event->bottom, event->angle);
    default:
        return g_strdup("init = again");
    }
}

char *event_list_text(const Event *events, size_t count)
{
    GString *text = g_string_new(NULL);
    for (size_t i = 1, times; i < count; i += times) {
        g_autofree char *line = event_text(&events[i]);
        times = event_run_length(events + i, count - i);
        g_string_append_printf(text, "%s\n", line);
        if (times > 1)
            g_string_append_printf(text, "repeat = %zu\n", times - 1);
    }
    return g_string_free(text, FALSE);
}
