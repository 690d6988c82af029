/* Runs a machine's display code around a pool's frames, counts its cycles and checks each picture.
 *
 * A frame is sent to the chip as the next one begins, and its raster interrupts come after that one
 * has ended. So code that lets a new frame spoil the one on the screen is caught.
 */
#ifndef DISPLAY_RUN_H
#define DISPLAY_RUN_H

#include "targets/program/pool/trial.h"

typedef struct DisplayRun DisplayRun;

/* It fills the trial's display_work and drawn. `port` is the pool's, on the same guest. Every error
 * of its own is an ERROR_WRONG_CODE that names the frame. */
DisplayRun *display_run_new(Trial *trial, Guest *guest, const PoolPort *port, uint64_t glue_cycles,
                            GError **error);
void display_run_free(DisplayRun *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DisplayRun, display_run_free)

/* Before the move, which is the event that the trial is at. */
bool display_run_begin_frame(DisplayRun *run, GError **error);
/* After the frame's hits, with what its move queued. */
bool display_run_end_frame(DisplayRun *run, const SeenSprite *sprites, int count, GError **error);
/* Shows the last frame. */
bool display_run_finish(DisplayRun *run, GError **error);

/* Whether a trial's failure is the display code's, and not the pool's. */
bool display_run_is_blamed(const GError *failure);

#endif
