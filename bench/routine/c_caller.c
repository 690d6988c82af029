/* A C function is called by compiled code, targets/glue/timed_call.inc, and an observer counts
 * the cycles between its entry and its return. */
#include <inttypes.h>

#include "bench/routine/routine.h"
#include "targets/support/cache.h"
#include "targets/support/files.h"
#include "targets/support/paths.h"
#include "targets/support/process.h"
#include "targets/z80/sdcc.h"

/* The user's file goes by a plain name, since no #include can spell every path. */
#define SOURCE_LINK "timed_source.c"
#define CALLER_FILE "timed_caller.c"
#define DEFINITION_PATTERN "^(?:[A-Za-z_][\\w \\t*]*?[ \\t*])?(?!__)([A-Za-z_]\\w*)[ \\t]*\\("

typedef struct {
    const char *source; /* absolute */
    const char *text;
} Caller;

static char *caller_text(const Routine *routine)
{
    GString *text = g_string_new("#include \"" SOURCE_LINK "\"\n#define TIMED_ARGUMENTS");
    for (guint i = 0; i < routine->arguments->len; i++) {
        const Argument *argument = &g_array_index(routine->arguments, Argument, i);
        g_string_append_printf(text, "%s %s%" PRIu64 "%s", i > 0 ? "," : "",
                               argument->is_negative ? "-" : "", argument->magnitude,
                               argument->magnitude > INT64_MAX ? "ULL" : "");
    }
    g_string_append_printf(text, "\n#define TIMED_PARAMETERS %s",
                           routine->arguments->len > 0 ? "int first, ..." : "void");
    g_string_append_printf(text, "\n#define TIMED_FUNCTION %s\n#include \"timed_call.inc\"\n",
                           routine->name);
    return g_string_free(text, FALSE);
}

static bool write_caller(const char *folder, const void *context, GError **error)
{
    const Caller *caller = context;
    g_autofree char *path = g_build_filename(folder, CALLER_FILE, NULL);
    return output_write(path, caller->text, -1, error) &&
           sdcc_symlink(folder, SOURCE_LINK, caller->source, error);
}

static bool fail_count(const Routine *routine, const char *comparison, GError **error)
{
    return fail(error, "%s: %s takes %s arguments than the %u given", routine->source,
                routine->name, comparison, routine->arguments->len);
}

static bool explain_failure(const Routine *routine, const BuildSettings *settings,
                            const char *message, GError **error)
{
    if (build_object(settings, &(Unit){routine->source, ROLE_SUBJECT, NULL}, error) == NULL)
        return false;
    g_autoptr(GPtrArray) names = routine_names_in_source(routine, DEFINITION_PATTERN);
    g_autofree char *missing =
        g_strdup_printf("undeclared|Undefined identifier|implicit declaration|not a function|"
                        "(undefined reference to `|Undefined Global '_)%s'",
                        routine->name);
    if (g_regex_match_simple(missing, message, G_REGEX_RAW, 0))
        return routine_fail_unknown(routine, names, error);
    bool too_few = strstr(message, "too few ") != NULL;
    if (too_few || strstr(message, "too many ") != NULL)
        return fail_count(routine, too_few ? "more" : "fewer", error);
    return fail(error, "%s: cannot build a call of %s with integer arguments:\n%s", routine->source,
                routine->name, message);
}

static void restore_source_name(Image *image, const char *source)
{
    for (guint i = 0; i < image->lines->len; i++) {
        SourceLine *line = &g_array_index(image->lines, SourceLine, i);
        if (line->file != NULL && g_str_has_suffix(line->file, SOURCE_LINK))
            line->file = g_intern_string(source);
    }
}

