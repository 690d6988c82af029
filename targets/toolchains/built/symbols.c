/* Joins a list of symbols to a binary, and checks that they belong together.
 *
 * An ELF file is compared with the binary byte for byte. A list is refused if some of its names
 * miss the places that the code uses, and would hit them if moved by one distance, as after an
 * edit. So is one that names code past the binary's end, or hardly any routine that it calls. */
#include "support/paths.h"
#include "targets/toolchains/built/built.h"
#include "targets/toolchains/built/landmarks.h"
#include "targets/toolchains/built/routines.h"
#include "targets/toolchains/image/lookup.h"
#include "targets/toolchains/toolchain.h"

enum { SGDK_RAM = 0xFF0000, LARGEST_DATA = 0x10000 };

static int compare_places(gconstpointer first, gconstpointer second)
{
    const Listed *a = first, *b = second;
    return a->bank != b->bank ? a->bank - b->bank : (a->value > b->value) - (a->value < b->value);
}

/* In a list that gives banks, a symbol with none is in its home bank. The cartridge's first bank
 * needs no selecting: a mapper may not even be able to. */
static void settle_banks(GArray *list, const Image *image)
{
    bool has_banks = false;
    for (guint i = 0; i < list->len; i++)
        has_banks |= g_array_index(list, Listed, i).bank > 1;
    for (guint i = 0; i < list->len; i++) {
        Listed *symbol = &g_array_index(list, Listed, i);
        int home = image_home_bank(image, symbol->value);
        if (!has_banks || home == 0 || symbol->kind == LISTED_CONSTANT ||
            (home == 1 && symbol->bank <= 1))
            symbol->bank = 0;
        else if (symbol->bank == 0)
            symbol->bank = home;
    }
}

/* SGDK links RAM at 0xE0FF0000, and the Z80's linkers put a bank's number above the address. */
static void relocate_and_sort(GArray *list, const Image *image)
{
    uint64_t space = image->toolchain->address_space;
    for (guint i = 0; i < list->len; i++) {
        Listed *symbol = &g_array_index(list, Listed, i);
        if (symbol->kind == LISTED_CONSTANT)
            continue;
        if (symbol->has_c_prefix && symbol->value >= space)
            symbol->bank = (int)(symbol->value / space) + 1;
        symbol->value = (symbol->value + image->shift) % space;
    }
    settle_banks(list, image);
    g_array_sort(list, compare_places);
}

static bool check_against_built_in_symbols(const Image *image, const GArray *list, GError **error)
{
    g_autoptr(GHashTable) own = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < image->symbols->len; i++) {
        const Symbol *symbol = &g_array_index(image->symbols, Symbol, i);
        if (!symbol->is_local)
            g_hash_table_insert(own, (gpointer)symbol->name, (gpointer)symbol);
    }
    for (guint i = 0; i < list->len; i++) {
        const Listed *listed = &g_array_index(list, Listed, i);
        const Symbol *symbol = g_hash_table_lookup(own, listed->name);
        if (symbol != NULL && !listed->is_local && listed->kind != LISTED_CONSTANT &&
            symbol->address != listed->value)
            return fail(error, "they put %s at 0x%X, and the binary's own symbols at 0x%X",
                        listed->name, listed->value, (uint32_t)symbol->address);
    }
    return true;
}

static bool check_extent(const Image *image, const GArray *list, GError **error)
{
    const Listed *inside = NULL;
    for (guint i = 0; i < list->len; i++) {
        const Listed *symbol = &g_array_index(list, Listed, i);
        inside = listed_may_be_code(image, symbol) ? symbol : inside;
        /* Code that is copied to RAM lies far off. A label may mark the end, after padding. */
        uint32_t beyond = symbol->value - image->rom.end;
        if (symbol->kind == LISTED_CODE && beyond > 3 &&
            beyond < image->toolchain->address_space / 4 &&
            image_bytes_at(image, symbol->value, 1) == NULL && symbol->name[0] != '_')
            return fail(error,
                        "they put %s at 0x%X, but the binary ends at 0x%X, so it may also "
                        "be cut off",
                        symbol->name, symbol->value, image->rom.end);
    }
    return inside != NULL || fail(error, "none lies within the binary, from 0x%X to 0x%X",
                                  image->rom.start, image->rom.end - 1);
}

