#include "bench/player/moves.h"

enum { LAST = PLAYER_POSITIONS - 1, MIDDLE = PLAYER_POSITIONS / 2 };

static void add_move(GArray *moves, int x, int y, int pair)
{
    PlayerMove move = {x, y, pair / DIRECTION_CODES, pair % DIRECTION_CODES};
    g_array_append_val(moves, move);
}

static GArray *moves_on_grid(const int *positions, size_t count)
{
    GArray *moves = g_array_new(FALSE, FALSE, sizeof(PlayerMove));
    for (size_t i = 0; i < count * count; i++) {
        for (int pair = 0; pair < INPUT_PAIRS; pair++)
            add_move(moves, CLAMP(positions[i / count], 0, LAST),
                     CLAMP(positions[i % count], 0, LAST), pair);
    }
    return moves;
}

GArray *moves_in_the_open(void)
{
    return moves_on_grid((const int[]){MIDDLE}, 1);
}

GArray *moves_in_corners(void)
{
    return moves_on_grid((const int[]){0, LAST}, 2);
}

GArray *moves_near_edges(PlayerSteps speed)
{
    int s = speed.straight, d = speed.diagonal;
    const int positions[] = {MIDDLE, 0,        d - 1,        d,        s - 1,       s,
                             LAST,   LAST - d, LAST - d + 1, LAST - s, LAST - s + 1};
    return moves_on_grid(positions, G_N_ELEMENTS(positions));
}

GArray *moves_everywhere(const int *pairs, int count)
{
    /* A prime, so y also takes each value once, but never keeps step with x. */
    enum { Y_STRIDE = 7919 };
    GArray *moves = g_array_sized_new(FALSE, FALSE, sizeof(PlayerMove), PLAYER_POSITIONS);
    for (int x = 0; x < PLAYER_POSITIONS; x++)
        add_move(moves, x, (MIDDLE + x * Y_STRIDE) % PLAYER_POSITIONS, pairs[x % count]);
    return moves;
}
