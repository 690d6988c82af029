/* Which sprites a video chip leaves out. */
#include <criterion/criterion.h>

#include "targets/machines/x68000/x68000.h"

static const SpriteLimits limits = {64, 48, .per_screen = 4, .per_line = 2, .pixels_per_line = 40};

/* A letter for each: absent, whole, cut or unseen. */
static void check(const PlacedSprite *sprites, const char *expected)
{
    SpriteFate fates[8];
    char letters[9] = {0};
    int count = (int)strlen(expected);
    sprite_fates(&limits, sprites, count, fates);
    for (int i = 0; i < count; i++)
        letters[i] = "awcu"[fates[i]];
    cr_assert_str_eq(letters, expected);
}

#define AT(left, top, side)                                                                        \
    {                                                                                              \
        left, top, side, side, false                                                               \
    }

Test(sprite_chip, a_full_line_hides_only_its_own_rows)
{
    check((PlacedSprite[]){AT(0, 0, 8), AT(8, 0, 8), AT(16, 0, 8), AT(24, 7, 8)}, "wwuc");
    check((PlacedSprite[]){AT(0, 0, 8), AT(8, 0, 8), AT(16, 8, 8)}, "www");
}

Test(sprite_chip, blank_ones_and_those_beside_the_picture_use_the_line)
{
    check((PlacedSprite[]){AT(-8, 0, 8), {0, 0, 8, 8, true}, AT(16, 0, 8)}, "aau");
}

Test(sprite_chip, lines_above_the_picture_hide_nothing)
{
    check((PlacedSprite[]){AT(0, -8, 8), AT(8, -8, 8), AT(16, -4, 8)}, "aaw");
}

Test(sprite_chip, the_last_pixels_of_a_line_go_to_a_sprites_left)
{
    check((PlacedSprite[]){AT(0, 0, 32), AT(32, 0, 16)}, "wc");
    check((PlacedSprite[]){AT(0, 0, 32), AT(56, 0, 16)}, "ww");
    check((PlacedSprite[]){AT(0, 0, 32), AT(-8, 0, 16)}, "wu");
}

Test(sprite_chip, those_past_the_screens_limit_are_unseen)
{
    check((PlacedSprite[]){AT(0, 0, 8), AT(0, 8, 8), AT(0, 99, 8), AT(0, 24, 8), AT(0, 32, 8)},
          "wwawu");
}

Test(sprite_chip, an_x68000_shows_32_a_line_of_those_that_are_on)
{
    uint8_t bytes[1044] = {[1032] = 2, [1043] = 0x40};
    for (size_t i = 0; i < 40; i++)
        memcpy(&bytes[8 * i], (uint8_t[]){0, 16, 0, 16, 0, 0, 0, i < 5 ? 0 : 3}, 8);
    SpriteScreen screen;
    SpriteFate fates[SCREEN_SPRITES_MAX];
    x68000_board.sprite_chip->read(bytes, sizeof bytes, &screen);
    sprite_fates(&screen.limits, screen.sprites, screen.count, fates);
    cr_assert(screen.count == 35 && fates[31] == SPRITE_WHOLE && fates[32] == SPRITE_UNSEEN);
}
