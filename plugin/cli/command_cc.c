/* The compiler launcher. A source with ops to guard is compiled twice: as it is, for the warnings
 * and the depfile, since preprocessed text would change both; then as guarded text, for the object.
 * Any other source is left to the compiler. */
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/cc_children.h"
#include "cli/cc_guard.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "core/file.h"
#include "libclang/command.h"
#include "rules/rules.h"

typedef struct {
    Arena *arena;
    Invocation invocation;
    int standard_input;   /* a copy that can be read again, if a source is `-` */
    const char **objects; /* by flag index: what an input has been compiled to */
    size_t compiled;
} Launcher;

static int run_compiler(Launcher *launcher, const Strings *command)
{
    ProcessOptions options = AS_OURS;
    if (launcher->standard_input >= 0 && lseek(launcher->standard_input, 0, SEEK_SET) == 0)
        options.input = launcher->standard_input;
    return run_child(launcher->arena, command, options);
}

static Text keep_standard_input(Launcher *launcher)
{
    char bytes[BUFSIZ];
    launcher->standard_input = memory_file();
    for (ssize_t got = 1; got > 0;) {
        got = read(STDIN_FILENO, bytes, sizeof bytes);
        if (got > 0 && !write_all(launcher->standard_input, bytes, (size_t)got))
            break;
    }
    return memory_file_text(launcher->arena, launcher->standard_input);
}

static bool preprocess(Launcher *launcher, const Input *input, Text *text, Text *errors)
{
    Arena *arena = launcher->arena;
    Text piped = equal(input->path, "-") ? keep_standard_input(launcher) : (Text){0};
    if (input->is_preprocessed) {
        Contents contents = piped.data ? (Contents){piped.data, piped.size, NULL} : file_read(arena, input->path, SIZE_MAX);
        *text = *errors = (Text){.arena = arena};
        text_append(text, contents.data, contents.size);
        text_add(errors, contents.problem ? contents.problem : "");
        return !contents.problem;
    }
    /* -g3 would leave the macros' definitions in the text. */
    Strings command = invocation_command(arena, &launcher->invocation, false, FOR_COMPILER | FOR_PREPROCESSOR);
    EACH (flag, command)
        *flag = starts_with(*flag, "-g") && is_one_of(*flag, "-g3 -ggdb3") ? "-g" : *flag;
    add_words(arena, &command, "-E", "-w", "-DCOP_READER_=", "-x", input->language, input->path, NULL);
    return capture_child(arena, &command, piped.data ? &piped : NULL, text, errors);
}

static const char *stage_flag(const Launcher *launcher)
{
    return launcher->invocation.stage == STAGE_ASSEMBLY ? "-S" : "-c";
}

/* Its object is thrown away, so an unguarded one is never where the build looks. */
static int compile_original(Launcher *launcher, const Input *input)
{
    Arena *arena = launcher->arena;
    const Invocation *invocation = &launcher->invocation;
    const char *object = temporary_path(arena, "unguarded.o");
    if (!object)
        return STATUS_FAILED;
    unsigned linker = invocation->stage == STAGE_LINK ? 0 : FOR_LINKER;
    Strings command = invocation_command(arena, invocation, true, FOR_COMPILER | FOR_PREPROCESSOR | FOR_DEPFILE | linker);
    add_depfile_names(arena, invocation, input, &command);
    if (input->is_preprocessed)
        add_words(arena, &command, "-Wno-attributes", NULL);
    if (!equal(input->named_language, "none"))
        add_words(arena, &command, "-x", input->named_language, NULL);
    add_words(arena, &command, stage_flag(launcher), input->path, "-o", object, NULL);
    return run_compiler(launcher, &command);
}

