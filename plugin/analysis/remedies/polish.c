#include "analysis/remedies/polish.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "contract/meaning/clause_typing.h"
#include "findings/implication.h"

const char *symbol_at(const ParamContract *subject, size_t axis)
{
    const Clause *clause = subject && subject->kind->presence == PRESENCE_REQUIRED
                               ? clause_of(subject, KEY_SHAPE)
                               : NULL;
    if (!clause || clause->value->kind != EXPR_LIST || axis >= clause->value->items.count)
        return NULL;
    for (size_t i = 0; i < axis; i++) {
        if (clause->value->items.items[i]->kind == EXPR_RUN)
            return NULL;
    }
    const Expr *item = clause->value->items.items[axis];
    return item->kind == EXPR_SYMBOL ? item->symbol->name : NULL;
}

static const ParamContract *subject_called(Arena *arena, const Contract *contract, const char *name,
                                           size_t size)
{
    size_t index = subject_named(contract, copy_bytes(arena, name, size));
    return index == SIZE_MAX ? NULL : subject_at(contract, index);
}

static const char *with_symbols(Arena *arena, const Contract *contract, const char *text)
{
    static const char SHAPE[] = ".shape[";
    Text result = {.arena = arena};
    for (const char *at = strstr(text, SHAPE); at; at = strstr(text, SHAPE)) {
        const char *name = at;
        while (name > text && is_word_character(name[-1]))
            name--;
        char *end = NULL;
        long axis = strtol(at + strlen(SHAPE), &end, 10);
        bool is_plain = *end == ']' && axis >= 0 && (name == text || !strchr(".>", name[-1]));
        const char *symbol =
            is_plain ? symbol_at(subject_called(arena, contract, name, (size_t)(at - name)),
                                 (size_t)axis)
                     : NULL;
        text_append(&result, text, (size_t)((symbol ? name : end) - text));
        text_add(&result, symbol ? symbol : "");
        text = symbol ? end + 1 : end;
    }
    text_add(&result, text);
    return text_string(&result);
}

/* A macro may stand for something else in another build. */
static bool is_implied(const char *strong, const Entry *entry)
{
    const Argument *argument = entry->kind ? NULL : entry->arguments.items;
    return argument && argument->key == KEY_WHERE && condition_implies(strong, argument->written) &&
           condition_implies(strong, argument->expanded);
}

/* One that stands before a part may protect it, and a new one might have to wait for that part. */
static const Entry *first_implied(const Entries *trailing, const Amendment *amendment)
{
    const Entry *found = NULL;
    for (size_t i = trailing->count;
         amendment->subject == SIZE_MAX && i > 0 && !trailing->items[i - 1].name; i--)
        found =
            is_implied(amendment->value, &trailing->items[i - 1]) ? &trailing->items[i - 1] : found;
    return found;
}

const Entry *where_replaced_by(const Entries *trailing, const Amendments *all,
                               const Amendment *amendment)
{
    const Entry *entry = first_implied(trailing, amendment);
    for (const Amendment *earlier = all->items; earlier < amendment; earlier++)
        entry = first_implied(trailing, earlier) == entry ? NULL : entry;
    return entry;
}

/* A bound takes the place of one that is a plain number, which it must be tighter than. */
static Amendment as_bound(Arena *arena, const ParamContract *subject, Relation relation)
{
    KeyId key = *relation.op == '>' ? KEY_MIN : KEY_MAX,
          twin = key == KEY_MIN ? KEY_ABOVE : KEY_BELOW;
    int64_t number = relation.number;
    if (clause_of(subject, twin) && !clause_of(subject, key)) {
        number += key == KEY_MIN ? -1 : 1;
        key = twin;
    }
    const Clause *old = clause_of(subject, key);
    const char *written = old ? old->argument->written : "";
    return written[strspn(written, "-0123456789")] ||
                   (old && !span_is(old->argument->span, written))
               ? (Amendment){0}
               : (Amendment){subject->index, NULL, KEYS[key].name,
                             format_string(arena, "%" PRId64, number)};
}

/* Its key is NULL if the condition can only be a `where`. */
static Amendment as_keyed(Arena *arena, const Contract *contract, const char *condition)
{
    Relation relation = relation_in(arena, condition);
    if (!relation.is_with_number ||
        first_implied(contract->trailing, &(Amendment){SIZE_MAX, NULL, NULL, condition}))
        return (Amendment){0};
    bool is_rank = ends_with(relation.left, ".rank");
    const ParamContract *subject = subject_called(
        arena, contract, relation.left, strlen(relation.left) - (is_rank ? strlen(".rank") : 0));
    if (!subject || !entry_is_verbatim(subject->entry) ||
        contract->op->resolution->annotations.count > 1)
        return (Amendment){0};
    if (is_rank && equal(relation.op, "==") && subject->kind->presence != PRESENCE_DYNAMIC &&
        !clause_of(subject, KEY_RANK) && !clause_of(subject, KEY_SHAPE))
        return (Amendment){subject->index, NULL, KEYS[KEY_RANK].name, relation.right};
    return !is_rank && subject->kind->family == FAMILY_INT && subject->fit.pointers == 0 &&
                   is_one_of(relation.op, "<= >=")
               ? as_bound(arena, subject, relation)
               : (Amendment){0};
}

Amendments polished(Arena *arena, const Contract *contract, const Amendments *amendments)
{
    Amendments all = {0};
    EACH (amendment, *amendments) {
        Amendment own = *amendment;
        own.value = own.value && !equal(own.key, KEYS[KEY_SHAPE].name)
                        ? with_symbols(arena, contract, own.value)
                        : own.value;
        Strings conditions = own.subject == SIZE_MAX ? operands_between(arena, own.value, "&&")
                                                     : (Strings){0},
                rest = {0};
        EACH (condition, conditions) {
            Amendment keyed = as_keyed(arena, contract, *condition);
            if (keyed.key)
                add_amendment(arena, &all, keyed);
            else
                PUSH(arena, rest, *condition);
        }
        own.value = rest.count > 0 ? join_strings(arena, &rest, " && ") : own.value;
        if (own.subject != SIZE_MAX || rest.count > 0)
            add_amendment(arena, &all, own);
    }
    return all;
}
