#include "analysis/remedies/amended.h"

#include <string.h>

#include "analysis/remedies/polish.h"

static const Amendment *amendment_of(const Amendments *amendments, size_t subject, const char *key)
{
    EACH (amendment, *amendments) {
        if (amendment->subject == subject && equal(amendment->key, key))
            return amendment;
    }
    return NULL;
}

static const char *clause_text(Arena *arena, const char *key, const char *value)
{
    return value ? format_string(arena, "%s = %s", key, value) : NULL;
}

static const char *amended_entry(Arena *arena, const Entry *entry, size_t subject,
                                 const Amendments *amendments, bool is_expanded)
{
    Strings clauses = {0};
    EACH (argument, entry->arguments) {
        const char *key = KEYS[argument->key].name;
        const Amendment *change = argument->key == KEY_WHERE || !entry->kind
                                      ? NULL
                                      : amendment_of(amendments, subject, key);
        add_words(arena, &clauses,
                  clause_text(arena, key,
                              change        ? change->value
                              : is_expanded ? argument->expanded
                                            : argument->written),
                  NULL);
    }
    if (!entry->kind)
        return join_strings(arena, &clauses, "");
    EACH (amendment, *amendments) {
        if (amendment->subject == subject && amendment->key &&
            !entry_argument(entry, key_named(amendment->key)))
            add_words(arena, &clauses, clause_text(arena, amendment->key, amendment->value), NULL);
    }
    const Amendment *of_kind = amendment_of(amendments, subject, NULL);
    return format_string(arena, "%s%s%s%s%s%s", entry->name ? entry->name : "",
                         entry->name ? " = " : "", of_kind ? of_kind->kind : entry->kind->name,
                         clauses.count > 0 ? "(" : "", join_strings(arena, &clauses, ", "),
                         clauses.count > 0 ? ")" : "");
}

static const char *amended_text(Arena *arena, const Contract *contract,
                                const Amendments *amendments, bool is_expanded)
{
    Strings items = {0};
    size_t part = contract->params.count;
    EACH (param, contract->params)
        PUSH(arena, items,
             amended_entry(arena, param->entry, param->index, amendments, is_expanded));
    EACH (entry, *contract->trailing) {
        PUSH(arena, items, amended_entry(arena, entry, part, amendments, is_expanded));
        part += entry->name != NULL;
    }
    EACH (amendment, *amendments) {
        const Entry *old = where_replaced_by(contract->trailing, amendments, amendment);
        size_t place =
            old ? contract->params.count + (size_t)(old - contract->trailing->items) : SIZE_MAX;
        if (place < items.count)
            items.items[place] = clause_text(arena, amendment->key, amendment->value);
        else if (amendment->subject == SIZE_MAX)
            PUSH(arena, items, clause_text(arena, amendment->key, amendment->value));
    }
    return join_strings(arena, &items, ", ");
}

Op *amended_op(Unit *unit, const Contract *contract, const Amendments *amendments)
{
    return try_annotation(unit, contract->op->annotation->function,
                          amended_text(unit->arena, contract, amendments, false),
                          amended_text(unit->arena, contract, amendments, true));
}

/* Whether the text names a type or a constant that is declared only after the annotation, and so
 * may be missing from another file that includes it. */
static bool names_later_global(Unit *unit, const Op *op, const char *text)
{
    Function bound = *op->annotation->function;
    bound.is_definition = true;
    Lexer lexer = lexer_of(text);
    for (Token last = {0}, token; (token = lexer_next(&lexer)).kind != TOKEN_END; last = token) {
        if (token.kind != TOKEN_WORD || token_leads_to_member(last))
            continue;
        const char *name = token_string(unit->arena, token);
        bool is_tag = token_is(last, "struct") || token_is(last, "union") || token_is(last, "enum");
        if (find_global(unit, op->definition, name, is_tag).count > 0 &&
            find_global(unit, &bound, name, is_tag).count == 0)
            return true;
    }
    return false;
}

const Contract *amended_contract(Unit *unit, const Contract *contract, const Amendments *amendments)
{
    Op *op = amended_op(unit, contract, amendments);
    if (!op->resolution->contract ||
        op->annotation->function->span.source == op->definition->span.source)
        return op->resolution->contract;
    EACH (amendment, *amendments) {
        if (amendment->value && names_later_global(unit, op, amendment->value))
            return NULL;
    }
    Op *declared = NEW(unit->arena, Op);
    *declared = *op;
    declared->definition = NULL;
    declared->resolution = NULL;
    return resolution_of(unit, declared)->contract ? op->resolution->contract : NULL;
}

Amendment setting_shape(Arena *arena, const ParamContract *subject)
{
    const Clause *pattern = clause_of(subject, KEY_SHAPE);
    Strings items = {0};
    for (size_t i = 0; pattern && i < pattern->value->items.count; i++) {
        const Expr *item = pattern->value->items.items[i];
        bool is_run = item->kind == EXPR_RUN;
        PUSH(arena, items,
             is_run && item->operand && item->operand->is_unset ? "..."
             : item->is_unset                                   ? "_"
                                                                : token_string(arena, item->text));
    }
    const char *value =
        pattern ? format_string(arena, "[%s]", join_strings(arena, &items, ", ")) : NULL;
    return (Amendment){subject->index, NULL, KEYS[KEY_SHAPE].name,
                       equal(value, "[...]") ? NULL : value};
}

Amendment setting_axes(Arena *arena, const ParamContract *subject, uint32_t axes, size_t rank)
{
    const Clause *pattern = clause_of(subject, KEY_SHAPE);
    bool is_plain = !pattern || pattern->value->items.count == rank, has_unset_left = false;
    Strings items = {0};
    for (size_t i = 0; is_plain && i < rank; i++) {
        const Expr *item = pattern ? pattern->value->items.items[i] : NULL;
        bool is_unset = !item || item->is_unset, is_wanted = axes >> i & 1;
        is_plain = !item || item->kind != EXPR_RUN;
        has_unset_left |= is_unset && !is_wanted;
        PUSH(arena, items, !is_unset ? token_string(arena, item->text) : is_wanted ? "_" : "unset");
    }
    if (!is_plain || !has_unset_left)
        return setting_shape(arena, subject);
    return (Amendment){subject->index, NULL, KEYS[KEY_SHAPE].name,
                       format_string(arena, "[%s]", join_strings(arena, &items, ", "))};
}

const char *amendments_text(Arena *arena, const Contract *contract, const Amendments *amendments)
{
    Strings steps = {0};
    for (const Amendment *each = amendments->items, *end = each + amendments->count; each < end;
         each++) {
        const char *name =
            each->subject == SIZE_MAX ? NULL : subject_at(contract, each->subject)->name;
        bool leaves_unset = each->value && strstr(each->value, "unset");
        if (each->kind || (name && equal(each->key, KEYS[KEY_SHAPE].name) && !leaves_unset)) {
            PUSH(arena, steps,
                 each->kind ? format_string(arena, "make '%s' %s", name, each->kind)
                            : format_string(arena, "take `unset` off the shape of '%s'", name));
            continue;
        }
        Strings clauses = {0};
        PUSH(arena, clauses, clause_text(arena, each->key, each->value));
        for (; each + 1 < end && each[1].subject == each->subject && each[1].value; each++)
            PUSH(arena, clauses, clause_text(arena, each[1].key, each[1].value));
        PUSH(arena, steps,
             format_string(arena, "add `%s`%s", join_strings(arena, &clauses, ", "),
                           name ? format_string(arena, " to '%s'", name) : ""));
    }
    return join_strings(arena, &steps, " and ");
}
