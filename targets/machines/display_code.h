#ifndef DISPLAY_CODE_H
#define DISPLAY_CODE_H

#include "targets/machines/machine.h"

#define DISPLAY_FOLDER "core/display"

/* Sets the machine's display_code. The name is that of a shipped NAME.CPU.s, or a path from the
 * profile's folder. */
bool display_code_find(const char *name, const char *profile, Machine *machine, GError **error);

#endif
