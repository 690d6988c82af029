#ifndef WRAPPER_H
#define WRAPPER_H

#include "bench/routine/routine.h"

/* Builds a file that includes the routine's own and goes on with `text`, in the same language.
 * Lines and errors still name the routine's file. */
Image *routine_build_wrapped(const Routine *routine, const BuildSettings *settings,
                             const char *text, GError **error);

#endif
