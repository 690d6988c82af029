/* The first count at which a frame is late: by our prediction, and then in the emulator.
 *
 * Each count has its own random angles, so a late count can lie well below one that is on time.
 * Our search, like `run`, tries every count below its answer. The emulator's starts from ours,
 * and ends when CLEAR_RUN counts in a row below its answer are on time.
 */
#include <math.h>

#include "bench/crosscheck/prediction.h"

enum { CLEAR_RUN = SLOWDOWN_TOLERANCE + 1, RESERVE_STEP = 1000, RESERVE_TRIES = 8 };

typedef enum { UNKNOWN, ON_TIME, LATE } Punctuality;

typedef struct Search {
    Check *check;
    PlayOrder order;
    Punctuality (*ask)(struct Search *search); /* UNKNOWN ends the search */
    int clear_run;
    int capacity;
    double deadline;      /* the load above which a predicted frame is late */
    double largest_error; /* that the emulator's timings have made in a load; -1 at first */
    Punctuality *answers; /* for each count */
    double *loads;        /* predicted, for each count, with this reserve; 0 if not yet known */
    bool has_stopped;
    GError **error;
} Search;

/* Of the fullest frame; NAN on failure. */
static double predict_load(const Search *search, const Check *check)
{
    Row *row = predict_row(check, &search->order, search->error);
    if (row == NULL)
        return NAN;
    double load = row->load.max;
    row_free(row);
    return load;
}

/* Adding up an emulator's errors takes single steps, which is far slower than leaving them
 * out. So it is only done where they could change the answer. */
static double predict_closely(Search *search)
{
    Check faultless = *search->check;
    faultless.errors.of_instruction = NULL;
    double load = predict_load(search, &faultless);
    bool is_clear = search->largest_error >= 0 &&
                    fabs(load - search->deadline) > 0.002 + 2 * search->largest_error;
    if (!isnan(load) && !is_clear && search->check->errors.of_instruction != NULL) {
        double with_errors = predict_load(search, search->check);
        search->largest_error = fmax(search->largest_error, fabs(with_errors - load));
        load = with_errors;
    }
    return load;
}

static Punctuality ask_prediction(Search *search)
{
    double *load = &search->loads[search->order.bullets];
    if (*load == 0)
        *load = predict_closely(search);
    return isnan(*load) ? UNKNOWN : *load > search->deadline ? LATE : ON_TIME;
}

static void add_reserve(Search *search, double cycles)
{
    search->order.reserve += cycles;
    memset(search->loads, 0, (search->capacity + 1) * sizeof *search->loads);
}

static Punctuality ask_emulator(Search *search)
{
    g_autoptr(Play) play = play_new(&search->order, search->error);
    g_autoptr(RomRecord) record = NULL;
    if (play == NULL || !play_check(play, search->error) ||
        !check_sprites(search->check, play, (RomRun){0}, &record, &(int){0}, search->error) ||
        record == NULL)
        return UNKNOWN;
    for (size_t i = script_waits_before(play->script, play->script->measured_begin);
         i < record->frames->len; i++) {
        if (g_array_index(record->frames, RecordedFrame, i).refreshes != 1)
            return LATE;
    }
    return ON_TIME;
}

/* A count below the range is taken as on time, and one above it as late. */
static bool is_late(Search *search, int bullets)
{
    if (bullets < 0 || bullets > search->capacity || search->has_stopped)
        return bullets > search->capacity;
    if (search->answers[bullets] == UNKNOWN) {
        search->order.bullets = bullets;
        search->answers[bullets] = search->ask(search);
        search->has_stopped = search->answers[bullets] == UNKNOWN;
    }
    return search->answers[bullets] == LATE;
}

/* Strides out from the guess until it has a count on each side, then halves the gap. */
static int find_edge(Search *search, int guess)
{
    int on_time = guess, late = guess, stride = 1;
    for (; is_late(search, on_time); stride *= 2) {
        late = on_time;
        on_time = MAX(on_time - stride, -1);
    }
    for (; !is_late(search, late); stride *= 2) {
        on_time = late;
        late = MIN(late + stride, search->capacity + 1);
    }
    while (late - on_time > 1) {
        int middle = (on_time + late) / 2;
        *(is_late(search, middle) ? &late : &on_time) = middle;
    }
    return late;
}

