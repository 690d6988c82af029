#include "targets/program/replay/replay.h"

#include <string.h>

#include "targets/program/glue/watches.h"

enum { WIDEST_SPRITE = 8, BOX_SIDES = 4 };

static inline uint8_t *encode(const PoolPort *port, uint8_t *to, uint64_t value, int size)
{
    for (int i = 0; i < size; i++)
        to[port->big_endian ? size - 1 - i : i] = (uint8_t)(value >> 8 * i);
    return to + size;
}

static inline uint64_t decode(const PoolPort *port, const uint8_t *from, int size)
{
    uint64_t value = 0;
    for (int i = 0; i < size; i++)
        value |= (uint64_t)from[port->big_endian ? size - 1 - i : i] << 8 * i;
    return value;
}

static void poke(const PoolPort *port, uint64_t address, uint64_t value, int size)
{
    uint8_t bytes[8];
    encode(port, bytes, value, size);
    port->write(port->context, address, bytes, size);
}

static uint64_t peek(const PoolPort *port, uint64_t address, int size)
{
    uint8_t bytes[8];
    port->read(port->context, address, bytes, size);
    return decode(port, bytes, size);
}

static void load_steering(const PoolPort *port, const KindTables *tables)
{
    uint8_t bytes[sizeof tables->pushes], *end = bytes;
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        const Behaviour *behaviour = &tables->behaviours[kind];
        memcpy(end, behaviour, offsetof(Behaviour, scrambles));
        end = encode(port, end + offsetof(Behaviour, scrambles), behaviour->scrambles, 2);
        end = encode(port, end, behaviour->attr_mask, 2);
        end = encode(port, end, behaviour->child_angle, 2);
        end = encode(port, end, behaviour->child_gap, 2);
        end = encode(port, end, behaviour->warp_x, 2);
        end = encode(port, end, behaviour->warp_y, 2);
    }
    port->write(port->context, port->behaviours, bytes, end - bytes);
    end = bytes;
    for (int i = 0; i < KIND_COUNT * ANGLE_COUNT; i++)
        end = encode(port, end, tables->pushes[i / ANGLE_COUNT][i % ANGLE_COUNT], 2);
    port->write(port->context, port->pushes, bytes, end - bytes);
    port->write(port->context, port->bearings, tables->bearings, sizeof tables->bearings);
}

void replay_load_tables(const PoolPort *port, const KindTables *tables)
{
    int fixed = FIXED_BYTES_FOR(port->fixed_shift), field = port->sprites.field_bytes;
    for (int type = 0; type <= KIND_COUNT; type++) {
        uint8_t row[sizeof tables->velocity[0]], *end = row;
        for (int angle = 0; angle < ANGLE_COUNT; angle++) {
            end = encode(port, end, tables->velocity[type][angle][0], fixed);
            end = encode(port, end, tables->velocity[type][angle][1], fixed);
        }
        port->write(port->context, port->velocity + type * (end - row), row, end - row);
        uint64_t kind = port->kinds + type * KIND_SIZE(field);
        poke(port, kind + KIND_PATTERN_AT(field), tables->pattern[type], field);
        poke(port, kind + KIND_ATTR_AT(field), tables->attr[type], field);
    }
    if (port->behaviours != 0)
        load_steering(port, tables);
}

size_t replay_encode_shot(const PoolPort *port, const KindTables *tables, const Event *event,
                          uint8_t *bytes)
{
    ShotValues shot = shot_of_event(tables, event, port->fixed_shift);
    const int32_t numbers[] = {shot.x, shot.y, shot.vx, shot.vy};
    int fixed = FIXED_BYTES_FOR(port->fixed_shift), field = port->sprites.field_bytes;
    size_t size = SHOT_SIZE(fixed, field);
    memset(bytes, 0, size);
    for (int i = 0; i < 4; i++)
        encode(port, bytes + SHOT_NUMBER_AT(fixed, i), numbers[i], fixed);
    encode(port, bytes + SHOT_PATTERN_AT(fixed), shot.pattern, field);
    encode(port, bytes + SHOT_ATTR_AT(fixed, field), shot.attr, field);
    encode(port, bytes + SHOT_WAIT_AT(fixed, field), shot.wait, 1);
    encode(port, bytes + SHOT_STEP_AT(fixed, field), shot.step, 1);
    encode(port, bytes + SHOT_STATE_AT(fixed, field), shot.state, 2);
    return size;
}

