#include "cli/options.h"

#include <stdlib.h>
#include <string.h>

#include "cli/commands.h"
#include "cli/output.h"
#include "rules/rules.h"
#include "support/file.h"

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
    WARNINGS_AS_ERRORS,
    CALLS,
    SEED,
    WITH,
    SAVE
} Option;

static const struct {
    const char *name, *commands;
    bool takes_value;
} OPTIONS[] = {
    [BUILD_FOLDER] = {"-p", "check fuzz infer inject list", true},
    [THREADS] = {"-j", "check fuzz infer inject list", true},
    [QUERY_DRIVER] = {"--query-driver", "check fuzz infer inject list", true},
    [RULE] = {"--rule", "check fuzz infer inject list", true},
    [FORMAT] = {"--format", "check fuzz list", true},
    [BASELINE] = {"--baseline", "check fuzz", true},
    [WRITE_BASELINE] = {"--write-baseline", "check fuzz", true},
    [ANALYZE] = {"--analyze", "check", false},
    [FIX] = {"--fix", "check", false},
    [TIGHTEN] = {"--tighten", "check fuzz", false},
    [DIFF] = {"--diff", "check fuzz infer inject", false},
    [OPS] = {"--ops", "fuzz infer", true},
    [PLACE] = {"--place", "infer", true},
    [VERBOSE] = {"--verbose", "infer", false},
    [WARNINGS_AS_ERRORS] = {"--warnings-as-errors", "check fuzz", false},
    [CALLS] = {"--calls", "fuzz", true},
    [SEED] = {"--seed", "fuzz", true},
    [WITH] = {"--with", "fuzz", true},
    [SAVE] = {"--save", "fuzz", true},
};

static const struct {
    const char *name;
    void (*write)(FILE *stream, const Findings *findings);
} FORMATS[] = {{"text", write_text},
               {"json", write_json},
               {"sarif", write_sarif},
               {"github", write_github},
               {"gitlab", write_gitlab}};

static const char *set_number(Arena *arena, Options *options, Option option, const char *value)
{
    char *end = NULL;
    long long number = strtoll(value, &end, 10), least = option != SEED,
              most = option == THREADS ? MOST_THREADS : INT32_MAX;
    if (option == THREADS)
        options->run.threads = (size_t)number;
    else
        *(option == SEED ? &options->fuzz.seed : &options->fuzz.calls) = (uint64_t)number;
    return *end || end == value || number < least || number > most
               ? format_string(arena, "%s is '%s'; expected a number from %lld to %lld",
                               OPTIONS[option].name, value, least, most)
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
    case THREADS:
    case CALLS:
    case SEED: return set_number(arena, options, option, value);
    case WITH:
        PUSH(arena, options->run.extra_files, value);
        return *value && !file_is_folder(value) ? NULL : "--with needs a file";
    case SAVE: options->fuzz.save = value; return *value ? NULL : "--save needs a folder";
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
    case OPS: {
        Strings *globs =
            equal(options->command, "fuzz") ? &options->fuzz.ops : &options->run.inference.ops;
        PUSH(arena, *globs, value);
        break;
    }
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
    if (equal(options->command, "fuzz") && options->diff &&
        (!options->run.tightens || options->new_baseline))
        return "on fuzz, --diff goes with --tighten, and not with --write-baseline";
    return NULL;
}

Options options_parse(Arena *arena, const char *command, const Strings *arguments)
{
    Options options = {
        .command = command, .write_report = write_text, .fuzz = {.calls = USUAL_CALLS, .seed = 1}};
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