static bool check_routines(const Image *image, const GArray *list, Landmarks *landmarks,
                           GError **error)
{
    g_autofree uint32_t *addresses = g_new(uint32_t, list->len);
    g_autofree const char **names = g_new(const char *, list->len);
    size_t count = 0, first = 0;
    for (guint i = 0; i < list->len; i++) {
        const Listed *symbol = &g_array_index(list, Listed, i);
        if (!listed_may_be_code(image, symbol) || !range_holds(landmarks->fixed, symbol->value) ||
            symbol->bank > 1 || (count > 0 && addresses[count - 1] == symbol->value))
            continue;
        bool is_function = symbol->kind == LISTED_CODE && !symbol->is_local;
        landmark_add(landmarks, symbol->value,
                     LANDMARK_NAMED | (is_function ? LANDMARK_FUNCTION : 0));
        names[count] = symbol->name;
        addresses[count++] = symbol->value;
    }
    int drift = landmarks_find_drift(landmarks, image, addresses, count, &first);
    /* With a mapper, many banks' names may lie at the same addresses. */
    if (drift == 0 && image->cartridge.bank_bytes == 0 &&
        landmarks_are_unrelated(landmarks, addresses, count))
        return fail(error, "they name hardly any of the routines that the binary calls");
    return drift == 0 ||
           fail(error, "from about %s on, the routines lie %d byte%s %s than they say",
                names[first], ABS(drift), ABS(drift) == 1 ? "" : "s",
                drift > 0 ? "later" : "earlier");
}

/* 0 if the list does not have it. */
static uint32_t value_of(const GArray *list, const char *name)
{
    for (guint i = 0; i < list->len; i++) {
        if (strcmp(g_array_index(list, Listed, i).name, name) == 0)
            return g_array_index(list, Listed, i).value;
    }
    return 0;
}

/* Copies their first values, or zeros if `from` is 0, unless the file was loaded over them. */
static bool add_variables(Image *image, uint32_t to, uint32_t from, uint32_t size, GError **error)
{
    if (size == 0 || size > LARGEST_DATA || to > image->toolchain->address_space - size ||
        (image_rom_end(image) == 0 && image_bytes_at(image, to, 1) != NULL))
        return true;
    g_autofree uint8_t *zeros = g_malloc0(size);
    const uint8_t *bytes = from != 0 ? image_bytes_at(image, from, size) : zeros;
    if (bytes == NULL)
        return fail(error,
                    "they put the variables' first values at 0x%X, outside the binary, so "
                    "it may also be cut off",
                    from);
    image_add_segment(image, to, bytes, size);
    return true;
}

/* Does the work of SGDK's and SDCC's start-up code, whose symbols say where everything is. */
static bool add_start_up_data(Image *image, const GArray *list, GError **error)
{
    uint32_t sgdk_data = value_of(list, "_sdata"), sgdk_end = value_of(list, "_bend");
    if (image->format == IMAGE_NATIVE && sgdk_end >= SGDK_RAM)
        return add_variables(image, SGDK_RAM, value_of(list, "_stext"), sgdk_data, error) &&
               add_variables(image, SGDK_RAM + sgdk_data, 0, sgdk_end - SGDK_RAM - sgdk_data,
                             error);
    return add_variables(image, value_of(list, "s__DATA"), 0, value_of(list, "l__DATA"), error) &&
           add_variables(image, value_of(list, "s__INITIALIZED"), value_of(list, "s__INITIALIZER"),
                         value_of(list, "l__INITIALIZER"), error);
}

