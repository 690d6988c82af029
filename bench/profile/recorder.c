/* Assembly returns by `jp (iy)`, ends in a jump to another routine, steps over data after a call,
 * and points SP at its data. So neither opcodes nor SP alone say which function is running. The
 * recorder keeps its own stack of calls, and follows where control goes.
 */
#include "bench/profile/recorder.h"

#include "bench/profile/functions.h"

enum { RECENT_SITES = 1 << 16 };

/* A function under way. If a jump entered it, it shares the return address of the one below. */
typedef struct {
    Function *function;
    Arc *arc; /* NULL at the root */
    uint64_t cycles_before;
    uint32_t return_address, sp;
    guint base;    /* the depth of the last that was entered by a call */
    bool recurses; /* the function is further down the stack too */
} Activation;

typedef enum { BY_JUMP /* or from the instruction before */, BY_CALL, BY_RETURN } Arrival;

struct Recorder {
    Profile *profile;
    uint32_t pointer_bytes;
    uint64_t cycles; /* of this recorder's steps alone */
    Activation *stack;
    guint depth, room;
    Site *previous;
    Arrival arrival; /* at the next step */
    int bank;        /* of the next step */
    bool is_for_interrupts;
    uint32_t sp, stack_top; /* after the previous step */
    const Guest *guest;     /* NULL for another emulator's steps, whose code is not kept */
    Listener *listen;
    void *listener_context;
    Site *recent[RECENT_SITES]; /* by the low bits of the address */
};

static Activation *top_of(const Recorder *recorder)
{
    return &recorder->stack[recorder->depth - 1];
}

static void announce(const Recorder *recorder, const Function *function, bool begins)
{
    if (recorder->listen != NULL)
        recorder->listen(recorder->listener_context, function, begins, recorder->profile->cycles);
}

static void unwind_to(Recorder *recorder, guint depth)
{
    for (; recorder->depth > depth; recorder->depth--) {
        const Activation *ended = top_of(recorder);
        uint64_t cycles = recorder->cycles - ended->cycles_before;
        if (ended->arc != NULL)
            ended->arc->cycles += cycles;
        if (!ended->recurses)
            ended->function->inclusive += cycles;
        announce(recorder, ended->function, false);
    }
}

static Arc *arc_from(Site *site, Function *callee)
{
    for (const GSList *link = site->arcs; link != NULL; link = link->next) {
        if (((Arc *)link->data)->callee == callee)
            return link->data;
    }
    site->arcs = g_slist_prepend(site->arcs, g_memdup2(&(Arc){.callee = callee}, sizeof(Arc)));
    return site->arcs->data;
}

/* The depth of the function's latest activation, or -1. */
static int depth_of(const Recorder *recorder, const Function *function)
{
    int depth = (int)recorder->depth - 1;
    while (depth >= 0 && recorder->stack[depth].function != function)
        depth--;
    return depth;
}

static void enter(Recorder *recorder, const Site *site)
{
    Function *function = site->function;
    guint depth = recorder->depth;
    bool is_call = recorder->arrival == BY_CALL;
    Activation activation = {
        .return_address = is_call ? recorder->stack_top : 0, .sp = recorder->sp, .base = depth};
    if (depth > 0 && !is_call)
        activation = *top_of(recorder);
    activation.function = function;
    activation.cycles_before = recorder->cycles;
    activation.recurses = depth_of(recorder, function) >= 0;
    activation.arc = depth > 0 ? arc_from(recorder->previous, function) : NULL;
    if (activation.arc != NULL)
        activation.arc->calls++;
    /* A jump into the middle only borrows some code. */
    function->calls +=
        is_call || (function->has_no_entry ? depth > 0 : site->address == function->entry);
    if (depth == recorder->room) {
        recorder->room = 2 * depth + 16;
        recorder->stack = g_renew(Activation, recorder->stack, recorder->room);
    }
    recorder->stack[recorder->depth++] = activation;
    announce(recorder, function, true);
}

/* The function under way that a jump to new code stays in or goes back to, or NULL. */
static Function *owner_under_way(const Recorder *recorder, uint32_t address, const Symbol *symbol)
{
    Function *nearest = NULL;
    for (guint depth = recorder->depth; depth-- > 0;) {
        const Activation *activation = &recorder->stack[depth];
        Function *function = activation->function;
        if (activation->return_address == address && activation->base > 0)
            return recorder->stack[activation->base - 1].function;
        if (!function_could_hold(recorder->profile, function, recorder->bank, address, symbol))
            continue;
        if (nearest == NULL || address - function->entry < address - nearest->entry)
            nearest = function;
        /* Look further down only if it has popped its return address, and so may be going back. */
        if (recorder->sp <= activation->sp || recorder->arrival == BY_RETURN)
            break;
    }
    return nearest;
}

