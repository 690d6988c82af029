#include "bench/verify/writer.h"

int between(Writer *writer, int min, int max)
{
    return g_rand_int_range(writer->random, min, max + 1);
}

void emit(Writer *writer, Event event)
{
    Script *script = writer->stream->script;
    if (event.kind == EVENT_SPAWN) {
        int least, most;
        format_spawn_range(script->rules.fixed_shift, &least, &most);
        /* 8.8 has nothing left of the field, so those come from its far right. */
        event.x = least == 0 ? event.x & UINT8_MAX : CLAMP(event.x, least, most);
        event.y = least == 0 ? event.y & UINT8_MAX : CLAMP(event.y, least, most);
        model_keep_from_wrapping(&script->rules, &script->tables, &event);
    }
    g_array_append_val(script->events, event);
    model_apply(writer->model, &event);
}

void init(Writer *writer)
{
    emit(writer, (Event){.kind = EVENT_INIT});
}

Event shot_at(const Writer *writer, int x, int y, int type, int angle, int wait)
{
    const Script *script = writer->stream->script;
    const int32_t *velocity = script->tables.velocity[type][angle];
    int32_t unit = 65536 >> script->rules.fixed_shift;
    return (Event){EVENT_SPAWN,
                   type,
                   angle,
                   .wait = wait,
                   .x = x,
                   .y = y,
                   .is_shot = true,
                   .vx = velocity[0] * unit,
                   .vy = velocity[1] * unit};
}

void steer(Writer *writer, Steering steering)
{
    Stream *stream = writer->stream;
    stream->steering[steering.kind] = steering;
    steering_make_tables(&stream->script->rules, stream->speeds, stream->steering,
                         &stream->script->tables);
}

/* In 65536ths of a pixel, and a whole number of the format's steps. */
static int32_t random_fixed(Writer *writer, int least_pixel, int most_pixel)
{
    int shift = writer->model->rules.fixed_shift, one = 1 << shift;
    return between(writer, least_pixel * one, most_pixel * one) * (65536 >> shift);
}

static int32_t random_velocity(Writer *writer)
{
    int32_t step = 65536 >> writer->model->rules.fixed_shift, top = SPEED_LIMIT * 65536;
    const int32_t corners[] = {0, step, -step, top, -top, top - step, step - top};
    int choice = between(writer, 0, 2 * G_N_ELEMENTS(corners));
    int reach = choice % 2 == 0 ? 2 : SPEED_LIMIT;
    return choice < (int)G_N_ELEMENTS(corners) ? corners[choice]
                                               : random_fixed(writer, -reach, reach);
}

static int random_coordinate(Writer *writer, int max)
{
    int choice = between(writer, 0, 5);
    return choice > 1 ? between(writer, 0, max) : choice * max + between(writer, -2, 2);
}

Event shot_anywhere(Writer *writer, int type, int wait)
{
    int x = random_coordinate(writer, writer->max_x), y = random_coordinate(writer, writer->max_y);
    Event shot = shot_at(writer, x, y, type, between(writer, 0, ANGLE_COUNT - 1), wait);
    shot.x_fraction = (uint16_t)random_fixed(writer, 0, 1);
    shot.y_fraction = (uint16_t)random_fixed(writer, 0, 1);
    /* Only from its kind's own speed is a bullet that accelerates sure to keep the limit. */
    if (writer->stream->steering[type].accelerate == 0) {
        shot.vx = random_velocity(writer);
        shot.vy = random_velocity(writer);
    }
    return shot;
}

void spawn(Writer *writer, int x, int y, int type, int angle)
{
    if (writer->features != FEATURES_STRAIGHT && between(writer, 0, 1) == 0)
        emit(writer, shot_at(writer, x, y, type, angle, 0));
    else
        emit(writer, (Event){EVENT_SPAWN, .x = x, .y = y, .type = type, .angle = angle});
}

void move(Writer *writer, int frames)
{
    while (frames-- > 0)
        emit(writer, (Event){EVENT_MOVE, .others = writer->others, .x = writer->player_x,
                             .y = writer->player_y});
}

int random_frees(Writer *writer)
{
    return between(writer, FREES_NONE, FREES_ALL);
}

void touch(Writer *writer, int left, int top, int right, int bottom, int frees)
{
    emit(writer, (Event){EVENT_HIT, .angle = frees, .x = left, .y = top, .right = right,
                         .bottom = bottom, .is_touch = true});
}

void hit(Writer *writer, int left, int top, int right, int bottom)
{
    Event box = {EVENT_HIT, .x = left, .y = top, .right = right, .bottom = bottom};
    Event graze = box;
    graze.is_graze = true;
    if (writer->features == FEATURES_TOUCH)
        touch(writer, left, top, right, bottom, random_frees(writer));
    if (writer->features != FEATURES_STRAIGHT)
        emit(writer, graze);
    emit(writer, box);
}

void wipe(Writer *writer)
{
    hit(writer, 0, 0, writer->max_x, writer->max_y);
}

void spawn_anywhere(Writer *writer, int type)
{
    int x = between(writer, 0, writer->max_x), y = between(writer, 0, writer->max_y);
    spawn(writer, x, y, type, between(writer, 0, ANGLE_COUNT - 1));
}

void overfill(Writer *writer)
{
    for (int count = writer->capacity - writer->model->live + 2; count > 0; count--)
        spawn_anywhere(writer, STILL + count % 2);
    move(writer, 2);
}

void make_room(Writer *writer, int frames)
{
    if (writer->model->live == writer->capacity) {
        move(writer, frames);
        wipe(writer);
    }
}

void random_hit(Writer *writer)
{
    SeenSprite at = {0};
    if (writer->model->live > 0)
        at = model_sprite(writer->model,
                          &writer->model->bullets[between(writer, 0, writer->model->live - 1)]);
    int reach = between(writer, 0, 15) == 0 ? writer->max_x : 2;
    int left = at.x - between(writer, -1, reach), top = at.y - between(writer, -1, reach);
    int right = at.x + between(writer, -1, reach), bottom = at.y + between(writer, -1, reach);
    hit(writer, left, top, right, bottom);
}