static void pass_arguments(const PoolPort *port, const KindTables *tables, const Event *event)
{
    if (event->is_shot) {
        uint8_t shot[SHOT_BYTES_MAX];
        port->write(port->context, port->shot, shot, replay_encode_shot(port, tables, event, shot));
    } else if (event->kind == EVENT_MOVE && port->player_x != 0) {
        poke(port, port->player_x, event->x, 2);
        poke(port, port->player_y, event->y, 2);
    } else if (event->kind == EVENT_SPAWN) {
        poke(port, port->x, event->x, 2);
        poke(port, port->y, event->y, 2);
        poke(port, port->type, event->type, 1);
        poke(port, port->angle, event->angle, 1);
    } else if (event->kind == EVENT_HIT) {
        const int16_t sides[] = {event->x, event->y, event->right, event->bottom};
        for (int i = 0; i < BOX_SIDES; i++)
            poke(port, port->box + BOX_SIDE_AT(i), sides[i], 2);
        if (event->is_touch)
            poke(port, port->angle, event->angle, 1);
    }
}

typedef struct {
    const PoolPort *port;
    const KindTables *tables;
    uint64_t start; /* of the queue; with display code, of the part that the pool fills */
    size_t queued;  /* bytes from there */
    size_t frame;
    uint64_t junk;
    int blocks_at_start; /* held after the first pool_init; -1 before it */
    uint8_t queue[SPRITES_SEEN_MAX * WIDEST_SPRITE]; /* as the last move left it */
    uint8_t found[SPRITES_SEEN_MAX * WIDEST_SPRITE];
} Session;

static size_t queue_bytes(const PoolPort *port)
{
    return (size_t)(port->capacity + OTHER_SPRITES_MAX + QUEUE_SLACK) * port->sprites.bytes;
}

static bool is_link(const PoolPort *port, size_t offset)
{
    return port->sprites.link_at != 0 && (int)offset % port->sprites.bytes == port->sprites.link_at;
}

static void fill_queue(Session *session, size_t bytes, uint8_t filler)
{
    const PoolPort *port = session->port;
    memset(session->queue, filler, bytes);
    uint8_t link = 1;
    for (size_t at = port->sprites.link_at; at != 0 && at < bytes; at += port->sprites.bytes)
        session->queue[at] = link++;
    port->write(port->context, port->queue, session->queue, bytes);
}

static bool links_hold(Session *session)
{
    const PoolPort *port = session->port;
    size_t bytes = queue_bytes(port);
    port->read(port->context, port->queue, session->found, bytes);
    bool hold = true;
    uint8_t link = 1;
    for (size_t at = port->sprites.link_at; at < bytes; at += port->sprites.bytes)
        hold &= session->found[at] == link++;
    return hold;
}

/* Overwrites the last frame's records, as a game's display code may, and queues its sprites. */
static void begin_frame(Session *session, size_t other_bytes, uint8_t filler)
{
    const PoolPort *port = session->port;
    fill_queue(session, session->queued > other_bytes ? session->queued : other_bytes, filler);
    session->queued = other_bytes;
    poke(port, port->queue_next, port->queue + other_bytes, port->pointer_bytes);
}

/* How a sprite's fields are stored. The loop over a frame's sprites is compiled once for each. */
typedef enum { FIELD_BYTE, FIELD_BIG_WORD, FIELD_LITTLE_WORD } FieldForm;

#define INLINE static inline __attribute__((always_inline))

static FieldForm field_form(const PoolPort *port)
{
    return port->sprites.field_bytes == 1 ? FIELD_BYTE
           : port->big_endian             ? FIELD_BIG_WORD
                                          : FIELD_LITTLE_WORD;
}

INLINE unsigned decode_field(const uint8_t *field, FieldForm form)
{
    return form == FIELD_BYTE       ? field[0]
           : form == FIELD_BIG_WORD ? field[0] << 8 | field[1]
                                    : field[1] << 8 | field[0];
}

INLINE SeenSprite decode_sprite(const SpriteLayout *layout, const uint8_t *record, FieldForm form)
{
    unsigned x = decode_field(record + layout->x_at, form) & layout->position_mask;
    unsigned y = decode_field(record + layout->y_at, form) & layout->position_mask;
    return (SeenSprite){(int16_t)(x - layout->origin), (int16_t)(y - layout->origin),
                        decode_field(record + layout->pattern_at, form),
                        decode_field(record + layout->attr_at, form) & layout->attr_mask};
}

