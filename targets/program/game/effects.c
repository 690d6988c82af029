#include "targets/program/game/effects.h"

enum { REGISTER_NAMES_MAX = 32 };

/* How to read one function's arguments, if it is a stub, or else its result. */
typedef struct {
    const char *name;
    bool is_stub;
    Signature signature; /* no name if there is none */
    Convention convention;
    Inputs places[PARAMETERS_MAX]; /* for each parameter, ones in the bits that hold it */
    int count;                     /* of those */
    GPtrArray *named;              /* of Expression: the "value" lines, over the registers */
} Reading;

typedef struct {
    const Reading *reading;
    int count;
    int64_t values[PARAMETERS_MAX];
} Effect;

struct Effects {
    EffectSource sources[2], own;
    GHashTable *readings; /* by interned name */
    GArray *seen;         /* of Effect */
};

static void reading_free(gpointer reading)
{
    g_ptr_array_unref(((Reading *)reading)->named);
    g_free(reading);
}

static const Signature *signature_named(const Image *image, const char *name)
{
    const Signature *best = NULL;
    for (guint i = 0; i < image->signatures->len; i++) {
        const Signature *signature = &g_array_index(image->signatures, Signature, i);
        if (signature->name == name && (best == NULL || best->is_declaration || best->is_local))
            best = signature;
    }
    return best;
}

static bool is_readable(ValueType type)
{
    return type.kind != VALUE_VOID && type.kind != VALUE_STRUCT && type.bytes > 0;
}

/* Passing all ones as one argument, and zeros as the others, shows where it goes. */
static void find_places(Reading *reading)
{
    Signature plain = reading->signature;
    for (int i = 0; i < plain.count; i++) {
        if (!is_readable(plain.parameters[i]))
            return;
        plain.parameters[i].kind = VALUE_UNSIGNED;
    }
    for (int i = 0; i < plain.count; i++) {
        Passed passed[PARAMETERS_MAX] = {0};
        passed[i].value = -1;
        if (!callee_pass(&(Callee){reading->convention, &plain, 0}, passed, plain.count,
                         &reading->places[i], NULL))
            return;
    }
    reading->count = plain.count;
}

static Reading *reading_for(Effects *effects, const char *name)
{
    Reading *reading = g_hash_table_lookup(effects->readings, name);
    if (reading != NULL)
        return reading;
    const Image *image = effects->own.image;
    reading = g_new0(Reading, 1);
    reading->name = name;
    reading->convention = image->convention;
    reading->named = g_ptr_array_new_with_free_func((GDestroyNotify)expression_free);
    g_hash_table_insert(effects->readings, (gpointer)name, reading);
    const Signature *signature = signature_named(effects->sources[0].image, name);
    signature = signature != NULL ? signature : signature_named(effects->sources[1].image, name);
    if (signature == NULL)
        return reading;
    const Signature *own = signature_named(image, name);
    reading->signature = *signature;
    /* A result may have become wider or narrower, and still be the same number. */
    if (own != NULL && is_readable(signature->result))
        reading->signature.result = own->result;
    if (image->toolchain->apply_signature != NULL)
        image->toolchain->apply_signature(own != NULL ? own : signature, &reading->convention);
    find_places(reading);
    return reading;
}

Effects *effects_new(const EffectSource sources[2], int own, GError **error)
{
    Effects *effects = g_new(Effects, 1);
    *effects = (Effects){{sources[0], sources[1]},
                         sources[own],
                         g_hash_table_new_full(NULL, NULL, NULL, reading_free),
                         g_array_new(FALSE, FALSE, sizeof(Effect))};
    const Image *image = sources[own].image;
    const GameFile *file = sources[sources[own].file->values->len > 0 ? own : !own].file;
    const char *names[REGISTER_NAMES_MAX + 1] = {0};
    for (int i = 0; image->machine->cpu->registers[i].name != NULL; i++)
        names[i] = image->machine->cpu->registers[i].name;
    for (guint i = 0; i < file->values->len; i++) {
        const GameValue *value = &g_array_index(file->values, GameValue, i);
        Expression *bound = expression_bind(value->value, image, names, error);
        if (bound == NULL) {
            (void)fail_at(error, file->path, value->line);
            effects_free(effects);
            return NULL;
        }
        g_ptr_array_add(reading_for(effects, value->function)->named, bound);
    }
    return effects;
}

void effects_free(Effects *effects)
{
    g_hash_table_unref(effects->readings);
    g_array_unref(effects->seen);
    g_free(effects);
}

void effects_clear(Effects *effects)
{
    g_array_set_size(effects->seen, 0);
}

/* Two builds keep things at different addresses, so of a pointer only null or not counts. */
static int64_t comparable(uint64_t bits, ValueType type)
{
    uint64_t value = value_extended(bits, type);
    return type.kind == VALUE_POINTER ? value != 0 : (int64_t)value;
}

static uint64_t read_argument(const Inputs *place, const Guest *guest, const Registers *registers)
{
    const Cpu *cpu = guest_image(guest)->machine->cpu;
    const uint8_t *first = memchr(place->stacked, UINT8_MAX, place->stacked_bytes);
    if (first != NULL) {
        uint32_t offset = first - place->stacked, end = offset;
        while (end < place->stacked_bytes && place->stacked[end] != 0)
            end++;
        return memory_read_number(guest_memory(guest), registers->sp + cpu->pointer_bytes + offset,
                                  (int)(end - offset));
    }
    uint64_t value = 0;
    for (int i = REGISTERS_MAX - 1; i >= 0; i--) {
        uint32_t bits = place->registers[i].bits;
        if (bits != 0)
            value = value << __builtin_popcount(bits) |
                    (registers->values[i] & bits) >> __builtin_ctz(bits);
    }
    return value;
}

