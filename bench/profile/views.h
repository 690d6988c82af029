/* A profile in the terminal: by function, by source line and by instruction. */
#ifndef VIEWS_H
#define VIEWS_H

#include "bench/profile/profile.h"

typedef struct {
    bool everything;      /* and not only the hot parts */
    const char *function; /* all of its lines and instructions, and no others; may be NULL */
} ViewOptions;

/* Fails, having printed nothing, if the function did not run. */
bool profile_print(const Profile *profile, const char *title, ViewOptions options, GError **error);

#endif
