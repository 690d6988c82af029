/* claim-title: A diagonal of 45 matches a straight 64 to within 1%
 * claim-note: The result is how far the ship gets in 100 frames, in 256ths of a pixel.
 * claim-figure: result
 * claim-variants: straight, diagonal
 * claim-expects: diagonal = straight
 * claim-tolerance: 1%
 */
#include "claim.h"

#ifdef VARIANT_DIAGONAL
enum { DX = 45, DY = 45 };
#else
enum { DX = 64, DY = 0 };
#endif

uint16_t x, y;

void claim_prepare(uint16_t input)
{
    x = y = input;
}

void claim_run(void)
{
    for (uint8_t frame = 0; frame < 100; frame++) {
        x += DX;
        y += DY;
    }
}

/* The square root, to the nearest whole number. */
int32_t claim_result(void)
{
    uint32_t square = (uint32_t)x * x + (uint32_t)y * y, root = 0;
    while (root * (root + 1) < square)
        root++;
    return (int32_t)root;
}
