#ifndef M68K_EMULATOR_H
#define M68K_EMULATOR_H

#include "targets/guest.h"

extern const Emulator m68k_emulator;

#endif
