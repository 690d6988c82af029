#include "targets/program/display/video_bus.h"

/* Only a chip with raster interrupts needs the time, and not every engine has a clock. */
static uint64_t read_clock(const VideoBus *bus)
{
    return bus->board->sprite_table->take_interrupt != NULL ? memory_clock(bus->video.memory) : 0;
}

void video_bus_begin_call(VideoBus *bus, double time)
{
    bus->began_at = time;
    bus->clock_then = read_clock(bus);
    bus->bytes_then = bus->video.bytes_written;
}

double video_bus_time(const VideoBus *bus)
{
    double waits = bus->waits_a_byte * (bus->video.bytes_written - bus->bytes_then);
    return bus->began_at +
           ((double)(read_clock(bus) - bus->clock_then) + waits) * bus->refreshes_a_cycle;
}

static const Device *device_at(const Device *devices, uint32_t address)
{
    for (; devices != NULL && devices->name != NULL; devices++) {
        if (range_holds(devices->addresses, address))
            return devices;
    }
    return NULL;
}

/* What a status register would say is not modelled, so reading one faults. */
static bool read_device(void *context, uint32_t address, int size, uint32_t *value)
{
    const VideoBus *bus = context;
    const Device *device = device_at(bus->board->devices, address);
    if (device == NULL || !device->is_memory)
        return false;
    *value = memory_read_number(bus->video.memory, address, size);
    return true;
}

static bool write_device(void *context, uint32_t address, int size, uint32_t value)
{
    VideoBus *bus = context;
    const Device *device = device_at(bus->board->devices, address);
    if (device == NULL)
        return false;
    if (device->is_memory)
        memory_write_number(bus->video.memory, address, value, size);
    bus->video.now = video_bus_time(bus);
    if (bus->board->sprite_table->write != NULL)
        bus->board->sprite_table->write(&bus->video, address, size, value);
    return true;
}

static void write_port(void *context, uint16_t port, uint8_t value)
{
    VideoBus *bus = context;
    if (bus->board->sprite_table->write_port != NULL)
        bus->board->sprite_table->write_port(&bus->video, (uint8_t)port, value);
}

void video_bus_init(VideoBus *bus, const Machine *machine, Memory memory)
{
    const SpriteTable *table = machine->board->sprite_table;
    const SpriteLayout *records = machine->board->chip_sprites;
    *bus = (VideoBus){
        machine->board,
        {memory, machine->board_variant, machine->margin_y, records != NULL ? records->origin : 0,
         .state = g_malloc0(table->state_bytes)},
        {bus, read_device, write_device, .write_port = write_port},
        .refreshes_a_cycle = machine->memory_overhead / machine_cycles_per_frame(machine),
        .waits_a_byte = machine->display[0].per_sprite / table->record_bytes};
}

void video_bus_clear(VideoBus *bus)
{
    g_free(bus->video.state);
}
