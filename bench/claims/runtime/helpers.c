#include "claim.h"

int32_t fold_bytes(const void *start, const void *end)
{
    uint32_t result = 0;
    for (const uint8_t *byte = start; byte != end; byte++)
        result = (result << 5) + result + *byte + 1;
    return (int32_t)result;
}

/* On an emulated CPU the harness can only call functions that take no arguments. */
void harness_next_input(void)
{
    static uint16_t input;
    claim_prepare(input++);
}
