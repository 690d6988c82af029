/* The code that is linked around a pool to drive it. */
#ifndef GLUE_H
#define GLUE_H

#include "behaviour.h"
#include "pool.h"
#include "watches.h"

/* Plain variables: SDCC would build a stack frame to load a struct's members, and that would be
 * counted against every spawn. */
extern int16_t harness_x, harness_y;
extern uint8_t harness_type, harness_angle;
extern PoolBox harness_box;
extern HeapWatch harness_heap_watch;

void harness_init(void);
void harness_spawn(void);
void harness_move(void);
uint16_t harness_hit(void);
void harness_nothing(void);

#if POOL_STEERING
extern Shot harness_shot;
extern int16_t harness_player_x, harness_player_y;
extern ThinkWatch harness_think_watch;
extern const Behaviour harness_behaviours[BULLET_TYPES];
extern const int16_t harness_pushes[BULLET_TYPES][256];
extern const uint8_t harness_bearings[BEARING_SIDE][BEARING_SIDE];

void harness_fire(void);
uint16_t harness_graze(void);
#endif

#if POOL_TOUCH
uint16_t harness_touch(void);
uint8_t harness_answer(const Shot *shot);
#endif

#endif
