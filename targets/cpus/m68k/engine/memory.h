/* The guest's view of memory: checked accesses for executors, unchecked ones for handlers. */
#ifndef M68K_MEMORY_H
#define M68K_MEMORY_H

#include <arpa/inet.h>
#include <string.h>

#include "targets/cpus/m68k/engine/cpu.h"

/* DECODED stands beside a byte's permissions while an Op depends on that byte. */
enum { READ_WRITE = M68K_READ | M68K_WRITE, DECODED = 4 };

uint32_t m68k_load(M68k *cpu, uint32_t address, int size);
void m68k_store(M68k *cpu, uint32_t address, uint32_t value, int size);
void m68k_push(M68k *cpu, uint32_t value);
uint32_t m68k_pop(M68k *cpu, int size);

/* A read whose value the 68000 throws away: it must be even, but need not be mapped. */
void m68k_dummy_read(M68k *cpu, uint32_t address, int size);

INLINE uint32_t read_big_endian(const uint8_t *bytes, int size)
{
    uint16_t word;
    uint32_t long_word;
    if (size == BYTE)
        return *bytes;
    if (size == WORD) {
        memcpy(&word, bytes, WORD);
        return ntohs(word);
    }
    memcpy(&long_word, bytes, LONG);
    return ntohl(long_word);
}

/* Whether an access is aligned, allowed, does not wrap and changes no decoded code. */
INLINE bool is_plain(const M68k *cpu, uint32_t address, int size, unsigned access)
{
    uint32_t each_byte = htonl(0x01010101U << 8 * (LONG - size)), found;
    uint32_t examined = access & M68K_WRITE ? access | DECODED : access;
    if (RARELY(size != BYTE && address & 1))
        return false;
    memcpy(&found, cpu->access + (address & ADDRESS_MASK), sizeof found);
    return !RARELY((found & examined * each_byte) != access * each_byte);
}

INLINE uint32_t load_plain(const M68k *cpu, uint32_t address, int size)
{
    return read_big_endian(cpu->memory + (address & ADDRESS_MASK), size);
}

INLINE void store_plain(M68k *cpu, uint32_t address, uint32_t value, int size)
{
    uint8_t *bytes = cpu->memory + (address & ADDRESS_MASK);
    uint16_t word = htons(value);
    uint32_t long_word = htonl(value);
    if (size == BYTE)
        *bytes = value;
    else if (size == WORD)
        memcpy(bytes, &word, WORD);
    else
        memcpy(bytes, &long_word, LONG);
}

INLINE bool push_if_plain(M68k *cpu, uint32_t value)
{
    uint32_t sp = cpu->state.r[SP] - LONG;
    if (!is_plain(cpu, sp, LONG, M68K_WRITE))
        return false;
    cpu->state.r[SP] = sp;
    store_plain(cpu, sp, value, LONG);
    return true;
}

#endif
