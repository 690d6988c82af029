/* The game's side of steering: one bullet_think that follows a scenario's table of behaviours.
 * bench/model/steering.c is the reference model's version of it. */
#include "glue.h"

int16_t harness_player_x, harness_player_y;

#if FIXED_SHIFT > 8
#define FIXED_FROM_PUSH(push) ((fixed_t)(push) * (1 << (FIXED_SHIFT - PUSH_SHIFT_MAX)))
#else
#define FIXED_FROM_PUSH(push) ((fixed_t)(push))
#endif

/* Each part is a small function, and they share these variables. In one large function, SDCC
 * would keep them in a stack frame and gcc would save every register, at twice the cost. */
#ifdef __GNUC__
#define PART __attribute__((noinline)) static
#else
#define PART static
#endif
static const Behaviour *behaviour;
static uint8_t kind; /* the type, less 1 */
static uint8_t angle, thinks, does;
static int16_t across, down;

/* The two bytes of a shot's state. */
#if defined __BYTE_ORDER__ && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
enum { STATE_THINKS, STATE_ANGLE };
#else
enum { STATE_ANGLE, STATE_THINKS };
#endif
#define STATE(shot, byte) ((uint8_t *)&(shot)->state)[byte]

/* In a table with rows of 256 entries, by one 16-bit index. */
#define ENTRY(table, row, column) (*(table) + (uint16_t)((uint16_t)(row) << 8 | (column)))

PART uint8_t bearing_of_player(void)
{
    uint16_t x = across < 0 ? -across : across, y = down < 0 ? -down : down;
    while ((x | y) >= BEARING_SIDE) {
        x >>= 1;
        y >>= 1;
    }
    uint8_t bearing =
        ((const uint8_t *)harness_bearings)[(uint8_t)((uint8_t)y * BEARING_SIDE + (uint8_t)x)];
    if (across < 0)
        bearing = 128 - bearing;
    return down < 0 ? -bearing : bearing;
}

PART void home(const Shot *shot)
{
    across = harness_player_x - FIXED_TO_PIXEL(shot->x);
    down = harness_player_y - FIXED_TO_PIXEL(shot->y);
    uint8_t clockwise = bearing_of_player() - angle, anticlockwise = -clockwise;
    uint8_t most = behaviour->home;
    if (clockwise <= most || anticlockwise <= most)
        angle += clockwise;
    else if (clockwise < 128)
        angle += most;
    else
        angle -= most;
}

PART void set_course(Shot *shot)
{
    const Velocity *velocity = ENTRY(bullet_velocity + 1, kind, angle);
#ifdef __SDCC
    *(Velocity *)&shot->vx = *velocity; /* one block move */
#else
    shot->vx = velocity->x;
    shot->vy = velocity->y;
#endif
}

/* A bullet that turns is back at its kind's speed, and so needs all its pushes again. */
PART void repeat_push(void)
{
    uint8_t times = thinks < behaviour->pushes ? thinks : behaviour->pushes;
    across *= times;
    down *= times;
}

PART void push(Shot *shot)
{
    across = *ENTRY(harness_pushes, kind, angle);
    down = *ENTRY(harness_pushes, kind, (uint8_t)(angle - 64));
    if (does & DOES_TURN)
        repeat_push();
    else if (thinks > behaviour->pushes)
        return;
    shot->vx += FIXED_FROM_PUSH(across);
    shot->vy += FIXED_FROM_PUSH(down);
}

/* `child` starts as its parent, and is used up. */
PART void fire_children(Shot *child)
{
    uint8_t parent_kind = kind, heading = angle;
    uint16_t direction = ((uint16_t)angle << 8) + behaviour->child_angle;
    kind = behaviour->child_type - 1;
    child->pattern = bullet_kinds[kind + 1].pattern;
    child->attr = bullet_kinds[kind + 1].attr;
    child->wait = harness_behaviours[kind].first_wait;
    for (uint8_t left = behaviour->children; left > 0; left--) {
        angle = direction >> 8;
        set_course(child);
        child->step = (angle & ~STEP_KIND_MASK) | kind;
        child->state = angle;
        pool_fire(child);
        direction += behaviour->child_gap;
    }
    kind = parent_kind;
    angle = heading;
}

static uint16_t noise;

PART uint16_t random_word(void)
{
    noise ^= noise << 7;
    noise ^= noise >> 9;
    noise ^= noise << 8;
    return noise;
}

PART uint16_t random_value(void)
{
    static const uint16_t corners[] = {SCRAMBLE_CORNERS};
    uint8_t choice = random_word() & 31;
    return choice < 8 ? corners[choice] : random_word();
}

PART fixed_t random_position(int16_t least, uint8_t reach)
{
    int16_t pixel = least + (random_value() & reach);
    return FIXED_FROM_PIXEL(pixel) + (fixed_t)(random_value() & (FIXED_ONE - 1));
}

