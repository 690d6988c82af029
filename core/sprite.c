#include "sprite.h"

SpriteRecord sprite_queue[SPRITE_QUEUE_CAPACITY + SPRITE_QUEUE_SLACK];
SpriteRecord *sprite_next = sprite_queue;
