/* The live bullets lie side by side, so there are no links to follow and no gaps to skip. Freeing
 * one copies the newest into its place. Sprites are written straight into the queue.
 *
 * The array fills from its end downwards, and ends with a sentinel that stops every search. So the
 * inner loops have no counter, and no test for the end.
 *
 * pool-summary: a gapless array that writes its sprites straight into the queue, in portable C
 */
#include <stddef.h>

#include "pool.h"

typedef struct {
    fixed_t velocity, position;
} Axis;

/* In the order in which a move reads it. The axes are in the sprite record's order. */
typedef struct {
    Axis axes[2];
    BulletKind kind;
} Bullet;

enum { X = offsetof(SpriteRecord, x) != 0, Y = !X };

/* Unsigned, so that one compare tests both edges. */
#if FIXED_SHIFT == 8
typedef uint8_t pixel_t;
#else
typedef uint16_t pixel_t;
#endif

static Bullet bullets[POOL_CAPACITY + 1];
static Bullet *newest;
#define SENTINEL (bullets + POOL_CAPACITY)
#define BELOW_THE_FIELD ((fixed_t)((FIELD_MAX_Y + 1UL) << FIXED_SHIFT))

void pool_init(void)
{
    newest = SENTINEL;
    SENTINEL->axes[Y].position = BELOW_THE_FIELD;
    SENTINEL->axes[Y].velocity = 0;
}

void pool_spawn(int16_t x, int16_t y, uint8_t type, uint8_t angle)
{
    if (newest == bullets)
        return;
    newest--;
    newest->axes[X].position = FIXED_FROM_PIXEL(x);
    newest->axes[Y].position = FIXED_FROM_PIXEL(y);
    newest->kind = bullet_kinds[type];
    const Velocity *velocity = &bullet_velocity[type][angle];
    fixed_t part = velocity->x; /* SDCC would copy it by way of the stack */
    newest->axes[X].velocity = part;
    part = velocity->y;
    newest->axes[Y].velocity = part;
}

/* Walks go from the newest to the oldest, so the one that fills the gap has had its turn. */
static inline void free_bullet(Bullet *bullet)
{
    *bullet = *newest;
    newest++;
}

/* move_until_one_leaves moves and draws bullets, and returns the first that is outside. It is
 * written twice, because what makes it fast under one compiler makes it slow under the other. */
#if defined __SDCC

/* SDCC has registers for one pointer, and is at its best when that steps a byte at a time. */
#if FIXED_SHIFT == 16
/* A 32-bit sum takes every register that there is, so it is quickest in a function of its own. */
static pixel_t move_axis(fixed_t *word)
{
    fixed_t position = *word++;
    position += *word;
    *word = position;
    return FIXED_TO_PIXEL(position);
}
#define MOVE_AXIS(cursor, pixel)                                                                   \
    ((pixel) = move_axis((fixed_t *)(cursor)), (cursor) += sizeof(Axis))
#else
#define MOVE_AXIS(cursor, pixel)                                                                   \
    do {                                                                                           \
        uint16_t position = *(uint16_t *)(cursor);                                                 \
        (cursor) += 2;                                                                             \
        position += *(uint16_t *)(cursor);                                                         \
        *(cursor)++ = position;                                                                    \
        uint8_t high = position >> 8;                                                              \
        *(cursor)++ = high;                                                                        \
        (pixel) = FIXED_SHIFT == 8 ? high : position;                                              \
    } while (0)
#endif

static Bullet *move_until_one_leaves(Bullet *from)
{
    for (uint8_t *cursor = (uint8_t *)from;;) {
        pixel_t x, y;
        MOVE_AXIS(cursor, y);
        if (y > FIELD_MAX_Y)
            return (Bullet *)(cursor - sizeof(Axis));
        sprite_next->y = y;
        MOVE_AXIS(cursor, x);
        if (x > FIELD_MAX_X)
            return (Bullet *)(cursor - 2 * sizeof(Axis));
        uint8_t *field = (uint8_t *)sprite_next;
        ++field;
        *field++ = x;
        *field++ = *cursor++;
        *field++ = *cursor++;
        sprite_next = (SpriteRecord *)field;
    }
}

