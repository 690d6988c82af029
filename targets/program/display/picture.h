/* Checks what display code put in the video chip's table against the frame that it was given. */
#ifndef PICTURE_H
#define PICTURE_H

#include "targets/program/replay/drawn.h"

enum { KEPT_MAX = 8 };

typedef struct {
    size_t move;     /* its event */
    int kept, count; /* the game's own sprites come first, and are part of the count */
    SeenSprite sprites[KEPT_MAX + SPRITES_SEEN_MAX];
} FrameSprites;

/* Every entry must be one of the frame's sprites, none may be there twice, and the game's own must
 * be first and whole. Then `held` (of HeldSprite) gets each entry, as it was queued. */
bool picture_check(const Board *board, const FrameSprites *frame, const GArray *entries,
                   GArray *held, GError **error);

#endif