static Function *owner_of(Recorder *recorder, uint32_t address)
{
    Profile *profile = recorder->profile;
    const Symbol *symbol = code_symbol_at(profile->image, recorder->bank, address);
    bool is_entry =
        recorder->arrival == BY_CALL || (symbol != NULL && symbol->address == address) ||
        (recorder->arrival == BY_JUMP && bios_entry_at(profile->image, address) != NULL);
    Function *function = is_entry ? NULL : owner_under_way(recorder, address, symbol);
    if (function != NULL)
        return function;
    Entrance entrance = recorder->arrival == BY_CALL ? ENTERED_BY_CALL
                        : recorder->depth > 0        ? ENTERED_BY_JUMP
                        : recorder->is_for_interrupts && recorder->previous == NULL
                            ? ENTERED_BY_INTERRUPT
                            : ENTERED_UNSEEN;
    uint32_t caller = recorder->previous != NULL ? recorder->previous->address : address;
    return function_starting(profile, recorder->bank, address, entrance, caller);
}

static Site *site_at(Recorder *recorder, uint32_t address)
{
    Profile *profile = recorder->profile;
    Site **recent = &recorder->recent[address % RECENT_SITES];
    uint64_t place = banked_address(recorder->bank, address);
    if (*recent == NULL || (*recent)->place != place)
        *recent = g_hash_table_lookup(profile->site_at, &place);
    Site *site = *recent;
    if (site == NULL) {
        site = *recent = g_new(Site, 1);
        *site = (Site){.address = address,
                       .bank = recorder->bank,
                       .place = place,
                       .function = owner_of(recorder, address)};
        if (recorder->guest != NULL)
            memory_read(guest_memory(recorder->guest), address, site->code, sizeof site->code);
        g_hash_table_insert(profile->site_at, &site->place, site);
        g_ptr_array_add(profile->sites, site);
    } else if (site->function->name == UNKNOWN_FUNCTION) {
        site->function = owner_of(recorder, address); /* its function may have been seen by now */
    }
    return site;
}

/* Control has come to the site by something other than a call. */
static void follow(Recorder *recorder, const Site *site)
{
    const Activation *top = top_of(recorder);
    bool stays = site->function == top->function;
    if (site->address == top->return_address && top->base > 0 && recorder->arrival != BY_RETURN &&
        (!stays || recorder->sp > top->sp)) {
        unwind_to(recorder, top->base);
        top = top_of(recorder);
        stays = site->function == top->function;
    }
    if (stays)
        return;
    /* A function's entry is no place to return to, though a chain of jumps may loop back to it, and
     * so may a callee that has dropped its return address. */
    bool may_go_back = site->address != site->function->entry || recorder->sp > top->sp;
    int depth = depth_of(recorder, site->function);
    if (depth >= (may_go_back ? 0 : (int)top->base))
        unwind_to(recorder, depth + 1);
    else
        enter(recorder, site);
}

/* On any CPU, a call pushes the address just after itself and goes somewhere else. */
static inline bool is_call(const Step *step, uint32_t sp, uint32_t pointer_bytes)
{
    bool goes_on = step->next_pc > step->pc && step->next_pc <= step->stack_top;
    return step->next_sp + pointer_bytes == sp &&
           step->stack_top - step->pc - 1 < INSTRUCTION_BYTES_MAX && !goes_on;
}

/* A return goes to the address that it pops, whatever has been done to that since the call. */
static inline bool is_return(const Step *step, uint32_t sp, uint32_t top, uint32_t pointer_bytes)
{
    return step->next_pc == top && step->next_sp == sp + pointer_bytes;
}

/* Ends the call whose return address was at `sp`, if there is one. A trace that began deep in a
 * function finds the root's return address somewhere above. */
static Arrival take_return(Recorder *recorder, uint32_t sp)
{
    for (guint depth = recorder->depth; depth > 0;) {
        const Activation *activation = &recorder->stack[depth - 1];
        depth = activation->base;
        if (depth > 0 ? sp == activation->sp : sp >= activation->sp) {
            unwind_to(recorder, depth);
            return BY_RETURN;
        }
        if (sp < activation->sp)
            break;
    }
    return BY_JUMP;
}

