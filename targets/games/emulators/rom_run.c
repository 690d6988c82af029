/* Runs a full emulator and reads its lines:
 *
 *     frame +00880010...     some of the queue, as the last frame left it
 *     screen 256 256         the pixels of the last refresh follow, four bytes each
 *     frame 1f               a frame starts, at this count of blanks
 *     call 1234              the cycles of a timed call
 *     lost                   a write to video memory came too soon
 *     done 0.25              the race's seconds, or the picture is saved
 */
#include "targets/games/emulators/launch.h"

enum { TIME_LIMIT = 300, BOOT_SECONDS = 15 };

static int frames_wanted(const RomRun *run)
{
    return run->purpose == RUN_TO_RECORD ? (int)stage_frames(run->stage) : run->frames;
}

/* A frame also waits for its blank. */
int rom_run_seconds(const RomRun *run)
{
    return BOOT_SECONDS + frames_wanted(run) / 25 +
           (int)(2 * run->cycles / run->emulation->clock_hz);
}

static void clear_frame(gpointer data)
{
    g_clear_pointer(&((RecordedFrame *)data)->queue, g_byte_array_unref);
    g_free(((RecordedFrame *)data)->screen);
}

void rom_record_free(RomRecord *record)
{
    g_array_unref(record->frames);
    g_array_unref(record->calls);
    g_clear_pointer(&record->picture, g_bytes_unref);
    g_free(record);
}

static void append_hex(GByteArray *bytes, const char *text)
{
    for (; g_ascii_isxdigit(text[0]) && g_ascii_isxdigit(text[1]); text += 2) {
        uint8_t byte = g_ascii_xdigit_value(text[0]) << 4 | g_ascii_xdigit_value(text[1]);
        g_byte_array_append(bytes, &byte, 1);
    }
}

typedef struct {
    const RomRun *run;
    RomRecord *record;
    guint frames_wanted;
    bool has_started, is_done;
    uint8_t blank;
    GByteArray *queue; /* so far */
    Screen *screen;
} Reader;

static void read_frame(Reader *reader, const char *text)
{
    if (text[0] == '+') {
        reader->queue = reader->queue != NULL ? reader->queue : g_byte_array_new();
        append_hex(reader->queue, text + 1);
        return;
    }
    uint8_t blank = (uint8_t)g_ascii_strtoull(text, NULL, 16);
    RecordedFrame frame = {(uint8_t)(blank - reader->blank), g_steal_pointer(&reader->queue),
                           g_steal_pointer(&reader->screen)};
    if (reader->has_started)
        g_array_append_val(reader->record->frames, frame);
    else
        clear_frame(&frame);
    reader->has_started = true;
    reader->blank = blank;
    reader->is_done = reader->record->frames->len == reader->frames_wanted;
}

/* What follows either prefix, or NULL. The second is BlastEm's. */
static const char *after(const char *line, const char *prefix, const char *other)
{
    if (g_str_has_prefix(line, prefix))
        return line + strlen(prefix);
    return other != NULL && g_str_has_prefix(line, other) ? line + strlen(other) : NULL;
}

static void read_line(Reader *reader, const char *line)
{
    RomRecord *record = reader->record;
    const char *text = after(line, "frame ", "KDEBUG MESSAGE: ");
    if (text != NULL)
        read_frame(reader, text);
    text = after(line, "call ", "KDEBUG TIMER: ");
    if (text != NULL)
        g_array_append_vals(record->calls, &(int){(int)g_ascii_strtoll(text, NULL, 10)}, 1);
    text = after(line, "done ", NULL);
    if (text != NULL) {
        record->seconds = g_ascii_strtod(text, NULL);
        reader->has_started = reader->is_done = true;
    }
    record->lost_writes += g_str_has_prefix(line, "lost");
}

