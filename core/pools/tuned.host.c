/* Eight bullets at a time with AVX2, where the processor has it, and dense.c everywhere else.
 *
 * Each field is a gapless array. A move draws every bullet without a branch, and only notes which
 * are outside. Those are then taken out of the pool and the queue, by copying in the last one.
 *
 * It holds both pools, and so takes twice the RAM. To measure it without AVX2, build it with
 * '-D__builtin_cpu_supports(feature)=0'.
 *
 * pool-summary: written for each CPU: assembly on the 68000 and Z80, AVX2 on the host
 * pool-cpus: host
 * pool-fields: wide
 * pool-steering: yes
 * pool-touch: yes
 */
#include "pool.h"

/* Steered bullets are kept as in dense, whichever way the straight ones are. */
#include "dense/shots.h"

#ifdef __x86_64__
#define pool_init dense_init
#define pool_spawn dense_spawn
#define pool_move dense_move
#define pool_hit dense_hit
#define pool_graze dense_graze
#define is_full dense_is_full
#define add_straight dense_add_straight
static void dense_init(void);
static void dense_spawn(int16_t x, int16_t y, uint8_t type, uint8_t angle);
static void dense_move(void);
static uint16_t dense_hit(const PoolBox *box);
#if POOL_STEERING
static uint16_t dense_graze(const PoolBox *box);
#endif
#endif

#include "dense.c" // NOLINT(bugprone-suspicious-include): it is the fallback

#ifdef __x86_64__
#undef pool_init
#undef pool_spawn
#undef pool_move
#undef pool_hit
#undef pool_graze
#undef is_full
#undef add_straight

#include <immintrin.h>
#include <stdbool.h>
#include <string.h>

#define AVX2 __attribute__((target("avx2")))

enum {
    LANES = 8,
    GROUP = 64, /* bullets to a mask */
    GROUPS = (POOL_CAPACITY + GROUP - 1) / GROUP,
    TO_16_16 = 1 << (16 - FIXED_SHIFT),
};
_Static_assert(SPRITE_QUEUE_SLACK >= LANES - 1, "the last vector is drawn whole");

typedef union {
    __m256i all;
    uint32_t lanes[LANES];
} Vector;

/* Eight bullets. Every format is held as 16.16, which loses nothing. */
typedef struct {
    Vector x, y, velocity_x, velocity_y, kind;
} Block;

static Block blocks[(POOL_CAPACITY + LANES - 1) / LANES];
static size_t live_count;
static bool has_avx2;

/* The groups that have bullets to free, in rising order, with a bit for each such bullet. */
typedef struct {
    uint64_t masks[GROUPS];
    size_t firsts[GROUPS];
    size_t count;
} Doomed;

/* Unpacking two vectors into records takes their lanes in the order 0 1 4 5 2 3 6 7. Bullets are
 * stored in that order, so that bullet i's sprite is the i-th. */
static inline size_t lane_of(size_t i)
{
    return (i & 1) | (i << 1 & 4) | (i >> 1 & 2);
}

/* The same exchange, for a mask with a bit a lane. */
static inline uint64_t in_bullet_order(uint64_t mask)
{
    uint64_t differing = (mask ^ mask >> 2) & 0x0C0C0C0C0C0C0C0C;
    return mask ^ differing ^ differing << 2;
}

void pool_init(void)
{
    has_avx2 = __builtin_cpu_supports("avx2");
    live_count = 0;
    dense_init();
}

/* In 8.8 a position is unsigned, but a velocity has a sign. */
static inline uint32_t widen_velocity(fixed_t velocity)
{
    return (uint32_t)(FIXED_SHIFT == 8 ? (int16_t)velocity : velocity) * TO_16_16;
}

static inline void add_bullet(uint32_t x, uint32_t y, Velocity velocity, BulletKind kind)
{
    Block *block = &blocks[live_count / LANES];
    size_t lane = lane_of(live_count++);
    block->x.lanes[lane] = x;
    block->y.lanes[lane] = y;
    block->velocity_x.lanes[lane] = widen_velocity(velocity.x);
    block->velocity_y.lanes[lane] = widen_velocity(velocity.y);
    memcpy(&block->kind.lanes[lane], &kind, sizeof kind);
}

