#include <stdio.h>

#include "bench/cli/commands/command.h"
#include "bench/profile/formats.h"
#include "bench/profile/frame_choice.h"
#include "bench/profile/gprof_image.h"
#include "bench/profile/pool_profile.h"
#include "bench/profile/sampling.h"
#include "bench/profile/views.h"
#include "support/files.h"
#include "support/terminal.h"
#include "targets/toolchains/toolchain.h"

enum { GMON, ELF, CALLGRIND, JSON, OUTPUT_COUNT };

static char *paths[OUTPUT_COUNT], *function, *seconds_typed, *frame_typed;
static gboolean everything, late_only;

/* The outputs come first, in the order of `paths`. */
static const GOptionEntry entries[] = {
    {"gmon", 0, 0, G_OPTION_ARG_FILENAME, &paths[GMON], "Write gprof's data (68000 and host)",
     "FILE"},
    {"elf", 0, 0, G_OPTION_ARG_FILENAME, &paths[ELF], "Keep the image that gprof needs with it",
     "FILE"},
    {"callgrind", 0, 0, G_OPTION_ARG_FILENAME, &paths[CALLGRIND],
     "Write a file for KCachegrind (68000 and Z80)", "FILE"},
    {"json", 0, 0, G_OPTION_ARG_FILENAME, &paths[JSON],
     "Write the tables as JSON (68000 and Z80); - is standard output", "FILE"},
    {"all", 0, 0, G_OPTION_ARG_NONE, &everything, "Show every line and instruction that ran", NULL},
    {"function", 0, 0, G_OPTION_ARG_FILENAME, &function,
     "Show every line and instruction of one function", "NAME"},
    {"late", 0, 0, G_OPTION_ARG_NONE, &late_only, "Count only the frames that are late", NULL},
    {"frame", 0, 0, G_OPTION_ARG_FILENAME, &frame_typed,
     "Count only this frame of the first minute, from 0 and with the warm-up", "N"},
    {"seconds", 0, 0, G_OPTION_ARG_FILENAME, &seconds_typed,
     "How long to sample on the host: 5 by default", "N"},
    {0},
};

typedef struct {
    const Options *options;
    double seconds;
    FrameRequest frames;
    bool quietly; /* an output goes to standard output */
} Request;

static bool check_machine(const Machine *machine, GError **error)
{
    bool is_host = machine_is_host(machine);
    const char *counted = paths[CALLGRIND] != NULL ? "--callgrind"
                          : paths[JSON] != NULL    ? "--json"
                          : function != NULL       ? "--function"
                          : late_only              ? "--late"
                          : frame_typed != NULL    ? "--frame"
                                                   : NULL;
    if (is_host && counted != NULL)
        return fail(error,
                    "%s needs counted cycles, and %s is only sampled; use --gmon and --elf, "
                    "or an emulated machine",
                    counted, machine->name);
    if (toolchain_for(machine)->objcopy == NULL && (paths[GMON] != NULL || paths[ELF] != NULL))
        return fail(error,
                    "--gmon and --elf are for gprof, which cannot read the Z80 code of %s; "
                    "use --callgrind",
                    machine->name);
    return true;
}

static bool parse_frames(FrameRequest *frames, GError **error)
{
    if (late_only && frame_typed != NULL)
        return fail(error, "--late and --frame each choose the frames; give one of them");
    frames->kind = late_only ? LATE_FRAMES : frame_typed != NULL ? ONE_FRAME : EVERY_FRAME;
    return frame_typed == NULL ||
           parse_integer("--frame", frame_typed, 0, G_MAXINT, &frames->frame, error);
}

static bool check_request(Request *request, GError **error)
{
    for (guint i = 0; i < request->options->machines->len; i++) {
        if (!check_machine(request->options->machines->pdata[i], error))
            return false;
    }
    if (!parse_frames(&request->frames, error) ||
        !outputs_check(paths, OUTPUT_COUNT, &request->quietly, error))
        return false;
    return seconds_typed == NULL ||
           parse_number("--seconds", seconds_typed, 0.01, 3600, &request->seconds, error);
}

