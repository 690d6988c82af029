/* Emulators of whole machines, written by others, run headless on our ROMs.
 *
 *     RomRun run = {emulation, rom, &stage, RUN_TO_RECORD};
 *     g_autoptr(RomRecord) record = rom_run(&run, &error);
 *
 * Each prints lines of one form, by way of a script in runtime/ or of the ROM itself. It runs in
 * a scratch home with a time limit, and is ended as soon as it has said enough.
 */
#ifndef FULL_EMULATOR_H
#define FULL_EMULATOR_H

#include "targets/games/rom/rom.h"

typedef struct RomRun RomRun;

struct FullEmulator {
    const char *name, *program, *packages;
    const char *override; /* the environment variable that names another build of it */
    const char *version_option;
    double tolerance; /* of a frame's cycles, as a share */
    int timer_slack;  /* cycles by which one timed call may be off */
    bool has_no_wait_states;
    bool can_race; /* its script serves RUN_TO_RACE */
    /* Writes the ROM and whatever else it needs in the launch's folder, and adds its arguments. */
    bool (*prepare)(const RomRun *run, GBytes *rom, Launch *launch, GError **error);
    /* The same for any game. NULL if it cannot be scripted. */
    bool (*prepare_game)(const PlaySetup *setup, Launch *launch, GError **error);
};

extern const FullEmulator mame_emulator, blastem_emulator, openmsx_emulator;

/* Such as "0.251". Interned. */
const char *emulator_version(const FullEmulator *emulator, GError **error);

/* Fails, naming the package, if the emulator is not installed. */
bool emulator_check(const FullEmulator *emulator, GError **error);

typedef enum {
    RUN_TO_RECORD,     /* the stage's frames, and its calls if it runs flat out */
    RUN_TO_RACE,       /* the processor time that `frames` frames take */
    RUN_TO_PHOTOGRAPH, /* the screen after about `frames` frames */
} RomRunPurpose;

struct RomRun {
    const Emulation *emulation;
    const Rom *rom;
    const Stage *stage;
    RomRunPurpose purpose;
    int frames;
    double cycles; /* roughly what the frames take, for telling when the game has hung */
    /* If the platform has a player: for each frame, a digit for the direction of the keys and one
     * for the joystick's. */
    const char *inputs;
    int screen_period; /* one recorded frame in so many has its screen; 0 for none. MAME only. */
};

typedef struct {
    int width, height;
    uint32_t pixels[]; /* 0xRRGGBB, under a byte that means nothing */
} Screen;

typedef struct {
    int refreshes;     /* that it took */
    GByteArray *queue; /* as it left it; NULL if the emulator could not say */
    Screen *screen;    /* its last refresh, which shows the frame before it; or NULL */
} RecordedFrame;

typedef struct {
    GArray *frames;  /* of RecordedFrame; too few if the game crashed or hung */
    GArray *calls;   /* of int: the cycles of each, in order */
    int lost_writes; /* to video memory, for being too fast */
    double seconds;
    GBytes *picture; /* a PNG file */
} RomRecord;

RomRecord *rom_run(const RomRun *run, GError **error);
void rom_record_free(RomRecord *record);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RomRecord, rom_record_free)

/* The emulated time after which a game that has not finished is taken to have hung. */
int rom_run_seconds(const RomRun *run);

#endif
