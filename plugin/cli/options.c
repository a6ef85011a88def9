#include "cli/options.h"

#include <stdlib.h>
#include <string.h>

#include "cli/commands.h"
#include "cli/output.h"
#include "rules/rules.h"

enum { MOST_THREADS = 1024 };

typedef enum {
    BUILD_FOLDER,
    THREADS,
    QUERY_DRIVER,
    RULE,
    FORMAT,
    BASELINE,
    WRITE_BASELINE,
    ANALYZE,
    FIX,
    TIGHTEN,
    DIFF,
    OPS,
    PLACE,
    VERBOSE,
    WARNINGS_AS_ERRORS
} Option;

static const struct {
    const char *name, *commands;
    bool takes_value;
} OPTIONS[] = {
    [BUILD_FOLDER] = {"-p", "check infer inject list", true},
    [THREADS] = {"-j", "check infer inject list", true},
    [QUERY_DRIVER] = {"--query-driver", "check infer inject list", true},
    [RULE] = {"--rule", "check infer inject list", true},
    [FORMAT] = {"--format", "check list", true},
    [BASELINE] = {"--baseline", "check", true},
    [WRITE_BASELINE] = {"--write-baseline", "check", true},
    [ANALYZE] = {"--analyze", "check", false},
    [FIX] = {"--fix", "check", false},
    [TIGHTEN] = {"--tighten", "check", false},
    [DIFF] = {"--diff", "check infer inject", false},
    [OPS] = {"--ops", "infer", true},
    [PLACE] = {"--place", "infer", true},
    [VERBOSE] = {"--verbose", "infer", false},
    [WARNINGS_AS_ERRORS] = {"--warnings-as-errors", "check", false},
};

static const struct {
    const char *name;
    void (*write)(FILE *stream, const Findings *findings);
} FORMATS[] = {{"text", write_text},
               {"json", write_json},
               {"sarif", write_sarif},
               {"github", write_github},
               {"gitlab", write_gitlab}};

static const char *set_threads(Arena *arena, Options *options, const char *value)
{
    char *end = NULL;
    long threads = strtol(value, &end, 10);
    options->run.threads = (size_t)threads;
    return *end || threads < 1 || threads > MOST_THREADS
               ? format_string(arena, "-j is '%s'; expected a number from 1 to %d", value,
                               MOST_THREADS)
               : NULL;
}

static const char *set_rule(Arena *arena, Options *options, const char *value)
{
    const char *sign = strchr(value, '=');
    Level level = level_named(sign ? sign + 1 : "");
    if (!sign || level == LEVEL_UNSET)
        return format_string(arena, "--rule is '%s'; expected ID=off, ID=warning or ID=error",
                             value);
    const char *id =
        format_string(arena, "%s%.*s", starts_with(value, RULE_PREFIX) ? "" : RULE_PREFIX,
                      (int)(sign - value), value);
    Strings ids = {0};
    for (size_t i = 0; rule_id_at(i); i++)
        PUSH(arena, ids, rule_id_at(i));
    PUSH(arena, options->run.levels, (RuleLevel){id, level});
    return rule_id_problem(arena, id, &ids);
}

static const char *set_format(Arena *arena, Options *options, const char *value)
{
    if (equal(options->command, "list") && !is_one_of(value, "text json"))
        return format_string(arena, "--format is '%s'; list expects text or json", value);
    options->run.lists_contracts = equal(options->command, "list") && equal(value, "json");
    for (size_t i = 0; i < COUNT(FORMATS); i++) {
        if (equal(value, FORMATS[i].name)) {
            options->write_report = FORMATS[i].write;
            return NULL;
        }
    }
    return format_string(arena, "--format is '%s'; expected text, json, sarif, github or gitlab",
                         value);
}

