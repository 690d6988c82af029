#include "targets/program/routine/batch.h"

#include <math.h>

void batch_add_variable(Batch *batch, uint32_t address, uint32_t size)
{
    size_t index = batch->steps.variable_count++;
    g_assert(index < BATCH_VARIABLES_MAX);
    batch->steps.variables[index].address = address;
    batch->steps.variables[index].size = size;
}

static size_t value_bytes(const Batch *batch)
{
    return batch->count * batch->steps.variable_count * sizeof *batch->values;
}

typedef struct {
    const Batch *batch;
    double cycles;
} Meter;

static void count_step(void *context, const Step *step)
{
    Meter *meter = context;
    if (meter->batch->is_counted(meter->batch->image, step->pc))
        meter->cycles += step->cycles;
}

static bool call_if_any(Guest *guest, uint32_t entry, GError **error)
{
    return entry == 0 || guest_call(guest, entry, &(CallResult){0}, error);
}

/* With `cycles`, it counts them and leaves the values alone. */
static bool call_emulated(Guest *guest, const Batch *batch, double *cycles, GError **error)
{
    const BatchSteps *steps = &batch->steps;
    uint32_t *values = batch->values + batch->done * steps->variable_count;
    for (size_t i = 0; i < steps->variable_count; i++)
        memory_write_number(guest_memory(guest), steps->variables[i].address, values[i],
                            (int)steps->variables[i].size);
    if (!call_if_any(guest, steps->prepare, error))
        return false;
    Meter meter = {batch, 0};
    CallResult result;
    guest_options(guest)->observer =
        (Observer){.on_step = cycles != NULL && batch->is_counted != NULL ? count_step : NULL,
                   .context = &meter};
    bool returned = guest_call(guest, steps->measured, &result, error);
    guest_options(guest)->observer = (Observer){0};
    if (!returned || !call_if_any(guest, steps->conclude, error))
        return false;
    if (cycles != NULL)
        *cycles = batch->is_counted != NULL ? meter.cycles : (double)result.cycles;
    for (size_t i = 0; cycles == NULL && i < steps->variable_count; i++)
        values[i] = memory_read_number(guest_memory(guest), steps->variables[i].address,
                                       (int)steps->variables[i].size);
    return true;
}

static bool run_emulated(Batch *batch, double *cycles, GError **error)
{
    g_autoptr(Guest) guest = guest_new(batch->image, error);
    if (guest == NULL)
        return false;
    if (batch->cycle_limit > 0)
        guest_options(guest)->cycle_limit = batch->cycle_limit;
    if (batch->redirect_to != 0)
        guest_redirect(guest, batch->redirect_from, batch->redirect_to);
    bool running = call_if_any(guest, batch->steps.start, error);
    for (; running && batch->done < batch->count; batch->done += running)
        running = call_emulated(guest, batch, cycles != NULL ? cycles + batch->done : NULL, error);
    return running;
}

static HostChild *start_child(const Batch *batch, GError **error)
{
    HostChild *child =
        host_child_start(batch->image, sizeof(BatchShared) + value_bytes(batch), NULL, error);
    if (child != NULL) {
        BatchShared *shared = host_child_shared(child);
        shared->steps = batch->steps;
        shared->count = batch->count;
        memcpy(shared->values, batch->values, value_bytes(batch));
    }
    return child;
}

bool batch_run(Batch *batch, GError **error)
{
    batch->done = 0;
    if (!machine_is_host(batch->image->machine))
        return run_emulated(batch, NULL, error);
    g_autoptr(HostChild) child = start_child(batch, error);
    if (child == NULL)
        return false;
    bool finished = host_child_ask(child, REQUEST_VALUES, error);
    const BatchShared *shared = host_child_shared(child);
    batch->done = MIN(shared->header.done, batch->count - !finished);
    memcpy(batch->values, shared->values, value_bytes(batch));
    return finished;
}

typedef struct {
    const Batch *batches;
    double *times; /* HOST_ROUNDS for each batch */
    GError *error;
} Contest;

static bool take_turn(size_t index, int round, void *context)
{
    Contest *contest = context;
    const Batch *batch = &contest->batches[index];
    if (contest->error != NULL || !machine_is_host(batch->image->machine))
        return false;
    g_autoptr(HostChild) child = start_child(batch, &contest->error);
    if (child == NULL || !host_child_ask(child, REQUEST_TIME, &contest->error))
        return false;
    contest->times[index * HOST_ROUNDS + round] =
        fmax(((BatchShared *)host_child_shared(child))->nanoseconds, 0);
    return true;
}

static bool count_cycles(Batch batch, Figure *cost, GError **error)
{
    g_autofree double *cycles = g_new0(double, batch.count);
    batch.done = 0;
    bool finished = run_emulated(&batch, cycles, error);
    *cost = figure_of(cycles, batch.count);
    return finished;
}

bool batches_measure(const Batch *batches, Figure *costs, size_t count, GError **error)
{
    g_autofree double *times = g_new0(double, count *HOST_ROUNDS);
    Contest contest = {batches, times, NULL};
    host_take_turns(count, take_turn, &contest);
    for (size_t i = 0; i < count && contest.error == NULL; i++) {
        Estimate time = median_of(&times[i * HOST_ROUNDS], HOST_ROUNDS);
        if (machine_is_host(batches[i].image->machine))
            costs[i] = (Figure){HOST_ROUNDS, time.median, .has_interval = true, .low = time.low,
                                .high = time.high};
        else
            count_cycles(batches[i], &costs[i], &contest.error);
    }
    if (contest.error != NULL)
        g_propagate_error(error, contest.error);
    return contest.error == NULL;
}
