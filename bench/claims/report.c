#include "bench/claims/report.h"

#include <stdio.h>

#include "bench/claims/listing.h"
#include "bench/claims/verdict.h"
#include "support/files.h"
#include "support/paths.h"
#include "support/process.h"
#include "support/terminal.h"
#include "targets/toolchains/toolchain.h"

enum { TEXT_WIDTH = 100 };

static const char *const figure_names[] = {"cost of a call", "result",          "cost of a spawn",
                                           "cost of a move", "cost of a frame", "worst load in %",
                                           "slowdown point"};

static const Evidence *evidence_at(const Finding *finding, guint index)
{
    return &g_array_index(finding->evidence, Evidence, index);
}

static const char *heading_of(const Claim *claim)
{
    g_autofree char *text = claim->number > 0
                                ? g_strdup_printf("%d. %s", claim->number, claim->title)
                                : g_strdup(claim->title);
    return g_intern_string(text);
}

/* Interned. */
static const char *figure_text(const Evidence *evidence, int variant)
{
    const Measurement *measured = &evidence->variants[variant];
    const Figure *figure = &measured->figure;
    g_autofree char *text =
        figure->has_interval
            ? g_strconcat(format_number(figure->low), "..", format_number(figure->high), NULL)
            : g_strconcat(format_number(figure->mean), measured->is_lower_bound ? "+" : "", NULL);
    return g_intern_string(text);
}

static Table *table_of(const Finding *finding)
{
    const Claim *claim = finding->claim;
    guint columns = finding->evidence->len;
    g_autoptr(GPtrArray) headings = arguments_new();
    arguments_add(headings, figure_names[claim->figure], NULL);
    for (guint i = 0; i < columns; i++)
        arguments_printf(headings, ">%s %s", evidence_at(finding, i)->machine->name,
                         evidence_at(finding, i)->level);
    Table *table = table_new(arguments_vector(headings));
    for (int variant = 0; variant < claim->variant_count; variant++) {
        table_add(table, "%s", claim->variants[variant].name);
        for (guint i = 0; i < columns; i++)
            table_add(table, "%s", figure_text(evidence_at(finding, i), variant));
    }
    for (int row = 0; row < claim->expectation_count; row++) {
        const Expectation *expectation = &claim->expectations[row];
        table_add(table, "%s", expectation->text);
        for (guint i = 0; i < columns; i++)
            table_add(table, "%s", ruling_name(ruling_on(expectation, evidence_at(finding, i))));
    }
    return table;
}

/* The claim's note, then each distinct way in which results that were on trial differed. */
static GPtrArray *remarks_on(const Finding *finding)
{
    const Claim *claim = finding->claim;
    GPtrArray *remarks = arguments_new();
    if (claim->note != NULL)
        arguments_add(remarks, claim->note, NULL);
    for (guint i = 0; i < finding->evidence->len * claim->expectation_count; i++) {
        const Expectation *expectation = &claim->expectations[i % claim->expectation_count];
        const Evidence *evidence = evidence_at(finding, i / claim->expectation_count);
        const char *difference = expectation->relation == RELATION_AGREES
                                     ? disagreement(evidence, expectation->left, expectation->right)
                                     : NULL;
        g_autofree char *remark =
            difference != NULL ? g_strdup_printf("Found: %s.", difference) : NULL;
        if (remark != NULL && !g_ptr_array_find_with_equal_func(remarks, remark, g_str_equal, NULL))
            arguments_add(remarks, remark, NULL);
    }
    return remarks;
}

static char *code_of(const Evidence *evidence)
{
    const char *names[VARIANTS_MAX], *listings[VARIANTS_MAX];
    for (int i = 0; i < evidence->claim->variant_count; i++) {
        names[i] = evidence->claim->variants[i].name;
        listings[i] = evidence->variants[i].code;
    }
    return listings_side_by_side(names, listings, evidence->claim->variant_count);
}

static void print_wrapped(const char *text)
{
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    int column = printf(" ");
    for (char **word = words; *word != NULL; word++) {
        if (column > 1 && column + 1 + strlen(*word) > TEXT_WIDTH)
            column = printf("\n ") - 1;
        column += printf(" %s", *word);
    }
    putchar('\n');
}

void finding_print(const Finding *finding)
{
    print_heading("%s", heading_of(finding->claim));
    if (finding->evidence->len == 0) {
        printf("  not tried: it is about %s\n\n", finding->claim->machines);
        return;
    }
    g_autoptr(GPtrArray) remarks = remarks_on(finding);
    for (guint i = 0; i < remarks->len; i++)
        print_wrapped(remarks->pdata[i]);
    g_autoptr(Table) table = table_of(finding);
    table_print(table);
    putchar('\n');
    for (guint i = 0; i < finding->evidence->len; i++) {
        const Evidence *evidence = evidence_at(finding, i);
        if (evidence->variants[0].code == NULL)
            continue;
        g_autofree char *code = code_of(evidence);
        print_heading("%s %s", evidence->machine->name, evidence->level);
        printf("%s\n\n", code);
    }
}

