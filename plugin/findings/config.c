#include "findings/config.h"

#include <fnmatch.h>
#include <string.h>
#include <yaml.h>

#include "support/path.h"

enum { DEEPEST = 32 };

typedef struct {
    Arena *arena;
    const Strings *rule_ids;
    yaml_document_t document;
    Config config;
} Loader;

typedef void ReadPair(Loader *loader, const yaml_node_t *key, const yaml_node_t *value);

PRINTF(3, 4) static void fail(Loader *loader, size_t line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!loader->config.problem)
        loader->config.problem =
            format_string(loader->arena, "%s:%zu: %s", loader->config.path, line + 1,
                          vformat_string(loader->arena, format, arguments));
    va_end(arguments);
}

static const char *text_of(const yaml_node_t *node)
{
    return node->type == YAML_SCALAR_NODE ? (const char *)node->data.scalar.value : "...";
}

static bool is_empty(const yaml_node_t *node)
{
    return node->type == YAML_SCALAR_NODE && node->data.scalar.style == YAML_PLAIN_SCALAR_STYLE &&
           (!*text_of(node) || is_one_of(text_of(node), "~ null"));
}

static void read_mapping(Loader *loader, const char *name, const yaml_node_t *node, ReadPair *read)
{
    if (node->type != YAML_MAPPING_NODE) {
        if (!is_empty(node))
            fail(loader, node->start_mark.line, "%s must be a mapping of keys to values", name);
        return;
    }
    Strings seen = {0};
    for (const yaml_node_pair_t *pair = node->data.mapping.pairs.start;
         pair < node->data.mapping.pairs.top && !loader->config.problem; pair++) {
        const yaml_node_t *key = yaml_document_get_node(&loader->document, pair->key);
        if (has_string(&seen, text_of(key)))
            fail(loader, key->start_mark.line, "'%s' is given twice", text_of(key));
        PUSH(loader->arena, seen, text_of(key));
        read(loader, key, yaml_document_get_node(&loader->document, pair->value));
    }
}

static void read_list(Loader *loader, const yaml_node_t *key, const yaml_node_t *node,
                      Strings *list)
{
    enum { LONGEST_ITEM = 4096 };
    if (node->type != YAML_SEQUENCE_NODE) {
        if (!is_empty(node))
            fail(loader, node->start_mark.line, "'%s' must be a list, such as [a, b]",
                 text_of(key));
        return;
    }
    for (const yaml_node_item_t *index = node->data.sequence.items.start;
         index < node->data.sequence.items.top && !loader->config.problem; index++) {
        const yaml_node_t *item = yaml_document_get_node(&loader->document, *index);
        if (item->type != YAML_SCALAR_NODE || item->data.scalar.length > LONGEST_ITEM)
            fail(loader, item->start_mark.line,
                 "each item of '%s' must be a string of at most %d bytes", text_of(key),
                 LONGEST_ITEM);
        else
            PUSH(loader->arena, *list, copy_string(loader->arena, text_of(item)));
    }
}

static void unknown_key(Loader *loader, const yaml_node_t *key, const char *expected)
{
    fail(loader, key->start_mark.line, "unknown key '%s'; expected %s", text_of(key), expected);
}

static void read_rule(Loader *loader, const yaml_node_t *key, const yaml_node_t *value)
{
    RuleLevel level = {copy_string(loader->arena, text_of(key)), level_named(text_of(value))};
    const char *problem = rule_id_problem(loader->arena, level.rule, loader->rule_ids);
    if (problem)
        fail(loader, key->start_mark.line, "%s", problem);
    else if (level.level == LEVEL_UNSET)
        fail(loader, value->start_mark.line, "unknown level '%s'; expected off, warning or error",
             text_of(value));
    PUSH(loader->arena, loader->config.levels, level);
}

typedef struct {
    const char *key;
    Strings *list;
} NamedList;

static void read_one_of(Loader *loader, const yaml_node_t *key, const yaml_node_t *value,
                        NamedList first, NamedList second)
{
    if (equal(text_of(key), first.key))
        read_list(loader, key, value, first.list);
    else if (equal(text_of(key), second.key))
        read_list(loader, key, value, second.list);
    else
        unknown_key(loader, key, format_string(loader->arena, "%s or %s", first.key, second.key));
}

static void read_names(Loader *loader, const yaml_node_t *key, const yaml_node_t *value)
{
    read_one_of(loader, key, value, (NamedList){"input", &loader->config.input_names},
                (NamedList){"output", &loader->config.output_names});
}

static void read_flags(Loader *loader, const yaml_node_t *key, const yaml_node_t *value)
{
    read_one_of(loader, key, value, (NamedList){"remove", &loader->config.removed_flags},
                (NamedList){"add", &loader->config.added_flags});
}

static void read_ops(Loader *loader, const yaml_node_t *key, const yaml_node_t *value)
{
    read_one_of(loader, key, value, (NamedList){"include", &loader->config.included_ops},
                (NamedList){"exclude", &loader->config.excluded_ops});
}

