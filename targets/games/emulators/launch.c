#include "targets/games/emulators/launch.h"

#include <fcntl.h>
#include <glib-unix.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/files.h"
#include "support/paths.h"

enum { SAID_MAX = 400, VERSION_SECONDS = 60, PIPE_BYTES = 1 << 20 };

/* Debian keeps games off root's PATH. */
static char *find_program(const FullEmulator *emulator, GError **error)
{
    const char *chosen = g_getenv(emulator->override);
    g_autofree char *game = g_build_filename("/usr/games", emulator->program, NULL);
    g_autofree char *path = g_find_program_in_path(chosen != NULL ? chosen : emulator->program);
    if (path == NULL && chosen == NULL)
        path = g_find_program_in_path(game);
    if (path != NULL)
        return g_canonicalize_filename(path, NULL);
    (void)fail(error, "%s is not installed: it is in the Debian %s, or %s can name another build",
               chosen != NULL ? chosen : emulator->program, emulator->packages, emulator->override);
    return NULL;
}

bool emulator_check(const FullEmulator *emulator, GError **error)
{
    g_autofree char *program = find_program(emulator, error);
    return program != NULL;
}

Launch *launch_new(const FullEmulator *emulator, GError **error)
{
    static const char *const homes[] = {
        "HOME",         "XDG_CONFIG_HOME",  "XDG_DATA_HOME", "XDG_CACHE_HOME", "XDG_RUNTIME_DIR",
        "OPENMSX_HOME", "OPENMSX_USER_DATA"};
    g_autofree char *program = find_program(emulator, error);
    char *folder = program != NULL ? scratch_folder_new(error) : NULL;
    if (folder == NULL)
        return NULL;
    Launch *launch = g_new(Launch, 1);
    *launch = (Launch){emulator, folder, arguments_new(), arguments_new(), .messages_fd = -1};
    launch->stand_ins = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    arguments_add(launch->arguments, program, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(homes); i++)
        arguments_add(launch->environment, homes[i], folder, NULL);
    arguments_add(launch->environment, "scripts", data_path(SCRIPTS_FOLDER), NULL);
    /* Relative, because openMSX cuts its socket's path to 107 bytes, and so out of the folder. */
    arguments_add(launch->environment, "TMPDIR", ".", "SDL_VIDEODRIVER", "dummy", "SDL_AUDIODRIVER",
                  "dummy", NULL);
    return launch;
}

void launch_free(Launch *launch)
{
    launch_end(launch);
    if (launch->messages_fd >= 0)
        close(launch->messages_fd);
    remove_tree(launch->folder);
    g_free(launch->folder);
    g_ptr_array_unref(launch->arguments);
    g_ptr_array_unref(launch->environment);
    g_hash_table_unref(launch->stand_ins);
    g_free(launch);
}

bool launch_write(const Launch *launch, const char *name, GBytes *bytes, GError **error)
{
    g_autofree char *path = g_build_filename(launch->folder, name, NULL);
    gsize size;
    const void *data = g_bytes_get_data(bytes, &size);
    return output_write(path, size > 0 ? data : "", (gssize)size, error);
}

bool launch_copy(const Launch *launch, const char *path, const char *name, GError **error)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, error);
    g_autoptr(GBytes) bytes = file != NULL ? g_mapped_file_get_bytes(file) : NULL;
    return bytes != NULL && launch_write(launch, name, bytes, error);
}

void launch_set(Launch *launch, const char *name, double value)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    arguments_add(launch->environment, name, g_ascii_dtostr(text, sizeof text, value), NULL);
}

bool launch_start(Launch *launch, unsigned time_limit, GError **error)
{
    int lines[2], orders[2];
    if (!g_unix_open_pipe(lines, FD_CLOEXEC, error))
        return false;
    fcntl(lines[0], F_SETPIPE_SZ, PIPE_BYTES); /* so that it can run on while another is read */
    launch->lines = fdopen(lines[0], "r");
    if (!g_unix_open_pipe(orders, FD_CLOEXEC, error)) {
        close(lines[1]);
        return false;
    }
    launch->orders = fdopen(orders[1], "w");
    launch->messages_fd = capture_open();
    launch->time_limit = time_limit;
    Process process = {arguments_vector(launch->arguments), launch->folder,
                       arguments_vector(launch->environment), .time_limit = time_limit};
    const int passed[] = {orders[0], lines[1]};
    launch->pid = process_start(&process, launch->takes_orders ? launch->messages_fd : lines[1],
                                launch->messages_fd, passed, launch->takes_orders ? 2 : 0, error);
    close(orders[0]);
    close(lines[1]);
    return launch->pid != 0;
}

