/* Tells whether a timed call used a name that its file leaves undefined, and on which line. */
#ifndef TRIPWIRE_H
#define TRIPWIRE_H

#include "bench/routine/undefined.h"

/* As guest_call, but the use of an undefined name is an ERROR_BAD_INPUT that names it. */
bool call_with_tripwire(Guest *guest, const Undefined *undefined, uint32_t entry,
                        CallResult *result, GError **error);

#endif
