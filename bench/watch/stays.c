#include "bench/watch/stays.h"

/* A loop with turns longer than this part of a refresh could end at the same place by chance. */
enum { SHARP_SHARE = 128 };

Stays stays_new(void)
{
    return (Stays){g_array_new(FALSE, FALSE, sizeof(int64_t)), .entered = -1};
}

void stays_clear(Stays *stays)
{
    g_array_unref(stays->ends);
}

void stays_add(Stays *stays, const Wait *wait, const Observation *observation)
{
    int64_t time = observation->time;
    if (observation->kind == SEEN_IDLE && stays->entered < 0) {
        stays->entered = time;
        stays->interrupted = stays->resumed = -1;
    } else if (observation->kind == SEEN_IDLE && stays->resumed < 0) {
        stays->resumed = time;
    } else if (observation->kind == SEEN_INTERRUPT) {
        stays->interrupted = time;
        stays->resumed = -1;
    } else if (observation->kind == SEEN_LEAVE && stays->entered >= 0) {
        bool by_interrupt = stays->interrupted >= 0 &&
                            (stays->resumed < 0 || time - stays->resumed <= wait->reaction);
        int64_t end = by_interrupt ? stays->interrupted : time;
        if (end - stays->entered > wait->reaction) {
            g_array_append_val(stays->ends, end);
            stays->cycles += end - stays->entered;
            stays->by_interrupt += by_interrupt;
        }
        stays->entered = -1;
    }
}

static bool ends_at(const Stays *stays, int64_t time, int64_t period, int64_t within)
{
    for (guint i = 0; i < stays->ends->len; i++) {
        int64_t apart = llabs(g_array_index(stays->ends, int64_t, i) - time) % period;
        if (MIN(apart, period - apart) <= within)
            return true;
    }
    return false;
}

static bool are_ended_by_interrupts(const Stays *stays)
{
    return 4 * stays->by_interrupt >= 3 * stays->ends->len;
}

bool stays_show_wait(Suspect *suspect, const Stays *normal, const Stays *fast, int64_t period,
                     guint interrupt_steps)
{
    Wait *wait = &suspect->wait;
    guint count = fast->ends->len, kept = 0;
    /* With no way out, it is either the game or what passes the time between interrupts. */
    if (wait->kind == WAIT_FOREVER)
        return suspect->turn <= MAX(interrupt_steps, 1);
    if (count == 0 && suspect->is_background) {
        wait->kind = WAIT_FOREVER;
        return true;
    }
    if (count == 0)
        return suspect->is_still && fast->entered >= 0 && normal->ends->len == 0 &&
               wait->reaction < period / 4;
    /* One that ends many times in a refresh ends near any place. */
    const int64_t *ends = (const int64_t *)fast->ends->data;
    if (count > 2 * ((ends[count - 1] - ends[0]) / period + 2))
        return false;
    for (guint i = 0; i < count; i++)
        kept += ends_at(normal, g_array_index(fast->ends, int64_t, i), period, wait->reaction);
    bool by_interrupt = 2 * fast->by_interrupt > count;
    /* Neither each stay nor all together: work that gets too short to be counted raises the mean.
     */
    bool is_no_shorter = 2 * fast->cycles * MIN(normal->ends->len, count) > normal->cycles * count;
    wait->kind = by_interrupt ? WAIT_POLLS_FLAG : WAIT_POLLS_VIDEO;
    /* Work with long turns may end just after an interrupt by chance, but not at both speeds. */
    bool is_no_chance = wait->reaction < period / SHARP_SHARE ||
                        (are_ended_by_interrupts(normal) && are_ended_by_interrupts(fast));
    return 4 * kept >= 3 * count && (by_interrupt || is_no_shorter) &&
           (suspect->is_still || (count > 1 && is_no_chance));
}
