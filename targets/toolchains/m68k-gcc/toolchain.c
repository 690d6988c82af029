/* The 68000's toolchain and memory layout. */
#include <elf.h>

#include "support/paths.h"
#include "support/process.h"
#include "targets/toolchains/gnu/gcc.h"
#include "targets/toolchains/m68k-gcc/pointer_results.h"

enum { ROM_START = 0x1000, RAM_START = 0x500000 };

static uint32_t rom_start(const Machine *machine)
{
    return machine->rom_start != 0 ? machine->rom_start : ROM_START;
}

/* The first `bytes` of RAM. */
static Range low_ram(const Machine *machine, int bytes)
{
    uint32_t start = machine->ram_start != 0 ? machine->ram_start : RAM_START;
    return (Range){start, start + (bytes & ~3)};
}

static bool is_for_linux(const Toolchain *toolchain)
{
    const char *target =
        toolchain->package != NULL ? NULL : toolchain_ask(toolchain, "-dumpmachine", NULL);
    return target == NULL || strstr(target, "linux") != NULL;
}

static void add_cpu_flags(const Toolchain *toolchain, const Compilation *compilation,
                          GPtrArray *flags)
{
    const char *runtime = data_path("targets/toolchains/m68k-gcc/runtime");
    arguments_add(flags, "-m68000", "-ffreestanding", "-fno-pic", NULL);
    if (is_for_linux(toolchain)) {
        /* A header that we lack must not be taken from the host's C library. */
        arguments_printf(flags, "-isystem%s/include", runtime);
        arguments_printf(flags, "--sysroot=%s", runtime);
        /* Otherwise it merges byte accesses into long ones, at addresses that may be odd. */
        arguments_add(flags, "-fno-store-merging", "-fno-expensive-optimizations", NULL);
    } else {
        /* It may have a C library's headers of its own. */
        arguments_printf(flags, "-idirafter%s/include", runtime);
    }
    /* Mega Drive sources write d0 as often as %d0. */
    if (is_assembly(compilation->source))
        arguments_add(flags, "-Wa,--register-prefix-optional", NULL);
}

static AssemblyMender mender_for(const Toolchain *toolchain, const Compilation *compilation)
{
    return compilation->is_game && is_for_linux(toolchain) ? mend_pointer_results : NULL;
}

/* Not with libgcc: Debian's holds 68020 instructions. */
static bool link_image(const Image *image, const char *folder, GError **error)
{
    const Machine *machine = image->machine;
    g_autoptr(GPtrArray) flags = arguments_new();
    arguments_add(flags, "-m68000", "-nostdlib", "-static", "-Wl,--build-id=none", NULL);
    arguments_add(flags, "-Wl,--nmagic", NULL); /* or the ELF header is loaded below the code */
    arguments_printf(flags, "-Wl,--defsym=ROM_START=%u", rom_start(machine));
    arguments_printf(flags, "-Wl,--defsym=DATA_START=%u",
                     low_ram(machine, machine->stack_bytes).end);
    arguments_printf(flags, "-Wl,--defsym=RAM_END=%u", low_ram(machine, machine->ram_bytes).end);
    arguments_add(flags, "-T", data_path("targets/toolchains/m68k-gcc/image.ld"), NULL);
    return gcc_link(image, arguments_vector(flags), folder, error);
}

static Range range_between(const Image *image, const char *start, const char *end)
{
    return (Range){image_address(image, start), image_address(image, end)};
}

/* The stack is lowest in RAM, so that an overflow of any size falls outside memory. */
static bool load(Image *image, GError **error)
{
    if (!elf_load(image, error))
        return false;
    image->rom = (Range){rom_start(image->machine), image_address(image, "__rom_end")};
    image->ram = low_ram(image->machine, image->machine->ram_bytes);
    image->stack = low_ram(image->machine, image->machine->stack_bytes);
    image->subject_data = range_between(image, "__subject_start", "__subject_end");
    image->library_data = range_between(image, "__library_start", "__library_end");
    image->heap = (Range){image_address(image, "__heap_start"), image->ram.end};
    return true;
}

static void apply_flags(const Toolchain *toolchain G_GNUC_UNUSED, const char *const *flags,
                        Convention *convention)
{
    for (const char *const *flag = flags; *flag != NULL; flag++) {
        if (strcmp(*flag, "-mshort") == 0 || strcmp(*flag, "-mno-short") == 0)
            convention->int_bytes = strcmp(*flag, "-mshort") == 0 ? 2 : 4;
        convention->callee_may_pop |= strcmp(*flag, "-mrtd") == 0;
        if (!g_regex_match_simple("^-f(call-used|call-saved|fixed)-%?[ad][0-7]$", *flag,
                                  G_REGEX_RAW, 0))
            continue;
        const Register *named = cpu_register(convention->cpu, strchr(*flag, '\0') - 2, NULL);
        uint32_t bit = named != NULL ? 1U << named->number : 0;
        convention->preserved &= ~bit;
        convention->preserved |= g_str_has_prefix(*flag, "-fcall-saved") ? bit : 0;
    }
    convention->unlike_library = convention->int_bytes == 2 ? "-mshort" : NULL;
}

const Toolchain m68k_gcc = {
    .compiler = "m68k-linux-gnu-gcc",
    .package = "gcc-m68k-linux-gnu",
    .objcopy = "m68k-linux-gnu-objcopy",
    .nm = "m68k-linux-gnu-nm",
    .convention = {&m68k_cpu, .preserved = 0x7CFC, /* d2 to d7, and a2 to a6 */
                   .least_stacked_bytes = 2, .int_bytes = 4, .promotes_to_int = true,
                   .results = {{{"d0"}}, {{"d0"}}, {{"d0"}}, {{"d0", "d1"}}},
                   .result_pointer = {{"a0", "a1"}}}, /* m68k-elf's, and Linux's */
    .sprite_put_source = "core/sprite_put.m68k.S",
    .runtime_sources = (const char *const[]){"targets/toolchains/m68k-gcc/runtime/arithmetic-32.S",
                                             "targets/toolchains/m68k-gcc/runtime/string.S",
                                             "targets/toolchains/m68k-gcc/runtime/arithmetic.c",
                                             "targets/toolchains/m68k-gcc/runtime/heap.c",
                                             "targets/toolchains/m68k-gcc/runtime/string.c", NULL},
    .runtime_flags = (const char *const[]){"-mno-short", NULL},
    .neutral_helpers = "__",
    .assembler = "GNU as",
    .object_extension = ".o",
    .archive_extension = ".a",
    .shared_flags = "^-(m(no-)?short|mrtd|fcall-|ffixed-|B/|Wl,--defsym)",
    .junk_flags = GCC_JUNK_FLAGS,
    .preprocess = gcc_preprocess,
    .compile = gcc_compile,
    .weigh = elf_weigh,
    .link = link_image,
    .load = load,
    .combine = gcc_combine,
    .add_cpu_flags = add_cpu_flags,
    .mender_for = mender_for,
    .describe = elf_describe,
    .apply_flags = apply_flags,
    .alignment_checks =
        (const char *const[]){"-fsanitize=alignment", "-fsanitize-undefined-trap-on-error", NULL},
    .code_alignment = 2,
    .address_space = 1 << 24,
    .elf_machine = EM_68K,
};
