/* How MAME is started. */
#include "support/paths.h"
#include "targets/games/emulators/launch.h"
#include "targets/games/emulators/playthrough.h"

static void add_headless(Launch *launch, const char *model, const char *script)
{
    arguments_add(launch->arguments, model, "-noreadconfig", "-video", "none", "-sound", "none",
                  "-nothrottle", "-skip_gameinfo", "-snapshot_directory", ".", "-snapname",
                  "picture", "-snapview", "native", "-autoboot_delay", "0", "-autoboot_script",
                  data_path(script), NULL);
}

static bool prepare(const RomRun *run, GBytes *rom, Launch *launch, GError **error)
{
    add_headless(launch, run->emulation->model, SCRIPTS_FOLDER "rom_run.lua");
    bool draws = run->purpose == RUN_TO_PHOTOGRAPH || run->screen_period > 0;
    arguments_add(launch->arguments, "-frameskip", draws ? "0" : "10", "-seconds_to_run", NULL);
    arguments_printf(launch->arguments, "%d", rom_run_seconds(run));
    return run->rom->platform->insert_rom(launch, rom, error);
}

static bool add_state_or_recording(const PlaySetup *setup, Launch *launch, GError **error)
{
    if (setup->recording != NULL) {
        arguments_add(launch->arguments, "-input_directory", ".", "-playback", "play.inp", NULL);
        return launch_copy(launch, setup->recording, "play.inp", error);
    }
    if (setup->state == NULL)
        return true;
    arguments_add(launch->arguments, "-state_directory", ".", "-statename", "states", "-state",
                  "start", NULL);
    return launch_copy(launch, setup->state, "states/start.sta", error);
}

static bool prepare_game(const PlaySetup *setup, Launch *launch, GError **error)
{
    add_headless(launch, setup->model, SCRIPTS_FOLDER "watch.lua");
    arguments_add(launch->arguments, "-debug", "-debugger", "none", "-frameskip", "10", NULL);
    arguments_add(launch->environment, "state", setup->state != NULL ? "given" : "", "recording",
                  setup->recording != NULL ? "given" : "", "machine_script",
                  data_path(setup->platform->mame_script), NULL);
    if (!setup->platform->insert_game(launch, setup, error))
        return false;
    if (setup->system_roms != NULL) {
        g_autofree char *folder = g_canonicalize_filename(setup->system_roms, NULL);
        arguments_add(launch->arguments, "-rompath", NULL);
        arguments_printf(launch->arguments, ".;%s", folder);
    }
    return add_state_or_recording(setup, launch, error);
}

const FullEmulator mame_emulator = {
    .name = "MAME",
    .program = "mame",
    .packages = "package mame",
    .override = "BULLETBENCH_MAME",
    .version_option = "-version",
    .tolerance = 0.01,
    .has_no_wait_states = true,
    .can_race = true,
    .prepare = prepare,
    .prepare_game = prepare_game,
};