static Screen *read_screen(const char *text, FILE *stream)
{
    enum { SIDE_MAX = 1024 };
    char *rest;
    unsigned long width = strtoul(text, &rest, 10), height = strtoul(rest, NULL, 10);
    if (width > SIDE_MAX || height > SIDE_MAX)
        return NULL;
    size_t bytes = width * height * sizeof(uint32_t);
    g_autofree Screen *screen = g_malloc(sizeof *screen + bytes);
    *screen = (Screen){(int)width, (int)height};
    return fread(screen->pixels, 1, bytes, stream) == bytes ? g_steal_pointer(&screen) : NULL;
}

static void read_until_done(Reader *reader, FILE *stream)
{
    g_autofree char *line = NULL;
    size_t size = 0;
    while (!reader->is_done && getline(&line, &size, stream) > 0) {
        const char *sides = after(line, "screen ", NULL);
        if (sides != NULL && reader->screen == NULL)
            reader->screen = read_screen(sides, stream);
        else
            read_line(reader, line);
    }
    g_free(reader->screen);
    g_clear_pointer(&reader->queue, g_byte_array_unref);
}

static void add_settings(const RomRun *run, GPtrArray *pairs)
{
    static const char *const symbols[] = {"game_main",       "probe_blank", "probe_timer",
                                          "sprite_queue",    "sprite_next", "game_queue",
                                          "bulletbench_live"};
    static const char *const purposes[] = {"record", "race", "photograph"};
    for (size_t i = 0; i < G_N_ELEMENTS(symbols); i++) {
        const Symbol *symbol = image_symbol(run->rom->program.image, symbols[i]);
        arguments_add(pairs, symbols[i], NULL);
        arguments_printf(pairs, "%u", symbol != NULL ? (unsigned)symbol->address : 0);
    }
    arguments_add(pairs, "purpose", purposes[run->purpose], "flat_out",
                  run->stage->settings.flat_out ? "1" : "0", "inputs",
                  run->inputs != NULL ? run->inputs : "", NULL);
    const struct {
        const char *name;
        int value;
    } numbers[] = {{"frames", frames_wanted(run)},
                   {"screen_period", run->screen_period},
                   {"clock_hz", run->emulation->clock_hz},
                   {"seconds", rom_run_seconds(run)}};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        arguments_add(pairs, numbers[i].name, NULL);
        arguments_printf(pairs, "%d", numbers[i].value);
    }
}

/* A game that starts and then stops is a finding, and no error. */
static bool listen_to(Launch *launch, Reader *reader, GError **error)
{
    if (!launch_start(launch, TIME_LIMIT, error))
        return false;
    read_until_done(reader, launch->lines);
    bool in_time = launch_end(launch);
    return reader->is_done || (in_time && reader->has_started) || launch_explain(launch, error);
}

static bool fill_record(Launch *launch, const RomRun *run, RomRecord *record, GError **error)
{
    g_autoptr(GBytes) file = rom_file(run->rom, run->stage, error);
    if (file == NULL || !launch->emulator->prepare(run, file, launch, error))
        return false;
    add_settings(run, launch->environment);
    Reader reader = {run, record, .frames_wanted = frames_wanted(run)};
    if (!listen_to(launch, &reader, error))
        return false;
    if (run->purpose == RUN_TO_PHOTOGRAPH)
        record->picture = launch_picture(launch, error);
    return run->purpose != RUN_TO_PHOTOGRAPH || record->picture != NULL;
}

RomRecord *rom_run(const RomRun *run, GError **error)
{
    g_autoptr(Launch) launch = launch_new(run->emulation->emulator, error);
    if (launch == NULL)
        return NULL;
    g_autoptr(RomRecord) record = g_new(RomRecord, 1);
    *record = (RomRecord){.frames = g_array_new(FALSE, FALSE, sizeof(RecordedFrame)),
                          .calls = g_array_new(FALSE, FALSE, sizeof(int))};
    g_array_set_clear_func(record->frames, clear_frame);
    return fill_record(launch, run, record, error) ? g_steal_pointer(&record) : NULL;
}
