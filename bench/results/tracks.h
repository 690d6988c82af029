#ifndef TRACKS_H
#define TRACKS_H

#include "bench/results/result_file.h"

/* Each bullet's flight through the first measured frames of a series' last row, for the replay
 * to draw: [first frame, last frame, x, y, x velocity, y velocity, type]. A think that
 * changes its course begins another track.
 *
 * Sets that as the row's `tracks`, and as `left_out` the frames in which the video chip cuts one or
 * leaves it wholly unseen: [track, first frame, last frame, 1 if wholly]. */
void tracks_write(const Series *series, uint32_t seed, json_t *row);

#endif
