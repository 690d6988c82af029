/* static-freelist with the tutorials' five hand optimisations, numbered where they are made.
 *
 * pool-summary: static-freelist with the five classic hand optimisations
 * pool-spawn: by-struct
 */
#include <stddef.h>

#include "pool.h"

typedef struct Bullet {
    SpriteRecord sprite; /* 2: first, so that the node's address is the record's */
    fixed_t position_x, position_y;
    fixed_t velocity_x, velocity_y;
    struct Bullet *next;
} Bullet;

static Bullet nodes[POOL_CAPACITY];
static Bullet *live, *unused;

/* `link` is the pointer that leads to the bullet: the list's head, or its neighbour's `next`. */
static void free_bullet(Bullet **link)
{
    Bullet *bullet = *link;
    *link = bullet->next;
    bullet->next = unused;
    unused = bullet;
}

void pool_init(void)
{
    live = NULL;
    unused = NULL;
    for (int i = POOL_CAPACITY - 1; i >= 0; i--) {
        nodes[i].next = unused;
        unused = &nodes[i];
    }
}

/* 1: one pointer is pushed in place of four values. A macro in pool.h keeps the call's look. */
void pool_spawn_struct(const SpawnArguments *arguments)
{
    Bullet *bullet = unused;
    if (bullet == NULL)
        return;
    unused = bullet->next;
    bullet->next = live;
    live = bullet;
    uint8_t type = arguments->type; /* 3: a member that is used again is copied to a local */
    const Velocity *velocity = &bullet_velocity[type][arguments->angle];
    bullet->sprite.pattern = bullet_kinds[type].pattern;
    bullet->sprite.attr = bullet_kinds[type].attr;
    bullet->position_x = FIXED_FROM_PIXEL(arguments->x);
    bullet->position_y = FIXED_FROM_PIXEL(arguments->y);
    bullet->velocity_x = velocity->x;
    bullet->velocity_y = velocity->y;
}

/* For callers that do not use the macro. The brackets keep it from expanding here. */
void(pool_spawn)(int16_t x, int16_t y, uint8_t type, uint8_t angle)
{
    SpawnArguments arguments = {x, y, type, angle};
    pool_spawn_struct(&arguments);
}

void pool_move(void)
{
    Bullet **link = &live;
    Bullet *bullet;
    while ((bullet = *link) != NULL) {
        /* 4: add, store and shift in one expression */
        int16_t x = (int16_t)((bullet->position_x += bullet->velocity_x) >> FIXED_SHIFT);
        int16_t y = (int16_t)((bullet->position_y += bullet->velocity_y) >> FIXED_SHIFT);
        /* 5: a negative number is a large one when unsigned, so one compare tests both edges */
        if ((uint16_t)x > FIELD_MAX_X || (uint16_t)y > FIELD_MAX_Y) {
            free_bullet(link);
        } else {
            bullet->sprite.x = x;
            bullet->sprite.y = y;
            sprite_put_record(&bullet->sprite);
            link = &bullet->next;
        }
    }
}

uint16_t pool_hit(const Box *box)
{
    uint16_t hits = 0;
    Bullet **link = &live;
    Bullet *bullet;
    while ((bullet = *link) != NULL) {
        int16_t x = bullet->sprite.x;
        int16_t y = bullet->sprite.y;
        if (x >= box->left && x <= box->right && y >= box->top && y <= box->bottom) {
            free_bullet(link);
            hits++;
        } else {
            link = &bullet->next;
        }
    }
    return hits;
}
