#include "launcher/jobs.h"

#include <fcntl.h>
#include <fnmatch.h>
#include <string.h>
#include <unistd.h>

#include "commands/command.h"
#include "launcher/children.h"
#include "support/file.h"
#include "support/map.h"
#include "support/path.h"

#define GCC_OPTIONS "COLLECT_GCC_OPTIONS="

/* The options of a compiler proper that write a file, choose an action or keep text out of what -E
 * prints. Only our own questions go without them, so one that is missing here cannot change a
 * program. */
static const char DROPPED_WITH_VALUE[] =
    "-o -MD -MMD -MF -MT -MQ -aux-info -dumpbase -dumpbase-ext -dumpdir -auxbase -auxbase-strip "
    "--output-pch --output-pch= -dependency-file -dependency-dot -serialize-diagnostic-file "
    "-header-include-file -diagnostic-log-file -module-dependency-dir -split-dwarf-output "
    "-opt-record-file -stack-usage-file -fcuda-include-gpubinary";
static const char *const DROPPED[] = {"-[ESPCHv]",
                                      "-CC",
                                      "-M*",
                                      "-d[DMNIU]*",
                                      "-version",
                                      "-emit-*",
                                      "--output-pch=*",
                                      "-fsyntax-only",
                                      "-fdirectives-only",
                                      "-fdebug-cpp",
                                      "-fpch-preprocess",
                                      "-frewrite-i*",
                                      "-fkeep-system-includes",
                                      "-fuse-line-directives",
                                      "-ftime-*",
                                      "-stats-file=*",
                                      "-fdump-*",
                                      "-fdeps-*",
                                      "-fmodule-output*",
                                      "-fimplicit-module-maps",
                                      "-fmodule-map-file=*",
                                      "-fdiagnostics-format=*"};

/* GCC has a program for each language. */
static const char *const GCC_PROGRAMS[][2] = {
    {"cc1", "c"}, {"cc1plus", "c++"}, {"cc1obj", "objective-c"}, {"cc1objplus", "objective-c++"}};

typedef struct {
    Arena *arena;
    const Strings *wrappers;
    CompilePlan *plan;
    Strings gcc_options; /* the user's, as GCC printed them before the job in hand */
    Map made;            /* the files that the jobs so far write */
} Answer;

static const char *value_of(const Strings *words, const char *option)
{
    const char *value = NULL;
    for (size_t i = 1; i < words->count; i++)
        value = equal(words->items[i - 1], option) ? words->items[i] : value;
    return value;
}

/* The job's language as -x names it, or NULL if it is no compiler proper of the C family. Sets
 * `*program` to where that is named, which is after any -wrapper. */
static const char *language_name(const Strings *words, size_t *program)
{
    bool is_past_option = false;
    for (*program = 0; *program < words->count; ++*program) {
        const char *word = words->items[*program];
        is_past_option |= *word == '-';
        if (is_past_option &&
            (*word != '/' || takes_value(words->items[*program - (*program > 0)])))
            continue;
        if (*program + 1 < words->count && equal(words->items[*program + 1], "-cc1"))
            return value_of(words, "-x");
        for (size_t i = 0; i < COUNT(GCC_PROGRAMS); i++) {
            if (equal(path_name(word), GCC_PROGRAMS[i][0]))
                return has_string(words, "-lang-asm") ? NULL : GCC_PROGRAMS[i][1];
        }
    }
    return NULL;
}

static bool is_dropped(const char *word)
{
    for (size_t i = 0; i < COUNT(DROPPED); i++) {
        if (fnmatch(DROPPED[i], word, 0) == 0)
            return true;
    }
    return false;
}

/* Given a response file, GCC passes -I and -F on in one of its own, which -### does not keep. */
static void add_include_folders(Answer *answer, Strings *command)
{
    const Strings *options = &answer->gcc_options;
    for (size_t i = 0; i + 1 < options->count; i += 1 + takes_value(options->items[i])) {
        if (is_one_of(options->items[i], "-I -F"))
            add_words(answer->arena, command, options->items[i], options->items[i + 1], NULL);
    }
}

