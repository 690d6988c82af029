/* A BIOS sets up its own work area, so it is run once, from reset to an empty cartridge. */
#include "targets/program/guest/guest_state.h"

static bool start_bios(const Machine *machine, StartedBios *started, GError **error)
{
    const Bios *bios = machine_board(machine)->bios;
    g_autofree char *rom = NULL;
    gsize size;
    if (!g_file_get_contents(bios->path, &rom, &size, NULL) || size < bios->size)
        return fail(error, "%s is not installed: it is in the Debian package %s", bios->path,
                    bios->package);
    g_autofree uint8_t *cartridge = g_malloc0(bios->size);
    memcpy(cartridge, bios->cartridge_header, sizeof bios->cartridge_header);
    /* The BIOS is loaded as part of the cartridge, which therefore needs no other. */
    g_autoptr(Image) image = image_new(machine);
    image->format = IMAGE_NATIVE;
    image->native = bios->cartridge_format;
    image->rom = (Range){0, 2 * bios->size};
    image_add_segment(image, 0, rom, bios->size);
    image_add_segment(image, bios->size, cartridge, bios->size);
    image_place_on_board(image);
    g_autoptr(Guest) guest = guest_new_with_bios(image, NULL, error);
    if (guest == NULL || !guest_boot(guest, bios->cartridge_entry, error)) {
        g_prefix_error(error, "%s did not start: ", bios->path);
        return false;
    }
    size = bios->work_area.end - bios->work_area.start;
    *started = (StartedBios){(uint8_t *)g_steal_pointer(&rom), g_malloc(size)};
    memory_read(guest->memory, bios->work_area.start, started->work_area, size);
    return true;
}

static const StartedBios *started_bios(const Machine *machine, GError **error)
{
    static GMutex lock;
    static GData *by_path;
    g_autoptr(GMutexLocker) held G_GNUC_UNUSED = g_mutex_locker_new(&lock);
    const char *path = machine_board(machine)->bios->path;
    StartedBios started;
    if (g_datalist_get_data(&by_path, path) == NULL && start_bios(machine, &started, error))
        g_datalist_set_data(&by_path, path, g_memdup2(&started, sizeof started));
    return g_datalist_get_data(&by_path, path);
}

Guest *guest_new_on_board(const Image *image, GError **error)
{
    if (!board_bus_needs_bios(image))
        return guest_new_with_bios(image, NULL, error);
    const StartedBios *bios = started_bios(image->machine, error);
    return bios != NULL ? guest_new_with_bios(image, bios, error) : NULL;
}