static void add_step(Recorder *recorder, const Step *step)
{
    Site *site = site_at(recorder, step->pc);
    if (recorder->depth == 0 || recorder->arrival == BY_CALL)
        enter(recorder, site);
    else
        follow(recorder, site);
    site->count++;
    site->cycles += step->cycles;
    recorder->cycles += step->cycles;
    recorder->profile->cycles += step->cycles;
    /* The stack before the first step is unknown. If that step jumps, assume it popped its target.
     */
    if (recorder->previous == NULL && step->next_pc - step->pc > INSTRUCTION_BYTES_MAX)
        recorder->stack_top = step->next_pc;
    recorder->previous = site;
    uint32_t sp = recorder->sp, size = recorder->pointer_bytes;
    recorder->arrival = is_call(step, sp, size)                          ? BY_CALL
                        : is_return(step, sp, recorder->stack_top, size) ? take_return(recorder, sp)
                                                                         : BY_JUMP;
    recorder->sp = step->next_sp;
    recorder->stack_top = step->stack_top;
}

/* Nearly all steps just carry on in the same function. Returns the first that may do more. */
static const Step *add_plain_steps(Recorder *recorder, const Step *step, const Step *end)
{
    const Function *function = top_of(recorder)->function;
    const uint32_t return_address = top_of(recorder)->return_address;
    const uint32_t size = recorder->pointer_bytes;
    uint32_t sp = recorder->sp;
    uint64_t cycles = 0;
    const Step *first = step;
    for (; step < end; sp = step++->next_sp) {
        Site *site = recorder->recent[step->pc % RECENT_SITES];
        if (site == NULL || site->address != step->pc || site->function != function ||
            step->pc == return_address)
            break;
        if (step->next_sp != sp &&
            (is_call(step, sp, size) || is_return(step, sp, step[-1].stack_top, size)))
            break;
        site->count++;
        site->cycles += step->cycles;
        cycles += step->cycles;
    }
    if (step > first) {
        recorder->previous = recorder->recent[step[-1].pc % RECENT_SITES];
        recorder->arrival = BY_JUMP;
        recorder->sp = sp;
        recorder->stack_top = step[-1].stack_top;
        recorder->cycles += cycles;
        recorder->profile->cycles += cycles;
    }
    return step;
}

void recorder_add(Recorder *recorder, const Step *steps, size_t count)
{
    for (const Step *step = steps, *end = steps + count; step < end;) {
        add_step(recorder, step++);
        if (recorder->arrival != BY_CALL && recorder->depth > 0)
            step = add_plain_steps(recorder, step, end);
    }
}

void recorder_add_in_bank(Recorder *recorder, int bank, const Step *step)
{
    recorder->bank = bank;
    add_step(recorder, step);
}

void recorder_take_interrupts(Recorder *recorder)
{
    recorder->is_for_interrupts = true;
}

void recorder_restart(Recorder *recorder, uint32_t sp)
{
    unwind_to(recorder, 0);
    recorder->previous = NULL;
    recorder->arrival = BY_JUMP;
    recorder->sp = sp;
    recorder->stack_top = UINT32_MAX;
}

Recorder *recorder_new(Profile *profile)
{
    Recorder *recorder = g_new0(Recorder, 1);
    recorder->profile = profile;
    recorder->pointer_bytes = profile->image->machine->cpu->pointer_bytes;
    return recorder;
}

void recorder_finish(Recorder *recorder)
{
    unwind_to(recorder, 0);
    g_free(recorder->stack);
    g_free(recorder);
}

void recorder_set_listener(Recorder *recorder, Listener *listen, void *context)
{
    recorder->listen = listen;
    recorder->listener_context = context;
}

static void on_call(void *context, const Guest *guest)
{
    Recorder *recorder = context;
    recorder->guest = guest;
    recorder_restart(recorder, guest_registers(guest).sp);
    recorder->arrival = BY_CALL;
    recorder->bank = guest_bank_at(guest, guest_registers(guest).pc);
}

static void take_steps(void *recorder, const Step *steps, size_t count)
{
    recorder_add(recorder, steps, count);
}

static void take_banked_step(void *context, const Step *step)
{
    Recorder *recorder = context;
    add_step(recorder, step);
    recorder->bank = guest_bank_at(recorder->guest, step->next_pc);
}

Observer recorder_observer(Recorder *recorder)
{
    /* By the end of a batch, its banks may have been switched away. */
    if (recorder->profile->image->cartridge.bank_bytes != 0)
        return (Observer){.on_step = take_banked_step, .context = recorder, .on_call = on_call};
    return (Observer){.context = recorder,
                      .on_call = on_call,
                      .tracer = {.take = take_steps, .context = recorder}};
}
