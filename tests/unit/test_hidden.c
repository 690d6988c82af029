/* What is hidden, against a count that goes row by row through every bullet. */
#include <criterion/criterion.h>

#include "bench/measure/hidden.h"

enum { BULLETS_MAX = 150, FRAMES = 40 };

typedef struct {
    Machine *machine;
    Script script;
    Model *model;
    SpriteScene scene;
} Rig;

static void rig_start(Rig *rig, const char *machine)
{
    rig->machine = machine_load(machine, NULL);
    cr_assert(rig->machine != NULL && machine_sprite_scene(rig->machine, &rig->scene));
    rig->script =
        (Script){.rules = {0, .capacity = BULLETS_MAX, .field_max_x = rig->machine->field_max_x,
                           .field_max_y = rig->machine->field_max_y},
                 .events = g_array_new(FALSE, FALSE, sizeof(Event)),
                 .measured_end = FRAMES};
    for (int i = 0; i < FRAMES; i++)
        g_array_append_vals(rig->script.events, &(Event){.kind = EVENT_MOVE}, 1);
    rig->model = model_new(&rig->script.rules, &rig->script.tables);
}

static void rig_end(Rig *rig)
{
    model_free(rig->model);
    g_array_unref(rig->script.events);
    g_free(rig->machine);
}

/* No two have the same pattern. */
static SeenSprite put_bullet(Rig *rig, int number, int x, int y)
{
    Model *model = rig->model;
    model->bullets[number] = (ModelBullet){{.x = x, .y = y, .pattern = number + 1}, number};
    model->live = MAX(model->live, number + 1);
    model->spawned = model->live;
    return model_sprite(model, &model->bullets[number]);
}

static SpriteFate plain_fate(const SpriteScene *scene, const SeenSprite *table, int index)
{
    int rows = 0, drawn = 0, left = scene->left + table[index].x;
    for (int row = table[index].y; row < table[index].y + scene->side; row++) {
        if (row + scene->top < 0 || row + scene->top >= scene->limits.height)
            continue;
        int ahead = 0;
        for (int i = 0; i < index; i++)
            ahead += row >= table[i].y && row < table[i].y + scene->side;
        rows++;
        drawn += index < scene->limits.per_screen && ahead < scene->limits.per_line;
    }
    if (rows == 0 || left <= -scene->side || left >= scene->limits.width)
        return SPRITE_ABSENT;
    return drawn == rows ? SPRITE_WHOLE : drawn > 0 ? SPRITE_CUT : SPRITE_UNSEEN;
}

static Hidden check_random_frames(const char *machine, GRand *random)
{
    Rig rig;
    rig_start(&rig, machine);
    g_autoptr(DrawnLog) log = drawn_log_new(rig.machine, &rig.script);
    g_autoptr(HiddenMeter) meter = hidden_meter_new(log, BULLETS_MAX);
    if (g_rand_boolean(random))
        drawn_log_keep_brief(log);
    int count = g_rand_int_range(random, 1, MIN(BULLETS_MAX, 3 * rig.scene.limits.per_screen / 2));
    int runs[BULLETS_MAX] = {0}, left_out = 0, unseen = 0, longest = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        int height = g_rand_int_range(random, 1, rig.machine->field_max_y + 2);
        int top = g_rand_int_range(random, 0, rig.machine->field_max_y + 2 - height);
        SeenSprite table[1 + BULLETS_MAX] = {ship_of_move(&rig.script, frame, frame)};
        int first = frame / 8 * 5; /* the pool's order is not the model's, and it changes */
        for (int i = 0; i < count; i++)
            table[1 + i] = put_bullet(&rig, (first + i) % count,
                                      g_rand_int_range(random, 0, rig.machine->field_max_x + 1),
                                      top + g_rand_int_range(random, 0, height));
        for (int i = 0; i < count; i++) {
            SpriteFate fate = plain_fate(&rig.scene, table, 1 + i);
            int *run = &runs[(first + i) % count];
            *run = fate == SPRITE_UNSEEN ? *run + 1 : 0;
            longest = MAX(longest, *run);
            left_out += fate == SPRITE_CUT || fate == SPRITE_UNSEEN;
            unseen += fate == SPRITE_UNSEEN;
        }
        drawn_log_add_queue(log, frame, table + 1, count);
        hidden_meter_add(meter, rig.model);
    }
    Hidden hidden = hidden_meter_read(meter);
    cr_assert_float_eq(hidden.share * count * FRAMES, left_out, 1e-6, "%s", machine);
    cr_assert_float_eq(hidden.unseen * count * FRAMES, unseen, 1e-6, "%s", machine);
    cr_assert_eq(hidden.longest, longest, "%s", machine);
    rig_end(&rig);
    return hidden;
}

Test(hidden, equals_a_plain_count)
{
    static const char *const machines[] = {"msx", "megadrive", "x68000"};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (size_t i = 0; i < G_N_ELEMENTS(machines); i++) {
        int longest = 0;
        for (int trial = 0; trial < 12; trial++) {
            Hidden hidden = check_random_frames(machines[i], random);
            longest = MAX(longest, hidden.longest);
        }
        cr_assert_gt(longest, 1);
    }
}

Test(hidden, a_sprite_is_drawn_only_on_the_lines_for_which_the_chip_holds_it)
{
    Rig rig;
    rig_start(&rig, "megadrive");
    g_autoptr(DrawnLog) log = drawn_log_new(rig.machine, &rig.script);
    g_autoptr(HiddenMeter) meter = hidden_meter_new(log, BULLETS_MAX);
    const HeldSprite held[] = {{put_bullet(&rig, 0, 10, 100), 100, 116},
                               {put_bullet(&rig, 1, 10, 100), 101, SCREEN_LINES_MAX},
                               {put_bullet(&rig, 2, 10, 100), 0, 100},
                               {put_bullet(&rig, 3, 10, 220), 0, 224}};
    put_bullet(&rig, 4, 10, 50);
    drawn_log_add_held(log, 0, held, G_N_ELEMENTS(held));
    const uint8_t expected[] = {0, SPRITE_CUT, SPRITE_UNSEEN, 0, SPRITE_UNSEEN};
    cr_assert_arr_eq(hidden_meter_add(meter, rig.model), expected, sizeof expected);
    rig_end(&rig);
}
