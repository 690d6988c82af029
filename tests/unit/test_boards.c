/* What every board must have, and an MSX's slots. */
#include <criterion/criterion.h>

#include "support/paths.h"
#include "targets/program/guest/guest.h"
#include "targets/toolchains/built/built.h"
#include "targets/toolchains/compile/build.h"

TestSuite(boards, .fini = scratch_remove_all);

Test(boards, each_variant_has_a_profile_with_its_board)
{
    for (const Board *const *board = boards; *board != NULL; board++) {
        cr_assert((*board)->sprites != NULL && (*board)->formats != NULL);
        for (const char *const *name = (*board)->variants; *name != NULL; name++) {
            g_autofree Machine *machine = machine_load(*name, NULL);
            cr_assert_not_null(machine, "%s", *name);
            cr_assert_eq(machine_board(machine), *board, "%s", *name);
            cr_assert_str_eq(machine->board_variant, *name);
        }
    }
}

Test(boards, an_unknown_one_is_refused)
{
    g_autoptr(GError) error = NULL;
    cr_assert_null(board_named("master-system", NULL, &error));
    cr_assert(error_is(error, ERROR_BAD_INPUT));
}

Test(boards, a_48_kb_cartridge_takes_turns_with_the_bios)
{
    static uint8_t file[0xC000] = {
        [0] = 0xC9, [0x4000] = 'A', 'B',  0x04, 0x40,
        0x3E,       0xD4,           0xD3, 0xA8, 0xC9}; /* ld a, 0D4h; out (0A8h), a; ret */
    g_autofree Machine *machine = machine_load("msx", NULL);
    BuildSettings settings = build_defaults(machine);
    g_autoptr(Image) image = build_empty_image(&settings, NULL);
    cr_assert(binary_load(image, &(BuiltFile){"game", file, .size = sizeof file}, NULL));
    image_place_on_board(image);
    g_autoptr(Guest) guest = guest_new_on_board(image, NULL);
    guest_options(guest)->tolerates_breaches = true;
    uint64_t bios_start = memory_read_number(guest_memory(guest), 0, 1);
    cr_assert_neq(bios_start, file[0]);
    cr_assert(guest_call(guest, 0, &(CallResult){0}, NULL));
    cr_assert_eq(memory_read_number(guest_memory(guest), 0, 1), file[0]);
    cr_assert(guest_call(guest, image->entry, &(CallResult){0}, NULL));
    cr_assert_eq(memory_read_number(guest_memory(guest), 0, 1), bios_start);
}
