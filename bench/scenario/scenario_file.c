/* Reads a scenario's INI file. */
#include "bench/scenario/event_list.h"
#include "bench/scenario/spawn_log.h"
#include "bench/scenario/steering_section.h"
#include "support/names.h"

enum { DEFAULT_FRAMES = 256 };

static bool parse_choice(const IniEntry *entry, Choice *choice, double min, double max,
                         GError **error)
{
    *choice = (Choice){.kind = CHOICE_RANDOM};
    if (g_ascii_strcasecmp(entry->value, "random") == 0)
        return true;
    choice->kind = CHOICE_FIXED;
    return parse_amount(entry->key, entry->value, min, max, &choice->amount, error);
}

static bool parse_position(const IniEntry *entry, void *field, GError **error)
{
    return parse_choice(entry, field, -COORDINATE_LIMIT, COORDINATE_LIMIT, error);
}

static bool parse_kind(const IniEntry *entry, void *field, GError **error)
{
    int type;
    Choice *choice = field;
    return parse_choice(entry, choice, 1, KIND_COUNT, error) &&
           (choice->kind == CHOICE_RANDOM ||
            parse_integer(entry->key, entry->value, 1, KIND_COUNT, &type, error));
}

static bool parse_angle(const IniEntry *entry, void *field, GError **error)
{
    *(Choice *)field = (Choice){.kind = CHOICE_AT_PLAYER};
    return g_ascii_strcasecmp(entry->value, "player") == 0 ||
           parse_choice(entry, field, 0, ANGLE_COUNT - 1, error);
}

static const IniField emitter_fields[] = {
    {"x", FIELD_CUSTOM, offsetof(Emitter, x), .parse = parse_position},
    {"y", FIELD_CUSTOM, offsetof(Emitter, y), .parse = parse_position},
    {"kind", FIELD_CUSTOM, offsetof(Emitter, type), .parse = parse_kind},
    {"angle", FIELD_CUSTOM, offsetof(Emitter, angle), .parse = parse_angle},
    {"count", FIELD_AMOUNT, offsetof(Emitter, count), 0, .max = 8192},
    {"spread", FIELD_NUMBER, offsetof(Emitter, spread), 0, .max = ANGLE_COUNT},
    {"turn", FIELD_NUMBER, offsetof(Emitter, turn), -ANGLE_COUNT, .max = ANGLE_COUNT},
    {"start", FIELD_INTEGER, offsetof(Emitter, when.start), 0, .max = FRAME_LIMIT},
    {"period", FIELD_INTEGER, offsetof(Emitter, when.period), 1, .max = FRAME_LIMIT},
    {"hold", FIELD_FLAG, .offset = offsetof(Emitter, hold)},
    {0},
};

static const IniField box_fields[] = {
    {"x", FIELD_AMOUNT, offsetof(HitBox, x), -4096, .max = 4096},
    {"y", FIELD_AMOUNT, offsetof(HitBox, y), -4096, .max = 4096},
    {"width", FIELD_AMOUNT, offsetof(HitBox, width), 1, .max = 4096},
    {"height", FIELD_AMOUNT, offsetof(HitBox, height), 1, .max = 4096},
    {"sway", FIELD_AMOUNT, offsetof(HitBox, sway), 0, .max = 4096},
    {"sway_period", FIELD_INTEGER, offsetof(HitBox, sway_period), 1, .max = FRAME_LIMIT},
    {"start", FIELD_INTEGER, offsetof(HitBox, when.start), 0, .max = FRAME_LIMIT},
    {"period", FIELD_INTEGER, offsetof(HitBox, when.period), 1, .max = FRAME_LIMIT},
    {0},
};

#define SPEED_FIELD(type)                                                                          \
    {                                                                                              \
#type, FIELD_NUMBER, offsetof(Scenario, speeds[type]), 0, .max = SPEED_LIMIT               \
    }
static const IniField speed_fields[] = {SPEED_FIELD(1), SPEED_FIELD(2), SPEED_FIELD(3),
                                        SPEED_FIELD(4), SPEED_FIELD(5), SPEED_FIELD(6),
                                        SPEED_FIELD(7), SPEED_FIELD(8), {0}};

/* Its field is the whole scenario. The log's path is taken from the INI file's folder. */
static bool parse_log(const IniEntry *entry, void *field, GError **error)
{
    Scenario *scenario = field;
    g_autofree char *folder = g_path_get_dirname(scenario->path);
    g_autofree char *path =
        g_build_filename(g_path_is_absolute(entry->value) ? "" : folder, entry->value, NULL);
    return spawn_log_read(path, scenario, error);
}

static const IniField scenario_fields[] = {
    {"summary", FIELD_TEXT, .offset = offsetof(Scenario, summary)},
    {"frames", FIELD_INTEGER, offsetof(Scenario, frames), 1, .max = FRAME_LIMIT},
    {"warm_up", FIELD_INTEGER, offsetof(Scenario, warm_up), 0, .max = FRAME_LIMIT},
    {"log", FIELD_CUSTOM, .parse = parse_log},
    {0},
};

static bool has_section(const IniFile *file, const char *type, guint before)
{
    for (guint i = 0; i < before; i++) {
        if (strcmp(g_array_index(file->sections, IniSection, i).type, type) == 0)
            return true;
    }
    return false;
}

