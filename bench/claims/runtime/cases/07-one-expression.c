/* claim-title: Add, store and shift in one expression helps
 * claim-note: A call moves 16 bullets and stores their pixels, in the machine's own number format.
 * claim-variants: statements, expression
 * claim-expects: expression < statements
 * claim-inputs: 16
 */
#include "claim.h"

enum { COUNT = 16 };

typedef struct {
    fixed_t position_x, position_y, velocity_x, velocity_y;
    int16_t x, y;
} Bullet;

Bullet bullets[COUNT];

void claim_prepare(uint16_t input)
{
    Bullet *bullet = &bullets[input];
    bullet->position_x = FIXED_FROM_PIXEL(20 + input);
    bullet->position_y = FIXED_FROM_PIXEL(150 - input);
    bullet->velocity_x = FIXED_ONE / 2 + input;
    bullet->velocity_y = FIXED_ONE * 2 - input;
}

void claim_run(void)
{
    for (Bullet *bullet = bullets; bullet != bullets + COUNT; bullet++) {
#ifdef VARIANT_EXPRESSION
        bullet->x = FIXED_TO_PIXEL(bullet->position_x += bullet->velocity_x);
        bullet->y = FIXED_TO_PIXEL(bullet->position_y += bullet->velocity_y);
#else
        bullet->position_x += bullet->velocity_x;
        bullet->x = FIXED_TO_PIXEL(bullet->position_x);
        bullet->position_y += bullet->velocity_y;
        bullet->y = FIXED_TO_PIXEL(bullet->position_y);
#endif
    }
}

int32_t claim_result(void)
{
    return fold_bytes(bullets, bullets + COUNT);
}
