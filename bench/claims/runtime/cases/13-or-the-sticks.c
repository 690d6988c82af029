/* claim-title: ORing two stick codes is a safe way to merge them
 * claim-note: An input is 9 times the keys' code plus the joystick's, and the result is the
 *     direction taken: 0 none, 1 up, then clockwise to 8. With its table padded to 16 rows the OR
 *     never reads out of bounds. What is on trial is where it steers.
 * claim-variants: or, direction
 * claim-expects: or agrees with direction
 * claim-inputs: 81
 */
#include "claim.h"

uint8_t keys, stick, row;

void claim_prepare(uint16_t input)
{
    keys = input / 9;
    stick = input % 9;
}

#ifdef VARIANT_DIRECTION
/* Up is 1, down 2, left 4 and right 8. Opposites cancel. */
static const uint8_t buttons_of_code[9] = {0, 1, 9, 8, 10, 2, 6, 4, 5};
static const uint8_t code_of_buttons[16] = {0, 1, 5, 0, 7, 8, 6, 7, 3, 2, 4, 3, 0, 1, 5, 0};
#endif

void claim_run(void)
{
#ifdef VARIANT_DIRECTION
    row = code_of_buttons[buttons_of_code[keys] | buttons_of_code[stick]];
#else
    row = keys | stick;
#endif
}

/* Rows 9 to 15 stand still. */
int32_t claim_result(void)
{
    return row < 9 ? row : 0;
}
