#include "bench/crosscheck/prediction.h"

#include "targets/games/rom/boot_m68k.h"

/* Plays the ROM on our own CPU with the pool left out. That counts the upload, the decoding of
 * the events and the game's own sprites. Each frame's sum goes to its move. */
static bool add_loop_costs(const Check *check, Play *play, GError **error)
{
    Stage stage = play->stage;
    stage.settings.reserve_spins = 1;
    g_autoptr(Guest) guest = rom_start(play->rom, &stage, error);
    if (guest == NULL)
        return false;
    rom_leave_out_pool(guest);
    int errors = 0;
    ErrorSums sums = {&check->errors, guest_image(guest), &errors, &(size_t){0}};
    guest_options(guest)->observer = error_sums_observer(&sums);
    Outcome *move = NULL;
    for (size_t i = 0; i < stage.script->measured_end; i++) {
        move = script_events(stage.script)[i].kind == EVENT_MOVE ? &play->trial->outcomes[i] : move;
        if (!script_ends_frame(stage.script, i))
            continue;
        uint64_t cycles;
        errors = 0;
        if (!rom_play_frame(guest, &cycles, error))
            return false;
        if (move != NULL) {
            move->cost += (double)cycles + errors;
            rom_set_queued(guest, stage.settings.actor_count + move->count);
        }
        move = NULL;
    }
    return true;
}

static Machine machine_under_rom(const Check *check, const Play *play)
{
    Machine machine = play->rom->machine;
    const Platform *platform = play->rom->platform;
    machine.memory_overhead = emulation_memory_overhead(check->emulation, &machine);
    machine.reserve = (Amount){play->reserve, false};
    bool has_code = machine.display_code.path != NULL;
    bool uses_dma = has_code || play->rom->program.build.writes_chip_table;
    machine.display_steps = 1;
    machine.display[0] = (DisplayStep){.base = platform->bios_cycles,
                                       .per_sprite = uses_dma ? platform->dma_cycles : 0,
                                       .most = platform->sprite_count};
    /* Entering and leaving the handler are part of what is counted for display code. */
    int blank_cycles = has_code ? M68K_COUNT_CYCLES : platform->blank_cycles;
    if (platform->blank_cycles > 0)
        machine.interrupt =
            (InterruptCosts){.count = 1, .cycles = {blank_cycles + check->errors.of_interrupt}};
    machine.interrupt.is_in_step = true;
    return machine;
}

Row *predict_row(const Check *check, const PlayOrder *order, GError **error)
{
    g_auto(Expectation) expectation = {0};
    if (!expectation_init(&expectation, &check->errors, order, error) ||
        !add_loop_costs(check, expectation.play, error))
        return NULL;
    Play *play = expectation.play;
    for (size_t i = 0; i < play->script->measured_end; i++)
        play->trial->outcomes[i].cost += expectation.errors[i];
    /* The ROM counts the interrupt's phases from its own first frame, whatever a log calls it. */
    play->script->first_frame = 0;
    Machine machine = machine_under_rom(check, play);
    return row_on_machine(play->trial, &machine);
}
