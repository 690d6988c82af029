/* Checks the 68000 engine against a folder of SingleStepTests/m68000 vectors.
 * Exits with 1 if a case fails, and with 2 if the vectors cannot be read. */
#include <glib.h>
#include <stdio.h>
#include <string.h>

#include "tests/conformance/judge.h"

enum { FAILURES_SHOWN_A_FILE = 5 };

typedef struct {
    unsigned passed, failed;
} Tally;

static bool check_file(M68k *cpu, const char *path, Tally *tally)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *contents = NULL;
    gsize size;
    if (!g_file_get_contents(path, &contents, &size, &error)) {
        fprintf(stderr, "conformance: %s\n", error->message);
        return false;
    }
    VectorReader reader = {.bytes = (const uint8_t *)contents, .size = size};
    unsigned failed = 0;
    Vector vector;
    for (uint32_t left = vectors_read_header(&reader);
         left > 0 && vectors_read_case(&reader, &vector); left--) {
        g_autofree char *problem = judge_case(cpu, &vector);
        if (!problem)
            tally->passed++;
        else if (++failed <= FAILURES_SHOWN_A_FILE)
            printf("%s: %s: %s\n", path, vector.name, problem);
    }
    if (failed > FAILURES_SHOWN_A_FILE)
        printf("%s: and %u more\n", path, failed - FAILURES_SHOWN_A_FILE);
    tally->failed += failed;
    if (!reader.error && reader.position != size)
        reader.error = "there is more after the last case";
    if (reader.error)
        fprintf(stderr, "conformance: %s: byte %zu: %s\n", path, reader.position, reader.error);
    return !reader.error;
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* Returns NULL, having said why, if there are none. */
static GPtrArray *list_vector_files(const char *folder)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GDir) dir = g_dir_open(folder, 0, &error);
    if (!dir) {
        fprintf(stderr, "conformance: %s\n", error->message);
        return NULL;
    }
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (const char *name = g_dir_read_name(dir); name; name = g_dir_read_name(dir))
        if (g_str_has_suffix(name, ".json.bin"))
            g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
    if (paths->len == 0) {
        fprintf(stderr, "conformance: %s: no *.json.bin files of vectors\n", folder);
        return NULL;
    }
    g_ptr_array_sort(paths, compare_paths);
    return g_steal_pointer(&paths);
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fprintf(stderr, "usage: conformance DIR (a folder of SingleStepTests/m68000 vectors)\n");
        return 2;
    }
    g_autoptr(GPtrArray) paths = list_vector_files(argv[1]);
    if (!paths)
        return 2;
    M68k *cpu = m68k_new();
    Tally tally = {0};
    bool readable = true;
    for (unsigned i = 0; i < paths->len && readable; i++)
        readable = check_file(cpu, paths->pdata[i], &tally);
    m68k_free(cpu);
    if (!readable)
        return 2;
    /* Every case is judged, those of TAS, TRAPV, STOP and RESET too. */
    printf("%u passed, %u failed, 0 skipped\n", tally.passed, tally.failed);
    return tally.failed > 0;
}
