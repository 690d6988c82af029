/* How much one stored figure changed, and how much of that is certain. */
#ifndef CHANGE_H
#define CHANGE_H

#include "bench/measure/slowdown.h"
#include "bench/results/pairing.h"

/* Texts are interned. The functions here leave them, and `bullets`, to the caller. */
typedef struct {
    const char *of;     /* a series, routine or game */
    const char *figure; /* such as "frame.max" */
    const char *unit;
    int bullets; /* -1 if it is not of one count */
    double old_value, new_value;
    double percent;
    double worse_by; /* the percentage that a limit is held to; not above 0 for a gain */
    bool is_worse;
    bool is_gain; /* never, if the work changed */
} Change;

/* For an exact figure of which less is better. */
Change change_of(double old, double new);

/* The same, if more is better. */
Change change_of_benefit(double old, double new);

/* For a share from 0 to 1 of which less is better. Its values become percentages, and a limit is
 * held to the percentage points between them, since a tiny share doubles by chance. */
Change change_of_share(double old, double new);

/* For the mean of an operation in two rows. It is 0% where the host's intervals overlap. */
Change change_of_mean(const json_t *old_row, const json_t *new_row, const char *operation);

/* The least change that the measured counts allow; neither worse nor a gain if they allow none. */
Change change_of_slowdown(Slowdown old, Slowdown new);

/* The member "slowdown" of a line of the summary, or of a watched game. */
Slowdown slowdown_in(const json_t *owner);

bool both_have_number(const json_t *old, const json_t *new, const char *member);

bool row_is_timed(const json_t *row);

/* Whether an operation of a row was measured, and is not merely approximate. */
bool figure_is_firm(const json_t *figure);

#endif
