/* Gathers several runs in one result file, so that one report can show them. */
#include "bench/results/result_file.h"

/* A file of an earlier release does not give the sprites' limits. */
static bool agrees(const json_t *ours, const json_t *earlier)
{
    g_autoptr(json_t) known = json_deep_copy(ours);
    if (json_object_get(earlier, "sprites") == NULL)
        json_object_del(known, "sprites");
    return json_equal(known, earlier);
}

static bool merge_list(json_t *context, const json_t *earlier, const char *list, const char *path,
                       GError **error)
{
    json_t *members = json_object_get(context, list), *value;
    const char *name;
    json_object_foreach (json_object_get(earlier, list), name, value) {
        const json_t *ours = json_object_get(members, name);
        if (ours == NULL)
            json_object_set(members, name, value);
        else if (!agrees(ours, value) && strcmp(list, "pools") != 0)
            return fail(error,
                        "%s: cannot be merged, since its entry for %s in \"%s\" is not this "
                        "run's",
                        path, name, list);
    }
    return true;
}

/* Pools are ranked among those of one machine, scenario and format. Skips, and the player's
 * costs, have no scenario, and the newer ones replace the older. */
static char *ranking_key(const json_t *entry)
{
    return g_strjoin("\n", json_text_of(entry, "machine"), json_text_of(entry, "scenario"),
                     json_text_of(entry, "format"), NULL);
}

bool results_merge(json_t *document, const json_t *earlier, const char *path, GError **error)
{
    static const char *const contexts[] = {"compilers", "machines", "scenarios", "pools"};
    static const char *const lists[] = {"results", "summary", "failures", "skipped", "player"};
    json_t *context = json_object_get(document, "context");
    if (results_kind(earlier) != RESULTS_OF_RUN ||
        !json_equal(json_member(context, "seed"), json_member(earlier, "context.seed")))
        return fail(error, "%s: only the results of a run with the same seed can be merged", path);
    for (size_t i = 0; i < G_N_ELEMENTS(contexts); i++) {
        if (!merge_list(context, json_member(earlier, "context"), contexts[i], path, error))
            return false;
    }
    g_autoptr(GHashTable) measured = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    size_t index;
    json_t *entry;
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        json_array_foreach (json_object_get(document, lists[i]), index, entry)
            g_hash_table_add(measured, ranking_key(entry));
    }
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        g_autoptr(json_t) merged = json_array();
        json_array_foreach (json_object_get(earlier, lists[i]), index, entry) {
            g_autofree char *key = ranking_key(entry);
            if (!g_hash_table_contains(measured, key)) {
                json_array_append(merged, entry);
            } else if (json_member(entry, "scenario") != NULL) {
                return fail(error,
                            "%s: cannot be merged, since it also has %s on %s in %s; measure "
                            "pools that are to be ranked together in one run",
                            path, json_text_of(entry, "scenario"), json_text_of(entry, "machine"),
                            json_text_of(entry, "format"));
            }
        }
        json_array_extend(merged, json_object_get(document, lists[i]));
        if (json_array_size(merged) > 0)
            json_object_set(document, lists[i], merged);
    }
    return true;
}
