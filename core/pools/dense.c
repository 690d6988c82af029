/* The live bullets lie side by side, so there are no links to follow and no gaps to skip. Freeing
 * one copies the newest into its place. Sprites are written straight into the queue.
 *
 * The array fills from its end downwards, and ends with a sentinel that stops every search. So the
 * inner loops have no counter, and no test for the end.
 *
 * pool-summary: a gapless array that writes its sprites straight into the queue, in portable C
 * pool-fields: wide
 * pool-sprites: megadrive
 * pool-steering: yes
 * pool-touch: yes
 */
#include "pool.h"

#include "dense/field.h"
#include "dense/shots.h"

typedef struct {
    fixed_t velocity, position;
} Axis;

/* In the order in which a move reads it. */
typedef struct {
    Axis y, x;
    BulletKind kind;
} Bullet;

static Bullet bullets[POOL_CAPACITY + 1];
static Bullet *newest;
#define SENTINEL (bullets + POOL_CAPACITY)

/* Each of these has move_until_one_leaves, which moves and draws bullets and returns the first
 * that is outside. What makes that loop fast under one compiler makes it slow under the other. */
#ifdef __SDCC
#include "dense/loop_for_sdcc.h"
#else
#include "dense/loop_for_gcc.h"
#endif

void pool_init(void)
{
    newest = SENTINEL;
    SENTINEL->y.position = BELOW_THE_FIELD;
    SENTINEL->y.velocity = 0;
    forget_shots();
}

#define IS_FULL() (newest == bullets + shot_count)

void pool_spawn(int16_t x, int16_t y, uint8_t type, uint8_t angle)
{
    if (IS_FULL())
        return;
    newest--;
    newest->x.position = FIXED_FROM_PIXEL(x);
    newest->y.position = FIXED_FROM_PIXEL(y);
    newest->kind = bullet_kinds[type];
    const Velocity *velocity = &bullet_velocity[type][angle];
    fixed_t part = velocity->x; /* SDCC would copy it by way of the stack */
    newest->x.velocity = part;
    part = velocity->y;
    newest->y.velocity = part;
}

/* Walks go from the newest to the oldest, so the one that fills the gap has had its turn. */
static inline void free_bullet(Bullet *bullet)
{
    *bullet = *newest;
    newest++;
}

void pool_move(void)
{
    let_shots_think();
    for (Bullet *bullet = newest; (bullet = move_until_one_leaves(bullet)) != SENTINEL; bullet++)
        free_bullet(bullet);
    move_shots();
}

static Bullet *find_in_box_rows(Bullet *bullet)
{
    while (!IN_BOX_ROWS(bullet->y.position))
        bullet++;
    return bullet;
}

#if POOL_TOUCH
static const Shot *as_shot(const Bullet *bullet)
{
    static Shot shot;
    shot.x = bullet->x.position;
    shot.y = bullet->y.position;
    shot.vx = bullet->x.velocity;
    shot.vy = bullet->y.velocity;
    shot.pattern = bullet->kind.pattern;
    shot.attr = bullet->kind.attr;
    shot.wait = 0;
    shot.step = 0;
    shot.state = 0;
    return &shot;
}
#endif

static uint16_t search(const PoolBox *box, Search purpose)
{
    if (!set_box(box))
        return 0;
    uint16_t found = search_shots(purpose);
    SENTINEL->y.position = FIXED_FROM_PIXEL(box_top);
    for (Bullet *bullet = newest; (bullet = find_in_box_rows(bullet)) != SENTINEL; bullet++) {
        if (IN_BOX_COLUMNS(bullet->x.position) && !GAME_KEEPS(as_shot(bullet))) {
            if (purpose == TO_FREE)
                free_bullet(bullet);
            found++;
        }
    }
    SENTINEL->y.position = BELOW_THE_FIELD;
    return found;
}

uint16_t pool_hit(const PoolBox *box)
{
    return search(box, TO_FREE);
}

#if POOL_STEERING
uint16_t pool_graze(const PoolBox *box)
{
    return search(box, TO_COUNT);
}

static uint8_t is_full(void)
{
    return IS_FULL();
}

static void add_straight(const Shot *shot)
{
    Bullet *bullet = --newest;
    bullet->y.velocity = shot->vy;
    bullet->y.position = shot->y;
    bullet->x.velocity = shot->vx;
    bullet->x.position = shot->x;
    bullet->kind.pattern = shot->pattern;
    bullet->kind.attr = shot->attr;
}
#endif
