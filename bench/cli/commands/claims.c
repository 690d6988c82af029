#include <stdio.h>

#include "bench/claims/report.h"
#include "bench/cli/commands/command.h"
#include "support/files.h"

static gboolean show_code;
static char *page_path;

static const GOptionEntry entries[] = {
    {"code", 0, 0, G_OPTION_ARG_NONE, &show_code, "Show the disassemblies too", NULL},
    {"markdown", 0, 0, G_OPTION_ARG_FILENAME, &page_path,
     "Write a page of the verdicts; - is standard output", "FILE"},
    {0},
};

static void clear_finding(gpointer finding)
{
    g_array_unref(((Finding *)finding)->evidence);
}

static bool try_claims(const GPtrArray *claims, const Options *options, GArray *findings,
                       GError **error)
{
    EvidenceDetail detail = show_code ? FIGURES_AND_CODE : FIGURES_ONLY;
    for (guint i = 0; i < claims->len; i++) {
        Finding finding = {claims->pdata[i],
                           evidence_gather(claims->pdata[i], options, detail, error)};
        if (finding.evidence == NULL)
            return false;
        g_array_append_val(findings, finding);
        if (page_path == NULL)
            finding_print(&finding);
        fflush(stdout);
    }
    return true;
}

static ExitCode run(const Options *options, GError **error)
{
    g_autoptr(GPtrArray) claims = claims_load((const char *const *)options->operands, error);
    g_autoptr(GArray) findings = g_array_new(FALSE, FALSE, sizeof(Finding));
    g_array_set_clear_func(findings, clear_finding);
    if (claims == NULL || (page_path != NULL && !output_check(page_path, error)) ||
        !try_claims(claims, options, findings, error))
        return EXIT_BAD_INPUT;
    if (page_path == NULL) {
        puts("Costs are counted cycles, or on the host the 95% interval of a timing in ns.");
        return EXIT_FINE;
    }
    g_autofree char *page = findings_markdown(findings, options, error);
    return page != NULL && output_write(page_path, page, -1, error) ? EXIT_FINE : EXIT_BAD_INPUT;
}

const Command claims_command = {
    .name = "claims",
    .summary = "Put the classic rules of thumb on trial",
    .operands = "[NUMBER|NAME|FILE...]",
    .operands_max = G_MAXINT,
    .details =
        "With no operand, every built-in claim is tried. In the code, an address shows as the\n"
        "symbol that is there, so an array's end may have the name of whatever follows it.\n"
        "docs/writing-claims.md has the format of a claim's file.\n\n",
    .example = "claims 8 my_claim.c --machine x68000 --code",
    .shared = OPTION_MACHINE | OPTION_SEED | OPTION_JOBS,
    .defaults = {.machines = (const char *const[]){"x68000", "msx", "host", NULL}},
    .entries = entries,
    .run = run,
};
