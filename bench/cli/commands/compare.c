#include <math.h>
#include <stdio.h>

#include "bench/cli/commands/command.h"
#include "bench/results/comparison.h"
#include "bench/results/result_file.h"
#include "support/files.h"
#include "support/numbers.h"
#include "support/terminal.h"

enum { CHANGES_SHOWN = 30 };

static char *limit_text, *json_path;
static gboolean markdown, show_all, same_compilers;

static const GOptionEntry entries[] = {
    {"limit", 0, 0, G_OPTION_ARG_FILENAME, &limit_text,
     "Exit 3 if a figure got worse by more than this or is missing, or if the work changed",
     "PERCENT"},
    {"same-compilers", 0, 0, G_OPTION_ARG_NONE, &same_compilers,
     "Apply the limit only if the compilers' versions match", NULL},
    {"markdown", 0, 0, G_OPTION_ARG_NONE, &markdown, "Print Markdown", NULL},
    {"json", 0, 0, G_OPTION_ARG_FILENAME, &json_path,
     "Write the comparison as JSON; - is standard output", "FILE"},
    {"all", 0, 0, G_OPTION_ARG_NONE, &show_all,
     "Show every change, not only the largest of each figure", NULL},
    {0},
};

static void print_table(const Table *table)
{
    if (table_is_empty(table))
        return;
    if (markdown) {
        g_autofree char *text = table_markdown(table);
        fputs(text, stdout);
    } else {
        table_print(table);
    }
    putchar('\n');
}

static void print_list(const char *heading, const GPtrArray *texts)
{
    g_autoptr(Table) table = table_new((const char *const[]){heading, NULL});
    for (guint i = 0; i < texts->len; i++)
        table_add(table, "%s", (const char *)texts->pdata[i]);
    print_table(table);
}

static bool is_on_other_work(const Change *change)
{
    return !change->is_worse && !change->is_gain;
}

/* A sweep repeats one change at every count, so by default only its largest is shown. */
static void print_changes(const Comparison *comparison, double limit)
{
    g_autoptr(Table) table = table_new(
        (const char *const[]){">change", "figure", ">old", ">new", "", ">bullets", "of", "", NULL});
    g_autoptr(GHashTable) shown = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    guint rows = 0;
    for (guint i = 0; i < comparison->changes->len; i++) {
        const Change *change = &g_array_index(comparison->changes, Change, i);
        bool is_over = change->worse_by > limit;
        bool is_first = g_hash_table_add(
            shown, g_strdup_printf("%s %s %d", change->of, change->figure, is_over));
        if (!show_all && (!is_first || (rows >= CHANGES_SHOWN && !is_over)))
            continue;
        rows++;
        if (isinf(change->percent))
            table_add(table, "from none");
        else
            table_add(table, "%+.*f%%", fabs(change->percent) < 1 ? 2 : 1, change->percent);
        table_add(table, "%s", change->figure);
        table_add_number(table, change->old_value);
        table_add_number(table, change->new_value);
        table_add(table, "%s", change->unit);
        if (change->bullets >= 0)
            table_add_number(table, change->bullets);
        else
            table_add_blank(table);
        table_add(table, "%s", change->of);
        table_add(table, "%s",
                  is_over                    ? "over the limit"
                  : is_on_other_work(change) ? "no gain: the work changed"
                                             : "");
    }
    print_table(table);
    if (rows < comparison->changes->len)
        printf("--all shows %u more changes.\n\n", comparison->changes->len - rows);
}

static void print_unmatched(const char *heading, const GPtrArray *all)
{
    g_autoptr(Table) table = table_new((const char *const[]){heading, ">rows", "bullets", NULL});
    for (guint i = 0; i < all->len; i++) {
        const StoredSeries *series = all->pdata[i];
        double count = 0, first = INFINITY, last = 0;
        for (guint row = 0; row < series->rows->len; row++) {
            double bullets = json_number_of(series->rows->pdata[row], "bullets");
            if (series->partner != NULL && stored_series_row(series->partner, bullets) != NULL)
                continue;
            count++;
            first = fmin(first, last = bullets);
        }
        if (count == 0)
            continue;
        table_add(table, "%s", series->name);
        table_add_number(table, count);
        if (first == last)
            table_add(table, "%.0f", first);
        else
            table_add(table, "from %.0f to %.0f", first, last);
    }
    print_table(table);
}

static bool had_rows(const json_t *old, const json_t *skip)
{
    static const char *const keys[] = {"machine", "pool", "format"};
    size_t i;
    const json_t *row;
    json_array_foreach (json_member(old, "results"), i, row) {
        bool same = true;
        for (size_t key = 0; key < G_N_ELEMENTS(keys); key++)
            same &= json_equal(json_member(row, keys[key]), json_member(skip, keys[key]));
        if (same)
            return true;
    }
    return false;
}

