#include "bench/verify/same_as_coverage.h"

#include <stdio.h>

enum { ADDRESSES = 1 << 24, PLACES_SHOWN = 12, TARGETS = 3 };
enum { TAKEN = 1, PASSED = 2, BOTH_WAYS = TAKEN | PASSED };
enum { UNSEEN, DULL, FIRST_SITE };

/* An instruction that has run. */
typedef struct {
    uint32_t address, next;
    int bank;
    bool is_branch, may_compare, has_goals;
    unsigned ways;
    /* An unsigned comparison has a second bound, where its left side passes 0. */
    Goal of_difference[TARGETS], of_left[TARGETS];
} Site;

struct Coverage {
    const Image *image;
    const Guest *guest;
    uint32_t *numbers; /* for each address: UNSEEN, DULL, or FIRST_SITE plus a place in `sites` */
    GPtrArray *sites, *goals;
    guint run;
    int input;
    bool has_grown, has_banks;
};

Coverage *coverage_new(const Image *image, GPtrArray *goals)
{
    Coverage coverage = {image, .numbers = g_new0(uint32_t, ADDRESSES),
                         g_ptr_array_new_with_free_func(g_free), goals,
                         .has_banks = image->cartridge.bank_bytes != 0};
    return g_memdup2(&coverage, sizeof coverage);
}

void coverage_free(Coverage *coverage)
{
    g_free(coverage->numbers);
    g_ptr_array_unref(coverage->sites);
    g_free(coverage);
}

static bool is_games_own(const Image *image, uint32_t address)
{
    const Symbol *function = image_symbol_at(image, address);
    return range_holds(image->rom, address) ? function == NULL || !function->is_library
                                            : range_holds(image->ram, address);
}

static uint32_t add_site(Coverage *coverage, uint32_t address, int bank)
{
    if (!is_games_own(coverage->image, address))
        return DULL;
    uint8_t bytes[DECODED_BYTES];
    memory_read(guest_memory(coverage->guest), address, bytes, sizeof bytes);
    Decoded decoded = cpu_decode(coverage->image->machine->cpu, bytes, sizeof bytes, address);
    Site site = {address, address + decoded.size, bank,
                 decoded.is_conditional && decoded.kind != INSTRUCTION_TRAP,
                 .may_compare = decoded.kind == INSTRUCTION_ONWARD};
    g_ptr_array_add(coverage->sites, g_memdup2(&site, sizeof site));
    return FIRST_SITE + coverage->sites->len - 1;
}

static uint32_t *number_at(Coverage *coverage, uint32_t address)
{
    int bank = coverage->has_banks ? guest_bank_at(coverage->guest, address) : 0;
    uint32_t *number = &coverage->numbers[(address ^ (uint32_t)bank << 16) % ADDRESSES];
    if (*number == UNSEEN)
        *number = add_site(coverage, address % ADDRESSES, bank);
    return number;
}

static void note_branch(void *context, const Step *step)
{
    Coverage *coverage = context;
    uint32_t number = *number_at(coverage, step->pc);
    Site *site = number != DULL ? coverage->sites->pdata[number - FIRST_SITE] : NULL;
    if (site == NULL || !site->is_branch)
        return;
    unsigned way = step->next_pc % ADDRESSES == site->next ? PASSED : TAKEN;
    coverage->has_grown |= !(site->ways & way);
    site->ways |= way;
}

static void note_branches(void *coverage, const Step *steps, size_t count)
{
    for (size_t i = 0; i < count; i++)
        note_branch(coverage, &steps[i]);
}

static void approach(Coverage *coverage, Goal *goals, uint32_t bits, int width)
{
    int64_t value = (int64_t)value_extended(bits, (ValueType){VALUE_SIGNED, width / 8});
    for (Goal *goal = goals; goal < goals + TARGETS; goal++) {
        if (goal->last_run != coverage->run || ABS(value) < ABS(goal->last))
            goal->last = value;
        goal->last_run = coverage->run;
        if ((goal->target != 0 && value * goal->target <= 0) ||
            (goal->input >= 0 && ABS(value) >= ABS(goal->nearest)))
            continue;
        goal->nearest = value;
        goal->input = coverage->input;
        goal->tries /= 2;
        coverage->has_grown = true;
    }
}

static void note_comparison(Coverage *coverage, uint32_t address)
{
    uint32_t *number = number_at(coverage, address);
    Site *site = *number != DULL ? coverage->sites->pdata[*number - FIRST_SITE] : NULL;
    Gap gap;
    if (site == NULL || site->is_branch)
        return;
    if (!site->may_compare || !guest_find_gap(coverage->guest, &gap)) {
        *number = DULL;
        return;
    }
    for (int i = 0; !site->has_goals && i < TARGETS; i++) {
        site->of_difference[i] = site->of_left[i] = (Goal){i - 1, .input = -1};
        g_ptr_array_add(coverage->goals, &site->of_difference[i]);
        g_ptr_array_add(coverage->goals, &site->of_left[i]);
    }
    site->has_goals = true;
    approach(coverage, site->of_difference, gap.left - gap.right, gap.bits);
    if (gap.right != 0)
        approach(coverage, site->of_left, gap.left, gap.bits);
}

static void note_step(void *coverage, const Step *step)
{
    note_branch(coverage, step);
    note_comparison(coverage, step->next_pc);
}

static void note_guest(void *coverage, const Guest *guest)
{
    ((Coverage *)coverage)->guest = guest;
}

static void note_entry(void *coverage, const Guest *guest)
{
    note_guest(coverage, guest);
    note_comparison(coverage, guest_registers(guest).pc);
}

Observer coverage_of_branches(Coverage *coverage)
{
    /* By the end of a batch of steps, the bank may be another. */
    return (Observer){NULL, coverage, note_guest, {note_branches, coverage, coverage->has_banks}};
}

Observer coverage_of_comparisons(Coverage *coverage)
{
    return (Observer){note_step, coverage, .on_call = note_entry};
}

void coverage_begin_run(Coverage *coverage, guint run, int input)
{
    coverage->run = run;
    coverage->input = input;
    coverage->has_grown = false;
}

bool coverage_has_grown(const Coverage *coverage)
{
    return coverage->has_grown;
}

void coverage_print(const Coverage *coverage, const char *version)
{
    g_autoptr(GString) places = g_string_new(NULL);
    int branches = 0, one_way = 0;
    for (guint i = 0; i < coverage->sites->len; i++) {
        const Site *site = coverage->sites->pdata[i];
        branches += site->is_branch;
        if (!site->is_branch || site->ways == BOTH_WAYS || ++one_way > PLACES_SHOWN)
            continue;
        g_autofree char *place =
            image_describe_code_in_bank(coverage->image, site->bank, site->address);
        g_string_append_printf(places, "    %s taken at 0x%X, in %s\n",
                               site->ways == TAKEN ? "always" : "never", site->address, place);
    }
    printf("  Branches of the %s version that went both ways: %d of the %d reached\n%s", version,
           branches - one_way, branches, places->str);
    if (one_way > PLACES_SHOWN)
        printf("    and %d more\n", one_way - PLACES_SHOWN);
}
