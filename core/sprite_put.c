/* The portable way into the sprite queue. The 68000 and the Z80 each have their own beside it. */
#include "sprite.h"

#define OUTSIDE(x, y) ((uint16_t)(x) > FIELD_MAX_X || (uint16_t)(y) > FIELD_MAX_Y)
#define QUEUE_END (sprite_queue + SPRITE_QUEUE_CAPACITY)

/* Both write the record first and only keep it after the tests. The queue's slack makes that
 * safe, and it saves holding the arguments in registers across the branches. */

void sprite_put(int16_t x, int16_t y, uint16_t pattern, uint16_t attr)
{
    SpriteRecord *slot = sprite_next;
    slot->pattern = pattern;
    slot->attr = attr;
    slot->x = x;
    slot->y = y;
    if (!OUTSIDE(x, y) && slot < QUEUE_END)
        sprite_next = slot + 1;
}

void sprite_put_record(const SpriteRecord *record)
{
    SpriteRecord *slot = sprite_next;
    *slot = *record;
    if (!OUTSIDE(record->x, record->y) && slot < QUEUE_END)
        sprite_next = slot + 1;
}
