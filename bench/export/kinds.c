#include "bench/export/kinds.h"

static Kind default_kind(const Machine *machine, int number)
{
    const SpriteLayout *chip = machine_board(machine)->chip_sprites;
    const SpriteLayout *sprites = chip != NULL ? chip : machine->sprites;
    return (Kind){default_speeds[number], 1, {sprites->default_pattern}, {sprites->default_attr}};
}

/* A single number serves for every picture. */
static bool parse_list(const char *what, const char *text, int most, int *numbers, int *pictures,
                       GError **error)
{
    g_auto(GStrv) parts = g_strsplit(text, ":", PICTURES_MAX + 1);
    int count = (int)g_strv_length(parts);
    if (count > PICTURES_MAX)
        return fail(error, "%s lists over %d pictures", what, PICTURES_MAX);
    if (count > 1 && *pictures > 1 && count != *pictures)
        return fail(error, "--kind lists %d patterns, but %d attrs", *pictures, count);
    *pictures = MAX(*pictures, count);
    for (int i = 0; i < PICTURES_MAX; i++) {
        if (!parse_integer(what, count > 1 ? parts[i % count] : text, 0, most, &numbers[i], error))
            return false;
    }
    return true;
}

static bool parse_kind(const char *text, const Rules *rules, Kind *kind, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(text, ",", -1);
    if (g_strv_length(parts) != 3)
        return fail(error,
                    "--kind is \"%.40s\", but takes a speed, a pattern and an attr, such as "
                    "1.5,4,15",
                    text);
    int most = rules->byte_sprites ? UINT8_MAX : UINT16_MAX;
    if (!parse_number("--kind's speed", parts[0], 0, SPEED_LIMIT, &kind->speed, error) ||
        !parse_list("--kind's pattern", parts[1], most, kind->pattern, &kind->pictures, error) ||
        !parse_list("--kind's attr", parts[2], most, kind->attr, &kind->pictures, error))
        return false;
    for (int i = 0; rules->attr_is_size && i < kind->pictures; i++) {
        if (kind->attr[i] % 256 != 0)
            return fail(
                error,
                "--kind's attr is %d, but on the Mega Drive it is the sprite's size times 256",
                kind->attr[i]);
    }
    return true;
}

Kinds *kinds_parse(const char *const *texts, const Subject *subject, GError **error)
{
    g_autofree Kinds *kinds = g_new0(Kinds, 1);
    double speeds[KIND_COUNT + 1] = {0};
    kinds->count = texts != NULL ? (int)g_strv_length((char **)texts) : KIND_COUNT;
    for (int i = 0; i < kinds->count; i++) {
        Kind *kind = &kinds->each[i];
        *kind = default_kind(subject->machine, i + 1);
        if (texts != NULL && !parse_kind(texts[i], &subject->rules, kind, error))
            return NULL;
        speeds[i + 1] = kind->speed;
        kinds->most_pictures = MAX(kinds->most_pictures, kind->pictures);
    }
    if (kinds->most_pictures > 1 && !subject->build.steers)
        return fail_null(error, "a kind with several pictures needs --steering, because only a "
                                "shot can have a picture of its own");
    model_make_tables(&subject->rules, speeds, &kinds->tables);
    for (int i = 0; i < KIND_COUNT; i++) {
        kinds->tables.pattern[i + 1] = (uint16_t)kinds->each[i].pattern[0];
        kinds->tables.attr[i + 1] = (uint16_t)kinds->each[i].attr[0];
    }
    return g_steal_pointer(&kinds);
}
