/* A compiler, its linker and its run-time library. Each has a folder beside this file. */
#ifndef TOOLCHAIN_H
#define TOOLCHAIN_H

#include "targets/toolchains/image/image.h"

/* One source file on its way to an object. */
typedef struct {
    const char *source;       /* an absolute path */
    const char *const *flags; /* -D, -I, then the user's own */
    const char *object_name;  /* with no extension */
    const char *folder; /* what relative paths in the flags are from; NULL for the current one */
    bool is_game;       /* written with no thought of us */
    bool will_be_combined;

    /* For compiling a game's files. */
    const char *text;           /* as `preprocess` gave it, or else the file's own */
    const char *outline;        /* see c_outline.h */
    const char *const *statics; /* those that the harness will use */
    const char *const *stubbed; /* the functions defined here that it will replace */
} Compilation;

/* Changes what gcc wrote with -dP, before it is assembled. Gives NULL to leave it as it is. */
typedef char *(*AssemblyMender)(const char *assembly);

typedef struct Toolchain Toolchain;

struct Toolchain {
    const char *compiler;
    const char *package;   /* NULL for a compiler that the user chose */
    const char *assembler; /* its name, for messages */
    const char *objcopy;   /* NULL unless its images are ELF files */
    const char *nm;        /* NULL unless it builds exports that are ELF files */
    Convention convention;
    bool prefixes_c_names;      /* with an underscore */
    bool takes_tables_for_code; /* its symbols do not tell constants in ROM from functions */
    const char *sprite_put_source;
    const char *const *runtime_sources; /* linked into every image */
    const char *const *runtime_flags;
    const char *neutral_helpers; /* the start of those library names that suit any convention */
    const char *object_extension, *archive_extension;
    const char *shared_flags;          /* a pattern for those that all of a program must agree on */
    const char *flags_unfit_for_pools; /* a pattern, with one group; may be NULL */
    const char *const *junk_flags;     /* make unset variables hold junk; may be NULL */

    /* The text that decides what a file compiles to, its headers included. It stays NULL for
     * assembly that is not preprocessed. */
    bool (*preprocess)(const Toolchain *toolchain, const Compilation *compilation, char **text,
                       GError **error);
    bool (*compile)(const Toolchain *toolchain, const Compilation *compilation, const char *folder,
                    GError **error);
    /* Optimises objects as one, for -flto. May be NULL. */
    bool (*combine)(const Toolchain *toolchain, const Compilation *compilation,
                    const GPtrArray *objects, const char *folder, GError **error);
    /* Fills in the object's sizes and names. */
    bool (*weigh)(Object *object, GError **error);
    /* The addresses in image->undefined count from the end of the ROM. */
    bool (*link)(const Image *image, const char *folder, GError **error);
    /* Fills in the image from what `link` left in image->folder. */
    bool (*load)(Image *image, GError **error);

    /* For gcc: adds the flags that come before the user's, who may override them. Any -isystem
     * folders among them come after. */
    void (*add_cpu_flags)(const Toolchain *toolchain, const Compilation *compilation,
                          GPtrArray *flags);
    /* For gcc: what mends this file's assembly, if anything. May be NULL if `combine` is. */
    AssemblyMender (*mender_for)(const Toolchain *toolchain, const Compilation *compilation);

    /* The rest is for an emulated CPU. */
    /* Adds what a game's image has besides: signatures, references, and all of its labels. */
    bool (*describe)(Image *image, GError **error);
    /* Changes the convention as these flags do. */
    void (*apply_flags)(const Toolchain *toolchain, const char *const *flags,
                        Convention *convention);
    /* Changes it as the function's declaration does. May be NULL. */
    void (*apply_signature)(const Signature *signature, Convention *convention);
    /* Flags that make C trap where the source itself misaligns a pointer. May be NULL. */
    const char *const *alignment_checks;
    int code_alignment;
    uint32_t longest_inner_jump; /* in bytes: one that short is taken to stay in its routine */
    uint32_t address_space;
    int elf_machine;
};

extern const Toolchain host_gcc, m68k_gcc, z80_sdcc;

/* The one that is packaged for the machine's CPU. */
const Toolchain *toolchain_for(const Machine *machine);

/* The same with the user's own gcc or SDCC, by path or by name. It lasts until the program ends. */
const Toolchain *toolchain_with_compiler(const Toolchain *base, const char *compiler,
                                         GError **error);

/* What the compiler prints for an option such as --version. It is asked once. Interned. */
const char *toolchain_ask(const Toolchain *toolchain, const char *option, GError **error);

/* Such as "m68k-linux-gnu-gcc 12.2.0". Interned. */
const char *toolchain_version(const Toolchain *toolchain, GError **error);

#endif
