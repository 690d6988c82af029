#include "targets/program/pool/script.h"

bool rules_equal(const Rules *a, const Rules *b)
{
    return a->fixed_shift == b->fixed_shift && a->toward_zero == b->toward_zero &&
           a->capacity == b->capacity && a->field_max_x == b->field_max_x &&
           a->field_max_y == b->field_max_y && a->byte_sprites == b->byte_sprites &&
           a->attr_is_size == b->attr_is_size && a->attr_on == b->attr_on;
}

void script_free(Script *script)
{
    g_array_unref(script->events);
    g_free(script);
}

int script_frame_of(const Script *script, size_t event)
{
    const Event *events = script_events(script);
    int moves = 0;
    for (size_t i = 0; i < event; i++)
        moves += events[i].kind == EVENT_MOVE;
    return script->first_frame + moves - (events[event].kind == EVENT_HIT);
}

bool script_ends_frame(const Script *script, size_t event)
{
    const Event *events = script_events(script);
    if (events[event].kind == EVENT_INIT || event + 1 == script->measured_end)
        return true;
    return events[event].kind != EVENT_SPAWN && events[event + 1].kind != EVENT_HIT;
}

size_t script_waits_before(const Script *script, size_t event)
{
    size_t waits = 0;
    for (size_t i = 0; i < event; i++)
        waits += script_ends_frame(script, i);
    return waits;
}

GArray *script_frames_from(const Script *script, size_t event)
{
    GArray *frames = g_array_new(FALSE, FALSE, sizeof(FrameSpan));
    for (size_t i = event; i < script->measured_end; i++) {
        if (script_events(script)[i].kind != EVENT_MOVE)
            continue;
        FrameSpan frame = {.begin = event, .move = i};
        while (!script_ends_frame(script, i))
            i++;
        event = frame.end = i + 1;
        g_array_append_val(frames, frame);
    }
    return frames;
}
