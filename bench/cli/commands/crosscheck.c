#include <stdio.h>

#include "bench/cli/commands/command.h"
#include "bench/crosscheck/jobs.h"
#include "support/files.h"

static Extras extras;

static const GOptionEntry entries[] = {
    {"screenshots", 0, 0, G_OPTION_ARG_FILENAME, &extras.pictures,
     "Save a picture of each machine's screen", "DIR"},
    {"speed", 0, 0, G_OPTION_ARG_NONE, &extras.races,
     "Also time our 68000 against MAME's, on an X68000", NULL},
    {0},
};

static bool check_machine(const Machine *machine, GError **error)
{
    if (!rom_check_machine(machine, error))
        return false;
    const Emulation *emulation = emulation_of(machine, error);
    if (emulation == NULL || !emulator_check(emulation->emulator, error))
        return false;
    if (extras.pictures == NULL)
        return true;
    g_autofree char *path = picture_path(extras.pictures, machine);
    const Emulation *scripted = scripted_emulation_of(machine, error);
    return scripted != NULL && emulator_check(scripted->emulator, error) &&
           output_check(path, error);
}

static GPtrArray *build_surveys(const Options *options, GError **error)
{
    if (options->bullets->len > 1)
        return fail_null(error,
                         "crosscheck takes one count in --bullets, and finds slowdown by itself");
    for (guint i = 0; i < options->machines->len; i++) {
        if (!check_machine(options->machines->pdata[i], error))
            return NULL;
    }
    g_autoptr(GPtrArray) surveys = g_ptr_array_new_with_free_func((GDestroyNotify)survey_free);
    for (guint i = 0; i < options->machines->len; i++) {
        Survey *survey = survey_new(options, options->machines->pdata[i], &extras, error);
        if (survey == NULL)
            return NULL;
        g_ptr_array_add(surveys, survey);
    }
    return g_steal_pointer(&surveys);
}

static ExitCode run(const Options *options, GError **error)
{
    g_autoptr(GPtrArray) surveys = build_surveys(options, error);
    if (surveys == NULL || !surveys_run(surveys, options->jobs, error))
        return EXIT_BAD_INPUT;
    int findings = 0;
    for (guint i = 0; i < surveys->len; i++)
        findings += survey_print(surveys->pdata[i]);
    const Scenario *first = options->scenarios->pdata[0];
    if (!scenario_scales(first))
        printf("Slowdown was not checked: %s does not change with --bullets.\n", first->name);
    if (findings > 0)
        printf("%d disagreement%s\n", findings, findings == 1 ? "" : "s");
    else
        puts("The emulators agree.");
    return findings > 0 ? EXIT_WRONG : EXIT_FINE;
}

const Command crosscheck_command = {
    .name = "crosscheck",
    .summary = "Check our sprites, cycles and slowdown against MAME, BlastEm and openMSX",
    .details =
        "By default it checks x68000, megadrive and msx; the MSX at a capacity of 64.\n"
        "The emulator plays the stock machine, so a profile with another clock disagrees.\n"
        "A disagreement exits with 1, and a missing emulator with 2. BULLETBENCH_MAME,\n"
        "BULLETBENCH_BLASTEM and BULLETBENCH_OPENMSX name other builds of the emulators.\n"
        "An emulator is stopped after five minutes.\n"
        "\n"
        "Columns:\n"
        "  frames alike   frames whose sprite queue has the reference model's checksum\n"
        "  counted        the cycles of all the pool's calls, as run counts them\n"
        "  expected       those, with the emulator's known errors and its memory overhead\n"
        "  gap            the emulator's distance from that, over the whole run\n"
        "  worst frame    the largest such distance in one frame, in cycles\n"
        "\n"
        "Without --reserve, a pool that is never late gets a reserve that makes it late.\n"
        "A deadline is only known to 64 cycles, so more is added until no frame ends that close\n"
        "to it. A gap that those cycles explain is \"too close to call\", and does not fail.\n\n",
    .example = "crosscheck --machine msx --pool my_pool.c --screenshots shots",
    .shared = OPTIONS_ALL,
    .defaults = {.machines = (const char *const[]){"x68000", "megadrive", "msx", NULL},
                 .scenarios = (const char *const[]){"steady", "aimed", "splitting", NULL}},
    .entries = entries,
    .run = run,
};
