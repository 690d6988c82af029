/* One trial of the player, as the harness and the host's driver both see it. */
#ifndef PLAYER_MOVE_H
#define PLAYER_MOVE_H

#include <stdint.h>

typedef struct {
    uint16_t x, y;
    uint8_t keys, stick;
} PlayerMove;

#endif
