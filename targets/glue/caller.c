/* The game's side of each call, built with the pool's own flags. A call's cost is one of these
 * less harness_nothing: the argument loads, the call, the pool's work and the stack's clean-up.
 */
#include "glue.h"

/* Keeps a compiler from turning the call into a jump, which a game's loop could not do. */
#define AFTER_THE_CALL() __asm__("nop")

CallArguments harness_arguments;

void harness_init(void)
{
    pool_init();
    AFTER_THE_CALL();
}

void harness_spawn(void)
{
    pool_spawn(harness_arguments.box.left, harness_arguments.box.top, harness_arguments.type,
               harness_arguments.angle);
    AFTER_THE_CALL();
}

void harness_move(void)
{
    pool_move();
    AFTER_THE_CALL();
}

uint16_t harness_hit(void)
{
    register uint16_t hits = pool_hit(&harness_arguments.box);
    AFTER_THE_CALL();
    return hits;
}

void harness_nothing(void)
{
    AFTER_THE_CALL();
}
