/* claim-title: One unsigned compare equals two signed ones, and is faster
 * claim-note: A call tests 8 coordinates against both edges. All 65,536 values are checked, and 0
 *     to 191, which are inside every field, are timed.
 * claim-variants: signed, unsigned
 * claim-expects: unsigned agrees with signed, unsigned < signed
 * claim-inputs: 65536
 * claim-timed: 192
 */
#include "claim.h"

enum { COUNT = 8 };

typedef struct {
    int16_t x;
    uint8_t is_freed;
} Bullet;

Bullet bullets[COUNT], *newest;

void claim_prepare(uint16_t input)
{
    newest = &bullets[input % COUNT];
    newest->x = (int16_t)input;
    newest->is_freed = 0;
}

void claim_run(void)
{
    for (Bullet *bullet = bullets; bullet != bullets + COUNT; bullet++) {
#ifdef VARIANT_UNSIGNED
        if ((uint16_t)bullet->x > FIELD_MAX_X)
            bullet->is_freed = 1;
#else
        if (bullet->x < 0 || bullet->x > FIELD_MAX_X)
            bullet->is_freed = 1;
#endif
    }
}

int32_t claim_result(void)
{
    return newest->is_freed;
}
