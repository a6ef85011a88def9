/* op-params-symbol: symbols that do not mean what they seem to. */
#include <ctype.h>
#include <string.h>

#include "rules/check.h"

enum { SHORTEST_NAME = 4, LONG_NAME = 8 };

/* Without the digits and the lone letters by which names such as in_h and in_w differ on purpose.
 */
static const char *stem_of(Arena *arena, const char *name)
{
    Text stem = {.arena = arena};
    Strings words = split_at(arena, name, '_');
    EACH (word, words) {
        for (const char *c = *word; (*word)[1] && *c; c++)
            text_append(&stem, c, !isdigit((unsigned char)*c));
    }
    return text_string(&stem);
}

/* Nor do `xdim` and `ydim`, or `outh` and `outw`, differ by a slip. */
static bool is_near_miss(Arena *arena, const char *name, const char *other)
{
    size_t size = strlen(name);
    bool differs_at_an_end = size == strlen(other) &&
                             (equal(name + 1, other + 1) || strncmp(name, other, size - 1) == 0);
    return !differs_at_an_end && !equal(stem_of(arena, name), stem_of(arena, other)) &&
           edit_distance(name, other) <= (size < LONG_NAME || name[0] != other[0] ? 1U : 2U);
}

/* Of two that are each used once, the later is blamed. */
static const char *meant_by(Arena *arena, const Contract *contract, Symbol *const *symbol)
{
    EACH (other, contract->symbols) {
        if ((other < symbol || (*other)->uses > 1) &&
            is_near_miss(arena, (*symbol)->name, (*other)->name))
            return (*other)->name;
    }
    for (size_t i = 0; i < subject_count(contract); i++) {
        const ParamContract *subject = subject_at(contract, i);
        if (kind_is_attribute(subject->kind) && is_near_miss(arena, (*symbol)->name, subject->name))
            return subject->name;
    }
    return NULL;
}

static void check_pattern(Check *check, const Clause *shape)
{
    for (size_t i = 0; shape && shape->value->kind == EXPR_LIST && i < shape->value->items.count;
         i++) {
        const Expr *item = shape->value->items.items[i];
        const char *text = token_string(check->arena, item->text);
        bool is_macro = item->kind == EXPR_MACRO || item->kind == EXPR_GROUP;
        if (is_macro && strspn(text, "abcdefghijklmnopqrstuvwxyz0123456789_") == item->text.size)
            report(check, argument_span(shape->argument, item->text),
                   "in a pattern of '%s', '%s' is a macro here, and no symbol; rename one, or "
                   "write (%s) for the macro",
                   check->op->name, text, text);
    }
}

static void check_contract(Check *check, const Contract *contract)
{
    EACH (symbol, contract->symbols) {
        const char *meant = (*symbol)->uses == 1 && strlen((*symbol)->name) >= SHORTEST_NAME
                                ? meant_by(check->arena, contract, symbol)
                                : NULL;
        if (meant)
            report(
                check, (*symbol)->span,
                "the symbol '%s' of '%s' is used once, so it matches any dim; did you mean '%s'?",
                (*symbol)->name, check->op->name, meant);
    }
    for (size_t i = 0; contract->defined && i < subject_count(contract); i++)
        check_pattern(check, clause_of(subject_at(contract, i), KEY_SHAPE));
}

const Rule rule_symbol = {
    .id = RULE_PREFIX "symbol",
    .level = LEVEL_WARNING,
    .summary = "A symbol in a pattern is misspelt, or a macro has replaced it.",
    .explanation =
        "A symbol that is used once matches any dim, so a misspelt one checks nothing. One of\n"
        "four letters or more that is a near miss of another name is reported. So is a macro in\n"
        "lower case that stands as a dim, in the file that defines the op.",
    .check_contract = check_contract,
};
