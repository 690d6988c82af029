/* A game's own bullet code, loaded as its game file says, and played events.
 *
 *     g_autoptr(GameRun) run = game_run_new(game, script);
 *     game_run_play(run, &event, observer, &outcome, &error);     // outcome.count is what is live
 */
#ifndef PROGRAM_GAME_H
#define PROGRAM_GAME_H

#include "targets/program/game/game_file.h"
#include "targets/program/pool/script.h"

typedef struct Game Game;

/* Looks up every name. The file and the image must outlive it. */
Game *game_new(const GameFile *file, const Image *image, GError **error);
void game_free(Game *game);

/* Sentences (interned) about what its runs so far have left uncounted. */
void game_add_notes(Game *game, GPtrArray *notes);
/* The one about unset RAM, or NULL. */
char *game_describe_unset(Game *game);

const GameFile *game_file_of(const Game *game);
const Image *game_image(const Game *game);
/* Of Preset: the variables that its calls set to constants, but for the count of bullets. */
GArray *game_presets(const Game *game);

/* One copy of the game on a machine of its own. Any thread may have one. */
typedef struct GameRun GameRun;

GameRun *game_run_new(Game *game, const Script *script);
void game_run_free(GameRun *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GameRun, game_run_free)

typedef struct {
    void *context;
    void (*on_stub)(void *context, const Guest *guest, const Stub *stub);
    void (*on_return)(void *context, const Call *call, const Registers *after);
    const GArray *varied; /* as for call_make_varied */
} GameHooks;

/* For a comparison. Only the first EVENT_INIT then starts from a fresh machine. */
void game_run_hook(GameRun *run, const GameHooks *hooks);
Guest *game_run_guest(const GameRun *run);

/* The outcome has the cost of the event's calls, and how many bullets are then live. Each
 * EVENT_INIT starts from a fresh machine, and one must come first. */
bool game_run_play(GameRun *run, const Event *event, Observer observer, Outcome *outcome,
                   GError **error);

/* Appends the [output] memory. */
void game_run_read_output(const GameRun *run, GByteArray *bytes);
/* Such as "sprite_table + 12": which byte of the output that is. */
char *game_describe_output(const Game *game, size_t offset);

uint32_t game_run_heap_used(const GameRun *run);

#endif
