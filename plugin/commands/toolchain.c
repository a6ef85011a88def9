#include "commands/toolchain.h"

#include <string.h>

#include "commands/driver.h"
#include "commands/stand_in.h"
#include "support/path.h"
#include "support/process.h"

/* The build tree has the same layout as an installation. */
const char *own_include_folder(Arena *arena)
{
    return path_beside_program(arena, COP_INCLUDE_FROM_BIN);
}

void toolchain_open(Toolchain *toolchain, FlagTest *accepts)
{
    *toolchain = (Toolchain){.accepts = accepts};
    pthread_mutex_init(&toolchain->lock, NULL);
    toolchain->own_include = own_include_folder(&toolchain->arena);
}

void toolchain_close(Toolchain *toolchain)
{
    pthread_mutex_destroy(&toolchain->lock);
    arena_free(&toolchain->arena);
}

/* GCC has flags and values that Clang lacks, and which they are depends on both versions. */
static void add_accepted(Toolchain *toolchain, Strings *accepted, const Strings *wanted)
{
    Arena *arena = &toolchain->arena;
    size_t before = accepted->count;
    EACH (flag, *wanted)
        PUSH(arena, *accepted, *flag);
    if (wanted->count == 0 || toolchain->accepts(accepted))
        return;

    /* A flag may need a later one, as -mabi needs -march, so the rest get a second try. */
    accepted->count = before;
    for (int round = 0; round < 2; round++) {
        EACH (flag, *wanted) {
            if (round > 0 && has_string(accepted, *flag))
                continue;
            PUSH(arena, *accepted, *flag);
            accepted->count -= !toolchain->accepts(accepted);
        }
    }
}

/* The flags may be another compiler's, so it is asked again with fewer if it refuses them. */
static DriverFacts ask(Arena *arena, const char *compiler, const Language *language,
                       const Strings *flags)
{
    DriverFacts facts = {0};
    size_t asked_with = SIZE_MAX;
    for (int round = 0; round < 3 && !facts.target; round++) {
        Strings kept = {0};
        EACH (flag, *flags) {
            bool is_about_language = starts_with(*flag, "-f") || starts_with(*flag, "-std=");
            if (round == 0 || (round == 1 && !is_about_language))
                PUSH(arena, kept, *flag);
        }
        PUSH(arena, kept, language->is_cxx ? "-xc++" : "-xc");
        if (kept.count != asked_with)
            facts = query_driver(arena, compiler, &kept);
        asked_with = kept.count;
    }
    return facts;
}

static Strings without_specs(Arena *arena, const Strings *flags, const char *start)
{
    Strings kept = {0};
    EACH (flag, *flags) {
        if (!starts_with(*flag, start))
            PUSH(arena, kept, *flag);
    }
    return kept;
}

static void define(Arena *arena, Strings *flags, const Macro *macro)
{
    PUSH(arena, *flags, format_string(arena, "-D%s=%s", macro->name, macro->value));
}

/* For bare metal, GCC makes int32_t a long and Clang an int; and GCC's stdint.h needs macros that
 * older Clangs lack, as its sanitizers have macros that Clang's lack. */
static void add_type_macros(Arena *arena, Target *target, const DriverFacts *facts)
{
    EACH (macro, facts->macros) {
        if (starts_with(macro->name, "__SANITIZE_") ||
            (ends_with(macro->name, "_C(c)") && strstr(macro->name, "INT")) ||
            (is_one_of(macro->name, "__INT32_TYPE__ __UINT32_TYPE__") &&
             strstr(macro->value, "long")))
            define(arena, &target->macros, macro);
    }
}

/* Clang reads no specs, so what they define shows only against an answer without them. */
static void add_changed_macros(Arena *arena, Target *target, const DriverFacts *with,
                               const DriverFacts *without)
{
    EACH (macro, with->macros) {
        if (without->target && !equal(map_get(&without->macro_values, macro->name), macro->value))
            define(arena, &target->macros, macro);
    }
    EACH (macro, without->macros) {
        if (with->target && !map_get(&with->macro_values, macro->name))
            PUSH(arena, target->macros, format_string(arena, "-U%s", macro->name));
    }
}

/* If so, the host's `cc` can answer for a compiler that may not be asked. */
static bool is_for_host(Arena *arena, const char *compiler, const Strings *flags)
{
    EACH (flag, *flags) {
        if (starts_with(*flag, "--target=") || starts_with(*flag, "-stdlib="))
            return false;
    }
    return !target_in_name(arena, compiler);
}

