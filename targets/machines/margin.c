#include "targets/machines/margin.h"

bool machine_set_margin(Machine *machine, int margin, GError **error)
{
    const SpriteChip *chip = machine_board(machine)->sprite_chip;
    int chips_own = chip != NULL ? -chip->usual.left : 0;
    if (margin != 0 && chips_own != 0 && margin != chips_own)
        return fail(error, "the margin is %d, but the video chip of the board %s fixes it at %d",
                    margin, machine->board_variant, chips_own);
    /* Positions of one byte have no more columns to give. */
    bool is_full =
        machine->sprites->field_bytes == 1 && machine->field_max_x - machine->margin_x == UINT8_MAX;
    int across = is_full ? 0 : margin;
    if (chips_own == 0) {
        machine->field_max_x += across - machine->margin_x;
        machine->field_max_y += margin - machine->margin_y;
    }
    machine->margin_x = across;
    machine->margin_y = margin;
    return true;
}
