#include "bench/watch/order.h"

#include <math.h>

#include "bench/watch/places.h"
#include "bench/watch/verdict.h"
#include "support/files.h"
#include "support/process.h"

enum { DEFAULT_SECONDS = 30, SECONDS_AFTER_INPUT = 2, SECONDS_MAX = 7200, TRACED_MAX = 10000 };
enum { FILE_MB_MAX = 256 };

static bool open_game(WatchOrder *order, const char *game, Settings *settings, Code *code,
                      GError **error)
{
    if (is_game_file(game)) {
        order->file = game_file_read(game, error);
        if (order->file == NULL || !settings_add_file(settings, order->file, error))
            return false;
        *code = order->file->code;
        if (code->binary == NULL)
            return fail(error, "%s: watch plays a built game, so [code] needs `binary = FILE`",
                        game);
    } else {
        code->binary = game;
    }
    if (settings->values[SETTING_SYMBOLS] != NULL)
        code->symbols = (const char *const *)settings->values[SETTING_SYMBOLS];
    order->setup.game = code->binary;
    order->setup.contents = binary_file_read(code->binary, FILE_MB_MAX, error);
    return order->setup.contents != NULL;
}

static bool choose_machine(WatchOrder *order, const Machine *given, const Code *code,
                           GError **error)
{
    const char *name = order->file != NULL ? order->file->machine : NULL;
    if (given == NULL && name == NULL)
        name = code_machine(code);
    if (given == NULL && name == NULL)
        return fail(error, "say which machine %s is for, with --machine", code->binary);
    order->machine = given != NULL ? g_memdup2(given, sizeof *given) : machine_load(name, error);
    if (order->machine == NULL)
        return false;
    order->setup.machine = order->machine;
    order->setup.platform = platform_of(order->machine, NULL);
    order->setup.emulation = scripted_emulation_of(order->machine, error);
    return order->setup.emulation != NULL;
}

/* The emulator also plays files that we cannot read, such as disks. Their names stand alone. */
static bool load_names(WatchOrder *order, const Code *code, GError **error)
{
    order->symbols = code->symbols != NULL ? code->symbols[0] : NULL;
    BuildSettings settings = build_defaults(order->machine);
    const char *mapper = setting_text(order->settings, SETTING_MAPPER);
    Code named = {.binary = code->binary,
                  .origin = code->origin,
                  .mapper = mapper != NULL ? mapper : code->mapper};
    g_autoptr(Image) readable = code_load(&named, &settings, NULL);
    order->setup.is_all_in_states = readable != NULL;
    named.binary = readable != NULL ? code->binary : NULL;
    named.symbols = code->symbols;
    order->image = named.symbols != NULL ? code_load(&named, &settings, error)
                   : readable != NULL    ? g_steal_pointer(&readable)
                                         : image_new(order->machine);
    return order->image != NULL;
}

/* A program has its own names, which are moved to where it was loaded. */
static bool boot_program(WatchOrder *order, const Code *code, GError **error)
{
    PlaySetup *setup = &order->setup;
    uint32_t origin = 0;
    if (setup->platform->boot_program != NULL &&
        !setup->platform->boot_program(setup, &origin, error))
        return false;
    if (setup->booted == NULL)
        return (setup->arguments == NULL && setup->drivers == NULL) ||
               fail(error, "%s is not a program that a disk system starts", setup->game) ||
               setting_fail(order->settings,
                            setup->drivers != NULL ? SETTING_DRIVER : SETTING_ARGUMENTS, error);
    g_autofree char *address = g_strdup_printf("0x%X", origin);
    BuildSettings settings = build_defaults(order->machine);
    Code loaded = {.binary = code->binary, .symbols = code->symbols, .origin = address};
    image_free(order->image);
    order->image = code_load(&loaded, &settings, error);
    if (order->symbols == NULL && order->image != NULL && order->image->symbols->len > 0)
        order->symbols = code->binary;
    return order->image != NULL;
}

static bool check_file(const Settings *settings, Setting setting, const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = path != NULL ? binary_file_read(path, FILE_MB_MAX, error) : NULL;
    return path == NULL || bytes != NULL || setting_fail(settings, setting, error);
}

static bool add_emulator_options(WatchOrder *order, const char *text, GError **error)
{
    g_auto(GStrv) words = NULL;
    if (!g_shell_parse_argv(text, NULL, &words, error))
        return setting_fail(order->settings, SETTING_EMULATOR_OPTIONS, error);
    for (char **word = words; *word != NULL; word++) {
        bool is_from_file = order->settings->lines[SETTING_EMULATOR_OPTIONS] > 0;
        const char *path = is_from_file ? game_file_path(order->file, *word) : *word;
        arguments_add(order->emulator_options, g_file_test(path, G_FILE_TEST_EXISTS) ? path : *word,
                      NULL);
    }
    order->setup.options = arguments_vector(order->emulator_options);
    return true;
}