/* A pool that has stopped working, or fitting, has no rows, and must not pass the gate that way. */
static GPtrArray *failures_in(const json_t *old, const json_t *new)
{
    GPtrArray *failures = g_ptr_array_new();
    size_t i;
    json_t *entry;
    json_array_foreach (json_member(new, "failures"), i, entry)
        g_ptr_array_add(failures, entry);
    json_array_foreach (json_member(new, "skipped"), i, entry) {
        if (had_rows(old, entry) && !had_rows(new, entry))
            g_ptr_array_add(failures, entry);
    }
    return failures;
}

static void print_failures(const GPtrArray *failures)
{
    g_autoptr(Table) table = table_new((const char *const[]){"failed in the new run", "why", NULL});
    for (guint i = 0; i < failures->len; i++) {
        const json_t *entry = failures->pdata[i];
        table_add(table, "%s on %s, %s", json_text_of(entry, "pool"),
                  json_text_of(entry, "machine"), json_text_of(entry, "format"));
        table_add(table, "%s", json_text_of(entry, "reason"));
    }
    print_table(table);
}

static guint count_over(const Comparison *comparison, double limit)
{
    guint over = 0;
    for (guint i = 0; i < comparison->changes->len; i++)
        over += g_array_index(comparison->changes, Change, i).worse_by > limit;
    return over;
}

static void print_conclusion(const Comparison *comparison, double limit)
{
    guint rose = 0, fell = 0;
    for (guint i = 0; i < comparison->changes->len; i++) {
        const Change *change = &g_array_index(comparison->changes, Change, i);
        rose += !is_on_other_work(change) && change->percent > 0;
        fell += !is_on_other_work(change) && change->percent < 0;
    }
    printf("Rows in common: %zu. Figures that rose: %u; that fell: %u", comparison->common_rows,
           rose, fell);
    if (rose + fell < comparison->changes->len)
        printf("; that are no gain, since the work changed: %u",
               comparison->changes->len - rose - fell);
    if (comparison->unclear > 0)
        printf("; with no clear difference: %zu", comparison->unclear);
    if (isfinite(limit))
        printf("; over the limit of %g%%: %u", limit, count_over(comparison, limit));
    puts(limit_text != NULL && !isfinite(limit)
             ? ". The compilers differ, so the limit was not applied."
             : ".");
}

static void print_comparison(const Comparison *comparison, const GPtrArray *failures, double limit)
{
    print_list("the runs differ in", comparison->differences);
    print_changes(comparison, limit);
    print_unmatched("only in the old run", comparison->old_series);
    print_unmatched("only in the new run", comparison->new_series);
    print_failures(failures);
    if (limit_text != NULL) {
        print_list("cannot pass the limit: no figures in the new run", comparison->vanished);
        print_list("cannot pass the limit: given other work", comparison->other_work);
    }
    if (comparison->common_rows > 0)
        print_conclusion(comparison, limit);
}

static bool write_json(const Comparison *comparison, double limit, GError **error)
{
    g_autoptr(json_t) document = comparison_to_json(comparison, limit);
    return json_write(document, json_path, error);
}

static ExitCode run(const Options *options, GError **error)
{
    Amount limit = {.value = INFINITY};
    if (limit_text != NULL && !parse_amount("--limit", limit_text, 0, 1e6, &limit, error))
        return EXIT_BAD_INPUT;
    g_autoptr(json_t) old = results_read(options->operands[0], error);
    g_autoptr(json_t) new = old != NULL ? results_read(options->operands[1], error) : NULL;
    if (new == NULL)
        return EXIT_BAD_INPUT;
    g_autoptr(Comparison) comparison = comparison_new(old, new);
    g_autoptr(GPtrArray) failures = failures_in(old, new);
    if (same_compilers && comparison->compilers_differ)
        limit.value = INFINITY;
    if (g_strcmp0(json_path, "-") != 0)
        print_comparison(comparison, failures, limit.value);
    if (json_path != NULL && !write_json(comparison, limit.value, error))
        return EXIT_BAD_INPUT;
    if (failures->len > 0)
        return EXIT_WRONG;
    guint unproved =
        limit_text != NULL ? comparison->vanished->len + comparison->other_work->len : 0;
    if (comparison->common_rows == 0) {
        (void)fail(error, "%s and %s have no rows in common", options->operands[0],
                   options->operands[1]);
        return EXIT_BAD_INPUT;
    }
    return unproved + count_over(comparison, limit.value) > 0 ? EXIT_OVER_LIMIT : EXIT_FINE;
}

const Command compare_command = {
    .name = "compare",
    .summary = "Show what changed between two result files",
    .operands = "OLD NEW",
    .operands_min = 2,
    .operands_max = 2,
    .details = "OLD and NEW are files that run, time or watch wrote with --json.\n"
               "Exit codes: 1 if a pool failed its check in NEW, or is newly skipped there;\n"
               "2 if a file is bad, or the two have nothing in common; 3 if over the limit.\n\n",
    .example = "compare before.json after.json --limit 2",
    .entries = entries,
    .run = run,
};
