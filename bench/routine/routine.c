#include "bench/routine/routine.h"

#include "bench/profile/recorder.h"
#include "bench/routine/extent.h"
#include "targets/toolchains/image/lookup.h"

enum { SETUP_CYCLE_LIMIT = 500000000 };

static void take_result(Timing *timing, const Callee *callee, const Guest *guest,
                        const Registers *after)
{
    const Convention *convention = &callee->convention;
    ValueType type =
        callee->signature != NULL ? callee->signature->result : timing->routine->returns;
    if (callee->signature == NULL && type.kind == VALUE_VOID)
        type = (ValueType){VALUE_SIGNED, convention->int_bytes};
    if (type.kind != VALUE_SIGNED && type.kind != VALUE_UNSIGNED && type.kind != VALUE_BOOL)
        return;
    int bits = 8 * type.bytes;
    timing->type = type;
    timing->value = value_extended(
        convention_returns_in_memory(convention, bits)
            ? memory_read_number(guest_memory(guest), callee->result_address, type.bytes)
            : convention_result(convention, after, bits),
        type);
    if (callee->signature == NULL)
        timing->value_register = convention_result_name(convention, bits);
}

/* A machine on which the routine is about to be called for the first time. */
typedef struct {
    Guest *guest;
    BoundCall *call;
} PreparedCall;

