/* The event streams that `verify` plays: each aims at one family of bugs. */
#ifndef STREAMS_H
#define STREAMS_H

#include "bench/scenario/generator.h"

typedef struct {
    const char *name;
    double speeds[KIND_COUNT + 1];
    Steering steering[KIND_COUNT + 1];
    Script *script;
} Stream;

/* Enough for any 16-bit count of frames or spawns to wrap. */
enum { LONG_RUN_FRAMES = 70000 };

typedef struct {
    Features features; /* of the pool's build */
    uint32_t seed;
    int long_run_frames;
} StreamOptions;

/* The simplest come first. */
size_t stream_count(Features features);
bool stream_is_long_run(size_t index, Features features);

/* Whether it is worth playing to a second build of the pool, too. */
bool stream_is_repeated(size_t index, Features features);

Stream stream_new(size_t index, const Rules *rules, const StreamOptions *options);
void stream_clear(Stream *stream);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Stream, stream_clear)

#endif
