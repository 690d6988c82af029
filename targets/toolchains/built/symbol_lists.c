#include "targets/toolchains/built/symbol_lists.h"

#include "support/text.h"
#include "targets/machines/file_format.h"
#include "targets/toolchains/sdcc/symbols.h"

#define NAME "(?<name>[A-Za-z_.@?][\\w.@?$:#!]{0,255}?)"
#define HEX "(?<hex>[0-9a-f]{1,16})"
#define END "\\h*(?:;.*)?$"

typedef struct {
    const char *pattern; /* with the groups name, hex or decimal, and perhaps bank and kind */
    /* Reads `kind`, and is false for a symbol to leave out. May be NULL. */
    bool (*interpret)(Listed *symbol, const char *kind);
    const char *labels_end; /* a heading after which come only constants; may be NULL */
} ListFormat;

static bool interpret_nm(Listed *symbol, const char *letter)
{
    /* -flto may rename a static, by adding to its name. */
    g_auto(GStrv) parts = g_strsplit(symbol->name, ".lto_priv.", 2);
    symbol->name = g_intern_string(parts[0]);
    symbol->is_local = g_ascii_islower(*letter) || parts[1] != NULL;
    symbol->kind = strchr("Tt", *letter)         ? LISTED_CODE
                   : strchr("Aa", *letter)       ? LISTED_CONSTANT
                   : strchr("BbDdRrVv", *letter) ? LISTED_DATA
                                                 : LISTED_UNKNOWN;
    return strchr("Nn", *letter) == NULL;
}

static bool interpret_sdcc(Listed *symbol, const char *kind G_GNUC_UNUSED)
{
    const char *name = symbol->name;
    symbol->has_c_prefix = true;
    symbol->is_local = strchr(name, '$') != NULL;
    if (g_str_has_prefix(name, "s__") || g_str_has_prefix(name, "l__")) /* an area's bounds */
        symbol->kind = LISTED_CONSTANT;
    symbol->name = sdcc_linker_name(name);
    return symbol->name != NULL;
}

/* Such as "addr, public, , shots_c, code_compiler". */
static bool interpret_z88dk(Listed *symbol, const char *kind)
{
    symbol->has_c_prefix = true;
    symbol->is_local = strstr(kind, ", local") != NULL;
    if (g_str_has_prefix(kind, "const"))
        symbol->kind = LISTED_CONSTANT;
    return strstr(symbol->name, "_LINE_") == NULL || !g_str_has_prefix(symbol->name, "__");
}

/* AS gives a label's segment, and "-" for a constant. */
static bool interpret_as(Listed *symbol, const char *segment)
{
    symbol->kind = *segment == '-' ? LISTED_CONSTANT : LISTED_LABEL;
    return true;
}

static bool interpret_vasm(Listed *symbol, const char *kind)
{
    symbol->kind = strchr("ES", *kind) != NULL ? LISTED_CONSTANT : LISTED_LABEL;
    return true;
}

static bool interpret_label(Listed *symbol, const char *kind G_GNUC_UNUSED)
{
    symbol->kind = LISTED_LABEL;
    return true;
}

static const ListFormat formats[] = {
    /* nm, perhaps with -S and -l:  00000200 T main */
    {"^" HEX "\\h(?:[0-9a-f]{4,16}\\h)?(?<kind>[a-z])\\h" NAME "(?:\\t.*|\\h*)$",
     .interpret = interpret_nm},
    /* SDCC's .noi:  DEF _main 0x4010 */
    {"^DEF\\h+" NAME "\\h+0x" HEX END, .interpret = interpret_sdcc},
    /* SDCC's .map:       00004010  _main    game */
    {"^\\h{2,}(?:[a-z]:\\h+)?(?<hex>[0-9a-f]{4,8})\\h\\h" NAME "(?:\\h+\\S+)?\\h*$",
     .interpret = interpret_sdcc},
    /* z88dk:  _main = $4010 ; addr, public, , game_c, code_compiler, game.c:5 */
    {"^" NAME "\\h*=\\h*\\$" HEX "\\h*;\\h*(?<kind>(?:addr|const),.*)",
     .interpret = interpret_z88dk},
    /* tniASM, sjasm, Glass, pasmo and zma:  main: equ 4010h */
    {"^\\h*" NAME "(?::*\\h+[%.]?equ\\h+|:+equ\\h+|:*\\h*=\\h*)"
     "(?:(?|(?:0x|[$#]|&h)" HEX "|" HEX "h)|(?<decimal>\\d{1,10}))" END,
     .interpret = NULL},
    /* The end of zma's log:  MAIN 16400 ( 0x4010 ) */
    {"^" NAME "\\h-?\\d+\\h\\(\\h0x" HEX "\\h\\)" END, .interpret = NULL},
    /* asMSX, WLA, and sjasm's listing:  00h:4010h MAIN, or 4010h MAIN */
    {"^(?:(?<bank>[0-9a-f]{2})h?:|(?=[0-9a-f]{4}h))(?<hex>[0-9a-f]{4,8})h?\\h+(?:[SX]\\h+)?" NAME
         END,
     interpret_label, "^; (other identifiers|variables - value on exit)"},
    /* The end of AS's listing, in two columns:  *Main :   200 C | */
    {"(?:^|(?<=\\|\\h))[ *]" NAME "\\h:\\h+" HEX "\\h(?<kind>[-a-z])\\h\\|",
     .interpret = interpret_as},
    /* AS's .map:  Main   Int   200   -1  1 */
    {"^" NAME "\\h+Int\\h+" HEX "\\h+-?\\d+\\h+\\d.*", .interpret = NULL},
    /* The end of vasm's listing:  main   A:00000200 */
    {"^" NAME "\\h+(?<kind>[AES]|[0-9a-f]{2}):" HEX "(?:\\h+[a-z]+)*\\h*$",
     .interpret = interpret_vasm},
    /* The same in older versions:  main LAB (0x200) sec=code, or SPEED EXPR(3=0x3) */
    {"^" NAME "\\h(?|(?<kind>L)AB\\h\\(|(?<kind>E)XPR\\((?:-?\\d+=(?=0x))?)"
     "(?:0x" HEX "|(?<decimal>\\d{1,10}))\\)",
     .interpret = interpret_vasm},
    /* asm68k's listing, which has the source from column 37:  00000200 4E71     Main: nop */
    {"^(?<hex>[0-9a-f]{8})\\h[0-9a-f +]{26}[ M]" NAME ":", .interpret = interpret_label},
};

