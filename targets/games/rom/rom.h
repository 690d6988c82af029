/* A pool in a game that boots.
 *
 *     g_autoptr(Rom) rom = rom_build(pool, &error);
 *     Stage stage = {script, settings};
 *     g_autoptr(GBytes) file = rom_file(rom, &stage, &error);
 *
 * The program is linked once. Each stage is then only data, written in after it.
 */
#ifndef ROM_H
#define ROM_H

#include "targets/games/rom/stage.h"
#include "targets/program/pool/pool_image.h"

#define ROM_RUNTIME "targets/games/rom/runtime/"

typedef struct {
    Machine machine; /* the pool's, with the board's memory */
    const Platform *platform;
    PoolImage program;
    GByteArray *ram_words; /* what boot.m68k.S is to put in RAM */
    Range stage_room;
} Rom;

/* Fails unless the profile names a board that has its CPU and can show its field. */
bool rom_check_machine(const Machine *machine, GError **error);

Rom *rom_build(const PoolImage *pool, GError **error);
void rom_free(Rom *rom);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rom, rom_free)

/* Whether its display code changes the sprites while the screen is drawn. */
static inline bool rom_multiplexes(const Rom *rom)
{
    return image_object_defining(rom->program.image, "display_interrupt") != NULL;
}

/* The most that its screen has room for, beside the game's own sprites. */
static inline int rom_bullets_shown(const Rom *rom)
{
    return rom_multiplexes(rom) ? INT_MAX : rom->platform->sprite_count - ACTORS_MAX;
}

/* For these two, the stage must fit in stage_room: see stage_events_that_fit. */
GBytes *rom_file(const Rom *rom, const Stage *stage, GError **error);

/* The program's symbols, as `nm -n` lists them. */
char *rom_symbols(const Rom *rom);

/* The ROM on our own CPU, ready for rom_play_frame. Its devices are plain memory. */
Guest *rom_start(const Rom *rom, const Stage *stage, GError **error);

/* One frame, from just after its blank's interrupt. Nothing is pressed, and the BIOS's calls
 * are stubs. */
bool rom_play_frame(Guest *guest, uint64_t *cycles, GError **error);

/* From now on the game calls harness_nothing in place of the pool and any display code. */
void rom_leave_out_pool(Guest *guest);

/* Makes the queue seem to hold this many records. */
void rom_set_queued(Guest *guest, int sprites);

#endif
