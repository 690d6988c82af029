/* A pool as one header and one source file, for a game to build with its own tools.
 *
 *     ExportOrder order = {subject, "enemy", &tables, 2, .object = pool, ...};
 *     g_autoptr(Export) export = export_new(&order, &error);
 *
 * The source file has the pool, its tables, and sprite_put if the pool calls that. With `places`,
 * the two files are that source's built bytes, and a list of their entries for any assembler.
 */
#ifndef EXPORT_H
#define EXPORT_H

#include "bench/export/kinds.h"

/* Where a built export lies. */
typedef struct {
    Range rom, ram;
} Places;

/* Another export in the same folder, and in the same form. */
typedef struct {
    const char *prefix; /* interned */
    int capacity;
    Places places;
    bool has_links; /* in its sprite records */
} Neighbour;

typedef struct {
    const Subject *subject;
    const char *prefix;
    const KindTables *tables; /* NULL for display code */
    int kinds;                /* how many of the tables' kinds are in use */
    const Script *script;     /* that a built export is checked with */
    const Places *places;     /* the starts of a built export; NULL for a source */
    const GArray *neighbours; /* of Neighbour */
    const Kinds *looks;       /* the kinds again, with all their pictures */
    bool animates, is_for_sgdk;
    const Object *object; /* the pool or the display code, as it was measured */
    int capacity;         /* for display code, that of all the pools */
    bool omits_colons;    /* in a built export's list */
    int sprite_table; /* where display code keeps the chip's table in VRAM; 0 for the usual place */
} ExportOrder;

typedef struct {
    char *name;
    GString *text;
} ExportedFile;

typedef struct {
    ExportedFile header, source;   /* or the .inc and the .bin */
    ExportedFile extras;           /* empty if none are wanted */
    uint32_t rom_bytes, ram_bytes; /* tables included */
    const Object *object;          /* of the source */
    Places places;                 /* if it is built */
} Export;

/* It is an error if the result does not build. */
Export *export_new(const ExportOrder *order, GError **error);
void export_free(Export *export);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Export, export_free)

/* The rest is for making the other kinds of export. */
Export *export_empty(const char *prefix, const char *header_ending, const char *source_ending);

/* The first line of each file. */
char *export_title(const char *what);

/* Given the header's text with @TITLE@ in it, adds the source, and builds that. */
bool export_finish(const ExportOrder *order, GHashTable *names, const char *title, Export *export,
                   GError **error);

#endif
