#include "contract/meaning/keyed_values.h"

#include <string.h>

#include "contract/meaning/clause_typing.h"
#include "contract/meaning/clauses.h"
#include "contract/meaning/conversions.h"
#include "contract/meaning/sorts.h"

#define ROW(name, value, text) [value] = #name,
static const char *const DTYPE_ENUMERATORS[] = {COP_DTYPES_(ROW)};
static const char *const FORMAT_ENUMERATORS[] = {COP_FORMATS_(ROW)};

/* A bare name is a parameter, then a name of the tables, and only then a macro or a constant. */
void type_dtype_or_format(ExprContext *context, Expr *value, bool is_dtype)
{
    Arena *arena = context->unit->arena;
    bool is_bare = (value->kind == EXPR_NAME || (value->kind == EXPR_MACRO && !value->is_call)) &&
                   subject_named(context->contract, value->name) == SIZE_MAX;
    const char *name = !is_bare ? NULL : equal(value->name, "_Bool") ? "bool" : value->name;
    unsigned row =
        is_dtype ? (unsigned)cop_dtype_from_name(name) : (unsigned)cop_format_from_name(name);
    if (row) {
        name = format_string(arena, "COP_%s_%s", is_dtype ? "DTYPE" : "FORMAT",
                             (is_dtype ? DTYPE_ENUMERATORS : FORMAT_ENUMERATORS)[row]);
        *value = (Expr){.kind = EXPR_TABLED,
                        .text = value->text,
                        .type = &INT_TYPE,
                        .name = name,
                        .is_constant = true,
                        .integer = row};
        return;
    }
    if (is_bare && value->kind == EXPR_MACRO && value->expansion->kind == EXPR_NAME) {
        Token text = value->text;
        *value = *value->expansion;
        value->text = text;
        type_dtype_or_format(context, value, is_dtype);
        return;
    }
    if (is_bare && value->kind == EXPR_NAME && expr_find_global(context, name, false).count == 0) {
        Strings names = table_names(arena, is_dtype);
        const char *nearest = nearest_name(name, &names);
        expr_fail(context, value->text, "uses '%s', which is no %s%s", name,
                  is_dtype ? "dtype" : "format",
                  nearest ? format_string(arena, "; did you mean '%s'?", nearest)
                          : advice_on_name(context, name));
    }
    expr_type(context, value);
    const ParamContract *subject = context->problem ? NULL : subject_of(context, value);
    bool is_other_table = value->type->category == TYPE_ENUM &&
                          equal(type_tag(value->type), is_dtype ? "cop_format" : "cop_dtype");
    if ((!is_integer(value) || is_other_table) &&
        !(is_dtype && subject && subject->kind->family == FAMILY_TYPE))
        expr_misuse(context, value, is_dtype ? "a dtype" : "a format");
}

static void type_option(ExprContext *context, const ParamContract *subject, KeyId key, Expr *value)
{
    if (key == KEY_DTYPE || key == KEY_FORMAT) {
        type_dtype_or_format(context, value, key == KEY_DTYPE);
        return;
    }
    expr_type(context, value);
    if (context->problem || key == KEY_AT)
        return;
    if (key == KEY_WHERE) {
        if (!type_can_be_tested(value->type))
            expr_misuse(context, value, "a condition");
    } else if (key == KEY_SHAPE) {
        if (!is_integer_list(context, value))
            expr_misuse(context, value, "a shape");
    } else if (key == KEY_VALUE && subject->fit.type_class == CLASS_CHAR) {
        if (!is_string(value))
            expr_misuse(context, value, "a string");
    } else if (key == KEY_LENGTH && !type_is_integer(value->type)) {
        expr_fail(context, value->text, "is '%s', expected an integer", value->type->spelling);
    } else if (!is_integer(value) && !(key_is_bound(key) && is_real(value))) {
        expr_misuse(context, value, key_is_bound(key) ? "a number" : "an integer");
    }
}

/* Bare names in lower case are symbols, also in a pattern that cannot bind them. */
static void check_bare_names(ExprContext *context, const Expr *pattern)
{
    EACH (each, pattern->items) {
        const Expr *item = (*each)->kind == EXPR_RUN ? (*each)->operand : *each;
        if (item && item->kind == EXPR_NAME && is_spelt_as_symbol(item->name) &&
            !is_one_of(item->name, "_ unset") && !names_part_of_op(context, item->text))
            expr_fail(context, item->text, "uses the symbol '%s', which no pattern binds%s",
                      item->name, advice_on_name(context, item->name));
    }
}

void type_keyed_value(ExprContext *context, const ParamContract *subject, Clause *clause)
{
    KeyId key = clause->argument->key;
    Expr *value = clause->value;
    if (key == KEY_SHAPE && value->kind == EXPR_LIST) {
        check_bare_names(context, value);
        type_pattern(context, value, clause->binds);
        return;
    }
    bool takes_set = KEYS[key].relation == OPERATOR_EQUAL && key != KEY_SHAPE &&
                     !(key == KEY_LENGTH && subject->fit.is_counted);
    if (!takes_set || value->kind != EXPR_SET) {
        type_option(context, subject, key, value);
        return;
    }
    value->type = &INT_TYPE;
    if (value->items.count == 0)
        expr_fail(context, value->text, "can never hold: the set is empty");
    EACH (option, value->items)
        type_option(context, subject, key, *option);
}

void note_unset_dims(const Expr *pattern, Unset *unset)
{
    const Expr *run = run_of(pattern);
    bool is_inverted = run && run->operand && run->operand->is_unset, is_after_run = false;
    unset->fields |= is_inverted ? COP_OTHER_DIMS_ : 0;
    for (size_t i = 0; i < pattern->items.count; i++) {
        const Expr *item = pattern->items.items[i];
        if (item == run)
            is_after_run = true;
        else if (item->is_unset != is_inverted && is_after_run)
            unset->back |= 1U << (pattern->items.count - 1 - i);
        else if (item->is_unset != is_inverted)
            unset->front |= 1U << i;
    }
}

Exprs options_of(Arena *arena, Expr *value)
{
    Exprs options = {0};
    if (value->kind == EXPR_SET)
        return value->items;
    PUSH(arena, options, value);
    return options;
}
