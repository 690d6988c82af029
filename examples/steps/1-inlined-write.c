/* struct-argument, with the record copied into the queue in place of the call that does it.
 *
 * pool-spawn: by-struct
 */
#include "pool.h"

#define sprite_put_record(record) (*sprite_next++ = *(record))

#include "pools/struct-argument.c" // NOLINT(bugprone-suspicious-include): all else is the same
