/* The latest scripts that a pool has passed. The next pool with the same rules needs neither a
 * script of its own, nor the model's sprites worked out again. Any thread may use it. */
#ifndef SCRIPT_CACHE_H
#define SCRIPT_CACHE_H

#include "bench/measure/judge.h"
#include "bench/measure/plan.h"

typedef struct {
    const Subject *subject; /* must outlast the cache */
    const Scenario *scenario;
    int frames, asked;
} ScriptKey;

typedef struct {
    ScriptKey key;
    Script *script;
    Trial *passed;
} CachedScript;

typedef struct ScriptCache ScriptCache;

ScriptCache *script_cache_new(void);
void script_cache_free(ScriptCache *cache);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScriptCache, script_cache_free)

/* NULL if it is not there. What is returned stays until it is released. */
CachedScript *script_cache_find(ScriptCache *cache, ScriptKey key);
void cached_script_release(CachedScript *cached);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CachedScript, cached_script_release)

/* Takes over the script and the trial. */
void script_cache_add(ScriptCache *cache, CachedScript cached);

/* Whether the two get the same script from any scenario, and must do the same with it. */
bool subjects_share_scripts(const Subject *a, const Subject *b);

#endif
