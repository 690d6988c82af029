#include "targets/program/game/live.h"

#include <inttypes.h>

#include "targets/toolchains/compile/build.h"

bool live_read_place(Live *live, LiveKind kind, const char *text, GError **error)
{
    const char *rest = text;
    live->kind = kind;
    if (!sized_address_read(&rest, &live->place, error))
        return false;
    if (kind == LIVE_COUNT && skip_token(&rest, "(")) {
        live->kind = LIVE_CALL;
        if (!skip_token(&rest, ")"))
            return fail(error, "the function that counts takes no arguments");
        return width_read(&rest, &live->place.bits, error) && is_at_end(rest, error);
    }
    return is_at_end(rest, error) && (live->place.bits > 0 || kind == LIVE_LIST ||
                                      expression_may_have_type(live->place.address) ||
                                      fail(error, "give its width in bits, as in %s:8", text));
}

static bool parse_place(const IniEntry *entry, void *field, GError **error)
{
    Live *live = field;
    if (live->kind != LIVE_UNKNOWN)
        return fail(error, "line %d already says how to count the bullets", live->line);
    live->line = entry->line;
    LiveKind kind = strcmp(entry->key, "flags") == 0  ? LIVE_FLAGS
                    : strcmp(entry->key, "list") == 0 ? LIVE_LIST
                                                      : LIVE_COUNT;
    return live_read_place(live, kind, entry->value, error);
}

static const IniField fields[] = {
    {"count", FIELD_CUSTOM, .parse = parse_place},
    {"flags", FIELD_CUSTOM, .parse = parse_place},
    {"list", FIELD_CUSTOM, .parse = parse_place},
    {"stride", FIELD_INTEGER, offsetof(Live, stride), 1, .max = LIVE_STRIDE_MAX},
    {"free", FIELD_INTEGER, offsetof(Live, free), G_MININT, .max = G_MAXINT},
    {"mask", FIELD_INTEGER, offsetof(Live, mask), 1, .max = G_MAXINT},
    {"lasting", FIELD_FLAG, .offset = offsetof(Live, is_lasting)},
    {"next", FIELD_INTEGER, offsetof(Live, next), 0, .max = LIVE_STRIDE_MAX},
    {"capacity", FIELD_INTEGER, offsetof(Live, capacity), 1, .max = CAPACITY_LIMIT},
    {0},
};

static bool check_complete(const Live *live, GError **error)
{
    if (live->kind == LIVE_UNKNOWN)
        return fail(error, "[live] needs a count, flags or a list");
    if (live->kind == LIVE_FLAGS && expression_has_index(live->place.address))
        return true;
    if (live->kind == LIVE_FLAGS && live->capacity == 0)
        return fail(error, "[live] needs the capacity: how many flags there are");
    if (live->kind == LIVE_LIST && live->next < 0)
        return fail(error, "a list needs \"next\": the offset of the pointer to the next bullet");
    return live->kind != LIVE_FLAGS || live->stride > 0 ||
           fail(error, "flags need a \"stride\": the bytes from one bullet's flag to the next");
}

bool live_read_section(const IniSection *section, Live *live, GError **error)
{
    return ini_section_bind(section, fields, live, error) &&
           (check_complete(live, error) || fail_at(error, section->path, section->line));
}

/* The array that the flags are in. */
typedef struct {
    int64_t first, stride, count; /* the count is from the first on; 0 if C leaves it open */
} Table;

static bool starts_an_array(const MemberStep *step)
{
    return step->name == NULL && step->index == 0 && step->count != 1;
}

static bool has_array_start(const Member *member)
{
    for (int i = 0; i < member->step_count; i++) {
        if (starts_an_array(&member->steps[i]))
            return true;
    }
    return false;
}

/* An index of 0 stands for all of its array, and any other picks one element. With no 0, the flags
 * run from the last index to the end. */
static bool find_table(const Member *member, const Live *live, Table *table, GError **error)
{
    bool has_start = has_array_start(member);
    *table = (Table){0};
    for (int i = member->step_count - 1; i >= 0; i--) {
        const MemberStep *step = &member->steps[i];
        if (has_start ? !starts_an_array(step) : step->name != NULL || table->stride > 0)
            continue;
        if (table->stride == 0)
            *table = (Table){step->index, step->stride, MAX(step->count - step->index, 0)};
        else if (step->stride == table->stride * table->count)
            table->count *= step->count;
        else
            return (live->stride > 0 && live->capacity > 0) ||
                   fail(error,
                        "its two arrays do not make one even table: give a stride and capacity "
                        "of %" PRId64 " and %" PRId64 " for the inner, or %u and %u for the outer",
                        table->stride, table->count, step->stride, step->count);
    }
    return true;
}

