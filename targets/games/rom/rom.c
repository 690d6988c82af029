#include "targets/games/rom/rom.h"

#include "support/paths.h"

enum { PAGE_BYTES = 256, SMALLEST_FILE = 128 << 10, UNITS_MAX = 12 };

static uint32_t size_of(Range range)
{
    return range.end - range.start;
}

bool rom_check_machine(const Machine *machine, GError **error)
{
    if (platform_of(machine, error) == NULL)
        return false;
    const Cpu *needed = machine->board->cpu;
    if (machine->cpu != needed)
        return fail(error, "%s: its cpu is %s, but the board %s has a %s", machine->origin,
                    machine->cpu->name, machine->board_variant, needed->name);
    int ending = machine->sprites->ending_row;
    return ending == 0 || machine->field_max_y < ending ||
           fail(error,
                "%s: field_max_y is %d, but on the board %s a sprite at y = %d hides all those "
                "after it: a ROM's field must end at %d or before",
                machine->origin, machine->field_max_y, machine->board_variant, ending, ending - 1);
}

static Image *link_game(const Rom *rom, const Image *pool, uint32_t padding, GError **error)
{
    static const char *const game[] = {ROM_RUNTIME "loop.c", ROM_RUNTIME "game.c",
                                       ROM_RUNTIME "stage.c", ROM_RUNTIME "art.c", NULL};
    g_autofree char *define = g_strdup_printf("-DPAGE_PADDING=%u", padding);
    const char *display =
        rom->machine.display_code.path != NULL ? "-DDISPLAY_CODE=1" : "-UDISPLAY_CODE";
    const char *const assembly_flags[] = {define, display, NULL};
    const char *const c_flags[] = {display, "-UPOOL_STEERING",
                                   rom->program.build.steers ? "-DPOOL_STEERING=1" : NULL, NULL};
    const char *const *const lists[] = {game, rom->platform->sources};
    Unit units[UNITS_MAX] = {0}, *unit = units;
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        for (const char *const *source = lists[i]; *source != NULL; source++)
            *unit++ = (Unit){data_path(*source), ROLE_LIBRARY,
                             is_assembly(*source) ? assembly_flags : c_flags};
    }
    return build_image_with(pool, &rom->program.build.settings, units, error);
}

static Image *link_aligned(const Rom *rom, const Image *pool, GError **error)
{
    g_autoptr(Image) image = link_game(rom, pool, 0, error);
    const Symbol *page = image != NULL ? image_symbol(image, "page_start") : NULL;
    if (page == NULL)
        return g_steal_pointer(&image);
    return link_game(rom, pool, (PAGE_BYTES - page->address % PAGE_BYTES) % PAGE_BYTES, error);
}

/* The 68000's images carry their RAM's first contents, nearly all zeros. SDCC's set it up. */
static bool list_ram_words(Rom *rom, GError **error)
{
    const Image *image = rom->program.image;
    if (image_symbol(image, "boot_ram_words") == NULL)
        return true;
    g_autoptr(Guest) guest = guest_new(image, error);
    if (guest == NULL)
        return false;
    for (uint32_t address = image->stack.end; address < image->heap.start; address += 2) {
        uint8_t entry[6], *word = cpu_store(rom->machine.cpu, entry, address, 4);
        memory_read(guest_memory(guest), address, word, 2);
        if (word[0] != 0 || word[1] != 0)
            g_byte_array_append(rom->ram_words, entry, sizeof entry);
    }
    g_byte_array_append(rom->ram_words, (const uint8_t[4]){0}, 4);
    return true;
}

static bool find_stage_room(Rom *rom, GError **error)
{
    const Platform *platform = rom->platform;
    uint32_t code_end = rom->program.image->rom.end;
    Range room =
        size_of(platform->data) > 0 ? platform->data : (Range){code_end, platform->code.end};
    rom->stage_room = (Range){room.start + rom->ram_words->len, room.end};
    return (code_end <= platform->code.end && rom->stage_room.start < room.end) ||
           fail_as(error, ERROR_TOO_LARGE, "the pool and the game are too large for the ROM of %s",
                   rom->machine.name);
}

Rom *rom_build(const PoolImage *pool, GError **error)
{
    const Machine *machine = pool->image->machine;
    if (!rom_check_machine(machine, error))
        return NULL;
    const Platform *platform = platform_of(machine, NULL);
    g_autoptr(Rom) rom = g_new(Rom, 1);
    *rom = (Rom){*machine, platform, {.build = pool->build}, .ram_words = g_byte_array_new()};
    rom->machine.rom_start = platform->code.start;
    rom->machine.rom_bytes = (int)size_of(platform->code);
    rom->machine.ram_start = platform->ram.start;
    rom->machine.ram_bytes = MIN(machine->ram_bytes, (int)size_of(platform->ram));
    rom->program.build.settings.machine = &rom->machine;
    rom->program.image = link_aligned(rom, pool->image, error);
    if (rom->program.image == NULL || !list_ram_words(rom, error) || !find_stage_room(rom, error))
        return NULL;
    return g_steal_pointer(&rom);
}

void rom_free(Rom *rom)
{
    g_clear_pointer(&rom->program.image, image_free);
    g_byte_array_unref(rom->ram_words);
    g_free(rom);
}

