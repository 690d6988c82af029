#include <criterion/criterion.h>

#include "bench/claims/verdict.h"

static const Claim claim = {.tolerance = {1, true}};

static Measurement counted(double cycles)
{
    return (Measurement){.figure = {.count = 1, .mean = cycles}};
}

static Measurement timed(double low, double high)
{
    return (Measurement){
        .figure = {.mean = (low + high) / 2, .has_interval = true, .low = low, .high = high}};
}

static Ruling between(Measurement left, Relation relation, Measurement right)
{
    Evidence evidence = {&claim, .variants = {left, right}};
    return ruling_on(&(Expectation){.relation = relation, .left = 0, .right = 1}, &evidence);
}

static Ruling against(Measurement left, Relation relation, double number)
{
    Evidence evidence = {&claim, .variants = {left}};
    return ruling_on(&(Expectation){"", relation, 0, NO_VARIANT, number}, &evidence);
}

Test(claim_verdict, counted_figures_differ_beyond_the_tolerance)
{
    cr_assert_eq(between(counted(989), RELATION_LESS, counted(1000)), RULING_HOLDS);
    cr_assert_eq(between(counted(991), RELATION_LESS, counted(1000)), RULING_NO_DIFFERENCE);
    cr_assert_eq(between(counted(1000), RELATION_LESS, counted(989)), RULING_BACKFIRES);
    cr_assert_eq(between(counted(1000), RELATION_MORE, counted(989)), RULING_HOLDS);
    cr_assert_eq(between(counted(991), RELATION_SAME, counted(1000)), RULING_HOLDS);
    cr_assert_eq(between(counted(989), RELATION_SAME, counted(1000)), RULING_DOES_NOT_HOLD);
    cr_assert_eq(between(counted(1005), RELATION_NO_MORE, counted(1000)), RULING_HOLDS);
    cr_assert_eq(between(counted(1020), RELATION_NO_MORE, counted(1000)), RULING_DOES_NOT_HOLD);
}

Test(claim_verdict, timings_differ_only_when_their_intervals_part)
{
    cr_assert_eq(between(timed(1, 6), RELATION_LESS, timed(5, 20)), RULING_NO_DIFFERENCE);
    cr_assert_eq(between(timed(1, 4), RELATION_LESS, timed(5, 20)), RULING_HOLDS);
    cr_assert_eq(between(timed(5, 20), RELATION_LESS, timed(1, 4)), RULING_BACKFIRES);
}

Test(claim_verdict, a_figure_meets_a_number_or_does_not)
{
    cr_assert_eq(against(counted(101), RELATION_MORE, 100), RULING_HOLDS);
    cr_assert_eq(against(counted(100), RELATION_MORE, 100), RULING_DOES_NOT_HOLD);
    cr_assert_eq(against(counted(100), RELATION_NO_MORE, 100), RULING_HOLDS);
    cr_assert_eq(against(counted(101), RELATION_SAME, 100), RULING_HOLDS);
    cr_assert_eq(against(counted(102), RELATION_SAME, 100), RULING_DOES_NOT_HOLD);
    cr_assert_eq(against(timed(80, 105), RELATION_LESS, 100), RULING_DOES_NOT_HOLD);
}

Test(claim_verdict, a_slowdown_point_that_was_never_reached_equals_nothing)
{
    Measurement at_least = counted(80);
    at_least.is_lower_bound = true;
    cr_assert_eq(against(at_least, RELATION_SAME, 80), RULING_DOES_NOT_HOLD);
    cr_assert_eq(against(at_least, RELATION_MORE, 70), RULING_HOLDS);
}