/* The compiler that may be asked about this one's commands, or NULL. */
static const char *choose_compiler(Toolchain *toolchain, const char *compiler,
                                   const char *directory, const Strings *flags, Target *target)
{
    Arena *arena = &toolchain->arena;
    const char *trusted = trusted_compiler(arena, compiler, directory, &toolchain->query_globs);
    if (trusted)
        return trusted;
    target->advice =
        strchr(compiler, '/')
            ? format_string(arena,
                            "if it needs the compiler's own headers, allow that to be asked "
                            "for them with --query-driver=%s",
                            path_join(arena, directory, compiler))
            : format_string(arena, "its compiler, %s, is not in PATH", compiler);
    return is_for_host(arena, compiler, flags) ? find_in_path(arena, "cc") : NULL;
}

static DriverFacts learn_facts(Toolchain *toolchain, const char *compiler, const char *directory,
                               const Language *language, const Strings *flags, Target *target)
{
    Arena *arena = &toolchain->arena;
    const char *asked = choose_compiler(toolchain, compiler, directory, flags, target);
    if (!asked)
        return (DriverFacts){0};

    /* A specs file can name programs, so one that is not the compiler's own needs leave. */
    Strings allowed = allowed_compiler(arena, compiler, directory, &toolchain->query_globs)
                          ? *flags
                          : without_specs(arena, flags, "-specs=/");
    if (allowed.count < flags->count)
        target->caution = format_string(
            arena,
            "the -specs= files of %s were not read, so the macros and folders that they add are "
            "missing; allow it with --query-driver=%s",
            compiler, asked);

    DriverFacts facts = ask(arena, asked, language, &allowed);
    add_type_macros(arena, target, &facts);
    Strings plain = without_specs(arena, &allowed, "-specs=");
    if (plain.count < allowed.count) {
        DriverFacts usual = ask(arena, asked, language, &plain);
        add_changed_macros(arena, target, &facts, &usual);
    }
    return facts;
}

static void take_stand_in(Toolchain *toolchain, const DriverFacts *facts, const Strings *flags,
                          Target *target)
{
    Arena *arena = &toolchain->arena;
    Strings wanted = stand_in_flags(arena, facts);
    if (wanted.count == 0)
        target->problem = format_string(
            arena, "Clang has neither the target %s nor one whose types have the same sizes",
            facts->target);
    EACH (flag, *flags) {
        if (!starts_with(*flag, "-m") && !starts_with(*flag, "--target="))
            PUSH(arena, wanted, *flag);
    }
    add_accepted(toolchain, &target->flags, &wanted);
    target->macros = stand_in_macros(arena, facts);
}

static Target *learn_target(Toolchain *toolchain, const char *compiler, const char *directory,
                            const Language *language, const Strings *flags)
{
    Arena *arena = &toolchain->arena;
    Target *target = NEW(arena, Target);
    DriverFacts facts = compiler
                            ? learn_facts(toolchain, compiler, directory, language, flags, target)
                            : (DriverFacts){0};
    const char *triple = facts.target || !compiler ? facts.target : target_in_name(arena, compiler);
    Strings wanted = {0}, rest = without_specs(arena, flags, "-specs=");
    if (triple)
        PUSH(arena, wanted, format_string(arena, "--target=%s", triple));
    add_all(arena, &wanted, &rest);
    PUSH(arena, target->flags, format_string(arena, "-x%s", language->parsed_as));
    add_accepted(toolchain, &target->flags, &wanted);

    const char *lacking = NULL;
    EACH (flag, wanted) {
        if (starts_with(*flag, "--target="))
            lacking = has_string(&target->flags, *flag) ? NULL : *flag + strlen("--target=");
    }
    if (lacking && facts.target) {
        target->flags.count = 1;
        take_stand_in(toolchain, &facts, &rest, target);
    } else if (lacking && strchr(lacking, '-')) {
        target->caution = format_string(
            arena,
            "Clang lacks the target %s, and no compiler was asked about it, so its files were read "
            "with the host's types and macros; %s",
            lacking, target->advice ? target->advice : "name its compiler in a compile database");
    }
    add_all(arena, &target->flags, &facts.flags);
    target->gcc_headers = facts.own_headers;
    return target;
}

const Target *toolchain_target(Toolchain *toolchain, const char *compiler, const char *directory,
                               const Language *language, const Strings *flags)
{
    Arena scratch = {0};
    bool is_relative = compiler && *compiler != '/' && strchr(compiler, '/');
    const char *key = format_string(&scratch, "%s\n%s\n%s\n%s", compiler ? compiler : "",
                                    is_relative ? directory : "", language->parsed_as,
                                    join_strings(&scratch, flags, "\n"));
    pthread_mutex_lock(&toolchain->lock);
    Target *target = map_get(&toolchain->targets, key);
    if (!target) {
        Strings kept = {0};
        EACH (flag, *flags)
            PUSH(&toolchain->arena, kept, copy_string(&toolchain->arena, *flag));
        target = learn_target(toolchain, compiler, directory, language, &kept);
        map_put(&toolchain->arena, &toolchain->targets, key, target);
    }
    pthread_mutex_unlock(&toolchain->lock);
    arena_free(&scratch);
    return target;
}
