/* Plays events to a pool and notes what it does. The same code serves every target: in the
 * harness for an emulated CPU, and in the driver process for the host.
 */
#ifndef REPLAY_H
#define REPLAY_H

#include "core/pool_layout.h"
#include "targets/program/replay/events.h"

/* How to reach one pool. */
typedef struct {
    void *context;
    /* Fills in the costs, and the count that a hit returns. Returns false if the call crashed. */
    bool (*call)(void *context, CallKind kind, Outcome *outcome);
    void (*read)(void *context, uint64_t address, void *bytes, size_t size);
    void (*write)(void *context, uint64_t address, const void *bytes, size_t size);
    /* If not NULL, it is called after each move, whose sprites are then in `sprites`. */
    void (*moved)(void *context, const SeenSprite *sprites, int count);
    /* NULL unless display code runs. The first comes before each move and points sprite_next at a
     * table; the second after the frame's hits. Each returns false if the code failed. */
    bool (*begin_frame)(void *context);
    bool (*end_frame)(void *context, const SeenSprite *sprites, int count);

    bool big_endian;
    int pointer_bytes, fixed_shift;
    SpriteLayout sprites;
    int capacity;
    uint64_t x, y, type, angle, box; /* the calls' arguments */
    uint64_t queue, queue_next, velocity, kinds;
    uint64_t shot, player_x, player_y, behaviours, pushes, bearings; /* 0 unless it steers */
    uint64_t heap_watch, think_watch, junk; /* 0 unless it was built for checking */
} PoolPort;

void replay_load_tables(const PoolPort *port, const KindTables *tables);

enum { SHOT_BYTES_MAX = SHOT_SIZE(4, 2), QUEUE_SLACK = 8 /* spare records, as in sprite.h */ };

/* A shot event's Shot, as the target lays it out. Returns its size. */
size_t replay_encode_shot(const PoolPort *port, const KindTables *tables, const Event *event,
                          uint8_t *bytes);

SeenSprite replay_decode_sprite(const PoolPort *port, const uint8_t *record);
/* Appends one of the game's own at sprite_next. */
void replay_queue_sprite(const PoolPort *port, SeenSprite sprite);

/* Gives each event its outcome. `sprites`, if not NULL, gets the last move's. `done` counts the
 * events finished. Returns false if a call crashed. */
bool replay_events(const PoolPort *port, const KindTables *tables, const Event *events,
                   size_t count, Outcome *outcomes, SeenSprite *sprites, volatile size_t *done);

#endif
