/* A plain loop over a gapless array, which writes each sprite once, straight into the queue. */
#include "dense_without_move.h"

void pool_move(void)
{
    SpriteRecord *sprite = sprite_next;
    for (Bullet *bullet = newest; bullet != SENTINEL; bullet++) {
        if (move_and_draw(bullet, sprite))
            sprite++;
        else
            free_bullet(bullet);
    }
    sprite_next = sprite;
}
