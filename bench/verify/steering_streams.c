/* The streams for pools that steer. */
#include "bench/verify/writer.h"

static void fire(Writer *writer, int x, int y, int type, int angle, int wait)
{
    emit(writer, shot_at(writer, x, y, type, angle, wait));
}

static void fire_anywhere(Writer *writer, int type, int wait)
{
    emit(writer, shot_anywhere(writer, type, wait));
}

static void any_velocity(Writer *writer)
{
    for (int frame = 0; frame < 300; frame++) {
        for (int i = 0; i < 2; i++)
            fire_anywhere(writer, between(writer, 1, KIND_COUNT), 0);
        move(writer, 1);
        random_hit(writer);
        if (frame % 50 == 49)
            wipe(writer);
    }
}

static void every_wait(Writer *writer)
{
    enum { AT_ONCE = 32 };
    steer(writer, (Steering){STILL, .every = 1, .steer_for = 3, .animate = true});
    steer(writer, (Steering){CREEPING, .every = WAIT_MAX, .life = 2 * WAIT_MAX});
    fire(writer, 3, 3, CREEPING, RIGHT, WAIT_MAX);
    for (int wait = 1; wait <= WAIT_MAX; wait++) {
        fire(writer, 5 + wait % AT_ONCE, 5, STILL, RIGHT, wait);
        if (wait % AT_ONCE == 0 || wait == WAIT_MAX) {
            move(writer, wait + 4);
            hit(writer, 0, 5, writer->max_x, 5);
        }
    }
    /* A bullet whose wait is 0 must not think when a pool's counter wraps round. */
    fire(writer, 9, 9, STILL, RIGHT, 0);
    fire(writer, 9, 8, STILL, RIGHT, 1);
    move(writer, 2 * WAIT_MAX + 9);
}

/* Four bullets, each with one of these fates in every combination, and no reset between them. */
static void thinks_beside_frees(Writer *writer)
{
    enum { LEAVES, LEAVES_AS_IT_THINKS, IS_HIT_BEFORE_IT_THINKS, EXPIRES, THINKS_ON, FATES };
    steer(writer, (Steering){STILL, .every = 1, .animate = true});
    steer(writer, (Steering){CREEPING, .every = 1, .life = 1});
    steer(writer, (Steering){ONE_PIXEL, .every = 2, .animate = true});
    for (int fates = 0; fates < FATES * FATES * FATES * FATES; fates++) {
        for (int i = 0, rest = fates; i < 4; i++, rest /= FATES) {
            int fate = rest % FATES;
            if (fate == LEAVES || fate == LEAVES_AS_IT_THINKS)
                fire(writer, writer->max_x - 1, 4 + i, ONE_PIXEL, RIGHT, fate == LEAVES ? 3 : 2);
            else
                fire(writer, 2 + i, fate == IS_HIT_BEFORE_IT_THINKS ? 2 : 3,
                     fate == EXPIRES ? CREEPING : STILL, RIGHT, 2);
        }
        move(writer, 1);
        hit(writer, 0, 2, 9, 2);
        move(writer, 2);
        wipe(writer);
    }
}

static void steer_parents(Writer *writer)
{
    steer(writer,
          (Steering){SLOW, .every = 1, .life = 1, .split = 3, .child = BRISK, .spread = 256});
    steer(writer, (Steering){CREEPING, .every = 2, .steer_for = 4, .trail = 1, .child = FAST});
    steer(writer, (Steering){BRISK, .every = 1, .curve = 9, .life = 4});
}

/* A parent in each place of a row, with a gap in each other place for its children to get. */
static void children_in_every_slot(Writer *writer)
{
    enum { ROW = 7 };
    steer_parents(writer);
    for (int places = 0; places < 2 * ROW * ROW; places++) {
        int parent = places % ROW, gap = places / ROW % ROW,
            type = places < ROW * ROW ? SLOW : CREEPING;
        for (int i = 0; i < ROW; i++)
            fire(writer, 20 + 4 * i, 20, i == parent ? type : STILL, DOWN,
                 i == parent ? 2 + places % 6 : 0);
        move(writer, 1 + places % 6);
        hit(writer, 20 + 4 * gap, 0, 20 + 4 * gap, 20);
        move(writer, 1);
        random_hit(writer);
        move(writer, 3);
        wipe(writer);
    }
    /* A child is judged where it is born, even at an edge or just beyond it. */
    for (int place = 0; place < 16; place++) {
        int along = (int[]){-1, 0, 0, 1}[place % 4], far = place % 4 / 2;
        bool is_x = place / 4 % 2 == 0;
        fire(writer, is_x ? far * writer->max_x + along : 9, is_x ? 9 : far * writer->max_y + along,
             place < 8 ? SLOW : CREEPING, 16 * place, 1);
        move(writer, 1);
        random_hit(writer);
        move(writer, 2);
        wipe(writer);
    }
}

