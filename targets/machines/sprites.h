/* How a machine's sprite records are laid out. Plain C: the host's driver uses it too. */
#ifndef SPRITES_H
#define SPRITES_H

enum { OTHER_SPRITES_MAX = 64 }; /* core's SPRITE_OTHERS */

/* It holds no pointers, so it can be copied to another process. */
typedef struct {
    int number;                          /* core's SPRITE_LAYOUT */
    int bytes, field_bytes;              /* of a record, and of each of its four fields */
    int x_at, y_at, pattern_at, attr_at; /* the fields' offsets */
    unsigned position_mask, attr_mask;   /* the bits that count */
    int origin;                          /* what a position of 0 is stored as */
    int link_at;                         /* the byte that has the next record's number; 0 if none */
    int ending_row;                      /* a sprite at this y hides all after it; 0 if none */
    int colour_rows;                     /* of a sprite, in a table apart from attr; 0 if none */
    int fixed_shift, field_max;          /* the defaults that suit its coordinates */
    int default_pattern, default_attr;   /* a small sprite, in front, in a colour that shows */
} SpriteLayout;

/* XSP's record of four words, which suits any machine whose coordinates need more than a byte. */
extern const SpriteLayout word_sprites;

#endif
