/* How openMSX is started. */
#include <zlib.h>

#include "support/paths.h"
#include "targets/games/emulators/launch.h"
#include "targets/games/emulators/playthrough.h"

enum { XML_MB_MAX = 1024 };

static void add_machine(Launch *launch, const char *model, const char *script)
{
    arguments_add(launch->arguments, "-machine", model, "-script", data_path(script), NULL);
}

static bool prepare(const RomRun *run, GBytes *rom, Launch *launch, GError **error)
{
    add_machine(launch, emulation_model(run->emulation), SCRIPTS_FOLDER "rom_run.tcl");
    return run->rom->platform->insert_rom(launch, rom, error);
}

static GString *read_xml(const char *path, GError **error)
{
    gzFile file = gzopen(path, "rb");
    g_autoptr(GString) xml = g_string_new(NULL);
    char block[1 << 16];
    int got = -1;
    while (file != NULL && xml->len <= XML_MB_MAX << 20 &&
           (got = gzread(file, block, sizeof block)) > 0)
        g_string_append_len(xml, block, got);
    if (gzclose(file) == Z_OK && got == 0)
        return g_steal_pointer(&xml);
    (void)fail(error, "could not unpack %s: it is damaged, or over %d MB", path, XML_MB_MAX);
    return NULL;
}

static void keep_text(GMarkupParseContext *context G_GNUC_UNUSED, const char *text, gsize size,
                      void *kept, GError **error G_GNUC_UNUSED)
{
    g_string_append_len(kept, text, (gssize)size);
}

static GString *element_text(const char *element, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    static const GMarkupParser parser = {.text = keep_text};
    g_autoptr(GMarkupParseContext) context = g_markup_parse_context_new(&parser, 0, text, NULL);
    return g_markup_parse_context_parse(context, element, -1, error) ? g_steal_pointer(&text)
                                                                     : NULL;
}

typedef struct {
    Launch *launch;
    GError *error;
} Redirection;

static gboolean redirect_path(const GMatchInfo *match, GString *xml, void *data)
{
    Redirection *redirection = data;
    g_autofree char *element = g_match_info_fetch(match, 0), *tag = g_match_info_fetch(match, 1);
    g_autoptr(GString) text = element_text(element, &redirection->error);
    if (text == NULL)
        return TRUE;
    /* openMSX would take a relative one from its own folder. */
    g_autofree char *path = g_canonicalize_filename(text->str, redirection->launch->folder);
    const char *copy = launch_stand_in(redirection->launch, path, &redirection->error);
    if (copy == NULL)
        return TRUE;
    g_autofree char *escaped = g_markup_escape_text(copy, -1);
    g_string_append_printf(xml, "<%s>%s</%s>", tag, escaped, tag);
    return FALSE;
}

/* A state names the user's disks, hard disks, folders and tapes, and a recording also those that
 * are put in later. Every path that leads out of the launch's folder is turned to a copy, but for
 * <paths>, where ROMs are looked for. */
static bool add_state(Launch *launch, const char *name, const char *path, const char *copy,
                      GError **error)
{
    arguments_add(launch->environment, name, path != NULL ? copy : "", NULL);
    if (path == NULL)
        return true;
    g_autoptr(GString) xml = read_xml(path, error);
    if (xml == NULL)
        return false;
    g_autoptr(GRegex) paths =
        g_regex_new("<paths>.*?</paths>(*SKIP)(*FAIL)|"
                    "<(original|resolved|filename|item)>(/[^<]|(\\./)*\\.\\./)[^<]*</\\1>",
                    G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
    Redirection redirection = {.launch = launch};
    char *text = g_regex_replace_eval(paths, xml->str, (gssize)xml->len, 0, 0, redirect_path,
                                      &redirection, error);
    if (text == NULL)
        return false;
    g_autoptr(GBytes) bytes = g_bytes_new_take(text, strlen(text));
    if (redirection.error == NULL)
        return launch_write(launch, copy, bytes, error);
    g_propagate_prefixed_error(error, redirection.error, "%s: ", path);
    return false;
}

/* A state names its ROM by path and by checksum, so openMSX finds ours among its software. */
static bool prepare_game(const PlaySetup *setup, Launch *launch, GError **error)
{
    add_machine(launch, setup->model, SCRIPTS_FOLDER "watch.tcl");
    return setup->platform->insert_game(launch, setup, error) &&
           launch_write(launch, "software/game.rom", setup->contents, error) &&
           add_state(launch, "state", setup->state, "./start.oms", error) &&
           add_state(launch, "recording", setup->recording, "./play.omr", error);
}

const FullEmulator openmsx_emulator = {
    .name = "openMSX",
    .program = "openmsx",
    .packages = "packages openmsx, cbios and libegl1",
    .override = "BULLETBENCH_OPENMSX",
    .version_option = "-v",
    .prepare = prepare,
    .prepare_game = prepare_game,
};