static bool copy_output(int output, const char *source, GError **error)
{
    g_autofree char *bytes = NULL;
    gsize size;
    return paths[output] == NULL ||
           (source != NULL && g_file_get_contents(source, &bytes, &size, error) &&
            output_write(paths[output], bytes, (gssize)size, error));
}

typedef struct {
    Benchmark benchmark;
    int bullets;
} Order;

static bool profile_host(const Request *request, const Order *order, const char *title,
                         GError **error)
{
    g_autoptr(Script) script = benchmark_script(&order->benchmark, order->bullets, error);
    Sampling sampling = {0};
    bool sampled = script != NULL && sample_on_host(&order->benchmark.subject->build, script,
                                                    request->seconds, &sampling, error);
    if (sampled && !request->quietly)
        printf("%s\nChecked, then built with -pg and sampled for %g s, less the time that "
               "counting calls took.\nmain and play are the harness's own loop.\n\n%s",
               title, request->seconds, g_strdelimit(sampling.report, "\f", '\n'));
    g_free(sampling.report);
    return sampled && copy_output(GMON, sampling.gmon, error) &&
           copy_output(ELF, sampling.elf, error);
}

static bool write_outputs(const Profile *profile, const char *title, GError **error)
{
    return (paths[GMON] == NULL || profile_write_gmon(profile, paths[GMON], error)) &&
           (paths[ELF] == NULL ||
            copy_output(ELF, image_for_gprof(profile->image, error), error)) &&
           (paths[CALLGRIND] == NULL ||
            profile_write_callgrind(profile, title, paths[CALLGRIND], error)) &&
           (paths[JSON] == NULL || profile_write_json(profile, paths[JSON], error));
}

/* That no frame is late is an answer, unless a file was to be written. */
static bool report_no_frames(const FrameChoice *choice, const char *title, GError **error)
{
    for (int i = 0; i < OUTPUT_COUNT; i++) {
        if (paths[i] != NULL)
            return fail(error, "--late: there is no profile to write. %s", choice->summary);
    }
    print_heading("%s", title);
    puts(choice->summary);
    return true;
}

static bool profile_emulated(const Request *request, const Order *order, const char *title,
                             GError **error)
{
    const Subject *subject = order->benchmark.subject;
    ImageFormat format = subject->image->image->format;
    if ((paths[GMON] != NULL || paths[ELF] != NULL) && format != IMAGE_LINKED &&
        format != IMAGE_ELF)
        return fail(error,
                    "--gmon and --elf are for gprof, which needs an ELF file, and %s names "
                    "another kind; use --callgrind",
                    subject->pool->name);
    g_autoptr(FrameChoice) choice =
        frame_choice_new(&order->benchmark, order->bullets, request->frames, error);
    if (choice == NULL || choice->is_empty)
        return choice != NULL && report_no_frames(choice, title, error);
    g_autoptr(Profile) profile =
        profile_pool(subject->image, choice->script, choice->chosen, error);
    if (profile == NULL || (function != NULL && !profile_check_function(profile, function, error)))
        return false;
    if (!request->quietly) {
        print_heading("%s", title);
        printf("%s cycles a frame, of the %s that the machine has. %s\n",
               format_number(profile_per_frame(profile, profile->cycles)),
               format_number(machine_cycles_per_frame(subject->machine)), choice->summary);
        profile_print(profile, (ViewOptions){everything, function});
    }
    return write_outputs(profile, title, error);
}

