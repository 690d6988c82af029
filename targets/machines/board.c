#include "targets/machines/board.h"

#include "support/names.h"

extern const Board x68000_board, megadrive_board, msx_board;
const Board *const boards[] = {&x68000_board, &megadrive_board, &msx_board, NULL};

const Board *board_named(const char *name, const char **variant, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(0, NULL, true);
    for (size_t i = 0; boards[i] != NULL; i++) {
        for (const char *const *known = boards[i]->variants; *known != NULL; known++) {
            g_ptr_array_add(names, (gpointer)*known);
            if (g_ascii_strcasecmp(name, *known) != 0)
                continue;
            if (variant != NULL)
                *variant = *known;
            return boards[i];
        }
    }
    fail_unknown(error, "board", name, (const char *const *)names->pdata);
    return NULL;
}
