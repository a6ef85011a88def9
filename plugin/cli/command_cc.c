/* The compiler launcher. A source with ops to guard is compiled twice: as it is, for the warnings
 * and the depfile, since preprocessed text would change both; then as guarded text, for the object.
 * Any other source is left to the compiler. */
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/commands.h"
#include "cli/output.h"
#include "commands/command.h"
#include "launcher/children.h"
#include "launcher/guard.h"
#include "rules/rules.h"
#include "support/file.h"
#include "support/path.h"

/* What has become of one input. */
typedef struct {
    const char *guarded; /* the file that takes its place, or NULL */
    bool has_failed, has_shown_warnings;
} Outcome;

typedef struct {
    Arena *arena;
    Invocation invocation;
    int standard_input; /* a copy that can be read again, if a source comes from there */
    bool is_clang;
    Outcome *outcomes;
    size_t guarded;
} Launcher;

static Outcome *outcome_of(const Launcher *launcher, const Input *input)
{
    return &launcher->outcomes[input - launcher->invocation.inputs.items];
}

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
    Text piped = is_one_of(input->path, "- /dev/stdin /dev/fd/0 /proc/self/fd/0")
                     ? keep_standard_input(launcher)
                     : (Text){0};
    if (input->is_preprocessed) {
        Contents contents = piped.data ? (Contents){piped.data, piped.size, NULL}
                                       : file_read(arena, input->path, SIZE_MAX);
        *text = *errors = (Text){.arena = arena};
        text_append(text, contents.data, contents.size);
        text_add(errors, contents.problem ? contents.problem : "");
        return !contents.problem;
    }
    /* -g3 would leave the macros' definitions in the text. */
    Strings command =
        invocation_command(arena, &launcher->invocation, FOR_COMPILER | FOR_PREPROCESSOR);
    EACH (flag, command)
        *flag = starts_with(*flag, "-g") && is_one_of(*flag, "-g3 -ggdb3") ? "-g" : *flag;
    add_words(arena, &command, "-E", "-w", "-Wno-unused-command-line-argument",
              "-DCOP_READER_=", "-x", input->language, input->path, NULL);
    return capture_child(arena, &command, piped.data ? &piped : NULL, text, errors);
}

/* Its object is thrown away, so an unguarded one is never where the build looks. */
static int compile_original(Launcher *launcher, const Input *input)
{
    Arena *arena = launcher->arena;
    const Invocation *invocation = &launcher->invocation;
    const char *object = temporary_path(arena, "unguarded.o");
    if (!object)
        return STATUS_FAILED;
    Strings command =
        invocation_command(arena, invocation, FOR_COMPILER | FOR_PREPROCESSOR | FOR_DEPFILE);
    add_depfile_names(arena, invocation, input, launcher->is_clang, &command);
    if (launcher->is_clang && invocation->stage == STAGE_LINK)
        add_words(arena, &command, "-Qunused-arguments", NULL);
    if (input->is_preprocessed)
        add_words(arena, &command, "-Wno-attributes", NULL);
    if (!equal(input->named_language, "none"))
        add_words(arena, &command, "-x", input->named_language, NULL);
    add_words(arena, &command, invocation->stage == STAGE_ASSEMBLY ? "-S" : "-c", input->path, "-o",
              object, NULL);
    outcome_of(launcher, input)->has_shown_warnings = true;
    return run_compiler(launcher, &command);
}

/* The file keeps its source's stem, from which the compiler names the object and its side files. */
static int write_guarded(Launcher *launcher, const Input *input, const Text *text)
{
    Arena *arena = launcher->arena;
    const char *folder = temporary_path(arena, format_string(arena, "%zu", input->index));
    const char *path = path_join(
        arena, folder,
        with_extension(arena, path_name(input->path), equal(input->language, "c") ? "i" : "ii"));
    int file =
        mkdir(folder, 0700) == 0 ? open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600) : -1;
    bool is_written = file >= 0 && write_all(file, text->data, text->size);
    if ((file >= 0 && close(file) != 0) || !is_written)
        return complain("%s: %s", path, strerror(errno));
    outcome_of(launcher, input)->guarded = path;
    launcher->guarded++;
    return STATUS_CLEAN;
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
        return status ? status
                      : complain("%s: cannot be preprocessed, so its ops cannot be guarded: %s",
                                 input->path, errors.data);
    }
    launcher->is_clang = strstr(text.data, "\n# 1 \"<built-in>\" 1\n") != NULL;
    if (!needs_checking(arena, &text))
        return STATUS_CLEAN;

    Guarded guarded = guard_preprocessed(arena, &launcher->invocation, input, &text);
    Findings *findings = &guarded.findings;
    bool must_guard = guarded.is_changed && launcher->invocation.stage != STAGE_SYNTAX;
    bool has_findings = findings->diagnostics.count > 0 || findings->failures.count > 0;
    if (!must_guard && !has_findings)
        return STATUS_CLEAN;

    int status = findings->failures.count                ? STATUS_FAILED
                 : findings_count(findings, LEVEL_ERROR) ? STATUS_ERRORS
                                                         : STATUS_CLEAN;
    int own_status = must_guard || status ? compile_original(launcher, input) : STATUS_CLEAN;
    if (own_status)
        keep_stale_stubs(findings);
    write_text(stderr, findings);
    complain_of(arena, &findings->failures);
    if (own_status || status || !must_guard)
        return own_status ? own_status : status;
    return write_guarded(launcher, input, &guarded.text);
}

