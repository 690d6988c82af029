/* Memory, its permissions and the bus. Addresses wrap, for the guest and the host alike. */
#include <string.h>

#include "targets/cpus/z80/engine/cpu.h"

static size_t length_before_wrap(uint16_t address, size_t size)
{
    size_t room = MEMORY_SIZE - address;
    return size < room ? size : room;
}

/* Drops the handlers that were chosen from these bytes, which do not wrap. */
static void forget_code_in(Z80 *cpu, size_t address, size_t size)
{
    for (size_t at = address, end = address + size; at < end; at++) {
        for (uint64_t eight; at + sizeof eight < end; at += sizeof eight) {
            memcpy(&eight, cpu->barriers + at, sizeof eight);
            if (eight & DECODED * UINT64_C(0x0101010101010101))
                break;
        }
        if (cpu->barriers[at] & DECODED) {
            cpu->barriers[at] &= ~DECODED;
            cpu->handlers[at] = cpu->handlers[(uint16_t)(at - 1)] = NULL;
        }
    }
}

void z80_map(Z80 *cpu, uint16_t address, size_t size, unsigned access)
{
    for (size_t done = 0, length; done < size; done += length, address = 0) {
        length = length_before_wrap(address, size - done);
        /* An instruction that starts just before them may have its operands among them. */
        size_t before = address < LONGEST_INSTRUCTION ? address : LONGEST_INSTRUCTION - 1;
        forget_code_in(cpu, address - before, before + length);
        memset(cpu->barriers + address, ~access & (UNREADABLE | UNWRITABLE), length);
    }
}

void z80_write(Z80 *cpu, uint16_t address, const void *bytes, size_t size)
{
    for (size_t done = 0, length; done < size; done += length, address = 0) {
        length = length_before_wrap(address, size - done);
        forget_code_in(cpu, address, length);
        memcpy(cpu->memory + address, (const uint8_t *)bytes + done, length);
    }
}

void z80_read(const Z80 *cpu, uint16_t address, void *bytes, size_t size)
{
    for (size_t done = 0, length; done < size; done += length, address = 0) {
        length = length_before_wrap(address, size - done);
        memcpy((uint8_t *)bytes + done, cpu->memory + address, length);
    }
}

bool z80_ask_bus(Z80 *cpu, Z80Transfer transfer, uint16_t address, uint8_t *byte)
{
    static const Z80Cause causes[] = {[Z80_FETCH] = Z80_FORBIDDEN_FETCH,
                                      [Z80_LOAD] = Z80_FORBIDDEN_LOAD,
                                      [Z80_STORE] = Z80_FORBIDDEN_STORE,
                                      [Z80_INPUT] = Z80_FORBIDDEN_INPUT,
                                      [Z80_OUTPUT] = Z80_FORBIDDEN_OUTPUT};
    if (cpu->bus && cpu->bus(cpu->bus_context, transfer, address, byte))
        return true;
    cpu->stop = (Z80Stop){.cause = causes[transfer], .address = address};
    return false;
}

bool z80_load(Z80 *cpu, Z80Transfer transfer, uint16_t address, int size, unsigned *value)
{
    *value = 0;
    for (int i = 0; i < size; i++, address++) {
        uint8_t byte = cpu->memory[address];
        if (cpu->barriers[address] & UNREADABLE && !z80_ask_bus(cpu, transfer, address, &byte))
            return false;
        *value |= byte << 8 * i;
    }
    return true;
}

/* The bus goes first, so that a fault leaves no half of a word behind in memory. */
bool z80_store(Z80 *cpu, uint16_t address, int size, bool pushed, unsigned value)
{
    bool served[2] = {false, false};
    for (int turn = 0; turn < size; turn++) {
        int i = pushed ? size - 1 - turn : turn;
        uint8_t byte = value >> 8 * i;
        served[i] = cpu->barriers[(uint16_t)(address + i)] & UNWRITABLE;
        if (served[i] && !z80_ask_bus(cpu, Z80_STORE, address + i, &byte))
            return false;
    }
    for (int i = 0; i < size; i++)
        if (!served[i])
            z80_write(cpu, address + i, &(uint8_t){value >> 8 * i}, 1);
    return true;
}
