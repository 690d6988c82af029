/* The plainest pool that steers. The tests break it in one place at a time.
 *
 * pool-sprites: megadrive
 * pool-fields: wide
 * pool-formats: 16.16 8.8 10.6 int
 */
#include "pool.h"

static Shot shots[POOL_CAPACITY];
static uint8_t is_dead[POOL_CAPACITY];
static uint16_t count;
static uint8_t was_full;

#if FIELD_IS_WIDE
const uint8_t pool_handles_wide_field = 1;
#endif

void pool_init(void)
{
    count = 0;
}

void pool_fire(const Shot *shot)
{
    if (count == POOL_CAPACITY) {
        was_full = 1;
        return;
    }
    is_dead[count] = 0;
    shots[count++] = *shot;
}

void pool_spawn(int16_t x, int16_t y, uint8_t type, uint8_t angle)
{
    static Shot shot;
    shot.x = FIXED_FROM_PIXEL(x);
    shot.y = FIXED_FROM_PIXEL(y);
    shot.vx = bullet_velocity[type][angle].x;
    shot.vy = bullet_velocity[type][angle].y;
    shot.pattern = bullet_kinds[type].pattern;
    shot.attr = bullet_kinds[type].attr;
    pool_fire(&shot);
}

static void think(void)
{
    uint16_t parents = count;
    was_full = 0;
    for (uint16_t i = 0; i < parents; i++) {
        Shot *shot = &shots[i];
        if (shot->wait != 0 && --shot->wait == 0)
            is_dead[i] = bullet_think(shot) == 0;
    }
    if (was_full)
        count = parents;
}

/* Returns 0 if x has passed either end of a wide field. */
static uint8_t step(Shot *shot)
{
    int32_t x = (int32_t)shot->x + (int16_t)shot->vx;
    shot->x += shot->vx;
    shot->y += shot->vy;
    return x == shot->x || !FIELD_IS_WIDE;
}

static void draw(int16_t x, int16_t y, const Shot *shot)
{
    SpriteRecord *record = sprite_next++;
    record->x = x + SPRITE_ORIGIN_X;
    record->y = y + SPRITE_ORIGIN_Y;
    record->pattern = shot->pattern;
#if SPRITE_LAYOUT == SPRITES_MEGADRIVE
    record->size = shot->attr >> 8;
#else
    record->attr = shot->attr;
#endif
}

void pool_move(void)
{
    uint16_t parents = count, kept = 0;
    think();
    for (uint16_t i = 0; i < count; i++) {
        Shot *shot = &shots[i];
        if (is_dead[i] || (i < parents && !step(shot)))
            continue;
        int16_t x = FIXED_TO_PIXEL(shot->x), y = FIXED_TO_PIXEL(shot->y);
        if (x < 0 || x > FIELD_MAX_X || y < 0 || y > FIELD_MAX_Y)
            continue;
        draw(x, y, shot);
        is_dead[kept] = 0;
        if (kept != i)
            shots[kept] = *shot;
        kept++;
    }
    count = kept;
}

static uint8_t is_inside(const Shot *shot, const PoolBox *box)
{
    int16_t x = FIXED_TO_PIXEL(shot->x), y = FIXED_TO_PIXEL(shot->y);
    return x >= box->left && x <= box->right && y >= box->top && y <= box->bottom;
}

uint16_t pool_hit(const PoolBox *box)
{
    uint16_t before = count;
    for (uint16_t i = count; i-- > 0;) {
        if (is_inside(&shots[i], box) && i != --count)
            shots[i] = shots[count];
    }
    return before - count;
}

uint16_t pool_graze(const PoolBox *box)
{
    uint16_t grazes = 0;
    for (uint16_t i = 0; i < count; i++)
        grazes += is_inside(&shots[i], box);
    return grazes;
}

#if POOL_TOUCH
uint16_t pool_touch(const PoolBox *box, uint8_t (*touch)(const Shot *shot))
{
    uint16_t freed = 0;
    for (uint16_t left = count; left > 0; left--) {
        Shot *touched = &shots[left - 1];
        if (!is_inside(touched, box))
            continue;
        if (touched->wait == 0)
            touched->state = touched->step = 0;
        if (touch(touched))
            continue;
        freed++;
        if (left != count--)
            *touched = shots[count];
    }
    return freed;
}
#endif
