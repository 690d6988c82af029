/* claim-title: A pointer to a struct beats passing char and short arguments
 * claim-note: A call fires 8 bullets, each with two shorts and two chars. The caller's cost is
 *     included: it fills in the struct for each one, as the tutorials' macro does.
 * claim-variants: values, struct
 * claim-expects: struct < values
 * claim-inputs: 64
 */
#include "claim.h"

enum { COUNT = 8 };

SpawnArguments enemy, fired[COUNT], *next;

#ifdef VARIANT_STRUCT
NOT_INLINED void fire(const SpawnArguments *arguments)
{
    SpawnArguments *bullet = next++;
    bullet->x = arguments->x;
    bullet->y = arguments->y;
    bullet->type = arguments->type;
    bullet->angle = arguments->angle;
}
#else
NOT_INLINED void fire(int16_t x, int16_t y, uint8_t type, uint8_t angle)
{
    SpawnArguments *bullet = next++;
    bullet->x = x;
    bullet->y = y;
    bullet->type = type;
    bullet->angle = angle;
}
#endif

void claim_prepare(uint16_t input)
{
    enemy.x = input * 5 - 20;
    enemy.y = 100 - input * 2;
    enemy.type = input % 8 + 1;
    next = fired;
}

void claim_run(void)
{
    for (uint8_t angle = 0; angle != 16 * COUNT; angle += 16) {
#ifdef VARIANT_STRUCT
        SpawnArguments arguments = {enemy.x, enemy.y, enemy.type, angle};
        fire(&arguments);
#else
        fire(enemy.x, enemy.y, enemy.type, angle);
#endif
    }
}

int32_t claim_result(void)
{
    return fold_bytes(fired, next);
}
