#include "targets/program/display/display_run.h"

#include <math.h>

#include "targets/program/display/picture.h"
#include "targets/program/display/video_bus.h"

enum { KEPT_SPACING = 20, LATE_PERIOD = 5 };

typedef enum { INIT, BEGIN, KEEP, END, SHOW, RASTER, ENTRIES } EntryKind;

static const struct {
    const char *name;
    const char *call, *interrupt; /* in the glue, which has interrupts only for some CPUs */
    bool may_use_chip;
} entry_kinds[ENTRIES] = {
    [INIT] = {"display_init", "harness_display_init", NULL, true},
    [BEGIN] = {"display_begin", "harness_display_begin", NULL, false},
    [KEEP] = {"display_keep", "harness_display_keep", NULL, false},
    [END] = {"display_end", "harness_display_end", NULL, false},
    [SHOW] = {"display_show", "harness_display_show", "enter_blank_interrupt", true},
    [RASTER] = {"display_interrupt", NULL, "enter_raster_interrupt", true},
};

typedef struct {
    uint32_t address; /* 0 if the code has no such function */
    bool is_interrupt;
} Entry;

struct DisplayRun {
    Trial *trial;
    Guest *guest;
    const Machine *machine;
    const PoolPort *port;
    uint64_t glue_cycles;
    Entry entries[ENTRIES];
    VideoBus bus;
    int frames;       /* that have ended */
    DisplayWork work; /* since the frame began */
    bool is_in_frame; /* only then does the trial's observer see the calls */
    bool has_finished;
    double free_at;         /* when, in this refresh, the last call ended */
    FrameSprites *open;     /* the frame being made */
    FrameSprites *finished; /* the one before it */
    GArray *table_entries;  /* of TableEntry */
    GArray *held;           /* of HeldSprite */
};

#define BLAMED ": display code "

bool display_run_is_blamed(const GError *failure)
{
    return strstr(failure->message, BLAMED) != NULL;
}

static bool blame(const DisplayRun *run, const FrameSprites *frame, GError **error)
{
    if (frame->count > 0)
        g_prefix_error(error,
                       "frame %d" BLAMED "%s: ", script_frame_of(run->trial->script, frame->move),
                       run->machine->display_code.name);
    else
        g_prefix_error(error,
                       "before the first frame" BLAMED "%s: ", run->machine->display_code.name);
    return false;
}

static bool keeps_registers(const Cpu *cpu, const Registers *after, GError **error)
{
    for (const Register *named = cpu->registers; named->name != NULL; named++) {
        if (after->values[named->number] != cpu->junk + named->number * cpu->junk_step)
            return fail_as(error, ERROR_WRONG_CODE, "an interrupt must not change %s", named->name);
    }
    return true;
}

static bool call(DisplayRun *run, EntryKind kind, GError **error)
{
    const Trial *trial = run->trial;
    Entry entry = run->entries[kind];
    CallOptions *options = guest_options(run->guest);
    bool is_observed =
        run->is_in_frame && (trial->observed == NULL || trial->observed[trial->done]);
    options->observer = is_observed ? trial->observer : (Observer){0};
    options->devices = entry_kinds[kind].may_use_chip ? &run->bus.bus : NULL;
    video_bus_begin_call(&run->bus, run->free_at);
    CallResult result;
    bool returned =
        guest_call(run->guest, entry.address, &result, error) &&
        (!entry.is_interrupt || keeps_registers(run->machine->cpu, &result.registers, error));
    options->devices = NULL;
    if (!returned) {
        g_prefix_error(error, "%s: ", entry_kinds[kind].name);
        return blame(run, kind >= SHOW ? run->finished : run->open, error);
    }
    double cycles = (double)(result.cycles - (entry.is_interrupt ? 0 : run->glue_cycles));
    *(kind >= SHOW ? &run->work.refresh_cycles : &run->work.frame_cycles) += cycles;
    if (kind >= SHOW)
        run->free_at = video_bus_time(&run->bus);
    return true;
}

static bool begin_refresh(DisplayRun *run, GError **error)
{
    run->free_at = 0;
    run->bus.video.bytes_written = 0;
    return call(run, SHOW, error);
}

static bool take_interrupts(DisplayRun *run, GError **error)
{
    const SpriteTable *table = run->machine->board->sprite_table;
    while (table->take_interrupt != NULL) {
        double time = table->take_interrupt(&run->bus.video);
        if (time < 0)
            break;
        if (run->entries[RASTER].address == 0) {
            run->bus.video.complaint = "it sets a raster interrupt, and has no display_interrupt";
            break;
        }
        run->free_at = fmax(run->free_at, time);
        if (!call(run, RASTER, error))
            return false;
    }
    return true;
}

static bool end_refresh(DisplayRun *run, GError **error)
{
    const Board *board = run->machine->board;
    Video *video = &run->bus.video;
    if (!take_interrupts(run, error))
        return false;
    board->sprite_table->end_refresh(video, g_array_set_size(run->table_entries, 0));
    run->work.records = (double)video->bytes_written / board->sprite_table->record_bytes;
    bool is_right = video->complaint != NULL
                        ? fail_as(error, ERROR_WRONG_CODE, "%s", video->complaint)
                        : picture_check(board, run->finished, run->table_entries, run->held, error);
    return is_right || blame(run, run->finished, error);
}

