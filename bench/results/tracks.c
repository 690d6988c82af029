#include "bench/results/tracks.h"

#include <math.h>

#include "bench/measure/hidden.h"

enum { TRACKED_FRAMES = 360, TRACKS_MAX = 20000, LAST_FRAME = 1 };
enum { SPAN_LAST_FRAME = 2, SPAN_IS_UNSEEN = 3 };

/* A straight stretch of one bullet's flight. */
typedef struct {
    json_t *json;
    ShotValues last;
    int number;
    json_t *left_out; /* its latest span of frames that the video chip left out, or NULL */
} Track;

static json_t *pixels_json(const Rules *rules, int32_t fixed)
{
    return json_figure(round(ldexp(fixed, -rules->fixed_shift) * 1000) / 1000);
}

static bool continues(const Track *track, const ShotValues *shot)
{
    const ShotValues *last = &track->last;
    return shot->vx == last->vx && shot->vy == last->vy && shot->x == last->x + last->vx &&
           shot->y == last->y + last->vy;
}

/* Adds this frame to the track's last span in `left_out`, or starts a new one. */
static void note_left_out(json_t *left_out, Track *track, int frame, bool is_unseen)
{
    json_t *span = track->left_out, *last = json_array_get(span, SPAN_LAST_FRAME);
    if (span != NULL && json_integer_value(last) == frame - 1 &&
        json_integer_value(json_array_get(span, SPAN_IS_UNSEEN)) == is_unseen) {
        json_integer_set(last, frame);
    } else {
        track->left_out = json_pack("[i i i i]", track->number, frame, frame, is_unseen);
        json_array_append_new(left_out, track->left_out);
    }
}

/* NULL if there is no room for another. */
static Track *extend_track(json_t *tracks, GHashTable *by_serial, const Rules *rules,
                           const ModelBullet *bullet, int frame)
{
    const ShotValues *shot = &bullet->shot;
    gpointer serial = GUINT_TO_POINTER(bullet->serial);
    Track *track = g_hash_table_lookup(by_serial, serial);
    if (track != NULL && continues(track, shot)) {
        json_integer_set(json_array_get(track->json, LAST_FRAME), frame);
        track->last = *shot;
        return track;
    }
    if (json_array_size(tracks) >= TRACKS_MAX)
        return NULL;
    Track fresh = {json_pack("[i i o o o o i]", frame, frame, pixels_json(rules, shot->x),
                             pixels_json(rules, shot->y), pixels_json(rules, shot->vx),
                             pixels_json(rules, shot->vy), shot_type(shot)),
                   *shot, .number = (int)json_array_size(tracks)};
    track = g_memdup2(&fresh, sizeof fresh);
    g_hash_table_insert(by_serial, serial, track);
    json_array_append_new(tracks, fresh.json);
    return track;
}

/* The pool is played again, for the order of its sprites. NULL if nothing was hidden. */
static DrawnLog *play_for_drawn(const Series *series, const Script *script)
{
    if (series_last_row(series)->hidden.share == 0)
        return NULL;
    g_autoptr(DrawnLog) log = drawn_log_new(series->subject->machine, script);
    g_autoptr(Trial) trial = trial_new(series->subject->image, script);
    trial->drawn = log;
    /* A log may be hours long. Display code shows a frame during the next one. */
    g_autoptr(GArray) frames = script_frames_from(script, script->measured_begin);
    if (frames->len > TRACKED_FRAMES)
        trial->count = g_array_index(frames, FrameSpan, TRACKED_FRAMES).end;
    return trial_play(trial, NULL) ? g_steal_pointer(&log) : NULL;
}

void tracks_write(const Series *series, uint32_t seed, json_t *row)
{
    json_t *tracks = json_array(), *left_out = json_array();
    g_autoptr(Script) script =
        benchmark_script(&(Benchmark){series->subject, series->scenario, .seed = seed},
                         series_last_row(series)->asked, NULL);
    g_autoptr(Model) model = model_new(&script->rules, &script->tables);
    model->skips_digests = true;
    g_autoptr(DrawnLog) log = play_for_drawn(series, script);
    g_autoptr(HiddenMeter) meter =
        log != NULL ? hidden_meter_new(log, script->rules.capacity) : NULL;
    g_autoptr(GHashTable) by_serial = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    int frame = 0;
    for (size_t i = 0; i < script->measured_end && frame < TRACKED_FRAMES; i++) {
        const Event *event = &script_events(script)[i];
        model_apply(model, event);
        if (event->kind != EVENT_MOVE || i < script->measured_begin)
            continue;
        const uint8_t *fates = meter != NULL ? hidden_meter_add(meter, model) : NULL;
        for (int bullet = 0; bullet < model->live; bullet++) {
            Track *track =
                extend_track(tracks, by_serial, &model->rules, &model->bullets[bullet], frame);
            if (track != NULL && fates != NULL && fates[bullet] != 0)
                note_left_out(left_out, track, frame, fates[bullet] == SPRITE_UNSEEN);
        }
        frame++;
    }
    json_object_set_new(row, "tracks", tracks);
    json_object_set_new(row, "left_out", left_out);
}
