#include "contract/meaning/declarations.h"

#include <string.h>

void check_can_be_op(Unit *unit, const Op *op, Resolution *resolution)
{
    const ParsedAnnotation *first = resolution->annotations.items;
    for (Function *function = op->first; function; function = function->next) {
        const Signature *signature = signature_of(unit, function);
        Problem problem = {.function = function};
        if (signature->is_variadic)
            problem.kind = PROBLEM_VARIADIC;
        else if (signature->is_noreturn)
            problem.kind = PROBLEM_NORETURN;
        else if (signature->attribute)
            problem.kind = PROBLEM_ATTRIBUTE;
        else if (function == first->function && !signature->has_prototype &&
                 !function->is_definition && first->entries.count > 0)
            problem.kind = PROBLEM_NO_PROTOTYPE;
        else
            continue;
        PUSH(unit->arena, resolution->problems, problem);
        return;
    }
}

static bool find_other_count(Unit *unit, const Op *op, size_t count, Problem *problem)
{
    for (Function *function = op->first; function; function = function->next) {
        bool must_agree = function->is_definition;
        EACH (annotation, op->annotations)
            must_agree = must_agree || (*annotation)->function == function;
        if (must_agree && signature_of(unit, function)->params.count != count) {
            *problem = (Problem){.kind = PROBLEM_PARAM_COUNTS_DIFFER, .function = function};
            return true;
        }
    }
    return false;
}

static void add_name(Arena *arena, Strings *names, const char *name)
{
    if (!has_string(names, name))
        PUSH(arena, *names, name);
}

/* A word in lower case that is a whole item of the pattern. */
static void add_symbols(Arena *arena, Strings *names, const char *pattern)
{
    Lexer lexer = lexer_of(pattern);
    for (bool more = lexer_accept(&lexer, "["); more; more = lexer_accept(&lexer, ",")) {
        Token item = lexer_next_item(&lexer);
        Lexer within = lexer_over(item.text, item.size);
        Token word = lexer_next(&within);
        const char *name = token_string(arena, word);
        lexer_accept(&within, "...");
        if (word.kind == TOKEN_WORD && lexer_next(&within).kind == TOKEN_END &&
            is_spelt_as_symbol(name) && !is_one_of(name, "_ unset"))
            add_name(arena, names, name);
    }
}

static const char *entry_without_names(Arena *arena, const Entry *entry, const Strings *names,
                                       bool is_expanded)
{
    Text text = {.arena = arena};
    text_add(&text, entry->kind ? entry->kind->name : entry->word);
    EACH (argument, entry->arguments) {
        text_format(&text, ", %s =", KEYS[argument->key].name);
        Lexer lexer = lexer_of(is_expanded ? argument->expanded : argument->written);
        bool is_member = false;
        for (Token token = lexer_next(&lexer); token.kind != TOKEN_END;
             token = lexer_next(&lexer)) {
            size_t index = is_member || token.kind != TOKEN_WORD ? names->count : 0;
            while (index < names->count && !token_is(token, names->items[index]))
                index++;
            text_add(&text, index < names->count
                                ? format_string(arena, " #%zu", index)
                                : format_string(arena, " %s", token_string(arena, token)));
            is_member = token_leads_to_member(token);
        }
    }
    return text_string(&text);
}

Strings entries_without_names(Unit *unit, const ParsedAnnotation *annotation, bool is_expanded)
{
    Arena *arena = unit->arena;
    Strings names = {0}, texts = {0};
    Entries all = {0};
    EACH (param, signature_of(unit, annotation->function)->params)
        PUSH(arena, names, param->name);
    EACH (entry, annotation->entries)
        PUSH(arena, all, *entry);
    EACH (entry, annotation->trailing) {
        PUSH(arena, all, *entry);
        if (entry->name)
            add_name(arena, &names, entry->name);
    }
    EACH (entry, all) {
        const Argument *shape = entry_argument(entry, KEY_SHAPE);
        if (shape)
            add_symbols(arena, &names, shape->expanded);
    }
    EACH (entry, all)
        PUSH(arena, texts, entry_without_names(arena, entry, &names, is_expanded));
    return texts;
}

static bool find_other_entries(Unit *unit, const Resolution *resolution, Problem *problem)
{
    const ParsedAnnotation *first = resolution->annotations.items;
    for (const ParsedAnnotation *later = first + 1; later <= &LAST(resolution->annotations);
         later++) {
        *problem = (Problem){.kind = PROBLEM_KIND_COUNTS_DIFFER, .annotation = later};
        if (later->has_too_many_kinds || later->has_too_many_clauses ||
            later->entries.count != first->entries.count)
            return true;
        Strings one = entries_without_names(unit, first, true),
                other = entries_without_names(unit, later, true);
        while (problem->index < one.count && problem->index < other.count &&
               equal(one.items[problem->index], other.items[problem->index]))
            problem->index++;
        problem->kind = PROBLEM_ENTRIES_DIFFER;
        if (problem->index < one.count || problem->index < other.count)
            return true;
    }
    return false;
}

static size_t index_of(const Signature *signature, const char *name)
{
    size_t index = 0;
    while (index < signature->params.count &&
           (!*name || !equal(signature->params.items[index].name, name)))
        index++;
    return index;
}

/* Names may differ. They are permuted when following them from place to place leads back. */
static bool find_permuted_names(Unit *unit, const Op *op, Problem *problem)
{
    const Signature *annotated = signature_of(unit, op->annotation->function);
    size_t count = annotated->params.count;
    for (Function *function = op->first; function; function = function->next) {
        const Signature *other = signature_of(unit, function);
        for (size_t i = 0; other != annotated && other->params.count == count && i < count; i++) {
            size_t moved_from = index_of(annotated, other->params.items[i].name), at = moved_from;
            for (size_t steps = 0; at != i && at < count && steps < count; steps++)
                at = index_of(annotated, other->params.items[at].name);
            *problem = (Problem){.kind = PROBLEM_NAMES_PERMUTED,
                                 .function = function,
                                 .index = i,
                                 .other = moved_from};
            if (moved_from != i && at == i)
                return true;
        }
    }
    return false;
}

void check_declarations_agree(Unit *unit, const Op *op, Resolution *resolution)
{
    Problem problem;
    if (find_other_count(unit, op, resolution->annotations.items->entries.count, &problem) ||
        find_other_entries(unit, resolution, &problem) || find_permuted_names(unit, op, &problem))
        PUSH(unit->arena, resolution->problems, problem);
}
