/* The screen, pixel for pixel, where a multiplexer changes the sprites as it is drawn.
 *
 * The game's own sprites must be whole and in front, in their order. So must every bullet that our
 * run of the display code has whole, in any order. MAME has no limit for a line, so it may show the
 * frame's other bullets too, but nothing else.
 */
#include "bench/crosscheck/check.h"
#include "targets/games/rom/runtime/art.h"

enum { SCREEN_PERIOD = 7, SHADES = 4, SIDE = 16 };

/* A bit for each hue and shade that a pixel may have. No sprite has shade 0. */
typedef uint16_t Colours;
enum { BACKGROUND = 1 };

typedef struct {
    const Platform *platform;
    const SpriteScene *scene;
    Colours *pixels;
} Canvas;

typedef enum { PERHAPS, SURELY, IN_FRONT } Presence;

static void draw_art(Canvas *canvas, PlacedSprite place, Shape shape, Hue hue, Presence presence)
{
    const SpriteLimits *limits = &canvas->scene->limits;
    for (int y = MAX(place.y, 0); y < MIN(place.y + SIDE, limits->height); y++) {
        for (int x = MAX(place.x, 0); x < MIN(place.x + SIDE, limits->width); x++) {
            int shade = art_shade_at(shape, x - place.x, y - place.y);
            Colours *pixel = &canvas->pixels[y * limits->width + x];
            Colours others = presence == PERHAPS  ? *pixel
                             : presence == SURELY ? *pixel & ~BACKGROUND
                                                  : 0;
            *pixel = shade > 0 ? others | 1 << (hue * SHADES + shade) : *pixel;
        }
    }
}

static void draw(Canvas *canvas, int x, int y, uint16_t pattern, Presence presence)
{
    for (int look = 0; look < SHAPES * HUES; look++) {
        if (canvas->platform->sprite_look(look / HUES, look % HUES).pattern == pattern)
            draw_art(canvas, sprite_scene_place(canvas->scene, x, y), look / HUES, look % HUES,
                     presence);
    }
}

static void draw_frame(Canvas *canvas, const Play *play, const GByteArray *queue, DrawnFrame drawn)
{
    PoolPort port = pool_image_port(&play->rom->program);
    for (int i = 0; i < canvas->scene->limits.width * canvas->scene->limits.height; i++)
        canvas->pixels[i] = BACKGROUND;
    for (int i = 0; i < drawn.count; i++) {
        const DrawnSprite *sprite = &drawn.sprites[i];
        if (sprite->is_whole)
            draw(canvas, sprite->x, sprite->y, sprite->pattern, SURELY);
    }
    for (int i = (int)queue->len / port.sprites.bytes - 1; i >= 0; i--) {
        SeenSprite sprite = replay_decode_sprite(&port, queue->data + i * port.sprites.bytes);
        draw(canvas, sprite.x, sprite.y, sprite.pattern,
             i < play->stage.settings.actor_count ? IN_FRONT
             : drawn.is_complete                  ? SURELY
                                                  : PERHAPS);
    }
}

static bool is_one_of(uint32_t pixel, Colours colours)
{
    unsigned rgb = (pixel >> 12 & 0xF00) | (pixel >> 8 & 0xF0) | (pixel >> 4 & 0xF);
    for (int bit = 0; colours >> bit != 0; bit++) {
        if ((colours >> bit & 1) && art_colours[bit / SHADES][bit % SHADES] == rgb)
            return true;
    }
    return false;
}

static void compare(Check *check, const Canvas *canvas, const Screen *screen, int frame,
                    PictureResult *result)
{
    int width = screen->width, rasters_a_line = screen->height / canvas->scene->limits.height;
    int wrong = 0, first = 0, missing = 0;
    for (int i = 0; i < width * screen->height; i++) {
        int pixel = i / width / rasters_a_line * width + i % width;
        bool is_right = is_one_of(screen->pixels[i], canvas->pixels[pixel]);
        first = !is_right && wrong++ == 0 ? pixel : first;
        missing += canvas->pixels[pixel] != BACKGROUND && is_one_of(screen->pixels[i], BACKGROUND);
    }
    if (wrong > 0 && result->matching == result->pictures)
        check_note_difference(check,
                              "the picture differs, first in frame %d: %d pixels from %d, %d",
                              frame, wrong, first % width, first / width);
    result->pictures++;
    result->matching += wrong == 0;
    result->complete += wrong == 0 && missing == 0;
}

static bool compare_all(Check *check, const Play *play, const RomRecord *record,
                        PictureResult *result, GError **error)
{
    const Script *script = play->script;
    const SpriteScene *scene = drawn_log_scene(play->trial->drawn);
    g_autofree Colours *pixels = g_new0(Colours, scene->limits.width * scene->limits.height);
    Canvas canvas = {play->rom->platform, scene, pixels};
    g_autoptr(GArray) spans = script_frames_from(script, script->measured_begin);
    for (guint i = 0; i < spans->len; i++) {
        size_t move = g_array_index(spans, FrameSpan, i).move;
        size_t frame = script_waits_before(script, move);
        const RecordedFrame *made = &g_array_index(record->frames, RecordedFrame, frame);
        const Screen *screen = frame + 1 < record->frames->len ? made[1].screen : NULL;
        if (screen == NULL)
            continue;
        if (screen->width != scene->limits.width || screen->height % scene->limits.height != 0)
            return fail(error, "%s's screen is %d by %d, but the profile's is %d by %d",
                        check->emulation->emulator->name, screen->width, screen->height,
                        scene->limits.width, scene->limits.height);
        draw_frame(&canvas, play, made->queue, drawn_log_frame(play->trial->drawn, i));
        compare(check, &canvas, screen, script_frame_of(script, move), result);
        result->repeated += made[1].refreshes > 1;
    }
    return true;
}

bool check_pictures(Check *check, PictureResult *result, GError **error)
{
    g_autoptr(Play) play = play_new(&check->order, error);
    if (play == NULL)
        return false;
    g_autoptr(DrawnLog) drawn = play->trial->drawn =
        drawn_log_new(check->order.subject->machine, play->script);
    if (drawn == NULL)
        return fail(error, "%s: a picture can be checked only with the chip's limits on sprites",
                    check->order.subject->machine->origin);
    if (!play_check(play, error))
        return false;
    play->stage.settings.has_no_stars = true;
    g_autoptr(RomRecord) record = NULL;
    RomRun run = {.screen_period = SCREEN_PERIOD};
    return check_sprites(check, play, run, &record, &(int){0}, error) &&
           (record == NULL || compare_all(check, play, record, result, error));
}
