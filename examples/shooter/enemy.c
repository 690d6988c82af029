#include "machine.h"
#include "maths.h"

/* Distances are in steps of two pixels, so that their squares fit in 16 bits. */
enum { REACH = 3 };

/* Positions and speeds are in 64ths of a pixel. */
typedef struct {
    short x, y, speed_x, speed_y;
    unsigned char shape;
} Bullet;

static Bullet bullets[MAX_BULLETS], *end = bullets;
unsigned short bullet_count;

void bullet_fire(short x, short y, unsigned char angle, unsigned char shape)
{
    if (bullet_count == MAX_BULLETS)
        return;
    *end++ = (Bullet){x * 64, y * 64, sine(angle + 64), sine(angle), shape};
    bullet_count++;
}

/* The last bullet fills the gap, so the loops below go from the last to the first. */
static void remove_bullet(Bullet *bullet)
{
    *bullet = *--end;
    bullet_count--;
}

void bullets_move(void)
{
    for (Bullet *bullet = end; bullet != bullets;) {
        bullet--;
        bullet->x += bullet->speed_x;
        bullet->y += bullet->speed_y;
        if (bullet->x < 0 || bullet->x >= 320 * 64 || bullet->y < 0 || bullet->y >= 224 * 64)
            remove_bullet(bullet);
    }
}

short bullets_hit(short ship_x, short ship_y)
{
    short hits = 0;
    for (Bullet *bullet = end; bullet != bullets;) {
        bullet--;
        short across = (bullet->x >> 7) - (ship_x >> 1), down = (bullet->y >> 7) - (ship_y >> 1);
        unsigned short squared = across * across + down * down;
        if (square_root(squared) < REACH) {
            remove_bullet(bullet);
            hits++;
        }
    }
    return hits;
}

enemy_Sprite *bullets_draw(enemy_Sprite *sprite)
{
    for (const Bullet *bullet = bullets; bullet != end; bullet++)
        machine_draw(sprite++, bullet->x >> 6, bullet->y >> 6, bullet->shape);
    return sprite;
}