static void fill_but(Writer *writer, int room)
{
    while (writer->model->live < writer->capacity - room)
        spawn(writer, 5, 5, STILL, RIGHT);
}

/* Each amount of room from none to enough, while slots come free in the same move. */
static void full_pool_during_a_split(Writer *writer)
{
    steer_parents(writer);
    for (int parents = 1; parents <= 3; parents++) {
        for (int room = 0; room <= 3 * parents + 1; room++) {
            int leavers = room % 3;
            fill_but(writer, 16);
            for (int i = 0; i < MAX(parents, leavers); i++) {
                if (i < leavers)
                    spawn(writer, writer->max_x, 20, FAST, RIGHT);
                if (i < parents)
                    fire(writer, 30 + 9 * i, 30, i == 2 ? CREEPING : SLOW, 40 * i, 1);
            }
            while (writer->model->live < writer->capacity - room)
                spawn(writer, 5, 9, STILL, RIGHT);
            move(writer, 3);
            hit(writer, 0, 6, writer->max_x, writer->max_y);
        }
    }
    overfill(writer);
    init(writer);
    for (int i = 0; i < writer->capacity + 1; i++)
        fire(writer, 30, 30 + (i > 3), i == 0 ? SLOW : STILL, RIGHT, i == 0 ? 2 : 0);
    move(writer, 1);
    hit(writer, 0, 31, writer->max_x, 31);
    move(writer, 2);
    overfill(writer);
}

static void thinks_that_move(Writer *writer)
{
    const int places[][2] = {
        {0, 0}, {writer->max_x, writer->max_y}, {writer->max_x / 2, 1}, {1, writer->max_y + 2}};
    for (int i = 0; i < 4; i++)
        steer(writer, (Steering){ONE_PIXEL + i, .every = 3 + 2 * i, .steer_for = 20, .warps = true,
                                 .warp = {places[i][0], places[i][1]}});
    steer(writer, (Steering){FASTEST, .every = 7, .curve = 100, .life = 50});
    steer(writer, (Steering){STILL, .every = 4, .accelerate = 8, .final_speed = SPEED_LIMIT});
    for (int frame = 0; frame < 400; frame++) {
        int type = between(writer, SLOW, FASTEST);
        fire_anywhere(writer, type == SLOW ? STILL : type, between(writer, 1, 9));
        move(writer, 1);
        random_hit(writer);
    }
}

static uint16_t random_word(Writer *writer)
{
    static const uint16_t corners[] = {SCRAMBLE_CORNERS};
    size_t choice = between(writer, 0, 2 * G_N_ELEMENTS(corners));
    return choice < G_N_ELEMENTS(corners) ? corners[choice] : between(writer, 0, UINT16_MAX);
}

/* Each byte of the three takes all its values in 256 shots, and so does the step. */
static void any_fields(Writer *writer)
{
    for (int type = 1; type <= KIND_COUNT; type++)
        steer(writer, (Steering){type, .every = 1});
    for (int i = 0; i < 512; i++) {
        Event shot = shot_at(writer, 20 + i % 64, 40, i % KIND_COUNT + 1, i % ANGLE_COUNT, i % 3);
        shot.vx = shot.vy = 0;
        shot.wait = i < 256 ? 1 : shot.wait;
        shot.has_own_fields = 1;
        shot.pattern = i < 256 ? 0x0101 * i : random_word(writer);
        shot.attr = i < 256 ? 0x0101 * (i * 5 % 256) : random_word(writer);
        shot.state = i < 256 ? 0x0101 * (i * 7 % 256) : random_word(writer);
        emit(writer, shot);
        if (i % 4 == 3 || writer->model->live == writer->capacity) {
            move(writer, 3);
            wipe(writer);
        }
    }
}

/* Thinks give any values to their own fields and to their children's: in the middle of the field,
 * across its corners, and far outside it. */
