#include "targets/program/game/call.h"

#include "targets/toolchains/image/lookup.h"

enum { ARGUMENTS_MAX = 64 };

static void clear_argument(gpointer data)
{
    Argument *argument = data;
    g_clear_pointer(&argument->target.address, expression_free);
    g_clear_pointer(&argument->value, expression_free);
}

static bool read_argument(const char **text, Call *call, GError **error)
{
    if (call->arguments->len == ARGUMENTS_MAX)
        return fail(error, "the limit is %d arguments", ARGUMENTS_MAX);
    g_array_set_size(call->arguments, call->arguments->len + 1);
    Argument *argument = &g_array_index(call->arguments, Argument, call->arguments->len - 1);
    skip_token(text, "%"); /* as in %d0 */
    const char *start = *text;
    if (!sized_address_read(text, &argument->target, error))
        return false;
    if (skip_token(text, "=")) {
        argument->value = expression_read(text, error);
        if (argument->value == NULL || !width_read(text, &argument->bits, error))
            return false;
    } else {
        *argument = (Argument){.value = argument->target.address, .bits = argument->target.bits};
    }
    g_autofree char *typed = g_strndup(start, *text - start);
    argument->text = g_intern_string(g_strstrip(typed));
    if (argument->target.address == NULL)
        return true;
    if (argument->bits > 0)
        return fail(error, "the argument %s has a register or a place, so its value takes no width",
                    argument->text);
    return argument->target.bits > 0 || expression_may_have_type(argument->target.address) ||
           fail(error, "the argument %s sets memory, so it needs a width, as in lives:8 = 3",
                argument->text);
}

static Call *call_new(void)
{
    Call call = {.arguments = g_array_new(FALSE, TRUE, sizeof(Argument))};
    g_array_set_clear_func(call.arguments, clear_argument);
    return g_memdup2(&call, sizeof call);
}

Call *call_storing(Expression *place, GBytes *bytes)
{
    Call *call = call_new();
    call->place = place;
    call->bytes = bytes;
    return call;
}

void call_free(Call *call)
{
    g_clear_pointer(&call->place, expression_free);
    g_clear_pointer(&call->bytes, g_bytes_unref);
    g_clear_pointer(&call->function, expression_free);
    g_array_unref(call->arguments);
    g_free(call);
}

static bool read_call(const char *text, Call *call, GError **error)
{
    if (strchr(text, '(') == NULL && strchr(text, '=') != NULL)
        return read_argument(&text, call, error) && is_at_end(text, error);
    if (!skip_token(&text, "(")) {
        call->function = expression_read(&text, error);
        if (call->function == NULL)
            return false;
        if (!skip_token(&text, "("))
            return is_at_end(text, error);
    }
    if (skip_token(&text, ")"))
        return is_at_end(text, error);
    do {
        if (!read_argument(&text, call, error))
            return false;
    } while (skip_token(&text, ","));
    if (!skip_token(&text, ")"))
        return is_at_end(text, error) && fail(error, "a \")\" is missing");
    return is_at_end(text, error);
}

Call *call_parse(const char *text, GError **error)
{
    g_autoptr(Call) call = call_new();
    return read_call(text, call, error) ? g_steal_pointer(&call) : NULL;
}

Call *call_from_words(const char *function, const char *const *arguments, GError **error)
{
    g_autoptr(Call) call = call_new();
    call->function = expression_read(&function, error);
    if (call->function == NULL || !is_at_end(function, error))
        return NULL;
    for (; *arguments != NULL; arguments++) {
        const char *text = *arguments;
        if (!read_argument(&text, call, error) || !is_at_end(text, error)) {
            g_prefix_error(error, "the argument \"%.80s\": ", *arguments);
            return NULL;
        }
    }
    return g_steal_pointer(&call);
}

void call_list_labels(const Call *call, const char *const *variables, GPtrArray *labels)
{
    if (call->function != NULL)
        expression_list_labels(call->function, NULL, labels);
    if (call->place != NULL)
        expression_list_labels(call->place, NULL, labels);
    for (guint i = 0; i < call->arguments->len; i++) {
        const Argument *argument = &g_array_index(call->arguments, Argument, i);
        expression_list_labels(argument->value, variables, labels);
        if (argument->target.address != NULL)
            expression_list_labels(argument->target.address, NULL, labels);
    }
}

typedef struct {
    Expression *value;
    int bits;
    const Register *in_register;
    Expression *address; /* if it goes to memory */
    Variable variable;
} BoundArgument;

struct BoundCall {
    Callee callee;
    bool calls;
    uint32_t entry, place;
    GBytes *bytes;
    guint count;
    int bank; /* of the function, as in a Symbol */
    BoundArgument arguments[];
};

void bound_call_free(BoundCall *call)
{
    for (guint i = 0; i < call->count; i++) {
        g_clear_pointer(&call->arguments[i].value, expression_free);
        g_clear_pointer(&call->arguments[i].address, expression_free);
    }
    g_clear_pointer(&call->bytes, g_bytes_unref);
    g_free(call);
}

