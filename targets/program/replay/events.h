/* What is done to a pool, and what it is seen to do. Plain C: the host's driver uses it too. */
#ifndef EVENTS_H
#define EVENTS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "targets/machines/sprites.h"
#include "targets/program/glue/behaviour.h"

enum {
    KIND_COUNT = 8,
    ANGLE_COUNT = 256,
    SPRITES_SEEN_MAX = 4096 + 128,
};

typedef enum { EVENT_INIT, EVENT_SPAWN, EVENT_MOVE, EVENT_HIT, EVENT_SET } EventKind;

/* Those that call code. A set only gives a game's variable number `wait` the value `vx`. */
enum { EVENT_KINDS = EVENT_SET };

typedef struct {
    uint8_t kind;
    uint8_t type,
        angle;         /* spawn. A touch frees the bullets whose x modulo 8 is a bit of `angle`. */
    bool heap_is_full; /* spawn: malloc fails meanwhile */
    uint8_t others;    /* move: how many of the game's sprites are already queued */
    uint8_t wait;      /* shot */
    int16_t x, y;      /* spawn: the position; move: the player's; hit: left and top */
    int16_t right, bottom;
    bool is_shot;  /* a spawn by pool_fire */
    bool is_graze; /* a hit by pool_graze */
    /* A shot's, in 65536ths of a pixel whatever the format. */
    uint16_t x_fraction, y_fraction;
    int32_t vx, vy;
    /* If has_own_fields is 1, a shot has these in place of its kind's. */
    uint16_t pattern, attr, state;
    uint8_t has_own_fields;
    bool is_touch; /* a hit by pool_touch */
} Event;

enum { FREES_NONE = 0, FREES_ALL = UINT8_MAX };

_Static_assert(sizeof(Event) == 36, "events are compared as bytes, so they have no padding");

/* Which of the pool's functions an event calls. */
typedef enum {
    CALL_INIT,
    CALL_SPAWN,
    CALL_MOVE,
    CALL_HIT,
    CALL_FIRE,
    CALL_GRAZE,
    CALL_TOUCH,
    CALL_KINDS
} CallKind;

static inline CallKind event_call(const Event *event)
{
    return event->is_shot    ? CALL_FIRE
           : event->is_graze ? CALL_GRAZE
           : event->is_touch ? CALL_TOUCH
                             : (CallKind)event->kind;
}

/* How much of the contract a build has, or a scenario needs. Each includes those before it. */
typedef enum { FEATURES_STRAIGHT, FEATURES_STEERING, FEATURES_TOUCH } Features;
enum { FEATURES_COUNT = FEATURES_TOUCH + 1 };

static inline Features features_of(bool steering, bool touch)
{
    return touch ? FEATURES_TOUCH : steering ? FEATURES_STEERING : FEATURES_STRAIGHT;
}

static inline Features event_features(const Event *event)
{
    return features_of(event->is_shot || event->is_graze, event->is_touch);
}

/* The contents of bullet_velocity and bullet_kinds, and of the tables that bullet_think reads. */
typedef struct {
    int32_t velocity[KIND_COUNT + 1][ANGLE_COUNT][2];
    uint16_t pattern[KIND_COUNT + 1], attr[KIND_COUNT + 1];
    uint16_t pattern_mask, attr_mask; /* the bits that the machine's sprites have */
    Behaviour behaviours[KIND_COUNT];
    int16_t pushes[KIND_COUNT][ANGLE_COUNT]; /* along x, for each angle */
    uint8_t bearings[BEARING_SIDE][BEARING_SIDE];
} KindTables;

/* core's Shot, wide enough for every format and machine. */
typedef struct {
    int32_t x, y, vx, vy;
    uint16_t pattern, attr;
    uint8_t wait, step;
    uint16_t state;
} ShotValues;

/* A new bullet at the origin. */
static inline ShotValues shot_of_kind(const KindTables *tables, int type, uint8_t angle)
{
    return (ShotValues){.vx = tables->velocity[type][angle][0],
                        .vy = tables->velocity[type][angle][1],
                        .pattern = tables->pattern[type],
                        .attr = tables->attr[type],
                        .wait = tables->behaviours[type - 1].first_wait,
                        .step = (angle & ~STEP_KIND_MASK) + type - 1,
                        .state = angle};
}

static inline ShotValues shot_of_event(const KindTables *tables, const Event *spawn,
                                       int fixed_shift)
{
    ShotValues shot = shot_of_kind(tables, spawn->type, spawn->angle);
    int32_t unit = 65536 >> fixed_shift;
    shot.x = spawn->x * (1 << fixed_shift) + spawn->x_fraction / unit;
    shot.y = spawn->y * (1 << fixed_shift) + spawn->y_fraction / unit;
    shot.wait = spawn->wait;
    if (spawn->is_shot) {
        shot.vx = spawn->vx / unit;
        shot.vy = spawn->vy / unit;
    }
    if (spawn->has_own_fields) {
        shot.pattern = spawn->pattern & tables->pattern_mask;
        shot.attr = spawn->attr & tables->attr_mask;
        shot.state = spawn->state;
    }
    return shot;
}

static inline int shot_type(const ShotValues *shot)
{
    return (shot->step & STEP_KIND_MASK) + 1;
}

typedef struct {
    int16_t x, y;
    uint16_t pattern, attr;
} SeenSprite;

/* Breaches of the contract that need no model to see. */
typedef enum {
    BREACH_NONE,
    BREACH_QUEUE_POINTER, /* sprite_next is not at a whole record of the pool's part */
    BREACH_OTHER_SPRITES, /* the game's own sprites were changed */
    BREACH_STRAY_SPRITE,  /* a call other than pool_move changed the queue */
    BREACH_BOX,           /* pool_hit or pool_graze changed its argument */
    BREACH_SHOT,          /* so did pool_fire */
    BREACH_LINK,          /* a record of the Mega Drive's table does not link to the next */
    BREACH_STRAY_THINK,   /* a call other than pool_move called bullet_think */
    BREACH_LEAK,
} Breach;

typedef struct {
    double cost;
    uint64_t digest; /* move: the sum of sprite_digest over its sprites, so order is free */
    uint16_t count;  /* move: sprites; hit: what it returned; leak: blocks */
    uint8_t breach;
    bool was_refused;              /* spawn: it asked for memory and got none */
    float think_cost;              /* move: the part of its cost that is bullet_think's own code */
    uint16_t thinks, think_digest; /* move or touch, when built for checking: a ThinkWatch */
} Outcome;

/* splitmix64's finaliser: every bit of the input moves half the bits of the output. */
static inline uint64_t mix_bits(uint64_t bits)
{
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    return bits ^ bits >> 31;
}

static inline uint64_t sprite_digest(SeenSprite sprite)
{
    return mix_bits(((uint64_t)(uint16_t)sprite.x << 48 | (uint64_t)(uint16_t)sprite.y << 32 |
                     (uint64_t)sprite.pattern << 16 | sprite.attr) +
                    1);
}

#endif