static void add_match(GArray *list, const ListFormat *format, const GMatchInfo *match,
                      bool is_constant)
{
    g_autofree char *bank = g_match_info_fetch_named(match, "bank");
    g_autofree char *name = g_match_info_fetch_named(match, "name");
    g_autofree char *hex = g_match_info_fetch_named(match, "hex");
    g_autofree char *decimal = g_match_info_fetch_named(match, "decimal");
    g_autofree char *kind = g_match_info_fetch_named(match, "kind");
    bool is_hex = hex != NULL && *hex != '\0';
    Listed symbol = {g_intern_string(name), .value = (uint32_t)g_ascii_strtoull(
                                                is_hex ? hex : decimal, NULL, is_hex ? 16 : 10)};
    if (bank != NULL && *bank != '\0')
        symbol.bank = (int)g_ascii_strtoull(bank, NULL, 16) + 1;
    if (format->interpret != NULL && !format->interpret(&symbol, kind))
        return;
    symbol.kind = is_constant ? LISTED_CONSTANT : symbol.kind;
    g_array_append_val(list, symbol);
}

static int start_of(const GMatchInfo *match)
{
    int start = INT_MAX;
    if (g_match_info_matches(match))
        g_match_info_fetch_pos(match, 0, &start, NULL);
    return start;
}

static GArray *parse_as(const ListFormat *format, const char *text)
{
    GRegexCompileFlags flags = G_REGEX_CASELESS | G_REGEX_OPTIMIZE;
    g_autoptr(GMatchInfo) heading =
        format->labels_end != NULL ? text_match(text, format->labels_end, flags) : NULL;
    int labels_end = heading != NULL ? start_of(heading) : INT_MAX;
    g_autoptr(GMatchInfo) match = text_match(text, format->pattern, flags);
    GArray *list = g_array_new(FALSE, FALSE, sizeof(Listed));
    for (; g_match_info_matches(match); g_match_info_next(match, NULL))
        add_match(list, format, match, start_of(match) > labels_end);
    return list;
}

GArray *symbol_list_parse(const char *text)
{
    GArray *best = parse_as(&formats[0], text);
    for (size_t i = 1; i < G_N_ELEMENTS(formats); i++) {
        GArray *list = parse_as(&formats[i], text);
        bool is_better = list->len > best->len;
        g_array_unref(is_better ? best : list);
        best = is_better ? list : best;
    }
    return best;
}

enum { ASM68K_HEADER_BYTES = 8, ASM68K_EQUATE = 1, ASM68K_LOCAL = 6, ASM68K_FILE = 0x88 };

bool symbol_list_is_asm68k(const uint8_t *bytes, size_t size)
{
    return size >= ASM68K_HEADER_BYTES && memcmp(bytes, "MND\1", 4) == 0;
}

static bool is_printable(const char *name)
{
    const char *end = name;
    while (g_ascii_isgraph(*end))
        end++;
    return end > name && *end == '\0';
}

/* A record is a value, a tag, a length and a name. Those from tag 0x80 on give source lines: they
 * have a number of their own size, and then a name only if they start a file. */
GArray *symbol_list_parse_asm68k(const uint8_t *bytes, size_t size)
{
    static const size_t number_bytes[] = {0, 1, 2, 4, 4, 0};
    g_autoptr(GArray) list = g_array_new(FALSE, FALSE, sizeof(Listed));
    size_t at = ASM68K_HEADER_BYTES;
    while (at + 5 <= size) {
        uint32_t value = little_word_at(bytes + at) | little_word_at(bytes + at + 2) << 16;
        unsigned tag = bytes[at + 4];
        bool is_line = tag >= 0x80;
        if (is_line && (tag - 0x80) / 2 >= G_N_ELEMENTS(number_bytes))
            return NULL;
        at += 5 + (is_line ? number_bytes[(tag - 0x80) / 2] : 0);
        if (is_line && tag != ASM68K_FILE)
            continue;
        if (at >= size || at + 1 + bytes[at] > size)
            return NULL;
        g_autofree char *name = g_strndup((const char *)bytes + at + 1, bytes[at]);
        at += 1 + bytes[at];
        Listed symbol = {g_intern_string(name), value, .is_local = tag == ASM68K_LOCAL,
                         .kind = tag == ASM68K_EQUATE ? LISTED_CONSTANT : LISTED_LABEL};
        if (!is_line && is_printable(name))
            g_array_append_val(list, symbol);
    }
    return at == size ? g_steal_pointer(&list) : NULL;
}
