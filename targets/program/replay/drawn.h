/* Which sprites the video chip draws in each measured frame of a trial.
 *
 *     g_autoptr(DrawnLog) log = drawn_log_new(machine, script);
 *     drawn_log_add_queue(log, move, sprites, count);     // once for each move
 *     DrawnFrame frame = drawn_log_frame(log, 0);
 */
#ifndef DRAWN_H
#define DRAWN_H

#include "targets/machines/machine.h"
#include "targets/program/pool/script.h"

typedef struct DrawnLog DrawnLog;

/* NULL if the machine has no limits on its sprites. */
DrawnLog *drawn_log_new(const Machine *machine, const Script *script);
void drawn_log_free(DrawnLog *log);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DrawnLog, drawn_log_free)

/* The player's ship at a move, which is the script's `frame`th. It is on the frame's first hit box
 * if that is small enough to be a player's, and otherwise sways near the bottom. */
SeenSprite ship_of_move(const Script *script, size_t move, int frame);

/* Without display code, the chip gets the ship, and then the pool's sprites in their order. */
void drawn_log_add_queue(DrawnLog *log, size_t move, const SeenSprite *sprites, int count);

/* A sprite, as the queue had it, that is in the chip's table from one line of the picture up to
 * another. */
typedef struct {
    SeenSprite sprite;
    int from_line, to_line;
} HeldSprite;

/* With display code: all that it wrote for this move, the ship too, in the chip's order. */
void drawn_log_add_held(DrawnLog *log, size_t move, const HeldSprite *held, int count);

typedef struct {
    int16_t x, y;
    uint16_t pattern;
    bool is_whole;
} DrawnSprite;

typedef struct {
    bool is_complete; /* none of the pool's sprites is wholly left out, and they are not listed */
    const DrawnSprite *sprites;
    int count;
    int cut; /* in a complete frame */
} DrawnFrame;

/* To save time, lets a frame be complete even if some of its sprites are cut. */
void drawn_log_keep_brief(DrawnLog *log);

/* What that comes to for the bullets. bench/measure/hidden.h works it out. */
typedef struct {
    bool is_known;
    double share;  /* of the live bullets: those left out in whole or part */
    double unseen; /* those left out wholly */
    int longest;   /* the frames in a row in which one and the same bullet was */
} Hidden;

/* The first measured frame is 0. */
DrawnFrame drawn_log_frame(const DrawnLog *log, guint frame);
const SpriteScene *drawn_log_scene(const DrawnLog *log);

#endif