/* Fills the job's command, and returns the words that may be its source. */
static Strings read_options(Answer *answer, const Strings *words, size_t program, CompileJob *job)
{
    Arena *arena = answer->arena;
    Strings operands = {0};
    add_all(arena, &job->command, answer->wrappers);
    PUSH(arena, job->command, words->items[program]);
    for (size_t i = program + 1; i < words->count; i++) {
        const char *word = words->items[i];
        if (is_one_of(word, DROPPED_WITH_VALUE)) {
            i++;
        } else if (takes_value(word) && i + 1 < words->count) {
            add_words(arena, &job->command, word, words->items[++i], NULL);
        } else if (*word == '@') {
            add_include_folders(answer, &job->command);
        } else if (!is_dropped(word)) {
            PUSH(arena, job->command, word);
            if (*word != '-' || !word[1])
                PUSH(arena, operands, word);
        }
        if (is_one_of(word, "-Werror -Wno-error"))
            job->warnings_are_errors = equal(word, "-Werror");
        job->hides_warnings |= equal(word, "-w");
        job->converts_charset |= starts_with(word, "-finput-charset=");
        job->trusts_precompiled_header |= equal(word, "-fno-validate-pch");
        job->loads_precompiled_header |= equal(word, "-include-pch");
    }
    return operands;
}

static bool only_informs(const Strings *words)
{
    EACH (word, *words) {
        if (is_one_of(*word, "--version --target-help -analyze") || starts_with(*word, "--help"))
            return true;
    }
    return false;
}

/* `is_last`: no later job takes what this one makes. */
static void read_job(Answer *answer, const Strings *words, bool is_last)
{
    CompilePlan *plan = answer->plan;
    size_t program = 0;
    const char *name = language_name(words, &program);
    CompileJob job = {.language = name ? language_named(name) : NULL};
    if (!job.language || only_informs(words))
        return;

    /* Clang names the source last. GCC has few options with a value, and no other operand. */
    Strings operands = read_options(answer, words, program, &job);
    bool is_clang = has_string(words, "-cc1");
    if (operands.count == 0 || (operands.count > 1 && !is_clang)) {
        plan->is_understood = false;
        return;
    }
    job.source = LAST(operands);
    job.program = words->items[program];
    job.has_wrapper = program > 0;
    job.preprocesses_apart = has_string(words, "-E");
    job.is_preprocessed =
        ends_with(name, "cpp-output") ||
        (has_string(words, "-fpreprocessed") && !has_string(words, "-fdirectives-only"));
    if (has_string(words, "-E") && is_last)
        plan->only_preprocesses = true;
    else if (!map_get(&answer->made, job.source))
        PUSH(answer->arena, plan->jobs, job);
}

static bool is_taken_later(const Strings *lines, const char *const *line, const char *output)
{
    for (line++; output && line < lines->items + lines->count; line++) {
        if (**line == ' ' && strstr(*line, output))
            return true;
    }
    return false;
}

/* A word in quotes may hold a line feed. */
static Strings lines_of(Arena *arena, const char *text)
{
    Strings lines = {0};
    while (*text) {
        bool has_words = *text == ' ' || starts_with(text, GCC_OPTIONS);
        const char *end = text;
        for (char quote = '\0'; *end && (quote || *end != '\n'); end++) {
            if (*end == '\\' && quote != '\'' && end[1])
                end++;
            else if (has_words && (quote ? *end == quote : *end == '"' || *end == '\''))
                quote = (char)(quote ? '\0' : *end);
        }
        PUSH(arena, lines, copy_bytes(arena, text, (size_t)(end - text)));
        text = end + (*end != '\0');
    }
    return lines;
}

void read_jobs(Arena *arena, const char *answer, const Strings *wrappers, CompilePlan *plan)
{
    Answer reading = {.arena = arena, .wrappers = wrappers, .plan = plan};
    Strings lines = lines_of(arena, answer);
    EACH (line, lines) {
        if (starts_with(*line, "Target: "))
            plan->target = *line + strlen("Target: ");
        if (starts_with(*line, GCC_OPTIONS))
            reading.gcc_options = split_command(arena, *line + strlen(GCC_OPTIONS),
                                                strlen(*line) - strlen(GCC_OPTIONS));
        if (**line != ' ')
            continue;

        /* Under -pipe, a job ends with a bar. */
        bool is_piped = ends_with(*line, " |");
        Strings words = split_command(arena, *line, strlen(*line) - is_piped);
        const char *output = value_of(&words, "-o");
        output = equal(output, "-") ? NULL : output;
        bool is_last = !is_piped && !is_taken_later(&lines, line, output);
        read_job(&reading, &words, is_last);
        if (output)
            map_add(arena, &reading.made, output);
        if (output && is_last)
            PUSH(arena, plan->results, output);
    }
    plan->is_understood = plan->is_understood && plan->target;
}

