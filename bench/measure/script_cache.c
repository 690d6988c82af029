#include "bench/measure/script_cache.h"

enum { MOST_SCRIPTS = 64, MOST_EVENTS = 400000 }; /* about 30 MB */

struct ScriptCache {
    GMutex lock;
    GQueue entries; /* of CachedScript, the last used first */
    size_t events;
};

ScriptCache *script_cache_new(void)
{
    ScriptCache *cache = g_new0(ScriptCache, 1);
    g_mutex_init(&cache->lock);
    return cache;
}

static void clear_cached(gpointer cached)
{
    trial_free(((CachedScript *)cached)->passed);
    script_free(((CachedScript *)cached)->script);
}

void cached_script_release(CachedScript *cached)
{
    g_atomic_rc_box_release_full(cached, clear_cached);
}

void script_cache_free(ScriptCache *cache)
{
    g_queue_clear_full(&cache->entries, (GDestroyNotify)cached_script_release);
    g_mutex_clear(&cache->lock);
    g_free(cache);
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

CachedScript *script_cache_find(ScriptCache *cache, ScriptKey key)
{
    g_autoptr(GMutexLocker) held G_GNUC_UNUSED = g_mutex_locker_new(&cache->lock);
    for (GList *link = cache->entries.head; link != NULL; link = link->next) {
        const ScriptKey *other = &((CachedScript *)link->data)->key;
        if (other->asked == key.asked && other->frames == key.frames &&
            other->scenario == key.scenario &&
            subjects_share_scripts(other->subject, key.subject)) {
            g_queue_unlink(&cache->entries, link);
            g_queue_push_head_link(&cache->entries, link);
            return g_atomic_rc_box_acquire((CachedScript *)link->data);
        }
    }
    return NULL;
}

void script_cache_add(ScriptCache *cache, CachedScript cached)
{
    g_autoptr(GMutexLocker) held G_GNUC_UNUSED = g_mutex_locker_new(&cache->lock);
    g_queue_push_head(&cache->entries, g_atomic_rc_box_dup(sizeof cached, &cached));
    cache->events += cached.script->events->len;
    while (cache->events > MOST_EVENTS || cache->entries.length > MOST_SCRIPTS) {
        g_autoptr(CachedScript) oldest = g_queue_pop_tail(&cache->entries);
        cache->events -= oldest->script->events->len;
    }
}
