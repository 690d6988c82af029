/* The bullets that have yet to think. They are kept apart, so that the straight ones pay nothing
 * for them, and as Shots, so that bullet_think works on them in place. A shot that is left with
 * no wait joins the straight bullets. */
#ifndef DENSE_SHOTS_H
#define DENSE_SHOTS_H

#include "field.h"

typedef enum { TO_COUNT, TO_FREE } Search;

#if POOL_TOUCH
static uint8_t (*ask_game)(const Shot *shot); /* NULL except during pool_touch */
#define GAME_KEEPS(shot) (ask_game != NULL && ask_game(shot))

/* A touch is a hit that asks first. */
uint16_t pool_touch(const PoolBox *box, uint8_t (*touch)(const Shot *shot))
{
    ask_game = touch;
    uint16_t freed = pool_hit(box);
    ask_game = NULL;
    return freed;
}
#else
#define GAME_KEEPS(shot) 0
#endif

#if !POOL_STEERING
enum { shot_count = 0 };
#define forget_shots()
#define let_shots_think()
#define move_shots()
#define search_shots(purpose) 0
#else

/* The pool that includes this file defines these two. */
static uint8_t is_full(void);
static void add_straight(const Shot *shot);

/* Every walk goes from the last shot down to a sentinel, so the shot that fills a gap has had its
 * turn. The loops that pass over most shots are functions of their own, with one pointer each,
 * which is all that SDCC can keep in registers. */
static Shot shots[1 + POOL_CAPACITY];
static Shot *last_shot;
static Shot *last_elder; /* those after it are children, fired by this move's thinks */
static uint16_t shot_count;
static uint8_t thinking, overfull;

static void forget_shots(void)
{
    shot_count = 0;
    last_shot = shots;
    thinking = 0;
#if POOL_TOUCH
    ask_game = NULL;
#endif
}

void pool_fire(const Shot *shot)
{
    if (is_full()) {
        overfull = 1;
    } else if (thinking || shot->wait != 0) {
        shot_count++;
        last_shot++;
        *last_shot = *shot;
    } else {
        add_straight(shot);
    }
}

static void free_shot(Shot *shot)
{
    *shot = *last_shot;
    last_shot--;
    shot_count--;
}

static Shot *count_down_until_one_is_due(Shot *shot)
{
    uint8_t *wait = &shot->wait;
    while (--*wait != 0)
        wait -= sizeof(Shot);
    return (Shot *)(wait - offsetof(Shot, wait));
}

/* Nothing is freed until all have thought, so children have the room that the move began with. */
static void let_shots_think(void)
{
    uint16_t elders = shot_count;
    last_elder = last_shot;
    thinking = 1;
    overfull = 0;
    shots->wait = 1;
    for (Shot *shot = last_elder; (shot = count_down_until_one_is_due(shot)) != shots; shot--) {
        if (!bullet_think(shot)) {
            shot->y = BELOW_THE_FIELD;
            shot->vy = 0;
        }
    }
    thinking = 0;
    if (overfull) {
        last_shot = last_elder;
        shot_count = elders;
    }
}

/* Completes the next record, which has its x and y. */
static inline void queue_shot(const Shot *shot)
{
    sprite_next->pattern = shot->pattern;
#if SPRITE_LAYOUT == SPRITES_MEGADRIVE
    sprite_next->size = shot->attr >> 8;
#else
    sprite_next->attr = shot->attr;
#endif
    sprite_next++;
}

/* These two draw a shot, or return 0 if it is outside. */
static uint8_t draw_child(const Shot *shot)
{
    pixel_t x = PIXEL(shot->x), y = PIXEL(shot->y);
    if (IS_OUTSIDE(x, y))
        return 0;
    sprite_next->x = x + SPRITE_ORIGIN_X;
    sprite_next->y = y + SPRITE_ORIGIN_Y;
    queue_shot(shot);
    return 1;
}

static uint8_t move_elder(Shot *shot)
{
    pixel_t y = PIXEL(shot->y += shot->vy);
    if (y > FIELD_MAX_Y)
        return 0;
    sprite_next->y = y + SPRITE_ORIGIN_Y;
    pixel_t from = PIXEL(shot->x);
    pixel_t x = PIXEL(shot->x += shot->vx);
    if (LEFT_BY_A_SIDE(from, x))
        return 0;
    sprite_next->x = x + SPRITE_ORIGIN_X;
    queue_shot(shot);
    return 1;
}

static inline void keep_or_free(Shot *shot, uint8_t is_inside)
{
    if (is_inside) {
        if (shot->wait != 0)
            return;
        add_straight(shot);
    }
    free_shot(shot);
}

/* Call it after the straight bullets have moved, since it adds to them. */
static void move_shots(void)
{
    Shot *shot = last_shot;
    for (; shot != last_elder; shot--)
        keep_or_free(shot, draw_child(shot));
    for (; shot != shots; shot--)
        keep_or_free(shot, move_elder(shot));
}

static Shot *find_shot_in_box_rows(Shot *shot)
{
    while (!IN_BOX_ROWS(shot->y))
        shot--;
    return shot;
}

/* In the box that set_box was last given. */
static uint16_t search_shots(Search purpose)
{
    uint16_t found = 0;
    shots->y = FIXED_FROM_PIXEL(box_top);
    for (Shot *shot = last_shot; (shot = find_shot_in_box_rows(shot)) != shots; shot--) {
        if (IN_BOX_COLUMNS(shot->x) && !GAME_KEEPS(shot)) {
            if (purpose == TO_FREE)
                free_shot(shot);
            found++;
        }
    }
    return found;
}

#endif
#endif
