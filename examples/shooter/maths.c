#include "maths.h"

short sine(unsigned char angle)
{
    static const unsigned char half_turn[16] = {0,  12, 24, 36, 45, 53, 59, 63,
                                                64, 63, 59, 53, 45, 36, 24, 12};
    short height = half_turn[angle / 8 % 16];
    return angle < 128 ? height : -height;
}

/* Long division, for one bit of the root at a time. */
unsigned short square_root(unsigned long number)
{
    unsigned long root = 0;
    for (unsigned long bit = 1UL << 30; bit != 0; bit >>= 2) {
        unsigned long trial = root + bit;
        root >>= 1;
        if (number >= trial) {
            number -= trial;
            root += bit;
        }
    }
    return root;
}
