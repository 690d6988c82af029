/* The single numbers of a result row, each described once. The result file, the CSV file, the
 * tables, `compare` and the report all read this.
 *
 * To add one, give Row a member, compute it in bench/measure/costs.c, and add an entry at the end
 * of `row_figures`. */
#ifndef FIGURES_H
#define FIGURES_H

#include "bench/measure/costs.h"
#include "support/json.h"

/* Which pairs of rows `compare` looks at it in. */
typedef enum {
    COMPARE_NEVER,
    COMPARE_ALWAYS,
    COMPARE_IF_SIZED,        /* both builds' sizes are known */
    COMPARE_IF_COUNTED,      /* on an emulated machine */
    COMPARE_UP_TO_SLOWDOWN,  /* that, and the count is not past an exact slowdown point */
    COMPARE_IF_SAME_PROFILE, /* on an emulated machine whose profile has not changed */
    COMPARE_IN_ANY_PROFILE,  /* on an emulated machine; no gain if its profile has changed */
} Compared;

/* The group of a table's columns that it stands in. A cell of 0 is left blank. */
typedef enum {
    COLUMNS_OUTCOME,
    COLUMNS_PER_BULLET, /* shown divided by the mean number of live bullets */
    COLUMNS_PER_FRAME,
    COLUMNS_SIZE,
} ColumnGroup;

typedef struct {
    const char *name; /* in the result file; "load.max" is the member "max" of "load" */
    size_t offset;    /* in Row */
    bool is_int;      /* or else a double */
    const char *unit;
    bool is_share; /* from 0 to 1. It is shown as a percentage, and gated in percentage points. */
    bool more_is_better;
    bool is_omitted_if_zero, is_in_csv;

    Compared compared;
    bool is_gated;          /* by `compare --limit` */
    const char *short_name; /* what `compare` calls it, if not `name` */

    ColumnGroup columns;
    const char *heading, *legend; /* in `run`'s table and under it; NULL for none */
    const char *label, *sublabel; /* in the report's tables; NULL for none */
    bool is_modelled;
} RowFigure;

/* In the order of the CSV file's columns. The last has no name. */
extern const RowFigure row_figures[];

double row_figure_value(const RowFigure *figure, const Row *row);

/* Such as "12.5%". Only none is "0%". The text is interned. */
const char *share_text(double share);

/* Sets every figure in a row of a result file. */
void row_figures_write(const Row *row, json_t *json);

/* The figures that have a label, as plots/reading.py takes them. */
json_t *row_figures_for_report(void);

#endif
