/* Apart from the game, so that the compiler takes none of these values for granted. */
#include "../../../program/glue/glue.h"
#include "game.h"

const StageSettings stage_settings = {0};
const StageStep *const stage_steps = 0;
const GameCall stage_calls[CALL_KINDS] = {
    harness_init, harness_spawn,           harness_move, (GameCall)harness_hit,
#if POOL_STEERING
    harness_fire, (GameCall)harness_graze,
#endif
};

#if DISPLAY_CODE
void harness_display_begin(void), harness_display_keep(void), harness_display_end(void),
    harness_display_show(void);

const GameCall stage_display_calls[DISPLAY_CALLS] = {harness_display_begin, harness_display_keep,
                                                     harness_display_end, harness_display_show};
#endif
