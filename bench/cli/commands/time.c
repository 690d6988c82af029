#include "bench/cli/commands/command.h"
#include "bench/results/work.h"
#include "bench/routine/report.h"
#include "support/files.h"
#include "support/parallel.h"
#include "support/process.h"
#include "targets/program/game/game_file.h"

enum { MOST_CALLS = 1000000 };

static char *json_path, *returns, *max_cycles, *calls, *origin, *mapper;
static GStrv more_sources, symbols, setups, stubs;
static gboolean wants_profile;

static const GOptionEntry entries[] = {
    {"source", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &more_sources,
     "Another source, object or library to link with it; repeatable", "FILE"},
    {"symbols", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &symbols, "A built file's symbols; repeatable",
     "FILE"},
    {"origin", 0, 0, G_OPTION_ARG_FILENAME, &origin, "Where a file of raw bytes starts", "ADDRESS"},
    {"mapper", 0, 0, G_OPTION_ARG_FILENAME, &mapper,
     "An MSX cartridge's: konami, konami-scc, ascii8, ascii16 or none", "NAME"},
    {"setup", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &setups,
     "Do this first, uncounted: 'fire(80, 40)' or 'count:8 = 3'; repeatable", "CALL"},
    {"stub", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &stubs,
     "Make a function or a system call return at once; repeatable", "NAME[=VALUE]"},
    {"calls", 0, 0, G_OPTION_ARG_FILENAME, &calls,
     "Call it N times, up to a million, and give the least, mean and most", "N"},
    {"profile", 0, 0, G_OPTION_ARG_NONE, &wants_profile,
     "Show the cycles by function, line and instruction", NULL},
    {"json", 0, 0, G_OPTION_ARG_FILENAME, &json_path, "Write the figures; - is standard output",
     "FILE"},
    {"returns", 0, 0, G_OPTION_ARG_FILENAME, &returns,
     "What an assembly routine returns: i8, u8, i16, u16, i32 or u32", "TYPE"},
    {"max-cycles", 0, 0, G_OPTION_ARG_FILENAME, &max_cycles,
     "Give up on a call after this many: 50000000 by default", "N"},
    {0},
};

static bool parse_returns(const char *text, ValueType *type, GError **error)
{
    static const char *const names[] = {"i8", "u8", "i16", "u16", "i32", "u32", NULL};
    if (!g_strv_contains(names, text))
        return fail(error, "--returns takes i8, u8, i16, u16, i32 or u32, not \"%.80s\"", text);
    *type = (ValueType){text[0] == 'i' ? VALUE_SIGNED : VALUE_UNSIGNED,
                        (int)g_ascii_strtoull(text + 1, NULL, 10) / 8};
    return true;
}

static bool read_options(Routine *routine, GError **error)
{
    double limit = DEFAULT_CYCLE_LIMIT;
    routine->calls = 1;
    routine->wants_profile = wants_profile;
    bool valid =
        (json_path == NULL || output_check(json_path, error)) &&
        (returns == NULL || parse_returns(returns, &routine->returns, error)) &&
        (calls == NULL || parse_integer("--calls", calls, 1, MOST_CALLS, &routine->calls, error)) &&
        (max_cycles == NULL || parse_number("--max-cycles", max_cycles, 1, 1e12, &limit, error));
    routine->cycle_limit = (uint64_t)limit;
    return valid;
}

/* What a Routine points into. */
typedef struct {
    Routine routine;
    GameFile *game; /* may be NULL */
    GPtrArray *sources, *symbols, *wanted, *stubbed;
    GPtrArray *calls; /* those that were typed */
    char *typed_arguments;
} Request;

static void request_clear(Request *request)
{
    GPtrArray *const lists[] = {request->sources, request->symbols, request->wanted,
                                request->stubbed, request->calls,   request->routine.setup};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        g_ptr_array_unref(lists[i]);
    g_array_unref(request->routine.stubs);
    json_decref(request->routine.work);
    g_clear_pointer(&request->game, game_file_free);
    g_free(request->typed_arguments);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Request, request_clear)

