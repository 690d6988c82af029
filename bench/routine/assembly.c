/* An assembly routine is entered directly, so it may keep to any convention or none. */
#include "bench/routine/convention.h"
#include "targets/disassemble.h"
#include "targets/support/process.h"

#define LABEL_PATTERN "^[ \\t]*([A-Za-z_][\\w.]*):"

static char *other_spelling(const char *name)
{
    return name[0] == '_' ? g_strdup(name + 1) : g_strconcat("_", name, NULL);
}

/* Something at this address must come from the file, or "malloc" would be found in any. */
static const Symbol *find_entry(const Image *image, const char *name)
{
    g_autofree char *other = other_spelling(name);
    const Symbol *found[] = {image_label(image, name), image_symbol(image, name),
                             image_label(image, other), image_symbol(image, other)};
    for (size_t i = 0; i < G_N_ELEMENTS(found); i++) {
        if (found[i] != NULL && found[i]->is_code && found[i]->address >= image->rom.start &&
            found[i]->address - image->rom.start < image->code_bytes)
            return found[i];
    }
    return NULL;
}

/* The Z80's linker sees only global names, so a local label is given one: its other spelling. */
static Image *build_with_alias(const Routine *routine, const BuildSettings *settings,
                               const GPtrArray *labels)
{
    g_autofree char *other = other_spelling(routine->name);
    bool as_typed = g_strv_contains(arguments_vector(labels), routine->name);
    g_autofree char *alias = g_strdup_printf("-D%s==%s", as_typed ? other : routine->name,
                                             as_typed ? routine->name : other);
    return routine_build(
        settings, &(Unit){routine->source, ROLE_SUBJECT, (const char *const[]){alias, NULL}}, NULL);
}

static Image *build(const Routine *routine, const BuildSettings *settings, GError **error)
{
    g_autoptr(Image) image =
        routine_build(settings, &(Unit){routine->source, ROLE_SUBJECT, NULL}, error);
    if (image == NULL || find_entry(image, routine->name) != NULL)
        return g_steal_pointer(&image);
    g_autoptr(GPtrArray) labels = routine_names_in_source(routine, LABEL_PATTERN);
    g_autoptr(Image) aliased = settings->machine->target == &z80_target
                                   ? build_with_alias(routine, settings, labels)
                                   : NULL;
    if (aliased != NULL && find_entry(aliased, routine->name) != NULL)
        return g_steal_pointer(&aliased);
    routine_fail_unknown(routine, labels, error);
    return NULL;
}

static uint64_t branch_target(const char *text)
{
    return g_regex_match_simple("^(j|d?b|djnz)\\S* (\\w+,)?0x\\w+( <.*>)?$", text, G_REGEX_RAW, 0)
               ? g_ascii_strtoull(strstr(text, "0x"), NULL, 16)
               : 0;
}

/* Assembly does not say where a routine ends. It is taken to be the first return or jump that no
 * earlier branch goes past. After a computed jump, the code up to the next label is its own. */
static uint32_t routine_bytes(const Image *image, const GArray *listing)
{
    uint64_t furthest = 0;
    uint32_t bytes = 0;
    for (guint i = 0; i < listing->len; i++) {
        const Instruction *instruction = &g_array_index(listing, Instruction, i);
        const char *text = instruction->text;
        uint64_t target = branch_target(text), end = instruction->address + instruction->size;
        bool ends = g_regex_match_simple("^(rt[ser]|ret[in]?|(jmp|bra\\S*|j[pr]) [^,]*)$", text,
                                         G_REGEX_RAW, 0);
        bool is_computed = text[0] == 'j' && target == 0;
        bool is_call = g_str_has_prefix(text, "jsr") || g_str_has_prefix(text, "bsr");
        const Symbol *landing = image_symbol_at(image, target);
        bool leaves = is_call || (landing != NULL && landing->address == target);
        furthest = leaves ? furthest : MAX(furthest, target);
        bytes += instruction->size;
        if (ends && furthest < end && (!is_computed || image_label_exactly_at(image, end) != NULL))
            break;
    }
    return bytes;
}

static bool measure_size(const Image *image, const Symbol *entry, Cost *cost, GError **error)
{
    Range range = {entry->address, image->rom.start + image->code_bytes};
    for (guint i = 0; i < image->symbols->len; i++) {
        uint64_t address = g_array_index(image->symbols, Symbol, i).address;
        range.end = address > range.start ? MIN(range.end, address) : range.end;
    }
    g_autoptr(GArray) listing = disassemble_range(image, range, error);
    cost->bytes = listing != NULL ? routine_bytes(image, listing) : 0;
    return listing != NULL;
}

bool time_assembly_routine(const Routine *routine, const BuildSettings *settings, Cost *cost,
                           GError **error)
{
    const Target *target = settings->machine->target;
    Inputs inputs;
    g_autoptr(Image) image = convention_place(target, routine->arguments, &inputs, error)
                                 ? build(routine, settings, error)
                                 : NULL;
    g_autoptr(Guest) guest = image != NULL ? routine_guest(routine, image, error) : NULL;
    if (guest == NULL)
        return false;
    const Symbol *entry = find_entry(image, routine->name);
    guest->inputs = &inputs;
    CallResult result;
    if (!guest_call(guest, entry->address, &result, error))
        return false;
    *cost = (Cost){.cycles = result.cycles, .breach = result.breach};
    convention_take_result(target, routine->returns, &result, cost);
    return measure_size(image, entry, cost, error);
}
