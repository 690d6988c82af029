#include "targets/program/game/versions.h"

#include "support/paths.h"
#include "targets/program/game/effects.h"

enum { PRESETS_MAX = UINT8_MAX, UNSIZED_BYTES_MAX = 4096, GUARD_BYTES = 32, JUNK = 0xA5 };

typedef struct {
    Game *game;
    GameRun *run;
    GameHooks hooks;
    Effects *effects;
    GArray *presets; /* of Preset, in the same order in both versions */
    GArray *varied;  /* those that events have set since the restart, with their new values */
    GByteArray *output;
    Outcome outcome;
    bool overruns; /* it has written past its last variable */
} Version;

struct Versions {
    Version each[VERSIONS];
    const Script *script;
    GPtrArray *unvaried; /* the names that the two files do not set alike */
    double cycles;
};

static void note_stub(void *version, const Guest *guest, const Stub *stub)
{
    effects_add_stub(((Version *)version)->effects, guest, stub);
}

static void note_return(void *version, const Call *call, const Registers *after)
{
    effects_add_return(((Version *)version)->effects, call, after);
}

static Preset *preset_named(const GArray *presets, const char *name)
{
    for (guint i = 0; i < presets->len; i++) {
        if (g_array_index(presets, Preset, i).name == name)
            return &g_array_index(presets, Preset, i);
    }
    return NULL;
}

static bool apply_ranges(const GameFile *file, GArray *presets, GError **error)
{
    for (guint i = 0; i < file->ranges->len; i++) {
        const GameRange *range = &g_array_index(file->ranges, GameRange, i);
        Preset *preset = preset_named(presets, range->name);
        if (preset == NULL)
            return fail(error, "%s:%d: to vary %s, both game files must set it to the same number",
                        file->path, range->line, range->name);
        preset->low = range->low;
        preset->high = range->high;
        preset->has_given_range = true;
    }
    return true;
}

static bool match_presets(Versions *versions, GError **error)
{
    Version *old = &versions->each[OLD], *new = &versions->each[NEW];
    g_autoptr(GArray) olds = game_presets(old->game), news = game_presets(new->game);
    for (guint i = 0; i < olds->len; i++) {
        const Preset *preset = &g_array_index(olds, Preset, i);
        const Preset *other = preset_named(news, preset->name);
        if (preset_named(olds, preset->name) != preset)
            continue;
        if (other == NULL || other->value != preset->value || old->presets->len == PRESETS_MAX) {
            g_ptr_array_add(versions->unvaried, (gpointer)preset->name);
            continue;
        }
        g_array_append_vals(old->presets, preset, 1);
        g_array_append_vals(new->presets, other, 1);
    }
    return apply_ranges(game_file_of(old->game), old->presets, error) &&
           apply_ranges(game_file_of(new->game), old->presets, error);
}

Versions *versions_new(Game *old, Game *new, const Script *script, GError **error)
{
    g_autoptr(Versions) versions = g_new(Versions, 1);
    *versions = (Versions){{{.game = old}, {.game = new}}, script, .unvaried = g_ptr_array_new()};
    const EffectSource sources[] = {{game_file_of(old), game_image(old)},
                                    {game_file_of(new), game_image(new)}};
    for (int i = 0; i < VERSIONS; i++) {
        Version *version = &versions->each[i];
        version->effects = effects_new(sources, i, error);
        if (version->effects == NULL)
            return NULL;
        version->presets = g_array_new(FALSE, FALSE, sizeof(Preset));
        version->varied = g_array_new(FALSE, FALSE, sizeof(Preset));
        version->output = g_byte_array_new();
        version->hooks = (GameHooks){version, note_stub, note_return, version->varied};
    }
    return match_presets(versions, error) ? g_steal_pointer(&versions) : NULL;
}

void versions_restart(Versions *versions)
{
    for (int i = 0; i < VERSIONS; i++)
        g_clear_pointer(&versions->each[i].run, game_run_free);
}

void versions_free(Versions *versions)
{
    versions_restart(versions);
    for (int i = 0; i < VERSIONS; i++) {
        Version *version = &versions->each[i];
        g_clear_pointer(&version->effects, effects_free);
        g_clear_pointer(&version->presets, g_array_unref);
        g_clear_pointer(&version->varied, g_array_unref);
        g_clear_pointer(&version->output, g_byte_array_unref);
    }
    g_ptr_array_unref(versions->unvaried);
    g_free(versions);
}

const GArray *versions_presets(const Versions *versions)
{
    return versions->each[OLD].presets;
}

static bool set(Version *version, const Event *event, GError **error)
{
    if (event->wait > version->presets->len)
        return fail(error, "the scenario sets variable %d, and the game files share only %u",
                    event->wait, version->presets->len);
    Preset preset = g_array_index(version->presets, Preset, event->wait - 1);
    preset.value = event->vx;
    Preset *earlier = preset_named(version->varied, preset.name);
    if (earlier != NULL)
        *earlier = preset;
    else
        g_array_append_val(version->varied, preset);
    return variable_store(&preset.variable, game_run_guest(version->run), preset.value, error);
}

/* In code that we linked, a gap follows the game's variables. Junk there shows an index that is one
 * too high, which in the whole game would reach some other variable. */
static bool keeps_guard(const Version *version, bool is_fresh)
{
    const Image *image = game_image(version->game);
    Guest *guest = game_run_guest(version->run);
    uint8_t junk[GUARD_BYTES], found[GUARD_BYTES];
    if (image->format != IMAGE_LINKED)
        return true;
    memset(junk, JUNK, sizeof junk);
    if (is_fresh)
        memory_write(guest_memory(guest), image->subject_data.end, junk, sizeof junk);
    memory_read(guest_memory(guest), image->subject_data.end, found, sizeof found);
    return memcmp(junk, found, sizeof junk) == 0;
}

