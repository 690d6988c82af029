/* Reads a machine profile. docs/machines.md describes the format. */
#include "support/ini_file.h"
#include "support/names.h"
#include "support/paths.h"
#include "targets/machines/display_code.h"
#include "targets/machines/margin.h"

enum { CYCLES_MAX = 1000000000 };

static bool parse_cpu(const IniEntry *entry, void *field, GError **error)
{
    const Cpu *cpu = cpu_named(entry->value, error);
    *(const Cpu **)field = cpu;
    return cpu != NULL;
}

static bool parse_board(const IniEntry *entry, void *field, GError **error)
{
    Machine *machine = field;
    machine->board = board_named(entry->value, &machine->board_variant, error);
    return machine->board != NULL;
}

static bool parse_overhead(const IniEntry *entry, void *field, GError **error)
{
    Amount amount;
    if (!parse_amount(entry->key, entry->value, 0, 100, &amount, error))
        return false;
    if (!amount.is_percent && amount.value != 0)
        return fail(error, "%s must be a percentage, such as 3%%", entry->key);
    *(double *)field = 1 + amount.value / 100;
    return true;
}

static bool parse_interrupt(const IniEntry *entry, void *field, GError **error)
{
    InterruptCosts *costs = field;
    g_auto(GStrv) words = split_list(entry->value);
    costs->count = (int)MIN(g_strv_length(words), INTERRUPT_PHASES_MAX);
    return parse_integers(entry->key, entry->value, 0, CYCLES_MAX, costs->cycles, costs->count,
                          error);
}

/* `like` and `code` are read apart from the other keys. */
static bool ignore(const IniEntry *entry G_GNUC_UNUSED, void *field G_GNUC_UNUSED,
                   GError **error G_GNUC_UNUSED)
{
    return true;
}

static const IniField machine_fields[] = {
    {"like", FIELD_CUSTOM, .parse = ignore},
    {"title", FIELD_TEXT, .offset = offsetof(Machine, title)},
    {"note", FIELD_TEXT, .offset = offsetof(Machine, note)},
    {"cpu", FIELD_CUSTOM, offsetof(Machine, cpu), .parse = parse_cpu},
    {"board", FIELD_CUSTOM, .parse = parse_board},
    {"clock", FIELD_NUMBER, offsetof(Machine, clock_hz), 100000, .max = 1e9},
    {"refresh", FIELD_NUMBER, offsetof(Machine, refresh_hz), 1, .max = 1000},
    {"memory_overhead", FIELD_CUSTOM, offsetof(Machine, memory_overhead), .parse = parse_overhead},
    {"m1_wait", FIELD_INTEGER, offsetof(Machine, m1_wait), 0, .max = 16},
    {"field_max_x", FIELD_INTEGER, offsetof(Machine, field_max_x), 15, .max = 2047},
    {"field_max_y", FIELD_INTEGER, offsetof(Machine, field_max_y), 15, .max = 2047},
    {"margin", FIELD_INTEGER, offsetof(Machine, margin_y), 0, .max = MARGIN_MAX},
    {"rom", FIELD_INTEGER, offsetof(Machine, rom_bytes), 1024, .max = 4 << 20},
    {"ram", FIELD_INTEGER, offsetof(Machine, ram_bytes), 1024, .max = 12 << 20},
    {"stack", FIELD_INTEGER, offsetof(Machine, stack_bytes), 64, .max = 1 << 20},
    {"sprite_limit", FIELD_INTEGER, offsetof(Machine, sprite_limit), 0, .max = 65535},
    {"sprites_shown", FIELD_INTEGER, offsetof(Machine, sprites_shown), 1, .max = 65535},
    {"sprites_per_line", FIELD_INTEGER, offsetof(Machine, sprites_per_line), 1, .max = 65535},
    {"sprite_size", FIELD_INTEGER, offsetof(Machine, sprite_size), 1, .max = SPRITE_SIDE_MAX},
    {"interrupt", FIELD_CUSTOM, offsetof(Machine, interrupt), .parse = parse_interrupt},
    {"reserve", FIELD_AMOUNT, offsetof(Machine, reserve), 0, .max = CYCLES_MAX},
    {0},
};

