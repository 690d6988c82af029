#include "targets/program/display/picture.h"

enum { BUCKETS_MAX = 16384 };
_Static_assert(BUCKETS_MAX >= 2 * (KEPT_MAX + SPRITES_SEEN_MAX), "the index is at most half full");

/* A hash table of a frame's sprites, which may be alike. It is made afresh for every frame. */
typedef struct {
    size_t mask;
    uint64_t keys[KEPT_MAX + SPRITES_SEEN_MAX];
    int16_t buckets[BUCKETS_MAX]; /* a sprite's number plus 1, and negative once it is shown */
} Index;

static uint64_t key_of(const SpriteTable *table, SeenSprite sprite)
{
    return (uint64_t)(sprite.x & table->position_mask) << 48 |
           (uint64_t)(sprite.y & table->position_mask) << 32 |
           (uint64_t)(sprite.pattern & table->pattern_mask) << 16 |
           (sprite.attr & table->attr_mask);
}

static SeenSprite sprite_of(const TableEntry *entry)
{
    return (SeenSprite){entry->x, entry->y, entry->pattern, entry->attr};
}

static void index_fill(Index *index, const SpriteTable *table, const FrameSprites *frame)
{
    index->mask = MIN(4U << g_bit_storage(frame->count), BUCKETS_MAX) - 1;
    memset(index->buckets, 0, (index->mask + 1) * sizeof *index->buckets);
    for (int i = 0; i < frame->count; i++) {
        index->keys[i] = key_of(table, frame->sprites[i]);
        size_t at = mix_bits(index->keys[i]) & index->mask;
        while (index->buckets[at] != 0)
            at = (at + 1) & index->mask;
        index->buckets[at] = (int16_t)(i + 1);
    }
}

/* The number of the frame's first such sprite that is not yet shown, or -1. */
static int index_take(Index *index, uint64_t key, bool *was_shown)
{
    for (size_t at = mix_bits(key) & index->mask; index->buckets[at] != 0;
         at = (at + 1) & index->mask) {
        int16_t *bucket = &index->buckets[at];
        int number = ABS(*bucket) - 1;
        if (index->keys[number] != key)
            continue;
        *was_shown = *bucket < 0;
        if (!*was_shown) {
            *bucket = (int16_t)(-*bucket);
            return number;
        }
    }
    return -1;
}

static bool fail_sprite(GError **error, const char *before, SeenSprite sprite, const char *after)
{
    return fail_as(error, ERROR_WRONG_CODE, "%s (x %d, y %d, pattern 0x%X, attr 0x%X)%s", before,
                   sprite.x, sprite.y, sprite.pattern, sprite.attr, after);
}

static bool check_kept(const Board *board, const FrameSprites *frame, const GArray *entries,
                       GError **error)
{
    const SpriteScene *scene = &board->sprite_chip->usual;
    const SpriteTable *table = board->sprite_table;
    for (int i = 0; i < frame->kept; i++) {
        SeenSprite sprite = frame->sprites[i];
        const char *who = i == 0 ? "the ship" : "one of the game's own sprites";
        guint place = i;
        while (place < entries->len &&
               key_of(table, sprite_of(&g_array_index(entries, TableEntry, place))) !=
                   key_of(table, sprite))
            place++;
        if (place == entries->len)
            return fail_sprite(error, who, sprite, " is missing from the video chip's table");
        if (place != (guint)i)
            return fail_sprite(error, who, sprite, " is behind a sprite that was queued later");
        const TableEntry *entry = &g_array_index(entries, TableEntry, place);
        int top = sprite.y + scene->top;
        if (entry->from_line > MAX(top, 0) ||
            entry->to_line < MIN(top + scene->side, scene->limits.height))
            return fail_sprite(error, who, sprite, " is in the table for only some of its lines");
    }
    return true;
}

bool picture_check(const Board *board, const FrameSprites *frame, const GArray *entries,
                   GArray *held, GError **error)
{
    Index index;
    index_fill(&index, board->sprite_table, frame);
    g_array_set_size(held, entries->len);
    for (guint i = 0; i < entries->len; i++) {
        const TableEntry *entry = &g_array_index(entries, TableEntry, i);
        bool was_shown = false;
        int number = index_take(&index, key_of(board->sprite_table, sprite_of(entry)), &was_shown);
        if (number < 0)
            return fail_sprite(error, "the video chip shows a sprite", sprite_of(entry),
                               was_shown ? " twice" : " that is not one of the frame's");
        g_array_index(held, HeldSprite, i) =
            (HeldSprite){frame->sprites[number], entry->from_line, entry->to_line};
    }
    return check_kept(board, frame, entries, error);
}
