#include "bench/routine/routine.h"

#include "targets/support/names.h"
#include "targets/support/paths.h"
#include "targets/support/process.h"
#include "targets/target.h"

Image *routine_build(const BuildSettings *settings, const Unit *subject, GError **error)
{
    if (build_object(settings, subject, error) == NULL)
        return NULL;
    /* Each is added only if the link fails without it, because the file may define its names. */
    const char *const extras[] = {"core/sprite.c", "targets/glue/tables.c",
                                  settings->machine->target->sprite_put_source};
    Unit units[G_N_ELEMENTS(extras) + 2] = {*subject};
    for (size_t i = 0; i < G_N_ELEMENTS(extras); i++) {
        Image *image = build_image(settings, units, NULL);
        if (image != NULL)
            return image;
        units[i + 1] = (Unit){data_path(extras[i]), ROLE_LIBRARY, NULL};
    }
    return build_image(settings, units, error);
}

Guest *routine_guest(const Routine *routine, const Image *image, GError **error)
{
    Guest *guest = guest_new(image, error);
    if (guest != NULL) {
        guest->cycle_limit = routine->cycle_limit;
        guest->tolerates_breaches = true;
    }
    return guest;
}

GPtrArray *routine_names_in_source(const Routine *routine, const char *pattern)
{
    GPtrArray *names = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    g_autofree char *text = NULL;
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (g_file_get_contents(routine->source, &text, NULL, NULL))
        g_regex_match(regex, text, 0, &match);
    for (; match != NULL && g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        if (!g_strv_contains(arguments_vector(names), name))
            arguments_add(names, name, NULL);
    }
    return names;
}

bool routine_fail_unknown(const Routine *routine, const GPtrArray *names, GError **error)
{
    if (names->len == 0 || g_strv_contains(arguments_vector(names), routine->name))
        return fail(error, "%s: unknown function \"%s\": the file has no code by that name",
                    routine->source, routine->name);
    fail_unknown(error, "function", routine->name, arguments_vector(names));
    g_prefix_error(error, "%s: ", routine->source);
    return false;
}
