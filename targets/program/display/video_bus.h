/* Joins display code to the board's devices, and keeps the time within a refresh. */
#ifndef VIDEO_BUS_H
#define VIDEO_BUS_H

#include "targets/machines/machine.h"

typedef struct {
    const Board *board;
    Video video;
    Bus bus;
    double refreshes_a_cycle, waits_a_byte;
    /* As the call under way began. */
    double began_at;
    uint64_t clock_then;
    uint32_t bytes_then;
} VideoBus;

/* It must stay where it is until it is cleared. */
void video_bus_init(VideoBus *bus, const Machine *machine, Memory memory);
void video_bus_clear(VideoBus *bus);

/* A call is about to begin at this time, in refreshes since the blank began. */
void video_bus_begin_call(VideoBus *bus, double time);
/* The time that the call has come to, with the waits of its writes. */
double video_bus_time(const VideoBus *bus);

#endif
