#include "bench/scenario/generator.h"

#include <math.h>

#include "bench/scenario/event_list.h"

enum {
    CLEARED_MIN = 4,
    REFILL_FRAMES = 16,
    LOG_TAIL_FRAMES = 1024,     /* how long a log's last bullets are followed */
    STRETCH_EVENTS_MAX = 65536, /* a busy scenario needs fewer frames to be unpredictable */
};

Script *script_new(const Rules *rules, const double *speeds)
{
    Script *script = g_new0(Script, 1);
    script->rules = *rules;
    model_make_tables(rules, speeds, &script->tables);
    script->events = g_array_new(FALSE, FALSE, sizeof(Event));
    g_array_append_vals(script->events, &(Event){.kind = EVENT_INIT}, 1);
    script->measured_begin = script->measured_end = 1;
    return script;
}

/* Emitters that hold a count, or stop at one, need to know what is live: they ask the model, or
 * code that moves by its own rules. */
typedef struct {
    const Scenario *scenario;
    Script *script;
    Model *model;
    GRand *random;
    int bullets;
    int frame;
    guint logged;                 /* spawns of the log that have been played */
    double credit[SECTION_LIMIT]; /* each emitter's fraction of a bullet, carried over */
    int slots[KIND_COUNT + 1];    /* the most that a bullet of each kind and its children take up */
    LiveCounter *counter;         /* may be NULL */
    int live;
    bool counts_spawns; /* the code's count rises at a spawn, and not only at the next move */
    int refill_frames;  /* 0, or the frames since the code freed most of its bullets at once */
} Generator;

static void emit(Generator *generator, Event event)
{
    model_keep_from_wrapping(&generator->script->rules, &generator->script->tables, &event);
    g_array_append_val(generator->script->events, event);
    model_apply(generator->model, &event);
    int before = generator->live;
    generator->live = generator->counter != NULL ? live_counter_play(generator->counter, &event)
                                                 : generator->model->live;
    if (generator->frame >= generator->scenario->warm_up)
        generator->script->most_live = MAX(generator->script->most_live, generator->live);
    if (generator->counter == NULL)
        return;
    generator->counts_spawns |= event.kind == EVENT_SPAWN && generator->live > before;
    if (before - generator->live >= MAX(CLEARED_MIN, before / 2))
        generator->refill_frames = 1;
}

/* A kind that steers is fired as a shot, and a logged velocity is cut to the format. */
static Event prepared(const Generator *generator, Event spawn)
{
    const KindTables *tables = &generator->script->tables;
    int shift = generator->script->rules.fixed_shift;
    spawn.wait = tables->behaviours[spawn.type - 1].first_wait;
    if (!spawn.is_shot && spawn.wait == 0)
        return spawn;
    int32_t velocity[2];
    memcpy(velocity, tables->velocity[spawn.type][spawn.angle], sizeof velocity);
    if (spawn.is_shot)
        model_cut_velocity(shift, ldexp(spawn.vx, -16), ldexp(spawn.vy, -16), velocity);
    spawn.is_shot = true;
    spawn.vx = velocity[0] * (65536 >> shift);
    spawn.vy = velocity[1] * (65536 >> shift);
    return spawn;
}

static bool is_due(Schedule when, int frame)
{
    return frame >= when.start && (frame - when.start) % when.period == 0;
}

static Event box_now(const Generator *generator, const HitBox *box)
{
    const Rules *rules = &generator->script->rules;
    double phase = 2 * G_PI * (generator->frame % box->sway_period) / box->sway_period;
    double x = amount_of(box->x, rules->field_max_x) +
               amount_of(box->sway, rules->field_max_x) * sin(phase);
    double y = amount_of(box->y, rules->field_max_y);
    int width = (int)amount_of(box->width, rules->field_max_x + 1);
    int height = (int)amount_of(box->height, rules->field_max_y + 1);
    int left = (int)lround(x - (width - 1) / 2.0), top = (int)lround(y - (height - 1) / 2.0);
    return (Event){EVENT_HIT,
                   .angle = box->is_touch ? FREES_ALL : 0,
                   .x = left,
                   .y = top,
                   .right = left + width - 1,
                   .bottom = top + height - 1,
                   .is_graze = box->is_graze,
                   .is_touch = box->is_touch};
}

static const HitBox *player_of(const Scenario *scenario)
{
    for (guint i = 0; i < scenario->boxes->len; i++) {
        if (g_array_index(scenario->boxes, HitBox, i).is_player)
            return &g_array_index(scenario->boxes, HitBox, i);
    }
    return NULL;
}

static Event move_now(const Generator *generator)
{
    const Scenario *scenario = generator->scenario;
    if (!scenario->needs_steering || player_of(scenario) == NULL)
        return (Event){.kind = EVENT_MOVE};
    Event box = box_now(generator, player_of(scenario));
    return (Event){EVENT_MOVE, .x = (box.x + box.right) / 2, .y = (box.y + box.bottom) / 2};
}

