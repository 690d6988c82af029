#include "art.h"

#include "game.h"

uint8_t art_shade(uint8_t shape, uint8_t x, uint8_t y)
{
    return art_shade_at(shape, x, y);
}

uint16_t art_colour(uint8_t hue, uint8_t shade)
{
    return art_colours[hue][shade];
}

uint32_t art_row(uint8_t shape, uint8_t x, uint8_t y)
{
    uint32_t row = 0;
    for (uint8_t i = 0; i < 8; i++)
        row = row << 4 | art_shade(shape, x + i, y);
    return row;
}

uint8_t art_random(void)
{
    static uint16_t state;
    state = state * 25173U + 13849U;
    return (uint8_t)(state >> 8);
}
