/* A script is the list of events that a pool is played. A frame is its spawns, one move, and then
 * its hits. */
#ifndef SCRIPT_H
#define SCRIPT_H

#include <glib.h>

#include "targets/program/replay/events.h"

typedef struct {
    int fixed_shift;
    bool toward_zero; /* how a position becomes a pixel; otherwise floor */
    int capacity;
    int field_max_x, field_max_y;
    bool byte_sprites; /* a sprite's fields are bytes */
    bool attr_is_size; /* as in the Mega Drive's own table */
    uint16_t attr_on;  /* bits that every kind's attr has */
} Rules;

bool rules_equal(const Rules *a, const Rules *b);

typedef struct {
    Rules rules;
    KindTables tables;
    GArray *events; /* of Event; the first is a pool_init */
    /* Events before these warm the pool up, and any after them are probes. */
    size_t measured_begin, measured_end;
    int most_live;   /* in the measured part, if it was made from a scenario */
    int first_frame; /* the number of the script's first frame */
} Script;

void script_free(Script *script);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Script, script_free)

static inline Event *script_events(const Script *script)
{
    return (Event *)script->events->data;
}

/* The number of the frame that an event is part of. */
int script_frame_of(const Script *script, size_t event);

/* Whether a game would wait for the blank after this event. It does after a pool_init too. */
bool script_ends_frame(const Script *script, size_t event);
/* How many times it would have waited before this event. */
size_t script_waits_before(const Script *script, size_t event);

/* A frame's events run from `begin` up to `end`. A pool_init among them is no part of it. */
typedef struct {
    size_t begin, move, end;
} FrameSpan;

/* Of FrameSpan: the frames from this event up to the end of the measured ones. */
GArray *script_frames_from(const Script *script, size_t event);

#endif
