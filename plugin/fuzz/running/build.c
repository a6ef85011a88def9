#include "fuzz/running/build.h"

#include <errno.h>
#include <glob.h>
#include <inttypes.h>
#include <string.h>

#include "commands/toolchain.h"
#include "fuzz/calls/board.h"
#include "fuzz/running/workshop.h"
#include "support/file.h"
#include "support/map.h"
#include "support/path.h"

/* Without optimisation, each access of the source is made, and has one address. */
static const char COMPILE_FLAGS[] =
    "-c -w -Wno-everything -O0 -gline-tables-only -gdwarf-4 -fno-pic -fno-color-diagnostics "
    "-ffunction-sections -fdata-sections -fno-access-control -fno-omit-frame-pointer "
    "-U_FORTIFY_SOURCE -Dmain=cop_fuzz_main_ -fsanitize=" SANITIZERS
    " -fsanitize-address-outline-instrumentation "
    "-fsanitize-coverage=bb,no-prune,inline-8bit-counters,pc-table,trace-cmp,trace-pc";

static const char LINK_FLAGS[] =
    "--driver-mode=g++ -fuse-ld=bfd -no-pie -fsanitize=fuzzer," SANITIZERS
    " -Wl,--gc-sections,--no-demangle,--allow-multiple-definition,-u,cop_fuzz_harness";

/* Calls of these go to the harness. */
static const char WRAPPED[] =
    "__asan_load1 __asan_load2 __asan_load4 __asan_load8 __asan_load16 __asan_loadN "
    "__asan_store1 __asan_store2 __asan_store4 __asan_store8 __asan_store16 __asan_storeN "
    "__asan_memcpy __asan_memmove __asan_memset "
    "__ubsan_handle_type_mismatch_v1 __ubsan_handle_divrem_overflow __ubsan_handle_out_of_bounds "
    "__sanitizer_cov_trace_pc __sanitizer_cov_trace_switch "
    "__sanitizer_cov_trace_cmp1 __sanitizer_cov_trace_const_cmp1 "
    "__sanitizer_cov_trace_cmp2 __sanitizer_cov_trace_const_cmp2 "
    "__sanitizer_cov_trace_cmp4 __sanitizer_cov_trace_const_cmp4 "
    "__sanitizer_cov_trace_cmp8 __sanitizer_cov_trace_const_cmp8 "
    "__assert_fail exit malloc calloc realloc free";

#define DRIVER_FILE "cop-driver.c"

const char *llvm_tool(Arena *arena, const char *name)
{
    return format_string(arena, COP_LLVM_ROOT "/bin/%s", name);
}

const char *lacking_tool(Arena *arena, const char *root, const char *resources)
{
    const struct {
        const char *folder, *pattern, *package;
    } NEEDED[] = {{root, "bin/clang", "clang-" COP_LLVM_MAJOR},
                  {resources, "lib/*/libclang_rt.fuzzer*.a", "libclang-rt-" COP_LLVM_MAJOR "-dev"},
                  {root, "bin/llvm-symbolizer", "llvm-" COP_LLVM_MAJOR}};
    for (size_t i = 0; i < COUNT(NEEDED); i++) {
        const char *pattern = format_string(arena, "%s/%s", NEEDED[i].folder, NEEDED[i].pattern);
        glob_t found;
        int status = glob(pattern, 0, NULL, &found);
        globfree(&found);
        if (status != 0)
            return format_string(arena, "fuzz needs %s; on Debian or Ubuntu, install %s", pattern,
                                 NEEDED[i].package);
    }
    return NULL;
}

static void add_split(Arena *arena, Strings *command, const char *words)
{
    Strings split = split_at(arena, words, ' ');
    add_all(arena, command, &split);
}

static ToolRun run_seated(Arena *arena, const Strings *command, const char *folder)
{
    take_seat();
    ToolRun run = run_tool(arena, command, folder);
    leave_seat();
    return run;
}

static const char *first_error_in(Arena *arena, const char *output)
{
    Strings lines = split_at(arena, output, '\n');
    EACH (line, lines) {
        if (strstr(*line, "error: ") && !strstr(*line, "linker command failed"))
            return *line;
    }
    return lines.count > 0 ? lines.items[0] : "the compiler was killed";
}

/* Leaves "object.o" in the folder. Returns why it did not, or NULL. GCC has headers that Clang
 * lacks, such as omp.h, whose attribute `malloc` has arguments. But with them in reach, Clang's own
 * stdatomic.h fails. */
static const char *compile(Arena *arena, HostSource *source, const char *path, const char *folder)
{
    Strings command = {0};
    add_words(arena, &command, path_real(arena, "/proc/self/exe"), "cc", llvm_tool(arena, "clang"),
              NULL);
    add_all(arena, &command, &source->flags);
    add_split(arena, &command, COMPILE_FLAGS);
    add_words(arena, &command, "-idirafter", own_include_folder(arena), path, "-o", "object.o",
              NULL);
    ToolRun run = run_seated(arena, &command, folder);
    const char *error = run.has_succeeded ? NULL : first_error_in(arena, run.output);
    if (!error || !source->gcc_headers || !ends_with(error, "file not found"))
        return error;
    add_words(arena, &source->flags, "-idirafter", source->gcc_headers,
              "-D__malloc__(...)=__malloc__", NULL);
    source->gcc_headers = NULL;
    return compile(arena, source, path, folder);
}

/* ---- The run's other files ------------------------------------------------------------------ */

typedef struct {
    Arena arena;
    HostSource source;
    size_t number;
    const char *folder, *problem;
} Member;

