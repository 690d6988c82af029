/* claim-title: Indexing a 22-byte struct costs a multiply; padding to 32 helps; a pointer beats
 *     both
 * claim-note: A call adds velocity to position for 32 bullets. On the host, alignment makes the
 *     unpadded struct 24 bytes.
 * claim-variants: indexed, padded, pointer
 * claim-expects: padded < indexed, pointer < indexed, pointer < padded
 * claim-inputs: 32
 */
#include "claim.h"

enum { COUNT = 32 };

typedef struct {
    uint32_t position_x, position_y, velocity_x, velocity_y;
    int16_t x, y, type;
#ifdef VARIANT_PADDED
    uint8_t padding[10];
#endif
} Bullet;

Bullet bullets[COUNT];

void claim_prepare(uint16_t input)
{
    bullets[input].velocity_x = 40000U + input;
    bullets[input].velocity_y = 9000U - input;
}

void claim_run(void)
{
#ifdef VARIANT_POINTER
    for (Bullet *bullet = bullets; bullet != bullets + COUNT; bullet++) {
        bullet->position_x += bullet->velocity_x;
        bullet->position_y += bullet->velocity_y;
    }
#else
    for (int i = 0; i < COUNT; i++) {
        bullets[i].position_x += bullets[i].velocity_x;
        bullets[i].position_y += bullets[i].velocity_y;
    }
#endif
}

int32_t claim_result(void)
{
    int32_t result = 0;
    for (int i = 0; i < COUNT; i++)
        result ^= fold_bytes(&bullets[i], &bullets[i].x);
    return result;
}
