/* The streams for pools that have pool_touch. */
#include "bench/verify/writer.h"

/* Enough straight bullets that a pool which plans ahead does so. */
enum { CROWD = 72 };

static void touch_all(Writer *writer, int frees)
{
    touch(writer, 0, 0, writer->max_x, writer->max_y, frees);
}

/* It has any fraction, velocity, look and state. */
static void fire_any(Writer *writer, int wait)
{
    Event shot = shot_anywhere(writer, between(writer, 1, KIND_COUNT), wait);
    shot.has_own_fields = 1;
    shot.pattern = between(writer, 0, UINT16_MAX);
    shot.attr = between(writer, 0, UINT16_MAX);
    shot.state = between(writer, 0, UINT16_MAX);
    emit(writer, shot);
}

/* Each choice of which to free in a row of eight, with one bullet among them that is not inside.
 * The rows are of straight bullets, of those that think, and of both. */
static void every_choice(Writer *writer)
{
    steer(writer, (Steering){STILL, .every = 2, .animate = true});
    for (int frees = 0; frees <= FREES_ALL; frees++) {
        for (int thinkers = 0; thinkers < 3; thinkers++) {
            for (int i = 0; i < 8; i++) {
                if (i == frees % 11)
                    spawn(writer, 20, 21, STILL, RIGHT);
                emit(writer, shot_at(writer, 16 + i, 20, STILL, 32 * i, (thinkers + i % 2) & 2));
            }
            move(writer, 1);
            touch(writer, 16, 20, 23, 20, frees);
            move(writer, 1);
            touch_all(writer, FREES_ALL);
        }
    }
}

/* Every bullet is handed over in every frame of its life, and must be none the worse for it. */
static void every_field(Writer *writer)
{
    for (int type = 1; type <= KIND_COUNT; type++)
        steer(writer, (Steering){type, .every = type, .steer_for = 2 * type, .animate = true});
    for (int frame = 0; frame < 120; frame++) {
        while (writer->model->live < MIN(writer->capacity, frame < 20 ? 8 : CROWD + 16))
            fire_any(writer, between(writer, 0, 7) == 0 ? between(writer, 1, WAIT_MAX) : 0);
        move(writer, 1);
        touch_all(writer, FREES_NONE);
    }
}

/* A player's box, which a fast pool may follow from frame to frame, and now and then many more. */
static void drifting_box(Writer *writer)
{
    int x = writer->max_x / 2, y = writer->max_y / 2;
    for (int frame = 0; frame < 400; frame++) {
        for (int i = 0; i < 6 && writer->model->live < CROWD + 24; i++)
            spawn_anywhere(writer, between(writer, STILL, frame < 200 ? FAST : FASTEST));
        move(writer, 1);
        x += between(writer, x < 24 ? 0 : -6, x > writer->max_x - 24 ? 0 : 6);
        y += between(writer, y < 24 ? 0 : -6, y > writer->max_y - 24 ? 0 : 6);
        touch(writer, x - 24, y - 24, x + 24, y + 24, between(writer, 0, 1) * random_frees(writer));
        for (int boxes = frame % 32 < 3 ? 6 : 0; boxes > 0; boxes--)
            random_hit(writer);
    }
}

/* A full pool, and the room that is left afterwards. */
static void bombs(Writer *writer)
{
    const int choices[] = {FREES_NONE, FREES_ALL, 0x55, 0xFE, 0x01, FREES_ALL};
    int inset = MIN(9, MIN(writer->max_x, writer->max_y) / 2);
    steer(writer, (Steering){SLOW, .every = 3, .animate = true});
    for (int i = 0; i < (int)G_N_ELEMENTS(choices); i++) {
        while (writer->model->live < writer->capacity)
            emit(writer,
                 shot_at(writer, between(writer, inset, writer->max_x - inset),
                         between(writer, inset, writer->max_y - inset), SLOW,
                         between(writer, 0, ANGLE_COUNT - 1), i > 1 && between(writer, 0, i) > 2));
        move(writer, 8 + i);
        touch_all(writer, choices[i]);
        touch(writer, 0, 0, writer->max_x / 2, writer->max_y, choices[i]);
        move(writer, 1);
    }
    overfill(writer);
}

const Recipe touch_recipes[] = {
    {"every choice in a touch", every_choice, .speeds = SPEEDS_PURPOSEFUL},
    {"touches of any shot", every_field, .is_repeated = true},
    {"touches of a drifting box", drifting_box, .is_repeated = true},
    {"touches of a full pool", bombs, .speeds = SPEEDS_PURPOSEFUL},
    {0},
};
