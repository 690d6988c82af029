/* What one move of the player must do. It shares no code with core/player/.
 *
 *     PlayerPosition at = PLAYER_MODEL_START;
 *     at = player_model_move(at, PLAYER_BASE_STEPS, merge_by_direction(keys, stick));
 */
#ifndef PLAYER_MODEL_H
#define PLAYER_MODEL_H

#include <stdint.h>

/* Direction codes are 0 for none, 1 for up, and so on clockwise to 8. */
enum { DIRECTION_CODES = 9, PLAYER_POSITIONS = 176 * 256 };

typedef struct {
    uint16_t x, y; /* 8.8 */
} PlayerPosition;

typedef struct {
    int straight, diagonal; /* in 256ths of a pixel */
} PlayerSteps;

#define PLAYER_MODEL_START ((PlayerPosition){88 * 256, 175 * 256})
#define PLAYER_BASE_STEPS ((PlayerSteps){64, 45})

/* Each gives a direction code. */
int merge_by_direction(int keys, int stick);
int merge_by_or(int keys, int stick);

/* The ship stops at the edges, whatever its speed. */
PlayerPosition player_model_move(PlayerPosition from, PlayerSteps steps, int direction);

/* With the diagonal that comes nearest to the same speed. */
PlayerSteps player_steps_for(int straight);

/* The largest step for which the high byte alone tells which edge was passed. */
int player_highest_speed(void);

/* Such as "up-right". */
const char *direction_name(int direction);

#endif
