/* A game's settings. Edit them here or pass them with -D. Assembly may include this file. */
#ifndef POOL_CONFIG_H
#define POOL_CONFIG_H

/* Which records the sprite queue holds: sprite.h shows them. */
#define SPRITES_X68000 1
#define SPRITES_MSX 2
#define SPRITES_MEGADRIVE 3
#ifndef SPRITE_LAYOUT
#ifdef __SDCC
#define SPRITE_LAYOUT SPRITES_MSX
#else
#define SPRITE_LAYOUT SPRITES_X68000
#endif
#endif

#if SPRITE_LAYOUT == SPRITES_MSX
#define DEFAULT_FIXED_SHIFT 8
#define DEFAULT_FIELD_MAX 191
#else
#define DEFAULT_FIXED_SHIFT 16
#define DEFAULT_FIELD_MAX 272
#endif

#ifndef FIXED_SHIFT
#define FIXED_SHIFT DEFAULT_FIXED_SHIFT
#endif

#ifndef POOL_CAPACITY
#define POOL_CAPACITY 256
#endif

/* The last pixel inside the field. */
#ifndef FIELD_MAX_X
#define FIELD_MAX_X DEFAULT_FIELD_MAX
#endif
#ifndef FIELD_MAX_Y
#define FIELD_MAX_Y DEFAULT_FIELD_MAX
#endif

/* The most sprites that the game queues ahead of pool_move. A pool that writes straight into
 * the queue counts on this, and does not test for room. */
#ifndef SPRITE_OTHERS
#define SPRITE_OTHERS 64
#endif

/* 1 on an MSX2 in SCREEN 4 or above, where a sprite's colours are a table of their own. */
#ifndef SPRITE_COLOUR_TABLE
#define SPRITE_COLOUR_TABLE 0
#endif

/* 1 if the sprite library takes sprites only through a call, as the X68000's stock XSP does. */
#ifndef SPRITE_QUEUE_PRIVATE
#define SPRITE_QUEUE_PRIVATE 0
#endif

/* 1 if the game links display/ring.m68k.S, which then holds the queue. */
#ifndef DISPLAY_RING
#define DISPLAY_RING 0
#endif

/* 1 adds pool_fire and pool_graze, and needs the game's bullet_think. 0 costs no code or RAM. */
#ifndef POOL_STEERING
#define POOL_STEERING 0
#endif

/* 1 adds pool_touch, and needs POOL_STEERING. 0 costs no code or RAM. */
#ifndef POOL_TOUCH
#define POOL_TOUCH 0
#endif

/* The most T states for which a Z80 pool may keep interrupts masked. A scan line is 228. */
#ifndef POOL_MASKED_MAX
#define POOL_MASKED_MAX 3200
#endif

/* What a record holds for the field's top left pixel. Only the Mega Drive's is a setting. */
#if SPRITE_LAYOUT != SPRITES_MEGADRIVE
#define SPRITE_ORIGIN_X 0
#define SPRITE_ORIGIN_Y 0
#endif
#ifndef SPRITE_ORIGIN_X
#define SPRITE_ORIGIN_X 128
#endif
#ifndef SPRITE_ORIGIN_Y
#define SPRITE_ORIGIN_Y 128
#endif

/* What follows is not to be edited. */

/* No bullet moves more pixels than this in a frame, on either axis. */
#define POOL_SPEED_LIMIT 16

/* A wide field takes all of 8.8's columns, so only the carry shows that a bullet has left it. */
#define FIELD_IS_WIDE (FIXED_SHIFT == 8 && FIELD_MAX_X == 255)

#if POOL_TOUCH && !POOL_STEERING
#error "POOL_TOUCH needs POOL_STEERING"
#endif

#if FIXED_SHIFT == 8 && ((FIELD_MAX_X > 239 && !FIELD_IS_WIDE) || FIELD_MAX_Y > 239)
#error "in 8.8 a field ends at 239 or before, except that FIELD_MAX_X may be 255"
#elif FIXED_SHIFT == 6 && (FIELD_MAX_X > 479 || FIELD_MAX_Y > 479)
#error "in 10.6 a field ends at 479 or before"
#endif

#endif