static bool take_table(Live *live, const Member *member, GError **error)
{
    Table table;
    if (!find_table(member, live, &table, error))
        return false;
    bool is_its_stride = live->stride == 0 || live->stride == table.stride;
    if (live->stride == 0 && table.stride > LIVE_STRIDE_MAX)
        return fail(error, "the limit of a stride is %d bytes", LIVE_STRIDE_MAX);
    if (live->stride == 0)
        live->stride = (int)table.stride;
    live->first_slot = is_its_stride ? (int)table.first : 0;
    if (is_its_stride && table.count > 0 &&
        (live->has_arrays_capacity ? live->capacity != table.count : live->capacity > table.count))
        return fail(error, "the array has %" PRId64 " slots, not %d: give that capacity",
                    table.count, live->capacity);
    if (live->capacity == 0 && is_its_stride && table.count > CAPACITY_LIMIT)
        return fail(error, "the array has %" PRId64 " slots, and the limit is %d", table.count,
                    CAPACITY_LIMIT);
    if (live->capacity == 0 && is_its_stride)
        live->capacity = (int)table.count;
    return (live->stride > 0 && live->capacity > 0) ||
           fail(error, "no array gives these flags a stride and a capacity, so give both");
}

bool live_guess_kind(Live *live, const Image *image, GError **error)
{
    Variable variable;
    Member member;
    if (live->kind != LIVE_COUNT || !expression_has_index(live->place.address))
        return true;
    if (!sized_address_find(&live->place, image, &variable, &member, error))
        return false;
    live->kind = has_array_start(&member) ? LIVE_FLAGS : LIVE_COUNT;
    return live->kind == LIVE_FLAGS || live->place.bits > 0 ||
           fail(error, "give a capacity if it is the first flag, or add :%d if it is the count",
                variable.bits);
}

bool live_find(const Live *live, const Image *image, Live *found, uint32_t *address, GError **error)
{
    *found = *live;
    found->place.address = NULL;
    if (live->kind == LIVE_LIST || live->kind == LIVE_CALL) {
        int64_t value = 0;
        bool is_known = expression_evaluate(live->place.address, image, &value, error);
        *address = value;
        return is_known;
    }
    Variable variable;
    Member member;
    if (!sized_address_find(&live->place, image, &variable, &member, error))
        return false;
    if (live->kind == LIVE_FLAGS && live->place.bits == 0 && member.step_count == 0)
        return fail(error, "give the width of one flag in bits, as in %s:8", member.variable->name);
    *address = variable.address;
    found->place.bits = variable.bits;
    found->free = (int)variable_encode(&variable, live->free);
    found->mask = (int)variable_encode(&variable, live->mask);
    if (live->kind == LIVE_FLAGS)
        return take_table(found, &member, error);
    return !variable_is_bit_field(&variable) ||
           fail(error, "a bit field can be a flag, but not the count");
}

uint32_t live_flag_mask(const Live *live)
{
    return (uint32_t)(live->mask & ((INT64_C(1) << live->place.bits) - 1));
}

static int most_live(const Live *live)
{
    return live->capacity > 0 ? live->capacity : CAPACITY_LIMIT;
}

bool live_check_count(const Live *live, int64_t count, GError **error)
{
    return count <= most_live(live) ||
           fail(error,
                "this counts %s%" PRId64 " bullets, and the %s is %d; is it the right place and "
                "width?",
                live->kind == LIVE_LIST ? "at least " : "", count,
                live->capacity > 0 ? "capacity" : "limit", most_live(live));
}

static bool is_in_use(const Live *live, Guest *guest, uint32_t address, int slot)
{
    uint32_t flag = memory_read_number(guest_memory(guest), address + slot * live->stride,
                                       live->place.bits / 8);
    return ((flag ^ live->free) & live_flag_mask(live)) != 0;
}

int live_free_slot(const Live *live, Guest *guest, uint32_t address)
{
    for (int slot = 0; slot < live->capacity; slot++) {
        if (!is_in_use(live, guest, address, slot))
            return live->first_slot + slot;
    }
    return -1;
}

bool live_count_in(const Live *live, Guest *guest, uint32_t address, uint32_t *count,
                   GError **error)
{
    int bits = live->place.bits;
    *count = 0;
    if (live->kind == LIVE_CALL) {
        CallResult result;
        if (!guest_call(guest, address, &result, error))
            return false;
        *count = convention_result(&guest_image(guest)->convention, &result.registers,
                                   bits > 0 ? bits : 16);
    } else if (live->kind == LIVE_FLAGS) {
        for (int slot = 0; slot < live->capacity; slot++)
            *count += is_in_use(live, guest, address, slot);
    } else if (live->kind == LIVE_LIST) {
        for (address = memory_read_pointer(guest_memory(guest), address);
             address != 0 && *count <= (uint32_t)most_live(live); ++*count)
            address = memory_read_pointer(guest_memory(guest), address + live->next);
    } else {
        *count = memory_read_number(guest_memory(guest), address, bits / 8);
    }
    return live_check_count(live, *count, error);
}