static const IniField display_fields[] = {
    {"code", FIELD_CUSTOM, .parse = ignore},
    {"up_to", FIELD_INTEGER, offsetof(DisplayStep, up_to), 0, .max = 65535},
    {"base", FIELD_NUMBER, offsetof(DisplayStep, base), 0, .max = CYCLES_MAX},
    {"per_sprite", FIELD_NUMBER, offsetof(DisplayStep, per_sprite), 0, .max = CYCLES_MAX},
    {"submit", FIELD_NUMBER, offsetof(DisplayStep, submit), 0, .max = CYCLES_MAX},
    {"convert", FIELD_NUMBER, offsetof(DisplayStep, convert), 0, .max = CYCLES_MAX},
    {"most", FIELD_INTEGER, offsetof(DisplayStep, most), 1, .max = 65535},
    {0},
};

static bool check_machine(const Machine *machine, GError **error)
{
    const char *missing = machine->cpu == NULL       ? "cpu"
                          : machine->clock_hz == 0   ? "clock"
                          : machine->refresh_hz == 0 ? "refresh"
                                                     : NULL;
    if (missing != NULL)
        return fail(error, "[machine] needs \"%s\", or \"like\" to take it from another machine",
                    missing);
    if (machine_is_host(machine) && machine->clock_hz != 1e9)
        return fail(error, "the host's costs are nanoseconds, so its clock must be 1000000000");
    if (machine->ram_bytes > machine->cpu->ram_limit)
        return fail(error, "ram is %d, but a %s machine can have at most %d", machine->ram_bytes,
                    machine->cpu->name, machine->cpu->ram_limit);
    if (machine->stack_bytes >= machine->ram_bytes)
        return fail(error, "a stack of %d bytes leaves nothing of %d bytes of ram",
                    machine->stack_bytes, machine->ram_bytes);
    return true;
}

static bool read_profile(const char *path, Machine *machine, GError **error);

/* Only a built-in machine can be named, so profiles cannot refer to each other in a circle. */
static bool inherit(const IniEntry *like, Machine *machine, GError **error)
{
    if (names_a_file(like->value))
        return fail(error, "like must name a built-in machine, not a file");
    const char *path = ini_path_for("machine", like->value, MACHINES_FOLDER, error);
    if (path == NULL || !read_profile(path, machine, error))
        return false;
    machine->title = NULL;
    return true;
}

/* A profile with no board for its CPU takes the records of the first board that has that CPU. */
static const SpriteLayout *sprites_of(const Machine *machine)
{
    const Board *board = machine_board(machine);
    if (board->later_variant != NULL && strcmp(board->later_variant, machine->board_variant) == 0)
        return board->later_sprites;
    const SpriteLayout *sprites = board->sprites;
    for (size_t i = 0; sprites == NULL && boards[i] != NULL; i++)
        sprites = boards[i]->cpu == machine->cpu ? boards[i]->sprites : NULL;
    return sprites != NULL ? sprites : &word_sprites;
}

static bool read_machine_section(const IniSection *section, Machine *machine, GError **error)
{
    const IniEntry *like = ini_section_find(section, "like");
    if (like != NULL && !inherit(like, machine, error))
        return fail_at(error, section->path, like->line);
    if (!ini_section_bind(section, machine_fields, machine, error))
        return false;
    if (!check_machine(machine, error))
        return fail_at(error, section->path, section->line);
    const SpriteLayout *sprites = machine->sprites = sprites_of(machine);
    machine->field_max_x = machine->field_max_x > 0 ? machine->field_max_x : sprites->field_max;
    machine->field_max_y = machine->field_max_y > 0 ? machine->field_max_y : sprites->field_max;
    int margin = machine->margin_y;
    machine->margin_y = 0;
    return margin == 0 || machine_set_margin(machine, margin, error) ||
           fail_at(error, section->path, ini_section_find(section, "margin")->line);
}

