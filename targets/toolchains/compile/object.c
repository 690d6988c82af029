/* The half of build.h that makes one object. */
#include "support/cache.h"
#include "support/files.h"
#include "support/paths.h"
#include "support/process.h"
#include "support/text.h"
#include "targets/toolchains/compile/build.h"
#include "targets/toolchains/compile/c_outline.h"
#include "targets/toolchains/compile/flags.h"
#include "targets/toolchains/compile/includes.h"
#include "targets/toolchains/compile/shipped.h"

typedef struct {
    const Toolchain *toolchain;
    Compilation compilation;
    const GPtrArray *parts; /* the objects to combine, or NULL */
} CompileJob;

bool is_assembly(const char *path)
{
    return g_regex_match_simple("\\.(s|asm|[zsa]80|68k|x68|has|mac)\\z", path,
                                G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

bool is_archive(const Toolchain *toolchain, const char *path)
{
    return g_str_has_suffix(path, toolchain->archive_extension);
}

static bool is_compiled(const Toolchain *toolchain, const char *path)
{
    return is_archive(toolchain, path) || g_str_has_suffix(path, toolchain->object_extension);
}

bool is_c_source(const Toolchain *toolchain, const char *path)
{
    return !is_assembly(path) && !is_compiled(toolchain, path);
}

static bool is_game(const Unit *unit)
{
    return unit->role == ROLE_GAME || unit->role == ROLE_ROUTINE;
}

static bool is_subject(const Unit *unit)
{
    return unit->role == ROLE_SUBJECT || is_game(unit);
}

static GPtrArray *flags_for(const BuildSettings *settings, const Unit *unit, bool with_settings,
                            GError **error)
{
    g_autoptr(GPtrArray) flags = arguments_new();
    if (with_settings) {
        arguments_printf(flags, "-DFIXED_SHIFT=%d", settings->fixed_shift);
        arguments_printf(flags, "-DSPRITE_LAYOUT=%d", settings->machine->sprites->number);
        arguments_printf(flags, "-DPOOL_CAPACITY=%d", settings->capacity);
        arguments_printf(flags, "-DFIELD_MAX_X=%d", settings->machine->field_max_x);
        arguments_printf(flags, "-DFIELD_MAX_Y=%d", settings->machine->field_max_y);
        arguments_printf(flags, "-DSPRITE_OTHERS=%d", OTHER_SPRITES_MAX);
        arguments_printf(flags, "-DSPRITE_COLOUR_TABLE=%d",
                         settings->machine->sprites->colour_rows > 0);
        int origin = settings->machine->sprites->origin;
        if (origin != 0 && settings->machine->margin_y > 0) {
            arguments_printf(flags, "-DSPRITE_ORIGIN_X=%d", origin);
            arguments_printf(flags, "-DSPRITE_ORIGIN_Y=%d", origin);
        }
        if (settings->machine->display[0].submit > 0)
            arguments_add(flags, "-DSPRITE_QUEUE_PRIVATE=1", NULL);
    }
    if (!is_game(unit))
        arguments_printf(flags, "-I%s", data_path("core"));
    arguments_add(flags, DEFAULT_CFLAGS, NULL);
    if (!flags_add(flags, settings->cflags,
                   is_subject(unit) ? FLAGS_FOR_THEIR_FILES : FLAGS_FOR_OUR_FILES, error))
        return NULL;
    /* One copy of a library then serves every level. */
    for (guint i = flags->len; unit->role == ROLE_LIBRARY && i-- > 0;) {
        if (g_str_has_prefix(flags->pdata[i], "-O"))
            g_ptr_array_remove_index(flags, i);
    }
    if (unit->role == ROLE_LIBRARY)
        arguments_add(flags, DEFAULT_CFLAGS, NULL);
    if (unit->role == ROLE_ROUTINE) /* last, because SGDK has a pool.h too */
        arguments_printf(flags, "-idirafter%s", data_path("core"));
    arguments_add_all(flags, settings->instrumentation);
    arguments_add_all(flags, unit->flags);
    return g_steal_pointer(&flags);
}

static CompileJob job_for(const BuildSettings *settings, const Unit *unit, const GPtrArray *flags)
{
    g_autofree char *source = g_canonicalize_filename(unit->path, NULL);
    g_autofree char *folder =
        is_game(unit)
            ? g_canonicalize_filename(settings->folder != NULL ? settings->folder : ".", NULL)
            : NULL;
    return (CompileJob){
        settings->toolchain,
        .compilation = {g_intern_string(source), arguments_vector(flags),
                        is_subject(unit) ? "subject" : "library", g_intern_string(folder),
                        is_game(unit),
                        .will_be_combined =
                            settings->will_combine && is_c_source(settings->toolchain, source)}};
}

/* Plain assembly is its own text. */
static char *text_of(const CompileJob *job, GError **error)
{
    g_autofree char *text = NULL;
    if (!job->toolchain->preprocess(job->toolchain, &job->compilation, &text, error) ||
        (text == NULL && !g_file_get_contents(job->compilation.source, &text, NULL, error)))
        return NULL;
    return g_steal_pointer(&text);
}

/* Whether a routine's file is written for our headers. Any other may use the settings' names for
 * things of its own. Assembly with no preprocessor cannot show it, and may redefine them. */
static bool wants_settings(const BuildSettings *settings, const Unit *unit)
{
    if (unit->role != ROLE_ROUTINE || is_compiled(settings->toolchain, unit->path))
        return unit->role != ROLE_GAME;
    g_autoptr(GPtrArray) flags = flags_for(settings, unit, false, NULL);
    if (flags == NULL)
        return false;
    CompileJob job = job_for(settings, unit, flags);
    g_autofree char *text = NULL;
    job.toolchain->preprocess(job.toolchain, &job.compilation, &text, NULL);
    return text == NULL || strstr(text, data_path("core/pool_config.h")) != NULL;
}

static char *object_path(const CompileJob *job, const char *folder)
{
    const Toolchain *toolchain = job->toolchain;
    return g_strdup_printf("%s/%s%s", folder, job->compilation.object_name,
                           is_archive(toolchain, job->compilation.source)
                               ? toolchain->archive_extension
                               : toolchain->object_extension);
}

/* Source for another assembler is wrong on nearly every line, and a screen of that helps nobody. */
static bool fail_to_assemble(const CompileJob *job, const char *said, GError **error)
{
    enum { FEW_ERRORS = 3 };
    g_autoptr(GPtrArray) errors = text_find_all(said, "^(.+?):(\\d+): Error: (.*)");
    int count = (int)errors->len;
    if (count == 0 || (count <= FEW_ERRORS && !job->compilation.is_game))
        return fail(error, "%s", said);
    GStrv first = errors->pdata[0];
    return fail(error,
                "%s:%s: %s cannot assemble %d line%s; this is the first: %s. If the file is for "
                "another assembler, build it with that, and give the binary and its symbols (see "
                "docs/toolchains.md)",
                path_for_display(first[1]), first[2], job->toolchain->assembler, count,
                count == 1 ? "" : "s", first[3]);
}

static bool compile_into(const char *folder, const void *context, GError **error)
{
    const CompileJob *job = context;
    const Toolchain *toolchain = job->toolchain;
    const char *source = job->compilation.source;
    if (job->parts != NULL)
        return toolchain->combine(toolchain, &job->compilation, job->parts, folder, error);
    if (is_compiled(toolchain, source)) {
        g_autofree char *name = object_path(job, ".");
        return link_into_folder(folder, name, source, error);
    }
    g_autoptr(GError) cause = NULL;
    if (toolchain->compile(toolchain, &job->compilation, folder, &cause))
        return true;
    return is_assembly(source) ? fail_to_assemble(job, cause->message, error)
                               : fail(error, "%s", cause->message);
}

static bool fetch(GChecksum *key, const CompileJob *job, Object *object, GError **error)
{
    const char *folder = cache_fetch(key, compile_into, job, error);
    if (folder == NULL)
        return false;
    object->source = job->compilation.source;
    object->path = object_path(job, folder);
    object->is_part = job->compilation.will_be_combined && job->parts == NULL;
    object->flags = (const char *const *)g_strdupv((char **)job->compilation.flags);
    object->defines = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    object->needs = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    return is_archive(job->toolchain, object->path) || job->toolchain->weigh(object, error);
}

/* What an assembler includes is invisible to a preprocessor. So such a file is always built, and
 * known by the result. */
static bool add_result(GChecksum *key, const CompileJob *job, GError **error)
{
    g_autofree char *folder = scratch_folder_new(error);
    if (folder == NULL || !compile_into(folder, job, error))
        return false;
    g_autofree char *path = object_path(job, folder);
    return cache_key_add_file(key, path, error);
}

static bool write_digest(const char *folder, const void *context, GError **error)
{
    const CompileJob *job = context;
    bool is_c = !is_assembly(job->compilation.source);
    g_autoptr(GChecksum) digest = cache_key_new();
    g_autofree char *path = g_build_filename(folder, "digest", NULL);
    g_autofree char *text = is_c ? text_of(job, error) : NULL;
    if (is_c ? text == NULL : !add_result(digest, job, error))
        return false;
    cache_key_add(digest, is_c ? text : "");
    return output_write(path, g_checksum_get_string(digest), -1, error);
}

/* What a file of ours comes to, under these flags, is itself cached. */
static bool add_shipped(GChecksum *key, const CompileJob *job, GError **error)
{
    g_autoptr(GChecksum) unchanged = g_checksum_copy(key);
    cache_key_add_all(unchanged, job->compilation.flags);
    shipped_add_identity(unchanged);
    const char *folder = cache_fetch(unchanged, write_digest, job, error);
    g_autofree char *path = folder != NULL ? g_build_filename(folder, "digest", NULL) : NULL;
    return path != NULL && cache_key_add_file(key, path, error);
}

/* One that is declared inline may insist on it. */
static bool can_stay_out_of_line(const char *outline, const char *name)
{
    return c_outline_has_body(outline, name) && !c_outline_has_inline(outline, name);
}

static GPtrArray *names_in(const char *outline, const char *const *names,
                           bool (*has)(const char *outline, const char *name))
{
    GPtrArray *found = arguments_new();
    for (; outline != NULL && names != NULL && *names != NULL; names++) {
        if (g_regex_match_simple("^[A-Za-z_]\\w*\\z", *names, G_REGEX_RAW, 0) &&
            has(outline, *names))
            arguments_add(found, *names, NULL);
    }
    return found;
}

static bool compile(GChecksum *key, CompileJob job, const Unit *unit, const BuildSettings *settings,
                    Object *object, GError **error)
{
    Compilation *compilation = &job.compilation;
    bool is_c = !is_assembly(compilation->source);
    input_protect(compilation->source);
    if (is_compiled(job.toolchain, compilation->source))
        return cache_key_add_identity(key, compilation->source, error) &&
               fetch(key, &job, object, error);
    if (!is_subject(unit) && shipped_is_all_of(compilation))
        return add_shipped(key, &job, error) && fetch(key, &job, object, error);
    g_autofree char *text = is_c || is_subject(unit) ? text_of(&job, error) : g_strdup("");
    if (text == NULL || (is_subject(unit) && !includes_check_headers(compilation, text, error)))
        return false;
    g_autofree char *outline = is_c && is_game(unit) ? c_outline(text) : NULL;
    g_autoptr(GPtrArray) statics = names_in(outline, settings->wanted, c_outline_has_static);
    g_autoptr(GPtrArray) stubbed = names_in(outline, settings->stubbed, can_stay_out_of_line);
    compilation->text = is_game(unit) ? text : NULL;
    compilation->outline = outline;
    compilation->statics = arguments_vector(statics);
    cache_key_add_all(key, compilation->statics);
    compilation->stubbed = arguments_vector(stubbed);
    cache_key_add(key, "stubbed:");
    cache_key_add_all(key, compilation->stubbed);
    cache_key_add(key, text);
    if (includes_note_assembly(compilation, text) || !is_c) {
        compilation->will_be_combined = false;
        if (!add_result(key, &job, error))
            return false;
    }
    return fetch(key, &job, object, error);
}

typedef struct {
    GMutex lock;
    Object object;
    GError *error;
} Memo;

/* Many images share a file. One thread builds it, and the others wait for that one. */
static Memo *memo_for(const GChecksum *key, const char *const *flags, const BuildSettings *settings)
{
    static GMutex lock;
    static GHashTable *memos;
    g_autoptr(GMutexLocker) held G_GNUC_UNUSED = g_mutex_locker_new(&lock);
    g_autoptr(GChecksum) so_far = g_checksum_copy(key);
    cache_key_add_all(so_far, flags);
    cache_key_add_all(so_far, settings->wanted);
    cache_key_add(so_far, "stubbed:");
    cache_key_add_all(so_far, settings->stubbed);
    const char *name = g_intern_string(g_checksum_get_string(so_far));
    if (memos == NULL)
        memos = g_hash_table_new(NULL, NULL);
    if (!g_hash_table_contains(memos, name))
        g_hash_table_insert(memos, (gpointer)name, g_new0(Memo, 1));
    return g_hash_table_lookup(memos, name);
}

const Object *build_combined(const BuildSettings *settings, const Unit *unit,
                             const GPtrArray *objects, GError **error)
{
    g_autoptr(GChecksum) key = build_key_new(settings->toolchain, error);
    g_autoptr(GPtrArray) flags =
        key != NULL ? flags_for(settings, unit, wants_settings(settings, unit), error) : NULL;
    if (flags == NULL)
        return NULL;
    CompileJob job = job_for(settings, unit, flags);
    const Compilation *compilation = &job.compilation;
    job.parts = objects;
    cache_key_add_all(key, (const char *const[]){compilation->source, compilation->object_name,
                                                 compilation->will_be_combined ? "part" : "whole",
                                                 compilation->folder, NULL});
    /* A macro shows in the text if it matters, so one object serves many settings. */
    bool keeps_macros = is_game(unit) || (is_subject(unit) && is_assembly(unit->path));
    for (const char *const *flag = compilation->flags; *flag != NULL; flag++) {
        if (keeps_macros || !(g_str_has_prefix(*flag, "-D") || g_str_has_prefix(*flag, "-U")))
            cache_key_add(key, *flag);
    }
    for (guint i = 0; objects != NULL && i < objects->len; i++)
        cache_key_add(key, ((const Object *)objects->pdata[i])->path);

    Memo *memo = memo_for(key, compilation->flags, settings);
    g_autoptr(GMutexLocker) held G_GNUC_UNUSED = g_mutex_locker_new(&memo->lock);
    if (memo->object.path == NULL && memo->error == NULL) {
        memo->object.is_subject = is_subject(unit);
        if (objects != NULL)
            fetch(key, &job, &memo->object, &memo->error);
        else
            compile(key, job, unit, settings, &memo->object, &memo->error);
    }
    if (memo->error == NULL)
        return &memo->object;
    g_propagate_error(error, g_error_copy(memo->error));
    return NULL;
}

const Object *build_object(const BuildSettings *settings, const Unit *unit, GError **error)
{
    return build_combined(settings, unit, NULL, error);
}
