#ifndef SPAWN_LOG_H
#define SPAWN_LOG_H

#include "bench/scenario/scenario.h"

/* Reads a game's CSV log, with the columns frame, x, y, type and angle, into scenario->log. */
bool spawn_log_read(const char *path, Scenario *scenario, GError **error);

#endif
