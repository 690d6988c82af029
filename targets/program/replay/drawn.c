#include "targets/program/replay/drawn.h"

#include <math.h>

enum { PLAYER_BOX_MAX = 32, SWAY_FRAMES = 128 };
enum { END_LINES = SCREEN_LINES_MAX + SPRITE_SIDE_MAX + 1 };

/* A DrawnFrame, whose sprites begin at `first` in the log's. */
typedef struct {
    guint first;
    int count; /* of those; if it is not listed, of the sprites that are cut */
    bool is_listed;
} Span;

struct DrawnLog {
    SpriteScene scene;
    const Script *script;
    bool is_brief;
    int moves;
    GArray *frames, *sprites; /* of Span, and of DrawnSprite */

    /* The frame in hand. The crowd is the part of the table that meets a crowded line. */
    SeenSprite table[SPRITES_SEEN_MAX];
    uint8_t fates[SPRITES_SEEN_MAX];
    int crowd[SPRITES_SEEN_MAX];
    PlacedSprite placed[SPRITES_SEEN_MAX];
    SpriteFate crowd_fates[SPRITES_SEEN_MAX];
};

DrawnLog *drawn_log_new(const Machine *machine, const Script *script)
{
    SpriteScene scene;
    if (!machine_sprite_scene(machine, &scene))
        return NULL;
    scene.limits.height = MIN(scene.limits.height, SCREEN_LINES_MAX);
    DrawnLog *log = g_new(DrawnLog, 1);
    log->scene = scene;
    log->script = script;
    log->is_brief = false;
    log->moves = 0;
    log->frames = g_array_new(FALSE, FALSE, sizeof(Span));
    log->sprites = g_array_sized_new(FALSE, FALSE, sizeof(DrawnSprite), SCREEN_SPRITES_MAX);
    return log;
}

void drawn_log_free(DrawnLog *log)
{
    g_array_unref(log->frames);
    g_array_unref(log->sprites);
    g_free(log);
}

SeenSprite ship_of_move(const Script *script, size_t move, int frame)
{
    const Event *box = &script_events(script)[MIN(move + 1, script->measured_end - 1)];
    if (box->kind == EVENT_HIT && box->right - box->x < PLAYER_BOX_MAX &&
        box->bottom - box->y < PLAYER_BOX_MAX)
        return (SeenSprite){.x = (box->x + box->right) / 2, .y = (box->y + box->bottom) / 2};
    double across = 0.5 + 0.25 * sin(2 * G_PI * frame / SWAY_FRAMES);
    return (SeenSprite){.x = (int16_t)(script->rules.field_max_x * across),
                        .y = (int16_t)(script->rules.field_max_y * 0.85)};
}

static bool is_measured(const DrawnLog *log, size_t move)
{
    return move >= log->script->measured_begin && move < log->script->measured_end;
}

/* Sprites are counted by the line after their last, so that no index is negative. */
static inline int end_line(const SpriteScene *scene, SeenSprite sprite)
{
    return CLAMP(scene->top + sprite.y + scene->side, 0, scene->limits.height + scene->side);
}

/* Marks each end_line whose sprites meet a line that has more than it can take. Only those can lose
 * anything, or take anything from another, and most frames have few or none. */
static bool mark_crowded(const SpriteScene *scene, const SeenSprite *sprites, int count,
                         bool *is_crowded)
{
    const SpriteLimits *limits = &scene->limits;
    int side = scene->side, most = limits->per_line, on_line = 0;
    if (limits->pixels_per_line > 0)
        most = MIN(most, limits->pixels_per_line / side);
    if (count <= most)
        return false;
    uint16_t ending[END_LINES] = {0};
    for (int i = 0; i < count; i++)
        ending[end_line(scene, sprites[i])]++;
    for (int end = 1; end < side; end++)
        on_line += ending[end];
    int marked = 0;
    for (int line = 0; line < limits->height; line++) {
        on_line += ending[line + side];
        if (on_line > most) {
            for (marked = MAX(marked, line + 1); marked <= line + side; marked++)
                is_crowded[marked] = true;
        }
        on_line -= ending[line + 1];
    }
    return marked > 0;
}

/* The rows of the picture that it has while the chip holds it. */
static inline PlacedSprite place_held(const SpriteScene *scene, SeenSprite sprite, int from, int to)
{
    PlacedSprite placed = sprite_scene_place(scene, sprite.x, sprite.y);
    int top = MAX(placed.y, MAX(from, 0));
    placed.height = MAX(MIN(placed.y + placed.height, MIN(to, scene->limits.height)) - top, 0);
    placed.y = top;
    return placed;
}

