#ifndef MATHS_H
#define MATHS_H

/* In 64ths. A full turn is 256. */
short sine(unsigned char angle);

/* Rounds down. */
unsigned short square_root(unsigned long number);

#endif