static double angle_to_player(const Generator *generator, const Event *from)
{
    Event player = box_now(generator, player_of(generator->scenario));
    double radians = atan2((player.y + player.bottom) / 2.0 - from->y,
                           (player.x + player.right) / 2.0 - from->x);
    return radians * ANGLE_COUNT / (2 * G_PI);
}

static double choose(Generator *generator, const Choice *choice, int min, int max)
{
    if (choice->kind == CHOICE_RANDOM)
        return g_rand_int_range(generator->random, min, max + 1);
    return amount_of(choice->amount, max);
}

/* `place` runs from -0.5 to 0.5 across the volley. */
static Event aim(Generator *generator, const Emitter *emitter, double place)
{
    const Rules *rules = &generator->script->rules;
    Event spawn = {.kind = EVENT_SPAWN};
    spawn.x = (int16_t)choose(generator, &emitter->x, 0, rules->field_max_x);
    spawn.y = (int16_t)choose(generator, &emitter->y, 0, rules->field_max_y);
    spawn.type = (uint8_t)choose(generator, &emitter->type, 1, KIND_COUNT);
    double angle = emitter->angle.kind == CHOICE_AT_PLAYER
                       ? angle_to_player(generator, &spawn)
                       : choose(generator, &emitter->angle, 0, ANGLE_COUNT - 1);
    int volley = (generator->frame - emitter->when.start) / emitter->when.period;
    spawn.angle = (uint8_t)lround(angle + emitter->turn * volley + emitter->spread * place);
    return spawn;
}

static double frames_to_edge(double position, double velocity, int field_max)
{
    return velocity == 0 ? INFINITY : ((velocity > 0 ? field_max : 0) - position) / velocity;
}

/* Starts a bullet at a random point of its flight. A held count then begins as it would be
 * after a long run, with no order to the ages or to the slots that they are in. */
static void age_randomly(Generator *generator, Event *spawn)
{
    const Rules *rules = &generator->script->rules;
    const int32_t *velocity = generator->script->tables.velocity[spawn->type][spawn->angle];
    double dx = ldexp(velocity[0], -rules->fixed_shift),
           dy = ldexp(velocity[1], -rules->fixed_shift);
    double life = fmin(frames_to_edge(spawn->x, dx, rules->field_max_x),
                       frames_to_edge(spawn->y, dy, rules->field_max_y));
    double age = isfinite(life) ? g_rand_double(generator->random) * fmax(life, 0) : 0;
    spawn->x += (int16_t)(dx * age);
    spawn->y += (int16_t)(dy * age);
    if (spawn->wait > 0)
        spawn->wait = g_rand_int_range(generator->random, 1, spawn->wait + 1);
}

/* A parent keeps its slot while it splits. A kind that splits into itself never stops growing. */
static void count_slots(Generator *generator)
{
    const Steering *steering = generator->scenario->steering;
    for (int type = 1; type <= KIND_COUNT; type++)
        generator->slots[type] = 1;
    for (int depth = 0; depth < KIND_COUNT; depth++) {
        for (int type = 1; type <= KIND_COUNT; type++) {
            int split = steering[type].split;
            int grown = MAX(1 + split, split * generator->slots[steering[type].child]);
            generator->slots[type] = MIN(grown, SPRITES_SEEN_MAX);
        }
    }
}

/* How many more of the emitter's bullets can be live, with their children, among `total`. */
static int room_among(const Generator *generator, const Emitter *emitter, int total)
{
    const Model *model = generator->model;
    if (!generator->scenario->needs_steering || generator->counter != NULL)
        return total - generator->live;
    for (int i = 0; i < model->live; i++)
        total -= generator->slots[shot_type(&model->bullets[i].shot)];
    int slots = 1;
    for (int type = 1; type <= KIND_COUNT; type++) {
        if (emitter->type.kind == CHOICE_RANDOM || emitter->type.amount.value == type)
            slots = MAX(slots, generator->slots[type]);
    }
    return total / slots;
}

/* Many games clear their bullets when the player is hit. None then fires them all again in one
 * frame, so a held count comes back bit by bit. */
static int pace_refill(Generator *generator, int volley, int wanted)
{
    int pace = 1 + (wanted + generator->refill_frames) / REFILL_FRAMES;
    if (generator->refill_frames == 0)
        return volley;
    generator->refill_frames = volley > pace ? generator->refill_frames + 1 : 0;
    return MIN(volley, pace);
}

static void fire(Generator *generator, const Emitter *emitter, double *credit)
{
    double wanted = amount_of(emitter->count, generator->bullets);
    int volley = room_among(generator, emitter, (int)wanted);
    if (!emitter->hold) {
        volley = (int)(*credit + wanted);
        *credit += wanted - volley;
    } else {
        volley = pace_refill(generator, volley, (int)wanted);
    }
    /* A count that scales with --bullets also stops there. */
    int fired = emitter->count.is_percent
                    ? MIN(volley, room_among(generator, emitter, generator->bullets))
                    : volley;
    int limit = emitter->hold ? (int)wanted : emitter->count.is_percent ? generator->bullets : 0;
    for (int i = 0; i < fired; i++) {
        int before = generator->live;
        Event spawn = prepared(generator, aim(generator, emitter, (i + 0.5) / fired - 0.5));
        if (emitter->hold && generator->frame == emitter->when.start)
            age_randomly(generator, &spawn);
        emit(generator, spawn);
        /* A game's spawn may fire a whole fan, or nothing until it has cooled down. */
        if (limit > 0 && generator->counts_spawns &&
            (generator->live >= limit || generator->live <= before))
            break;
    }
}

