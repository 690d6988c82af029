#include "bench/results/change.h"

#include <math.h>

/* Only whole frames are timed well on the host. The times of single calls differ by up to 14%
 * between identical runs. */
#define SINGLE_CALL_NOISE 1.15

bool both_have_number(const json_t *old, const json_t *new, const char *member)
{
    return json_is_number(json_member(old, member)) && json_is_number(json_member(new, member));
}

bool row_is_timed(const json_t *row)
{
    return strcmp(json_text_of(row, "unit"), "ns") == 0;
}

bool figure_is_firm(const json_t *figure)
{
    const json_t *count = json_member(figure, "count");
    return json_is_number(json_member(figure, "mean")) &&
           (count == NULL || json_number_value(count) > 0) &&
           !json_is_true(json_member(figure, "approximate"));
}

static double percent_from(double old, double new)
{
    return old == new ? 0 : old == 0 ? copysign(INFINITY, new) : 100 * (new - old) / fabs(old);
}

Change change_of(double old, double new)
{
    double percent = percent_from(old, new);
    return (Change){
        .old_value = old, .new_value = new, .percent = percent, percent, percent > 0, percent < 0};
}

Change change_of_benefit(double old, double new)
{
    Change change = change_of(old, new);
    change.worse_by = -change.percent;
    change.is_worse = change.percent < 0;
    change.is_gain = change.percent > 0;
    return change;
}

Change change_of_share(double old, double new)
{
    Change change = change_of(100 * old, 100 * new);
    change.worse_by = change.new_value - change.old_value;
    return change;
}

/* An interval covers the noise within a run. Between two runs the whole computer may have slowed
 * down, which the yardstick shows. */
static double surely_slower_by(const json_t *old_row, const json_t *new_row, const char *operation)
{
    const json_t *old = json_member(old_row, operation), *new = json_member(new_row, operation);
    double drift = both_have_number(old_row, new_row, "yardstick")
                       ? json_number_of(new_row, "yardstick") / json_number_of(old_row, "yardstick")
                       : 1;
    double allowance = strcmp(operation, "frame") == 0 ? 1 : SINGLE_CALL_NOISE;
    return percent_from(json_number_of(old, "high") * allowance,
                        json_number_of(new, "low") / fmax(drift, 1));
}

Change change_of_mean(const json_t *old_row, const json_t *new_row, const char *operation)
{
    const json_t *old = json_member(old_row, operation), *new = json_member(new_row, operation);
    Change change = change_of(json_number_of(old, "mean"), json_number_of(new, "mean"));
    if (!row_is_timed(old_row))
        return change;
    change.worse_by = surely_slower_by(old_row, new_row, operation);
    bool is_clear = both_have_number(old, new, "low") &&
                    (json_number_of(new, "low") > json_number_of(old, "high") ||
                     json_number_of(new, "high") < json_number_of(old, "low"));
    change.percent = is_clear ? change.percent : 0;
    return change;
}

Slowdown slowdown_in(const json_t *owner)
{
    const json_t *safe = json_member(owner, "slowdown.safe"),
                 *late = json_member(owner, "slowdown.late");
    return (Slowdown){json_is_number(safe) ? (int)json_number_value(safe) : -1,
                      json_is_number(late) ? (int)json_number_value(late) : -1};
}

Change change_of_slowdown(Slowdown old, Slowdown new)
{
    bool fell = new.late >= 0 && old.safe >= new.late, rose = old.late >= 0 && new.safe >= old.late;
    Change change = fell   ? change_of_benefit(old.safe, MAX(new.late - 1, 0))
                    : rose ? change_of_benefit(MAX(old.late - 1, 0), new.safe)
                           : (Change){0};
    change.is_worse = fell;
    change.is_gain = rose;
    return change;
}
