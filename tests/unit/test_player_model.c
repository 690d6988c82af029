#include <criterion/criterion.h>

#include "bench/player/moves.h"

enum { NONE, UP, UP_RIGHT, RIGHT, DOWN_RIGHT, DOWN, DOWN_LEFT, LEFT, UP_LEFT };

Test(player_model, merging_by_direction_cancels_opposites)
{
    cr_assert_eq(merge_by_direction(UP, UP_RIGHT), UP_RIGHT);
    cr_assert_eq(merge_by_direction(LEFT, DOWN), DOWN_LEFT);
    cr_assert_eq(merge_by_direction(UP_LEFT, UP_RIGHT), UP);
    cr_assert_eq(merge_by_direction(DOWN_RIGHT, UP_LEFT), NONE);
}

Test(player_model, merging_by_or_steers_wrongly)
{
    cr_assert_eq(merge_by_or(UP, UP_RIGHT), RIGHT);
    cr_assert_eq(merge_by_or(UP, UP_LEFT), NONE);
}

Test(player_model, the_last_pixel_keeps_its_fraction_until_it_is_passed)
{
    PlayerPosition at =
        player_model_move((PlayerPosition){0xAFD2, 45}, PLAYER_BASE_STEPS, UP_RIGHT);
    cr_assert(at.x == 0xAFFF && at.y == 0);
    at = player_model_move((PlayerPosition){0xAFD3, 44}, PLAYER_BASE_STEPS, UP_RIGHT);
    cr_assert(at.x == 0xAF00 && at.y == 0);
}

Test(player_model, speeds)
{
    cr_assert_eq(player_highest_speed(), 32 * 256);
    cr_assert_eq(player_steps_for(64).diagonal, 45);
    cr_assert_eq(player_steps_for(256).diagonal, 181);
    cr_assert_eq(player_steps_for(614).diagonal, 434);
}

Test(player_model, a_sweep_takes_each_position_once_on_each_axis)
{
    static int x_seen[PLAYER_POSITIONS], y_seen[PLAYER_POSITIONS];
    g_autoptr(GArray) moves = moves_everywhere((const int[]){0}, 1);
    for (guint i = 0; i < moves->len; i++) {
        x_seen[g_array_index(moves, PlayerMove, i).x]++;
        y_seen[g_array_index(moves, PlayerMove, i).y]++;
    }
    int once = 0;
    for (int i = 0; i < PLAYER_POSITIONS; i++)
        once += x_seen[i] == 1 && y_seen[i] == 1;
    cr_assert_eq(once, 176 * 256);
}
