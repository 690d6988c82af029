/* Our 68000 and MAME's play the same frames of the same ROM, flat out. */
#include <time.h>

#include "bench/crosscheck/check.h"

enum { RACE_CYCLES = 100000000 };

/* Processor time, as MAME's is, so that other work on the machine counts against neither. */
static double thread_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

bool check_speed(Check *check, SpeedResult *result, GError **error)
{
    PlayOrder order = check->order;
    order.flat_out = true;
    order.reserve = 0;
    g_autoptr(Play) play = play_new(&order, error);
    g_autoptr(Guest) guest = play != NULL ? rom_start(play->rom, &play->stage, error) : NULL;
    if (guest == NULL)
        return false;
    Boot boot = {check->rig, play->rom, &play->stage, BOOT_TO_RACE, .frames = 0};
    uint64_t total = 0, cycles;
    double start = thread_seconds();
    for (; total < RACE_CYCLES; total += cycles, boot.frames++) {
        if (!rom_play_frame(guest, &cycles, error))
            return false;
    }
    result->ours = (double)total / (thread_seconds() - start) / 1e6;
    boot.cycles = (double)total;
    g_autoptr(Recording) recording = boot_and_record(&boot, error);
    if (recording == NULL)
        return false;
    result->theirs = (double)total / recording->seconds / 1e6;
    return true;
}