void pool_spawn(int16_t x, int16_t y, uint8_t type, uint8_t angle)
{
    if (!has_avx2)
        dense_spawn(x, y, type, angle);
    else if (live_count + shot_count != POOL_CAPACITY)
        add_bullet((uint32_t)x << 16, (uint32_t)y << 16, bullet_velocity[type][angle],
                   bullet_kinds[type]);
}

/* In each lane, x and y as a sprite record has them. */
AVX2 static inline __m256i pixels_of(__m256i x, __m256i y)
{
    return _mm256_blend_epi16(_mm256_srli_epi32(x, 16), y, 0xAA);
}

AVX2 static inline __m256i pair(uint16_t x, uint16_t y)
{
    return _mm256_set1_epi32((int)((uint32_t)y << 16 | x));
}

/* A bit for each lane whose x and y, unsigned, are both at most the limit's. */
AVX2 static inline uint64_t within(__m256i pixels, __m256i limit)
{
    __m256i excess = _mm256_subs_epu16(pixels, limit);
    return _mm256_movemask_ps((__m256)_mm256_cmpeq_epi32(excess, _mm256_setzero_si256()));
}

AVX2 static inline uint64_t move_block(Block *block, SpriteRecord *sprites)
{
    __m256i x = _mm256_add_epi32(block->x.all, block->velocity_x.all);
    __m256i y = _mm256_add_epi32(block->y.all, block->velocity_y.all);
    __m256i kind = block->kind.all;
    block->x.all = x;
    block->y.all = y;
    __m256i pixels = pixels_of(x, y);
    __m256i_u *records = (__m256i_u *)sprites;
    _mm256_storeu_si256(records, _mm256_unpacklo_epi32(pixels, kind));
    _mm256_storeu_si256(records + 1, _mm256_unpackhi_epi32(pixels, kind));
    return within(pixels, pair(FIELD_MAX_X, FIELD_MAX_Y));
}

static inline void doom(Doomed *doomed, size_t first, uint64_t mask)
{
    doomed->masks[doomed->count] = mask;
    doomed->firsts[doomed->count] = first;
    doomed->count += mask != 0;
}

static inline void copy_bullet(size_t gap, size_t last)
{
    Block *to = &blocks[gap / LANES];
    const Block *from = &blocks[last / LANES];
    size_t i = lane_of(gap), j = lane_of(last);
    to->x.lanes[i] = from->x.lanes[j];
    to->y.lanes[i] = from->y.lanes[j];
    to->velocity_x.lanes[i] = from->velocity_x.lanes[j];
    to->velocity_y.lanes[i] = from->velocity_y.lanes[j];
    to->kind.lanes[i] = from->kind.lanes[j];
}

/* From the top down, so that the bullet that fills a gap is never a doomed one. One loop serves
 * every group, since each branch that depends on the bullets costs a wrong guess. */
static inline void free_doomed(Doomed *doomed, SpriteRecord *sprites)
{
    size_t last = live_count;
    while (doomed->count != 0) {
        size_t top = doomed->count - 1;
        int bit = 63 - __builtin_clzll(doomed->masks[top]);
        size_t gap = doomed->firsts[top] + bit;
        doomed->masks[top] ^= (uint64_t)1 << bit;
        doomed->count -= doomed->masks[top] == 0;
        copy_bullet(gap, --last);
        if (sprites != NULL)
            sprites[gap] = sprites[last];
    }
    live_count = last;
}

AVX2 static void move_avx2(void)
{
    SpriteRecord *sprites = sprite_next;
    Doomed doomed;
    doomed.count = 0;
    Block *block = blocks;
    size_t first = 0, count = live_count;
    for (; first + GROUP <= count; first += GROUP) {
        uint64_t inside = 0;
#pragma GCC unroll 8
        for (size_t i = 0; i < GROUP; i += LANES)
            inside |= move_block(block++, sprites + first + i) << i;
        doom(&doomed, first, in_bullet_order(~inside));
    }
    if (first < count) {
        uint64_t inside = 0;
        for (size_t i = 0; first + i < count; i += LANES)
            inside |= move_block(block++, sprites + first + i) << i;
        doom(&doomed, first, in_bullet_order(~inside) & (((uint64_t)1 << (count - first)) - 1));
    }
    free_doomed(&doomed, sprites);
    sprite_next = sprites + live_count;
}