static void read_named(Effect *effect, const Registers *registers)
{
    const Reading *reading = effect->reading;
    int64_t values[REGISTER_NAMES_MAX], *next = values;
    for (const Register *named = reading->convention.cpu->registers; named->name != NULL; named++)
        *next++ = (registers->values[named->number] & register_mask(named)) >> named->shift;
    for (guint i = 0; i < MIN(reading->named->len, PARAMETERS_MAX); i++)
        effect->values[effect->count++] = expression_value(reading->named->pdata[i], values);
}

void effects_add_stub(Effects *effects, const Guest *guest, const Stub *stub)
{
    Reading *reading = reading_for(effects, stub->name);
    Registers registers = guest_registers(guest);
    Effect effect = {.reading = reading};
    reading->is_stub = true;
    read_named(&effect, &registers);
    for (int i = 0; reading->named->len == 0 && i < reading->count; i++)
        effect.values[effect.count++] =
            comparable(read_argument(&reading->places[i], guest, &registers),
                       reading->signature.parameters[i]);
    g_array_append_val(effects->seen, effect);
}

static bool has_result(const Reading *reading)
{
    ValueType type = reading->signature.result;
    return is_readable(type) && !convention_returns_in_memory(&reading->convention, 8 * type.bytes);
}

void effects_add_return(Effects *effects, const Call *call, const Registers *after)
{
    if (call->function == NULL)
        return;
    const char *name = expression_as_name(call->function);
    const Reading *reading =
        reading_for(effects, name != NULL ? name : g_intern_string("a call by address"));
    ValueType type = reading->signature.result;
    Effect effect = {.reading = reading};
    read_named(&effect, after);
    if (effect.count == 0 && has_result(reading))
        effect.values[effect.count++] =
            comparable(convention_result(&reading->convention, after, 8 * type.bytes), type);
    if (effect.count > 0 && !reading->is_stub)
        g_array_append_val(effects->seen, effect);
}

static const Effect *effect_at(const Effects *effects, guint index)
{
    return index < effects->seen->len ? &g_array_index(effects->seen, Effect, index) : NULL;
}

static char *describe(const Effect *effect)
{
    if (effect == NULL)
        return g_strdup("nothing more");
    bool is_stub = effect->reading->is_stub;
    GString *text = g_string_new(effect->reading->name);
    g_string_append(text, is_stub ? "(" : " returns ");
    for (int i = 0; i < effect->count; i++)
        g_string_append_printf(text, "%s%" G_GINT64_FORMAT, i > 0 ? ", " : "", effect->values[i]);
    return g_string_free(g_string_append(text, is_stub ? ")" : ""), FALSE);
}

/* A function that was renamed still returns the same. */
static bool are_alike(const Effect *one, const Effect *other)
{
    return one != NULL && other != NULL && one->reading->is_stub == other->reading->is_stub &&
           (!one->reading->is_stub || one->reading->name == other->reading->name) &&
           one->count == other->count &&
           memcmp(one->values, other->values, one->count * sizeof *one->values) == 0;
}

bool effects_compare(const Effects *expected, const Effects *got, GError **error)
{
    for (guint i = 0; i < MAX(expected->seen->len, got->seen->len); i++) {
        const Effect *old = effect_at(expected, i), *new = effect_at(got, i);
        if (are_alike(old, new))
            continue;
        g_autofree char *old_text = describe(old), *new_text = describe(new);
        bool of_stub =
            (old != NULL && old->reading->is_stub) || (new != NULL &&new->reading->is_stub);
        return fail_as(error, ERROR_WRONG_CODE, "%s; expected %s; got %s",
                       of_stub ? "the calls of stubs differ" : "the result differs", old_text,
                       new_text);
    }
    return true;
}

/* Words that its name follows, or NULL if all was read. */
static const char *what_is_unread(const Reading *reading)
{
    const Signature *signature = &reading->signature;
    if (reading->named->len > 0)
        return NULL;
    if (!reading->is_stub &&
        (signature->name == NULL || (signature->result.kind != VALUE_VOID && !has_result(reading))))
        return "any result of";
    if (!reading->is_stub)
        return signature->result.kind == VALUE_POINTER ? "what is pointed at by the result of"
                                                       : NULL;
    if (signature->name == NULL || signature->is_variadic || reading->count < signature->count)
        return "the arguments of";
    for (int i = 0; i < signature->count; i++) {
        if (signature->parameters[i].kind == VALUE_POINTER)
            return "what is pointed at by the arguments of";
    }
    return NULL;
}

void effects_list_unchecked(const Effects *effects, GPtrArray *phrases)
{
    GHashTableIter each;
    g_hash_table_iter_init(&each, effects->readings);
    for (gpointer reading; g_hash_table_iter_next(&each, NULL, &reading);) {
        const char *what = what_is_unread(reading);
        g_autofree char *phrase = g_strjoin(" ", what, ((Reading *)reading)->name, NULL);
        if (what != NULL && !g_ptr_array_find(phrases, g_intern_string(phrase), NULL))
            g_ptr_array_add(phrases, (gpointer)g_intern_string(phrase));
    }
}
