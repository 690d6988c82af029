/* A video chip's table of sprites, as display code fills it. It draws nothing: it only follows
 * the writes, to say which sprites the chip held, and for which lines of the picture. */
#ifndef SPRITE_TABLE_H
#define SPRITE_TABLE_H

#include "targets/machines/memory.h"

/* In the sprite queue's coordinates. */
typedef struct {
    int16_t x, y;
    uint16_t pattern, attr;
    int from_line, to_line; /* the chip held it for lines from_line up to, but not with, to_line */
} TableEntry;

typedef struct {
    Memory memory;
    const char *variant;    /* of the board */
    int margin;             /* the rows of the field that lie above the picture */
    int origin;             /* what the chip's records hold for the field's corner */
    void *state;            /* the SpriteTable's own, which starts as zeros */
    double now;             /* in refreshes, since the vertical blank began */
    uint32_t bytes_written; /* to the table; the chip adds to it */
    const char *complaint;  /* what the code did that would spoil the picture, or NULL */
} Video;

typedef struct {
    size_t state_bytes;
    int record_bytes;
    uint16_t position_mask, pattern_mask, attr_mask; /* the bits of a record that reach the chip */
    uint16_t attr_on; /* a sprite whose attr has none of these is off; 0 if there is no such rule */

    /* For a write to one of the board's devices or ports. Either may be NULL. */
    void (*write)(Video *video, uint32_t address, int size, uint32_t value);
    void (*write_port)(Video *video, uint8_t port, uint8_t value);
    /* When the next raster interrupt of this refresh comes, or -1 if none will. NULL for a chip
     * whose table is only written in the blank. */
    double (*take_interrupt)(Video *video);
    /* Ends the refresh. Appends the entries that are on and not wholly above or below the picture,
     * in the order in which the chip takes them. */
    void (*end_refresh)(Video *video, GArray *entries);
} SpriteTable;

#endif