static bool bind_memory(const SizedAddress *target, const Image *image,
                        const char *const *variables, BoundArgument *bound, GError **error)
{
    const char *names[CALL_VARIABLES_MAX + 1] = {0};
    for (int i = 0; variables != NULL && variables[i] != NULL; i++)
        names[i] = image_find(image, variables[i], NULL) == NULL ? variables[i] : "";
    bound->address =
        sized_address_bind(target, image, names, &bound->variable, &(Member){0}, error);
    bound->bits = __builtin_popcount(bound->variable.mask);
    return bound->address != NULL;
}

static bool bind_argument(const Argument *argument, const Image *image,
                          const char *const *variables, BoundArgument *bound, GError **error)
{
    *bound = (BoundArgument){expression_bind(argument->value, image, variables, error),
                             .bits = argument->bits};
    if (bound->value == NULL || argument->target.address == NULL)
        return bound->value != NULL;
    const char *name = expression_as_name(argument->target.address);
    if (argument->target.bits > 0 || name == NULL || strchr(name, '.') != NULL)
        return bind_memory(&argument->target, image, variables, bound, error);
    bound->in_register = cpu_register(image->machine->cpu, name, error);
    if (bound->in_register != NULL || image_find(image, name, NULL) == NULL)
        return bound->in_register != NULL;
    g_clear_error(error);
    return bind_memory(&argument->target, image, variables, bound, NULL) ||
           fail(error, "%s is in memory, so it needs a width, as in %s:8", name, name);
}

static bool place_arguments(const BoundCall *call, const int64_t *values, Inputs *inputs,
                            GError **error)
{
    Passed passed[ARGUMENTS_MAX];
    int count = 0;
    for (guint i = 0; i < call->count; i++) {
        const BoundArgument *argument = &call->arguments[i];
        int64_t value = expression_value(argument->value, values);
        if (argument->in_register != NULL &&
            !inputs_set_register(inputs, argument->in_register, value, error))
            return false;
        if (argument->in_register == NULL && argument->address == NULL)
            passed[count++] = (Passed){value, argument->bits};
    }
    return !call->calls || callee_pass(&call->callee, passed, count, inputs, error);
}

/* As "x << 8" is in a byte. */
static bool is_cut_to_a_constant(const Expression *expression, int bits)
{
    static const int samples[] = {1, 2, 77, 190, 255};
    int64_t values[CALL_VARIABLES_MAX], first = expression_value(expression, NULL);
    uint64_t changed_bits = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(samples); i++) {
        for (int variable = 0; variable < CALL_VARIABLES_MAX; variable++)
            values[variable] = samples[i];
        changed_bits |= expression_value(expression, values) ^ first;
    }
    return changed_bits != 0 && changed_bits << (64 - bits) == 0;
}

/* A variable is cut to its width, as in C. Losing all of it is a slip, as is a constant that does
 * not fit. */
static bool check_fit(const BoundCall *call, const Argument *typed, const BoundArgument *argument,
                      GError **error)
{
    int64_t value = expression_value(argument->value, NULL);
    int bits = argument->in_register != NULL    ? argument->in_register->bits
               : argument->bits > 0             ? argument->bits
               : call->callee.signature == NULL ? 8 * call->callee.convention.int_bytes
                                                : 64;
    return bits == 64 ||
           (expression_is_constant(argument->value)
                ? value < INT64_C(1) << bits && value >= -(INT64_C(1) << (bits - 1))
                : !is_cut_to_a_constant(argument->value, bits)) ||
           fail(error, "the argument %s does not fit %d bits", typed->text, bits);
}

static bool find_entry(const Expression *function, const Image *image, int64_t *entry, int *bank,
                       GError **error)
{
    const char *name = expression_as_name(function);
    if (name == NULL)
        return expression_evaluate(function, image, entry, error);
    const Symbol *symbol = image_find_code(image, name, error);
    *entry = symbol != NULL ? (int64_t)symbol->address : 0;
    *bank = symbol != NULL ? symbol->bank : 0;
    return symbol != NULL;
}

BoundCall *call_bind(const Call *call, const Image *image, const char *const *variables,
                     GError **error)
{
    guint count = call->arguments->len;
    g_autoptr(BoundCall) bound = g_malloc0(sizeof(BoundCall) + count * sizeof(BoundArgument));
    int64_t entry = 0, place = 0;
    int bank = 0;
    if ((call->function != NULL && !find_entry(call->function, image, &entry, &bank, error)) ||
        (call->place != NULL && !expression_evaluate(call->place, image, &place, error)))
        return NULL;
    GBytes *bytes = call->bytes != NULL ? g_bytes_ref(call->bytes) : NULL;
    *bound = (BoundCall){
        callee_at(image, entry), call->function != NULL, entry, place, bytes, count, bank};
    for (guint i = 0; i < count; i++) {
        const Argument *argument = &g_array_index(call->arguments, Argument, i);
        if (!bind_argument(argument, image, variables, &bound->arguments[i], error) ||
            !check_fit(bound, argument, &bound->arguments[i], error) ||
            !(bound->calls || bound->arguments[i].address != NULL ||
              fail(error, "%s has no function to go to", argument->text)))
            return NULL;
    }
    return place_arguments(bound, NULL, &(Inputs){0}, error) ? g_steal_pointer(&bound) : NULL;
}

