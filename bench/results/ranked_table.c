#include "bench/results/ranked_table.h"

#include <stdio.h>

#include "bench/results/figures.h"
#include "support/process.h"
#include "support/terminal.h"
#include "targets/toolchains/toolchain.h"

enum { COUNT_COLUMNS_MAX = 10, LATE_RUNS_SHOWN = 12 };

static char *name_of(const Series *series, const Options *options)
{
    const Subject *subject = series->subject;
    bool has_flags = options->cflags->len > 1;
    return g_strconcat(subject->pool->name, has_flags ? " " : "", has_flags ? subject->cflags : "",
                       subject->build.has_own_motion ? " (unchecked)" : "", NULL);
}

static void add_if_measured(Table *table, const Figure *figure, double value)
{
    if (figure->count > 0)
        table_add(table, "%s", format_number(value));
    else
        table_add_blank(table);
}

static void add_unless_zero(Table *table, double value)
{
    add_if_measured(table, &(Figure){.count = value != 0}, value);
}

static void add_share(Table *table, double share)
{
    if (share > 0)
        table_add(table, "%s", share_text(share));
    else
        table_add_blank(table);
}

static void add_headings(GPtrArray *headings, ColumnGroup group)
{
    for (const RowFigure *figure = row_figures; figure->name != NULL; figure++) {
        if (figure->heading != NULL && figure->columns == group)
            arguments_printf(headings, ">%s", figure->heading);
    }
}

static void add_figures(Table *table, const Row *row, ColumnGroup group)
{
    for (const RowFigure *figure = row_figures; figure->name != NULL; figure++) {
        double value = row_figure_value(figure, row);
        if (figure->heading == NULL || figure->columns != group)
            continue;
        if (figure->is_share)
            add_share(table, value);
        else
            add_unless_zero(table,
                            group == COLUMNS_PER_BULLET ? row_per_live_bullet(row, value) : value);
    }
}

/* In the order in which add_series fills the columns. */
static GPtrArray *ranking_headings(void)
{
    GPtrArray *headings = arguments_new();
    arguments_add(headings, "pool", ">bullets", ">frame", ">95% interval", ">worst frame",
                  ">a bullet", NULL);
    add_headings(headings, COLUMNS_PER_BULLET);
    add_headings(headings, COLUMNS_PER_FRAME);
    arguments_add(headings, ">worst spawn", ">free", NULL);
    add_headings(headings, COLUMNS_OUTCOME);
    arguments_add(headings, ">speed-up", ">slowdown", ">hidden there", ">with slots", NULL);
    add_headings(headings, COLUMNS_SIZE);
    arguments_add(headings, "", NULL);
    return headings;
}

static bool counts_differ(const Ranking *ranking)
{
    int first = series_last_row(ranking->series->pdata[0])->bullets;
    for (guint place = 1; place < ranking->series->len; place++) {
        if (series_last_row(ranking->series->pdata[place])->bullets != first)
            return true;
    }
    return false;
}

static void add_series(Table *table, const Ranking *ranking, guint place, const Options *options)
{
    const Series *series = ranking->series->pdata[place];
    const Row *row = series_last_row(series);
    g_autofree char *name = name_of(series, options);
    g_autofree char *slowdown = series_slowdown_text(series);
    table_add(table, "%s", name);
    add_if_measured(table, &(Figure){.count = counts_differ(ranking)}, row->bullets);
    table_add_number(table, row->frame.mean);
    if (row->frame.has_interval)
        table_add(table, "%s..%s", format_number(row->frame.low), format_number(row->frame.high));
    else
        table_add_blank(table);
    table_add_number(table, row->frame.max);
    add_if_measured(table, &(Figure){.count = row->bullets}, row_per_bullet(row));
    add_figures(table, row, COLUMNS_PER_BULLET);
    add_figures(table, row, COLUMNS_PER_FRAME);
    add_if_measured(table, &row->spawn, row->spawn.max);
    add_if_measured(table, &row->free, row->free.mean);
    add_figures(table, row, COLUMNS_OUTCOME);
    if (ranking->baseline != NULL)
        table_add(table, "%.2fx", ranking_speedup(ranking, series));
    else
        table_add_blank(table);
    table_add(table, "%s", slowdown);
    add_share(table, series->finding.hidden.share);
    add_unless_zero(table, series->finding.capacity);
    add_figures(table, row, COLUMNS_SIZE);
    table_add(table, "%s",
              ranking_is_tied(ranking, place) ? "no clear difference from the next" : "");
}