static int compile_guarded(Launcher *launcher, const Input *input, const Text *text)
{
    Arena *arena = launcher->arena;
    const Invocation *invocation = &launcher->invocation;
    const char *source = temporary_path(arena, equal(input->language, "c") ? "guarded.i" : "guarded.ii");
    int file = open(source, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    bool is_written = file >= 0 && write_all(file, text->data, text->size);
    if ((file >= 0 && close(file) != 0) || !is_written)
        return complain("%s: %s", source, strerror(errno));

    const char *object = invocation->stage == STAGE_LINK ? temporary_path(arena, format_string(arena, "%zu.o", input->index))
                                                         : invocation_output(arena, invocation, input);
    Strings command = invocation_command(arena, invocation, true, FOR_COMPILER);
    add_words(arena, &command, "-w", stage_flag(launcher), source, "-o", object, NULL);
    launcher->objects[input->index] = object;
    launcher->compiled++;
    return run_compiler(launcher, &command);
}

/* A stale stub may be why the source does not compile. Anything else would be noise. */
static void keep_stale_stubs(Findings *findings)
{
    size_t kept = 0;
    EACH (diagnostic, findings->diagnostics) {
        if (equal((*diagnostic)->rule, RULE_STALE_STUB))
            findings->diagnostics.items[kept++] = *diagnostic;
    }
    findings->diagnostics.count = kept;
    findings->failures.count = 0;
}

static int handle_input(Launcher *launcher, const Input *input)
{
    Arena *arena = launcher->arena;
    Text text, errors;
    if (!preprocess(launcher, input, &text, &errors)) {
        int status = compile_original(launcher, input);
        return status ? status : complain("%s: cannot be preprocessed, so its ops cannot be guarded: %s", input->path, errors.data);
    }
    if (!needs_checking(arena, &text))
        return STATUS_CLEAN;

    Guarded guarded = guard_preprocessed(arena, &launcher->invocation, input, &text);
    Findings *findings = &guarded.findings;
    bool must_guard = guarded.is_changed && launcher->invocation.stage != STAGE_SYNTAX;
    bool has_findings = findings->diagnostics.count > 0 || findings->failures.count > 0;
    if (!must_guard && !has_findings)
        return STATUS_CLEAN;

    int status = findings->failures.count ? STATUS_FAILED : findings_count(findings, LEVEL_ERROR) ? STATUS_ERRORS : STATUS_CLEAN;
    int own_status = must_guard || status ? compile_original(launcher, input) : STATUS_CLEAN;
    if (own_status)
        keep_stale_stubs(findings);
    write_text(stderr, findings);
    complain_of(arena, &findings->failures);
    if (own_status || status || !must_guard)
        return own_status ? own_status : status;
    return compile_guarded(launcher, input, &guarded.text);
}

/* Runs the command without the inputs that are dealt with, or with their objects in their place. */
static int run_rest(Launcher *launcher, const bool *has_failed)
{
    Arena *arena = launcher->arena;
    const Invocation *invocation = &launcher->invocation;
    Strings command = invocation_command(arena, invocation, true, 0);
    const Input *input = invocation->inputs.items, *end = input + invocation->inputs.count;
    size_t inputs = 0;
    for (size_t i = 0; i < invocation->flags.count; i++) {
        bool is_input = input < end && input->index == i, is_done = launcher->objects[i] || has_failed[i];
        if (!is_done)
            PUSH(arena, command, invocation->flags.items[i]);
        else if (invocation->stage == STAGE_LINK && equal(input->named_language, "none"))
            PUSH(arena, command, launcher->objects[i]);
        else if (invocation->stage == STAGE_LINK)
            add_words(arena, &command, "-x", "none", launcher->objects[i], NULL);
        if (is_input && is_done && input + 1 < end && !equal(input->named_language, "none"))
            add_words(arena, &command, "-x", input->named_language, NULL);
        inputs += is_input && (!is_done || invocation->stage == STAGE_LINK);
        input += is_input;
    }
    return inputs > 0 ? run_compiler(launcher, &command) : STATUS_CLEAN;
}

/* An old result must not pass for that of a compile that failed. */
static void remove_output(Launcher *launcher, const Input *input)
{
    const Invocation *invocation = &launcher->invocation;
    const char *path = invocation->stage == STAGE_LINK ? invocation->output : invocation_output(launcher->arena, invocation, input);
    struct stat status;
    if (path && invocation->stage != STAGE_SYNTAX && !language_of_file(path) && lstat(path, &status) == 0 && S_ISREG(status.st_mode))
        unlink(path);
}

static int launch(Launcher *launcher, const Strings *arguments)
{
    const Invocation *invocation = &launcher->invocation;
    bool *has_failed = NEW_ARRAY(launcher->arena, bool, invocation->flags.count);
    int status = STATUS_CLEAN;
    EACH (input, invocation->inputs) {
        int own = input->language ? handle_input(launcher, input) : STATUS_CLEAN;
        has_failed[input->index] = own != STATUS_CLEAN;
        if (own)
            remove_output(launcher, input);
        status = status ? status : own;
    }
    if (!status && launcher->compiled == 0 && launcher->standard_input < 0)
        return become(launcher->arena, arguments);
    int rest = status && invocation->stage == STAGE_LINK ? status : run_rest(launcher, has_failed);
    return status ? status : rest;
}

int command_cc(Arena *arena, const Strings *arguments)
{
    if (arguments->count == 0)
        return complain("cc needs a compiler, as in '" PROGRAM " cc gcc -c op.c'");
    Launcher launcher = {.arena = arena, .invocation = invocation_parse(arena, arguments), .standard_input = -1};
    const Invocation *invocation = &launcher.invocation;
    if (invocation->problem)
        return complain("%s", invocation->problem);

    size_t sources = 0;
    EACH (input, invocation->inputs)
        sources += input->language != NULL;
    Strings command = *arguments;

    /* A compiler cache around us must see a new annotation as a change. */
    if (invocation->stage == STAGE_PREPROCESS && sources > 0)
        add_words(arena, &command, "-DCOP_READER_=", NULL);
    bool is_refused = invocation->output && sources > 1 && (invocation->stage == STAGE_OBJECT || invocation->stage == STAGE_ASSEMBLY);
    if (invocation->stage >= STAGE_PREPROCESS || sources == 0 || is_refused)
        return become(arena, &command);

    launcher.objects = NEW_ARRAY(arena, const char *, invocation->flags.count);
    int status = launch(&launcher, arguments);
    remove_temporaries();
    return status;
}
