/* An image running on an emulated CPU.
 *
 *     g_autoptr(Guest) guest = guest_new(image, &error);
 *     CallResult result;
 *     if (guest_call(guest, image_address(image, "routine"), &result, &error))
 *         printf("%" PRIu64 " cycles\n", result.cycles);
 */
#ifndef GUEST_H
#define GUEST_H

#include "targets/image.h"

enum { ACCESS_NONE = 0, ACCESS_READ = 1, ACCESS_WRITE = 2 };

/* One instruction that has just run. */
typedef struct {
    uint32_t pc, cycles;
    uint32_t next_pc, next_sp;
} Step;

typedef struct {
    void (*on_step)(void *context, const Step *step); /* NULL to run at full speed */
    void *context;
} Observer;

typedef struct {
    uint32_t entry;
    Range stack;
    uint64_t cycle_limit;
    Observer observer;
} Call;

typedef struct {
    uint64_t cycles;    /* from the first instruction through the return */
    uint32_t value;     /* d0; on the Z80, HL then DE */
    uint8_t byte_value; /* where a one-byte result is: d0 or A */
} CallResult;

typedef enum {
    FAULT_OTHER,
    FAULT_READ,
    FAULT_WRITE,
    FAULT_ODD_ACCESS,
    FAULT_STACK_POINTER,
    FAULT_RUNAWAY,
    FAULT_CONVENTION, /* found at the return, so there is no instruction to blame */
} FaultKind;

typedef struct {
    FaultKind kind;
    const char *cause; /* for FAULT_OTHER, FAULT_ODD_ACCESS and FAULT_CONVENTION */
    uint32_t pc, address, sp;
} Fault;

/* What a CPU provides. */
typedef struct {
    void *(*open)(const Machine *machine);
    void (*close)(void *cpu);
    void (*map)(void *cpu, Range range, unsigned access);
    void (*write)(void *cpu, uint32_t address, const void *bytes, size_t size);
    void (*read)(void *cpu, uint32_t address, void *bytes, size_t size);
    bool (*call)(void *cpu, const Call *call, CallResult *result, Fault *fault);
} Emulator;

typedef struct {
    const Image *image;
    const Emulator *emulator;
    void *cpu;
    uint64_t cycle_limit; /* of one call */
    Observer observer;
} Guest;

/* Loads the image and runs its start-up code. */
Guest *guest_new(const Image *image, GError **error);
void guest_free(Guest *guest);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Guest, guest_free)

/* Calls a function that takes no arguments. A fault, or a return that breaks the calling
 * convention, is an ERROR_WRONG_CODE that gives the cause and the place. */
bool guest_call(Guest *guest, uint32_t entry, CallResult *result, GError **error);

/* How far into the heap anything has been written. */
uint32_t guest_heap_used(const Guest *guest);

/* The harness's own access, whatever the permissions. */
static inline void guest_write(Guest *guest, uint32_t address, const void *bytes, size_t size)
{
    guest->emulator->write(guest->cpu, address, bytes, size);
}

static inline void guest_read(const Guest *guest, uint32_t address, void *bytes, size_t size)
{
    guest->emulator->read(guest->cpu, address, bytes, size);
}

#endif