/* Returns their digest. `sprites` may be NULL. */
INLINE uint64_t decode_sprites(SpriteLayout layout, const uint8_t *record, int count,
                               SeenSprite *sprites, FieldForm form)
{
    uint64_t digest = 0;
    for (int i = 0; i < count; i++, record += layout.bytes) {
        SeenSprite sprite = decode_sprite(&layout, record, form);
        digest += sprite_digest(sprite);
        if (sprites != NULL)
            sprites[i] = sprite;
    }
    return digest;
}

SeenSprite replay_decode_sprite(const PoolPort *port, const uint8_t *record)
{
    return decode_sprite(&port->sprites, record, field_form(port));
}

void replay_queue_sprite(const PoolPort *port, SeenSprite sprite)
{
    const SpriteLayout *layout = &port->sprites;
    uint64_t record = peek(port, port->queue_next, port->pointer_bytes);
    int field = layout->field_bytes;
    poke(port, record + layout->x_at, sprite.x + layout->origin, field);
    poke(port, record + layout->y_at, sprite.y + layout->origin, field);
    poke(port, record + layout->pattern_at, sprite.pattern, field);
    unsigned rest = peek(port, record + layout->attr_at, field) & ~layout->attr_mask;
    poke(port, record + layout->attr_at, rest | sprite.attr, field);
    poke(port, port->queue_next, record + layout->bytes, port->pointer_bytes);
}

/* What lies before sprite_next is now the display code's, and the picture's check covers it. */
static void follow_display(Session *session)
{
    session->start = peek(session->port, session->port->queue_next, session->port->pointer_bytes);
    session->queued = 0;
}

static void collect_sprites(Session *session, uint8_t filler, Outcome *outcome, SeenSprite *sprites)
{
    const PoolPort port = *session->port;
    size_t first = session->queued;
    uint64_t end = peek(&port, port.queue_next, port.pointer_bytes) - session->start;
    if (end < first || end > queue_bytes(&port) || end % port.sprites.bytes != 0) {
        outcome->breach = BREACH_QUEUE_POINTER;
        return;
    }
    session->queued = end;
    port.read(port.context, session->start, session->queue, end);
    if (port.sprites.link_at != 0 && port.begin_frame == NULL && !links_hold(session))
        outcome->breach = BREACH_LINK;
    for (size_t i = 0; i < first; i++) {
        if (session->queue[i] != filler && !is_link(&port, i))
            outcome->breach = BREACH_OTHER_SPRITES;
    }
    const uint8_t *records = session->queue + first;
    int count = outcome->count = (end - first) / port.sprites.bytes;
    FieldForm form = field_form(&port);
    outcome->digest =
        form == FIELD_BYTE ? decode_sprites(port.sprites, records, count, sprites, FIELD_BYTE)
        : form == FIELD_BIG_WORD
            ? decode_sprites(port.sprites, records, count, sprites, FIELD_BIG_WORD)
            : decode_sprites(port.sprites, records, count, sprites, FIELD_LITTLE_WORD);
}

/* The frame's sprites are shown after its hits, so they must still be there. */
static bool queue_is_untouched(Session *session)
{
    const PoolPort *port = session->port;
    port->read(port->context, session->start, session->found, session->queued);
    return peek(port, port->queue_next, port->pointer_bytes) == session->start + session->queued &&
           memcmp(session->found, session->queue, session->queued) == 0;
}

static bool box_is_untouched(const PoolPort *port, const Event *event)
{
    const uint16_t sides[] = {event->x, event->y, event->right, event->bottom};
    bool same = true;
    for (int i = 0; i < BOX_SIDES; i++)
        same &= peek(port, port->box + BOX_SIDE_AT(i), 2) == sides[i];
    return same;
}

static bool shot_is_untouched(const Session *session, const Event *event)
{
    const PoolPort *port = session->port;
    uint8_t given[SHOT_BYTES_MAX], found[SHOT_BYTES_MAX];
    size_t size = replay_encode_shot(port, session->tables, event, given);
    port->read(port->context, port->shot, found, size);
    bool same = memcmp(given, found, size) == 0;
    /* The game's shot is gone after the call, so a pool cannot keep the pointer. */
    memset(found, 0xD7, size);
    port->write(port->context, port->shot, found, size);
    return same;
}