static bool read_emitter(const IniFile *file, const IniSection *section, Scenario *scenario,
                         GError **error)
{
    const Choice centre = {.amount = {50, true}};
    Emitter emitter = {
        .when.period = 1, .x = centre, .y = centre, .type.amount.value = 1, .count.value = 1};
    if (!ini_section_bind(section, emitter_fields, &emitter, error))
        return false;
    if (emitter.angle.kind == CHOICE_AT_PLAYER && !has_section(file, "player", file->sections->len))
        return fail(error, "%s:%d: this aims at the player, but there is no [player] section",
                    section->path, ini_section_find(section, "angle")->line);
    scenario_note_position(scenario, emitter.x.amount.value, section->path, section->line);
    scenario_note_position(scenario, emitter.y.amount.value, section->path, section->line);
    g_array_append_val(scenario->emitters, emitter);
    return true;
}

static bool read_box(const IniSection *section, Scenario *scenario, GError **error)
{
    HitBox box = {.when.period = 1,
                  .x = {50, true},
                  .y = {50, true},
                  .width.value = 8,
                  .height.value = 8,
                  .sway_period = 120,
                  .is_player = strcmp(section->type, "player") == 0,
                  .is_graze = strcmp(section->type, "graze") == 0,
                  .is_touch = strcmp(section->type, "touch") == 0};
    if (!ini_section_bind(section, box_fields, &box, error))
        return false;
    scenario->needs_steering |= box.is_graze || box.is_touch;
    scenario->needs_touch |= box.is_touch;
    g_array_append_val(scenario->boxes, box);
    return true;
}

static bool read_section(const IniFile *file, guint index, Scenario *scenario, GError **error)
{
    const IniSection *section = &g_array_index(file->sections, IniSection, index);
    const char *type = section->type;
    if (index == SECTION_LIMIT)
        return fail(error, "%s:%d: the limit is %d sections", section->path, section->line,
                    SECTION_LIMIT);
    if (strcmp(type, "emitter") == 0)
        return read_emitter(file, section, scenario, error);
    if (strcmp(type, "steering") == 0)
        return true; /* read_steering has it, once the speeds are known */
    if (strcmp(type, "hit") == 0 || strcmp(type, "graze") == 0 || strcmp(type, "touch") == 0)
        return read_box(section, scenario, error);
    if (has_section(file, type, index))
        return fail(error, "%s:%d: there is already a [%s] section", section->path, section->line,
                    type);
    if (strcmp(type, "player") == 0)
        return read_box(section, scenario, error);
    if (strcmp(type, "events") == 0)
        return event_list_read(section, scenario, error);
    return ini_section_bind(section, strcmp(type, "speeds") == 0 ? speed_fields : scenario_fields,
                            scenario, error);
}

static bool read_steering(const IniFile *file, Scenario *scenario, GError **error)
{
    bool has_target = scenario->events->len > 0 || has_section(file, "player", file->sections->len);
    for (guint i = 0; i < file->sections->len; i++) {
        const IniSection *section = &g_array_index(file->sections, IniSection, i);
        if (strcmp(section->type, "steering") != 0)
            continue;
        if (!steering_section_read(section, scenario, error))
            return false;
        const IniEntry *home = ini_section_find(section, "home");
        if (home != NULL && !has_target)
            return fail(error, "%s:%d: this homes on the player, but there is no [player] section",
                        section->path, home->line);
        scenario->needs_steering = true;
    }
    return true;
}

static bool read_ini(const char *path, Scenario *scenario, GError **error)
{
    static const char *const types[] = {"scenario", "speeds", "emitter",  "player", "hit",
                                        "graze",    "touch",  "steering", "events", NULL};
    g_autoptr(IniFile) file = ini_file_read(path, types, error);
    if (file == NULL)
        return false;
    for (guint i = 0; i < file->sections->len; i++) {
        if (!read_section(file, i, scenario, error))
            return false;
    }
    if (!read_steering(file, scenario, error))
        return false;
    guint sources = scenario->emitters->len + scenario->log->len;
    if (scenario->events->len == 0 && sources == 0)
        return fail(error, "%s:1: nothing is fired: add an [emitter] section or a log", path);
    if (scenario->events->len > 0 &&
        sources + scenario->boxes->len + scenario->frames + scenario->warm_up > 0)
        return fail(error,
                    "%s:1: [events] is a whole scenario; only [speeds], [steering] and a summary "
                    "go with it",
                    path);
    if (scenario->frames == 0 && scenario->emitters->len > 0 && scenario->log->len == 0)
        scenario->frames = DEFAULT_FRAMES;
    return true;
}

Scenario *scenario_load(const char *name, GError **error)
{
    const char *path = ini_path_for("scenario", name, SCENARIOS_FOLDER, error);
    if (path == NULL)
        return NULL;
    g_autoptr(Scenario) scenario = scenario_new(path);
    bool is_log =
        g_regex_match_simple("\\.(csv|tsv|txt|log)$", path, G_REGEX_CASELESS | G_REGEX_RAW, 0);
    if (!(is_log ? spawn_log_read(path, scenario, error) : read_ini(path, scenario, error)))
        return NULL;
    return g_steal_pointer(&scenario);
}
