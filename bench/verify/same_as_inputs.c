#include "bench/verify/same_as_inputs.h"

enum { X, Y, ANGLE, TYPE, COPIES, FRAMES, LEFT, TOP, WIDTH, HEIGHT, FIRST_VARIABLE };
enum { FRAMES_MAX = 4, BOX_MAX = 32, EXTRA_SPAWNS = 2, SPELL_FRAMES = 60 };

typedef struct {
    int64_t low, high;
} Bounds;

static int knob_count(const InputMaker *maker)
{
    return FIRST_VARIABLE + (int)maker->presets->len;
}

static const Preset *preset_of(const InputMaker *maker, int knob)
{
    return &g_array_index(maker->presets, Preset, knob - FIRST_VARIABLE);
}

/* A game's code need not survive a spawn outside the field. */
static Bounds bounds_of(const InputMaker *maker, int knob)
{
    if (knob >= FIRST_VARIABLE)
        return (Bounds){preset_of(maker, knob)->low, preset_of(maker, knob)->high};
    Bounds across = {0, maker->rules->field_max_x}, down = {0, maker->rules->field_max_y};
    const Bounds all[] = {[X] = across,
                          [Y] = down,
                          [ANGLE] = {0, ANGLE_COUNT - 1},
                          [TYPE] = {1, KIND_COUNT},
                          [COPIES] = {1, MIN(maker->rules->capacity, 4)},
                          [FRAMES] = {1, FRAMES_MAX},
                          [LEFT] = across,
                          [TOP] = down,
                          [WIDTH] = {0, BOX_MAX},
                          [HEIGHT] = {0, BOX_MAX}};
    return all[knob];
}

static int64_t between(const InputMaker *maker, int64_t low, int64_t high)
{
    return low + (int64_t)(g_rand_double(maker->random) * (double)(high - low + 1));
}

static bool one_in(const InputMaker *maker, int times)
{
    return between(maker, 1, times) == 1;
}

static int64_t any_value(const InputMaker *maker, int knob)
{
    Bounds bounds = bounds_of(maker, knob);
    if (knob >= FIRST_VARIABLE && one_in(maker, 3))
        return preset_of(maker, knob)->value;
    if (one_in(maker, 8))
        return one_in(maker, 2) ? bounds.low : bounds.high;
    return between(maker, bounds.low, bounds.high);
}

void input_set(const InputMaker *maker, Input *input, int knob, int64_t value, bool is_asked_for)
{
    Bounds bounds = bounds_of(maker, knob);
    if (is_asked_for && knob >= FIRST_VARIABLE && !preset_of(maker, knob)->has_given_range &&
        value > bounds.high && value <= preset_of(maker, knob)->variable.mask / 2)
        bounds.high = value;
    input[knob] = CLAMP(value, bounds.low, bounds.high);
}

Input *input_random(const InputMaker *maker)
{
    Input *input = g_new0(Input, knob_count(maker));
    for (int knob = 0; knob < knob_count(maker); knob++)
        input[knob] = any_value(maker, knob);
    input[COPIES] = input[FRAMES] = 1;
    if (one_in(maker, 2)) {
        input_set(maker, input, LEFT, input[X] - input[WIDTH] / 2, false);
        input_set(maker, input, TOP, input[Y] - input[HEIGHT] / 2, false);
    }
    return input;
}

Input *input_copy(const InputMaker *maker, const Input *input)
{
    return g_memdup2(input, knob_count(maker) * sizeof *input);
}

int input_random_knob(const InputMaker *maker)
{
    for (;;) {
        int knob = (int)between(maker, 0, knob_count(maker) - 1);
        bool is_of_box = knob >= LEFT && knob <= HEIGHT, is_minor = knob >= TYPE && knob <= FRAMES;
        if ((!is_of_box || maker->has_hits) && (!is_minor || one_in(maker, 3)))
            return knob;
    }
}

/* Small steps are as likely as large ones. */
int64_t input_nudge(const InputMaker *maker, Input *input, int knob)
{
    Bounds bounds = bounds_of(maker, knob);
    int64_t start = input[knob];
    int64_t reach = INT64_C(1) << between(maker, 0, g_bit_storage(bounds.high - bounds.low) - 1);
    int64_t step = between(maker, (reach + 1) / 2, reach);
    bool goes_up = start <= bounds.low || (start < bounds.high && one_in(maker, 2));
    input_set(maker, input, knob, start + (goes_up ? step : -step), false);
    return input[knob] - start;
}

