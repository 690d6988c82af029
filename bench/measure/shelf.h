/* The latest scripts that a pool has passed. The next pool with the same rules needs neither a
 * script of its own, nor the model's sprites worked out again. Any thread may use a shelf. */
#ifndef SHELF_H
#define SHELF_H

#include "bench/measure/judge.h"
#include "bench/measure/plan.h"

typedef struct {
    const Subject *subject; /* must outlast the shelf */
    const Scenario *scenario;
    int frames, asked;
} ShelfKey;

typedef struct {
    ShelfKey key;
    Script *script;
    Trial *passed;
} Shelved;

typedef struct Shelf Shelf;

Shelf *shelf_new(void);
void shelf_free(Shelf *shelf);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Shelf, shelf_free)

/* NULL if it is not there. What is returned stays until it is released. */
Shelved *shelf_find(Shelf *shelf, ShelfKey key);
void shelved_release(Shelved *shelved);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Shelved, shelved_release)

/* Takes over the script and the trial. */
void shelf_add(Shelf *shelf, Shelved shelved);

/* Whether the two get the same script from any scenario, and must do the same with it. */
bool subjects_share_scripts(const Subject *a, const Subject *b);

#endif
