/* The contract that every bullet pool keeps.
 *
 *     pool_init();
 *     for (;;) {
 *         sprite_queue_clear();
 *         pool_spawn(136, 20, 1, 64);      // a frame is its spawns,
 *         pool_move();                     // one move,
 *         if (pool_hit(&player_box))       // then its hits
 *             lose_a_life();
 *     }
 *
 * A pool is one file that defines those four functions. docs/pools.md has the full rules, and
 * docs/steering.md has the rules for bullets that turn, speed up or split.
 *
 * Beside what is declared here, a pool may use the number format of fixed.h, the queue of sprite.h
 * and the settings of pool_config.h, such as POOL_CAPACITY and FIELD_MAX_X. Where
 * SPRITE_QUEUE_PRIVATE is 1, 68000 assembly may call sprite_put_registers, which stands for XSP's
 * xsp_set_asm: see sprite_put.m68k.S.
 */
#ifndef POOL_H
#define POOL_H

#include "fixed.h"
#include "sprite.h"

/* Whole pixels, inclusive. */
typedef struct {
    int16_t left, top, right, bottom;
} PoolBox;

#ifndef POOL_BESIDE_SGDK /* which has a Box of its own */
typedef PoolBox Box;
#endif

typedef struct {
    sprite_field_t pattern, attr;
} BulletKind;

/* A type is 1..BULLET_TYPES, which leaves 0 for a pool to mark a free slot with. */
#define BULLET_TYPES 8

/* By type and angle. Angle 0 is right and 64 is down. A velocity is the cosine and sine times the
 * type's speed, cut toward zero. Where that would leave a bullet standing still, it is the format's
 * smallest step in the nearest of eight directions. */
extern const Velocity bullet_velocity[BULLET_TYPES + 1][256];

/* What the sprite of each type shows. */
extern const BulletKind bullet_kinds[BULLET_TYPES + 1];

/* Empties the pool. May be called again. */
void pool_init(void);

/* Changes nothing when the pool is full. */
void pool_spawn(int16_t x, int16_t y, uint8_t type, uint8_t angle);

/* Adds velocity to position. Frees each bullet whose pixel is outside the field, and queues one
 * sprite for every other. */
void pool_move(void);

/* Frees the bullets whose pixel is inside the box, and returns how many. */
uint16_t pool_hit(const PoolBox *box);

#if POOL_STEERING
/* A bullet in full. */
typedef struct {
    fixed_t x, y, vx, vy;
    sprite_field_t pattern, attr;
    uint8_t wait; /* moves until bullet_think is called: 1 for the next, 0 for never */
    uint8_t step; /* step and state are the game's own */
    uint16_t state;
} Shot;

/* Copies the shot into the pool. Changes nothing when the pool is full. */
void pool_fire(const Shot *shot);

/* Counts the bullets whose pixel is inside the box, and frees none. */
uint16_t pool_graze(const PoolBox *box);

/* The game defines this, and pool_move calls it before it adds the bullet's velocity. It may
 * change any field and call pool_fire. It returns 0 to free the bullet. */
uint8_t bullet_think(Shot *shot);
#endif

#if POOL_TOUCH
/* Hands the game each bullet whose pixel is inside the box; 0 frees it. Returns how many were
 * freed. Where wait is 0, so are step and state. `touch` may not call this pool. */
uint16_t pool_touch(const PoolBox *box, uint8_t (*touch)(const Shot *shot));
#endif

/* A pool defines this to promise that it frees a bullet whose x passes 0 or 255 in 8.8. Without
 * it, a game with a wide field does not link. */
extern const uint8_t pool_handles_wide_field;

/* A pool may also take the spawn's arguments as one pointer. Its callers then define
 * POOL_SPAWN_BY_STRUCT, and their calls look the same. */
typedef struct {
    int16_t x, y;
    uint8_t type, angle;
} SpawnArguments;

void pool_spawn_struct(const SpawnArguments *arguments);

#ifdef POOL_SPAWN_BY_STRUCT
#define pool_spawn(spawn_x, spawn_y, spawn_type, spawn_angle)                                      \
    do {                                                                                           \
        SpawnArguments spawn_arguments = {spawn_x, spawn_y, spawn_type, spawn_angle};              \
        pool_spawn_struct(&spawn_arguments);                                                       \
    } while (0)
#endif

#endif