bool launch_end(Launch *launch)
{
    if (launch->pid != 0) {
        kill(launch->pid, SIGKILL);
        int status = process_wait(launch->pid);
        launch->ran_out_of_time = WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM;
        launch->pid = 0;
    }
    g_clear_pointer(&launch->lines, fclose);
    g_clear_pointer(&launch->orders, fclose);
    return !launch->ran_out_of_time;
}

bool launch_explain(const Launch *launch, GError **error)
{
    const FullEmulator *emulator = launch->emulator;
    if (launch->ran_out_of_time)
        return fail(error, "%s did not finish in %u seconds", emulator->name, launch->time_limit);
    /* Both complain of the sound and the display that a headless run does without. */
    g_autoptr(GRegex) chatter =
        g_regex_new("^.*(ALSA|sequencer|Debug Build|SDL|Average speed|SRAM file).*\\n",
                    G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autofree char *all = capture_text(launch->messages_fd);
    g_autofree char *said = g_strstrip(g_regex_replace_literal(chatter, all, -1, 0, "", 0, NULL));
    size_t length = strlen(said);
    return fail(error, "%s (Debian %s) ended without running the ROM%s%s", emulator->name,
                emulator->packages, length > 0 ? ":\n" : "", said + length - MIN(length, SAID_MAX));
}

/* openMSX writes the date in a text chunk, and the same run should give the same bytes. A chunk is
 * its length, its type, its data and a checksum. */
static GBytes *png_without_text(const uint8_t *png, size_t size)
{
    enum { SIGNATURE_BYTES = 8, FRAMING_BYTES = 12 };
    GByteArray *kept = g_byte_array_append(g_byte_array_new(), png, MIN(size, SIGNATURE_BYTES));
    for (size_t at = SIGNATURE_BYTES, length; at + FRAMING_BYTES <= size; at += length) {
        uint32_t data_bytes;
        memcpy(&data_bytes, png + at, sizeof data_bytes);
        length = MIN(FRAMING_BYTES + (size_t)GUINT32_FROM_BE(data_bytes), size - at);
        if (memcmp(png + at + 4, "tEXt", 4) != 0)
            g_byte_array_append(kept, png + at, length);
    }
    return g_byte_array_free_to_bytes(kept);
}

GBytes *launch_picture(const Launch *launch, GError **error)
{
    g_autofree char *path = g_build_filename(launch->folder, "picture.png", NULL);
    g_autofree char *bytes = NULL;
    gsize size;
    if (!g_file_get_contents(path, &bytes, &size, error))
        return NULL;
    return png_without_text((const uint8_t *)bytes, size);
}

static const char *ask_version(const FullEmulator *emulator, GError **error)
{
    g_autoptr(Launch) launch = launch_new(emulator, error);
    if (launch == NULL)
        return NULL;
    arguments_add(launch->arguments, emulator->version_option, NULL);
    if (!launch_start(launch, VERSION_SECONDS, error))
        return NULL;
    char said[SAID_MAX] = "";
    said[fread(said, 1, sizeof said - 1, launch->lines)] = '\0';
    g_autoptr(GRegex) number = g_regex_new("\\d+(\\.\\d+)+", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autofree char *version =
        g_regex_match(number, said, 0, &match) ? g_match_info_fetch(match, 0) : NULL;
    return g_intern_string(version != NULL ? version : "unknown");
}

const char *emulator_version(const FullEmulator *emulator, GError **error)
{
    static GMutex lock;
    static GData *versions;
    g_mutex_lock(&lock);
    const char *version = g_datalist_get_data(&versions, emulator->name);
    if (version == NULL)
        version = ask_version(emulator, error);
    g_datalist_set_data(&versions, emulator->name, (gpointer)version);
    g_mutex_unlock(&lock);
    return version;
}
