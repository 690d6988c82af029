#include <stdio.h>

#include "bench/cli/commands/command.h"
#include "bench/player/bload.h"
#include "bench/player/speeds.h"
#include "support/terminal.h"

static GStrv speed_lists;
static char *folder;

static const GOptionEntry entries[] = {
    {"speed", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &speed_lists,
     "Straight steps, in 256ths of a pixel: 64,256,614 by default; repeatable", "N,N,..."},
    {"out", 0, 0, G_OPTION_ARG_FILENAME, &folder,
     "Write the speed lists, the BLOAD file, its symbols and a BASIC listing", "DIR"},
    {0},
};

static void print_tables(const GArray *speeds)
{
    const char *headings[DIRECTION_CODES + 2] = {"speed", "pixels"};
    for (int direction = 1; direction < DIRECTION_CODES; direction++)
        headings[direction + 1] = direction_name(direction);
    g_autoptr(Table) table = table_new(headings);
    const PlayerPosition middle = {PLAYER_POSITIONS / 2, PLAYER_POSITIONS / 2};
    for (guint i = 0; i < speeds->len; i++) {
        PlayerSteps speed = g_array_index(speeds, PlayerSteps, i);
        table_add(table, "%d/%d", speed.straight, speed.diagonal);
        table_add(table, "%.2f", speed.straight / 256.0);
        for (int direction = 1; direction < DIRECTION_CODES; direction++) {
            PlayerPosition to = player_model_move(middle, speed, direction);
            table_add(table, "%d,%d", to.x - middle.x, to.y - middle.y);
        }
    }
    print_heading("Steps (dx,dy), in 256ths of a pixel");
    table_print(table);
}

static ExitCode run(const Options *options G_GNUC_UNUSED, GError **error)
{
    static const char *const shipped[] = {"64,256,614", NULL};
    g_autoptr(GArray) speeds =
        speeds_parse(speed_lists != NULL ? (const char *const *)speed_lists : shipped, error);
    if (speeds == NULL || (folder != NULL && !(bload_write(speeds, folder, error) &&
                                               speeds_write(speeds, folder, error))))
        return EXIT_BAD_INPUT;
    print_tables(speeds);
    if (folder != NULL)
        printf("\nwrote speeds.h, speeds.inc, player.bin, player.sym and player.bas in %s\n"
               "The BASIC listing has not been run: no free BASIC ROM exists.\n",
               folder);
    return EXIT_FINE;
}

const Command player_command = {
    .name = "player",
    .summary = "Make the player's speed tables, and a BLOAD file for MSX BASIC",
    .details =
        "A diagonal step is the straight one divided by the root of 2, rounded. It writes:\n"
        "  speeds.h, speeds.inc   to copy over those in your copy of core/player\n"
        "  player.bin             the fast player, as a BLOAD file for 0xC000\n"
        "  player.sym             the addresses of its entry, its state and each speed table\n"
        "  player.bas             a listing that moves a sprite; space gives the top speed\n\n",
    .example = "player --speed 256,384,614 --out build/player",
    .entries = entries,
    .run = run,
};
