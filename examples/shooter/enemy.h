/* The enemy's bullets. */
#ifndef ENEMY_H
#define ENEMY_H

/* The sprites that the enemy may use: its bullets, and two for each gunship but the first. */
enum { MAX_BULLETS = 68, enemy_ROOM = MAX_BULLETS + 4 };

/* The video chip's own record. */
typedef struct {
    short y;
    unsigned char size, link;
    unsigned short pattern;
    short x;
} enemy_Sprite;

extern unsigned short bullet_count;

void bullet_fire(short x, short y, unsigned char angle, unsigned char shape);
void bullets_move(void);

/* Removes the bullets that touch the ship, and says how many there were. */
short bullets_hit(short ship_x, short ship_y);

/* Returns the sprite after its last. */
enemy_Sprite *bullets_draw(enemy_Sprite *sprite);

#endif
