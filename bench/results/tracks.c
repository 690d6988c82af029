#include "bench/results/tracks.h"

#include <math.h>

enum { TRACKED_FRAMES = 600, TRACKS_MAX = 20000, LAST_FRAME = 1 };

static json_t *pixels_json(const Rules *rules, int32_t fixed)
{
    return json_figure(round(ldexp(fixed, -rules->fixed_shift) * 1000) / 1000);
}

static void extend_tracks(json_t *tracks, GHashTable *by_serial, const Model *model, int frame)
{
    const Rules *rules = &model->rules;
    int32_t mask = rules->fixed_shift == 8 ? UINT16_MAX : -1;
    for (int i = 0; i < model->live; i++) {
        const ModelBullet *bullet = &model->bullets[i];
        json_t *track = g_hash_table_lookup(by_serial, GUINT_TO_POINTER(bullet->serial));
        if (track != NULL) {
            json_integer_set(json_array_get(track, LAST_FRAME), frame);
        } else if (json_array_size(tracks) < TRACKS_MAX) {
            track = json_pack("[i i o o o o i]", frame, frame, pixels_json(rules, bullet->x & mask),
                              pixels_json(rules, bullet->y & mask),
                              pixels_json(rules, bullet->velocity_x),
                              pixels_json(rules, bullet->velocity_y), bullet->type);
            g_hash_table_insert(by_serial, GUINT_TO_POINTER(bullet->serial), track);
            json_array_append_new(tracks, track);
        }
    }
}

json_t *tracks_json(const Series *series, uint32_t seed)
{
    json_t *tracks = json_array();
    ScriptOptions options = {.bullets = series_last_row(series)->bullets, .seed = seed};
    g_autoptr(Script) script =
        script_from_scenario(series->scenario, &series->subject->rules, &options, NULL);
    g_autoptr(Model) model = model_new(&script->rules, &script->tables);
    g_autoptr(GHashTable) by_serial = g_hash_table_new(NULL, NULL);
    int frame = 0;
    for (size_t i = 0; i < script->measured_end && frame < TRACKED_FRAMES; i++) {
        const Event *event = &script_events(script)[i];
        model_apply(model, event);
        if (event->kind == EVENT_MOVE && i >= script->measured_begin)
            extend_tracks(tracks, by_serial, model, frame++);
    }
    return tracks;
}
