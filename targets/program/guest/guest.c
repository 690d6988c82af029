#include "targets/program/guest/guest.h"

#include "targets/program/guest/fault.h"
#include "targets/program/guest/guest_state.h"

enum {
    /* Heap and stack start out as this, so that code which counts on zeros goes wrong. */
    UNWRITTEN = 0xA5,
    BLOCK_BYTES = 4096,
    BOOT_CYCLE_LIMIT = 500000000,
};

static void fill_unwritten(Guest *guest, Range range)
{
    uint8_t block[BLOCK_BYTES];
    memset(block, UNWRITTEN, sizeof block);
    for (uint32_t address = range.start; address < range.end; address += sizeof block)
        memory_write(guest->memory, address, block, MIN(sizeof block, range.end - address));
}

static bool read_device(void *context, uint32_t address, int size, uint32_t *value)
{
    const Bus *devices = ((Guest *)context)->options.devices;
    return devices != NULL && devices->read(devices->context, address, size, value);
}

static bool write_device(void *context, uint32_t address, int size, uint32_t value)
{
    const Bus *devices = ((Guest *)context)->options.devices;
    return devices != NULL && devices->write(devices->context, address, size, value);
}

/* Nothing is connected to the ports, but code that uses them can still be timed. */
static uint8_t read_port(void *context G_GNUC_UNUSED, uint16_t port G_GNUC_UNUSED)
{
    return 0xFF;
}

static void write_port(void *context, uint16_t port, uint8_t value)
{
    const Bus *devices = ((Guest *)context)->options.devices;
    if (devices != NULL)
        devices->write_port(devices->context, port, value);
}

static void lose_tas_write(void *context, uint32_t address)
{
    ((Guest *)context)->lost_tas = address;
}

/* On a board, the game goes on as it would on the real one. */
static void lose_tas_write_quietly(void *context G_GNUC_UNUSED, uint32_t address G_GNUC_UNUSED)
{
}

static Guest *guest_open(const Image *image, bool on_board)
{
    const Machine *machine = image->machine;
    Guest *guest = g_new(Guest, 1);
    *guest = (Guest){image,
                     machine->cpu,
                     .options.cycle_limit = DEFAULT_CYCLE_LIMIT,
                     .board = on_board ? board_bus_new(image) : NULL,
                     .stubs = g_array_new(FALSE, FALSE, sizeof(PlacedStub)),
                     .stack_top = image->stack.end};
    guest->bus = on_board ? board_bus_interface(guest->board)
                          : (Bus){.context = guest,
                                  .read = read_device,
                                  .write = write_device,
                                  .read_port = read_port,
                                  .write_port = write_port};
    if (machine_board(machine)->loses_tas_writes)
        guest->bus.lose_tas_write = on_board ? lose_tas_write_quietly : lose_tas_write;
    guest->memory =
        (Memory){machine->cpu, machine->cpu->engine->open(machine->m1_wait, &guest->bus)};
    return guest;
}

static bool start_up(Guest *guest, GError **error)
{
    const GArray *references = guest->image->references;
    for (guint i = 0; i < references->len; i++) {
        if (g_array_index(references, Reference, i).is_value)
            memory_map(guest->memory, g_array_index(references, Reference, i).place, ACCESS_NONE);
    }
    return guest->image->format != IMAGE_LINKED ||
           guest_call(guest, image_address(guest->image, "runtime_start"), &(CallResult){0}, error);
}

void image_place_on_board(Image *image)
{
    if (image->format == IMAGE_LINKED)
        return;
    const Board *board = machine_board(image->machine);
    bool has_stack = image->first_sp > board->ram.start && image->first_sp <= board->ram.end;
    uint32_t top = has_stack ? image->first_sp : board->linked_ram.end;
    image->ram = board->ram;
    image->stack =
        (Range){top - MIN((uint32_t)image->machine->stack_bytes, top - board->ram.start), top};
}

Guest *guest_new_with_bios(const Image *image, const StartedBios *bios, GError **error)
{
    g_autoptr(Guest) guest = guest_open(image, true);
    board_bus_load(guest->board, guest->memory, bios);
    return start_up(guest, error) ? g_steal_pointer(&guest) : NULL;
}

