/* The smallest game: a boss fires rings at a ship that stands still. */
#include "pool.h"

#if __STDC_HOSTED__
#include <stdio.h>
#define REPORT(...) printf(__VA_ARGS__)
#else
#define REPORT(...)
#endif

enum { FRAMES = 600, BOSS_X = 96, BOSS_Y = 40, SHIP_X = 96, SHIP_Y = 160 };
enum { SHIP_PATTERN = 32, SHIP_ATTR = 7, RING_KIND = 4 };

static const Box ship = {SHIP_X - 4, SHIP_Y - 4, SHIP_X + 4, SHIP_Y + 4};
static uint16_t hits, most_sprites;

/* A real game waits for the vertical blank here, and uploads the records to its video chip. */
static void show(const SpriteRecord *begin, const SpriteRecord *end)
{
    if (end - begin > most_sprites)
        most_sprites = end - begin;
}

static void fire_ring(uint8_t turn)
{
    for (uint16_t angle = 0; angle < 256; angle += 8)
        pool_spawn(BOSS_X, BOSS_Y, RING_KIND, (uint8_t)(angle + turn));
}

int main(void)
{
    pool_init();
    for (int frame = 0; frame < FRAMES; frame++) {
        sprite_queue_clear();
        sprite_put(SHIP_X, SHIP_Y, SHIP_PATTERN, SHIP_ATTR);
        if (frame % 16 == 0)
            fire_ring(frame / 16);
        pool_move();
        hits += pool_hit(&ship);
        show(sprite_queue, sprite_next);
    }
    REPORT("%u hits, and at most %u sprites\n", hits, most_sprites);
    return 0;
}
