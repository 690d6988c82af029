/* One frame of the game: show the last one's sprites, and play the stage's next steps. */
#include "game.h"

#include "../../../program/glue/glue.h"

/* `watch` looks for this name. */
volatile uint16_t bulletbench_live;

#if DISPLAY_CODE
/* Where this frame's records start, once it has any. An emulator reads them from here when
 * bulletbench_live is written. */
SpriteRecord *volatile game_queue;
#else
#define game_queue sprite_queue
#endif

static const StageStep *next_step;
static SpriteRecord actors[ACTORS_MAX];

void game_start(void)
{
    next_step = stage_steps;
    for (int i = 0; i < ACTORS_MAX; i++) {
        const Actor *actor = &stage_settings.actors[i];
        actors[i].x = actor->x + SPRITE_ORIGIN_X;
        actors[i].y = actor->y + SPRITE_ORIGIN_Y;
        actors[i].pattern = actor->pattern;
#if SPRITE_LAYOUT == SPRITES_MEGADRIVE
        actors[i].size = actor->attr >> 8;
        actors[i].link = i + 1;
#else
        actors[i].attr = actor->attr;
#endif
    }
}

static void queue_actors(const StageStep *step)
{
    uint8_t count = stage_settings.actor_count;
    actors[0].x = step->x + SPRITE_ORIGIN_X;
    actors[0].y = step->y + SPRITE_ORIGIN_Y;
#if POOL_STEERING
    harness_player_x = step->x;
    harness_player_y = step->y;
#endif
    hardware_steer(&actors[0]);
#if DISPLAY_CODE
    stage_display_calls[DISPLAY_BEGIN]();
    game_queue = sprite_next;
#endif
    for (uint8_t i = 0; i < count; i++)
        game_queue[i] = actors[i];
    sprite_next = game_queue + count;
#if DISPLAY_CODE
    stage_display_calls[DISPLAY_KEEP]();
#endif
}

static void load_box(const StageStep *step)
{
    harness_box.left = step->x;
    harness_box.top = step->y;
    step = next_step++;
    harness_box.right = step->x;
    harness_box.bottom = step->y;
}

static void take_steering_step(const StageStep *step, uint8_t kind)
{
#if POOL_STEERING
    if (kind == STEP_FIRE) {
        harness_shot = *(const Shot *)next_step;
        next_step += STEPS_FOR(sizeof(Shot));
        probe_call(stage_calls[CALL_FIRE]);
    } else {
        load_box(step);
        probe_call(stage_calls[CALL_GRAZE]);
    }
#else
    (void)step;
    (void)kind;
#endif
}

/* Returns the step's kind, with its mark. */
static uint8_t take_step(void)
{
    const StageStep *step = next_step++;
    uint8_t kind = step->kind & (STEP_ENDS_FRAME - 1);
    if (kind <= BULLET_TYPES) {
        harness_x = step->x;
        harness_y = step->y;
        harness_type = kind;
        harness_angle = step->angle;
        probe_call(stage_calls[CALL_SPAWN]);
    } else if (kind == STEP_MOVE) {
        queue_actors(step);
        probe_call(stage_calls[CALL_MOVE]);
        bulletbench_live = (uint16_t)((char *)sprite_next - (char *)game_queue) / sizeof *actors -
                           stage_settings.actor_count;
    } else if (kind == STEP_HIT) {
        load_box(step);
        probe_call(stage_calls[CALL_HIT]);
    } else if (kind <= STEP_FIRE) {
        take_steering_step(step, kind);
    } else if (kind == STEP_INIT) {
        probe_call(stage_calls[CALL_INIT]);
    } else if (kind == STEP_NOTHING) {
        probe_call(harness_nothing);
    } else {
        next_step = stage_steps;
    }
    return step->kind;
}

static void use_up_reserve(void)
{
    uint16_t spins = stage_settings.reserve_spins;
    do {
        __asm__("nop");
    } while (--spins != 0);
}

void game_frame(void)
{
    probe_frame(hardware_blanks);
    hardware_show();
    while ((take_step() & STEP_ENDS_FRAME) == 0)
        ;
#if DISPLAY_CODE
    if (game_queue != 0)
        stage_display_calls[DISPLAY_END]();
    game_queue = 0;
#endif
    use_up_reserve();
    hardware_end_frame();
}