static void add(const InputMaker *maker, Event event)
{
    g_array_append_val(maker->events, event);
}

static void add_variable(const InputMaker *maker, int knob, int64_t value)
{
    add(maker, (Event){EVENT_SET, .wait = knob - FIRST_VARIABLE + 1, .vx = (int32_t)value});
}

static void add_variables(const InputMaker *maker, const Input *input, bool with_init)
{
    for (int knob = FIRST_VARIABLE; knob < knob_count(maker); knob++)
        add_variable(maker, knob, input[knob]);
    if (with_init)
        add(maker, (Event){.kind = EVENT_INIT});
}

static void add_spawn(const InputMaker *maker, const Input *input)
{
    add(maker, (Event){EVENT_SPAWN, input[TYPE], input[ANGLE], .x = (int16_t)input[X],
                       .y = (int16_t)input[Y]});
}

static void add_spawn_near(const InputMaker *maker, const Input *input, int pixels)
{
    g_autofree Input *near = input_copy(maker, input);
    for (int knob = X; knob <= Y; knob++)
        input_set(maker, near, knob, input[knob] + between(maker, -pixels, pixels), false);
    for (int knob = ANGLE; knob <= TYPE; knob++)
        near[knob] = one_in(maker, 4) ? input[knob] : any_value(maker, knob);
    add_spawn(maker, near);
}

static void add_frame(const InputMaker *maker, const Input *input)
{
    add(maker, (Event){.kind = EVENT_MOVE});
    if (maker->has_hits)
        add(maker,
            (Event){EVENT_HIT, .x = (int16_t)input[LEFT], .y = (int16_t)input[TOP],
                    .right = (int16_t)MIN(input[LEFT] + input[WIDTH], maker->rules->field_max_x),
                    .bottom = (int16_t)MIN(input[TOP] + input[HEIGHT], maker->rules->field_max_y)});
}

void inputs_add_alone(const InputMaker *maker, const Input *input, bool with_init)
{
    add_variables(maker, input, with_init);
    for (int i = 0; i < input[COPIES]; i++)
        add_spawn(maker, input);
    for (int i = 0; i < input[FRAMES]; i++)
        add_frame(maker, input);
}

void inputs_add_crowd(const InputMaker *maker, const Input *input, bool with_init)
{
    enum { USUAL_MAX = 64 };
    int count = maker->rules->capacity + EXTRA_SPAWNS, pixels = 1 << between(maker, 0, 3);
    count = one_in(maker, 8) ? count : MIN(count, USUAL_MAX);
    add_variables(maker, input, with_init);
    for (int i = 0; i < count; i++)
        add_spawn_near(maker, input, pixels);
    for (int i = 0; i < FRAMES_MAX; i++)
        add_frame(maker, input);
}

void inputs_add_full_pool(const InputMaker *maker)
{
    g_autofree Input *input = input_random(maker);
    input[X] = maker->rules->field_max_x / 2;
    input[Y] = maker->rules->field_max_y / 3;
    for (int i = 0; i < maker->rules->capacity + EXTRA_SPAWNS; i++)
        add_spawn_near(maker, input, BOX_MAX);
    add(maker, (Event){.kind = EVENT_MOVE});
}

void inputs_add_play(const InputMaker *maker, const GPtrArray *inputs, int frames)
{
    for (int spell = 0; spell < frames / SPELL_FRAMES; spell++) {
        g_autofree Input *theme =
            inputs != NULL && inputs->len > 0 && one_in(maker, 2)
                ? input_copy(maker, inputs->pdata[between(maker, 0, inputs->len - 1)])
                : input_random(maker);
        int spawns = (maker->rules->capacity + EXTRA_SPAWNS) * 2 >> between(maker, 0, 6);
        if (inputs != NULL)
            add_variables(maker, theme, false);
        for (int frame = 0; frame < SPELL_FRAMES; frame++) {
            g_autofree Input *any = input_random(maker);
            int knob = input_random_knob(maker);
            if (inputs != NULL && knob >= FIRST_VARIABLE && one_in(maker, 4))
                add_variable(maker, knob, any[knob]);
            for (int i = spawns * frame / SPELL_FRAMES; i < spawns * (frame + 1) / SPELL_FRAMES;
                 i++)
                add_spawn_near(maker, one_in(maker, 2) ? theme : any, BOX_MAX / 4);
            add_frame(maker, one_in(maker, 8) ? theme : any);
        }
    }
}
