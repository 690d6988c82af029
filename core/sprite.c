#include "pool.h"

#if !DISPLAY_RING
SpriteRecord sprite_queue[SPRITE_QUEUE_CAPACITY + SPRITE_QUEUE_SLACK];
#endif
SpriteRecord *sprite_next = sprite_queue;

#if FIELD_IS_WIDE
/* On a wide field, a pool that was not written for it would never free a bullet at either side.
 * Such a pool does not define this name, so the game fails to link. */
const uint8_t *const sprite_wide_field_check = &pool_handles_wide_field;
#endif

#if SPRITE_LAYOUT == SPRITES_MEGADRIVE
enum { HARDWARE_SPRITES = 80 };

static SpriteRecord *chain_end = sprite_queue;
static uint8_t cut_link = 1;

void sprite_queue_init(void)
{
    for (uint16_t i = 0; i < SPRITE_QUEUE_CAPACITY + SPRITE_QUEUE_SLACK; i++)
        sprite_queue[i].link = i + 1;
    sprite_queue_clear();
}

uint16_t sprite_queue_finish(void)
{
    uint16_t count = sprite_next - sprite_queue;
    if (count == 0) {
        sprite_queue[0].y = 0; /* the chip always draws the first, so hide it above the screen */
        count = 1;
    } else if (count > HARDWARE_SPRITES) {
        count = HARDWARE_SPRITES;
    }
    chain_end = &sprite_queue[count - 1];
    chain_end->link = 0;
    cut_link = count;
    return count;
}

void sprite_queue_clear(void)
{
    chain_end->link = cut_link;
    sprite_next = sprite_queue;
}
#endif