static void compile_member(void *members, size_t number)
{
    Member *member = (Member *)members + number;
    member->folder = workshop_folder(&member->arena);
    member->problem = compile(&member->arena, &member->source, member->source.path, member->folder);
}

static void compile_sources(Linker *linker, bool are_extra)
{
    Arena *arena = &linker->arena;
    VEC(Member) members = {0};
    for (size_t i = 0; i < linker->sources.count; i++) {
        if (linker->sources.items[i].is_extra == are_extra)
            PUSH(arena, members, (Member){.source = linker->sources.items[i], .number = i});
    }
    side_by_side(members.count, compile_member, members.items);
    EACH (member, members) {
        if (!member->problem)
            linker->objects[member->number] =
                format_string(arena, "../%s/object.o", path_name(member->folder));
        else if (!linker->first_error)
            linker->first_error = copy_string(arena, member->problem);
        arena_free(&member->arena);
    }
}

static void make_archive(Linker *linker)
{
    Arena *arena = &linker->arena;
    const char *folder = workshop_folder(arena);
    Strings command = {0};
    compile_sources(linker, false);
    linker->archive = format_string(arena, "%s/others.a", folder);
    add_words(arena, &command, llvm_tool(arena, "llvm-ar"), "qcs", linker->archive, NULL);
    for (size_t i = 0; i < linker->sources.count; i++)
        add_words(arena, &command, linker->sources.items[i].is_extra ? NULL : linker->objects[i],
                  NULL);
    run_seated(arena, &command, folder);
}

/* What is linked with the driver of a source: the extra files, and perhaps an archive of the rest.
 */
static Strings inputs_beside(Arena *arena, Linker *linker, const HostSource *own, bool wants_all)
{
    Strings inputs = {0};
    bool has_others = false;
    pthread_mutex_lock(&linker->lock);
    if (!linker->objects) {
        linker->objects = NEW_ARRAY(&linker->arena, const char *, linker->sources.count + 1);
        compile_sources(linker, true);
    }
    for (size_t i = 0; i < linker->sources.count; i++) {
        const HostSource *source = &linker->sources.items[i];
        if (source->is_extra && !equal(source->path, own->path))
            add_words(arena, &inputs, linker->objects[i], NULL);
        has_others |= !source->is_extra && !equal(source->path, own->path);
    }
    if (wants_all && has_others && !linker->archive)
        make_archive(linker);
    add_words(arena, &inputs, wants_all && has_others ? linker->archive : NULL, NULL);
    pthread_mutex_unlock(&linker->lock);
    return inputs;
}

/* ---- Linking -------------------------------------------------------------------------------- */

static ToolRun link_program(Arena *arena, const Linker *linker, const char *folder,
                            const Strings *inputs, const Strings *missing)
{
    Strings command = {0}, wrapped = split_at(arena, WRAPPED, ' ');
    PUSH(arena, command, llvm_tool(arena, "clang"));
    add_split(arena, &command, LINK_FLAGS);
    EACH (name, wrapped)
        PUSH(arena, command, format_string(arena, "-Wl,--wrap=%s", *name));
    for (size_t i = 0; i < missing->count; i++)
        add_words(arena, &command, "-Xlinker",
                  format_string(arena, "--defsym=\"%s\"=%" PRIu64, missing->items[i],
                                MISSING_BASE + i * MISSING_SPACING),
                  NULL);
    add_words(arena, &command, "-o", "program", "object.o", "-Wl,--start-group",
              path_beside_program(arena, COP_FUZZ_LIBRARY_FROM_BIN), NULL);
    add_all(arena, &command, inputs);
    PUSH(arena, command, "-Wl,--end-group");
    add_all(arena, &command, &linker->link_flags);
    return run_seated(arena, &command, folder);
}

static Strings undefined_in(Arena *arena, const char *output)
{
    static const char OPENING[] = "undefined reference to `";
    Strings names = {0};
    Map known = {0};
    for (const char *at = strstr(output, OPENING); at && names.count < MOST_MISSING;
         at = strstr(at, OPENING)) {
        at += strlen(OPENING);
        const char *name = copy_bytes(arena, at, strcspn(at, "'\"\n"));
        if (map_add(arena, &known, name))
            PUSH(arena, names, name);
    }
    return names;
}

/* One op may lack a function, and the others of its file still run. */
Program build_program(Arena *arena, Linker *linker, const char *driver, HostSource *source)
{
    const char *folder = workshop_folder(arena);
    Program program = {0};
    if (!file_write(format_string(arena, "%s/" DRIVER_FILE, folder), driver, strlen(driver)))
        return (Program){.problem = format_string(arena, "%s: %s", folder, strerror(errno))};
    const char *error = compile(arena, source, DRIVER_FILE, folder);
    if (error) {
        program.is_drivers_fault = starts_with(error, DRIVER_FILE);
        program.problem = format_string(
            arena,
            program.is_drivers_fault ? "its driver does not compile: %s"
                                     : "its file does not compile on this machine: %s",
            program.is_drivers_fault ? strstr(error, "error: ") : error);
        return program;
    }
    Strings inputs = inputs_beside(arena, linker, source, false);
    ToolRun run = link_program(arena, linker, folder, &inputs, &program.missing);
    if (!run.has_succeeded) {
        inputs = inputs_beside(arena, linker, source, true);
        run = link_program(arena, linker, folder, &inputs, &program.missing);
    }
    program.missing = undefined_in(arena, run.output);
    if (program.missing.count > 0)
        run = link_program(arena, linker, folder, &inputs, &program.missing);
    if (run.has_succeeded)
        program.path = format_string(arena, "%s/program", folder);
    else
        program.problem =
            format_string(arena, "it does not link: %s", first_error_in(arena, run.output));
    return program;
}