/* What the limits of a line do to the sprites in the chip's table. `held` is NULL if it has them
 * all for the whole picture. Returns how many are cut, or -1 if any is wholly unseen. */
static int find_fates(DrawnLog *log, const HeldSprite *held, int count)
{
    const SpriteScene scene = log->scene;
    bool is_crowded[END_LINES] = {0};
    memset(log->fates, SPRITE_WHOLE, count);
    if (!mark_crowded(&scene, log->table, count, is_crowded))
        return 0;
    int crowd = 0, cut = 0, unseen = 0;
    for (int i = 0; i < count; i++) {
        log->crowd[crowd] = i;
        crowd += is_crowded[end_line(&scene, log->table[i])];
    }
    for (int j = 0; j < crowd; j++) {
        int i = log->crowd[j];
        log->placed[j] = held != NULL
                             ? place_held(&scene, log->table[i], held[i].from_line, held[i].to_line)
                             : sprite_scene_place(&scene, log->table[i].x, log->table[i].y);
    }
    SpriteLimits limits = scene.limits;
    limits.per_screen = crowd; /* they are in the table already */
    sprite_fates(&limits, log->placed, crowd, log->crowd_fates);
    for (int j = 0; j < crowd; j++) {
        SpriteFate fate = log->fates[log->crowd[j]] = log->crowd_fates[j];
        cut += fate == SPRITE_CUT;
        unseen += fate == SPRITE_UNSEEN;
    }
    return unseen > 0 ? -1 : cut;
}

/* Adds a frame that lists the table's sprites from `first` on, less those that are not drawn. */
static void list_drawn(DrawnLog *log, int first, int count)
{
    Span span = {log->sprites->len, .is_listed = true};
    g_array_set_size(log->sprites, span.first + count);
    DrawnSprite *drawn = (DrawnSprite *)log->sprites->data + span.first;
    for (int i = first; i < count; i++) {
        SeenSprite sprite = log->table[i];
        SpriteFate fate = log->fates[i];
        drawn[span.count] = (DrawnSprite){sprite.x, sprite.y, sprite.pattern, fate == SPRITE_WHOLE};
        span.count += (fate == SPRITE_WHOLE) | (fate == SPRITE_CUT);
    }
    g_array_set_size(log->sprites, span.first + span.count);
    g_array_append_val(log->frames, span);
}

void drawn_log_add_queue(DrawnLog *log, size_t move, const SeenSprite *sprites, int count)
{
    int frame = log->moves++;
    if (!is_measured(log, move))
        return;
    int taken = MIN(count, MIN(log->scene.limits.per_screen, SPRITES_SEEN_MAX) - 1);
    log->table[0] = ship_of_move(log->script, move, frame);
    memcpy(log->table + 1, sprites, taken * sizeof *sprites);
    Span span = {.count = find_fates(log, NULL, 1 + taken)};
    if (taken < count || span.count < 0 || (span.count > 0 && !log->is_brief))
        list_drawn(log, 1, 1 + taken);
    else
        g_array_append_val(log->frames, span);
}

void drawn_log_add_held(DrawnLog *log, size_t move, const HeldSprite *held, int count)
{
    log->moves++;
    if (!is_measured(log, move))
        return;
    const SpriteScene *scene = &log->scene;
    count = MIN(count, SPRITES_SEEN_MAX);
    for (int i = 0; i < count; i++)
        log->table[i] = held[i].sprite;
    find_fates(log, held, count);
    for (int i = 0; i < count; i++) {
        int rows = place_held(scene, held[i].sprite, held[i].from_line, held[i].to_line).height;
        if (rows == 0)
            log->fates[i] = SPRITE_UNSEEN;
        else if (log->fates[i] == SPRITE_WHOLE &&
                 rows < place_held(scene, held[i].sprite, 0, SCREEN_LINES_MAX).height)
            log->fates[i] = SPRITE_CUT;
    }
    list_drawn(log, 0, count);
}

void drawn_log_keep_brief(DrawnLog *log)
{
    log->is_brief = true;
}

DrawnFrame drawn_log_frame(const DrawnLog *log, guint frame)
{
    g_assert(frame < log->frames->len);
    Span span = g_array_index(log->frames, Span, frame);
    if (!span.is_listed)
        return (DrawnFrame){.is_complete = true, .cut = span.count};
    return (DrawnFrame){.sprites = (DrawnSprite *)log->sprites->data + span.first, span.count};
}

const SpriteScene *drawn_log_scene(const DrawnLog *log)
{
    return &log->scene;
}
