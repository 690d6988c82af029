/* The ship's shots. */
#ifndef SHOTS_H
#define SHOTS_H

#include "enemy.h"

enum { shots_ROOM = 4 };

void shot_fire(short x, short y);

/* Moves and draws them, and returns the sprite after their last. */
enemy_Sprite *shots_move(enemy_Sprite *sprite);

/* Removes a shot that touches the gunship there, and says whether there was one. */
int shots_hit(short x, short y);

#endif
