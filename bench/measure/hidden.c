#include "bench/measure/hidden.h"

/* A key is a frame's number above a sprite's position and pattern. So a key of an earlier frame
 * marks a free place in the hash table, which need never be cleared. */
enum { SPRITE_BITS = 40, SPARE_PLACE_BITS = 4 };

/* The sprites that were drawn in the frame in hand. It is sparse, so most searches end at once. */
typedef struct {
    uint64_t *keys;
    int16_t *wholes; /* for each key, the whole sprites that no bullet has claimed yet */
    int bits;
} DrawnTable;

struct HiddenMeter {
    const DrawnLog *log;
    int frame;       /* counting from 1 */
    int all_seen_at; /* the last frame that was complete */
    GArray *seen_at; /* of int, by serial: the last other frame in which it was not unseen */
    DrawnTable table;
    uint8_t *fates;
    size_t live, left_out, unseen;
    int longest;
};

HiddenMeter *hidden_meter_new(const DrawnLog *log, int capacity)
{
    HiddenMeter meter = {log, .seen_at = g_array_new(FALSE, FALSE, sizeof(int)),
                         .fates = g_new(uint8_t, capacity)};
    return g_memdup2(&meter, sizeof meter);
}

void hidden_meter_free(HiddenMeter *meter)
{
    g_free(meter->table.keys);
    g_free(meter->table.wholes);
    g_array_unref(meter->seen_at);
    g_free(meter->fates);
    g_free(meter);
}

static inline uint64_t key_of(int frame, int x, int y, uint16_t pattern)
{
    return (uint64_t)frame << SPRITE_BITS | (uint64_t)pattern << 24 | (y & 0xFFF) << 12 |
           (x & 0xFFF);
}

/* Its place, or the free one where it would go. */
static inline size_t find(DrawnTable table, uint64_t key)
{
    size_t at = key * 0x9E3779B97F4A7C15 >> (64 - table.bits);
    while ((table.keys[at] ^ key) - 1 < ((uint64_t)1 << SPRITE_BITS) - 1) /* another sprite's */
        at = (at + 1) & (((size_t)1 << table.bits) - 1);
    return at;
}

static void note_drawn(HiddenMeter *meter, DrawnFrame drawn)
{
    DrawnTable table = meter->table;
    int bits = (int)g_bit_storage(drawn.count) + SPARE_PLACE_BITS, frame = meter->frame;
    if (table.keys == NULL || bits > table.bits) {
        g_free(table.keys);
        g_free(table.wholes);
        table = meter->table = (DrawnTable){g_new0(uint64_t, (size_t)1 << bits),
                                            g_new0(int16_t, (size_t)1 << bits), bits};
    }
    for (const DrawnSprite *sprite = drawn.sprites; drawn.count-- > 0; sprite++) {
        uint64_t key = key_of(frame, sprite->x, sprite->y, sprite->pattern);
        size_t at = find(table, key);
        table.wholes[at] = (int16_t)(table.wholes[at] * (table.keys[at] == key) + sprite->is_whole);
        table.keys[at] = key;
    }
}

/* Which bullets are drawn is a matter of chance, so this has arithmetic in place of branches. */
static void follow_bullets(HiddenMeter *meter, const Model *model)
{
    const SpriteScene scene = *drawn_log_scene(meter->log);
    const DrawnTable table = meter->table;
    const Model bullets = *model;
    int *seen_at = (int *)meter->seen_at->data;
    int frame = meter->frame, earliest = frame, cut = 0, unseen = 0;
    uint8_t *fates = meter->fates;
    for (int i = 0; i < bullets.live; i++) {
        SeenSprite sprite = model_sprite(&bullets, &bullets.bullets[i]);
        uint64_t key = key_of(frame, sprite.x, sprite.y, sprite.pattern);
        size_t at = find(table, key);
        bool is_drawn = table.keys[at] == key,
             shows = sprite_scene_shows(&scene, sprite.x, sprite.y);
        int is_cut = is_drawn & shows & (table.wholes[at]-- <= 0), is_unseen = !is_drawn & shows;
        int *seen = &seen_at[bullets.bullets[i].serial];
        *seen += (frame - *seen) & (is_unseen - 1);
        earliest = MIN(earliest, *seen);
        cut += is_cut;
        unseen += is_unseen;
        fates[i] = is_cut * SPRITE_CUT + is_unseen * SPRITE_UNSEEN;
    }
    meter->left_out += cut + unseen;
    meter->unseen += unseen;
    meter->longest = MAX(meter->longest, frame - MAX(earliest, meter->all_seen_at));
}

const uint8_t *hidden_meter_add(HiddenMeter *meter, const Model *model)
{
    DrawnFrame drawn = drawn_log_frame(meter->log, meter->frame++);
    meter->live += model->live;
    if (drawn.is_complete) {
        meter->left_out += drawn.cut;
        meter->all_seen_at = meter->frame;
        return NULL;
    }
    guint known = meter->seen_at->len;
    for (g_array_set_size(meter->seen_at, model->spawned); known < model->spawned; known++)
        g_array_index(meter->seen_at, int, known) = meter->frame - 1;
    note_drawn(meter, drawn);
    follow_bullets(meter, model);
    return meter->fates;
}

Hidden hidden_meter_read(const HiddenMeter *meter)
{
    double live = (double)MAX(meter->live, 1);
    return (Hidden){true, (double)meter->left_out / live, (double)meter->unseen / live,
                    meter->longest};
}
