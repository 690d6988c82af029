#include "bench/results/figures.h"

#define IN_ROW(member)                                                                             \
    .offset = offsetof(Row, member), .is_int = _Generic((Row){0}.member, int : true, double : false)

// clang-format off
const RowFigure row_figures[] = {
    {"load.mean", IN_ROW(load.mean), "refreshes", .is_in_csv = true},
    {"load.max", IN_ROW(load.max), "refreshes", .is_in_csv = true,
     .compared = COMPARE_IF_SAME_PROFILE, .is_gated = true},
    {"fps", IN_ROW(fps), "frames a second", .more_is_better = true, .is_in_csv = true},
    {"late_frames", IN_ROW(late_frames), "frames", .is_in_csv = true,
     .compared = COMPARE_UP_TO_SLOWDOWN, .is_gated = true},
    {"budget", IN_ROW(budget), "cycles", .more_is_better = true},
    {"init", IN_ROW(init), "cycles", .is_in_csv = true,
     .compared = COMPARE_IF_COUNTED, .is_gated = true},
    {"code_bytes", IN_ROW(code_bytes), "bytes", .is_in_csv = true,
     .compared = COMPARE_IF_SIZED, .is_gated = true,
     .columns = COLUMNS_SIZE, .label = "Code alone", .sublabel = "bytes"},
    {"ram_bytes", IN_ROW(ram_bytes), "bytes", .is_in_csv = true,
     .compared = COMPARE_IF_SIZED, .is_gated = true,
     .columns = COLUMNS_SIZE, .heading = "RAM", .label = "RAM", .sublabel = "bytes"},
    {"live.mean", IN_ROW(mean_live), "bullets", .is_in_csv = true},
    {"live.max", IN_ROW(bullets), "bullets"},
    {"refused", IN_ROW(refused), "spawns", .is_in_csv = true,
     .compared = COMPARE_ALWAYS, .is_gated = true,
     .columns = COLUMNS_OUTCOME, .label = "Spawns refused"},
    {"shares.spawn", IN_ROW(shares.spawn), "cycles"},
    {"shares.move", IN_ROW(shares.move), "cycles"},
    {"shares.think", IN_ROW(shares.think), "cycles", .is_in_csv = true,
     .columns = COLUMNS_PER_FRAME, .heading = "think", .label = "Think", .sublabel = "a frame"},
    {"shares.hit", IN_ROW(shares.hit), "cycles"},
    {"shares.display", IN_ROW(shares.display), "cycles"},
    /* Not gated, because load.max is, and includes it. */
    {"shares.handover", IN_ROW(shares.handover), "cycles", .is_in_csv = true,
     .compared = COMPARE_IF_COUNTED, .short_name = "handover",
     .columns = COLUMNS_PER_BULLET, .heading = "handover", .label = "Handover", .is_modelled = true,
     .legend = "modelled cycles a bullet to submit or convert its sprite afterwards. The speed-up "
               "includes them."},
    {"shares.reserve", IN_ROW(shares.reserve), "cycles"},
    {"yardstick", IN_ROW(yardstick), "ns", .is_omitted_if_zero = true},
    {"rom_bytes", IN_ROW(rom_bytes), "bytes", .is_in_csv = true,
     .compared = COMPARE_IF_SIZED, .is_gated = true,
     .columns = COLUMNS_SIZE, .heading = "ROM", .label = "ROM", .sublabel = "bytes, with tables"},
    {"hidden.share", IN_ROW(hidden.share), "% of bullets", .is_share = true, .is_in_csv = true,
     .compared = COMPARE_IN_ANY_PROFILE, .is_gated = true,
     .columns = COLUMNS_OUTCOME, .heading = "hidden", .label = "Hidden", .sublabel = "of those",
     .legend = "the share of live bullets that the video chip leaves out, in whole or part, in the "
               "scenario's own frames."},
    {"hidden.longest", IN_ROW(hidden.longest), "frames", .is_in_csv = true,
     .compared = COMPARE_IN_ANY_PROFILE, .is_gated = true,
     .columns = COLUMNS_OUTCOME, .heading = "longest", .label = "Longest unseen", .sublabel = "frames",
     .legend = "the most frames in a row in which one bullet was wholly unseen."},
    {"hidden.unseen", IN_ROW(hidden.unseen), "% of bullets", .is_share = true, .is_in_csv = true},
    {"display_ram_bytes", IN_ROW(display_ram_bytes), "bytes", .is_omitted_if_zero = true,
     .is_in_csv = true, .compared = COMPARE_IF_COUNTED, .is_gated = true,
     .columns = COLUMNS_SIZE, .label = "Display's RAM", .sublabel = "bytes"},
    {"display_rom_bytes", IN_ROW(display_rom_bytes), "bytes", .is_omitted_if_zero = true,
     .is_in_csv = true, .compared = COMPARE_IF_COUNTED, .is_gated = true},
    {0},
};
// clang-format on

double row_figure_value(const RowFigure *figure, const Row *row)
{
    const void *member = (const char *)row + figure->offset;
    return figure->is_int ? *(const int *)member : *(const double *)member;
}

const char *share_text(double share)
{
    g_autofree char *text = g_strdup_printf("%.1f%%", 100 * share);
    return share == 0 ? "0%" : share < 0.001 ? "<0.1%" : g_intern_string(text);
}

static void set_member(json_t *object, const char *path, json_t *value)
{
    size_t length = strcspn(path, ".");
    if (path[length] != '\0') {
        if (json_object_getn(object, path, length) == NULL)
            json_object_setn_new(object, path, length, json_object());
        object = json_object_getn(object, path, length);
        path += length + 1;
    }
    json_object_set_new(object, path, value);
}

void row_figures_write(const Row *row, json_t *json)
{
    for (const RowFigure *figure = row_figures; figure->name != NULL; figure++) {
        double value = row_figure_value(figure, row);
        if (value > 0 || !figure->is_omitted_if_zero)
            set_member(json, figure->name, json_figure(value));
    }
}

json_t *row_figures_for_report(void)
{
    static const char *const groups[] = {[COLUMNS_OUTCOME] = "outcome",
                                         [COLUMNS_PER_BULLET] = "per_bullet",
                                         [COLUMNS_PER_FRAME] = "per_frame",
                                         [COLUMNS_SIZE] = "size"};
    json_t *list = json_array();
    for (const RowFigure *figure = row_figures; figure->name != NULL; figure++) {
        if (figure->label != NULL)
            json_array_append_new(list,
                                  json_pack("{ss ss ss ss* sb sb}", "name", figure->name, "columns",
                                            groups[figure->columns], "label", figure->label,
                                            "sublabel", figure->sublabel, "modelled",
                                            figure->is_modelled, "share", figure->is_share));
    }
    return list;
}
