#include "bench/model/model.h"

#include <math.h>

#include "bench/model/steering.h"

void model_cut_velocity(int fixed_shift, double x, double y, int32_t *velocity)
{
    velocity[0] = (int32_t)ldexp(x, fixed_shift);
    velocity[1] = (int32_t)ldexp(y, fixed_shift);
    double larger = fmax(fabs(x), fabs(y));
    if (velocity[0] == 0 && velocity[1] == 0 && larger > 0) {
        velocity[0] = (int32_t)lround(x / larger);
        velocity[1] = (int32_t)lround(y / larger);
    }
}

void model_make_tables(const Rules *rules, const double *speeds, KindTables *tables)
{
    *tables = (KindTables){0};
    tables->pattern_mask = rules->byte_sprites ? UINT8_MAX : UINT16_MAX;
    tables->attr_mask = rules->attr_is_size ? 0x0F00 : tables->pattern_mask;
    for (int type = 1; type <= KIND_COUNT; type++) {
        for (int angle = 0; angle < ANGLE_COUNT; angle++)
            model_cut_velocity(rules->fixed_shift, cos(radians_of(angle)) * speeds[type],
                               sin(radians_of(angle)) * speeds[type],
                               tables->velocity[type][angle]);
        /* Arbitrary, and using every byte, so that only a pool that reads them gets them right. */
        tables->pattern[type] = (0x2D34 * type + 0x0108) & tables->pattern_mask;
        tables->attr[type] = ((0x4B1D * type + 0x0203) & tables->attr_mask) | rules->attr_on;
    }
}

void model_keep_from_wrapping(const Rules *rules, const KindTables *tables, Event *event)
{
    if (event->kind != EVENT_SPAWN || rules->fixed_shift != 8)
        return;
    ShotValues shot = shot_of_event(tables, event, rules->fixed_shift);
    /* A bullet that thinks before its first step may be given any velocity. */
    bool may_turn = shot.wait == 1;
    if (shot.x + (may_turn ? SPEED_LIMIT << 8 : shot.vx) > UINT16_MAX && !field_is_wide(rules))
        event->x -= SPEED_LIMIT;
    if (shot.y + (may_turn ? SPEED_LIMIT << 8 : shot.vy) > UINT16_MAX)
        event->y -= SPEED_LIMIT;
}

Model *model_new(const Rules *rules, const KindTables *tables)
{
    Model model = {.rules = *rules,
                   .tables = tables,
                   .bullets = g_new(ModelBullet, rules->capacity),
                   .children = g_array_new(FALSE, FALSE, sizeof(ShotValues))};
    return g_memdup2(&model, sizeof model);
}

void model_free(Model *model)
{
    g_array_unref(model->children);
    g_free(model->bullets);
    g_free(model);
}

/* The positions whose pixel is in the field start here. Dividing rounds those just below 0 up to
 * it, except in 8.8, which is unsigned. */
static int32_t least_position(const Rules *rules)
{
    return rules->toward_zero && rules->fixed_shift != 8 ? 1 - (1 << rules->fixed_shift) : 0;
}

static void add(Model *model, ShotValues shot)
{
    model->bullets[model->live++] = (ModelBullet){shot, model->spawned++};
    model->has_thinkers |= shot.wait > 0;
}

static void spawn(Model *model, const Event *event)
{
    if (model->live == model->rules.capacity)
        model->refused++;
    else
        add(model, shot_of_event(model->tables, event, model->rules.fixed_shift));
}

/* Returns how many of the bullets are older than this move. The rest are its children. */
static int think(Model *model, const Event *move, Outcome *outcome)
{
    size_t room = model->rules.capacity - model->live;
    int kept = 0;
    g_array_set_size(model->children, 0);
    model->children_asked = 0;
    for (int i = 0; i < model->live; i++) {
        ShotValues *shot = &model->bullets[i].shot;
        if (shot->wait > 0 && --shot->wait == 0) {
            outcome->thinks++;
            outcome->think_digest +=
                model->skips_digests ? 0 : steering_digest(&model->rules, shot);
            if (!steering_think(model, shot, move))
                continue;
            model->was_too_fast |=
                MAX(abs(shot->vx), abs(shot->vy)) > SPEED_LIMIT << model->rules.fixed_shift;
        }
        if (kept++ != i)
            model->bullets[kept - 1] = model->bullets[i];
    }
    model->live = kept;
    if (model->children_asked > room)
        model->refused += model->children_asked;
    for (size_t i = 0; model->children_asked <= room && i < model->children_asked; i++)
        add(model, g_array_index(model->children, ShotValues, i));
    return kept;
}

static Outcome move(Model *model, const Event *event)
{
    Outcome outcome = {0};
    int movers = model->has_thinkers ? think(model, event, &outcome) : model->live;
    ModelBullet *bullets = model->bullets;
    int shift = model->rules.fixed_shift, live = model->live, kept = 0;
    int32_t least = least_position(&model->rules);
    int32_t end_x = (model->rules.field_max_x + 1) << shift, end_y = (model->rules.field_max_y + 1)
                                                                     << shift;
    for (int i = 0; i < live; i++) {
        const ShotValues *shot = &bullets[i].shot;
        int32_t x = shot->x + (i < movers ? shot->vx : 0),
                y = shot->y + (i < movers ? shot->vy : 0);
        if (x < least || x >= end_x || y < least || y >= end_y)
            continue;
        if (kept != i)
            bullets[kept] = bullets[i];
        bullets[kept].shot.x = x;
        bullets[kept++].shot.y = y;
    }
    outcome.count = model->live = kept;
    for (int i = 0; i < kept && !model->skips_digests; i++)
        outcome.digest += sprite_digest(sprite_of(&bullets[i].shot, shift));
    return outcome;
}

/* Hands a bullet to the benchmark's game, and returns whether that frees it. */
static bool touch(const Model *model, ShotValues shot, const Event *box, Outcome *outcome)
{
    if (shot.wait == 0)
        shot.step = shot.state = 0;
    outcome->thinks++;
    outcome->think_digest += model->skips_digests ? 0 : steering_digest(&model->rules, &shot);
    return box->angle >> (shot.x >> model->rules.fixed_shift & 7) & 1;
}

static Outcome hit(Model *model, const Event *box)
{
    Outcome outcome = {0};
    ModelBullet *bullets = model->bullets;
    int shift = model->rules.fixed_shift, live = model->live, kept = 0, count = 0;
    for (int i = 0; i < live; i++) {
        SeenSprite at = sprite_of(&bullets[i].shot, shift);
        bool inside =
            (at.x >= box->x) & (at.x <= box->right) & (at.y >= box->y) & (at.y <= box->bottom);
        bool counts = inside && (!box->is_touch || touch(model, bullets[i].shot, box, &outcome));
        count += counts;
        if ((!counts || box->is_graze) && kept++ != i)
            bullets[kept - 1] = bullets[i];
    }
    model->live = kept;
    outcome.count = count;
    return outcome;
}

Outcome model_apply(Model *model, const Event *event)
{
    switch (event->kind) {
    case EVENT_MOVE:
        return move(model, event);
    case EVENT_HIT:
        return hit(model, event);
    case EVENT_SPAWN:
        spawn(model, event);
        return (Outcome){0};
    default:
        model->live = 0;
        return (Outcome){0};
    }
}
