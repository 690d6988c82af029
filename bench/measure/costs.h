/* From the cost of each call in a trial to the figures of one result row. */
#ifndef COSTS_H
#define COSTS_H

#include "bench/measure/judge.h"
#include "support/statistics.h"

typedef struct {
    double cost; /* all of its pool calls */
    double load; /* at the worst phase of the system's interrupt */
    int moved;   /* bullets live at its move */
    int sprites; /* those that stayed in the field */
    DisplayWork display;
} Frame;

typedef struct {
    int asked;        /* the value of --bullets */
    int bullets;      /* the most that a frame moved */
    double mean_live; /* bullets moved a frame */
    int refused;      /* spawns that the full pool had no room for */
    Figure spawn, move, free, hit, frame, load;
    double init;
    double fps;
    int late_frames;
    double budget; /* what the fullest frame leaves for the pool */
    struct {
        double spawn, move, think, hit, display, reserve;
        double handover; /* the part of `display` that submits or converts the pool's sprites */
    } shares;            /* of a frame, on average; `think` is part of `move` */
    Hidden hidden;
    /* On the host, the time of an event with no pool. It shows how fast the computer was. */
    double yardstick;
    int code_bytes, rom_bytes, ram_bytes;
    int display_rom_bytes, display_ram_bytes; /* of display code; no part of those above */
    int first_frame;
    GArray *frames; /* of Frame; may be dropped to save memory */
} Row;

/* Adds hit tests, which a scenario may lack, after the measured frames. */
void costs_add_probes(Script *script);

/* For a trial that has passed, of a script with probes. */
Row *row_from_trial(const Trial *trial);
/* The same, with the loads worked out for another profile of the same CPU. */
Row *row_on_machine(const Trial *trial, const Machine *machine);
void row_free(Row *row);

static inline double row_per_live_bullet(const Row *row, double per_frame)
{
    return row->mean_live > 0 ? per_frame / row->mean_live : 0;
}

static inline double row_per_bullet(const Row *row)
{
    return row_per_live_bullet(row, row->frame.mean);
}

#endif