static void prepared_call_clear(PreparedCall *prepared)
{
    g_clear_pointer(&prepared->guest, guest_free);
    g_clear_pointer(&prepared->call, bound_call_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PreparedCall, prepared_call_clear)

static bool set_up(Guest *guest, const Routine *routine, GError **error)
{
    const Image *image = guest_image(guest);
    guest_options(guest)->tolerates_breaches = true;
    guest_options(guest)->cycle_limit = MAX(routine->cycle_limit, SETUP_CYCLE_LIMIT);
    for (guint i = 0; i < routine->stubs->len; i++) {
        if (!guest_stub(guest, &g_array_index(routine->stubs, Stub, i), error))
            return false;
    }
    int64_t until = 0;
    if (routine->boot != NULL && !(expression_evaluate(routine->boot, image, &until, error) &&
                                   guest_boot(guest, until, error)))
        return false;
    for (guint i = 0; i < routine->setup->len; i++) {
        g_autoptr(BoundCall) call = call_bind(routine->setup->pdata[i], image, NULL, error);
        if (call == NULL || !call_make(call, guest, NULL, &(CallResult){0}, error))
            return false;
    }
    guest_options(guest)->cycle_limit = routine->cycle_limit;
    return true;
}

static bool prepare_call(PreparedCall *prepared, const Routine *routine, const Image *image,
                         GError **error)
{
    const Symbol *named = image_find(image, routine->name, NULL);
    if (named != NULL && named->is_library && named->is_code)
        return fail(error, "unknown function \"%s\": only our run-time library has that name",
                    routine->name);
    prepared->call = call_bind(routine->call, image, NULL, error);
    if (prepared->call == NULL)
        return false;
    if (bound_call_callee(prepared->call)->signature != NULL && routine->returns.kind != VALUE_VOID)
        return fail(error, "--returns is for assembly; %s has its prototype", routine->name);
    prepared->guest = guest_new_on_board(image, error);
    if (prepared->guest != NULL && set_up(prepared->guest, routine, error))
        return true;
    g_prefix_error(error, "in the set-up: ");
    return false;
}

/* Makes the calls on a new machine. Gives what stopped the last, or STOP_OTHER if none was made. */
static StopKind replay(const Routine *routine, const Image *image, Observer observer)
{
    g_auto(PreparedCall) prepared = {0};
    CallResult result;
    if (!prepare_call(&prepared, routine, image, NULL))
        return STOP_OTHER;
    guest_options(prepared.guest)->observer = observer;
    for (int i = 0;
         i < routine->calls && call_make(prepared.call, prepared.guest, NULL, &result, NULL);)
        i++;
    return guest_last_stop(prepared.guest)->kind;
}

static bool has_pointer_cast(const SourceLine *line)
{
    g_autofree char *text = NULL;
    if (!g_file_get_contents(line->file, &text, NULL, NULL))
        return false;
    g_auto(GStrv) lines = g_strsplit_set(text, "\n", -1);
    return line->line >= 1 && (guint)line->line <= g_strv_length(lines) &&
           g_regex_match_simple("\\*\\s*\\)", lines[line->line - 1], G_REGEX_RAW, 0);
}

/* Whether the compiler, and not the C, made an access at an odd address. With alignment checks
 * compiled in, wrong C traps before the access. The checks miss a constant that is added just
 * before a cast, so a line with a cast is never blamed on the compiler. */
static bool is_compilers_fault(const Timing *timing, const Stop *stop)
{
    const SourceLine *line = image_line_at(timing->image, stop->pc);
    BuildSettings checking = timing->settings;
    checking.instrumentation = timing->image->toolchain->alignment_checks;
    if (stop->kind != STOP_ODD_ACCESS || timing->image->format != IMAGE_LINKED || line == NULL ||
        is_assembly(line->file) || !image_is_users_code(timing->image, stop->pc) ||
        has_pointer_cast(line))
        return false;
    g_autoptr(Image) checked = code_load(&timing->routine->code, &checking, NULL);
    StopKind kind = checked != NULL ? replay(timing->routine, checked, (Observer){0}) : STOP_OTHER;
    return kind == STOP_ODD_ACCESS || kind == STOP_RETURNED;
}

static bool fail_call(const Timing *timing, const Stop *stop, const GError *fault, int call,
                      GError **error)
{
    if (!is_compilers_fault(timing, stop)) {
        g_autofree char *which = g_strdup_printf("call %d: ", call + 1);
        bool is_undefined = error_is(fault, ERROR_UNDEFINED);
        return fail_as(
            error, fault->code, "%s%s%s", timing->routine->calls > 1 ? which : "", fault->message,
            is_undefined ? "; add its file with --source, or skip a function with --stub" : "");
    }
    g_autofree char *place = image_describe_code(timing->image, stop->pc);
    return fail(error,
                "%s is valid C, but %s made it use a word at an odd address, as it does to copy a "
                "struct of bytes; declare the struct __attribute__((aligned(2))), or give an "
                "m68k-elf gcc as --compiler",
                place, toolchain_version(timing->image->toolchain, NULL));
}

static bool count_cycles(Timing *timing, GError **error)
{
    const Routine *routine = timing->routine;
    g_auto(PreparedCall) prepared = {0};
    if (!prepare_call(&prepared, routine, timing->image, error))
        return false;
    Fence fence = fence_new(timing->image);
    if (fence.code.end != 0)
        guest_options(prepared.guest)->observer =
            (Observer){.on_step = fence_watch, .context = &fence};
    CallResult result = {0};
    const char *breach = NULL;
    timing->least = UINT64_MAX;
    for (int i = 0; i < routine->calls; i++) {
        g_autoptr(GError) fault = NULL;
        bool returned = call_make(prepared.call, prepared.guest, NULL, &result, &fault);
        if (!fence_check(timing->image, &fence, error))
            return false;
        if (!returned)
            return fail_call(timing, guest_last_stop(prepared.guest), fault, i, error);
        timing->total += result.cycles;
        timing->least = MIN(timing->least, result.cycles);
        timing->most = MAX(timing->most, result.cycles);
        breach = breach != NULL ? breach : result.breach;
    }
    /* A built game keeps to its own rules, which we do not know. */
    if (breach != NULL && timing->image->format == IMAGE_LINKED) {
        g_autofree char *note =
            g_strconcat("it is timed as it is, but C could not safely call it: ", breach, NULL);
        g_ptr_array_add(timing->notes, (gpointer)g_intern_string(note));
    }
    board_use_describe(guest_board_use(prepared.guest), timing->image, timing->notes);
    take_result(timing, bound_call_callee(prepared.call), prepared.guest, &result.registers);
    uint32_t entry = bound_call_entry(prepared.call);
    const Symbol *named = image_find(timing->image, routine->name, NULL);
    int bank =
        named != NULL && named->bank != 0 ? named->bank : guest_bank_at(prepared.guest, entry);
    timing->bytes = routine_size(timing->image, bank, entry);
    return true;
}

static bool record_profile(Timing *timing, GError **error)
{
    timing->profile = profile_new(timing->image);
    Recorder *recorder = recorder_new(timing->profile);
    replay(timing->routine, timing->image, recorder_observer(recorder));
    recorder_finish(recorder);
    timing->profile->frames = timing->routine->calls;
    profile_finish(timing->profile);
    return profile_disassemble(timing->profile, error);
}

void timing_measure(Timing *timing)
{
    const Routine *routine = timing->routine;
    timing->notes = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    timing->image = code_load(&routine->code, &timing->settings, &timing->error);
    if (timing->image != NULL)
        image_place_on_board(timing->image);
    if (timing->image != NULL && count_cycles(timing, &timing->error) && routine->wants_profile)
        record_profile(timing, &timing->error);
    if (error_is(timing->error, ERROR_WRONG_CODE))
        g_prefix_error(&timing->error, "%s on %s: ", routine->name, timing->settings.machine->name);
}

void timing_clear(Timing *timing)
{
    g_clear_error(&timing->error);
    g_clear_pointer(&timing->profile, profile_free);
    g_clear_pointer(&timing->image, image_free);
    g_clear_pointer(&timing->notes, g_ptr_array_unref);
}
