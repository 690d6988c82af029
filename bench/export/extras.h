/* An export's third file: C that stands between the game and any pool, for a margin, pictures by
 * angle, animation and SGDK's sprite engine. Its text is in extras/. */
#ifndef EXPORT_EXTRAS_H
#define EXPORT_EXTRAS_H

#include "bench/export/export.h"

#define EXTRAS_ENDING "_extras.c"

/* Gives the machine that margin, or leaves it its own for NULL. */
bool extras_take_margin(Machine *machine, const char *margin, GError **error);

/* A machine whose sprite records have the margin off the screen. */
typedef struct {
    Machine machine;
    Board board;
    SpriteLayout records;
} MovedMachine;

/* Builds a pool that writes the video chip's own records again, for `moved`, which this fills in
 * and which must outlast the subject. */
bool extras_move_origin(Subject *subject, MovedMachine *moved, GError **error);

bool extras_are_wanted(const ExportOrder *order);

/* Appends the macros that the texts in extras/ depend on. */
void extras_append_settings(const ExportOrder *order, GString *text);

/* Appends the file's code, under the exported `names`. Then it changes those of them that the code
 * has taken over, so that they suit the pool's own source. */
bool extras_append(const ExportOrder *order, GHashTable *names, GString *text, GError **error);

/* Builds the file in `folder`, which has the header, and adds its size to the export's. */
bool extras_try_out(const ExportOrder *order, const char *folder, Export *export, GError **error);

#endif