static void print_verdict(const Ranking *ranking, const Options *options)
{
    const Series *best = ranking->series->pdata[0];
    if (ranking->baseline == NULL || ranking->baseline == best)
        return;
    g_autofree char *name = name_of(best, options);
    g_autofree char *baseline = name_of(ranking->baseline, options);
    if (intervals_overlap(&series_last_row(best)->frame,
                          &series_last_row(ranking->baseline)->frame))
        printf("  There is no clear difference between %s and %s.\n", name, baseline);
    else
        printf("  %s is %.2f times as fast as %s.\n", name, ranking_speedup(ranking, best),
               baseline);
}

static Figure frame_at(const Series *series, int bullets)
{
    for (guint i = 0; i < series->rows->len; i++) {
        const Row *row = series->rows->pdata[i];
        if (row->bullets == bullets)
            return row->frame;
    }
    return (Figure){0};
}

/* The main table is of the largest count. A short list of counts gets a table of them all. */
static void print_by_count(const Ranking *ranking, const Options *options)
{
    const GPtrArray *columns = ((const Series *)ranking->series->pdata[0])->rows;
    if (options->bullets->len == 0 || columns->len < 2 || columns->len > COUNT_COLUMNS_MAX)
        return;
    g_autoptr(GPtrArray) headings = arguments_new();
    arguments_add(headings, "mean frame at", NULL);
    for (guint i = 0; i < columns->len; i++)
        arguments_printf(headings, ">%d", ((const Row *)columns->pdata[i])->bullets);
    g_autoptr(Table) table = table_new(arguments_vector(headings));
    for (guint place = 0; place < ranking->series->len; place++) {
        const Series *series = ranking->series->pdata[place];
        g_autofree char *name = name_of(series, options);
        table_add(table, "%s", name);
        for (guint i = 0; i < columns->len; i++) {
            Figure frame = frame_at(series, ((const Row *)columns->pdata[i])->bullets);
            add_if_measured(table, &frame, frame.mean);
        }
    }
    putchar('\n');
    table_print(table);
}

static void print_late_frames(const Series *series, const Options *options)
{
    const Row *row = series_last_row(series);
    const Frame *frames = (const Frame *)row->frames->data;
    if (row->late_frames == 0)
        return;
    g_autofree char *name = name_of(series, options);
    printf("  Late frames of %s:", name);
    int runs = 0;
    for (guint i = 0; i < row->frames->len && runs <= LATE_RUNS_SHOWN; i++) {
        if (frames[i].load <= 1)
            continue;
        guint first = i;
        while (i + 1 < row->frames->len && frames[i + 1].load > 1)
            i++;
        if (runs++ == LATE_RUNS_SHOWN)
            printf(" and more; --frames FILE lists every frame");
        else if (i == first)
            printf(" %u", row->first_frame + i);
        else
            printf(" %u-%u", row->first_frame + first, row->first_frame + i);
    }
    putchar('\n');
}

static void print_refusals(const Series *series, const Options *options)
{
    const Row *row = series_last_row(series);
    g_autofree char *name = name_of(series, options);
    if (row->refused > 0)
        printf("  %s was full at %d bullets, and refused %s spawns; the whole pattern needs a "
               "larger --capacity.\n",
               name, row->bullets, format_number(row->refused));
}

static void print_sprite_limit(const Ranking *ranking, const Machine *machine)
{
    int furthest = 0;
    for (guint place = 0; place < ranking->series->len; place++)
        furthest = MAX(furthest, series_slowdown(ranking->series->pdata[place]).safe);
    if (machine->sprite_limit == 0 || furthest <= machine->sprite_limit)
        return;
    printf("  The video chip has %d sprites, so showing more bullets takes multiplexing or "
           "flicker.\n",
           machine->sprite_limit);
    if (machine->sprites_shown > machine->sprite_limit)
        printf("  Up to %d are taken to be multiplexed, with no limit for a band of the screen, so "
               "more may be hidden.\n",
               machine->sprites_shown);
}

static void print_display_code(const Series *series)
{
    const Row *row = series_last_row(series);
    printf(
        "  The display code, %s, is counted. With %s the display takes %s cycles a frame, and %s "
        "bytes of RAM beside the pool's.\n",
        series->subject->machine->display_code.name, series->subject->pool->name,
        format_number(row->shares.display), format_number(row->display_ram_bytes));
}

/* A game file that names no hit test does less work than its rivals. */
static void print_missing_hit_tests(const Ranking *ranking, const Options *options)
{
    bool tests_hits = false;
    for (guint place = 0; place < ranking->series->len; place++)
        tests_hits |= series_last_row(ranking->series->pdata[place])->shares.hit > 0;
    for (guint place = 0; tests_hits && place < ranking->series->len; place++) {
        const Series *series = ranking->series->pdata[place];
        g_autofree char *name = name_of(series, options);
        if (series_last_row(series)->shares.hit == 0)
            printf("  %s calls no separate hit test, but the others pay for one.\n", name);
    }
}

