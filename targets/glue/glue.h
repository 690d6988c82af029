/* The code that is linked around a pool to drive it. targets/replay/replay.c knows these
 * layouts, which have no padding on any target. */
#ifndef GLUE_H
#define GLUE_H

#include "pool.h"

typedef struct {
    Box box; /* a spawn's x and y are its left and top */
    uint8_t type, angle;
} CallArguments;

typedef struct {
    int16_t blocks;
    uint8_t is_full; /* set by the harness */
    uint8_t refused;
} HeapWatch;

extern CallArguments harness_arguments;
extern HeapWatch harness_heap_watch;

void harness_init(void);
void harness_spawn(void);
void harness_move(void);
uint16_t harness_hit(void);
void harness_nothing(void);

#endif
