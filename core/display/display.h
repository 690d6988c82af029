/* Display code: it takes the sprite queue to the video chip. Link one file of this folder.
 *
 *     display_init();
 *     for (;;) {
 *         display_begin();
 *         sprite_put(ship_x, ship_y, SHIP_PATTERN, SHIP_COLOUR);
 *         display_keep();
 *         pool_move();
 *         display_end();
 *         wait_for_blank();      (whose interrupt calls display_show)
 *     }
 *
 * It needs only sprite_next and the settings of pool_config.h, so it works behind any pool.
 */
#ifndef DISPLAY_H
#define DISPLAY_H

/* Call it once, before the blank's interrupt can call display_show. */
void display_init(void);

/* Points sprite_next at an empty table, in place of sprite_queue_clear. After a display_end, wait
 * for a blank first: until then, that table is still on the screen. */
void display_begin(void);

/* The sprites queued so far are never dropped, and the first of them is in front. */
void display_keep(void);

/* The frame is finished. Its records now belong to the display. */
void display_end(void);

/* Sends the newest finished frame to the chip. Call it early in the vertical blank of every
 * refresh, so that a late frame shows the last picture again. Rotation sends nothing unless a
 * frame has ended since, as its chip keeps the table. On the MSX, call this and display_init with
 * interrupts off. */
void display_show(void);

/* Only the ring has this: the handler of the raster interrupt. Put its address in the vector. */
void display_interrupt(void);

#endif
