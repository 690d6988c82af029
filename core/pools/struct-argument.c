/* static-freelist with the tutorials' five hand optimisations, numbered where they are made.
 * The parts under POOL_STEERING and POOL_TOUCH can be skipped at a first reading.
 *
 * pool-summary: static-freelist with the five classic hand optimisations
 * pool-spawn: by-struct
 * pool-steering: yes
 */
#include "pool.h"

#if POOL_STEERING
typedef Shot Motion;
#else
typedef struct {
    fixed_t x, y, vx, vy;
} Motion;
#endif

typedef struct Bullet {
    SpriteRecord sprite; /* 2: first, so that the node's address is the record's */
    Motion motion;
    struct Bullet *next;
} Bullet;

static Bullet nodes[POOL_CAPACITY];
static Bullet *live, *unused;

/* Moves the bullet that `link` leads to: a list's head, or its neighbour's `next`. */
static inline void move_to_list(Bullet **link, Bullet **list)
{
    Bullet *bullet = *link;
    *link = bullet->next;
    bullet->next = *list;
    *list = bullet;
}

#if POOL_STEERING
/* A move's children wait in a list of their own, and the nodes that it frees in another. */
static Bullet *children, *freed;
static uint8_t is_moving, was_full;
#define FREED_BY_A_MOVE freed
#else
#define FREED_BY_A_MOVE unused
#endif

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
    bullet->motion.x = FIXED_FROM_PIXEL(arguments->x);
    bullet->motion.y = FIXED_FROM_PIXEL(arguments->y);
    fixed_t vx = velocity->x;
    bullet->motion.vx = vx;
    fixed_t vy = velocity->y;
    bullet->motion.vy = vy;
#if POOL_STEERING
    bullet->motion.wait = 0;
#endif
}

/* For callers that do not use the macro. The brackets keep it from expanding here. */
void(pool_spawn)(int16_t x, int16_t y, uint8_t type, uint8_t angle)
{
    SpawnArguments arguments = {x, y, type, angle};
    pool_spawn_struct(&arguments);
}

#if POOL_STEERING
void pool_fire(const Shot *shot)
{
    Bullet *bullet = unused;
    if (bullet == NULL) {
        was_full = 1;
        return;
    }
    move_to_list(&unused, is_moving ? &children : &live);
    bullet->motion = *shot;
    bullet->sprite.pattern = shot->pattern;
    bullet->sprite.attr = shot->attr;
}

static uint8_t think(Bullet *bullet)
{
    uint8_t lives = bullet_think(&bullet->motion);
    bullet->sprite.pattern = bullet->motion.pattern;
    bullet->sprite.attr = bullet->motion.attr;
    return lives;
}

/* Children are drawn where they were fired. If one did not fit, none is born. */
static void finish_move(void)
{
    Bullet *child;
    while ((child = children) != NULL) {
        int16_t x = FIXED_TO_PIXEL(child->motion.x);
        int16_t y = FIXED_TO_PIXEL(child->motion.y);
        if (was_full || (uint16_t)x > FIELD_MAX_X || (uint16_t)y > FIELD_MAX_Y) {
            move_to_list(&children, &unused);
        } else {
            child->sprite.x = x;
            child->sprite.y = y;
            sprite_put_record(&child->sprite);
            move_to_list(&children, &live);
        }
    }
    while (freed != NULL)
        move_to_list(&freed, &unused);
    is_moving = 0;
}
#endif

void pool_move(void)
{
#if POOL_STEERING
    is_moving = 1;
    was_full = 0;
#endif
    Bullet **link = &live;
    Bullet *bullet;
    while ((bullet = *link) != NULL) {
#if POOL_STEERING
        if (bullet->motion.wait != 0 && --bullet->motion.wait == 0 && !think(bullet)) {
            move_to_list(link, &freed);
            continue;
        }
#endif
        /* 4: add, store and shift in one expression */
        int16_t x = (int16_t)((bullet->motion.x += bullet->motion.vx) >> FIXED_SHIFT);
        int16_t y = (int16_t)((bullet->motion.y += bullet->motion.vy) >> FIXED_SHIFT);
        /* 5: a negative number is a large one when unsigned, so one compare tests both edges */
        if ((uint16_t)x > FIELD_MAX_X || (uint16_t)y > FIELD_MAX_Y) {
            move_to_list(link, &FREED_BY_A_MOVE);
        } else {
            bullet->sprite.x = x;
            bullet->sprite.y = y;
            sprite_put_record(&bullet->sprite);
            link = &bullet->next;
        }
    }
#if POOL_STEERING
    finish_move();
#endif
}

#define IS_INSIDE(x, y, box)                                                                       \
    ((x) >= (box)->left && (x) <= (box)->right && (y) >= (box)->top && (y) <= (box)->bottom)

uint16_t pool_hit(const PoolBox *box)
{
    uint16_t hits = 0;
    Bullet **link = &live;
    Bullet *bullet;
    while ((bullet = *link) != NULL) {
        int16_t x = bullet->sprite.x;
        int16_t y = bullet->sprite.y;
        if (IS_INSIDE(x, y, box)) {
            move_to_list(link, &unused);
            hits++;
        } else {
            link = &bullet->next;
        }
    }
    return hits;
}

#if POOL_STEERING
uint16_t pool_graze(const PoolBox *box)
{
    uint16_t grazes = 0;
    for (const Bullet *bullet = live; bullet != NULL; bullet = bullet->next) {
        if (IS_INSIDE(bullet->sprite.x, bullet->sprite.y, box))
            grazes++;
    }
    return grazes;
}
#endif

#if POOL_TOUCH
/* pool_spawn fills in only what a move reads. */
static const Shot *whole_shot(Bullet *bullet)
{
    Shot *shot = &bullet->motion;
    if (shot->wait == 0) {
        shot->pattern = bullet->sprite.pattern;
        shot->attr = bullet->sprite.attr;
        shot->step = 0;
        shot->state = 0;
    }
    return shot;
}

uint16_t pool_touch(const PoolBox *box, uint8_t (*touch)(const Shot *shot))
{
    uint16_t count = 0;
    Bullet **link = &live;
    Bullet *bullet;
    while ((bullet = *link) != NULL) {
        int16_t x = bullet->sprite.x;
        int16_t y = bullet->sprite.y;
        if (IS_INSIDE(x, y, box) && !touch(whole_shot(bullet))) {
            move_to_list(link, &unused);
            count++;
        } else {
            link = &bullet->next;
        }
    }
    return count;
}
#endif
