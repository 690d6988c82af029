#ifndef WRAPPER_H
#define WRAPPER_H

#include "bench/routine/routine.h"
#include "bench/routine/undefined.h"

/* Builds the routine's file with `text`, in the same language, added at its end.
 * Lines and errors still name the routine's file. */
Image *routine_build_wrapped(const Routine *routine, const BuildSettings *settings,
                             const char *text, Undefined *undefined, GError **error);

#endif