/* -1 if the search had to stop. */
static int first_late(Search search, int guess)
{
    search.answers = g_new0(Punctuality, search.capacity + 1);
    int late = find_edge(&search, guess);
    for (int bullets = late - 1; bullets >= late - search.clear_run; bullets--)
        late = is_late(&search, bullets) ? bullets : late;
    g_free(search.answers);
    return search.has_stopped ? -1 : late;
}

/* If the full pool is on time, reserves what is spare when it is three quarters full. */
static bool choose_reserve(Search *search)
{
    const Emulation *emulation = search->check->emulation;
    const Machine *machine = search->order.subject->machine;
    search->order.bullets = search->capacity;
    Punctuality when_full = ask_prediction(search);
    if (when_full != ON_TIME)
        return when_full == LATE;
    search->order.bullets = search->capacity * 3 / 4;
    double spare = (1 - predict_load(search, search->check)) * machine_cycles_per_frame(machine) /
                   emulation_memory_overhead(emulation, machine);
    add_reserve(search, fmax(floor(spare / RESERVE_STEP) * RESERVE_STEP, 0));
    return !isnan(spare);
}

/* The prediction with the deadline moved by `way` times the jitter. */
static int predict_first_late(Search search, int way)
{
    search.deadline += way * DEADLINE_JITTER / machine_cycles_per_frame(&search.order.rom->machine);
    return first_late(search, search.capacity * 3 / 4);
}

/* Where one frame within the jitter of the deadline decides several counts, there is no point to
 * predict. A little more reserve moves off that frame. The emulator has no say in this. */
static bool sharpen_prediction(Search *search)
{
    for (int tries = 0; tries < RESERVE_TRIES; tries++) {
        int soonest = predict_first_late(*search, -1);
        int latest = soonest >= 0 ? predict_first_late(*search, 1) : -1;
        if (latest < 0 || latest - soonest <= SLOWDOWN_TOLERANCE)
            return latest >= 0;
        add_reserve(search, RESERVE_STEP);
    }
    return true;
}

/* Whether moving the deadline by the jitter moves the prediction as far as the emulator's count. */
static bool is_close_call(Search search, const SlowdownResult *result)
{
    int way = result->found > result->predicted ? 1 : -1;
    int moved = predict_first_late(search, way);
    return moved >= 0 && way * (result->found - moved) <= 0;
}

static void compare_searches(Search ours, SlowdownResult *result)
{
    Search theirs = ours;
    theirs.ask = ask_emulator;
    theirs.clear_run = CLEAR_RUN;
    result->predicted = predict_first_late(ours, 0);
    if (result->predicted >= 0)
        result->found = first_late(theirs, result->predicted);
    int gap = result->found - result->predicted;
    if (result->found < 0 || abs(gap) <= SLOWDOWN_TOLERANCE)
        return;
    result->is_close_call = is_close_call(ours, result);
    if (!result->is_close_call)
        check_note_difference(ours.check, "%s slows down %d bullets %s than predicted",
                              ours.check->emulation->emulator->name, abs(gap),
                              gap < 0 ? "sooner" : "later");
}

bool check_slowdown(Check *check, bool may_reserve, SlowdownResult *result, GError **error)
{
    GError *cause = NULL;
    int capacity = check->order.subject->rules.capacity;
    g_autofree double *loads = g_new0(double, capacity + 1);
    Search search = {.check = check,
                     .loads = loads,
                     .order = check->order,
                     .ask = ask_prediction,
                     .clear_run = capacity + 1,
                     .capacity = capacity,
                     .deadline = 1,
                     .largest_error = -1,
                     .error = &cause};
    *result = (SlowdownResult){.predicted = -1, .found = -1};
    if (!may_reserve || (choose_reserve(&search) && sharpen_prediction(&search)))
        compare_searches(search, result);
    result->reserve = search.order.reserve;
    if (cause != NULL)
        g_propagate_error(error, cause);
    return cause == NULL;
}