static void add_summary_rows(Table *table, const Finding *finding, const GPtrArray *machines)
{
    const Claim *claim = finding->claim;
    for (int row = 0; row < claim->expectation_count; row++) {
        table_add(table, "%s", row == 0 ? heading_of(claim) : "");
        table_add(table, "%s", claim->expectations[row].text);
        for (guint column = 0, next = 0; column < machines->len * LEVEL_COUNT; column++) {
            if (next < finding->evidence->len &&
                evidence_at(finding, next)->machine == machines->pdata[column / LEVEL_COUNT])
                table_add(table, "%s",
                          ruling_name(
                              ruling_on(&claim->expectations[row], evidence_at(finding, next++))));
            else
                table_add_blank(table);
        }
    }
}

static void append_table(GString *page, Table *owned)
{
    g_autoptr(Table) table = owned;
    g_autofree char *text = table_markdown(table);
    g_string_append_printf(page, "%s\n", text);
}

static void append_summary(GString *page, const GArray *findings, const GPtrArray *machines)
{
    g_autoptr(GPtrArray) headings = arguments_new();
    arguments_add(headings, "Claim", "Expects", NULL);
    for (guint i = 0; i < machines->len * LEVEL_COUNT; i++)
        arguments_printf(headings, "%s %s", ((Machine *)machines->pdata[i / LEVEL_COUNT])->name,
                         claim_levels[i % LEVEL_COUNT]);
    Table *table = table_new(arguments_vector(headings));
    for (guint i = 0; i < findings->len; i++)
        add_summary_rows(table, &g_array_index(findings, Finding, i), machines);
    append_table(page, table);
}

static bool append_compilers(GString *page, const GPtrArray *machines, GError **error)
{
    for (guint i = 0; i < machines->len; i++) {
        const Machine *machine = machines->pdata[i];
        const char *version = toolchain_version(toolchain_for(machine), error);
        if (version == NULL)
            return false;
        g_string_append_printf(
            page, "- %s: %s, %s\n", markdown_escaped(machine->name), markdown_escaped(version),
            !machine_is_host(machine) ? "costs in cycles, counted on an emulated CPU"
                                      : "costs in ns, as the 95% confidence interval of a timing");
    }
    g_string_append_c(page, '\n');
    return true;
}

static bool is_refuted_by(const Evidence *evidence)
{
    for (int row = 0; row < evidence->claim->expectation_count; row++) {
        Ruling ruling = ruling_on(&evidence->claim->expectations[row], evidence);
        if (ruling == RULING_BACKFIRES || ruling == RULING_DOES_NOT_HOLD)
            return true;
    }
    return false;
}

/* The note and the figures of a claim that fails on the first machine when optimised. */
static void append_brief(GString *page, const Finding *finding)
{
    const Claim *claim = finding->claim;
    const Evidence *evidence = evidence_at(finding, LEVEL_COUNT - 1);
    if (!is_refuted_by(evidence))
        return;
    g_string_append_printf(page, "**%s.** ", markdown_escaped(heading_of(claim)));
    g_autoptr(GPtrArray) remarks = remarks_on(finding);
    for (guint i = 0; i < remarks->len; i++)
        g_string_append_printf(page, "%s ", markdown_escaped(remarks->pdata[i]));
    g_string_append_printf(page, "On %s at %s, the %s is",
                           markdown_escaped(evidence->machine->name), evidence->level,
                           figure_names[claim->figure]);
    for (int i = 0; i < claim->variant_count; i++)
        g_string_append_printf(page, "%s %s for %s",
                               i == 0                         ? ""
                               : i + 1 < claim->variant_count ? ","
                                                              : " and",
                               figure_text(evidence, i), markdown_escaped(claim->variants[i].name));
    g_string_append(page, ".\n\n");
}

static void append_finding(GString *page, const Finding *finding)
{
    g_string_append_printf(page, "## %s\n\n", markdown_escaped(heading_of(finding->claim)));
    g_autoptr(GPtrArray) remarks = remarks_on(finding);
    for (guint i = 0; i < remarks->len; i++)
        g_string_append_printf(page, "%s\n\n", markdown_escaped(remarks->pdata[i]));
    append_table(page, table_of(finding));
    for (guint i = 0; i < finding->evidence->len; i++) {
        const Evidence *evidence = evidence_at(finding, i);
        g_autofree char *name = g_markup_escape_text(evidence->machine->name, -1);
        g_autofree char *code = code_of(evidence);
        g_string_append_printf(
            page, "<details><summary>Code: %s %s</summary>\n\n```text\n%s\n```\n\n</details>\n\n",
            name, evidence->level, code);
    }
}

char *findings_markdown(const GArray *findings, const Options *options, GError **error)
{
    g_autofree char *method = text_file_read(data_path("bench/claims/method.md"), 1, error);
    if (method == NULL)
        return NULL;
    g_autoptr(GString) page = g_string_new(
        "# Rules of thumb, on trial\n\n"
        "Each rule of thumb is tried by measuring two or more versions of the same code. Under "
        "Expects, `a < b` says that version a should cost less than version b. "
        "`bulletbench claims --markdown` wrote this page.\n\n");
    append_summary(page, findings, options->machines);
    if (!append_compilers(page, options->machines, error))
        return NULL;
    for (guint i = 0; i < findings->len; i++) {
        const Finding *finding = &g_array_index(findings, Finding, i);
        if (finding->evidence->len > 0)
            (evidence_at(finding, 0)->variants[0].code != NULL ? append_finding
                                                               : append_brief)(page, finding);
    }
    return g_strconcat(page->str, method, NULL);
}