Guest *guest_new(const Image *image, GError **error)
{
    g_autoptr(Guest) guest = guest_open(image, false);
    memory_map(guest->memory, image->rom, ACCESS_READ);
    memory_map(guest->memory, image->ram, ACCESS_READ);
    const Range writable[] = {image->subject_data, image->library_data, image->heap, image->stack};
    for (size_t i = 0; i < G_N_ELEMENTS(writable); i++)
        memory_map(guest->memory, writable[i], ACCESS_READ | ACCESS_WRITE);
    fill_unwritten(guest, image->heap);
    fill_unwritten(guest, image->stack);
    for (guint i = 0; i < image->segments->len; i++) {
        const Segment *segment = &g_array_index(image->segments, Segment, i);
        memory_write(guest->memory, segment->address, g_bytes_get_data(segment->bytes, NULL),
                     g_bytes_get_size(segment->bytes));
    }
    return start_up(guest, error) ? g_steal_pointer(&guest) : NULL;
}

void guest_free(Guest *guest)
{
    guest->cpu->engine->close(guest->memory.core);
    g_clear_pointer(&guest->board, board_bus_free);
    g_array_unref(guest->stubs);
    g_free(guest);
}

const Image *guest_image(const Guest *guest)
{
    return guest->image;
}

CallOptions *guest_options(Guest *guest)
{
    return &guest->options;
}

const Stop *guest_last_stop(const Guest *guest)
{
    return &guest->stop;
}

uint32_t guest_heap_used(const Guest *guest)
{
    if (guest->board != NULL)
        return board_bus_heap_used(guest->board);
    Range heap = guest->image->heap;
    uint8_t block[BLOCK_BYTES], unwritten[BLOCK_BYTES];
    memset(unwritten, UNWRITTEN, sizeof unwritten);
    while (heap.end > heap.start) {
        uint32_t size = MIN(sizeof block, heap.end - heap.start);
        heap.end -= size;
        memory_read(guest->memory, heap.end, block, size);
        if (memcmp(block, unwritten, size) == 0)
            continue;
        while (block[size - 1] == UNWRITTEN)
            size--;
        return heap.end + size - heap.start;
    }
    return 0;
}

const BoardUse *guest_board_use(const Guest *guest)
{
    return board_bus_use(guest->board);
}

Registers guest_registers(const Guest *guest)
{
    return guest->cpu->engine->registers(guest->memory.core);
}

bool guest_find_gap(const Guest *guest, Gap *gap)
{
    return guest->cpu->find_gap(guest->memory.core, gap);
}

bool guest_store(Guest *guest, uint32_t address, uint32_t value, int size, GError **error)
{
    return guest->bus.write(guest->bus.context, bus_address(guest, address), size, value) ||
           fail(error, "there is no RAM at 0x%X to set", address);
}

int guest_bank_at(const Guest *guest, uint32_t address)
{
    return guest->board != NULL ? board_bus_bank_at(guest->board, address) + 1 : 0;
}

bool guest_select_bank(Guest *guest, uint32_t address, int bank, GError **error)
{
    return bank == 0 || board_bus_select_bank(guest->board, address, bank - 1, error);
}

Memory guest_memory(const Guest *guest)
{
    return guest->memory;
}

void guest_redirect(Guest *guest, uint32_t from, uint32_t to)
{
    int size = guest->cpu->pointer_bytes;
    memory_map(guest->memory, (Range){from, from + size / 2 + size}, ACCESS_READ);
    memory_write_number(guest->memory, from, guest->cpu->jump_opcode, size / 2);
    memory_write_number(guest->memory, from + size / 2, to, size);
}

/* Lays out the stack, and returns the registers that the function starts with. */
static Registers enter(Guest *guest, uint32_t entry, const Inputs *inputs)
{
    const Cpu *cpu = guest->cpu;
    uint32_t arguments = guest->stack_top - inputs->stacked_bytes;
    Registers registers = {.pc = entry, .sp = arguments - cpu->pointer_bytes};
    for (uint32_t i = 0; i < REGISTERS_MAX; i++)
        registers.values[i] = ((cpu->junk + i * cpu->junk_step) & ~inputs->registers[i].mask) |
                              inputs->registers[i].bits;
    memory_write(guest->memory, arguments, inputs->stacked, inputs->stacked_bytes);
    memory_write_number(guest->memory, registers.sp, cpu->engine->return_address,
                        cpu->pointer_bytes);
    cpu->engine->set_registers(guest->memory.core, &registers);
    return registers;
}

