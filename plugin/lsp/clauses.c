#include "lsp/clauses.h"

#include <ctype.h>

#include "contract/meaning/clause_typing.h"
#include "contract/meaning/describe.h"
#include "support/json.h"

static bool covers(Span span, const Source *source, size_t offset)
{
    return span.source == source && span.begin <= offset && offset <= span.end;
}

static const char *explain_value_word(Arena *arena, const Contract *contract, Span value,
                                      size_t offset, Span *word)
{
    Lexer lexer = lexer_over(value.source->text + value.begin, value.end - value.begin);
    bool is_member = false;
    for (Token token = lexer_next(&lexer); token.kind != TOKEN_END; token = lexer_next(&lexer)) {
        *word = span_of_token(value.source, token);
        const char *name = token_string(arena, token);
        if (token.kind != TOKEN_WORD || !covers(*word, value.source, offset)) {
            is_member = token_is(token, ".");
            continue;
        }
        if (is_member)
            return member_named(name) == MEMBER_COUNT
                       ? NULL
                       : format_string(arena, "A tensor's .%s is %s.", name,
                                       MEMBERS[member_named(name)].meaning);
        if (contract && symbol_named(contract, name))
            return describe_symbol(arena, contract, symbol_named(contract, name));
        if (contract && subject_named(contract, name) != SIZE_MAX)
            return describe_clauses(arena, contract, subject_named(contract, name));
        const Builtin *builtin = lexer_accept(&lexer, "(") ? builtin_named(name) : NULL;
        return builtin ? format_string(arena, "%s\n\n%s", builtin->usage, builtin->meaning) : NULL;
    }
    return NULL;
}

static const char *explain_in(Arena *arena, const Contract *contract, const Entries *entries,
                              const Source *source, size_t offset, Span *word)
{
    EACH (entry, *entries) {
        EACH (argument, entry->arguments) {
            *word = argument->key_span;
            if (covers(*word, source, offset) && span_is(*word, KEYS[argument->key].name))
                return describe_key(arena, argument->key);
            if (covers(argument->span, source, offset))
                return explain_value_word(arena, contract, argument->span, offset, word);
        }
    }
    return NULL;
}

const char *explain_clause_word(Arena *arena, const Analysis *analysis, size_t offset, Span *word)
{
    Unit *unit = analysis->parsed.unit;
    for (size_t i = 0; unit && i < unit->ops.count; i++) {
        const Resolution *resolution = resolution_of(unit, unit->ops.items[i]);
        EACH (annotation, resolution->annotations) {
            const Contract *contract =
                annotation == resolution->annotations.items ? resolution->contract : NULL;
            const char *text =
                explain_in(arena, contract, &annotation->entries, analysis->source, offset, word);
            text = text ? text
                        : explain_in(arena, contract, &annotation->trailing, analysis->source,
                                     offset, word);
            if (text && *text)
                return text;
        }
    }
    return NULL;
}

json_t *add_completion(json_t *items, const char *label, int kind, const char *detail)
{
    json_t *item = json_pack("{so si so}", "label", json_text(label), "kind", kind, "detail",
                             json_text(detail));
    json_array_append_new(items, item);
    return item;
}

void add_key_completion(json_t *items, const char *key, const char *meaning)
{
    json_object_set_new(add_completion(items, key, ITEM_PROPERTY, meaning), "insertText",
                        json_sprintf("%s = ", key));
}

json_t *key_completions(const Kind *kind)
{
    json_t *items = json_array();
    for (KeyId key = 0; key < KEY_ON_FAILURE; key++) {
        if (!kind || key_suits(key, kind))
            add_key_completion(items, KEYS[key].name, KEYS[key].meaning);
    }
    return items;
}

/* The text may not parse, so a symbol is any word in lower case that is a whole item in brackets.
 */
static Strings symbols_in(Arena *arena, Lexer lexer)
{
    Strings symbols = {0};
    bool starts_item = false, is_in_pattern = false;
    Token previous = {0};
    for (Token token = lexer_next(&lexer); token.kind != TOKEN_END;
         previous = token, token = lexer_next(&lexer)) {
        const char *word = token_string(arena, token);
        if (starts_item && islower((unsigned char)*word) &&
            is_one_of(token_string(arena, lexer_peek(&lexer)), ", ] ...") &&
            !has_string(&symbols, word))
            PUSH(arena, symbols, word);
        is_in_pattern = equal(word, "[") ? is_in_pattern || token_is(previous, "=")
                                         : is_in_pattern && !equal(word, "=");
        starts_item = is_in_pattern && is_one_of(word, "[ ,");
    }
    return symbols;
}

json_t *value_completions(Arena *arena, KeyId key, Token previous, Lexer annotation,
                          const Signature *params)
{
    json_t *items = json_array();
    for (size_t i = 0; token_is(previous, ".") && i < MEMBER_COUNT; i++)
        add_completion(items, MEMBERS[i].name, ITEM_FIELD, MEMBERS[i].meaning);
    if (token_is(previous, ".") || token_is(previous, "->"))
        return items;
    Strings tabled = key <= KEY_FORMAT ? table_names(arena, key == KEY_DTYPE) : (Strings){0},
            names = {0};
    EACH (name, tabled)
        add_completion(items, *name, ITEM_VALUE, KEYS[key].name);
    for (size_t i = 0; params && i < params->params.count; i++) {
        PUSH(arena, names, params->params.items[i].name);
        if (*LAST(names))
            add_completion(items, LAST(names), ITEM_VARIABLE,
                           params->params.items[i].type->spelling);
    }
    Strings symbols = key > KEY_FORMAT ? symbols_in(arena, annotation) : (Strings){0};
    EACH (symbol, symbols) {
        if (!has_string(&names, *symbol))
            add_completion(items, *symbol, ITEM_VARIABLE, "symbol");
    }
    for (size_t i = 0; key > KEY_FORMAT && i < BUILTIN_COUNT; i++)
        add_completion(items, BUILTINS[i].name, ITEM_FUNCTION, BUILTINS[i].usage);
    return items;
}
