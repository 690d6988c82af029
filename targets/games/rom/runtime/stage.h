/* What the harness writes into a ROM for the game to play. Both include this file, and the
 * layouts have no padding on any target. */
#ifndef STAGE_H
#define STAGE_H

#include <stdint.h>

typedef enum { SHAPE_SHIP, SHAPE_ENEMY, SHAPE_BALL, SHAPE_STAR, SHAPES } Shape;
typedef enum { HUE_BLUE, HUE_PINK, HUE_GOLD, HUE_GREEN, HUES } Hue;

enum {
    /* A kind from 1 to 8 is a spawn of that type. */
    STEP_MOVE = 9, /* x and y place the ship, unless a player steers it, and homing aims there */
    STEP_HIT,      /* left and top; the next step has right and bottom */
    STEP_GRAZE,    /* likewise */
    STEP_FIRE,     /* the next steps hold the bytes of a Shot */
    STEP_INIT,
    STEP_NOTHING, /* an empty call, to time the timing */
    STEP_RESTART,
    STEP_ENDS_FRAME = 0x80, /* added to the kind of a frame's last call */
};

typedef struct {
    uint8_t kind, angle;
    int16_t x, y;
} StageStep;

#define STEPS_FOR(bytes) (((bytes) + sizeof(StageStep) - 1) / sizeof(StageStep))

/* The display code's functions, in the game's table of them. */
enum { DISPLAY_BEGIN, DISPLAY_KEEP, DISPLAY_END, DISPLAY_SHOW, DISPLAY_CALLS };

/* The game's own sprites: the ship, then the enemies. */
enum { ACTORS_MAX = 3 };

typedef struct {
    int16_t x, y;
    uint16_t pattern, attr;
} Actor;

typedef struct {
    uint16_t flat_out; /* no interrupts and no waiting, so that calls can be timed */
    uint16_t idles;    /* after a few frames it stops the CPU, so that the rest can be timed */
    uint16_t lengthens_lines; /* for an emulator that makes an X68000's scan lines too short */
    uint16_t has_no_stars;    /* on the X68000, so that a picture can be checked */
    uint16_t reserve_spins;   /* turns of the loop that stands in for the rest of a game; from 1 */
    uint16_t actor_count;
    Actor actors[ACTORS_MAX];
} StageSettings;

#endif