/* The counted cycles leave nothing for these keys, or for a second section, to model. */
static bool read_display_code(const IniSection *section, Machine *machine, GError **error)
{
    static const char *const unfit[] = {"up_to", "submit", "convert", "most"};
    const IniEntry *code = ini_section_find(section, "code");
    if (machine->display_steps > 0 && (code != NULL || machine->display_code.path != NULL))
        return fail(error, "%s:%d: a profile with display code has only one [display] section",
                    section->path, section->line);
    for (size_t i = 0; code != NULL && i < G_N_ELEMENTS(unfit); i++) {
        const IniEntry *entry = ini_section_find(section, unfit[i]);
        if (entry != NULL)
            return fail(error, "%s:%d: %s does not go with code, whose cycles are counted",
                        section->path, entry->line, unfit[i]);
    }
    return code == NULL || display_code_find(code->value, section->path, machine, error) ||
           fail_at(error, section->path, code->line);
}

static bool read_display_section(const IniSection *section, Machine *machine, GError **error)
{
    DisplayStep step = {.up_to = 65535};
    int index = machine->display_steps;
    if (!ini_section_bind(section, display_fields, &step, error) ||
        !read_display_code(section, machine, error))
        return false;
    if (index == DISPLAY_STEPS_MAX)
        return fail(error, "%s:%d: the limit is %d [display] sections", section->path,
                    section->line, DISPLAY_STEPS_MAX);
    if (index > 0 && step.up_to <= machine->display[index - 1].up_to)
        return fail(error, "%s:%d: each [display] section needs a larger up_to than the one before",
                    section->path, section->line);
    machine->display[machine->display_steps++] = step;
    return true;
}

static bool read_profile(const char *path, Machine *machine, GError **error)
{
    g_autoptr(IniFile) file =
        ini_file_read(path, (const char *const[]){"machine", "display", NULL}, error);
    if (file == NULL)
        return false;
    const IniSection *sections = (const IniSection *)file->sections->data;
    const IniSection *main_section = NULL;
    for (guint i = 0; i < file->sections->len; i++) {
        if (strcmp(sections[i].type, "machine") != 0)
            continue;
        if (main_section != NULL)
            return fail(error, "%s:%d: there is already a [machine] section on line %d", path,
                        sections[i].line, main_section->line);
        main_section = &sections[i];
    }
    if (main_section == NULL)
        return fail(error, "%s:1: there is no [machine] section", path);
    if (!read_machine_section(main_section, machine, error))
        return false;
    if (file->sections->len > 1) {
        machine->display_steps = 0;
        machine->display_code = (DisplayCode){0};
    }
    /* The code that `like` brought must suit this profile's CPU and board too. */
    if (machine->display_code.path != NULL &&
        !display_code_find(machine->display_code.name, path, machine, error))
        return fail_at(error, path, main_section->line);
    for (guint i = 0; i < file->sections->len; i++) {
        if (&sections[i] != main_section && !read_display_section(&sections[i], machine, error))
            return false;
    }
    return true;
}

/* A profile with more memory than its board keeps the toolchain's own layout. */
static void use_real_addresses(Machine *machine)
{
    const Board *board = machine_board(machine);
    Range rom = board->linked_rom, ram = board->linked_ram;
    if ((uint32_t)machine->rom_bytes <= rom.end - rom.start &&
        (uint32_t)machine->ram_bytes <= ram.end - ram.start) {
        machine->rom_start = rom.start;
        machine->ram_start = ram.start;
    }
}

Machine *machine_load(const char *name, GError **error)
{
    Machine machine = {.note = "",
                       .memory_overhead = 1,
                       .rom_bytes = 32 << 10,
                       .ram_bytes = 16 << 10,
                       .stack_bytes = 1024};
    const char *path = ini_path_for("machine", name, MACHINES_FOLDER, error);
    if (path == NULL || !read_profile(path, &machine, error))
        return NULL;
    use_real_addresses(&machine);
    machine.name = path_stem(path);
    machine.origin = g_intern_string(name);
    machine.title = machine.title != NULL ? machine.title : machine.name;
    return g_memdup2(&machine, sizeof machine);
}
