/* Between the game, which is the same everywhere, and each machine's hardware layer. */
#ifndef GAME_H
#define GAME_H

#include "display/display.h"
#include "sprite.h"
#include "stage.h"

/* With display code, the game calls display_begin, display_keep and display_end. The hardware layer
 * calls display_init, and stage_display_calls[DISPLAY_SHOW] unless boot.m68k.S does. */
#ifndef DISPLAY_CODE
#define DISPLAY_CODE 0
#endif

typedef void (*GameCall)(void);

/* The harness fills these in; stage.c has the room. */
extern const StageSettings stage_settings;
extern const StageStep *const stage_steps;
/* The pool's functions, by way of the callers that `run` measures. */
enum { CALL_INIT, CALL_SPAWN, CALL_MOVE, CALL_HIT, CALL_FIRE, CALL_GRAZE, CALL_KINDS };
extern const GameCall stage_calls[CALL_KINDS];
extern const GameCall stage_display_calls[DISPLAY_CALLS];

void game_main(void);
void game_start(void);
void game_turn(void);
void game_frame(void);

/* Every shape is 16 pixels square. 0 is clear, and 1 to 3 go from dark to bright. */
uint8_t art_shade(uint8_t shape, uint8_t x, uint8_t y);
/* Four bits for each of red, green and blue. */
uint16_t art_colour(uint8_t hue, uint8_t shade);
/* Eight pixels of a row, four bits each. */
uint32_t art_row(uint8_t shape, uint8_t x, uint8_t y);
uint8_t art_random(void);

/* Counted by the vertical blank's interrupt. */
extern volatile uint8_t hardware_blanks;

void hardware_start(void);
/* Uploads as much of the queue as the hardware can show. */
void hardware_show(void);
/* Moves the ship, on a machine where a player can. */
void hardware_steer(SpriteRecord *ship);
void hardware_end_frame(void);
/* Stops the CPU until the next interrupt. */
void hardware_sleep(void);

/* These tell an emulator that a frame starts, and make a call that it can time. */
void probe_frame(uint8_t blank);
void probe_call(GameCall call);

#endif
