/* A pool, built for a machine, with the glue that calls it. */
#ifndef POOL_IMAGE_H
#define POOL_IMAGE_H

#include "targets/program/game/game.h"
#include "targets/program/replay/replay.h"
#include "targets/toolchains/compile/build.h"

enum { DEFAULT_MASKED_MAX = 3200 }; /* core's POOL_MASKED_MAX */

typedef struct {
    BuildSettings settings;
    const char *source;
    const GameFile *game_file; /* NULL unless `source` is one */
    bool has_own_motion;       /* so that no model can judge it */
    bool spawns_by_struct;
    bool steers;            /* POOL_STEERING */
    bool touches;           /* POOL_TOUCH */
    bool writes_chip_table; /* the Mega Drive's, in place of the machine's usual records */
    /* Watches the heap and the thinks, and on the host adds ASan and UBSan. */
    bool for_checking;
    /* Unset variables hold junk, and so does the stack below its pointer while interrupts are on.
     */
    bool among_junk;
    int masked_max; /* with that, the most cycles for which it may mask them; 0 for no limit */
    int rom_padding, ram_padding; /* bytes that come before everything else; both or neither */
} PoolBuild;

typedef struct PoolImage {
    PoolBuild build;
    Image *image;
    Machine machine;                 /* the image's: the build's own, but for its sprite layout */
    Game *game;                      /* for a game file, which has no glue */
    const struct PoolImage *same_as; /* if set, it is judged against this one and not the model */
} PoolImage;

PoolImage *pool_image_build(const PoolBuild *build, GError **error);
void pool_image_free(PoolImage *pool);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PoolImage, pool_image_free)

/* What a game pays for it: its code, and sprite_put and the tables of all kinds if it uses them. */
uint32_t pool_image_rom_bytes(const PoolImage *pool);

/* The machine's display code, as it was built; NULL if there is none. */
const Object *pool_image_display(const PoolImage *pool);

/* The addresses and sizes in a port. The rest is the caller's to fill. */
PoolPort pool_image_port(const PoolImage *pool);

#endif