bool bound_call_uses(const BoundCall *call, int variable)
{
    for (guint i = 0; i < call->count; i++) {
        const BoundArgument *argument = &call->arguments[i];
        if (expression_uses(argument->value, variable) ||
            (argument->address != NULL && expression_uses(argument->address, variable)))
            return true;
    }
    return false;
}

uint32_t bound_call_entry(const BoundCall *call)
{
    return call->entry;
}

const Callee *bound_call_callee(const BoundCall *call)
{
    return &call->callee;
}

static bool is_preset(const BoundArgument *argument)
{
    return argument->address != NULL && expression_is_constant(argument->address) &&
           expression_is_constant(argument->value);
}

void bound_call_list_presets(const BoundCall *bound, const Call *call, const Image *image,
                             GArray *presets)
{
    for (guint i = 0; i < bound->count; i++) {
        const Argument *typed = &g_array_index(call->arguments, Argument, i);
        const BoundArgument *argument = &bound->arguments[i];
        if (!is_preset(argument) ||
            !range_holds(machine_board(image->machine)->ram, argument->variable.address))
            continue;
        int64_t value = expression_value(argument->value, NULL);
        g_autoptr(GPtrArray) labels = g_ptr_array_new();
        expression_list_labels(typed->value, NULL, labels);
        if (labels->len > 0 && (range_holds(image->ram, value) || range_holds(image->rom, value)))
            continue;
        g_autofree char *name = g_strndup(typed->text, strcspn(typed->text, ":="));
        /* A value is taken for the middle of its range, and keeps its sign in any type. */
        int64_t half = INT64_C(1) << (argument->bits - 1);
        bool is_signed =
            value < 0 || argument->variable.is_signed || (argument->bits > 8 && value < half);
        int64_t high = MIN(MAX(2 * ABS(value), 1), (is_signed ? half : 2 * half) - 1);
        Preset preset = {g_intern_string(g_strstrip(name)), argument->variable, value,
                         value < 0 ? -high : 0, .high = high};
        g_array_append_val(presets, preset);
    }
}

bool variable_store(const Variable *variable, Guest *guest, int64_t value, GError **error)
{
    uint32_t bits = variable_encode(variable, value);
    if (variable_is_bit_field(variable))
        bits |= memory_read_number(guest_memory(guest), variable->address, variable->bits / 8) &
                ~variable->mask;
    return guest_store(guest, variable->address, bits, variable->bits / 8, error);
}

static bool store(const BoundArgument *argument, Guest *guest, const int64_t *values,
                  const GArray *varied, GError **error)
{
    Variable variable = argument->variable;
    variable.address = expression_value(argument->address, values);
    int64_t value = expression_value(argument->value, values);
    for (guint i = 0; varied != NULL && i < varied->len; i++) {
        const Preset *preset = &g_array_index(varied, Preset, i);
        if (preset->variable.address == variable.address &&
            preset->variable.mask == variable.mask && is_preset(argument))
            value = preset->value;
    }
    return variable_store(&variable, guest, value, error);
}

bool call_make(const BoundCall *call, Guest *guest, const int64_t *values, CallResult *result,
               GError **error)
{
    return call_make_varied(call, guest, values, NULL, result, error);
}

bool call_make_varied(const BoundCall *call, Guest *guest, const int64_t *values,
                      const GArray *varied, CallResult *result, GError **error)
{
    *result = (CallResult){0};
    gsize size = 0;
    const uint8_t *bytes = call->bytes != NULL ? g_bytes_get_data(call->bytes, &size) : NULL;
    for (gsize i = 0; i < size; i++) {
        if (!guest_store(guest, call->place + i, bytes[i], 1, error))
            return false;
    }
    for (guint i = 0; i < call->count; i++) {
        const BoundArgument *argument = &call->arguments[i];
        if (argument->address != NULL && !store(argument, guest, values, varied, error))
            return false;
    }
    Inputs inputs = {0};
    if (!call->calls || !place_arguments(call, values, &inputs, error))
        return !call->calls;
    if (!guest_select_bank(guest, call->entry, call->bank, error))
        return false;
    guest_options(guest)->inputs = &inputs;
    bool returned = guest_call(guest, call->entry, result, error);
    guest_options(guest)->inputs = NULL;
    return returned;
}