static bool play(Versions *versions, Version *version, const Event *event, Observer observer,
                 GError **error)
{
    bool is_fresh = version->run == NULL;
    if (is_fresh) {
        version->run = game_run_new(version->game, versions->script);
        game_run_hook(version->run, &version->hooks);
        g_array_set_size(version->varied, 0);
    }
    effects_clear(version->effects);
    if (!game_run_play(version->run, event, observer, &version->outcome, error))
        return false;
    version->overruns = !keeps_guard(version, is_fresh);
    versions->cycles += version->outcome.cost;
    game_run_read_output(version->run, g_byte_array_set_size(version->output, 0));
    return true;
}

static bool compare_outputs(const Version *old, const Version *new, GError **error)
{
    const GByteArray *expected = old->output, *got = new->output;
    if (expected->len != got->len)
        return fail_as(error, ERROR_WRONG_CODE,
                       "the outputs are of different sizes; expected %u bytes; got %u",
                       expected->len, got->len);
    if (memcmp(expected->data, got->data, got->len) == 0)
        return true;
    guint at = 0;
    while (expected->data[at] == got->data[at])
        at++;
    g_autofree char *place = game_describe_output(new->game, at);
    return fail_as(error, ERROR_WRONG_CODE,
                   "the output differs, first at %s; expected 0x%02X; got 0x%02X", place,
                   expected->data[at], got->data[at]);
}

bool versions_play(Versions *versions, const Event *event, const Observer *observers,
                   GError **error)
{
    Version *old = &versions->each[OLD], *new = &versions->each[NEW];
    if (event->kind == EVENT_SET)
        return set(old, event, error) && set(new, event, error);
    g_autoptr(GError) crash = NULL;
    if (!play(versions, old, event, observers != NULL ? observers[OLD] : (Observer){0}, &crash))
        return fail(error, "%s fails itself, so nothing can be the same as it: %s",
                    path_for_display(game_file_of(old->game)->path), crash->message);
    if (!play(versions, new, event, observers != NULL ? observers[NEW] : (Observer){0}, &crash))
        return fail_as(error, ERROR_WRONG_CODE, "%s", crash->message);
    if (new->overruns && !old->overruns)
        return fail_as(error, ERROR_WRONG_CODE, "it wrote past the end of its last variable");
    /* A version may put off until the next move what a spawn or an init does to its memory. */
    if (event->kind != EVENT_SPAWN && old->outcome.count != new->outcome.count)
        return fail_as(error, ERROR_WRONG_CODE,
                       "the number of bullets differs; expected %d; got %d", old->outcome.count,
                       new->outcome.count);
    return effects_compare(old->effects, new->effects, error) &&
           (event->kind == EVENT_SPAWN || event->kind == EVENT_INIT ||
            compare_outputs(old, new, error));
}

int versions_live(const Versions *versions)
{
    return versions->each[OLD].outcome.count;
}

double versions_cycles(const Versions *versions)
{
    return versions->cycles;
}

/* A list of labels has no sizes, so such a variable reaches to the next. 0 if it is no variable. */
static uint32_t variable_size(const Image *image, const Symbol *symbol)
{
    if ((symbol->is_code && !symbol->is_untyped) || symbol->is_library ||
        !range_holds(image->ram, symbol->address))
        return 0;
    const Symbol *end = &g_array_index(image->symbols, Symbol, image->symbols->len);
    for (const Symbol *next = symbol; symbol->size == 0 && next < end; next++) {
        if (next->address > symbol->address)
            return next->address - symbol->address <= UNSIZED_BYTES_MAX
                       ? next->address - symbol->address
                       : 1;
    }
    return CLAMP(symbol->size, 1, image->ram.end - symbol->address);
}

void versions_find_other_differences(const Versions *versions, GHashTable *names)
{
    const Version *old = &versions->each[OLD], *new = &versions->each[NEW];
    const Image *image = game_image(old->game);
    for (guint i = 0; i < image->symbols->len; i++) {
        const Symbol *symbol = &g_array_index(image->symbols, Symbol, i);
        uint32_t size = variable_size(image, symbol);
        const Symbol *other = size > 0 ? image_symbol(game_image(new->game), symbol->name) : NULL;
        uint32_t other_size = other != NULL ? variable_size(game_image(new->game), other) : 0;
        if (other_size == 0)
            continue;
        size = MIN(size, other_size);
        g_autofree uint8_t *expected = g_malloc(size), *got = g_malloc(size);
        memory_read(guest_memory(game_run_guest(old->run)), symbol->address, expected, size);
        memory_read(guest_memory(game_run_guest(new->run)), other->address, got, size);
        if (memcmp(expected, got, size) != 0)
            g_hash_table_add(names, (gpointer)g_intern_string(symbol->name));
    }
}

void versions_list_unchecked(const Versions *versions, GPtrArray *phrases)
{
    for (int i = 0; i < VERSIONS; i++)
        effects_list_unchecked(versions->each[i].effects, phrases);
    for (guint i = 0; i < versions->unvaried->len; i++) {
        g_autofree char *phrase =
            g_strdup_printf("other values of %s, which the two files do not set alike",
                            (const char *)versions->unvaried->pdata[i]);
        g_ptr_array_add(phrases, (gpointer)g_intern_string(phrase));
    }
}