static bool is_server(const char *path)
{
    return is_cache(path_name(path)) && !equal(path_name(path), "ccache");
}

/* A cache may pose as the compiler, through a link of its name that comes first in PATH. */
static const char *real_compiler(Arena *arena, const char *compiler)
{
    const char *found = strchr(compiler, '/') ? compiler : find_in_path(arena, compiler);
    if (!found || !is_server(path_real(arena, found)))
        return compiler;
    Strings folders = path_folders(arena);
    EACH (folder, folders) {
        const char *path = format_string(arena, "%s/%s", *folder, path_name(compiler));
        if (access(path, X_OK) == 0 && !is_server(path_real(arena, path)))
            return path;
    }
    return compiler;
}

Strings without_servers(Arena *arena, const Strings *command)
{
    Strings direct = {0};
    size_t launchers = count_launchers(command);
    for (size_t i = 0; i < command->count; i++) {
        const char *word = command->items[i];
        if (i >= launchers || !is_server(word))
            PUSH(arena, direct, i == launchers ? real_compiler(arena, word) : word);
    }
    return direct;
}

CompilePlan ask_for_jobs(Arena *arena, const Strings *command)
{
    size_t launchers = count_launchers(command);
    CompilePlan plan = {0};
    Strings wrappers = {0}, question = {0};
    for (size_t i = 0; i < launchers; i++) {
        const char *name = path_name(command->items[i]);
        if (equal(name, "check-op-params"))
            i++;
        else if (!is_cache(name))
            PUSH(arena, wrappers, command->items[i]);
    }
    add_all(arena, &plan.compiler, &wrappers);
    PUSH(arena, plan.compiler, command->items[launchers]);

    add_all(arena, &question, &plan.compiler);
    PUSH(arena, question, "-###");
    for (size_t i = launchers + 1; i < command->count; i++)
        PUSH(arena, question, command->items[i]);

    ProcessOptions options = {.input = STREAM_NULL};
    add_question_variables(arena, &options.variables);
    PUSH(arena, options.variables, "CCACHE_DISABLE=1");
    Captured answer = capture_child(arena, &question, options);
    plan.is_understood = answer.has_succeeded;
    read_jobs(arena, answer.errors.data, &wrappers, &plan);
    return plan;
}

/* The user's response file may hold more than a command line can. */
static void shorten(Arena *arena, Strings *command)
{
    enum { LONGEST = 100000 };
    size_t kept = 0;
    while (kept < command->count && !starts_with(command->items[kept], "-cc1") &&
           !starts_with(command->items[kept], "-quiet"))
        kept++;
    Text text = {.arena = arena};
    for (size_t i = ++kept; i < command->count; i++) {
        for (const char *c = command->items[i]; *c; c++) {
            text_add(&text, strchr(" \t\r\n\f\v\\\"'", *c) ? "\\" : "");
            text_append(&text, c, 1);
        }
        text_add(&text, "\n");
    }
    int file = text.size > LONGEST ? memory_file() : -1;
    if (file < 0 || !write_all(file, text.data, text.size) || fcntl(file, F_SETFD, 0) != 0)
        return;
    command->count = kept;
    PUSH(arena, *command, format_string(arena, "@/proc/self/fd/%d", file));
}

Strings job_command(Arena *arena, const CompileJob *job, const char *action)
{
    Strings command = {0};
    add_all(arena, &command, &job->command);
    PUSH(arena, command, action);
    if (equal(action, "-E"))
        add_words(arena, &command, "-w", "-DCOP_READER_=", NULL);
    shorten(arena, &command);
    return command;
}