/* Runs on through any stubs, and leaves all the cycles in guest->stop. */
static void run(Guest *guest, uint64_t cycle_limit, const Observer *observer)
{
    /* A built game may keep its stack anywhere. */
    Range stack = guest->image->format == IMAGE_LINKED ? guest->image->stack
                                                       : (Range){0, bus_address(guest, UINT32_MAX)};
    for (uint64_t cycles = 0;;) {
        guest->stop = guest->cpu->engine->run(guest->memory.core,
                                              &(Run){cycle_limit - cycles, stack, observer->on_step,
                                                     observer->context, observer->tracer});
        cycles = guest->stop.cycles += cycles;
        Step step;
        if (guest->stop.kind == STOP_RETURNED || !guest_leave_stub(guest, &step))
            return;
        if (observer->on_step != NULL)
            observer->on_step(observer->context, &step);
        if (observer->tracer.take != NULL)
            observer->tracer.take(observer->tracer.context, &step, 1);
        cycles += step.cycles;
        if (cycles >= cycle_limit) {
            guest->stop = (Stop){.kind = STOP_RUNAWAY, .pc = step.next_pc};
            return;
        }
    }
}

static bool fail_stopped(Guest *guest, GError **error)
{
    Registers registers = guest_registers(guest);
    g_autofree char *system_call =
        guest->board != NULL ? guest_system_call(guest, &registers) : NULL;
    /* gcc ends a failed assertion, or code that it knows to be wrong, with this trap. */
    bool is_abort = guest->image->format == IMAGE_LINKED && g_strcmp0(system_call, "trap_7") == 0;
    Fault fault = {guest->image,
                   guest->memory,
                   &guest->stop,
                   registers.sp,
                   guest->options.cycle_limit,
                   guest_bank_at(guest, guest->stop.pc)};
    return system_call != NULL && !is_abort ? fail_system_call(&fault, system_call, error)
                                            : fail_fault(&fault, error);
}

bool guest_boot(Guest *guest, uint32_t until, GError **error)
{
    const Engine *engine = guest->cpu->engine;
    Range goal = {bus_address(guest, until), bus_address(guest, until) + 1};
    enter(guest, guest->image->entry, &(Inputs){0});
    memory_map(guest->memory, goal, ACCESS_NONE);
    board_bus_set_booting(guest->board, true);
    for (uint64_t cycles = 0; cycles < BOOT_CYCLE_LIMIT; cycles += guest->stop.cycles + 1) {
        run(guest, BOOT_CYCLE_LIMIT - cycles, &(Observer){0});
        Registers registers = guest_registers(guest);
        if (guest->stop.kind == STOP_READ && bus_address(guest, registers.pc) == goal.start) {
            memory_map(guest->memory, goal, ACCESS_READ);
            guest->stack_top = registers.sp;
            board_bus_set_booting(guest->board, false);
            return true;
        }
        if (guest->stop.kind == STOP_RETURNED)
            return fail(error, "the program returned without coming to 0x%X", until);
        if (guest->stop.kind != STOP_WAITING && guest->stop.kind != STOP_RUNAWAY)
            return fail_stopped(guest, error);
        registers.pc = guest->stop.address;
        engine->set_registers(guest->memory.core, &registers);
    }
    g_autofree char *place = image_describe_code_in_bank(
        guest->image, guest_bank_at(guest, guest->stop.pc), guest->stop.pc);
    return fail(error,
                "the program never comes to 0x%X: it stays in %s. No interrupt comes here, so stub "
                "a function that waits for one",
                until, place);
}

bool guest_call(Guest *guest, uint32_t entry, CallResult *result, GError **error)
{
    static const Inputs no_inputs;
    const CallOptions *options = &guest->options;
    const Inputs *inputs = options->inputs != NULL ? options->inputs : &no_inputs;
    if (guest->board != NULL)
        board_bus_before_call(guest->board, entry);
    Registers before = enter(guest, entry, inputs);
    if (options->observer.on_call != NULL)
        options->observer.on_call(options->observer.context, guest);
    guest->lost_tas = 0;
    run(guest, options->cycle_limit, &options->observer);
    *result = (CallResult){guest->stop.cycles, guest_registers(guest), NULL};
    if (guest->lost_tas != 0)
        return fail_as(error, ERROR_WRONG_CODE,
                       "it used tas on 0x%X, and on this machine tas does not write to RAM",
                       guest->lost_tas);
    if (guest->stop.kind != STOP_RETURNED)
        return fail_stopped(guest, error);
    result->breach = convention_breach(&guest->image->convention, &before, &result->registers,
                                       inputs->stacked_bytes);
    return result->breach == NULL || options->tolerates_breaches ||
           fail_as(error, ERROR_WRONG_CODE, "%s", result->breach);
}