static void log_picture(const DisplayRun *run)
{
    if (run->trial->drawn != NULL && run->frames > 0)
        drawn_log_add_held(run->trial->drawn, run->finished->move,
                           (const HeldSprite *)run->held->data, (int)run->held->len);
}

/* The ship, and any others along the top. All are in the picture, so that they can be checked. */
static SeenSprite own_sprite(const DisplayRun *run, int number)
{
    const Machine *machine = run->machine;
    const SpriteScene *scene = &machine->board->sprite_chip->usual;
    SeenSprite at = number == 0 ? ship_of_move(run->trial->script, run->open->move, run->frames)
                                : (SeenSprite){.x = KEPT_SPACING * number, .y = KEPT_SPACING};
    int last_y = MIN(machine->field_max_y, scene->limits.height - 1 - scene->top);
    return (SeenSprite){CLAMP(at.x, 0, machine->field_max_x), CLAMP(at.y, 1, last_y),
                        machine->sprites->default_pattern, machine->sprites->default_attr};
}

/* As on a machine with no display code, queueing them is the game's own cost. */
static void queue_own_sprites(DisplayRun *run)
{
    FrameSprites *frame = run->open;
    frame->count = frame->kept =
        CLAMP(script_events(run->trial->script)[frame->move].others, 1, KEPT_MAX);
    for (int i = 0; i < frame->kept; i++) {
        frame->sprites[i] = own_sprite(run, i);
        replay_queue_sprite(run->port, frame->sprites[i]);
    }
}

bool display_run_begin_frame(DisplayRun *run, GError **error)
{
    run->is_in_frame = true;
    run->work = (DisplayWork){0};
    run->open->move = run->trial->done;
    run->open->count = 1;
    if (!begin_refresh(run, error) || !call(run, BEGIN, error))
        return false;
    queue_own_sprites(run);
    return call(run, KEEP, error);
}

bool display_run_end_frame(DisplayRun *run, const SeenSprite *sprites, int count, GError **error)
{
    FrameSprites *frame = run->open;
    memcpy(frame->sprites + frame->kept, sprites, count * sizeof *sprites);
    frame->count = frame->kept + count;
    /* A check lets some frames be late, so that the last picture has to be shown again. */
    bool is_late = run->trial->pool->build.for_checking && run->frames % LATE_PERIOD == 2;
    if (is_late && !(end_refresh(run, error) && begin_refresh(run, error)))
        return false;
    if (!call(run, END, error) || !end_refresh(run, error))
        return false;
    log_picture(run);
    run->trial->display_work[frame->move] = run->work;
    run->open = run->finished;
    run->finished = frame;
    run->frames++;
    run->is_in_frame = false;
    return true;
}

bool display_run_finish(DisplayRun *run, GError **error)
{
    if (!begin_refresh(run, error) || !end_refresh(run, error))
        return false;
    log_picture(run);
    run->has_finished = true;
    return true;
}

static Entry find_entry(const Image *image, EntryKind kind)
{
    if (image_object_defining(image, entry_kinds[kind].name) == NULL)
        return (Entry){0};
    const char *name = entry_kinds[kind].interrupt;
    const Symbol *interrupt = name != NULL ? image_symbol(image, name) : NULL;
    return (Entry){interrupt != NULL ? interrupt->address
                                     : image_address(image, entry_kinds[kind].call),
                   .is_interrupt = interrupt != NULL};
}

DisplayRun *display_run_new(Trial *trial, Guest *guest, const PoolPort *port, uint64_t glue_cycles,
                            GError **error)
{
    const Image *image = guest_image(guest);
    g_autoptr(DisplayRun) run = g_new(DisplayRun, 1);
    *run = (DisplayRun){trial,
                        guest,
                        image->machine,
                        port,
                        glue_cycles,
                        .open = g_new0(FrameSprites, 1),
                        .finished = g_new0(FrameSprites, 1),
                        .table_entries = g_array_new(FALSE, FALSE, sizeof(TableEntry)),
                        .held = g_array_new(FALSE, FALSE, sizeof(HeldSprite))};
    video_bus_init(&run->bus, image->machine, guest_memory(guest));
    bool has_rasters = image->machine->board->sprite_table->take_interrupt != NULL;
    for (int kind = 0; kind < (has_rasters ? ENTRIES : RASTER); kind++)
        run->entries[kind] = find_entry(image, kind);
    /* It has all the time that it needs, before the first refresh. */
    run->free_at = -INFINITY;
    return call(run, INIT, error) ? g_steal_pointer(&run) : NULL;
}

void display_run_free(DisplayRun *run)
{
    /* The log is a frame behind the pool until then, so it cannot be judged beside it. */
    if (!run->has_finished)
        run->trial->drawn = NULL;
    video_bus_clear(&run->bus);
    g_array_unref(run->table_entries);
    g_array_unref(run->held);
    g_free(run->open);
    g_free(run->finished);
    g_free(run);
}