#else

/* The 68000 steps a pointer for nothing, but gcc would fold the steps into offsets, which cost 4
 * cycles each. The barrier only forbids that folding. */
#if __GNUC__ >= 12 && defined __m68k__
#define STEP(cursor, size) ((cursor) = __builtin_assoc_barrier((cursor) + (size)))
#else
#define STEP(cursor, size) ((cursor) += (size))
#endif

static inline pixel_t pixel_of(uint32_t position)
{
    /* A rotation by 16 is one instruction on the 68000, and a shift is two. */
    uint32_t rotated = position << 16 | position >> 16;
    return FIXED_SHIFT == 16 ? rotated : position >> FIXED_SHIFT;
}

#define MOVE_AXIS(cursor, pixel)                                                                   \
    do {                                                                                           \
        fixed_t position = *(fixed_t *)(cursor);                                                   \
        STEP(cursor, sizeof(fixed_t));                                                             \
        position += *(fixed_t *)(cursor);                                                          \
        *(fixed_t *)(cursor) = position;                                                           \
        STEP(cursor, sizeof(fixed_t));                                                             \
        (pixel) = pixel_of(position);                                                              \
    } while (0)

static Bullet *move_until_one_leaves(Bullet *from)
{
    char *cursor = (char *)from;
    sprite_field_t *field = (sprite_field_t *)sprite_next;
    for (;;) {
        pixel_t x, y;
        MOVE_AXIS(cursor, x);
        MOVE_AXIS(cursor, y);
        if (y > FIELD_MAX_Y || x > FIELD_MAX_X)
            break;
        *field = x;
        STEP(field, 1);
        *field = y;
        STEP(field, 1);
        *(BulletKind *)field = *(BulletKind *)cursor;
        STEP(cursor, sizeof(BulletKind));
        STEP(field, 1); /* gcc folds steps of unequal sizes, barrier or not */
        STEP(field, 1);
    }
    sprite_next = (SpriteRecord *)field;
    return (Bullet *)(cursor - offsetof(Bullet, kind));
}

#endif

void pool_move(void)
{
    for (Bullet *bullet = newest; (bullet = move_until_one_leaves(bullet)) != SENTINEL; bullet++)
        free_bullet(bullet);
}

#define PIXEL(bullet, axis) ((pixel_t)FIXED_TO_PIXEL((bullet)->axes[axis].position))

/* Not arguments, which SDCC would read from the stack for every bullet. */
static pixel_t box_top, box_height;

static Bullet *find_level_with_box(Bullet *bullet)
{
    while ((pixel_t)(PIXEL(bullet, Y) - box_top) > box_height)
        bullet++;
    return bullet;
}

uint16_t pool_hit(const Box *box)
{
    /* Every bullet is in the field, so cutting the box to it loses none, and makes it unsigned. */
    int16_t left = box->left < 0 ? 0 : box->left;
    int16_t top = box->top < 0 ? 0 : box->top;
    int16_t right = box->right > FIELD_MAX_X ? FIELD_MAX_X : box->right;
    int16_t bottom = box->bottom > FIELD_MAX_Y ? FIELD_MAX_Y : box->bottom;
    if (left > right || top > bottom)
        return 0;
    box_top = top;
    box_height = bottom - top;
    pixel_t width = right - left;
    uint16_t hits = 0;
    SENTINEL->axes[Y].position = FIXED_FROM_PIXEL(top);
    for (Bullet *bullet = newest; (bullet = find_level_with_box(bullet)) != SENTINEL; bullet++) {
        if ((pixel_t)(PIXEL(bullet, X) - left) <= width) {
            free_bullet(bullet);
            hits++;
        }
    }
    SENTINEL->axes[Y].position = BELOW_THE_FIELD;
    return hits;
}
