#ifndef ANNOTATE_H
#define ANNOTATE_H

#include "bench/profile/profile.h"

/* Gives each site its text, size and source line, and fills profile->lines. The sites must be in
 * order. */
bool profile_annotate(Profile *profile, GError **error);

#endif
