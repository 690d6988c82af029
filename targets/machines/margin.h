/* A margin: pixels of the field that lie above the screen and left of it, so that a bullet leaves
 * by those edges whole. */
#ifndef MARGIN_H
#define MARGIN_H

#include "targets/machines/machine.h"

enum { MARGIN_MAX = 32 }; /* the largest sprite of any machine */

/* Widens the field to take in the margin, in place of any earlier one. */
bool machine_set_margin(Machine *machine, int margin, GError **error);

#endif
