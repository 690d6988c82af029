#include <stdio.h>

#include "bench/cli/commands/command.h"
#include "bench/player/proof.h"
#include "bench/verify/same_as.h"
#include "bench/verify/verdict.h"
#include "support/terminal.h"

static char *folder, *same_as;
static gboolean player, every_pair;
static GStrv player_files;

static const GOptionEntry entries[] = {
    {"out", 0, 0, G_OPTION_ARG_FILENAME, &folder,
     "Where to save a failure's scenario: here by default", "DIR"},
    {"same-as", 0, 0, G_OPTION_ARG_FILENAME, &same_as,
     "Check against this game file or pool, not the reference model", "FILE"},
    {"player", 0, 0, G_OPTION_ARG_NONE, &player, "Check the player's versions, not the pools",
     NULL},
    {"player-file", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &player_files,
     "Check your own player, in C or Z80 assembly; repeatable", "FILE"},
    {"every-pair", 0, 0, G_OPTION_ARG_NONE, &every_pair,
     "With --player: try every position with each of the 81 inputs; twelve times as slow", NULL},
    {0},
};

static guint print_verdicts(const GArray *verdicts, const Options *options)
{
    g_autoptr(Table) table = table_new((const char *const[]){"pool", "machine", "format", "build",
                                                             "flags", ">calls", "result", NULL});
    guint failed = 0;
    for (guint i = 0; i < verdicts->len; i++) {
        const Verdict *verdict = &g_array_index(verdicts, Verdict, i);
        table_add(table, "%s", verdict->subject->pool->name);
        table_add(table, "%s", verdict->subject->machine->name);
        table_add(table, "%s", verdict->subject->format);
        table_add(table, "%s", features_name(subject_features(verdict->subject)));
        table_add(table, "%s", options->given & OPTION_CFLAGS ? verdict->subject->cflags : "");
        if (verdict->failure == NULL) {
            table_add_number(table, (double)verdict->calls);
            bool lacks_second = verdict->second != NULL && verdict->second->subject == NULL;
            table_add(table, "ok%s",
                      lacks_second ? ", but a second build failed to compile or fit" : "");
        } else {
            table_add_blank(table);
            table_add(table, "FAILED in \"%s\"", verdict->stream.name);
            failed++;
        }
    }
    table_print(table);
    return failed;
}

/* One bug usually fails on every machine, so only each pool's first failure is shown. */
static void explain_failures(GArray *verdicts)
{
    g_autoptr(GHashTable) explained = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < verdicts->len; i++) {
        Verdict *verdict = &g_array_index(verdicts, Verdict, i);
        if (verdict->failure != NULL &&
            g_hash_table_add(explained, (gpointer)verdict->subject->pool))
            verdict_explain(verdict, folder != NULL ? folder : "");
    }
}

static ExitCode verify_player(const Options *options, GError **error)
{
    if ((options->given & ~(OPTION_MACHINE | OPTION_CFLAGS | OPTION_JOBS)) != 0 || folder != NULL) {
        (void)fail(error, "verify --player takes only --machine, --cflags, --jobs, --player-file "
                          "and --every-pair");
        return EXIT_BAD_INPUT;
    }
    guint wrong;
    if (!prove_player(options, (const char *const *)player_files,
                      every_pair ? SWEEP_EACH_PAIR : SWEEP_EACH_DIRECTION, &wrong, error))
        return EXIT_BAD_INPUT;
    return wrong > 0 ? EXIT_WRONG : EXIT_FINE;
}

static ExitCode run(const Options *options, GError **error)
{
    if (player || player_files != NULL || every_pair)
        return verify_player(options, error);
    if (same_as != NULL) {
        guint different = 0;
        bool compared =
            verify_same_as(options, same_as, folder != NULL ? folder : "", &different, error);
        return !compared ? EXIT_BAD_INPUT : different > 0 ? EXIT_WRONG : EXIT_FINE;
    }
    if (!pools_check_motion(
            options->pools,
            "no model can check it; --same-as OLD checks it against another version", error))
        return EXIT_BAD_INPUT;
    if ((options->given & (OPTION_BULLETS | OPTION_SCENARIO)) == OPTION_BULLETS) {
        (void)fail(error, "verify takes --bullets only with --scenario; its own streams fill the "
                          "pool to --capacity");
        return EXIT_BAD_INPUT;
    }
    g_autoptr(Plan) plan = plan_new(options, PLAN_TO_CHECK, error);
    g_autoptr(GArray) verdicts = plan != NULL ? verify_plan(plan, options, error) : NULL;
    if (verdicts == NULL)
        return EXIT_BAD_INPUT;
    guint failed = print_verdicts(verdicts, options);
    g_autofree char *skips = plan_describe_skips(plan);
    fputs(skips, stdout);
    fflush(stdout);
    explain_failures(verdicts);
    printf("\n%u right, %u wrong\n", verdicts->len - failed, failed);
    return failed > 0 ? EXIT_WRONG : EXIT_FINE;
}

const Command verify_command = {
    .name = "verify",
    .summary = "Check pools against the reference model, far harder than run does",
    .details =
        "By default it uses x68000, megadrive, msx and host, and msx-wide if the pool is written\n"
        "for it. It tries each format that fits, but your own pool in 10.6 only on request.\n"
        "Assembly with no declarations is taken to be for the 68000 in 16.16, unless you name a\n"
        "machine. With --scenario, it plays those scenarios in place of its own tests.\n"
        "\n"
        "A --player-file defines what player.h declares, with the speeds of speeds.h or\n"
        "speeds.inc. It must merge the keys and the joystick by direction, unless a comment in it\n"
        "says \"player-merge: or\".\n\n",
    .example = "verify --pool my_pool.c",
    .shared = OPTIONS_ALL & ~OPTION_RESERVE,
    .defaults = {.machines =
                     (const char *const[]){"x68000", "msx", "host", "megadrive", "msx-wide", NULL},
                 .formats = format_names},
    .entries = entries,
    .takes_own_motion = true,
    .run = run,
};