static void write_bytes(void *guest, uint64_t address, const void *bytes, size_t size)
{
    memory_write(guest_memory(guest), address, bytes, size);
}

static void write_array(Guest *guest, uint32_t address, const GByteArray *array)
{
    memory_write(guest_memory(guest), address, array->data, array->len);
}

static void set_pointer(Guest *guest, const char *name, int index, uint32_t value)
{
    const Image *image = guest_image(guest);
    int size = image->machine->cpu->pointer_bytes;
    memory_write_number(guest_memory(guest), image_address(image, name) + index * size, value,
                        size);
}

/* `end` gets the address after the stage. */
static Guest *load(const Rom *rom, const Stage *stage, uint32_t *end, GError **error)
{
    const Image *image = rom->program.image;
    Guest *guest = guest_new(image, error);
    if (guest == NULL)
        return NULL;
    PoolPort port = pool_image_port(&rom->program);
    port.context = guest;
    port.write = write_bytes;
    replay_load_tables(&port, &stage->script->tables);
    g_autoptr(GByteArray) settings = stage_encode_settings(stage, rom->machine.cpu);
    write_array(guest, image_address(image, "stage_settings"), settings);
    g_autoptr(GByteArray) steps = stage_encode_steps(stage, &rom->program);
    g_assert(steps->len <= size_of(rom->stage_room));
    write_array(guest, rom->stage_room.start, steps);
    set_pointer(guest, "stage_steps", 0, rom->stage_room.start);
    if (rom->ram_words->len > 0) {
        uint32_t list = rom->stage_room.start - rom->ram_words->len;
        write_array(guest, list, rom->ram_words);
        set_pointer(guest, "boot_ram_words", 0, list);
    }
    *end = rom->stage_room.start + steps->len;
    return guest;
}

GBytes *rom_file(const Rom *rom, const Stage *stage, GError **error)
{
    const Platform *platform = rom->platform;
    uint32_t end;
    g_autoptr(Guest) guest = load(rom, stage, &end, error);
    if (guest == NULL)
        return NULL;
    size_t size = size_of(platform->file);
    while (platform->file_shrinks && size / 2 >= MAX(end - platform->file.start, SMALLEST_FILE))
        size /= 2;
    uint8_t *file = g_malloc0(size);
    const Range parts[] = {rom->program.image->rom,
                           {rom->stage_room.start - rom->ram_words->len, end}};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        memory_read(guest_memory(guest), parts[i].start,
                    file + parts[i].start - platform->file.start, size_of(parts[i]));
    platform->write_header(rom->program.image, file, size);
    return g_bytes_new_take(file, size);
}

char *rom_symbols(const Rom *rom)
{
    const GArray *symbols = rom->program.image->symbols;
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < symbols->len; i++) {
        const Symbol *symbol = &g_array_index(symbols, Symbol, i);
        g_string_append_printf(text, "%08x %c %s\n", (unsigned)symbol->address,
                               symbol->is_code ? 'T' : 'D', symbol->name);
    }
    return g_string_free(text, FALSE);
}

static bool call(Guest *guest, const char *function, CallResult *result, GError **error)
{
    return guest_call(guest, image_address(guest_image(guest), function), result, error);
}

Guest *rom_start(const Rom *rom, const Stage *stage, GError **error)
{
    uint32_t end;
    g_autoptr(Guest) guest = load(rom, stage, &end, error);
    if (guest == NULL)
        return NULL;
    memory_map(guest_memory(guest), (Range){rom->stage_room.start, end}, ACCESS_READ);
    for (const Range *device = rom->platform->devices; device->end != 0; device++)
        memory_map(guest_memory(guest), *device, ACCESS_READ | ACCESS_WRITE);
    if (rom->platform->stub_bios != NULL)
        rom->platform->stub_bios(guest);
    CallResult result;
    if (!call(guest, "hardware_start", &result, error) ||
        !call(guest, "game_start", &result, error))
        return NULL;
    return g_steal_pointer(&guest);
}

bool rom_play_frame(Guest *guest, uint64_t *cycles, GError **error)
{
    uint32_t counter = image_address(guest_image(guest), "hardware_blanks");
    uint8_t blanks;
    memory_read(guest_memory(guest), counter, &blanks, 1);
    blanks++;
    memory_write(guest_memory(guest), counter, &blanks, 1);
    CallResult result = {0};
    bool finished = call(guest, "game_turn", &result, error);
    *cycles = result.cycles;
    return finished;
}

void rom_leave_out_pool(Guest *guest)
{
    const Image *image = guest_image(guest);
    uint32_t nothing = image_address(image, "harness_nothing");
    for (int kind = 0; kind <= CALL_GRAZE; kind++) /* a ROM plays no touches */
        set_pointer(guest, "stage_calls", kind, nothing);
    for (int kind = 0; kind < DISPLAY_CALLS && image->machine->display_code.path != NULL; kind++)
        set_pointer(guest, "stage_display_calls", kind, nothing);
}

void rom_set_queued(Guest *guest, int sprites)
{
    const Image *image = guest_image(guest);
    set_pointer(guest, "sprite_next", 0,
                image_address(image, "sprite_queue") + sprites * image->machine->sprites->bytes);
}
