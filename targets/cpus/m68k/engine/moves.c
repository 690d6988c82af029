/* Moving one value. */
#include "targets/cpus/m68k/engine/decode.h"
#include "targets/cpus/m68k/engine/operation.h"

static inline uint32_t move(Flags *flags, uint32_t target, uint32_t source, int size)
{
    set_logic_flags(flags, source, size);
    return merge(target, source, size);
}

static inline uint32_t move_address(Flags *flags, uint32_t target, uint32_t source, int size)
{
    (void)flags;
    (void)target;
    return sign_extend(source, size);
}

static inline uint32_t extend(Flags *flags, uint32_t target, uint32_t source, int size)
{
    return move(flags, target, sign_extend(source, size / 2), size);
}

static inline uint32_t swap(Flags *flags, uint32_t target, uint32_t source, int size)
{
    return move(flags, target, source << 16 | source >> 16, size);
}

OPERATION(MOVE, ALL_FORMS, move, M68K_WRITE, no_delay);
OPERATION(MOVEA, SOURCE_FORMS, move_address, M68K_WRITE, no_delay);
OPERATION(EXT, REGISTER_FORM, extend, M68K_WRITE, no_delay);
OPERATION(SWAP, REGISTER_FORM, swap, M68K_WRITE, no_delay);

INLINE int run_copy(M68k *cpu, Op *op, int budget, Mode from, Mode to, int size)
{
    uint32_t source = locate(cpu, &op->source, from);
    uint32_t target = locate(cpu, &op->target, to);
    if (RARELY(!is_plain(cpu, source, size, M68K_READ)) ||
        RARELY(!is_plain(cpu, target, size, M68K_WRITE)))
        return m68k_run_checked(cpu, op, budget);
    advance(cpu, &op->source, from);
    advance(cpu, &op->target, to);
    uint32_t value = load_plain(cpu, source, size);
    set_logic_flags(&cpu->state.flags, value, size);
    store_plain(cpu, target, value, size);
    return run_next(cpu, op, budget);
}

#define COPY_SIZES(name, from, to)                                                                 \
    SPECIALISE(name##_byte, run_copy, from, to, BYTE)                                              \
    SPECIALISE(name##_word, run_copy, from, to, WORD)                                              \
    SPECIALISE(name##_long, run_copy, from, to, LONG)                                              \
    static Handler *const name[] = {name##_byte, name##_word, name##_long}

COPY_SIZES(offset_to_offset, OFFSET, OFFSET);
COPY_SIZES(offset_to_stepping, OFFSET, STEPPING);
COPY_SIZES(offset_to_indexed, OFFSET, INDEXED);
COPY_SIZES(stepping_to_offset, STEPPING, OFFSET);
COPY_SIZES(stepping_to_stepping, STEPPING, STEPPING);
COPY_SIZES(indexed_to_offset, INDEXED, OFFSET);
COPY_SIZES(indexed_to_stepping, INDEXED, STEPPING);
COPY_SIZES(indexed_to_indexed, INDEXED, INDEXED);

/* run_copy finds both addresses first, so it must not get a source that moves the target. */
static void choose_copy_handler(Op *op)
{
    static Handler *const *const copies[MODE_COUNT][MODE_COUNT] = {
        [OFFSET] = {NULL, offset_to_offset, offset_to_stepping, offset_to_indexed},
        [STEPPING] = {NULL, stepping_to_offset, stepping_to_stepping, NULL},
        [INDEXED] = {NULL, indexed_to_offset, indexed_to_stepping, indexed_to_indexed},
    };
    Handler *const *by_size = copies[op->source.mode][op->target.mode];
    if (by_size && !(op->source.mode == STEPPING && op->source.base == op->target.base))
        op->run = by_size[op->size / 2];
}

void m68k_decode_move(Decoder *decoder)
{
    Op *op = decoder->op;
    Ea to = ea_of(decoder->opcode >> 6 & 7, high_number(decoder));
    if (to > EA_ABSOLUTE_LONG || (to == EA_AN && op->size == BYTE)) {
        m68k_decode_illegal(decoder);
        return;
    }
    /* The decrement of a target overlaps the prefetch, and so is free. */
    op->cycles = 4 + m68k_ea_cycles(to == EA_PREDECREMENT ? EA_INDIRECT : to, op->size);
    op->source = m68k_main_operand(decoder);
    op->target = m68k_decode_ea(decoder, to, high_number(decoder));
    m68k_set_operation(op, to == EA_AN ? &MOVEA : &MOVE);
    choose_copy_handler(op);
}

void m68k_decode_moveq(Decoder *decoder)
{
    Op *op = decoder->op;
    op->cycles = 4;
    op->source = constant_operand(sign_extend(decoder->opcode, BYTE));
    op->target = register_operand(D0 + high_number(decoder));
    m68k_set_operation(op, &MOVE);
}

static void execute_clr(M68k *cpu, const Op *op)
{
    overwrite_operand(cpu, &op->target, 0, op->size);
    set_logic_flags(&cpu->state.flags, 0, op->size);
}

void m68k_decode_clr(Decoder *decoder)
{
    m68k_decode_unary(decoder, &MOVE, 0);
    decoder->op->execute = execute_clr;
}

static void decode_in_register(Decoder *decoder, const Operation *operation)
{
    Op *op = decoder->op;
    op->cycles = 4;
    op->source = op->target = register_operand(D0 + low_number(decoder));
    m68k_set_operation(op, operation);
}

void m68k_decode_ext(Decoder *decoder)
{
    decode_in_register(decoder, &EXT);
}

void m68k_decode_swap(Decoder *decoder)
{
    decode_in_register(decoder, &SWAP);
}

static void execute_exg(M68k *cpu, const Op *op)
{
    uint32_t *r = cpu->state.r;
    uint32_t source = r[op->source.base];
    r[op->source.base] = r[op->target.base];
    r[op->target.base] = source;
}

static int run_exg(M68k *cpu, Op *op, int budget)
{
    execute_exg(cpu, op);
    return run_next(cpu, op, budget);
}

void m68k_decode_exg(Decoder *decoder)
{
    Op *op = decoder->op;
    bool both_address = (decoder->opcode & 0xF8) == 0x48;
    op->cycles = 6;
    op->source = register_operand((both_address ? A0 : D0) + high_number(decoder));
    op->target = register_operand(decoder->opcode & 15);
    op->execute = execute_exg;
    op->run = run_exg;
}

static void execute_movep_store(M68k *cpu, const Op *op)
{
    uint32_t address = locate(cpu, &op->target, OFFSET);
    for (int i = 0; i < op->size; i++)
        m68k_store(cpu, address + 2 * i, cpu->state.r[op->source.base] >> 8 * (op->size - 1 - i),
                   BYTE);
}

static void execute_movep_load(M68k *cpu, const Op *op)
{
    uint32_t address = locate(cpu, &op->source, OFFSET);
    uint32_t value = 0;
    for (int i = 0; i < op->size; i++)
        value = value << 8 | m68k_load(cpu, address + 2 * i, BYTE);
    overwrite_operand(cpu, &op->target, value, op->size);
}

void m68k_decode_movep(Decoder *decoder)
{
    Op *op = decoder->op;
    bool stores = decoder->opcode & 0x80;
    Operand memory = m68k_decode_ea(decoder, EA_DISPLACEMENT, low_number(decoder));
    Operand data = register_operand(D0 + high_number(decoder));
    op->cycles = op->size == LONG ? 24 : 16;
    op->source = stores ? data : memory;
    op->target = stores ? memory : data;
    op->execute = stores ? execute_movep_store : execute_movep_load;
}
