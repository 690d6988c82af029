/* The player's ship, steered by the cursor keys and joystick 1.
 *
 *     player_init();
 *     for (;;) {
 *         player_move();
 *         sprite_put(player.x >> 8, player.y >> 8, SHIP_PATTERN, SHIP_COLOUR);
 *         if (took_a_speed_up)
 *             player.speed = &player_speed_256;
 *     }
 *
 * Link one of portable.c, fast.z80.s and classic.z80.s. docs/player.md compares them.
 */
#ifndef PLAYER_H
#define PLAYER_H

#include <stdint.h>

enum { PLAYER_START_X = 88, PLAYER_START_Y = 175, PLAYER_LAST_PIXEL = 175 };

/* A step of more than 32 pixels back from 0 would be taken for one past the far edge. */
#define PLAYER_SPEED_LIMIT 8192

/* Each version lays its tables out in its own way. */
typedef struct PlayerSpeed PlayerSpeed;

typedef struct {
    uint16_t x, y; /* 8.8: the high byte is the pixel */
    const PlayerSpeed *speed;
} Player;

extern Player player;

#define PLAYER_SPEED(straight, diagonal) extern const PlayerSpeed player_speed_##straight;
#include "speeds.h"
#undef PLAYER_SPEED

/* Puts the ship at its start, with the first speed in the list. */
void player_init(void);
void player_move(void);

/* What portable.c needs of the machine: the direction held on the keys (device 0) or the joystick
 * (1). 0 is none, 1 is up, and so on clockwise to 8. read_stick.z80.s is the MSX's. */
uint8_t player_read_stick(uint8_t device);

#endif
