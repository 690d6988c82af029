#ifndef FREE_COST_H
#define FREE_COST_H

#include "bench/measure/costs.h"

/* What one bullet's last move costs: the add, the test that fails, and the freeing.
 *
 * No call does only that, so it is worked out from moves of the same number of bullets. One in
 * which some leave is set against those in which none does; the difference a bullet is added to
 * what a bullet that stays costs. There is one sample for each frame in which any left. A pool
 * whose moves vary for other reasons gets an approximate figure. */
Figure free_cost_of(const Frame *frames, size_t count, double empty_move_cost);

#endif
