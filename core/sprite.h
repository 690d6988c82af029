/* The sprite queue: what the game hands to its display code each frame.
 *
 *     sprite_queue_clear();
 *     sprite_put(ship_x, ship_y, SHIP_PATTERN, SHIP_COLOUR);
 *     pool_move();
 *     upload(sprite_queue, sprite_next - sprite_queue);
 *
 * A pool may also append by itself: write whole records at sprite_next, then advance it.
 * What lies from sprite_next on is scratch space with unknown contents.
 */
#ifndef SPRITE_H
#define SPRITE_H

#include "pool_config.h"
#include "pool_types.h"

#if SPRITE_LAYOUT == SPRITES_MSX
/* The MSX video chip's own layout. attr is the colour on an MSX1. An MSX2 ignores it, and has a
 * table of colours, which its display code fills from attr. */
typedef uint8_t sprite_field_t;
typedef struct {
    uint8_t y, x, pattern, attr;
} SpriteRecord;
#elif SPRITE_LAYOUT == SPRITES_MEGADRIVE
/* The Mega Drive video chip's own table. x and y include SPRITE_ORIGIN_X and SPRITE_ORIGIN_Y.
 * The chip ignores their top six bits, so a pool may leave anything there. pattern is the tile
 * word. A sprite's attr is its size times 256.
 *
 * Record n always links to n + 1, even in the scratch space. sprite_queue_init sets that up, so a
 * pool may step over the link, or write the same value again. */
typedef uint16_t sprite_field_t;
typedef struct {
    int16_t y;
    uint8_t size, link;
    uint16_t pattern;
    int16_t x;
} SpriteRecord;
#else
typedef uint16_t sprite_field_t;
typedef struct {
    int16_t x, y;
    uint16_t pattern, attr;
} SpriteRecord;
#endif

#define SPRITE_QUEUE_CAPACITY (POOL_CAPACITY + SPRITE_OTHERS)
/* Spare records, so that a pool may write one before it knows whether the bullet stays. */
#define SPRITE_QUEUE_SLACK 8

extern SpriteRecord sprite_queue[SPRITE_QUEUE_CAPACITY + SPRITE_QUEUE_SLACK];
extern SpriteRecord *sprite_next;

#if SPRITE_LAYOUT == SPRITES_MEGADRIVE
/* Call it once, before anything else. */
void sprite_queue_init(void);
/* Ends the chain of links, and returns how many records to upload: from 1 to 80. */
uint16_t sprite_queue_finish(void);
/* Mends the chain as well, so call it only when the upload is over. */
void sprite_queue_clear(void);
#else
#define sprite_queue_clear() ((void)(sprite_next = sprite_queue))
#endif

/* Both do nothing for a sprite outside the field, or when the queue is full. sprite_put takes the
 * field's pixels. sprite_put_record takes a record as the queue holds it, but for the link. */
void sprite_put(int16_t x, int16_t y, uint16_t pattern, uint16_t attr);
void sprite_put_record(const SpriteRecord *record);

#endif
