/* Which sprites a video chip leaves out, by its limits for a screen and for a line.
 *
 *     SpriteScreen screen;
 *     board->sprite_chip->read(bytes, size, &screen);
 *     SpriteFate fates[SCREEN_SPRITES_MAX];
 *     sprite_fates(&screen.limits, screen.sprites, screen.count, fates);
 */
#ifndef SPRITE_CHIP_H
#define SPRITE_CHIP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { SCREEN_SPRITES_MAX = 128, SCREEN_LINES_MAX = 512, SPRITE_SIDE_MAX = 64 };

typedef struct {
    int width, height; /* of the picture */
    int per_screen, per_line;
    int pixels_per_line; /* or 0 for no such limit */
} SpriteLimits;

typedef struct {
    int x, y, width, height; /* in the picture's pixels */
    bool is_blank;           /* it shows nothing, and still takes its share of each line */
} PlacedSprite;

typedef enum {
    SPRITE_ABSENT, /* blank, or outside the picture: there is nothing to leave out */
    SPRITE_WHOLE,
    SPRITE_CUT, /* left out in part */
    SPRITE_UNSEEN,
} SpriteFate;

/* The sprites are in the order in which the chip takes them, and may be any number. */
void sprite_fates(const SpriteLimits *limits, const PlacedSprite *sprites, int count,
                  SpriteFate *fates);

typedef struct {
    SpriteLimits limits;
    PlacedSprite sprites[SCREEN_SPRITES_MAX];
    int count;
} SpriteScreen;

/* How a pool's records come onto the picture. Every sprite is the same square. */
typedef struct {
    SpriteLimits limits;
    int side;
    int left, top; /* where a sprite at the field's 0, 0 is drawn */
} SpriteScene;

static inline PlacedSprite sprite_scene_place(const SpriteScene *scene, int x, int y)
{
    return (PlacedSprite){scene->left + x, scene->top + y, scene->side, scene->side, false};
}

/* Whether any of a sprite at this place in the field is inside the picture. */
static inline bool sprite_scene_shows(const SpriteScene *scene, int x, int y)
{
    PlacedSprite sprite = sprite_scene_place(scene, x, y);
    return (sprite.x > -scene->side) & (sprite.x < scene->limits.width) &
           (sprite.y > -scene->side) & (sprite.y < scene->limits.height);
}

typedef struct {
    /* From the chip's registers and table, as each machine's sprite_chip.c lays them out. */
    void (*read)(const uint8_t *bytes, size_t size, SpriteScreen *screen);
    SpriteScene usual; /* in a shoot-'em-up's screen mode; a profile may change it */
} SpriteChip;

/* Of bytes that hold 16-bit words in the host's order. It is 0 past their end. */
unsigned sprite_word(const uint8_t *bytes, size_t size, size_t number);

#endif
