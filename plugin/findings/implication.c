#include "findings/implication.h"

#include <stdlib.h>
#include <string.h>

#include "model/lexer.h"

typedef struct {
    const char *begin, *end;
} Sign;

typedef VEC(Sign) Signs;

/* The tokens outside any brackets that are one of these. */
static Signs outer_signs(Arena *arena, const char *text, const char *wanted)
{
    Signs signs = {0};
    Lexer lexer = lexer_of(text);
    int depth = 0;
    for (Token token = lexer_next(&lexer); token.kind != TOKEN_END; token = lexer_next(&lexer)) {
        const char *word = token_string(arena, token);
        depth += is_one_of(word, "( [ {") - is_one_of(word, ") ] }");
        if (depth == 0 && is_one_of(word, wanted))
            PUSH(arena, signs, (Sign){token.text, token.text + token.size});
    }
    return signs;
}

static const char *trimmed(Arena *arena, const char *begin, const char *end)
{
    while (begin < end && strchr(" \t\r\n", *begin))
        begin++;
    while (begin < end && strchr(" \t\r\n", end[-1]))
        end--;
    return copy_bytes(arena, begin, (size_t)(end - begin));
}

Strings operands_between(Arena *arena, const char *condition, const char *connective)
{
    bool is_looser =
        outer_signs(arena, condition, equal(connective, "&&") ? "|| ?" : "?").count > 0;
    Signs signs = is_looser ? (Signs){0} : outer_signs(arena, condition, connective);
    Strings operands = {0};
    EACH (sign, signs) {
        PUSH(arena, operands, trimmed(arena, condition, sign->begin));
        condition = sign->end;
    }
    PUSH(arena, operands, trimmed(arena, condition, condition + strlen(condition)));
    return operands;
}

Relation relation_in(Arena *arena, const char *condition)
{
    Signs signs = outer_signs(arena, condition, "< <= > >= == != && || ? & | ^");
    const char *op = signs.count == 1 ? trimmed(arena, signs.items->begin, signs.items->end) : "";
    if (signs.count != 1 || !is_one_of(op, "< <= > >= == !="))
        return (Relation){0};
    Relation relation = {trimmed(arena, condition, signs.items->begin), op,
                         trimmed(arena, signs.items->end, condition + strlen(condition)), false, 0};
    char *end = NULL;
    relation.number = strtoll(relation.right, &end, 0);
    relation.is_with_number =
        *relation.right && !*end && relation.number > INT32_MIN && relation.number < INT32_MAX;
    if (relation.is_with_number && is_one_of(op, "< >")) {
        relation.number += *op == '>' ? 1 : -1;
        relation.op = *op == '>' ? ">=" : "<=";
    }
    return relation;
}

static bool are_same_text(Arena *arena, const char *one, const char *other)
{
    Text first = {.arena = arena}, second = {.arena = arena};
    text_add_without_blanks(&first, one);
    text_add_without_blanks(&second, other);
    return equal(text_string(&first), text_string(&second));
}

/* Only a remedy is ever the strong one, and those compare integers alone. */
static bool relation_implies(Arena *arena, const char *strong_text, const char *weak_text)
{
    Relation strong = relation_in(arena, strong_text), weak = relation_in(arena, weak_text);
    if (!strong.op || !weak.op || !are_same_text(arena, strong.left, weak.left))
        return are_same_text(arena, strong_text, weak_text);
    if (!strong.is_with_number || !weak.is_with_number)
        return are_same_text(arena, strong.right, weak.right) &&
               (equal(strong.op, weak.op) ||
                (!strong.op[1] && (*weak.op == *strong.op || *weak.op == '!')));
    int64_t least = is_one_of(strong.op, ">= ==") ? strong.number : INT64_MIN,
            most = is_one_of(strong.op, "<= ==") ? strong.number : INT64_MAX;
    if (*weak.op == '!')
        return weak.number < least || weak.number > most ||
               (*strong.op == '!' && strong.number == weak.number);
    return (*weak.op == '<' || least >= weak.number) && (*weak.op == '>' || most <= weak.number);
}

static bool is_implied_by_any(Arena *arena, const Strings *facts, const char *claim)
{
    Strings ways = operands_between(arena, claim, "||");
    PUSH(arena, ways, claim);
    EACH (fact, *facts) {
        EACH (way, ways) {
            if (relation_implies(arena, *fact, *way))
                return true;
        }
    }
    return false;
}

bool condition_implies(const char *strong, const char *weak)
{
    Arena arena = {0};
    Strings facts = operands_between(&arena, strong, "&&"),
            claims = operands_between(&arena, weak, "&&");
    bool implies = true;
    EACH (claim, claims)
        implies = implies && is_implied_by_any(&arena, &facts, *claim);
    arena_free(&arena);
    return implies;
}