static GArray *list_orders(const Plan *plan, const Options *options)
{
    GArray *orders = g_array_new(FALSE, FALSE, sizeof(Order));
    const GArray *counts = options->bullets;
    for (guint i = 0; i < plan->subjects->len * options->scenarios->len; i++) {
        Benchmark benchmark = {plan->subjects->pdata[i % plan->subjects->len],
                               options->scenarios->pdata[i / plan->subjects->len],
                               .seed = options->seed};
        if (!subject_suits(benchmark.subject, benchmark.scenario))
            continue;
        int capacity = benchmark.subject->rules.capacity;
        bool listed = counts->len > 0 && scenario_scales(benchmark.scenario);
        for (guint j = 0; j < (listed ? counts->len : 1); j++) {
            Order order = {benchmark,
                           listed ? MIN(g_array_index(counts, int, j), capacity) : capacity};
            g_array_append_val(orders, order);
        }
    }
    return orders;
}

static bool run_order(const Request *request, const Order *order, GError **error)
{
    const Benchmark *benchmark = &order->benchmark;
    g_autofree char *label = subject_label(benchmark->subject);
    g_autoptr(GString) title = g_string_new(label);
    g_string_append_printf(title, " in %s", benchmark->scenario->name);
    if (scenario_scales(benchmark->scenario))
        g_string_append_printf(title, " with %d bullet%s", order->bullets,
                               order->bullets == 1 ? "" : "s");
    if (benchmark->subject->build.has_own_motion)
        g_string_append(title, ", unchecked");
    bool is_host = machine_is_host(benchmark->subject->machine);
    if ((is_host ? profile_host : profile_emulated)(request, order, title->str, error))
        return true;
    if (error_is(*error, ERROR_WRONG_CODE))
        g_prefix_error(error, "%s failed, so it gets no profile: ", title->str);
    return false;
}

static bool run_orders(const Request *request, const GArray *orders, GError **error)
{
    for (int i = 0; i < OUTPUT_COUNT; i++) {
        if (paths[i] != NULL && orders->len > 1)
            return fail(error,
                        "--%s holds one profile, and these options ask for %u; give one "
                        "machine, pool, scenario and count",
                        entries[i].long_name, orders->len);
    }
    for (guint i = 0; i < orders->len; i++) {
        if (i > 0)
            puts("");
        if (!run_order(request, &g_array_index(orders, Order, i), error))
            return false;
    }
    for (int i = 0; i < OUTPUT_COUNT; i++) {
        if (paths[i] != NULL && !request->quietly)
            printf("wrote %s\n", paths[i]);
    }
    return true;
}

static ExitCode run(const Options *options, GError **error)
{
    Request request = {options, .seconds = 5};
    g_autoptr(Plan) plan =
        check_request(&request, error) ? plan_new(options, PLAN_TO_MEASURE, error) : NULL;
    if (plan == NULL)
        return EXIT_BAD_INPUT;
    g_autofree char *skips = plan_describe_skips(plan);
    fputs(skips, stderr);
    g_autoptr(GArray) orders = list_orders(plan, options);
    if (!run_orders(&request, orders, error))
        return EXIT_BAD_INPUT;
    g_autofree char *notes = plan_describe_games(plan);
    fputs(notes, request.quietly ? stderr : stdout);
    return EXIT_FINE;
}

const Command profile_command = {
    .name = "profile",
    .summary = "Show where a pool's frame goes, by function, line and instruction",
    .details =
        "By default it profiles a full array-scan on the x68000, in the scenario steady.\n"
        "A pool that fails its check gets no profile. A file holds one profile, and the\n"
        "JSON has cycles, frames, total_cycles, functions, inlined, lines and instructions.\n"
        "If --late finds no late frame the exit code is 0, or 2 if you asked for a file.\n\n",
    .example = "profile --machine msx --pool my_pool.c --bullets 64 --callgrind callgrind.out",
    .shared = OPTIONS_ALL,
    .defaults = {.pools = (const char *const[]){BASELINE_POOL, NULL}},
    .entries = entries,
    .takes_own_motion = true,
    .run = run,
};
