#include "targets/machines/sprite_chip.h"

#include <glib.h>

/* What the sprites so far have used of one line. */
typedef struct {
    int sprites, pixels;
} LineUse;

/* Returns how many of the sprite's pixels are drawn, from its left. One that is beside the picture
 * uses the line all the same. */
static int take_from_line(const SpriteLimits *limits, LineUse *line, int width)
{
    int drawn =
        limits->pixels_per_line > 0 ? MIN(width, limits->pixels_per_line - line->pixels) : width;
    drawn *= line->sprites++ < limits->per_line;
    line->pixels += drawn;
    return drawn;
}

void sprite_fates(const SpriteLimits *limits, const PlacedSprite *sprites, int count,
                  SpriteFate *fates)
{
    LineUse lines[SCREEN_LINES_MAX] = {0};
    int height = MIN(limits->height, SCREEN_LINES_MAX);
    for (int i = 0; i < count; i++) {
        const PlacedSprite *sprite = &sprites[i];
        int left = MAX(sprite->x, 0), right = MIN(sprite->x + sprite->width, limits->width);
        bool is_seen = false, is_missed = false;
        for (int y = MAX(sprite->y, 0); y < MIN(sprite->y + sprite->height, height); y++) {
            int drawn =
                i < limits->per_screen ? take_from_line(limits, &lines[y], sprite->width) : 0;
            is_seen |= sprite->x + drawn > left;
            is_missed |= sprite->x + drawn < right;
        }
        if (sprite->is_blank || left >= right || !(is_seen || is_missed))
            fates[i] = SPRITE_ABSENT;
        else
            fates[i] = !is_missed ? SPRITE_WHOLE : is_seen ? SPRITE_CUT : SPRITE_UNSEEN;
    }
}

unsigned sprite_word(const uint8_t *bytes, size_t size, size_t number)
{
    uint16_t word = 0;
    if (2 * number + 2 <= size)
        memcpy(&word, bytes + 2 * number, sizeof word);
    return word;
}
