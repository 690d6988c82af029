/* An image running on an emulated CPU.
 *
 *     g_autoptr(Guest) guest = guest_new(image, &error);
 *     CallResult result;
 *     if (guest_call(guest, image_address(image, "routine"), &result, &error))
 *         printf("%" PRIu64 " cycles\n", result.cycles);
 */
#ifndef GUEST_H
#define GUEST_H

#include "targets/machines/memory.h"
#include "targets/program/guest/board_use.h"
#include "targets/program/guest/stub.h"

enum { DEFAULT_CYCLE_LIMIT = 50000000 };

typedef struct Guest Guest;

typedef struct {
    void (*on_step)(void *context, const Step *step); /* NULL to run at full speed */
    void *context;
    void (*on_call)(void *context, const Guest *guest); /* before each call; may be NULL */
    Tracer tracer; /* sees the same steps in batches, at much less cost */
} Observer;

/* These hold for each call until they are changed. */
typedef struct {
    uint64_t cycle_limit;
    Observer observer;
    const Inputs *inputs;    /* NULL for none */
    bool tolerates_breaches; /* of the calling convention */
    void (*on_stub)(void *context, const Guest *guest, const Stub *stub); /* may be NULL */
    void *stub_context;
    const Bus *devices; /* off a board: it serves other addresses and output ports; may be NULL */
} CallOptions;

typedef struct {
    uint64_t cycles;     /* from the first instruction through the return */
    Registers registers; /* after it; convention_result finds the value */
    const char *breach;  /* how it broke the calling convention, or NULL */
} CallResult;

/* Loads the image and runs its start-up code. */
Guest *guest_new(const Image *image, GError **error);
/* The same with the whole board around it, as a game's own code expects: all the RAM, the
 * devices and the BIOS. */
Guest *guest_new_on_board(const Image *image, GError **error);
/* Gives a built file the board's RAM and a stack. Call it before guest_new_on_board. */
void image_place_on_board(Image *image);
void guest_free(Guest *guest);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Guest, guest_free)

const Image *guest_image(const Guest *guest);
CallOptions *guest_options(Guest *guest);
/* What ended the last call. */
const Stop *guest_last_stop(const Guest *guest);

/* Calls a function. A fault, or a return that breaks the calling convention, is an ERROR_WRONG_CODE
 * that gives the cause and the place. */
bool guest_call(Guest *guest, uint32_t entry, CallResult *result, GError **error);

/* These four are for a guest on its board. */
bool guest_stub(Guest *guest, const Stub *stub, GError **error);
/* Runs the program from its own entry until it comes to this address. A wait for an interrupt ends
 * at once, and no interrupt comes. */
bool guest_boot(Guest *guest, uint32_t until, GError **error);
/* Stores a number as the guest's own code would, so it may also switch a bank. */
bool guest_store(Guest *guest, uint32_t address, uint32_t value, int size, GError **error);
const BoardUse *guest_board_use(const Guest *guest);

/* Here a bank is 1 more than the game's number for it, as in a Symbol, and 0 is none. */
int guest_bank_at(const Guest *guest, uint32_t address);
bool guest_select_bank(Guest *guest, uint32_t address, int bank, GError **error);

/* In an observer, they are those after the step that it was given. */
Registers guest_registers(const Guest *guest);
/* Likewise: false unless the next instruction is a comparison. */
bool guest_find_gap(const Guest *guest, Gap *gap);

/* How far into the heap anything has been written. */
uint32_t guest_heap_used(const Guest *guest);

Memory guest_memory(const Guest *guest);

/* Puts a jump at `from`, such as a BIOS's entry. */
void guest_redirect(Guest *guest, uint32_t from, uint32_t to);

#endif