static bool fail_other_build(const Image *image, const char *path, GError **error)
{
    g_prefix_error(error,
                   "%s: these symbols are from another build than %s: ", path_for_display(path),
                   path_for_display(image->path));
    return false;
}

/* Toolchains mend a cartridge's header after the link, so it may differ. */
static bool check_same_code(const Image *image, const Image *elf, GError **error)
{
    uint32_t start = MAX(elf->rom.start, image->native != NULL ? image->native->header_end : 0);
    /* SGDK's debug build appends its symbols to the cartridge, and then writes their address here.
     */
    const Symbol *patched = image_find(elf, "MDDBG__SymbolDataPtr", NULL);
    for (uint32_t address = start; address < elf->rom.end; address++) {
        if (patched != NULL && address - patched->address < sizeof(uint32_t))
            continue;
        const uint8_t *byte = image_bytes_at(image, address, 1);
        if (byte == NULL || *byte != *image_bytes_at(elf, address, 1))
            return fail(error, "%s at 0x%X",
                        byte != NULL ? "their code differs" : "the binary is cut off", address);
    }
    return true;
}

bool symbols_load_elf(Image *image, const BuiltFile *file, GError **error)
{
    if (image->segments->len == 0) {
        image->rom = (Range){0};
        return binary_load(image, file, error);
    }
    g_autoptr(Image) elf = image_new(image->machine);
    elf->toolchain = image->toolchain;
    if (!binary_load(elf, file, error))
        return false;
    if (image->shift != 0)
        return fail(error, "%s: give this ELF file as the binary, in place of %s",
                    path_for_display(file->path), path_for_display(image->path));
    if (!check_same_code(image, elf, error))
        return fail_other_build(image, file->path, error);
    if (image->elf == NULL)
        image->elf = g_steal_pointer(&elf->elf);
    GArray *const from[] = {elf->symbols, elf->labels, elf->constants, elf->lines, elf->signatures};
    GArray *const to[] = {image->symbols, image->labels, image->constants, image->lines,
                          image->signatures};
    for (size_t i = 0; i < G_N_ELEMENTS(from); i++)
        g_array_append_vals(to[i], from[i]->data, from[i]->len);
    for (guint i = 0; i < elf->segments->len; i++) {
        const Segment *segment = &g_array_index(elf->segments, Segment, i);
        if (!range_holds(image->rom, segment->address))
            image_add_segment(image, segment->address, g_bytes_get_data(segment->bytes, NULL),
                              g_bytes_get_size(segment->bytes));
    }
    return true;
}

static GArray *read_list(const Image *image, const BuiltFile *file, GError **error)
{
    const char *path = path_for_display(file->path);
    bool is_binary = symbol_list_is_asm68k(file->bytes, file->size);
    g_autoptr(GArray) list = is_binary ? symbol_list_parse_asm68k(file->bytes, file->size)
                                       : symbol_list_parse((const char *)file->bytes);
    if (list != NULL && list->len > 0) {
        relocate_and_sort(list, image);
        return g_steal_pointer(&list);
    }
    if (is_binary)
        (void)fail(error, "%s: this symbol file of asm68k's is empty, cut off or damaged", path);
    else
        (void)fail(error,
                   "%s:1: no line is a symbol in a form that docs/toolchains.md lists, such as "
                   "NAME: equ VALUE",
                   path);
    return NULL;
}

bool symbols_load(Image *image, const BuiltFile *file, GError **error)
{
    g_autoptr(GArray) list = read_list(image, file, error);
    if (list == NULL)
        return false;
    g_auto(Landmarks) landmarks = landmarks_find(image);
    if (!check_against_built_in_symbols(image, list, error) || !check_extent(image, list, error) ||
        (image->segments->len > 0 && (!check_routines(image, list, &landmarks, error) ||
                                      !add_start_up_data(image, list, error))))
        return fail_other_build(image, file->path, error);
    routines_add(image, list, &landmarks);
    return true;
}