/* Dooms the bullets that are in the box, which is not empty. */
AVX2 static inline void find_in_box(const PoolBox *box, Doomed *doomed)
{
    /* The differences wrap, so one unsigned compare tests both edges of any box. */
    __m256i corner = pair(box->left, box->top);
    __m256i size = pair(box->right - box->left, box->bottom - box->top);
    doomed->count = 0;
    const Block *block = blocks;
    size_t count = live_count;
    for (size_t first = 0; first < count; first += GROUP) {
        size_t members = count - first < GROUP ? count - first : GROUP;
        uint64_t inside = 0;
        for (size_t i = 0; i < members; i += LANES, block++) {
            __m256i pixels = pixels_of(block->x.all, block->y.all);
            inside |= within(_mm256_sub_epi16(pixels, corner), size) << i;
        }
        doom(doomed, first, in_bullet_order(inside) & UINT64_MAX >> (GROUP - members));
    }
}

#if POOL_TOUCH
static inline fixed_t narrow(uint32_t number)
{
    return (fixed_t)((int32_t)number / TO_16_16);
}

static Shot shot_at(size_t i)
{
    const Block *block = &blocks[i / LANES];
    size_t lane = lane_of(i);
    BulletKind kind;
    memcpy(&kind, &block->kind.lanes[lane], sizeof kind);
    return (Shot){.x = narrow(block->x.lanes[lane]),
                  .y = narrow(block->y.lanes[lane]),
                  .vx = narrow(block->velocity_x.lanes[lane]),
                  .vy = narrow(block->velocity_y.lanes[lane]),
                  .pattern = kind.pattern,
                  .attr = kind.attr};
}

static void spare_those_the_game_keeps(Doomed *doomed)
{
    size_t groups = doomed->count;
    doomed->count = 0;
    for (size_t group = 0; group < groups; group++) {
        uint64_t mask = doomed->masks[group];
        size_t first = doomed->firsts[group];
        for (uint64_t left = mask; left != 0; left &= left - 1) {
            int bit = __builtin_ctzll(left);
            Shot shot = shot_at(first + bit);
            mask ^= (uint64_t)(ask_game(&shot) != 0) << bit;
        }
        doom(doomed, first, mask);
    }
}
#endif

AVX2 static uint16_t search_avx2(const PoolBox *box, Search purpose)
{
    if (box->left > box->right || box->top > box->bottom)
        return 0;
    Doomed doomed;
    find_in_box(box, &doomed);
#if POOL_TOUCH
    if (ask_game != NULL)
        spare_those_the_game_keeps(&doomed);
#endif
    size_t found = 0;
    if (purpose == TO_FREE) {
        size_t before = live_count;
        free_doomed(&doomed, NULL);
        found = before - live_count;
    } else {
        for (size_t i = 0; i < doomed.count; i++)
            found += __builtin_popcountll(doomed.masks[i]);
    }
    if (shot_count != 0 && set_box(box))
        found += search_shots(purpose);
    return found;
}

void pool_move(void)
{
    if (!has_avx2) {
        dense_move();
        return;
    }
    let_shots_think();
    move_avx2();
    move_shots();
}

uint16_t pool_hit(const PoolBox *box)
{
    return has_avx2 ? search_avx2(box, TO_FREE) : dense_hit(box);
}

#if POOL_STEERING
uint16_t pool_graze(const PoolBox *box)
{
    return has_avx2 ? search_avx2(box, TO_COUNT) : dense_graze(box);
}

static uint8_t is_full(void)
{
    return has_avx2 ? live_count + shot_count == POOL_CAPACITY : dense_is_full();
}

static void add_straight(const Shot *shot)
{
    if (has_avx2)
        add_bullet((uint32_t)shot->x * TO_16_16, (uint32_t)shot->y * TO_16_16,
                   (Velocity){shot->vx, shot->vy}, (BulletKind){shot->pattern, shot->attr});
    else
        dense_add_straight(shot);
}
#endif
#endif
