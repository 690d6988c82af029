#include "bench/export/places.h"

const char *address_text(const Machine *machine, uint32_t address)
{
    bool is_motorola = machine->cpu->big_endian;
    g_autofree char *digits = g_strdup_printf("%04X", address);
    g_autofree char *text = is_motorola
                                ? g_strconcat("$", digits, NULL)
                                : g_strconcat(digits[0] > '9' ? "0" : "", digits, "h", NULL);
    return g_intern_string(text);
}

static bool parse_address(const Machine *machine, const char *option, const char *text,
                          uint32_t *address, GError **error)
{
    enum { SIGN_EXTENDED = 0xFF };
    const Toolchain *toolchain = toolchain_for(machine);
    uint64_t value;
    if (!read_unsigned(text, &value))
        return fail(error,
                    "%s is \"%.40s\", but must be an address such as 6000h or 0x6000. In a shell, "
                    "quote '$6000' and '#6000'",
                    option, text);
    if (value / toolchain->address_space == SIGN_EXTENDED && value > INT32_MAX)
        value %= toolchain->address_space; /* $FFFF8000, as 68000 programs often write it */
    if (value < LOWEST_ADDRESS || value >= toolchain->address_space)
        return fail(error, "%s is %.40s, but on %s an address is from %s to %s", option, text,
                    machine->name, address_text(machine, LOWEST_ADDRESS),
                    address_text(machine, toolchain->address_space - 1));
    /* 6000 is nearly always meant as 6000h. */
    if (text[strspn(text, "0123456789")] == '\0' && g_str_has_suffix(text, "00"))
        return fail(error, "%s is %s: write %sh, or %s if you do mean decimal", option, text, text,
                    address_text(machine, value));
    *address = value;
    return value % toolchain->code_alignment == 0 ||
           fail(error, "%s is %.40s, but must be even on this CPU", option, text);
}

bool places_parse(const Machine *machine, const char *origin, const char *ram, Places *places,
                  GError **error)
{
    if (origin == NULL || ram == NULL)
        return fail(error, "a built export needs both --origin, for its code, and --ram");
    if (machine_board(machine)->ram.end == 0)
        return fail(error, "%s has no memory map, so it takes no --origin: name another --machine",
                    machine->name);
    return parse_address(machine, "--origin", origin, &places->rom.start, error) &&
           parse_address(machine, "--ram", ram, &places->ram.start, error);
}

static bool overlap(Range a, Range b)
{
    return a.start < b.end && b.start < a.end;
}

static bool is_within(Range inner, Range outer)
{
    return inner.start >= outer.start && inner.end <= outer.end;
}

static const char *range_text(const Machine *machine, Range range)
{
    g_autofree char *text = g_strdup_printf("%s to %s", address_text(machine, range.start),
                                            address_text(machine, range.end - 1));
    return g_intern_string(text);
}

static bool check_neighbours(const ExportOrder *order, const char *option, Range range,
                             GError **error)
{
    const Machine *machine = order->subject->machine;
    for (guint i = 0; i < order->neighbours->len; i++) {
        const Neighbour *other = &g_array_index(order->neighbours, Neighbour, i);
        Range taken = overlap(range, other->places.rom) ? other->places.rom : other->places.ram;
        if (overlap(range, taken))
            return fail(error,
                        "%s: %s would take %s, and %s.inc in the same folder has %s. Move one, or "
                        "give each its own --out if they are never in use together",
                        option, order->prefix, range_text(machine, range), other->prefix,
                        range_text(machine, taken));
    }
    return true;
}

bool places_check(const ExportOrder *order, Places places, GError **error)
{
    const Machine *machine = order->subject->machine;
    const Board *board = machine_board(machine);
    Range ram = {board->ram.start, board->linked_ram.end}, linked = board->linked_rom;
    /* Code may lie anywhere up to the end of RAM, or else in a cartridge that starts at 0. */
    Range rom = {0, linked.end >= ram.start ? ram.end : linked.end - linked.start};
    if (!is_within(places.ram, ram))
        return fail(error, "--ram: %s would take %s, but a game's RAM on %s is %s", order->prefix,
                    range_text(machine, places.ram), machine->name, range_text(machine, ram));
    if (!is_within(places.rom, rom) && !is_within(places.rom, ram))
        return fail(error, "--origin: %s's code would take %s, but a game's code on %s ends by %s",
                    order->prefix, range_text(machine, places.rom), machine->name,
                    address_text(machine, rom.end - 1));
    if (overlap(places.rom, places.ram))
        return fail(error, "--origin and --ram overlap: %s's code would take %s, and its RAM %s",
                    order->prefix, range_text(machine, places.rom),
                    range_text(machine, places.ram));
    return check_neighbours(order, "--origin", places.rom, error) &&
           check_neighbours(order, "--ram", places.ram, error);
}