static void scrambling_thinks(Writer *writer)
{
    int least, most, near = SCRAMBLE_REACH / 2, max_x = writer->max_x, max_y = writer->max_y;
    format_spawn_range(writer->model->rules.fixed_shift, &least, &most);
    const int places[KIND_COUNT][2] = {
        {max_x / 2, max_y / 2},       {max_x / 3, max_y / 4},      {-near, -near},
        {max_x - near, max_y - near}, {0, max_y - SCRAMBLE_REACH}, {max_x - SCRAMBLE_REACH, 0},
        {20 + 256, 20 - 256},         {20 - 1024, 20 + 1024}};
    for (int i = 0; i < KIND_COUNT; i++)
        steer(writer, (Steering){i + 1, .every = 1 + i / 3, .scramble = 1 + i % 3, .warps = true,
                                 .warp = {CLAMP(places[i][0], least, most - SCRAMBLE_REACH),
                                          CLAMP(places[i][1], least, most - SCRAMBLE_REACH)}});
    for (int frame = 0; frame < 400; frame++) {
        fire_anywhere(writer, between(writer, 1, KIND_COUNT), between(writer, 1, 3));
        move(writer, 1);
        random_hit(writer);
        if (writer->model->live > MIN(writer->capacity - 2, 32))
            wipe(writer);
    }
    /* Long enough for the longest wait that they set. */
    for (int i = 0; i < 8; i++)
        fire(writer, max_x / 2, max_y / 2, STILL, 32 * i, 1);
    for (int frame = 0; frame <= WAIT_MAX; frame++)
        move(writer, 1);
}

/* One think fires from a few children to all that fit, one more, and 256 more. */
static void many_children(Writer *writer)
{
    int room = writer->capacity - 1;
    const int counts[] = {5, 17, room / 2, room - 1, room, room + 1, room + 256};
    for (int i = 0; i < (int)G_N_ELEMENTS(counts); i++)
        steer(writer, (Steering){i + 1, .every = WAIT_MAX, .scramble = 1 + MAX(counts[i], 0),
                                 .warps = true, .warp = {20, 20}});
    for (int i = 0; i < (int)G_N_ELEMENTS(counts); i++) {
        fire(writer, 30, 30, i + 1, RIGHT, 1);
        move(writer, 1);
        wipe(writer);
    }
    overfill(writer);
}

static void fire_crowd(Writer *writer, int count, int type, int wait)
{
    for (int i = 0; i < count; i++)
        fire(writer, 20 + i % 16, 20, type, RIGHT, wait);
}

/* All of a pool think in one frame: to live on, to die, to leave, or to fire one child each. */
static void many_thinks(Writer *writer)
{
    int all = writer->capacity;
    const int crowds[][3] = {{all, STILL, 1},     {all, STILL, 17},   {all, CREEPING, 2},
                             {all, ONE_PIXEL, 1}, {all / 2, SLOW, 1}, {all / 2 + 1, SLOW, 1},
                             {all, SLOW, 1},      {all / 2, BRISK, 2}};
    steer(writer, (Steering){STILL, .every = 1, .steer_for = 2, .animate = true});
    steer(writer, (Steering){CREEPING, .every = 1, .life = 1});
    steer(writer, (Steering){ONE_PIXEL, .every = 1, .warps = true, .warp = {9, writer->max_y + 2}});
    steer(writer, (Steering){SLOW, .every = 1, .steer_for = 1, .trail = 1, .child = STILL});
    steer(writer, (Steering){BRISK, .every = 1, .life = 1, .split = 1, .child = CREEPING});
    for (size_t i = 0; i < G_N_ELEMENTS(crowds); i++) {
        fire_crowd(writer, crowds[i][0], crowds[i][1], crowds[i][2]);
        move(writer, crowds[i][2] + 2);
        wipe(writer);
    }
    overfill(writer);
}

/* More shots, grazes and hits in one frame than the pool has slots or a byte can count. */
static void many_calls(Writer *writer)
{
    int calls = writer->capacity + 258;
    steer(writer, (Steering){STILL, .every = 1, .steer_for = 2, .animate = true});
    fire_crowd(writer, calls, STILL, 1);
    move(writer, 2);
    wipe(writer);
    for (int i = 0; i < 8; i++)
        fire(writer, 20 + i, 20, STILL, RIGHT, 2);
    move(writer, 1);
    for (int i = 0; i < calls; i++) {
        emit(writer,
             (Event){EVENT_HIT, .y = 20, .right = 20 + i % 8, .bottom = 20, .is_graze = true});
        hit(writer, 0, 20, 27 - (calls - 1 - i), 20);
    }
    move(writer, 2);
}

