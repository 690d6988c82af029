#include "bench/measure/shelf.h"

enum { SHELF_SCRIPTS = 64, SHELF_EVENTS = 400000 }; /* about 30 MB */

struct Shelf {
    GMutex lock;
    GQueue entries; /* of Shelved, the last used first */
    size_t events;
};

Shelf *shelf_new(void)
{
    Shelf *shelf = g_new0(Shelf, 1);
    g_mutex_init(&shelf->lock);
    return shelf;
}

static void clear_shelved(gpointer shelved)
{
    trial_free(((Shelved *)shelved)->passed);
    script_free(((Shelved *)shelved)->script);
}

void shelved_release(Shelved *shelved)
{
    g_atomic_rc_box_release_full(shelved, clear_shelved);
}

void shelf_free(Shelf *shelf)
{
    g_queue_clear_full(&shelf->entries, (GDestroyNotify)shelved_release);
    g_mutex_clear(&shelf->lock);
    g_free(shelf);
}

static bool follows_the_model(const Subject *subject)
{
    return !subject->build.has_own_motion && subject->image->game == NULL;
}

bool subjects_share_scripts(const Subject *a, const Subject *b)
{
    return a->machine == b->machine && rules_equal(&a->rules, &b->rules) &&
           a->build.for_checking == b->build.for_checking && follows_the_model(a) &&
           follows_the_model(b);
}

Shelved *shelf_find(Shelf *shelf, ShelfKey key)
{
    g_autoptr(GMutexLocker) held G_GNUC_UNUSED = g_mutex_locker_new(&shelf->lock);
    for (GList *link = shelf->entries.head; link != NULL; link = link->next) {
        const ShelfKey *other = &((Shelved *)link->data)->key;
        if (other->asked == key.asked && other->frames == key.frames &&
            other->scenario == key.scenario &&
            subjects_share_scripts(other->subject, key.subject)) {
            g_queue_unlink(&shelf->entries, link);
            g_queue_push_head_link(&shelf->entries, link);
            return g_atomic_rc_box_acquire((Shelved *)link->data);
        }
    }
    return NULL;
}

void shelf_add(Shelf *shelf, Shelved shelved)
{
    g_autoptr(GMutexLocker) held G_GNUC_UNUSED = g_mutex_locker_new(&shelf->lock);
    g_queue_push_head(&shelf->entries, g_atomic_rc_box_dup(sizeof shelved, &shelved));
    shelf->events += shelved.script->events->len;
    while (shelf->events > SHELF_EVENTS || shelf->entries.length > SHELF_SCRIPTS) {
        g_autoptr(Shelved) oldest = g_queue_pop_tail(&shelf->entries);
        shelf->events -= oldest->script->events->len;
    }
}