static Image *build(const Routine *routine, const BuildSettings *settings, GError **error)
{
    g_autofree char *source = g_canonicalize_filename(routine->source, NULL);
    g_autofree char *text = caller_text(routine);
    g_autoptr(GChecksum) key = cache_key_new();
    cache_key_add_all(key, (const char *const[]){source, text, NULL});
    const char *folder = cache_fetch(key, write_caller, &(Caller){source, text}, error);
    if (folder == NULL)
        return NULL;
    g_autofree char *path = g_build_filename(folder, CALLER_FILE, NULL);
    g_autofree char *beside = g_path_get_dirname(source);
    const char *const flags[] = {"-I", beside, "-I", data_path("targets/glue"), NULL};
    g_autoptr(GError) cause = NULL;
    Image *image = routine_build(settings, &(Unit){path, ROLE_SUBJECT, flags}, &cause);
    if (image != NULL) {
        restore_source_name(image, source);
        return image;
    }
    g_autofree char *link = g_build_filename(folder, SOURCE_LINK, NULL);
    g_autoptr(GString) message = g_string_new(cause->message);
    g_string_replace(message, link, routine->source, 0);
    explain_failure(routine, settings, message->str, error);
    return NULL;
}

typedef struct {
    const Guest *guest;
    uint32_t entry, return_address, sp;
    enum { BEFORE, INSIDE, RETURNED } phase;
    uint64_t cycles;
} Stopwatch;

static void on_step(void *context, const Step *step)
{
    Stopwatch *watch = context;
    if (watch->phase == INSIDE) {
        watch->cycles += step->cycles;
        if (step->next_pc == watch->return_address && step->next_sp > watch->sp)
            watch->phase = RETURNED;
    } else if (watch->phase == BEFORE && step->next_pc == watch->entry) {
        watch->phase = INSIDE;
        watch->sp = step->next_sp;
        watch->return_address = guest_read_pointer(watch->guest, step->next_sp);
    }
}

static uint64_t read_variable(const Guest *guest, const char *name, int size)
{
    return guest_read_number(guest, image_address(guest->image, name), size);
}

static bool check_arguments(const Routine *routine, GError **error)
{
    for (guint i = 0; i < routine->arguments->len; i++) {
        const Argument *argument = &g_array_index(routine->arguments, Argument, i);
        if (argument->bits > 0 || argument->register_name != NULL)
            return fail(error,
                        "the argument %s: widths and registers are for assembly; C has its "
                        "prototype",
                        argument->text);
    }
    if (routine->returns.bits > 0)
        return fail(error, "--returns is for assembly; C has its prototype");
    /* gcc lets a call give anything to a function that is defined as `name()`. */
    g_autoptr(GPtrArray) empty = routine_names_in_source(routine, "(\\w+)\\s*\\(\\s*\\)\\s*\\{");
    if (routine->arguments->len > 0 && g_strv_contains(arguments_vector(empty), routine->name))
        return fail_count(routine, "fewer", error);
    return g_regex_match_simple("^[A-Za-z_]\\w*\\z", routine->name, G_REGEX_RAW, 0) ||
           fail(error, "\"%.80s\" is not the name of a C function", routine->name);
}

static bool run(Guest *guest, const Routine *routine, Cost *cost, GError **error)
{
    const Image *image = guest->image;
    Stopwatch watch = {guest,
                       .entry = guest_read_pointer(guest, image_address(image, "timed_entry"))};
    guest->observer = (Observer){.on_step = on_step, .context = &watch};
    CallResult result;
    g_autoptr(GError) fault = NULL;
    bool finished = guest_call(guest, image_address(image, "timed_call"), &result, &fault);
    guest->observer = (Observer){0};
    if (watch.phase != RETURNED && !finished) {
        g_propagate_error(error, g_steal_pointer(&fault));
        return false;
    }
    if (watch.phase != RETURNED)
        return fail(error, "%s: SDCC inlines %s, so there is no call to time; remove `inline`",
                    routine->source, routine->name);
    const Symbol *symbol = image_symbol_at(image, watch.entry);
    *cost = (Cost){.cycles = watch.cycles,
                   .bytes = symbol != NULL ? symbol->size : 0,
                   .has_value = read_variable(guest, "timed_has_value", 1),
                   .is_signed = !read_variable(guest, "timed_is_unsigned", 1),
                   .value = read_variable(guest, "timed_value", 8),
                   .breach = finished ? result.breach : "its caller crashed after it returned"};
    return true;
}

bool time_c_routine(const Routine *routine, const BuildSettings *settings, Cost *cost,
                    GError **error)
{
    g_autoptr(Image) image =
        check_arguments(routine, error) ? build(routine, settings, error) : NULL;
    g_autoptr(Guest) guest = image != NULL ? routine_guest(routine, image, error) : NULL;
    return guest != NULL && run(guest, routine, cost, error);
}
