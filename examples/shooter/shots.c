#include "machine.h"

enum { SPEED = 4 };

/* A shot is gone when its y is 0 or less. */
static struct {
    short x, y;
} shots[shots_ROOM];

void shot_fire(short x, short y)
{
    for (int i = 0; i < shots_ROOM; i++) {
        if (shots[i].y <= 0) {
            shots[i].x = x;
            shots[i].y = y;
            return;
        }
    }
}

enemy_Sprite *shots_move(enemy_Sprite *sprite)
{
    for (int i = 0; i < shots_ROOM; i++) {
        if (shots[i].y > 0) {
            shots[i].y -= SPEED;
            machine_draw(sprite++, shots[i].x, shots[i].y, SHOT);
        }
    }
    return sprite;
}

int shots_hit(short x, short y)
{
    for (int i = 0; i < shots_ROOM; i++) {
        short across = shots[i].x - x, down = shots[i].y - y;
        if (shots[i].y > 0 && across > -8 && across < 8 && down > -8 && down < 8) {
            shots[i].y = 0;
            return 1;
        }
    }
    return 0;
}
