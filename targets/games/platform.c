#include "targets/games/platform.h"

#include "targets/games/emulators/full_emulator.h"

extern const Platform x68000_platform, megadrive_platform, msx_platform;
static const Platform *const platforms[] = {&x68000_platform, &megadrive_platform, &msx_platform};

const Platform *platform_of(const Machine *machine, GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(platforms); i++) {
        if (platforms[i]->board == machine->board)
            return platforms[i];
        g_string_append_printf(names, "%s, ", platforms[i]->board->variants[0]);
    }
    (void)fail(error,
               "there is no ROM for %s, and no emulator plays it: use %sor a profile that is like "
               "one of them or names its board",
               machine->name, names->str);
    return NULL;
}

static const Emulation *find_emulation(const Machine *machine, bool needs_script, GError **error)
{
    const Platform *platform = platform_of(machine, error);
    if (platform == NULL)
        return NULL;
    for (const Emulation *one = platform->emulations; one->variant != NULL; one++) {
        if (strcmp(one->variant, machine->board_variant) == 0 &&
            (!needs_script || one->emulator->prepare_game != NULL))
            return one;
    }
    (void)fail(error, "%s: no emulator%s plays the board %s", machine->origin,
               needs_script ? " that takes a script" : "", machine->board_variant);
    return NULL;
}

const Emulation *emulation_of(const Machine *machine, GError **error)
{
    return find_emulation(machine, false, error);
}

const Emulation *scripted_emulation_of(const Machine *machine, GError **error)
{
    return find_emulation(machine, true, error);
}

const char *emulation_model(const Emulation *emulation)
{
    const char *version =
        emulation->later_model != NULL ? emulator_version(emulation->emulator, NULL) : NULL;
    bool is_renamed = version != NULL && g_ascii_strtod(version, NULL) >= emulation->renamed_in;
    return is_renamed ? emulation->later_model : emulation->model;
}
