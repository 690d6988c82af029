#include "bench/export/flat.h"

#include <gelf.h>

#include "bench/export/source_text.h"
#include "support/process.h"

enum { WORDS_A_LINE = 8, COMMENT_COLUMN = 40 };

/* What there is at one offset in a section. */
typedef struct {
    GString *labels;
    char *instruction;
    char *reference; /* an address that the linker fills in */
    int reference_bytes;
} Annotation;

typedef struct {
    const Flattening *flattening;
    Elf *elf;
    Elf_Data *symbols;
    size_t symbol_names;
    const char *listing;

    size_t index; /* the rest is of the section in hand */
    const char *name;
    uint8_t *bytes;
    GHashTable *annotations; /* of Annotation, by offset */
} Flattener;

static void annotation_free(gpointer data)
{
    Annotation *annotation = data;
    g_string_free(annotation->labels, TRUE);
    g_free(annotation->instruction);
    g_free(annotation->reference);
    g_free(annotation);
}

static Annotation *annotation_if_any(const Flattener *flattener, size_t offset)
{
    return g_hash_table_lookup(flattener->annotations, GSIZE_TO_POINTER(offset));
}

static Annotation *annotation_at(Flattener *flattener, size_t offset)
{
    if (annotation_if_any(flattener, offset) == NULL)
        g_hash_table_insert(
            flattener->annotations, GSIZE_TO_POINTER(offset),
            g_memdup2(&(Annotation){.labels = g_string_new(NULL)}, sizeof(Annotation)));
    return annotation_if_any(flattener, offset);
}

static const char *symbol_name(const Flattener *flattener, const GElf_Sym *symbol)
{
    const char *name = elf_strptr(flattener->elf, flattener->symbol_names, symbol->st_name);
    const char *renamed = g_hash_table_lookup(flattener->flattening->names, name);
    return renamed != NULL ? renamed : name;
}

static void note_labels(Flattener *flattener)
{
    GElf_Sym symbol;
    for (int i = 1; gelf_getsym(flattener->symbols, i, &symbol) != NULL; i++) {
        const char *name = symbol_name(flattener, &symbol);
        if (symbol.st_shndx != flattener->index || name[0] == '\0')
            continue;
        GString *labels = annotation_at(flattener, symbol.st_value)->labels;
        if (GELF_ST_BIND(symbol.st_info) != STB_LOCAL)
            g_string_append_printf(labels, "\t.globl %s\n%s:\n", name, name);
        else if (flattener->flattening->has_comments)
            g_string_append_printf(labels, "* %s:\n", name);
    }
}

static void note_instructions(Flattener *flattener)
{
    g_autofree char *heading = g_strdup_printf("Disassembly of section %s:\n", flattener->name);
    const char *start = strstr(flattener->listing, heading);
    g_auto(GStrv) lines = g_strsplit(start != NULL ? start + strlen(heading) : "", "\n", -1);
    for (char **line = lines; *line != NULL && !g_str_has_prefix(*line, "Disassembly"); line++) {
        char *rest;
        size_t offset = g_ascii_strtoull(*line, &rest, 16);
        if (g_str_has_prefix(rest, ":\t"))
            annotation_at(flattener, offset)->instruction = g_strdup(rest + 2);
    }
}

static bool note_reference(Flattener *flattener, const GElf_Rela *relocation, GError **error)
{
    const Flattening *flattening = flattener->flattening;
    GElf_Sym symbol;
    gelf_getsym(flattener->symbols, (int)GELF_R_SYM(relocation->r_info), &symbol);
    const char *name = symbol_name(flattener, &symbol);
    int type = (int)GELF_R_TYPE(relocation->r_info);
    if (type < R_68K_32 || type > R_68K_PC8)
        return fail(error, "the pool's use of %s needs a kind of relocation that only ELF has",
                    name);
    bool is_relative = type >= R_68K_PC32;
    int bytes = 4 >> (type - R_68K_32) % 3;
    int64_t value = (int64_t)symbol.st_value + relocation->r_addend;
    bool is_topmost = g_strcmp0(name, flattening->topmost) == 0;
    if (is_topmost || (is_relative && symbol.st_shndx == flattener->index)) {
        value = is_topmost ? -1 : value - (int64_t)relocation->r_offset;
        for (int i = bytes; i-- > 0; value >>= 8)
            flattener->bytes[relocation->r_offset + i] = (uint8_t)value;
        return true;
    }
    g_autofree char *base = symbol.st_shndx == SHN_UNDEF
                                ? g_strdup(name)
                                : g_strdup_printf("%s%u", flattening->label, symbol.st_shndx);
    Annotation *annotation = annotation_at(flattener, relocation->r_offset);
    annotation->reference = g_strdup_printf("%s%+d%s", base, (int)value, is_relative ? "-." : "");
    annotation->reference_bytes = bytes;
    return true;
}

static bool note_references(Flattener *flattener, GError **error)
{
    for (Elf_Scn *section = NULL; (section = elf_nextscn(flattener->elf, section)) != NULL;) {
        GElf_Shdr header;
        GElf_Rela relocation;
        gelf_getshdr(section, &header);
        if (header.sh_type != SHT_RELA || header.sh_info != flattener->index)
            continue;
        for (int i = 0; gelf_getrela(elf_getdata(section, NULL), i, &relocation) != NULL; i++) {
            if (!note_reference(flattener, &relocation, error))
                return false;
        }
    }
    return true;
}

