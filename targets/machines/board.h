/* The hardware behind a machine profile, which names one with its `board` key. Each has a folder
 * beside this file, and a place in the list in board.c. */
#ifndef BOARD_H
#define BOARD_H

#include "targets/machines/file_format.h"
#include "targets/machines/memory.h"
#include "targets/machines/sprite_chip.h"
#include "targets/machines/sprite_table.h"
#include "targets/machines/sprites.h"

typedef struct Banks Banks;

/* A video or sound chip, or the like. It takes writes, and answers that it is ready. */
typedef struct {
    const char *name; /* NULL ends a list */
    Range addresses;
    bool is_memory;   /* it reads back what was written */
    uint16_t answer;  /* otherwise this; on a 16-bit bus, the word */
    uint16_t toggles; /* bits that flip at every third read, so that a wait for either state ends */
    uint16_t (*more_bits)(const Banks *banks); /* that depend on the variant or the time */
    const char *caution; /* for one that is not simply ready: what a user of it is told */
} Device;

typedef struct {
    uint32_t address;
    const char *name;
} BiosEntry;

/* A system ROM at address 0, which sets up its work area and then starts a cartridge. */
typedef struct {
    const char *path, *package;
    uint32_t size;
    Range work_area;
    const FileFormat *cartridge_format;
    uint8_t cartridge_header[16]; /* of an empty cartridge, which follows the BIOS in memory */
    uint32_t cartridge_entry;     /* that the header names */
    const BiosEntry *entries;     /* by address; a NULL name ends them */
} Bios;

/* What a running board can switch into the CPU's view. */
struct Banks {
    Memory memory;
    const char *variant; /* of the board; may be NULL */
    Range rom;
    Cartridge cartridge;
    const uint8_t *bios;
    const uint8_t *under_bios; /* the program's bytes at the BIOS's addresses; NULL if none */
    /* The rest is for the hooks' own use. */
    uint32_t selection;
    uint16_t in_view[4];
    uint8_t *save_ram; /* freed with the board */
};

/* A board's mappers and slots. Any hook may be NULL. Those that give a bool give false for an
 * access that is not theirs. */
typedef struct {
    void (*reset)(Banks *banks);
    bool (*read)(Banks *banks, uint32_t address, int size, uint32_t *value);
    bool (*write)(Banks *banks, uint32_t address, int size, uint32_t value);
    bool (*read_port)(const Banks *banks, uint8_t port, uint8_t *value);
    void (*write_port)(Banks *banks, uint8_t port, uint8_t value);
    /* Brings a function of the game into view, as its caller would have. */
    void (*before_call)(Banks *banks, uint32_t entry);
    /* For a cartridge with `bank_bytes`. Banks are numbered as the game numbers them; -1 is none.
     */
    int (*bank_at)(const Banks *banks, uint32_t address);
    bool (*select_bank)(Banks *banks, uint32_t address, int bank, GError **error);
} Switching;

/* One ROM runs on all of a board's variants. */
typedef struct {
    const char *const *variants; /* what the `board` key calls it, the usual name first */
    const Cpu *cpu;
    Range ram;
    Range mirrors;                /* of the RAM */
    Range linked_rom, linked_ram; /* where code that is built here goes, if it fits */
    bool loses_tas_writes;
    const Device *devices, *ports; /* either may be NULL */
    Switching switching;
    const Bios *bios;                 /* may be NULL */
    const FileFormat *const *formats; /* NULL ends them */
    bool takes_intel_hex;

    const SpriteLayout *sprites; /* the records that a pool writes */
    const char *later_variant;   /* whose video chip takes them as `later_sprites`; or NULL */
    const SpriteLayout *later_sprites;
    const SpriteLayout *chip_sprites; /* the video chip's own, if they differ */
    const SpriteChip *sprite_chip;
    const SpriteTable *sprite_table; /* NULL if display code cannot be run for it */
    bool prefers_flat_assembly;      /* its users' assemblers do not take GNU's syntax */

    uint32_t system_entries[2]; /* of a disk system that we lack; 0 for none */
    /* What a [stubs] line calls the system call that a trap or an entry makes, or NULL. */
    char *(*name_system_call)(uint16_t opcode, const Registers *registers);
    const char *system_call_names; /* a pattern that matches them all */
} Board;

extern const Board *const boards[]; /* NULL ends them */

/* `variant`, if not NULL, gets the name as the board spells it. */
const Board *board_named(const char *name, const char **variant, GError **error);

#endif