static Request request_new(char **operands)
{
    char *typed = g_strjoinv(", ", operands + 2);
    return (Request){.routine = {.name = operands[1],
                                 .typed_arguments = typed,
                                 .stubs = g_array_new(FALSE, FALSE, sizeof(Stub)),
                                 .setup = g_ptr_array_new(),
                                 .work = json_object()},
                     .sources = arguments_new(),
                     .symbols = arguments_new(),
                     .stubbed = arguments_new(),
                     .wanted = g_ptr_array_new_null_terminated(1, NULL, TRUE),
                     .calls = g_ptr_array_new_with_free_func((GDestroyNotify)call_free),
                     .typed_arguments = typed};
}

static bool take_game_file(Request *request, const char *path, GError **error)
{
    Routine *routine = &request->routine;
    const GameFile *game = request->game = game_file_read(path, error);
    if (game == NULL)
        return false;
    routine->code = game->code;
    routine->boot = game->boot;
    work_add_game(routine->work, game, EVENT_INIT);
    g_ptr_array_extend(request->wanted, game->wanted, NULL, NULL);
    for (guint i = 0; i < game->stubs->len; i++)
        g_array_append_val(routine->stubs, g_array_index(game->stubs, GameStub, i).stub);
    for (guint i = 0; i < game->calls[EVENT_INIT]->len; i++)
        g_ptr_array_add(routine->setup, g_array_index(game->calls[EVENT_INIT], GameCall, i).call);
    return true;
}

/* The options add to what a game file says, or replace it. */
static bool read_code(Request *request, const char *path, const Options *options, GError **error)
{
    Code *code = &request->routine.code;
    code->may_use_contract = true;
    if (is_game_file(path) && !take_game_file(request, path, error))
        return false;
    if (request->game == NULL && code_is_source(path))
        arguments_add(request->sources, path, NULL);
    else if (request->game == NULL)
        code->binary = path;
    arguments_add_all(request->sources, code->sources);
    arguments_add_all(request->sources, (const char *const *)more_sources);
    arguments_add_all(request->symbols, code->symbols);
    arguments_add_all(request->symbols, (const char *const *)symbols);
    code->sources = arguments_vector(request->sources);
    code->symbols = arguments_vector(request->symbols);
    code->compiler = options->compiler != NULL ? options->compiler : code->compiler;
    code->origin = origin != NULL ? origin : code->origin;
    code->mapper = mapper != NULL ? mapper : code->mapper;
    return true;
}

static Call *keep_call(Request *request, Call *call)
{
    if (call != NULL) {
        g_ptr_array_add(request->calls, call);
        call_list_labels(call, NULL, request->wanted);
    }
    return call;
}

static bool read_calls(Request *request, char **operands, GError **error)
{
    Routine *routine = &request->routine;
    for (char **text = setups; text != NULL && *text != NULL; text++) {
        Call *call = keep_call(request, call_parse(*text, error));
        if (call == NULL) {
            g_prefix_error(error, "--setup \"%.80s\": ", *text);
            return false;
        }
        g_ptr_array_add(routine->setup, call);
        work_add(routine->work, "init", *text);
    }
    routine->call =
        keep_call(request, call_from_words(operands[1], (const char *const *)operands + 2, error));
    routine->code.wanted = (const char *const *)request->wanted->pdata;
    return routine->call != NULL;
}

static bool read_stubs(Request *request, GError **error)
{
    GArray *into = request->routine.stubs;
    for (char **text = stubs; text != NULL && *text != NULL; text++) {
        g_auto(GStrv) parts = g_strsplit(*text, "=", 2);
        Stub stub;
        if (parts[0] == NULL)
            return fail(error, "--stub needs a name");
        if (!stub_parse(g_strstrip(parts[0]), parts[1] != NULL ? parts[1] : "nothing", &stub,
                        error)) {
            g_prefix_error(error, "--stub \"%.80s\": ", *text);
            return false;
        }
        g_array_append_val(into, stub);
        work_add_stub(request->routine.work, &stub);
    }
    for (guint i = 0; i < into->len; i++)
        arguments_add(request->stubbed, g_array_index(into, Stub, i).name, NULL);
    request->routine.code.stubbed = arguments_vector(request->stubbed);
    return true;
}

