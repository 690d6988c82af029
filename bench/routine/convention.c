#include "bench/routine/convention.h"

typedef struct {
    const char *name;
    int number, shift, bits;
} Register;

static const Register m68k_registers[] = {
    {"d0", 0, 0, 32},  {"d1", 1, 0, 32},  {"d2", 2, 0, 32},  {"d3", 3, 0, 32},
    {"d4", 4, 0, 32},  {"d5", 5, 0, 32},  {"d6", 6, 0, 32},  {"d7", 7, 0, 32},
    {"a0", 8, 0, 32},  {"a1", 9, 0, 32},  {"a2", 10, 0, 32}, {"a3", 11, 0, 32},
    {"a4", 12, 0, 32}, {"a5", 13, 0, 32}, {"a6", 14, 0, 32}, {0},
};

static const Register z80_registers[] = {
    {"a", Z80_AF, 8, 8},   {"f", Z80_AF, 0, 8},
    {"b", Z80_BC, 8, 8},   {"c", Z80_BC, 0, 8},
    {"d", Z80_DE, 8, 8},   {"e", Z80_DE, 0, 8},
    {"h", Z80_HL, 8, 8},   {"l", Z80_HL, 0, 8},
    {"bc", Z80_BC, 0, 16}, {"de", Z80_DE, 0, 16},
    {"hl", Z80_HL, 0, 16}, {"ix", Z80_IX, 0, 16},
    {"iy", Z80_IY, 0, 16}, {0},
};

static int int_bits(const Target *target)
{
    return 8 * target->pointer_bytes;
}

static const Register *find_register(const Target *target, const char *name, GError **error)
{
    const Register *registers = target == &z80_target ? z80_registers : m68k_registers;
    const char *names[REGISTER_COUNT_MAX + 1] = {NULL};
    for (size_t i = 0; registers[i].name != NULL; i++) {
        if (strcmp(registers[i].name, name) == 0)
            return &registers[i];
        names[i] = registers[i].name;
    }
    g_autofree char *all = g_strjoinv(", ", (char **)names);
    (void)fail(error, "unknown register \"%.80s\"; the choices are %s", name, all);
    return NULL;
}

static bool load(Inputs *inputs, const Register *to, uint32_t value, GError **error)
{
    uint32_t mask = UINT32_MAX >> (32 - to->bits) << to->shift;
    if (inputs->registers[to->number].mask & mask)
        return fail(error, "two arguments go in register %s", to->name);
    inputs->registers[to->number].mask |= mask;
    inputs->registers[to->number].bits |= value << to->shift & mask;
    return true;
}

static bool push(const Target *target, Inputs *inputs, uint32_t value, int bits, GError **error)
{
    /* The 68000's stack stays even, and a byte is then the low half of a word. */
    int size = target->big_endian ? MAX(bits / 8, 2) : bits / 8;
    if (inputs->stacked_bytes + size > STACKED_BYTES_MAX)
        return fail(error, "the arguments take more than %d bytes of stack", STACKED_BYTES_MAX);
    target_store(target, inputs->stacked + inputs->stacked_bytes, value, size);
    inputs->stacked_bytes += size;
    return true;
}

/* The register for an argument, or NULL for the stack. */
static const char *z80_register_for(int position, int bits, int first_bits)
{
    if (position == 0)
        return bits == 8 ? "a" : "hl";
    if (position == 1 && bits == 16 && first_bits <= 16)
        return "de";
    return position == 1 && bits == 8 && first_bits == 8 ? "l" : NULL;
}

static bool place_by_position(const Target *target, const Argument *argument, int position,
                              int *first_bits, Inputs *inputs, GError **error)
{
    int bits = argument->bits > 0 ? argument->bits : int_bits(target);
    *first_bits = position == 0 ? bits : *first_bits;
    const char *name = target == &z80_target ? z80_register_for(position, bits, *first_bits) : NULL;
    uint32_t value;
    if (!argument_bits(argument, bits, &value, error))
        return false;
    if (name == NULL)
        return push(target, inputs, value, bits, error);
    if (bits == 32)
        return load(inputs, find_register(target, "hl", NULL), value >> 16, error) &&
               load(inputs, find_register(target, "de", NULL), value, error);
    return load(inputs, find_register(target, name, NULL), value, error);
}

static bool place_by_name(const Target *target, const Argument *argument, Inputs *inputs,
                          GError **error)
{
    const Register *named = find_register(target, argument->register_name, error);
    uint32_t value;
    if (named == NULL)
        return false;
    if (argument->bits > 0)
        return fail(error, "the argument %s has a register, so it takes no width", argument->text);
    return argument_bits(argument, named->bits, &value, error) && load(inputs, named, value, error);
}

bool convention_place(const Target *target, const GArray *arguments, Inputs *inputs, GError **error)
{
    int position = 0, first_bits = 0;
    *inputs = (Inputs){0};
    for (guint i = 0; i < arguments->len; i++) {
        const Argument *argument = &g_array_index(arguments, Argument, i);
        if (!(argument->register_name != NULL
                  ? place_by_name(target, argument, inputs, error)
                  : place_by_position(target, argument, position++, &first_bits, inputs, error)))
            return false;
    }
    return true;
}

void convention_take_result(const Target *target, IntegerType type, const CallResult *result,
                            Cost *cost)
{
    if (type.bits == 0)
        type = (IntegerType){int_bits(target), true};
    uint64_t top_bit = UINT64_C(1) << (type.bits - 1);
    uint64_t value = (type.bits == 8 ? result->byte_value : result->value) & (2 * top_bit - 1);
    cost->has_value = true;
    cost->value_bits = type.bits;
    cost->is_signed = type.is_signed;
    cost->value = type.is_signed ? (value ^ top_bit) - top_bit : value;
    cost->value_register = target != &z80_target ? "d0"
                           : type.bits == 8      ? "a"
                           : type.bits == 16     ? "de"
                                                 : "hlde";
}