/* Runs the user's command, with guarded text for its sources and without those that failed. */
static int run_guarded(Launcher *launcher)
{
    Arena *arena = launcher->arena;
    const Invocation *invocation = &launcher->invocation;
    const Input *input = invocation->inputs.items, *end = input + invocation->inputs.count;
    unsigned dropped =
        launcher->guarded == invocation->inputs.count ? FOR_PREPROCESSOR | FOR_DEPFILE : 0;
    Strings command = invocation_command(arena, invocation, 0);
    size_t inputs = 0;
    for (size_t i = 0; i < invocation->flags.count; i++) {
        const Input *own = input < end && input->index == i ? input++ : NULL;
        const Outcome *outcome = own ? outcome_of(launcher, own) : &(Outcome){0};
        inputs += own && !outcome->has_failed;
        if (outcome->guarded)
            add_words(arena, &command, "-x",
                      equal(own->language, "c") ? "cpp-output" : "c++-cpp-output", outcome->guarded,
                      NULL);
        else if (!outcome->has_failed && !(invocation->purposes.items[i] & dropped))
            PUSH(arena, command, invocation->flags.items[i]);
        if (outcome->guarded && input < end)
            add_words(arena, &command, "-x", own->named_language, NULL);
    }
    if (launcher->guarded > 0)
        add_words(arena, &command, "-w", launcher->is_clang ? "-Qunused-arguments" : NULL, NULL);
    return inputs > 0 ? run_compiler(launcher, &command) : STATUS_CLEAN;
}

/* An old result must not pass for that of a compile that failed. */
static void remove_output(Launcher *launcher, const Input *input)
{
    const Invocation *invocation = &launcher->invocation;
    const char *path = invocation->stage == STAGE_LINK
                           ? invocation->output
                           : invocation_output(launcher->arena, invocation, input);
    struct stat status;
    if (path && invocation->stage != STAGE_SYNTAX && !language_of_file(path) &&
        lstat(path, &status) == 0 && S_ISREG(status.st_mode))
        unlink(path);
}

static int record(Launcher *launcher, const Input *input, int own, int earlier)
{
    if (own != STATUS_CLEAN) {
        outcome_of(launcher, input)->has_failed = true;
        remove_output(launcher, input);
    }
    return earlier ? earlier : own;
}

static int launch(Launcher *launcher, const Strings *arguments)
{
    const Invocation *invocation = &launcher->invocation;
    int status = STATUS_CLEAN;
    EACH (input, invocation->inputs) {
        if (input->language)
            status = record(launcher, input, handle_input(launcher, input), status);
    }
    if (!status && launcher->guarded == 0 && launcher->standard_input < 0)
        return become(launcher->arena, arguments);

    /* The last command hides warnings, so the other sources show theirs now. */
    EACH (input, invocation->inputs) {
        if (launcher->guarded > 0 && input->language &&
            !outcome_of(launcher, input)->has_shown_warnings)
            status = record(launcher, input, compile_original(launcher, input), status);
    }
    int last = status && invocation->stage == STAGE_LINK ? status : run_guarded(launcher);
    return status ? status : last;
}

int command_cc(Arena *arena, const Strings *arguments)
{
    if (arguments->count == 0)
        return complain("cc needs a compiler, as in '" PROGRAM " cc gcc -c op.c'");
    Launcher launcher = {
        .arena = arena, .invocation = invocation_parse(arena, arguments), .standard_input = -1};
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
    bool is_refused = invocation->output && sources > 1 &&
                      (invocation->stage == STAGE_OBJECT || invocation->stage == STAGE_ASSEMBLY);
    if (invocation->stage >= STAGE_PREPROCESS || sources == 0 || is_refused)
        return become(arena, &command);

    launcher.outcomes = NEW_ARRAY(arena, Outcome, invocation->inputs.count);
    int status = launch(&launcher, arguments);
    remove_temporaries();
    return status;
}
