/* A handler for each first byte of an instruction. */
#include "targets/cpus/z80/engine/handler.h"

#define DEFINE(row, column, instruction)                                                           \
    static Clock main_##row##_##column(Z80 *cpu, size_t pc, Clock clock)                           \
    {                                                                                              \
        Run run = start_handler(cpu, pc, clock, 0);                                                \
        return finish_handler(&run, instruction(&run, (row) + (column)), pc, clock);               \
    }
#define LIST(row, column, instruction) main_##row##_##column,

MAIN_OPCODES(DEFINE)

Handler *const z80_main_handlers[256] = {MAIN_OPCODES(LIST)};
