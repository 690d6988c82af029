/* Any game, played once on a full emulator by a script that takes orders and tells what it sees.
 *
 *     g_autoptr(Playthrough) playthrough = playthrough_start(&setup, (PlayPurpose){0}, &error);
 *     Observation seen;
 *     while (playthrough_next(playthrough, &seen, &error) && seen.kind != SEEN_END)
 *         ...
 *
 * Orders may be given at any time, and reach the script when it next asks for them, which is at
 * the same point of the game on every run. Times are the CPU's cycles since the game started.
 *
 * An order is a line of words, and so is an observation: its name, its time and its numbers.
 */
#ifndef PLAYTHROUGH_H
#define PLAYTHROUGH_H

#include "targets/games/emulators/full_emulator.h"
#include "targets/program/game/live.h"

typedef struct {
    int refresh;
    guint button;
    bool is_down;
} Press;

/* It is made at a refresh, so that every play has it, whichever loops were known by then. */
typedef struct {
    Variable variable;
    uint32_t bits; /* those of the variable's mask, where they go */
    int refresh;   /* or -1 for each */
} Write;

/* The game, and how it is played. Paths may be NULL, and lists end with NULL or are NULL. */
struct PlaySetup {
    const Machine *machine;
    const Platform *platform;
    const Emulation *emulation;
    const char *model;
    const char *game;
    GBytes *contents; /* of the game, which may be rebuilt between two plays */
    const char *mapper, *system_roms;
    const char *const *disks, *const *options;
    const char *arguments;      /* of a program that a disk system starts */
    const char *const *drivers; /* the programs that it runs first */
    const char *booted;         /* the folder of a machine that is about to start the program */
    const char *state, *recording;
    GPtrArray *buttons; /* of names */
    GArray *presses;    /* of Press */
    GArray *writes;     /* of Write; may be NULL */
    Live live;          /* not a LIVE_CALL; its place is at `live_address` */
    uint32_t live_address;
    int refreshes;
    bool is_all_in_states; /* there is no disk or recording, which a rewind would not take back */
};

/* The cycles in a second of play: the profile's clock. */
int play_clock_hz(const PlaySetup *setup);

typedef struct {
    uint32_t address;
    uint32_t code; /* the four bytes there, the first of them highest; they tell banks apart */
    uint32_t rest; /* the next four, on a CPU whose instructions can be longer */
    int bank;      /* of a traced step: one more than the cartridge's bank there, or 0 */
} TracedInstruction;

/* Its target is cut to the bits that reach the bus, as a trace's addresses are. */
Decoded traced_decode(const Cpu *cpu, TracedInstruction instruction);

/* A loop, or an instruction that halts, in which a game may wait. */
typedef struct {
    GArray *entries; /* of TracedInstruction: idle from any of them to an interrupt or an exit */
    GArray *exits;   /* of uint32_t */
    bool halts;
    bool returns; /* it may also leave for the address on top of the stack */
} WaitCode;

typedef enum {
    SEEN_REFRESH,   /* period, whether the screen is on, PC */
    SEEN_IDLE,      /* wait, live bullets (unchecked) or -1 */
    SEEN_INTERRUPT, /* as it is taken */
    SEEN_LEAVE,     /* wait */
    /* Before it runs: PC, code, rest, SP, the pointer at SP, and bank. In a probe the last two
     * are a sum of the registers and whether it is the BIOS's, and the time means nothing. */
    SEEN_STEP,
    SEEN_PASS,    /* main loop, live bullets or -1 */
    SEEN_VALUE,   /* variable, and its bytes as a number at the pass that follows; no time */
    SEEN_REACHED, /* address, bank */
    SEEN_KEPT,    /* a write, the first time that it read back; no time */
    SEEN_SPRITES, /* size: so many bytes follow the line, and are the text */
    SEEN_SAVED,   /* the refresh of a state that can now be gone back to */
    SEEN_REWOUND, /* to such a state */
    SEEN_CHANGED, /* the picture is new */
    SEEN_UNKNOWN, /* a button that the machine lacks */
    SEEN_CRASH,   /* PC, and the cause as text */
    SEEN_EXIT,    /* the code that a program gave the disk system */
    SEEN_END,
} ObservationKind;

typedef struct {
    ObservationKind kind;
    int64_t time;
    int64_t values[6];
    const char *text; /* good until the next observation */
} Observation;

/* Of a SEEN_STEP. */
TracedInstruction observed_instruction(const Observation *observation);

typedef struct Playthrough Playthrough;

typedef struct {
    int save_every;       /* refreshes from one saved state to the next, or 0 */
    Playthrough *replays; /* the play whose states this one is to go back to, or NULL */
    bool skips; /* it plays only what is to be traced or photographed, from those states */
} PlayPurpose;

typedef struct {
    int from;      /* the refresh of a saved state */
    int refreshes; /* until SEEN_END */
    int percent;   /* of the CPU's true speed */
    bool probes;   /* every instruction outside the waits is a SEEN_STEP */
    /* At that time the game spins for that many cycles, as if it had more work. The spin is a jump
     * to itself, put on the game's stack. */
    int64_t hold_at, hold;
} Rewind;

Playthrough *playthrough_start(const PlaySetup *setup, PlayPurpose purpose, GError **error);
/* Ends the emulator. */
void playthrough_free(Playthrough *playthrough);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Playthrough, playthrough_free)

bool playthrough_next(Playthrough *playthrough, Observation *observation, GError **error);

/* For one that replays another, and is new or has come to a SEEN_END. */
bool playthrough_rewind(Playthrough *playthrough, Rewind rewind, GError **error);

/* An instruction whose `code` is 0 stands for whatever is at its address, in its bank. */
void playthrough_count_passes(Playthrough *playthrough, guint id, TracedInstruction instruction);
/* Variables are given in the order of their ids. */
void playthrough_read_at_passes(Playthrough *playthrough, guint id, const Variable *variable);
void playthrough_tell_when_reached(Playthrough *playthrough, uint32_t address);
/* The video chip's table is looked at once a refresh, and told of if it has changed. */
void playthrough_show_sprites(Playthrough *playthrough);
void playthrough_follow(Playthrough *playthrough, guint id, const WaitCode *wait);
void playthrough_drop(Playthrough *playthrough, guint id);
/* Windows are given in order. The steps may begin a refresh early, and end as late. */
void playthrough_trace(Playthrough *playthrough, int64_t from, int64_t to);
void playthrough_photograph(Playthrough *playthrough, int64_t time);

/* A PNG file, or NULL if the emulator could not draw. */
GBytes *playthrough_picture(const Playthrough *playthrough);

/* In any letter case. */
bool file_has_extension(const char *path, const char *extension);

#endif
