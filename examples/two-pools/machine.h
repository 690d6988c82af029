/* What the game needs of a machine. megadrive.c, msx.c and x68000.c each provide it. */
#ifndef MACHINE_H
#define MACHINE_H

#include "enemy.h"
#include "shots.h"

/* Each is 8 pixels square, and its number is its sprite's pattern. */
enum { SHIP = 1, BOSS_LEFT, BOSS_RIGHT, SEED, PETAL, SHOT, SHAPES };
extern const unsigned char shapes[SHAPES][8];

/* One table for the game's own three sprites and both pools. */
enum { SPRITES = 3 + enemy_ROOM + shots_ROOM };

enum { PAD_UP = 1, PAD_DOWN = 2, PAD_LEFT = 4, PAD_RIGHT = 8 };

void machine_start(void);
unsigned char machine_read_pad(void);

/* This frame's table. */
enemy_Sprite *machine_begin(void);
void machine_draw(enemy_Sprite *sprite, short x, short y, unsigned char shape);

/* The sprites before `end` must always be shown. */
void machine_keep(enemy_Sprite *end);

/* Waits for the vertical blank, and uploads the table up to `end`. */
void machine_show(enemy_Sprite *end);

#endif
