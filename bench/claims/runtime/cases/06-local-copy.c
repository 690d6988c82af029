/* claim-title: Copying a struct member to a local helps
 * claim-note: A call tests 16 bullets against the four edges and then submits them, so it uses
 *     each x and y three times.
 * claim-variants: member, local
 * claim-expects: local < member
 * claim-inputs: 400
 * claim-timed: 128
 */
#include "claim.h"

enum { COUNT = 16 };

typedef struct {
    int16_t x, y;
} Bullet;

Bullet bullets[COUNT];

void claim_prepare(uint16_t input)
{
    bullets[input % COUNT].x = input;
    bullets[input % COUNT].y = 150 - input / 2;
    sprite_queue_clear();
}

void claim_run(void)
{
    for (const Bullet *bullet = bullets; bullet != bullets + COUNT; bullet++) {
#ifdef VARIANT_LOCAL
        int16_t x = bullet->x, y = bullet->y;
        if (x >= 0 && x <= FIELD_MAX_X && y >= 0 && y <= FIELD_MAX_Y)
            sprite_put(x, y, 1, 15);
#else
        if (bullet->x >= 0 && bullet->x <= FIELD_MAX_X && bullet->y >= 0 &&
            bullet->y <= FIELD_MAX_Y)
            sprite_put(bullet->x, bullet->y, 1, 15);
#endif
    }
}

int32_t claim_result(void)
{
    return fold_bytes(sprite_queue, sprite_next);
}
