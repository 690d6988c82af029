/* For platforms whose ROMs start with runtime/boot.m68k.S. */
#ifndef BOOT_M68K_H
#define BOOT_M68K_H

#include "targets/games/rom/rom.h"

/* Motorola's figures for taking an interrupt, addq.b to an absolute address, and rte. */
enum { M68K_COUNT_CYCLES = 20, M68K_BLANK_CYCLES = 44 + M68K_COUNT_CYCLES + 20 };

static inline uint8_t *store_long(uint8_t *to, uint32_t value)
{
    return cpu_store(&m68k_cpu, to, value, 4);
}

static inline uint8_t *store_reset_vectors(const Image *image, uint8_t *to)
{
    return store_long(store_long(to, image->stack.end), image_address(image, "boot"));
}

#endif
