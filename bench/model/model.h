/* The reference model: the pool contract in the plainest code. It shares none with any pool. */
#ifndef MODEL_H
#define MODEL_H

#include "targets/program/pool/script.h"

enum {
    SPEED_LIMIT = 16, /* core's POOL_SPEED_LIMIT */
    /* In 8.8, the last pixel from which no step passes 255. */
    NARROW_FIELD_MAX = UINT8_MAX - SPEED_LIMIT,
};

typedef struct {
    ShotValues shot;
    uint32_t serial; /* how many bullets came before it */
} ModelBullet;

typedef struct {
    Rules rules;
    const KindTables *tables;
    bool skips_digests; /* for a caller that only follows the bullets */
    ModelBullet *bullets;
    int live;
    uint32_t spawned;
    size_t refused; /* spawns, shots and children that found no room */

    bool was_too_fast; /* a think has broken the speed limit */

    bool has_thinkers;
    GArray *children; /* of ShotValues: fired during this move */
    size_t children_asked;
} Model;

/* speeds[1..KIND_COUNT] are in pixels a frame. No kind steers: steering.h adds that. */
void model_make_tables(const Rules *rules, const double *speeds, KindTables *tables);

/* Cuts a velocity in pixels toward zero, except that one which would then stand still becomes the
 * format's smallest step in the nearest of eight directions. */
void model_cut_velocity(int fixed_shift, double x, double y, int32_t *velocity);

/* In 8.8, moves a spawn whose first step would wrap round into the field to where it just leaves.
 * The contract forbids such a spawn, and the bullet's fate is then as in the other formats. */
void model_keep_from_wrapping(const Rules *rules, const KindTables *tables, Event *event);

Model *model_new(const Rules *rules, const KindTables *tables);
void model_free(Model *model);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Model, model_free)

/* Returns the counts and digests that a right pool gives. */
Outcome model_apply(Model *model, const Event *event);

/* For a bullet that has moved, and so is in the field. */
static inline SeenSprite sprite_of(const ShotValues *shot, int shift)
{
    return (SeenSprite){MAX(shot->x, 0) >> shift, MAX(shot->y, 0) >> shift, shot->pattern,
                        shot->attr};
}

static inline SeenSprite model_sprite(const Model *model, const ModelBullet *bullet)
{
    return sprite_of(&bullet->shot, model->rules.fixed_shift);
}

static inline double radians_of(double angle)
{
    return 2 * G_PI * angle / ANGLE_COUNT;
}

static inline bool field_is_wide(const Rules *rules)
{
    return rules->fixed_shift == 8 && rules->field_max_x == UINT8_MAX;
}

#endif
