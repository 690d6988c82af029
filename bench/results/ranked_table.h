#ifndef RANKED_TABLE_H
#define RANKED_TABLE_H

#include "bench/measure/series.h"

/* A table for each machine, scenario and format. */
void print_rankings(const GPtrArray *series, const Options *options);

#endif
