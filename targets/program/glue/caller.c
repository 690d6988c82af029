/* The game's side of each call, built with the pool's own flags. A call's cost is one of these
 * less harness_nothing: the argument loads, the call, the pool's work and the stack's clean-up.
 */
#include "glue.h"
#include "layout_checks.h"

/* Keeps a compiler from turning the call into a jump, which a game's loop could not do. */
#define AFTER_THE_CALL() __asm__("nop")

int16_t harness_x, harness_y;
uint8_t harness_type, harness_angle;
PoolBox harness_box;

void harness_init(void)
{
    pool_init();
    AFTER_THE_CALL();
}

void harness_spawn(void)
{
    pool_spawn(harness_x, harness_y, harness_type, harness_angle);
    AFTER_THE_CALL();
}

void harness_move(void)
{
    pool_move();
    AFTER_THE_CALL();
}

uint16_t harness_hit(void)
{
    register uint16_t hits = pool_hit(&harness_box);
    AFTER_THE_CALL();
    return hits;
}

#if POOL_STEERING
Shot harness_shot;

void harness_fire(void)
{
    pool_fire(&harness_shot);
    AFTER_THE_CALL();
}

uint16_t harness_graze(void)
{
    register uint16_t grazes = pool_graze(&harness_box);
    AFTER_THE_CALL();
    return grazes;
}
#endif

#if POOL_TOUCH
uint16_t harness_touch(void)
{
    register uint16_t freed = pool_touch(&harness_box, harness_answer);
    AFTER_THE_CALL();
    return freed;
}
#endif

void harness_nothing(void)
{
    AFTER_THE_CALL();
}
