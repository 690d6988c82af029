/* A handler for each opcode that follows a prefix. */
#include "targets/cpus/z80/engine/handler.h"

#define DEFINE(name, opcode, instruction, prefix)                                                  \
    static Clock name(Z80 *cpu, size_t pc, Clock clock)                                            \
    {                                                                                              \
        Run run = start_handler(cpu, pc, clock, 1);                                                \
        if ((prefix) == PREFIX_IX || (prefix) == PREFIX_IY)                                        \
            use_index(&run, prefix);                                                               \
        return finish_handler(&run, instruction(&run, opcode), pc, clock);                         \
    }

#define DEFINE_INDEXED(row, column, instruction)                                                   \
    DEFINE(ix_##row##_##column, (row) + (column), instruction, PREFIX_IX)                          \
    DEFINE(iy_##row##_##column, (row) + (column), instruction, PREFIX_IY)
#define DEFINE_BIT(row, column, instruction)                                                       \
    DEFINE(bit_##row##_##column, (row) + (column), instruction, PREFIX_BITS)
#define DEFINE_EXTENDED(row, column, instruction)                                                  \
    DEFINE(extended_##row##_##column, (row) + (column), instruction, PREFIX_EXTENDED)

MAIN_OPCODES(DEFINE_INDEXED)
BIT_OPCODES(DEFINE_BIT)
EXTENDED_OPCODES(DEFINE_EXTENDED)

#define LIST_IX(row, column, instruction) ix_##row##_##column,
#define LIST_IY(row, column, instruction) iy_##row##_##column,
#define LIST_BIT(row, column, instruction) bit_##row##_##column,
#define LIST_EXTENDED(row, column, instruction) [(row) + (column)] = extended_##row##_##column,

Handler *const z80_ix_handlers[256] = {MAIN_OPCODES(LIST_IX)};
Handler *const z80_iy_handlers[256] = {MAIN_OPCODES(LIST_IY)};
Handler *const z80_bit_handlers[256] = {BIT_OPCODES(LIST_BIT)};
Handler *const z80_extended_handlers[256] = {EXTENDED_OPCODES(LIST_EXTENDED)};
