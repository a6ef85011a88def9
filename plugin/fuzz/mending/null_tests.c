/* Keeps a clause from following a pointer that the body tests for NULL: see mending.h. */
#include <string.h>

#include "analysis/trials/clause_text.h"
#include "contract/meaning/clause_typing.h"
#include "findings/implication.h"
#include "fuzz/mending/mending.h"

static bool follows(const char *text, const char *pointer)
{
    for (const char *at = strstr(text, pointer); at; at = strstr(at + 1, pointer)) {
        const char *after = at + strlen(pointer);
        bool is_whole = at == text || !(is_word_character(at[-1]) || strchr(".>", at[-1]));
        if (is_whole && *after &&
            (strchr(".[", *after) || starts_with(after, "->") || starts_with(after, ")->")))
            return true;
    }
    return false;
}

/* What stands before the first use may protect the test itself. */
static const char *with_test(Arena *arena, const char *clause, const char *pointer)
{
    Strings parts = operands_between(arena, clause, "&&");
    EACH (part, parts) {
        if (!follows(*part, pointer))
            continue;
        Strings ways = operands_between(arena, *part, "||");
        const char **first = ways.items;
        while (!follows(*first, pointer))
            first++;
        *first = format_string(arena, "!%s || %s", pointer, *first);
        *part = format_string(arena, parts.count > 1 ? "(%s)" : "%s",
                              join_strings(arena, &ways, " || "));
    }
    return join_strings(arena, &parts, " && ");
}

Amendments with_null_tests(Blueprint *blueprint, const Amendments *amendments)
{
    Unit *unit = blueprint->unit;
    const Assumptions *assumptions = assumptions_of(unit, blueprint->contract);
    Symbolics tested = tested_pointers(assumptions->algebra,
                                       summary_of(unit, blueprint->contract->op->definition));
    Amendments all = amendments_joined(blueprint->arena, amendments, &(Amendments){0});
    EACH (pointer, tested) {
        const char *text = formula_in_words(assumptions, *pointer);
        if (!text || subject_named(blueprint->contract, text) != SIZE_MAX)
            continue;
        EACH (amendment, all) {
            if (amendment->subject == SIZE_MAX && follows(amendment->value, text))
                amendment->value = with_test(blueprint->arena, amendment->value, text);
        }
    }
    return all;
}
