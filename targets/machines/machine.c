#include "targets/machines/machine.h"

#include <math.h>

const Board *machine_board(const Machine *machine)
{
    static const Board none;
    const Board *board = machine->board;
    return board != NULL && board->cpu == machine->cpu ? board : &none;
}

const SpriteLayout *machine_chip_sprites(const Machine *machine)
{
    const SpriteLayout *chip = machine->board != NULL ? machine->board->chip_sprites : NULL;
    int furthest = MAX(machine->field_max_x, machine->field_max_y);
    return chip != NULL && furthest + chip->origin <= (int)chip->position_mask ? chip : NULL;
}

/* A field that reaches past the usual picture means a screen mode with a larger one. */
static int picture_side(int usual, int corner, int field_max)
{
    return field_max + corner > usual ? field_max + 1 + MIN(corner, 0) : usual;
}

bool machine_sprite_scene(const Machine *machine, SpriteScene *scene)
{
    enum { UNLIMITED = 65535 };
    const SpriteChip *chip = machine_board(machine)->sprite_chip;
    *scene =
        chip != NULL ? chip->usual : (SpriteScene){{0, 0, UNLIMITED, UNLIMITED, 0}, .side = 16};
    SpriteLimits *limits = &scene->limits;
    int shown = machine->sprites_shown > 0 ? machine->sprites_shown : machine->sprite_limit;
    if (shown > 0)
        limits->per_screen = shown;
    if (machine->sprites_per_line > 0) {
        limits->pixels_per_line =
            limits->pixels_per_line / limits->per_line * machine->sprites_per_line;
        limits->per_line = machine->sprites_per_line;
    }
    if (machine->sprite_size > 0)
        scene->side = machine->sprite_size;
    bool has_own_margin = scene->left < 0;
    int across = has_own_margin ? 0 : machine->margin_x,
        down = has_own_margin ? 0 : machine->margin_y;
    limits->width = picture_side(limits->width, scene->left, machine->field_max_x - across);
    limits->height = picture_side(limits->height, scene->top, machine->field_max_y - down);
    scene->left -= across;
    scene->top -= down;
    return !machine_is_host(machine) && MIN(limits->per_screen, limits->per_line) < UNLIMITED;
}

double machine_cycles_per_frame(const Machine *machine)
{
    return round(machine->clock_hz / machine->refresh_hz);
}

static double usable_cycles(const Machine *machine)
{
    return machine_cycles_per_frame(machine) / machine->memory_overhead;
}

double machine_reserve_cycles(const Machine *machine)
{
    return amount_of(machine->reserve, usable_cycles(machine));
}

static double step_cycles(const DisplayStep *step, Sprites sprites)
{
    double each = step->per_sprite + step->submit * sprites.route.needs_submitting +
                  step->convert * sprites.route.needs_converting;
    return step->base + each * (step->most > 0 ? MIN(sprites.count, step->most) : sprites.count);
}

/* Beside display code, the model has only the time for which the chip holds the CPU up. */
static double cycles_in_each_refresh(const Machine *machine, DisplayWork work)
{
    const DisplayStep *step = &machine->display[0];
    return machine->display_code.path != NULL
               ? work.refresh_cycles + step->base + step->per_sprite * work.records
               : 0;
}

static double display_cycles(const Machine *machine, Sprites sprites, size_t frame)
{
    const InterruptCosts *interrupt = &machine->interrupt;
    double cycles = interrupt->count > 0 ? interrupt->cycles[frame % interrupt->count] : 0;
    if (machine->display_code.path != NULL)
        return cycles + sprites.work.frame_cycles + cycles_in_each_refresh(machine, sprites.work);
    for (int i = 0; i < machine->display_steps; i++) {
        const DisplayStep *step = &machine->display[i];
        if (sprites.count <= step->up_to || i == machine->display_steps - 1)
            return cycles + step_cycles(step, sprites);
    }
    return cycles;
}

FrameLoad machine_load_of(const Machine *machine, double pool_cycles, Sprites sprites, size_t frame)
{
    bool is_in_step = machine->interrupt.is_in_step;
    int phases = is_in_step ? 1 : MAX(machine->interrupt.count, 1);
    double usable = usable_cycles(machine), reserve = machine_reserve_cycles(machine);
    double repeated = fmin(cycles_in_each_refresh(machine, sprites.work) / usable, 0.99);
    FrameLoad sum = {0};
    for (int phase = 0; phase < phases; phase++) {
        double display = display_cycles(machine, sprites, is_in_step ? frame : (size_t)phase);
        double load = (pool_cycles + (display + reserve)) / usable;
        sum.mean += load;
        sum.worst = fmax(sum.worst, load);
        sum.refreshes += fmax(ceil((load - repeated) / (1 - repeated)), 1);
        sum.display += display;
    }
    return (FrameLoad){sum.mean / phases, sum.worst, sum.refreshes / phases, sum.display / phases};
}

double machine_pool_budget(const Machine *machine, Sprites sprites)
{
    double display = 0;
    for (int frame = 0; frame < MAX(machine->interrupt.count, 1); frame++)
        display = fmax(display, display_cycles(machine, sprites, frame));
    return usable_cycles(machine) - display - machine_reserve_cycles(machine);
}