static void watch_thinks(const PoolPort *port, const Event *event, Outcome *outcome)
{
    outcome->thinks = peek(port, port->think_watch + offsetof(ThinkWatch, calls), 2);
    outcome->think_digest = peek(port, port->think_watch + offsetof(ThinkWatch, digest), 2);
    poke(port, port->think_watch, 0, sizeof(ThinkWatch));
    if (event->kind != EVENT_MOVE && !event->is_touch && outcome->thinks > 0)
        outcome->breach = BREACH_STRAY_THINK;
}

static void watch_heap(Session *session, const Event *event, Outcome *outcome)
{
    const PoolPort *port = session->port;
    outcome->was_refused =
        event->heap_is_full && peek(port, port->heap_watch + offsetof(HeapWatch, refused), 1);
    if (event->kind != EVENT_INIT)
        return;
    int blocks = (int16_t)peek(port, port->heap_watch + offsetof(HeapWatch, blocks), 2);
    if (session->blocks_at_start < 0)
        session->blocks_at_start = blocks;
    if (blocks > session->blocks_at_start) {
        outcome->breach = BREACH_LEAK;
        outcome->count = blocks - session->blocks_at_start;
    }
}

static bool play(Session *session, const Event *event, Outcome *outcome, SeenSprite *sprites)
{
    const PoolPort *port = session->port;
    uint8_t filler = 0xE1 + session->frame % 16;
    *outcome = (Outcome){0};
    pass_arguments(port, session->tables, event);
    if (port->junk != 0) {
        session->junk = mix_bits(session->junk + 1);
        poke(port, port->junk, session->junk, 8);
        poke(port, port->junk + 8, mix_bits(session->junk), 8);
    }
    if (port->heap_watch != 0) {
        poke(port, port->heap_watch + offsetof(HeapWatch, is_full), event->heap_is_full, 1);
        poke(port, port->heap_watch + offsetof(HeapWatch, refused), 0, 1);
    }
    if (event->kind == EVENT_MOVE && port->begin_frame != NULL) {
        if (!port->begin_frame(port->context))
            return false;
        follow_display(session);
    } else if (event->kind == EVENT_MOVE) {
        begin_frame(session, (size_t)event->others * port->sprites.bytes, filler);
        session->frame++;
    }
    if (!port->call(port->context, event_call(event), outcome))
        return false;
    if (port->think_watch != 0)
        watch_thinks(port, event, outcome);
    if (event->is_shot && !shot_is_untouched(session, event))
        outcome->breach = BREACH_SHOT;
    if (event->kind == EVENT_HIT && !box_is_untouched(port, event))
        outcome->breach = BREACH_BOX;
    if (event->kind == EVENT_MOVE)
        collect_sprites(session, filler, outcome, sprites);
    else if (!queue_is_untouched(session))
        outcome->breach = BREACH_STRAY_SPRITE;
    if (port->heap_watch != 0)
        watch_heap(session, event, outcome);
    return true;
}

bool replay_events(const PoolPort *port, const KindTables *tables, const Event *events,
                   size_t count, Outcome *outcomes, SeenSprite *sprites, volatile size_t *done)
{
    Session session = {.port = port, .tables = tables, .start = port->queue, .blocks_at_start = -1};
    const Outcome *move = NULL; /* of the frame that the display code has still to get */
    if (port->begin_frame != NULL)
        follow_display(&session);
    else if (port->sprites.link_at != 0)
        fill_queue(&session, queue_bytes(port), 0);
    for (size_t i = 0; i < count; i++) {
        *done = i;
        if (!play(&session, &events[i], &outcomes[i], sprites))
            return false;
        if (events[i].kind == EVENT_MOVE && port->moved != NULL)
            port->moved(port->context, sprites, outcomes[i].count);
        move = events[i].kind == EVENT_MOVE && port->end_frame != NULL ? &outcomes[i] : move;
        if (move != NULL && (i + 1 == count || events[i + 1].kind != EVENT_HIT)) {
            if (!port->end_frame(port->context, sprites, move->count))
                return false;
            follow_display(&session);
            move = NULL;
        }
    }
    *done = count;
    return true;
}
