/* What a game's folders hold already: its own headers, and earlier exports. */
#ifndef EXPORT_GAME_FOLDER_H
#define EXPORT_GAME_FOLDER_H

#include "bench/export/export.h"

typedef struct {
    const char *path; /* --out */
    const Machine *machine;
    const char *const *flags; /* the pool's, for their -I */
    bool is_built;            /* so that a header is a .inc, and not a .h */
} GameFolder;

/* Whether the prefix can start names in C and in assembly. `option` is where it came from. */
bool prefix_check(const char *option, const char *prefix, GError **error);

/* Fails, and suggests another prefix, if this one's files would hide the game's or a library's. */
bool game_folder_check_name(const GameFolder *folder, const char *option, const char *prefix,
                            GError **error);

/* Of Neighbour: the exports there, but for the pool `prefix` and the display code `display`. */
GArray *game_folder_neighbours(const GameFolder *folder, const char *prefix, const char *display);

/* The address that the display code `display` there was given for the chip's table, or 0. */
int game_folder_sprite_table(const GameFolder *folder, const char *display);

#endif
