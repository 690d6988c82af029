/* A profile in files for other tools. */
#ifndef PROFILE_FORMATS_H
#define PROFILE_FORMATS_H

#include "bench/profile/profile.h"

/* For the 68000 only. It and the callgrind file hold totals over the measured frames. */
bool profile_write_gmon(const Profile *profile, const char *path, GError **error);

bool profile_write_callgrind(const Profile *profile, const char *title, const char *path,
                             GError **error);

/* Cycles and counts a frame. */
bool profile_write_json(const Profile *profile, const char *path, GError **error);

#endif