static void print_ranking(const Ranking *ranking, const Options *options)
{
    const Series *first = ranking->series->pdata[0];
    const Subject *subject = first->subject;
    bool scales = scenario_scales(first->scenario);
    const Machine *machine = subject->machine;
    int most = 0;
    guint unchecked = 0;
    for (guint place = 0; place < ranking->series->len; place++) {
        const Series *series = ranking->series->pdata[place];
        most = MAX(most, series_last_row(series)->bullets);
        unchecked += series->subject->build.has_own_motion;
        subject = subject->build.game_file != NULL ? series->subject : subject;
    }
    const char *checks = unchecked == 0                      ? "every frame verified"
                         : unchecked == ranking->series->len ? "unchecked"
                                                             : "verified unless marked unchecked";
    double reserved = machine_reserve_cycles(machine) * machine->memory_overhead /
                      machine_cycles_per_frame(machine);
    g_autofree char *reserve = g_strdup_printf(", %.3g%% of each frame reserved", 100 * reserved);
    /* A game keeps its bullets in a format of its own. */
    g_autofree char *format =
        subject->build.game_file != NULL ? g_strdup("") : g_strconcat(", ", subject->format, NULL);
    print_heading("%s: %s%s%s%s, %s%d bullet%s%s; %s %s, %s", subject->machine->name,
                  first->scenario->name, format, options->cflags->len == 1 ? ", " : "",
                  options->cflags->len == 1 ? subject->cflags : "",
                  scales && !counts_differ(ranking) ? "" : "up to ", most, most == 1 ? "" : "s",
                  reserved > 0 ? reserve : "", machine_is_host(machine) ? "timed" : "counted",
                  machine->cpu->unit, checks);
    g_autoptr(GPtrArray) headings = ranking_headings();
    g_autoptr(Table) table = table_new(arguments_vector(headings));
    for (guint place = 0; place < ranking->series->len; place++)
        add_series(table, ranking, place, options);
    table_print(table);
    print_verdict(ranking, options);
    print_missing_hit_tests(ranking, options);
    if (series_last_row(first)->display_rom_bytes > 0)
        print_display_code(first);
    else
        print_sprite_limit(ranking, machine);
    for (guint place = 0; place < ranking->series->len; place++)
        print_refusals(ranking->series->pdata[place], options);
    if (scales)
        print_by_count(ranking, options);
    for (guint place = 0; !scales && place < ranking->series->len; place++)
        print_late_frames(ranking->series->pdata[place], options);
    putchar('\n');
}

static bool any_series_has(const GPtrArray *all, const RowFigure *figure)
{
    for (guint i = 0; i < all->len; i++) {
        const Series *series = all->pdata[i];
        if (series->failure == NULL && row_figure_value(figure, series_last_row(series)) != 0)
            return true;
    }
    return false;
}

static void print_legend(const GPtrArray *all)
{
    bool has_point = false, has_late_frames = false, has_minute = true, is_modelled = false;
    bool has_display_model = false, hides_at_point = false;
    for (guint i = 0; i < all->len; i++) {
        const Series *series = all->pdata[i];
        if (series->failure != NULL)
            continue;
        bool scales = scenario_scales(series->scenario);
        bool is_emulated = !machine_is_host(series->subject->machine);
        has_point |= scales;
        hides_at_point |= series->finding.hidden.share > 0;
        has_late_frames |= !scales;
        has_minute &= !scales || !is_emulated || series_plays_minutes(series);
        is_modelled |= is_emulated;
        has_display_model |= is_emulated && series_last_row(series)->display_rom_bytes == 0;
    }
    for (const RowFigure *figure = row_figures; figure->name != NULL; figure++) {
        if (figure->legend != NULL && any_series_has(all, figure))
            printf("%s: %s\n", figure->heading, figure->legend);
    }
    if (has_point)
        printf("slowdown: the most live bullets with no late frame%s.\n",
               has_minute && is_modelled ? " in a minute of play" : "");
    if (hides_at_point)
        puts("hidden there: the share that the video chip leaves out, in whole or part, in that "
             "play.");
    if (has_late_frames)
        puts("slowdown, in a scenario with no count to vary: how many of its own frames are late.");
    if (is_modelled)
        printf("Late frames rest on the %s and the memory overhead, which are modelled.\n",
               has_display_model ? "display's cost" : "waits for the video chip");
}

void print_rankings(const GPtrArray *series, const Options *options)
{
    g_autoptr(GArray) rankings = rank_series(series);
    for (guint i = 0; i < rankings->len; i++)
        print_ranking(&g_array_index(rankings, Ranking, i), options);
    print_legend(series);
}
