#include "bench/measure/hidden.h"

/* The drawn sprites that have one position and pattern. */
typedef struct {
    uint64_t key;
    guint frame; /* the place is empty unless this is the frame in hand, counting from 1 */
    int whole;   /* those that no bullet has claimed yet */
} Place;

/* The last frames in which a bullet was wholly unseen. */
typedef struct {
    guint last_frame;
    int length;
} UnseenRun;

struct HiddenMeter {
    const DrawnLog *log;
    guint frame;
    Place *places; /* a hash table, kept sparse so that most searches end at once */
    int place_bits;
    GArray *runs; /* by serial */
    SpriteFate *fates;
    size_t live, left_out, unseen;
    int longest;
};

HiddenMeter *hidden_meter_new(const DrawnLog *log, int capacity)
{
    HiddenMeter meter = {log, .runs = g_array_new(FALSE, TRUE, sizeof(UnseenRun)),
                         .fates = g_new(SpriteFate, capacity)};
    return g_memdup2(&meter, sizeof meter);
}

void hidden_meter_free(HiddenMeter *meter)
{
    g_free(meter->places);
    g_array_unref(meter->runs);
    g_free(meter->fates);
    g_free(meter);
}

static inline uint64_t key_of(int16_t x, int16_t y, uint16_t pattern)
{
    return (uint64_t)pattern << 32 | (uint64_t)(uint16_t)y << 16 | (uint16_t)x;
}

/* Its place, or the empty one where it would go. */
static inline Place *find(const HiddenMeter *meter, uint64_t key)
{
    size_t at = key * 0x9E3779B97F4A7C15 >> (64 - meter->place_bits);
    while (meter->places[at].frame == meter->frame && meter->places[at].key != key)
        at = (at + 1) & (((size_t)1 << meter->place_bits) - 1);
    return &meter->places[at];
}

static void note_drawn(HiddenMeter *meter, DrawnFrame drawn)
{
    int bits = (int)g_bit_storage(drawn.count) + 4;
    if (bits > meter->place_bits) {
        g_free(meter->places);
        meter->places = g_new0(Place, (size_t)1 << bits);
        meter->place_bits = bits;
    }
    for (const DrawnSprite *sprite = drawn.sprites; drawn.count-- > 0; sprite++) {
        uint64_t key = key_of(sprite->x, sprite->y, sprite->pattern);
        Place *place = find(meter, key);
        int before = place->frame == meter->frame ? place->whole : 0;
        *place = (Place){key, meter->frame, before + sprite->is_whole};
    }
}

static inline SpriteFate claim_sprite(const HiddenMeter *meter, const SpriteScene *scene,
                                      SeenSprite sprite)
{
    Place *place = find(meter, key_of(sprite.x, sprite.y, sprite.pattern));
    if (place->frame != meter->frame)
        return sprite_scene_shows(scene, sprite.x, sprite.y) ? SPRITE_UNSEEN : SPRITE_ABSENT;
    return place->whole-- > 0 ? SPRITE_WHOLE : SPRITE_CUT;
}

const SpriteFate *hidden_meter_add(HiddenMeter *meter, const Model *model)
{
    DrawnFrame drawn = drawn_log_frame(meter->log, meter->frame++);
    meter->live += model->live;
    if (drawn.is_complete)
        return NULL;
    note_drawn(meter, drawn);
    const SpriteScene *scene = drawn_log_scene(meter->log);
    UnseenRun *runs = (UnseenRun *)g_array_set_size(meter->runs, model->spawned)->data;
    for (int i = 0; i < model->live; i++) {
        const ModelBullet *bullet = &model->bullets[i];
        SpriteFate fate = meter->fates[i] = claim_sprite(meter, scene, model_sprite(model, bullet));
        meter->left_out += fate == SPRITE_CUT || fate == SPRITE_UNSEEN;
        if (fate != SPRITE_UNSEEN)
            continue;
        UnseenRun *run = &runs[bullet->serial];
        *run = (UnseenRun){meter->frame, run->last_frame + 1 == meter->frame ? run->length + 1 : 1};
        meter->longest = MAX(meter->longest, run->length);
        meter->unseen++;
    }
    return meter->fates;
}

Hidden hidden_meter_read(const HiddenMeter *meter)
{
    double live = (double)MAX(meter->live, 1);
    return (Hidden){true, (double)meter->left_out / live, (double)meter->unseen / live,
                    meter->longest};
}
