/* Pools and number formats, by name. */
#ifndef CATALOG_H
#define CATALOG_H

#include "targets/machines/board.h"
#include "targets/program/game/game_file.h"

#define POOLS_FOLDER "core/pools"
#define BASELINE_POOL "array-scan"

/* One file, and what its `pool-...:` comments declare. */
typedef struct {
    const char *path;
    const char *summary;
    bool toward_zero, spawns_by_struct;
    bool steers, touches, handles_wide_field;
    const Board *chip_board; /* if it can write that board's video chip's own sprite records */
    bool steers_always;      /* it has no POOL_STEERING, and so no build without steering */
    bool has_own_motion;
    GameFile *game;      /* if the file is a game file */
    GStrv cpus, formats; /* NULL for all */
} PoolFile;

/* A built-in pool may have a file for each CPU: NAME.anything.c, .S or .s. */
typedef struct {
    const char *name;
    bool is_built_in;
    GArray *files; /* of PoolFile */
} Pool;

/* Of Pool, in the order in which they are taught. */
GPtrArray *catalog_pools(GError **error);

/* By name or by path. */
Pool *pool_load(const char *name, GError **error);
void pool_free(Pool *pool);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pool, pool_free)

/* The file to build, or NULL and why not (interned). */
const PoolFile *pool_file_for(const Pool *pool, const Machine *machine, int fixed_shift,
                              const char **reason);

/* NULL unless the pool is a game's own code. */
static inline const GameFile *pool_game_file(const Pool *pool)
{
    return g_array_index(pool->files, PoolFile, 0).game;
}

/* Fails, with the consequence, if one of these Pools moves by its own rules. */
bool pools_check_motion(const GPtrArray *pools, const char *consequence, GError **error);

/* The machine that a game file is for, by name or by path; NULL if nothing says. */
const char *pool_machine(const Pool *pool);

/* NULL-terminated. */
extern const char *const format_names[];
bool format_parse(const char *name, int *fixed_shift, GError **error);
const char *format_name(int fixed_shift);

/* Why no pool can use this format on this machine (interned), or NULL. */
const char *format_obstacle(int fixed_shift, const Machine *machine);

#endif
