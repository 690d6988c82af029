/* Tells a list's routines from its loops, variables and constants, which most lists write alike.
 * A name is a routine's if the code calls it, or if it follows a return or a jump. */
#ifndef ROUTINES_H
#define ROUTINES_H

#include "targets/toolchains/built/landmarks.h"
#include "targets/toolchains/built/symbol_lists.h"

bool listed_may_be_code(const Image *image, const Listed *symbol);

/* Adds each of a sorted list to the image's symbols, labels or constants. */
void routines_add(Image *image, const GArray *list, const Landmarks *landmarks);

#endif
