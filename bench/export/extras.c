#include "bench/export/extras.h"

#include "bench/export/building.h"
#include "bench/export/contract.h"
#include "bench/export/saving.h"
#include "bench/export/source_text.h"
#include "support/files.h"
#include "targets/machines/margin.h"

enum { PICTURES_A_LINE = 4, ANGLES_A_LINE = 16 };

bool extras_take_margin(Machine *machine, const char *margin, GError **error)
{
    int pixels;
    return margin == NULL || (parse_integer("--margin", margin, 0, MARGIN_MAX, &pixels, error) &&
                              machine_set_margin(machine, pixels, error));
}

bool extras_move_origin(Subject *subject, MovedMachine *moved, GError **error)
{
    const Machine *machine = subject->machine;
    if (machine->margin_y == 0 || !subject->build.writes_chip_table)
        return true;
    *moved = (MovedMachine){*machine, *machine->board, *machine->board->chip_sprites};
    moved->records.origin -= machine->margin_y;
    moved->board.chip_sprites = &moved->records;
    moved->machine.board = &moved->board;
    subject->build.settings.machine = &moved->machine;
    PoolImage *image = pool_image_build(&subject->build, error);
    if (image == NULL)
        return false;
    pool_image_free(subject->image);
    subject->image = image;
    return true;
}

bool extras_are_wanted(const ExportOrder *order)
{
    return order->subject->machine->margin_y > 0 || order->looks->most_pictures > 1 ||
           order->animates || order->is_for_sgdk;
}

void extras_append_settings(const ExportOrder *order, GString *text)
{
    const Machine *machine = order->subject->machine;
    int pictures = order->looks->most_pictures;
    g_string_append_printf(text,
                           "#define MARGIN_X %d\n#define MARGIN_Y %d\n#define LAST_X %d\n"
                           "#define LAST_Y %d\n#define PICTURES %d\n#define ANIMATES %d\n"
                           "#define FOR_SGDK %d\n",
                           machine->margin_x, machine->margin_y,
                           machine->field_max_x - machine->margin_x,
                           machine->field_max_y - machine->margin_y, pictures > 1 ? pictures : 0,
                           order->animates, order->is_for_sgdk);
}

static const char *before_entry(int number, int entries_a_line)
{
    return number == 0 ? "    {" : number % entries_a_line == 0 ? ",\n     " : ", ";
}

static void fill_in_pictures(const Kinds *kinds, GString *text)
{
    g_autoptr(GString) pictures = g_string_new(NULL);
    g_autoptr(GString) angles = g_string_new(NULL);
    for (const Kind *kind = kinds->each; kind < kinds->each + kinds->count; kind++) {
        for (int i = 0; i < kind->pictures; i++)
            g_string_append_printf(pictures, "%s{0x%X, 0x%X}", before_entry(i, PICTURES_A_LINE),
                                   kind->pattern[i], kind->attr[i]);
        for (int angle = 0; angle < ANGLE_COUNT; angle++)
            g_string_append_printf(angles, "%s%d", before_entry(angle, ANGLES_A_LINE),
                                   kind_picture_at(kind, angle));
        g_string_append(pictures, "},\n");
        g_string_append(angles, "},\n");
    }
    g_string_replace(text, "PICTURE_ROWS", pictures->str, 1);
    g_string_replace(text, "ANGLE_ROWS", angles->str, 1);
}

/* The header declares pool_inner_NAME for each name that the extras take over. */
static void give_inner_names(GHashTable *names)
{
    static const char *const wrapped[] = {"pool_spawn", "pool_spawn_struct", "pool_move",
                                          "pool_hit",   "pool_graze",        "pool_touch",
                                          "pool_fire",  "bullet_think",      "sprite_next"};
    for (size_t i = 0; i < G_N_ELEMENTS(wrapped); i++) {
        g_autofree char *rest = text_find(wrapped[i], "^(?:pool_|bullet_)?(.+)");
        g_autofree char *inner = g_strconcat("pool_inner_", rest, NULL);
        const char *exported = g_hash_table_lookup(names, inner);
        if (exported != NULL)
            g_hash_table_insert(names, g_strdup(wrapped[i]), g_strdup(exported));
    }
}

bool extras_append(const ExportOrder *order, GHashTable *names, GString *text, GError **error)
{
    if (order->is_for_sgdk && !order->subject->build.writes_chip_table)
        return fail(error,
                    "--sgdk needs a pool that writes the Mega Drive's own records, as tuned, "
                    "hand-scan and dense do with --machine megadrive");
    g_autoptr(GString) code = g_string_new(NULL);
    if (!contract_append_text(order, "bench/export/extras/extras.c.in", code, error))
        return false;
    fill_in_pictures(order->looks, code);
    contract_spell_out_types(code, order->subject->machine);
    text_rename(code, names);
    g_string_append_printf(text,
                           "/* What stands between the game and the pool. Build it with the pool's "
                           "other file. */\n#include \"%s.h\"\n\n%s",
                           order->prefix, code->str);
    saving_append_checksum(&c_dialect, text);
    give_inner_names(names);
    return true;
}

bool extras_try_out(const ExportOrder *order, const char *folder, Export *export, GError **error)
{
    g_autofree char *path = g_build_filename(folder, export->extras.name, NULL);
    if (!output_write(path, export->extras.text->str, -1, error))
        return false;
    const Object *object = export_build(order, path, error);
    if (object == NULL)
        return false;
    export->rom_bytes += object->code_bytes;
    export->ram_bytes += object->ram_bytes;
    return true;
}
