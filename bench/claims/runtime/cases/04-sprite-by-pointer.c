/* claim-title: Submitting a sprite by pointer beats four arguments
 * claim-note: A call submits 8 sprites through the real sprite_put or sprite_put_record.
 * claim-variants: arguments, pointer
 * claim-expects: pointer < arguments
 * claim-inputs: 64
 */
#include "claim.h"

enum { COUNT = 8 };

SpriteRecord sprites[COUNT];

void claim_prepare(uint16_t input)
{
    SpriteRecord *sprite = &sprites[input % COUNT];
    sprite->x = input * 3;
    sprite->y = 150 - input;
    sprite->pattern = input;
    sprite->attr = input % 16;
    sprite_queue_clear();
}

void claim_run(void)
{
    for (const SpriteRecord *sprite = sprites; sprite != sprites + COUNT; sprite++) {
#ifdef VARIANT_POINTER
        sprite_put_record(sprite);
#else
        sprite_put(sprite->x, sprite->y, sprite->pattern, sprite->attr);
#endif
    }
}

int32_t claim_result(void)
{
    return fold_bytes(sprite_queue, sprite_next);
}