static void measure(size_t index, void *timings)
{
    timing_measure(&g_array_index((GArray *)timings, Timing, index));
}

static GArray *measure_all(const Routine *routine, const GPtrArray *machines,
                           const Options *options, GError **error)
{
    g_autoptr(GArray) timings = g_array_new(FALSE, FALSE, sizeof(Timing));
    /* Only a game file has flags of its own, and it never uses our headers. */
    bool keeps_own_flags = !routine->code.may_use_contract && !(options->given & OPTION_CFLAGS);
    g_array_set_clear_func(timings, (GDestroyNotify)timing_clear);
    for (guint i = 0; i < machines->len; i++) {
        Timing timing = {routine, .settings = build_defaults(machines->pdata[i])};
        for (guint j = 0; j < options->cflags->len; j++) {
            timing.settings.cflags = keeps_own_flags ? "" : options->cflags->pdata[j];
            g_array_append_val(timings, timing);
        }
    }
    parallel_for(timings->len, options->jobs, measure, timings);
    for (guint i = 0; i < timings->len; i++) {
        Timing *timing = &g_array_index(timings, Timing, i);
        if (timing->error != NULL) {
            g_propagate_error(error, g_steal_pointer(&timing->error));
            return NULL;
        }
    }
    return g_steal_pointer(&timings);
}

/* A game file or a cartridge may show which machine it is for. */
static GPtrArray *machines_for(const Request *request, const Options *options, GError **error)
{
    const char *named = request->game != NULL ? request->game->machine : NULL;
    const char *own = named != NULL ? named : code_machine(&request->routine.code);
    if (own == NULL || options->given & OPTION_MACHINE)
        return g_ptr_array_ref(options->machines);
    g_autoptr(GPtrArray) machines = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(machines, machine_load(own, error));
    return machines->pdata[0] != NULL ? g_steal_pointer(&machines) : NULL;
}

static ExitCode run(const Options *options, GError **error)
{
    g_auto(Request) request = request_new(options->operands);
    Routine *routine = &request.routine;
    if (!read_code(&request, options->operands[0], options, error) ||
        !read_calls(&request, options->operands, error) || !read_stubs(&request, error) ||
        !read_options(routine, error))
        return EXIT_BAD_INPUT;
    g_autoptr(GPtrArray) machines = machines_for(&request, options, error);
    g_autoptr(GArray) timings =
        machines != NULL ? measure_all(routine, machines, options, error) : NULL;
    if (timings == NULL)
        return EXIT_BAD_INPUT;
    if (g_strcmp0(json_path, "-") != 0)
        timings_print(timings);
    return json_path == NULL || timings_write_json(timings, json_path, error) ? EXIT_FINE
                                                                              : EXIT_BAD_INPUT;
}

const Command time_command = {
    .name = "time",
    .summary = "Count the cycles of any routine, in a source or in a built file",
    .operands = "FILE FUNCTION [ARGUMENT...]",
    .operands_min = 2,
    .operands_max = G_MAXINT,
    .details =
        "FILE is C, assembly, a built file such as a ROM, or a game file. The machine is the\n"
        "x68000, unless the file shows that it is another. FUNCTION is a name or an address.\n"
        "An argument is an integer, such as 12, -3 or 0x40, or a label. For assembly it may\n"
        "have a width in bits, as in 12:8, or a register, as in d1=12 or hl=table.\n\n",
    .example = "time aim.c angle_to 40 -25 --machine x68000 --machine msx",
    .shared = OPTION_MACHINE | OPTION_CFLAGS | OPTION_JOBS | OPTION_COMPILER,
    .entries = entries,
    .run = run,
};
