/* The sentinel is always outside the field, so only a bullet that leaves is tested for the end. */
#include "dense_without_move.h"

void pool_move(void)
{
    SpriteRecord *sprite = sprite_next;
    for (Bullet *bullet = newest;; bullet++) {
        if (move_and_draw(bullet, sprite))
            sprite++;
        else if (bullet != SENTINEL)
            free_bullet(bullet);
        else
            break;
    }
    sprite_next = sprite;
}
