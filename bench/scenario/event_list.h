/* The [events] section: calls written out one by one. `verify` saves its failures so. */
#ifndef EVENT_LIST_H
#define EVENT_LIST_H

#include "bench/scenario/scenario.h"
#include "targets/support/ini_file.h"

bool event_list_read(const IniSection *section, Scenario *scenario, GError **error);

/* The section's lines, with repeats folded. The pool_init that starts every run is left out. */
char *event_list_text(const Event *events, size_t count);

/* Whether each hit follows a move or another hit, as the contract has it. */
bool event_list_is_legal(const Event *events, size_t count);

#endif
