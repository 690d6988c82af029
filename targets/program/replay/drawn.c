#include "targets/program/replay/drawn.h"

#include <math.h>

enum { PLAYER_BOX_MAX = 32, SWAY_FRAMES = 128 };

typedef struct {
    guint first;
    int count; /* -1 for a complete frame */
} Span;

struct DrawnLog {
    SpriteScene scene;
    const Script *script;
    int moves;
    GArray *frames; /* of Span, in `sprites` */
    GArray *sprites;
    GArray *placed, *fates; /* room to work in */
};

DrawnLog *drawn_log_new(const Machine *machine, const Script *script)
{
    DrawnLog log = {.script = script};
    if (!machine_sprite_scene(machine, &log.scene))
        return NULL;
    log.frames = g_array_new(FALSE, FALSE, sizeof(Span));
    log.sprites = g_array_new(FALSE, FALSE, sizeof(DrawnSprite));
    log.placed = g_array_new(FALSE, FALSE, sizeof(PlacedSprite));
    log.fates = g_array_new(FALSE, FALSE, sizeof(SpriteFate));
    return g_memdup2(&log, sizeof log);
}

void drawn_log_free(DrawnLog *log)
{
    g_array_unref(log->frames);
    g_array_unref(log->sprites);
    g_array_unref(log->placed);
    g_array_unref(log->fates);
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

static PlacedSprite *room_to_place(DrawnLog *log, int count)
{
    g_array_set_size(log->fates, count);
    return (PlacedSprite *)g_array_set_size(log->placed, count)->data;
}

/* Starts a frame, with room for this many sprites. */
static DrawnSprite *begin_frame(DrawnLog *log, int most)
{
    Span span = {log->sprites->len, -1};
    g_array_append_val(log->frames, span);
    return (DrawnSprite *)g_array_set_size(log->sprites, span.first + most + 1)->data + span.first;
}

static void end_frame(DrawnLog *log, int count)
{
    Span *span = &g_array_index(log->frames, Span, log->frames->len - 1);
    span->count = count;
    g_array_set_size(log->sprites, span->first + MAX(count, 0));
}

void drawn_log_add_queue(DrawnLog *log, size_t move, const SeenSprite *sprites, int count)
{
    int frame = log->moves++;
    if (!is_measured(log, move))
        return;
    const SpriteScene *scene = &log->scene;
    int taken = MIN(count, scene->limits.per_screen - 1), seen = 0, whole = 0;
    PlacedSprite *placed = room_to_place(log, 1 + taken);
    SpriteFate *fates = (SpriteFate *)log->fates->data;
    SeenSprite ship = ship_of_move(log->script, move, frame);
    placed[0] = sprite_scene_place(scene, ship.x, ship.y);
    for (int i = 0; i < taken; i++)
        placed[1 + i] = sprite_scene_place(scene, sprites[i].x, sprites[i].y);
    sprite_fates(&scene->limits, placed, 1 + taken, fates);
    DrawnSprite *drawn = begin_frame(log, taken);
    for (int i = 0; i < taken; i++) {
        SpriteFate fate = fates[1 + i];
        drawn[seen] =
            (DrawnSprite){sprites[i].x, sprites[i].y, sprites[i].pattern, fate == SPRITE_WHOLE};
        seen += fate == SPRITE_WHOLE || fate == SPRITE_CUT;
        whole += fate == SPRITE_WHOLE || fate == SPRITE_ABSENT;
    }
    end_frame(log, whole == count ? -1 : seen);
}

/* The rows of the picture that it has while the chip holds it. */
static PlacedSprite place_held(const SpriteScene *scene, SeenSprite sprite, int from, int to)
{
    PlacedSprite placed = sprite_scene_place(scene, sprite.x, sprite.y);
    int top = MAX(placed.y, MAX(from, 0));
    placed.height = MAX(MIN(placed.y + placed.height, MIN(to, scene->limits.height)) - top, 0);
    placed.y = top;
    return placed;
}

void drawn_log_add_held(DrawnLog *log, size_t move, const HeldSprite *held, int count)
{
    log->moves++;
    if (!is_measured(log, move))
        return;
    const SpriteScene *scene = &log->scene;
    PlacedSprite *placed = room_to_place(log, count);
    SpriteFate *fates = (SpriteFate *)log->fates->data;
    for (int i = 0; i < count; i++)
        placed[i] = place_held(scene, held[i].sprite, held[i].from_line, held[i].to_line);
    SpriteLimits limits = scene->limits;
    limits.per_screen = count; /* they are in the table already */
    sprite_fates(&limits, placed, count, fates);
    DrawnSprite *drawn = begin_frame(log, count);
    int seen = 0;
    for (int i = 0; i < count; i++) {
        SeenSprite sprite = held[i].sprite;
        bool is_whole = fates[i] == SPRITE_WHOLE &&
                        placed[i].height == place_held(scene, sprite, 0, limits.height).height;
        drawn[seen] = (DrawnSprite){sprite.x, sprite.y, sprite.pattern, is_whole};
        seen += fates[i] == SPRITE_WHOLE || fates[i] == SPRITE_CUT;
    }
    end_frame(log, seen);
}

DrawnFrame drawn_log_frame(const DrawnLog *log, guint frame)
{
    g_assert(frame < log->frames->len);
    Span span = g_array_index(log->frames, Span, frame);
    return (DrawnFrame){span.count < 0, (const DrawnSprite *)log->sprites->data + span.first,
                        MAX(span.count, 0)};
}

const SpriteScene *drawn_log_scene(const DrawnLog *log)
{
    return &log->scene;
}
