#include "targets/program/replay/interrupter.h"

#include "targets/program/replay/events.h"

enum { STEPS_MAX = 300000, STEPS_SPOILED_IN_A_CALL = 2000, NEAR_DEPTH = 128, DEEP_PERIOD = 16 };

void interrupter_start(Interrupter *interrupter, Guest *guest)
{
    *interrupter = (Interrupter){.guest = guest};
    for (size_t i = 0; i < sizeof interrupter->junk; i++)
        interrupter->junk[i] = (uint8_t)mix_bits(i + 1);
}

static void spoil_below(Interrupter *interrupter, uint32_t pointer, uint32_t depth)
{
    Range stack = guest_image(interrupter->guest)->stack;
    if (pointer <= stack.start || pointer > stack.end)
        return;
    depth = MIN(depth, pointer - stack.start);
    memory_write(guest_memory(interrupter->guest), pointer - depth,
                 interrupter->junk + ++interrupter->steps % INTERRUPTER_DEPTH, depth);
}

static void on_step(void *context, const Step *step)
{
    Interrupter *interrupter = context;
    if (guest_registers(interrupter->guest).interrupt_mask != 0) {
        interrupter->masked += step->cycles;
        interrupter->longest_masked = MAX(interrupter->longest_masked, interrupter->masked);
        interrupter->steps++;
        return;
    }
    interrupter->masked = 0;
    uint32_t number = interrupter->steps_of_call++;
    if (number < STEPS_SPOILED_IN_A_CALL)
        spoil_below(interrupter, step->next_sp,
                    number % DEEP_PERIOD == 0 ? INTERRUPTER_DEPTH : NEAR_DEPTH);
    else
        interrupter->steps++;
}

Observer interrupter_begin_call(Interrupter *interrupter)
{
    interrupter->steps_of_call = interrupter->masked = interrupter->longest_masked = 0;
    spoil_below(interrupter, guest_image(interrupter->guest)->stack.end, INTERRUPTER_DEPTH);
    return (Observer){.on_step = interrupter->steps < STEPS_MAX ? on_step : NULL,
                      .context = interrupter};
}