static size_t next_annotated(const Flattener *flattener, size_t offset, size_t end)
{
    do
        offset++;
    while (offset < end && annotation_if_any(flattener, offset) == NULL);
    return offset;
}

/* Appends one directive with no line end, and returns the offset after its bytes. */
static size_t append_data(const Flattener *flattener, size_t offset, size_t size, GString *text)
{
    static const char *const directives[] = {[1] = "byte", [2] = "word", [4] = "long"};
    const Annotation *annotation = annotation_if_any(flattener, offset);
    if (annotation != NULL && annotation->reference != NULL) {
        g_string_append_printf(text, "\t.%s %s", directives[annotation->reference_bytes],
                               annotation->reference);
        return offset + annotation->reference_bytes;
    }
    size_t end = next_annotated(flattener, offset, size);
    if (flattener->bytes == NULL) {
        g_string_append_printf(text, "\t.zero %zu", end - offset);
        return end;
    }
    size_t words = offset % 2 == 0 ? MIN((end - offset) / 2, WORDS_A_LINE) : 0;
    const uint8_t *bytes = flattener->bytes + offset;
    if (words == 0)
        g_string_append_printf(text, "\t.byte 0x%02X", bytes[0]);
    for (size_t i = 0; i < words; i++)
        g_string_append_printf(text, "%s0x%02X%02X", i == 0 ? "\t.word " : ",", bytes[2 * i],
                               bytes[2 * i + 1]);
    return offset + MAX(2 * words, 1);
}

/* Of the comment marks, only this pair passes both GNU as under SGDK's flags and the converter. */
static void append_instruction(GString *text, const char *instruction, size_t line_start)
{
    g_autoptr(GString) comment = g_string_new(instruction);
    text_replace(comment, "\\b0 <[^>]*>", "..."); /* what the linker fills in */
    text_replace(comment, "\\w+ <([^>]*)>", "\\1");
    int padding = COMMENT_COLUMN - (int)(text->len - line_start);
    g_string_append_printf(text, "%*s;# %s", MAX(padding, 1), "", comment->str);
}

static void append_contents(const Flattener *flattener, size_t size, GString *text)
{
    for (size_t offset = 0; offset <= size;) {
        const Annotation *annotation = annotation_if_any(flattener, offset);
        if (annotation != NULL)
            g_string_append(text, annotation->labels->str);
        if (offset == size)
            break;
        size_t line_start = text->len;
        offset = append_data(flattener, offset, size, text);
        if (annotation != NULL && annotation->instruction != NULL)
            append_instruction(text, annotation->instruction, line_start);
        g_string_append_c(text, '\n');
    }
}

static bool append_section(Flattener *flattener, Elf_Scn *section, GString *text, GError **error)
{
    GElf_Shdr header;
    size_t names;
    gelf_getshdr(section, &header);
    elf_getshdrstrndx(flattener->elf, &names);
    if ((header.sh_flags & SHF_ALLOC) == 0 || header.sh_size == 0)
        return true;
    g_autoptr(GHashTable) annotations = g_hash_table_new_full(NULL, NULL, NULL, annotation_free);
    g_autofree uint8_t *bytes = g_memdup2(elf_getdata(section, NULL)->d_buf, header.sh_size);
    flattener->index = elf_ndxscn(section);
    flattener->name = elf_strptr(flattener->elf, names, header.sh_name);
    flattener->bytes = bytes;
    flattener->annotations = annotations;
    note_labels(flattener);
    note_instructions(flattener);
    if (!note_references(flattener, error))
        return false;
    g_string_append_printf(text, "\t%s\n\t.align %d\n%s%zu:\n",
                           bytes == NULL                 ? ".section .bss"
                           : header.sh_flags & SHF_WRITE ? ".data"
                                                         : ".text",
                           (int)MAX(header.sh_addralign, 2), flattener->flattening->label,
                           flattener->index);
    append_contents(flattener, header.sh_size, text);
    return true;
}

static bool append_sections(Flattener *flattener, GString *text, GError **error)
{
    for (Elf_Scn *section = NULL; (section = elf_nextscn(flattener->elf, section)) != NULL;) {
        GElf_Shdr header;
        if (gelf_getshdr(section, &header)->sh_type == SHT_SYMTAB) {
            flattener->symbols = elf_getdata(section, NULL);
            flattener->symbol_names = header.sh_link;
        }
    }
    for (Elf_Scn *section = NULL; (section = elf_nextscn(flattener->elf, section)) != NULL;) {
        if (!append_section(flattener, section, text, error))
            return false;
    }
    return true;
}

bool flat_append(const Flattening *flattening, GString *text, GError **error)
{
    const char *const objdump[] = {
        "m68k-linux-gnu-objdump", "-d", "-m", "m68k:68000", "--no-show-raw-insn",
        flattening->object,       NULL};
    g_autofree char *listing = NULL;
    g_autofree char *contents = NULL;
    gsize size;
    if ((flattening->has_comments &&
         !process_run(&(Process){objdump, .package = "binutils-m68k-linux-gnu"}, &listing,
                      error)) ||
        !g_file_get_contents(flattening->object, &contents, &size, error))
        return false;
    elf_version(EV_CURRENT);
    Flattener flattener = {flattening, elf_memory(contents, size),
                           .listing = listing != NULL ? listing : ""};
    bool is_written = append_sections(&flattener, text, error);
    elf_end(flattener.elf);
    return is_written;
}