static const char *set(Arena *arena, Options *options, Option option, const char *value)
{
    switch (option) {
    case THREADS: return set_threads(arena, options, value);
    case RULE: return set_rule(arena, options, value);
    case FORMAT: return set_format(arena, options, value);
    case BUILD_FOLDER: options->run.build_folder = value; break;
    case BASELINE:
    case WRITE_BASELINE:
        *(option == BASELINE ? &options->baseline : &options->new_baseline) = value;
        return *value ? NULL : format_string(arena, "%s needs a file", OPTIONS[option].name);
    case ANALYZE:
        PUSH(arena, options->run.default_levels, (RuleLevel){RULE_BODY_PREFIX "*", LEVEL_WARNING});
        break;
    case OPS: PUSH(arena, options->run.inference.ops, value); break;
    case PLACE:
        options->run.inference.is_on_definitions = equal(value, "definition");
        return is_one_of(value, "prototype definition")
                   ? NULL
                   : format_string(arena, "--place is '%s'; expected prototype or definition",
                                   value);
    case VERBOSE: options->is_verbose = true; break;
    case FIX: options->fix = true; break;
    case TIGHTEN: options->run.tightens = true; break;
    case DIFF: options->diff = true; break;
    case WARNINGS_AS_ERRORS: options->run.warnings_as_errors = true; break;
    case QUERY_DRIVER: {
        Strings globs = split_at(arena, value, ',');
        add_all(arena, &options->run.query_globs, &globs);
        break;
    }
    }
    return NULL;
}

/* Takes the option at `*index`, and its value. */
static const char *take_option(Arena *arena, Options *options, const Strings *arguments,
                               size_t *index)
{
    const char *argument = arguments->items[*index];
    for (size_t i = 0; i < COUNT(OPTIONS); i++) {
        const char *name = OPTIONS[i].name;
        if (!starts_with(argument, name))
            continue;
        const char *value = argument + strlen(name);
        bool is_joined = *value == '=' || (i == THREADS && *value);
        if (*value && !(OPTIONS[i].takes_value && is_joined))
            continue;
        if (!is_one_of(options->command, OPTIONS[i].commands))
            return format_string(arena, "%s is an option of %s, not of %s", name,
                                 OPTIONS[i].commands, options->command);
        if (OPTIONS[i].takes_value && !is_joined && ++*index == arguments->count)
            return format_string(arena, "%s needs a value", name);
        return set(arena, options, (Option)i,
                   is_joined ? value + (*value == '=') : arguments->items[*index]);
    }
    return format_string(arena,
                         "unknown option '%s'; compiler flags go after '--', and '" PROGRAM
                         " --help' lists the options",
                         argument);
}

static const char *clash_in(const Options *options)
{
    bool is_check = equal(options->command, "check");
    if (is_check && options->run.tightens && options->run.default_levels.count == 0)
        return "--tighten writes what --analyze finds, so it needs that option too";
    if (is_check && options->diff &&
        (!options->run.tightens || options->fix || options->new_baseline))
        return "on check, --diff goes with --tighten, and not with --fix or --write-baseline";
    return NULL;
}

Options options_parse(Arena *arena, const char *command, const Strings *arguments)
{
    Options options = {.command = command, .write_report = write_text};
    options.run.inference.adds_stubs = equal(command, "infer");
    if (options.run.inference.adds_stubs)
        PUSH(arena, options.run.levels, (RuleLevel){RULE_MISSING_ANNOTATION, LEVEL_WARNING});
    for (size_t i = 0; i < arguments->count && !options.problem; i++) {
        const char *argument = arguments->items[i];
        if (options.run.has_flags)
            PUSH(arena, options.run.flags, argument);
        else if (equal(argument, "--"))
            options.run.has_flags = true;
        else if (*argument == '-')
            options.problem = take_option(arena, &options, arguments, &i);
        else if (!*argument)
            options.problem = "a path is empty";
        else
            PUSH(arena, options.run.paths, argument);
    }
    options.problem = options.problem ? options.problem : clash_in(&options);
    return options;
}
