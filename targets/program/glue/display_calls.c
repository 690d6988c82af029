/* The game's side of each call to display code. They are counted as caller.c's are. */
#include "display/display.h"

#define CALL(name)                                                                                 \
    void harness_##name(void);                                                                     \
    void harness_##name(void)                                                                      \
    {                                                                                              \
        name();                                                                                    \
        __asm__("nop");                                                                            \
    }

CALL(display_init)
CALL(display_begin)
CALL(display_keep)
CALL(display_end)
CALL(display_show)
