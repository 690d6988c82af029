/* claim-title: / 65536 and >> 16 are the same
 * claim-note: A call turns sixteen 16.16 positions into pixels. Inputs 0 to 511 step right from 0
 *     by 3/8 of a pixel, and are the ones timed. Inputs 512 and up step left from -3/8.
 * claim-variants: divide, shift
 * claim-expects: divide agrees with shift, divide = shift
 * claim-inputs: 1024
 * claim-timed: 512
 */
#include "claim.h"

enum { COUNT = 16 };

typedef struct {
    int32_t position;
    int16_t pixel;
} Bullet;

Bullet bullets[COUNT], *newest;

void claim_prepare(uint16_t input)
{
    int32_t steps = input < 512 ? input : 511 - (int32_t)input;
    newest = &bullets[input % COUNT];
    newest->position = steps * 24576;
}

void claim_run(void)
{
    for (Bullet *bullet = bullets; bullet != bullets + COUNT; bullet++) {
#ifdef VARIANT_SHIFT
        bullet->pixel = (int16_t)(bullet->position >> 16);
#else
        bullet->pixel = (int16_t)(bullet->position / 65536);
#endif
    }
}

int32_t claim_result(void)
{
    return newest->pixel;
}
