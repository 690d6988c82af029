/* A machine profile: the CPU, and the model of what else takes a frame's time. */
#ifndef MACHINE_H
#define MACHINE_H

#include <stdint.h>

#include "support/numbers.h"
#include "targets/machines/board.h"
#include "targets/machines/sprites.h"

#define MACHINES_FOLDER "targets/machines"

enum { DISPLAY_STEPS_MAX = 8, INTERRUPT_PHASES_MAX = 16 };

/* Showing up to `up_to` sprites costs base + per_sprite × sprites. The last step has no end. */
typedef struct {
    int up_to;
    double base, per_sprite;
    double submit, convert; /* more for each sprite whose route needs it */
    int most;               /* sprites past this many cost nothing; 0 for no such limit */
} DisplayStep;

/* What the display code has still to do to a pool's records. */
typedef struct {
    bool needs_submitting; /* the pool did not call sprite_put for them */
    bool needs_converting; /* they are not in the video chip's own layout */
} SpriteRoute;

/* Code that takes the sprites to the video chip, and that is run and counted. */
typedef struct {
    const char *name, *path; /* interned; NULL if all of the display's cost is modelled */
} DisplayCode;

/* What it did in one frame. */
typedef struct {
    double frame_cycles;   /* called by the game */
    double refresh_cycles; /* in interrupts, which a late frame pays in each of its refreshes */
    double records;        /* the bytes that those wrote to the chip's table, in whole records */
} DisplayWork;

typedef struct {
    int count;
    SpriteRoute route;
    DisplayWork work;
} Sprites;

/* The system's interrupt handler: its cost on successive frames, repeating. Which of them a game's
 * frame meets is chance, unless the program is one of ours that starts in step with it. */
typedef struct {
    int count;
    int cycles[INTERRUPT_PHASES_MAX];
    bool is_in_step;
} InterruptCosts;

typedef struct Machine {
    const char *name, *title, *note;
    const char *origin; /* the name or path that it was loaded by */
    const Cpu *cpu;
    const SpriteLayout *sprites;
    double clock_hz, refresh_hz;
    double memory_overhead; /* a factor: 1.03 for 3% */
    int m1_wait;            /* Z80: extra cycles on each opcode fetch */
    int field_max_x, field_max_y;
    int margin_x, margin_y; /* of the field, left of the screen and above it: see margin.h */
    int rom_bytes, ram_bytes, stack_bytes;
    uint32_t rom_start, ram_start; /* 0 for the toolchain's own layout */
    const Board *board;            /* may be NULL */
    const char *board_variant;
    int sprite_limit;
    int sprites_shown, sprites_per_line, sprite_size; /* 0 for what is usual */
    Amount reserve; /* the rest of the game: cycles, or a share of the frame */
    DisplayStep display[DISPLAY_STEPS_MAX];
    int display_steps;
    DisplayCode display_code;
    InterruptCosts interrupt;
} Machine;

/* By name or by path. Free it with g_free. */
Machine *machine_load(const char *name, GError **error);

static inline bool machine_is_host(const Machine *machine)
{
    return machine->cpu->engine == NULL;
}

/* An empty board if the profile names none, or one for another CPU. */
const Board *machine_board(const Machine *machine);

/* Its board's chip_sprites, if it has them and their positions reach the whole field; or NULL. */
const SpriteLayout *machine_chip_sprites(const Machine *machine);

/* Its board's usual scene, as the profile changes it. False if neither gives any limit. */
bool machine_sprite_scene(const Machine *machine, SpriteScene *scene);

double machine_cycles_per_frame(const Machine *machine);
double machine_reserve_cycles(const Machine *machine);

/* What a frame comes to, over all the phases of the system's interrupt that it may meet. */
typedef struct {
    double mean, worst; /* shares of a refresh; above 1 the frame is late */
    double refreshes;   /* that it lasts, on average */
    double display;     /* the cycles of showing its sprites and of the interrupt, on average */
} FrameLoad;

FrameLoad machine_load_of(const Machine *machine, double pool_cycles, Sprites sprites,
                          size_t frame);

/* The cycles left for the pool on the least favourable frame. */
double machine_pool_budget(const Machine *machine, Sprites sprites);

#endif