static void play_frame(Generator *generator)
{
    const Scenario *scenario = generator->scenario;
    const LoggedSpawn *log = (const LoggedSpawn *)scenario->log->data;
    while (generator->logged < scenario->log->len &&
           log[generator->logged].frame == generator->frame)
        emit(generator, prepared(generator, log[generator->logged++].event));
    for (guint i = 0; i < scenario->emitters->len; i++) {
        const Emitter *emitter = &g_array_index(scenario->emitters, Emitter, i);
        if (is_due(emitter->when, generator->frame))
            fire(generator, emitter, &generator->credit[i]);
    }
    emit(generator, move_now(generator));
    for (guint i = 0; i < scenario->boxes->len; i++) {
        const HitBox *box = &g_array_index(scenario->boxes, HitBox, i);
        if (is_due(box->when, generator->frame))
            emit(generator, box_now(generator, box));
    }
    generator->frame++;
}

static bool goes_on(const Generator *generator, const ScriptOptions *options)
{
    const Scenario *scenario = generator->scenario;
    int measured = generator->frame - scenario->warm_up;
    if (scenario->log->len == 0)
        return measured < scenario->frames ||
               (measured < options->stretch_to && scenario_scales(scenario) &&
                generator->script->events->len < STRETCH_EVENTS_MAX);
    if (scenario->frames > 0)
        return measured < scenario->frames;
    int last = g_array_index(scenario->log, LoggedSpawn, scenario->log->len - 1).frame;
    return measured < 1 || generator->frame <= last ||
           (generator->live > 0 && generator->frame < last + LOG_TAIL_FRAMES);
}

static bool play_frames(Generator *generator, const ScriptOptions *options, GError **error)
{
    Script *script = generator->script;
    count_slots(generator);
    while (goes_on(generator, options)) {
        if (generator->frame == generator->scenario->warm_up)
            script->measured_begin = script->events->len;
        play_frame(generator);
        if (script->events->len > EVENT_LIMIT)
            return fail(error, "%s:1: by frame %d the scenario is over the limit of %d events",
                        generator->scenario->path, generator->frame, EVENT_LIMIT);
    }
    return true;
}

Script *script_from_scenario(const Scenario *scenario, const Rules *rules,
                             const ScriptOptions *options, GError **error)
{
    if (!scenario_fits_format(scenario, rules->fixed_shift, error))
        return NULL;
    g_autoptr(Script) script = script_new(rules, scenario->speeds);
    if (scenario->needs_steering)
        steering_make_tables(rules, scenario->speeds, scenario->steering, &script->tables);
    script->first_frame = scenario->first_frame;
    g_autoptr(Model) model = model_new(&script->rules, &script->tables);
    model->skips_digests = true;
    g_autoptr(GRand) random = g_rand_new_with_seed(options->seed);
    bool counts_its_own = options->pool != NULL && options->pool->build.has_own_motion;
    g_autoptr(LiveCounter) counter =
        counts_its_own ? live_counter_new(options->pool, script) : NULL;
    Generator generator = {scenario,          script, model, random, .bullets = options->bullets,
                           .counter = counter};
    for (guint i = 1; i < scenario->events->len; i++) {
        Event event = g_array_index(scenario->events, Event, i);
        if (event.kind != EVENT_SET)
            emit(&generator, event);
        else if (options->may_set)
            g_array_append_val(script->events, event);
        else
            return fail_null(error, "%s: only verify --same-as on game files can play a \"set\"",
                             scenario->path);
    }
    if (scenario->events->len == 0 && !play_frames(&generator, options, error))
        return NULL;
    if (model->was_too_fast)
        return fail_null(
            error,
            "%s:1: a bullet with a velocity of its own accelerates past the limit of %d "
            "pixels a frame; lower its kind's final_speed",
            scenario->path, SPEED_LIMIT);
    script->measured_end = script->events->len;
    return g_steal_pointer(&script);
}

char *script_digest(const Script *script)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    g_autofree char *events = event_list_text(script_events(script), script->measured_end);
    g_autofree char *text = g_strdup_printf("%zu\n%s", script->measured_begin, events);
    const KindTables *tables = &script->tables;
    g_checksum_update(sum, (const guchar *)text, -1);
    g_checksum_update(sum, (const guchar *)tables->velocity, sizeof tables->velocity);
    g_checksum_update(sum, (const guchar *)tables->behaviours, sizeof tables->behaviours);
    g_checksum_update(sum, (const guchar *)tables->pushes, sizeof tables->pushes);
    return g_strdup(g_checksum_get_string(sum));
}