static Steering random_steering(Writer *writer, int kind)
{
    Steering steering = {kind, .every = between(writer, 1, kind % 2 == 0 ? 3 : 13)};
    int frames = between(writer, 1, 40), children = between(writer, 0, 3);
    if (between(writer, 0, 2) == 0) {
        steering.accelerate = between(writer, -8, 16) / 8.0;
        steering.final_speed = steering.accelerate > 0 ? SPEED_LIMIT : 0;
    }
    steering.curve = between(writer, 0, 2) == 0 ? between(writer, -128, 128) : 0;
    steering.home = between(writer, 0, 2) == 0 ? between(writer, 1, 128) : 0;
    steering.animate = between(writer, 0, 1);
    *(kind % 4 == 0 ? &steering.steer_for : &steering.life) = frames;
    /* A lower kind, so that every family dies out. */
    if (kind > 2) {
        *(kind % 4 == 0 ? &steering.trail : &steering.split) =
            kind % 4 == 0 ? children % 2 : children;
        steering.child = between(writer, 1, kind - 1);
        steering.spread = between(writer, 0, ANGLE_COUNT);
    }
    return steering;
}

static void random_frames(Writer *writer, int frames, int shots)
{
    for (int kind = 2; kind <= KIND_COUNT; kind++)
        steer(writer, random_steering(writer, kind));
    for (int frame = 0; frame < frames; frame++) {
        for (int count = frame % 64 < 32 ? between(writer, 0, shots) : 0; count > 0; count--) {
            int type = between(writer, 1, KIND_COUNT);
            if (between(writer, 0, 3) == 0)
                spawn_anywhere(writer, type);
            else
                fire_anywhere(writer, type, between(writer, 0, 14));
        }
        writer->others = between(writer, 0, OTHER_SPRITES_MAX);
        writer->player_x = between(writer, 0, writer->max_x);
        writer->player_y = between(writer, 0, writer->max_y);
        move(writer, 1);
        while (between(writer, 0, 2) == 0)
            random_hit(writer);
        if (frame % 150 == 149)
            init(writer);
    }
}

static void random_and_sparse(Writer *writer)
{
    random_frames(writer, 600, 1);
}

static void random_and_crowded(Writer *writer)
{
    random_frames(writer, 160, writer->capacity / 4 + 2);
}

/* Counters wrap, and a slot that is lost at each split empties the pool. */
static void long_run(Writer *writer)
{
    steer(writer, (Steering){STILL, .every = 7, .animate = true});
    steer(writer, (Steering){SLOW, .every = 5, .life = 5, .split = 1, .child = CREEPING});
    steer(writer, (Steering){CREEPING, .every = 2, .life = 2});
    fire(writer, 3, 3, STILL, RIGHT, 1);
    for (int frame = 0; frame < writer->long_run_frames; frame++) {
        if (frame % 8 == 0)
            fire(writer, 9, 9, SLOW, RIGHT, 1 + frame % 7);
        move(writer, 1);
    }
    init(writer);
}

const Recipe steering_recipes[] = {
    {"shots of any velocity", any_velocity, .is_repeated = true},
    {"every wait", every_wait, .speeds = SPEEDS_PURPOSEFUL},
    {"thinks beside freed bullets", thinks_beside_frees, .speeds = SPEEDS_PURPOSEFUL},
    {"children in every slot", children_in_every_slot, .is_repeated = true},
    {"a full pool during a split", full_pool_during_a_split, .speeds = SPEEDS_PURPOSEFUL},
    {"thinks that move a bullet", thinks_that_move, .speeds = SPEEDS_PURPOSEFUL},
    {"random steering", random_and_sparse, SPEEDS_DEFAULT, .is_repeated = true},
    {"random steering and speeds", random_and_sparse, .speeds = SPEEDS_RANDOM},
    {"random steering in a crowded pool", random_and_crowded, .speeds = SPEEDS_DEFAULT},
    {"shots with any look and state", any_fields, .speeds = SPEEDS_PURPOSEFUL},
    {"thinks that change any field", scrambling_thinks, .is_repeated = true},
    {"many children of one think", many_children, .speeds = SPEEDS_PURPOSEFUL},
    {"many thinks in one frame", many_thinks, .speeds = SPEEDS_PURPOSEFUL},
    {"many calls in one frame", many_calls, .speeds = SPEEDS_PURPOSEFUL},
    {"a long run", long_run, .speeds = SPEEDS_PURPOSEFUL},
    {0},
};
