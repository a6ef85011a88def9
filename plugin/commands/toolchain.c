#include "commands/toolchain.h"

#include <string.h>

#include "commands/driver.h"
#include "libclang/engine.h"
#include "support/file.h"
#include "support/path.h"
#include "support/process.h"

/* The build tree has the same layout as an installation. */
static const char *find_own_include(Arena *arena)
{
    const char *bin = path_parent(arena, path_real(arena, "/proc/self/exe"));
    const char *folder = path_join(arena, bin, COP_INCLUDE_FROM_BIN);
    return file_exists(path_join(arena, folder, "check_op_params.h")) ? folder : NULL;
}

void toolchain_open(Toolchain *toolchain)
{
    *toolchain = (Toolchain){0};
    pthread_mutex_init(&toolchain->lock, NULL);
    toolchain->own_include = find_own_include(&toolchain->arena);
    engine_start();
}

void toolchain_close(Toolchain *toolchain)
{
    pthread_mutex_destroy(&toolchain->lock);
    arena_free(&toolchain->arena);
}

/* GCC has flags and values that Clang lacks, and which they are depends on both versions. */
static void add_accepted(Arena *arena, Strings *accepted, const Strings *wanted)
{
    size_t before = accepted->count;
    EACH (flag, *wanted)
        PUSH(arena, *accepted, *flag);
    if (wanted->count == 0 || engine_accepts(accepted))
        return;

    /* A flag may need a later one, as -mabi needs -march, so the rest get a second try. */
    accepted->count = before;
    for (int round = 0; round < 2; round++) {
        EACH (flag, *wanted) {
            if (round > 0 && has_string(accepted, *flag))
                continue;
            PUSH(arena, *accepted, *flag);
            accepted->count -= !engine_accepts(accepted);
        }
    }
}

static DriverFacts ask(Arena *arena, const char *compiler, const char *language,
                       const Strings *flags)
{
    Strings all = {0}, plain = {0};
    EACH (flag, *flags) {
        if (!starts_with(*flag, "-f") && !starts_with(*flag, "-std="))
            PUSH(arena, all, *flag);
    }
    PUSH(arena, all, format_string(arena, "-x%s", language));
    PUSH(arena, plain, LAST(all));
    DriverFacts facts = query_driver(arena, compiler, &all);
    return facts.target || all.count == 1 ? facts : query_driver(arena, compiler, &plain);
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

static Target *learn_target(Toolchain *toolchain, const char *compiler, const char *directory,
                            const char *language, const Strings *flags)
{
    Arena *arena = &toolchain->arena;
    Target *target = NEW(arena, Target);
    const char *trusted =
        compiler ? trusted_compiler(arena, compiler, directory, &toolchain->query_globs) : NULL;
    const char *asked = trusted || !compiler || !is_for_host(arena, compiler, flags)
                            ? trusted
                            : find_in_path(arena, "cc");
    DriverFacts facts = asked ? ask(arena, asked, language, flags) : (DriverFacts){0};
    const char *triple = facts.target || !compiler ? facts.target : target_in_name(arena, compiler);
    if (compiler && !trusted && strchr(compiler, '/'))
        target->advice =
            format_string(arena,
                          "if it needs the compiler's own headers, allow that to be asked "
                          "for them with --query-driver=%s",
                          path_join(arena, directory, compiler));
    else if (compiler && !trusted)
        target->advice = format_string(arena, "its compiler, %s, is not in PATH", compiler);

    Strings wanted = {0};
    if (triple)
        PUSH(arena, wanted, format_string(arena, "--target=%s", triple));
    EACH (flag, *flags) {
        if (!strstr(*flag, "-specs="))
            PUSH(arena, wanted, *flag);
    }
    PUSH(arena, target->flags, format_string(arena, "-x%s", language));
    add_accepted(arena, &target->flags, &wanted);
    EACH (flag, facts.flags)
        PUSH(arena, target->flags, *flag);
    target->macros = facts.macros;
    target->gcc_headers = facts.own_headers;
    return target;
}

const Target *toolchain_target(Toolchain *toolchain, const char *compiler, const char *directory,
                               const char *language, const Strings *flags)
{
    Arena scratch = {0};
    bool is_relative = compiler && *compiler != '/' && strchr(compiler, '/');
    const char *key =
        format_string(&scratch, "%s\n%s\n%s\n%s", compiler ? compiler : "",
                      is_relative ? directory : "", language, join_strings(&scratch, flags, "\n"));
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