PART fixed_t random_velocity(void)
{
    fixed_t speed = random_position(0, POOL_SPEED_LIMIT - 1);
    return random_word() & 1 ? -speed : speed;
}

PART void scramble(Shot *shot)
{
    uint16_t fields = random_word();
    fields &= random_word() >> 3;
    if (fields & NEW_X)
        shot->x = random_position(behaviour->warp_x, SCRAMBLE_REACH);
    if (fields & NEW_Y)
        shot->y = random_position(behaviour->warp_y, SCRAMBLE_REACH);
    if (fields & NEW_VX)
        shot->vx = random_velocity();
    if (fields & NEW_VY)
        shot->vy = random_velocity();
    if (fields & NEW_PATTERN)
        shot->pattern = (sprite_field_t)random_value();
    if (fields & NEW_ATTR)
        shot->attr = random_value() & behaviour->attr_mask;
    if (fields & NEW_WAIT)
        shot->wait = (uint8_t)random_value();
    if (fields & NEW_STEP)
        shot->step = (uint8_t)random_value();
    if (fields & NEW_STATE)
        shot->state = random_value();
}

/* The noise comes from the shot alone, since thinks run in any order. */
PART void warp(Shot *shot)
{
    uint16_t left = behaviour->scrambles;
    if (left == 0) {
        shot->x = FIXED_FROM_PIXEL(behaviour->warp_x);
        shot->y = FIXED_FROM_PIXEL(behaviour->warp_y);
        return;
    }
    noise = (shot->state + (uint16_t)shot->x + (uint16_t)shot->vy + shot->pattern) << 1 | 1;
    for (scramble(shot); --left > 0; scramble(shot))
        pool_fire(shot);
}

PART void do_rare_parts(Shot *shot)
{
    if (does & DOES_TRAIL) {
        static Shot child;
        child = *shot;
        fire_children(&child);
    }
    if (does & DOES_ANIMATE) {
        shot->pattern = bullet_kinds[((kind + thinks) & STEP_KIND_MASK) + 1].pattern;
        shot->attr = bullet_kinds[((kind + (thinks >> 1)) & STEP_KIND_MASK) + 1].attr;
    }
    if (does & DOES_WARP)
        warp(shot);
}

PART uint8_t die(Shot *shot)
{
    if (behaviour->children > 0 && !(does & DOES_TRAIL))
        fire_children(shot);
    return 0;
}

#ifdef HARNESS_CHECKING
static uint8_t think(Shot *shot)
#else
uint8_t bullet_think(Shot *shot)
#endif
{
    kind = shot->step & STEP_KIND_MASK;
    angle = STATE(shot, STATE_ANGLE);
    thinks = STATE(shot, STATE_THINKS);
    behaviour =
        (const Behaviour *)((const char *)harness_behaviours + (uint8_t)(kind * sizeof(Behaviour)));
    does = behaviour->does;
    if (thinks != THINKS_MAX)
        thinks++;
    STATE(shot, STATE_THINKS) = thinks;
    if (thinks != behaviour->last_think)
        shot->wait = behaviour->wait;
    else if (behaviour->dies)
        return die(shot);
    if (does & DOES_TURN) {
        angle += behaviour->curve;
        if (does & DOES_HOME)
            home(shot);
        STATE(shot, STATE_ANGLE) = angle;
        set_course(shot);
    }
    if (does & DOES_PUSH)
        push(shot);
    if (does & (DOES_TRAIL | DOES_ANIMATE | DOES_WARP))
        do_rare_parts(shot);
    return 1;
}

#ifdef HARNESS_CHECKING
ThinkWatch harness_think_watch;
static uint16_t digest;

static void take_in(uint16_t word)
{
    digest = think_digest_step(digest, word);
}

static void take_in_fixed(fixed_t value)
{
    take_in((uint16_t)value);
#if FIXED_SHIFT == 16
    take_in((uint16_t)(value >> 16));
#endif
}

/* Notes all that the pool hands over. */
static void watch(const Shot *shot)
{
    digest = 0;
    take_in_fixed(shot->x);
    take_in_fixed(shot->y);
    take_in_fixed(shot->vx);
    take_in_fixed(shot->vy);
    take_in(shot->pattern);
    take_in(shot->attr);
    take_in(shot->wait);
    take_in(shot->step);
    take_in(shot->state);
    harness_think_watch.digest += digest;
    harness_think_watch.calls++;
}

/* Keeps a bullet with a different bit each time. */
uint8_t bullet_think(Shot *shot)
{
    watch(shot);
    return think(shot) << (digest & 7);
}
#endif

#if POOL_TOUCH
/* The game's side of pool_touch. harness_angle has a bit for each x modulo 8, which is set to free
 * the bullet. */
uint8_t harness_answer(const Shot *shot)
{
#ifdef HARNESS_CHECKING
    watch(shot);
#endif
    if (harness_angle == 0xFF)
        return 0;
    return ~harness_angle & 1 << (FIXED_TO_PIXEL(shot->x) & 7);
}
#endif