static void read_section(Loader *loader, const yaml_node_t *key, const yaml_node_t *value)
{
    if (equal(text_of(key), "rules"))
        read_mapping(loader, "'rules'", value, read_rule);
    else if (equal(text_of(key), "names"))
        read_mapping(loader, "'names'", value, read_names);
    else if (equal(text_of(key), "ops"))
        read_mapping(loader, "'ops'", value, read_ops);
    else if (equal(text_of(key), "flags"))
        read_mapping(loader, "'flags'", value, read_flags);
    else if (equal(text_of(key), "exclude"))
        read_list(loader, key, value, &loader->config.exclude);
    else
        unknown_key(loader, key, "rules, names, ops, exclude or flags");
}

static void start_parser(yaml_parser_t *parser, const char *text, size_t size)
{
    yaml_parser_initialize(parser);
    yaml_parser_set_input_string(parser, (const unsigned char *)text, size);
}

static void fail_to_parse(Loader *loader, const yaml_parser_t *parser, const char *text)
{
    size_t line = parser->problem_mark.line;
    for (size_t i = 0; parser->error == YAML_READER_ERROR && i < parser->problem_offset; i++)
        line += text[i] == '\n';
    fail(loader, line, "not valid YAML: %s", parser->problem ? parser->problem : "out of memory");
}

/* libyaml takes quadratic time on deep nesting, so the depth is limited before a tree is built. */
static void check_shape(Loader *loader, const char *text, size_t size)
{
    yaml_parser_t parser;
    start_parser(&parser, text, size);
    int depth = 0, documents = 0;
    for (bool more = true; more && !loader->config.problem;) {
        yaml_event_t event;
        if (!yaml_parser_parse(&parser, &event)) {
            fail_to_parse(loader, &parser, text);
            break;
        }
        depth += event.type == YAML_MAPPING_START_EVENT || event.type == YAML_SEQUENCE_START_EVENT;
        depth -= event.type == YAML_MAPPING_END_EVENT || event.type == YAML_SEQUENCE_END_EVENT;
        documents += event.type == YAML_DOCUMENT_START_EVENT;
        if (depth > DEEPEST)
            fail(loader, event.start_mark.line, "nested deeper than the limit of %d levels",
                 DEEPEST);
        if (event.type == YAML_SCALAR_EVENT &&
            memchr(event.data.scalar.value, 0, event.data.scalar.length))
            fail(loader, event.start_mark.line, "a string holds a NUL");
        if (documents > 1)
            fail(loader, event.start_mark.line, "a second document; expected one");
        more = event.type != YAML_STREAM_END_EVENT;
        yaml_event_delete(&event);
    }
    yaml_parser_delete(&parser);
}

static void load(Loader *loader, const char *text, size_t size)
{
    yaml_parser_t parser;
    start_parser(&parser, text, size);
    if (yaml_parser_load(&parser, &loader->document)) {
        const yaml_node_t *root = yaml_document_get_root_node(&loader->document);
        if (root)
            read_mapping(loader, "the file", root, read_section);
        yaml_document_delete(&loader->document);
    } else {
        fail_to_parse(loader, &parser, text);
    }
    yaml_parser_delete(&parser);
}

Config config_parse(Arena *arena, const char *path, const char *text, size_t size,
                    const Strings *rule_ids)
{
    Loader loader = {.arena = arena, .rule_ids = rule_ids, .config.path = path};
    check_shape(&loader, text, size);
    if (!loader.config.problem)
        load(&loader, text, size);
    if (loader.config.problem)
        return (Config){.path = path, .problem = loader.config.problem};
    return loader.config;
}

bool config_excludes(Arena *arena, const Config *config, const char *path)
{
    if (config->exclude.count == 0)
        return false;
    const char *relative = path_below(path_parent(arena, config->path), path);
    EACH (glob, config->exclude) {
        /* As in .gitignore, a glob with no folder in it matches at any depth. */
        const char *slash = strchr(*glob, '/');
        const char *pattern = slash && slash[1] ? *glob : format_string(arena, "**/%s", *glob);
        if (relative && **glob && path_matches(arena, pattern, relative))
            return true;
    }
    return false;
}

Level level_in(const RuleLevels *levels, const char *rule)
{
    Level level = LEVEL_UNSET;
    EACH (entry, *levels) {
        if (fnmatch(entry->rule, rule, 0) == 0)
            level = entry->level;
    }
    return level;
}

const char *rule_id_problem(Arena *arena, const char *id, const Strings *rule_ids)
{
    EACH (known, *rule_ids) {
        if (fnmatch(id, *known, 0) == 0)
            return NULL;
    }
    const char *full =
        starts_with(id, RULE_PREFIX) ? id : format_string(arena, RULE_PREFIX "%s", id);
    EACH (known, *rule_ids) {
        if (edit_distance(full, *known) <= 2)
            return format_string(arena, "unknown rule '%s'; did you mean '%s'?", id, *known);
    }
    return format_string(arena, "unknown rule '%s'; 'check-op-params explain' lists the rules", id);
}
