#include "launcher/arguments.h"

#include <fnmatch.h>
#include <string.h>

#include "commands/command.h"
#include "support/path.h"

/* The first glob that matches a flag gives its purpose. */
static const struct {
    unsigned purpose;
    const char *globs[16];
} PURPOSES[] = {
    {FOR_DRIVER, {"-c", "-S", "-E", "-o*", "--output*", "-x*", "--language*"}},
    {FOR_DEPFILE, {"-M*", "-H", "-Wp,-M*", "--serialize-diagnostics", "-serialize-diagnostics"}},
    {FOR_TEXT,
     {"-P", "-C", "-CC", "-d[DMNIU]", "-v", "-ftime-trace*", "-fdirectives-only",
      "-frewrite-includes", "-fpch-preprocess", "-save-temps*", "--save-temps*",
      "-fuse-line-directives"}},
    {FOR_PREPROCESSOR,
     {"-D*", "-U*", "-I*", "-include*", "--include*", "-imacros*", "-Wp,*", "-Xpreprocessor",
      "-finput-charset=*"}},
};

static const struct {
    const char *flags;
    Stage stage;
} STAGES[] = {{"-c --compile", STAGE_OBJECT},
              {"-S --assemble", STAGE_ASSEMBLY},
              {"-fsyntax-only", STAGE_SYNTAX},
              {"-E --preprocess", STAGE_PREPROCESS},
              {"-M -MM -### --version --help -dumpversion -dumpmachine --analyze", STAGE_NONE}};

static unsigned purpose_of(const char *flag)
{
    for (size_t i = 0; i < COUNT(PURPOSES); i++) {
        for (size_t k = 0; k < COUNT(PURPOSES[i].globs) && PURPOSES[i].globs[k]; k++) {
            if (fnmatch(PURPOSES[i].globs[k], flag, 0) == 0)
                return PURPOSES[i].purpose;
        }
    }
    return FOR_COMPILER;
}

static void add_input(Arena *arena, Invocation *invocation, size_t index, const char *named)
{
    Input input = {.index = index, .path = invocation->flags.items[index], .named_language = named};
    const char *extension = equal(named, "none") ? path_extension(input.path) : "";
    input.is_preprocessed =
        is_one_of(named, "cpp-output c++-cpp-output") || is_one_of(extension, "i ii");
    if (input.is_preprocessed)
        input.language = starts_with(named, "c++") || equal(extension, "ii") ? "c++" : "c";
    else if (*extension)
        input.language = language_of_file(input.path);
    else if (is_one_of(named, "c c++"))
        input.language = named;
    if (input.language && *extension && strstr(path_name(invocation->compiler), "++"))
        input.language = "c++";
    PUSH(arena, invocation->inputs, input);
}

static void note_flag(Invocation *invocation, const char *flag, const char *value,
                      const char **language)
{
    for (size_t i = 0; i < COUNT(STAGES); i++) {
        if (is_one_of(flag, STAGES[i].flags) && STAGES[i].stage > invocation->stage)
            invocation->stage = STAGES[i].stage;
    }
    if (starts_with(flag, "-o") || equal(flag, "--output"))
        invocation->output = value ? value : flag + strlen("-o");
    else if (starts_with(flag, "--output="))
        invocation->output = flag + strlen("--output=");
    else if (starts_with(flag, "-x") || equal(flag, "--language"))
        *language = value ? value : flag + strlen("-x");
    else if (starts_with(flag, "--language="))
        *language = flag + strlen("--language=");
    else if (is_one_of(flag, "-Werror -Wno-error"))
        invocation->warnings_are_errors = equal(flag, "-Werror");
    invocation->hides_warnings |= equal(flag, "-w");
    invocation->writes_depfile |= is_one_of(flag, "-MD -MMD") || starts_with(flag, "-Wp,-MD,") ||
                                  starts_with(flag, "-Wp,-MMD,");
    invocation->names_depfile |= starts_with(flag, "-MF") || starts_with(flag, "-Wp,-M");
    invocation->names_target |= starts_with(flag, "-MT") || starts_with(flag, "-MQ");
}

Invocation invocation_parse(Arena *arena, const Strings *arguments)
{
    Invocation invocation = {0};
    size_t launchers = count_launchers(arguments);
    for (size_t i = 0; i < arguments->count; i++) {
        if (i < launchers)
            PUSH(arena, invocation.launchers, arguments->items[i]);
        else if (i > launchers)
            PUSH(arena, invocation.flags, arguments->items[i]);
    }
    invocation.compiler = arguments->items[launchers];
    invocation.problem = expand_response_files(arena, path_absolute(arena, "."), &invocation.flags);

    const char *language = "none";
    const Strings *flags = &invocation.flags;
    for (size_t i = 0; i < flags->count; i++) {
        const char *flag = flags->items[i];
        if (*flag != '-' || !flag[1]) {
            add_input(arena, &invocation, i, language);
            PUSH(arena, invocation.purposes, FOR_DRIVER);
            continue;
        }
        const char *value = takes_value(flag) && i + 1 < flags->count ? flags->items[i + 1] : NULL;
        note_flag(&invocation, flag, value, &language);

        /* -Xclang -include -Xclang FILE */
        bool is_forced = equal(flag, "-Xclang") && value && starts_with(value, "-include") &&
                         i + 3 < flags->count;
        size_t more = is_forced ? 3 : value != NULL;
        for (size_t k = 0; k <= more; k++)
            PUSH(arena, invocation.purposes, is_forced ? FOR_PREPROCESSOR : purpose_of(flag));
        i += more;
    }
    return invocation;
}

Strings invocation_command(Arena *arena, const Invocation *invocation, unsigned purposes)
{
    Strings command = {0};
    for (size_t i = 0; i < invocation->launchers.count; i++)
        PUSH(arena, command, invocation->launchers.items[i]);
    PUSH(arena, command, invocation->compiler);
    for (size_t i = 0; i < invocation->flags.count; i++) {
        if (invocation->purposes.items[i] & purposes)
            PUSH(arena, command, invocation->flags.items[i]);
    }
    return command;
}

const char *with_extension(Arena *arena, const char *path, const char *extension)
{
    size_t old = strlen(path_extension(path));
    return format_string(arena, "%.*s.%s", (int)(strlen(path) - (old ? old + 1 : 0)), path,
                         extension);
}

const char *invocation_output(Arena *arena, const Invocation *invocation, const Input *input)
{
    if (invocation->output)
        return invocation->output;
    return with_extension(arena, path_name(input->path),
                          invocation->stage == STAGE_ASSEMBLY ? "s" : "o");
}

void add_depfile_names(Arena *arena, const Invocation *invocation, const Input *input,
                       bool is_clang, Strings *command)
{
    const char *output = invocation_output(arena, invocation, input);
    if (invocation->writes_depfile && !invocation->names_depfile)
        add_words(arena, command, "-MF", with_extension(arena, output, "d"), NULL);

    /* Under -Wp,-MD, GCC's driver gives the preprocessor no target, and so the output plays no
     * part. */
    if (!invocation->names_target && (has_string(command, "-MD") || has_string(command, "-MMD") ||
                                      (invocation->writes_depfile && is_clang)))
        add_words(arena, command, "-MQ",
                  invocation->output ? output : with_extension(arena, output, "o"), NULL);
}

void add_words(Arena *arena, Strings *command, ...)
{
    va_list words;
    va_start(words, command);
    for (const char *word = va_arg(words, const char *); word; word = va_arg(words, const char *))
        PUSH(arena, *command, word);
    va_end(words);
}
