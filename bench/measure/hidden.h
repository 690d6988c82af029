/* Follows the model's bullets through what the video chip drew.
 *
 *     g_autoptr(HiddenMeter) meter = hidden_meter_new(trial->drawn, capacity);
 *     hidden_meter_add(meter, model);        // after each measured move
 *     Hidden hidden = hidden_meter_read(meter);
 */
#ifndef HIDDEN_H
#define HIDDEN_H

#include "bench/model/model.h"
#include "targets/program/replay/drawn.h"

typedef struct HiddenMeter HiddenMeter;

HiddenMeter *hidden_meter_new(const DrawnLog *log, int capacity);
void hidden_meter_free(HiddenMeter *meter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HiddenMeter, hidden_meter_free)

/* Returns SPRITE_CUT, SPRITE_UNSEEN or 0 for each of the model's bullets; or NULL if the frame is
 * complete. One that is left out exactly under a drawn one of its own pattern counts only as cut.
 */
const uint8_t *hidden_meter_add(HiddenMeter *meter, const Model *model);

Hidden hidden_meter_read(const HiddenMeter *meter);

#endif