static bool set_up_machine(WatchOrder *order, const Code *code, GError **error)
{
    const Settings *settings = order->settings;
    PlaySetup *setup = &order->setup;
    const char *model = setting_text(settings, SETTING_MODEL);
    const char *mapper = setting_text(settings, SETTING_MAPPER);
    setup->model = model != NULL ? model : emulation_model(setup->emulation);
    BuiltFile file = {setup->game, g_bytes_get_data(setup->contents, NULL),
                      g_bytes_get_size(setup->contents),
                      .mapper = mapper != NULL ? mapper : code->mapper};
    if (!mapper_for_emulator(setup->platform->board->formats, &file, &setup->mapper,
                             &order->mapper_note, error))
        return false;
    setup->system_roms = setting_text(settings, SETTING_SYSTEM_ROMS);
    setup->disks = (const char *const *)settings->values[SETTING_DISK];
    setup->drivers = (const char *const *)settings->values[SETTING_DRIVER];
    setup->arguments = setting_text(settings, SETTING_ARGUMENTS);
    if (setup->system_roms != NULL && !g_file_test(setup->system_roms, G_FILE_TEST_IS_DIR))
        return fail(error, "%s is not a folder", setup->system_roms) ||
               setting_fail(settings, SETTING_SYSTEM_ROMS, error);
    for (const char *const *disk = setup->disks; disk != NULL && *disk != NULL; disk++) {
        if (!check_file(settings, SETTING_DISK, *disk, error))
            return false;
    }
    for (char **text = settings->values[SETTING_EMULATOR_OPTIONS]; text && *text; text++) {
        if (!add_emulator_options(order, *text, error))
            return false;
    }
    return true;
}

static bool set_up_input(WatchOrder *order, GError **error)
{
    const Settings *settings = order->settings;
    const char *input = setting_text(settings, SETTING_INPUT);
    order->setup.state = setting_text(settings, SETTING_STATE);
    if (!check_file(settings, SETTING_STATE, order->setup.state, error))
        return false;
    if (input == NULL)
        return true;
    if (!file_has_extension(input, ".inp") && !file_has_extension(input, ".omr"))
        return buttons_read(input, &order->buttons, error);
    order->setup.recording = input;
    if (order->setup.state != NULL)
        return fail(error, "%s is a recording, which has its own beginning: leave out the state",
                    input);
    return check_file(settings, SETTING_INPUT, input, error);
}

static bool set_up_times(WatchOrder *order, GError **error)
{
    const Settings *settings = order->settings;
    double refresh_hz = order->machine->refresh_hz, fps = 0;
    if (!setting_number(settings, SETTING_SKIP, 0, SECONDS_MAX, &order->skip, error))
        return false;
    double seconds = MAX(order->skip + DEFAULT_SECONDS,
                         ceil(order->buttons.last_named / refresh_hz) + SECONDS_AFTER_INPUT);
    seconds = MIN(seconds, SECONDS_MAX);
    if (!setting_number(settings, SETTING_SECONDS, 0.5, SECONDS_MAX, &seconds, error) ||
        !setting_number(settings, SETTING_FPS, floor(refresh_hz / PACE_MAX), 62, &fps, error) ||
        !setting_integer(settings, SETTING_TRACE, 1, TRACED_MAX, &order->traced, error))
        return false;
    if (order->skip >= seconds)
        return fail(error, "it would leave nothing of the %g seconds played", seconds) ||
               setting_fail(settings, SETTING_SKIP, error);
    order->pace = fps > 0 ? CLAMP((int)lround(refresh_hz / fps), 1, PACE_MAX) : 0;
    order->setup.refreshes = (int)lround(seconds * refresh_hz);
    order->setup.buttons = order->buttons.names;
    order->setup.presses = buttons_presses(&order->buttons, order->setup.refreshes);
    return true;
}

WatchOrder *order_new(const char *game, const Machine *machine, Settings *settings, GError **error)
{
    g_autoptr(WatchOrder) order = g_new(WatchOrder, 1);
    *order = (WatchOrder){settings, .buttons = buttons_none(), .emulator_options = arguments_new(),
                          .idle_places = g_array_new(FALSE, FALSE, sizeof(IdlePlace))};
    Code code = {0};
    bool succeeded = open_game(order, game, settings, &code, error) &&
                     choose_machine(order, machine, &code, error) &&
                     load_names(order, &code, error) && set_up_machine(order, &code, error) &&
                     set_up_input(order, error) && set_up_times(order, error) &&
                     boot_program(order, &code, error) && places_find_live(order, error) &&
                     places_find_idle(order, error) && places_find_main_loop(order, error) &&
                     controls_read(order, error);
    const PlaySetup *setup = &order->setup;
    order->setup.is_all_in_states &= setup->recording == NULL && setup->booted == NULL &&
                                     setup->disks == NULL && setup->options == NULL;
    return succeeded ? g_steal_pointer(&order) : NULL;
}

void order_free(WatchOrder *order)
{
    g_clear_pointer(&order->image, image_free);
    g_clear_pointer(&order->file, game_file_free);
    g_clear_pointer(&order->setup.contents, g_bytes_unref);
    g_clear_pointer(&order->setup.presses, g_array_unref);
    controls_clear(&order->controls);
    buttons_clear(&order->buttons);
    g_ptr_array_unref(order->emulator_options);
    g_array_unref(order->idle_places);
    g_free((char *)order->setup.booted);
    g_free(order->machine);
    g_free(order);
}

char *order_describe_code(const WatchOrder *order, uint32_t address)
{
    if (image_symbol_at(order->image, address) == NULL)
        return g_strdup_printf("0x%04X", address);
    g_autofree char *name = image_describe_code(order->image, address);
    return g_strdup_printf("0x%04X in %s", address, name);
}

bool order_fail_button(const WatchOrder *order, guint button, GError **error)
{
    const Hold *hold = &g_array_index(order->buttons.holds, Hold, 0);
    while (hold->button != button)
        hold++;
    return fail(error,
                "%s:%d: the %s has no button \"%s\"; docs/watch.md lists each machine's buttons",
                setting_text(order->settings, SETTING_INPUT), hold->line, order->machine->name,
                (const char *)order->buttons.names->pdata[button]);
}
