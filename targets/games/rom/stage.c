#include "targets/games/rom/stage.h"

#include "targets/program/replay/drawn.h"

void stage_dress_bullets(const Platform *platform, KindTables *tables)
{
    for (int type = 1; type <= KIND_COUNT; type++) {
        SpriteLook look =
            platform->sprite_look(type % 2 == 1 ? SHAPE_BALL : SHAPE_STAR,
                                  (Hue)((HUE_PINK + (type - 1) % 2 + (type - 1) / 6 * 2) % HUES));
        tables->pattern[type] = look.pattern;
        tables->attr[type] = look.attr;
    }
}

static bool same_place(const Event *spawn, const Actor *actor)
{
    return spawn->kind == EVENT_SPAWN && spawn->x == actor->x && spawn->y == actor->y;
}

static bool is_cast(const Stage *stage, const Event *spawn)
{
    for (int i = 1; i < stage->settings.actor_count; i++) {
        if (same_place(spawn, &stage->settings.actors[i]))
            return true;
    }
    return false;
}

/* An enemy is drawn at a place if a quarter of the last spawns came from it. */
void stage_cast_actors(Stage *stage, const Machine *machine)
{
    enum { SAMPLE = 64 };
    const Event *spawns[SAMPLE];
    int count = 0;
    for (size_t i = stage->script->measured_end; i-- > 0 && count < SAMPLE;) {
        if (script_events(stage->script)[i].kind == EVENT_SPAWN)
            spawns[count++] = &script_events(stage->script)[i];
    }
    const Platform *platform = platform_of(machine, NULL);
    SpriteLook ship = platform->sprite_look(SHAPE_SHIP, HUE_BLUE),
               foe = platform->sprite_look(SHAPE_ENEMY, HUE_GREEN);
    StageSettings *settings = &stage->settings;
    settings->actors[0] = (Actor){0, 0, ship.pattern, ship.attr};
    settings->actor_count = 1;
    for (int i = 0; i < count && settings->actor_count < ACTORS_MAX; i++) {
        Actor enemy = {spawns[i]->x, spawns[i]->y, foe.pattern, foe.attr};
        int shots = 0;
        for (int j = 0; j < count; j++)
            shots += same_place(spawns[j], &enemy);
        bool in_field =
            (uint16_t)enemy.x <= machine->field_max_x && (uint16_t)enemy.y <= machine->field_max_y;
        if (shots > 1 && 4 * shots >= count && in_field && !is_cast(stage, spawns[i]))
            settings->actors[settings->actor_count++] = enemy;
    }
}

static void append_word(GByteArray *bytes, const Cpu *cpu, uint16_t value)
{
    uint8_t word[2];
    cpu_store(cpu, word, value, sizeof word);
    g_byte_array_append(bytes, word, sizeof word);
}

GByteArray *stage_encode_settings(const Stage *stage, const Cpu *cpu)
{
    uint16_t words[sizeof stage->settings / sizeof(uint16_t)];
    memcpy(words, &stage->settings, sizeof words);
    GByteArray *bytes = g_byte_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        append_word(bytes, cpu, words[i]);
    return bytes;
}

static void append_step(GByteArray *bytes, const Cpu *cpu, StageStep step)
{
    g_byte_array_append(bytes, (const uint8_t[]){step.kind, step.angle}, 2);
    append_word(bytes, cpu, step.x);
    append_word(bytes, cpu, step.y);
}

typedef struct {
    const Stage *stage;
    const PoolImage *program;
    PoolPort port;
    GByteArray *bytes;
    int frame;
} Encoder;

static Encoder encoder_new(const Stage *stage, const PoolImage *program)
{
    return (Encoder){stage, program, pool_image_port(program), g_byte_array_new(), 0};
}

static void append_event(Encoder *encoder, size_t index)
{
    const Script *script = encoder->stage->script;
    const Event *event = &script_events(script)[index];
    const Cpu *cpu = encoder->program->image->machine->cpu;
    GByteArray *bytes = encoder->bytes;
    guint last_call = bytes->len;
    if (event->is_shot) {
        uint8_t shot[STEPS_FOR(SHOT_BYTES_MAX) * sizeof(StageStep)] = {0};
        size_t size = replay_encode_shot(&encoder->port, &script->tables, event, shot);
        append_step(bytes, cpu, (StageStep){.kind = STEP_FIRE});
        g_byte_array_append(bytes, shot, STEPS_FOR(size) * sizeof(StageStep));
    } else if (event->kind == EVENT_SPAWN) {
        append_step(bytes, cpu, (StageStep){event->type, event->angle, event->x, event->y});
    } else if (event->kind == EVENT_MOVE && encoder->program->build.steers) {
        append_step(bytes, cpu, (StageStep){STEP_MOVE, 0, event->x, event->y});
    } else if (event->kind == EVENT_MOVE) {
        SeenSprite ship = ship_of_move(script, index, encoder->frame++);
        append_step(bytes, cpu, (StageStep){STEP_MOVE, 0, ship.x, ship.y});
    } else if (event->kind == EVENT_HIT) {
        uint8_t kind = event->is_graze ? STEP_GRAZE : STEP_HIT;
        append_step(bytes, cpu, (StageStep){kind, 0, event->x, event->y});
        append_step(bytes, cpu, (StageStep){kind, 0, event->right, event->bottom});
    } else {
        append_step(bytes, cpu, (StageStep){.kind = STEP_INIT});
    }
    if (encoder->stage->settings.flat_out) {
        last_call = bytes->len;
        append_step(bytes, cpu, (StageStep){.kind = STEP_NOTHING});
    }
    if (script_ends_frame(script, index))
        bytes->data[last_call] |= STEP_ENDS_FRAME;
}

size_t stage_events_that_fit(const Stage *stage, const PoolImage *program, size_t bytes)
{
    Encoder encoder = encoder_new(stage, program);
    size_t fitting = 0;
    for (size_t i = 0; i < stage->script->measured_end; i++) {
        append_event(&encoder, i);
        if (encoder.bytes->len + sizeof(StageStep) > bytes) /* the restart comes last */
            break;
        if (script_ends_frame(stage->script, i))
            fitting = i + 1;
    }
    g_byte_array_unref(encoder.bytes);
    return fitting;
}

GByteArray *stage_encode_steps(const Stage *stage, const PoolImage *program)
{
    Encoder encoder = encoder_new(stage, program);
    for (size_t i = 0; i < stage->script->measured_end; i++)
        append_event(&encoder, i);
    append_step(encoder.bytes, program->image->machine->cpu, (StageStep){.kind = STEP_RESTART});
    return encoder.bytes;
}
