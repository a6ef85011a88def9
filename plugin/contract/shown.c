#include "contract/shown.h"

#include "contract/sorts.h"
#include "cop_internal.h"

enum { LONGEST_TEXT = 110 };

/* The same however the annotation is spaced, so that formatting it leaves its stub fresh. */
static const char *evenly_spaced(Arena *arena, const char *text)
{
    Text spaced = {.arena = arena};
    Lexer lexer = lexer_of(text);
    bool follows_value = false, is_tight = true;
    size_t open_questions = 0;
    for (Token token = lexer_next(&lexer); token.kind != TOKEN_END; token = lexer_next(&lexer)) {
        const char *word = token_string(arena, token);
        bool is_colon = equal(word, ":"),
             joins = is_one_of(word, ". -> ::") || (is_colon && open_questions == 0);
        bool closes = is_one_of(word, ") ] }"), opens = is_one_of(word, "( [ {"),
             is_value = token.kind != TOKEN_PUNCTUATOR;
        bool is_attached = joins || closes || equal(word, ",") ||
                           (follows_value && (opens || equal(word, "...") ||
                                              (is_value && ends_with(spaced.data, ")"))));
        text_format(&spaced, is_tight || is_attached ? "%s" : " %s", word);
        is_tight = joins || opens || (!follows_value && is_one_of(word, "- + ~ ! * &"));
        follows_value = is_value || closes;
        open_questions += equal(word, "?");
        open_questions -= is_colon && !joins;
    }
    return text_string(&spaced);
}

const char *shown_text(const ExprContext *context, Token text)
{
    const Contract *contract = context->contract;
    Text shown = {.arena = context->unit->arena};
    const char *rest =
        evenly_spaced(shown.arena, with_params_renamed(shown.arena, text, contract->annotated,
                                                       contract->defined ? contract->defined
                                                                         : contract->annotated));
    for (; *rest && (shown.size < LONGEST_TEXT || ((unsigned char)*rest & 0xC0) == 0x80); rest++)
        text_format(&shown, *rest == '%' ? "%%%c" : "%c", *rest);
    text_add(&shown, *rest ? "..." : "");
    return text_string(&shown);
}

const char *shown_value(const ExprContext *context, const Expr *expr, char letter)
{
    const Expr *bare = expr->op == OPERATOR_NEGATE ? expr->operand : expr;
    bool is_literal =
        bare->kind == EXPR_NUMBER || bare->kind == EXPR_STRING || bare->kind == EXPR_TABLED;
    return format_string(context->unit->arena, "%s%s%%%c",
                         is_literal ? "" : shown_text(context, expr->text), is_literal ? "" : " = ",
                         letter);
}

/* Whether it follows only what the kinds have checked. With `is_reached`, the condition itself has
 * evaluated it, so other pointers count too. */
static bool is_safe(const ExprContext *context, const Expr *expr, bool is_reached)
{
    const ParamContract *subject = expr->operand ? subject_of(context, expr->operand) : NULL;
    bool is_checked = subject && subject->kind->family != FAMILY_UNCHECKED;
    if (expr->kind == EXPR_CALL || expr->kind == EXPR_MACRO)
        return expr->kind == EXPR_MACRO && !constant_of(expr).state;
    if (expr->kind == EXPR_INDEX && !element_type(context, expr->lhs) && !is_reached)
        return false;
    if ((expr->is_arrow || expr->op == OPERATOR_DEREFERENCE) && !is_checked && !is_reached)
        return false;
    if (expr->kind == EXPR_MEMBER && !is_checked && !is_reached &&
        expr_without_groups(expr->operand)->kind != EXPR_INDEX)
        return false;
    Exprs operands = expr_operands(context->unit->arena, expr);
    EACH (operand, operands) {
        if (!is_safe(context, *operand, is_reached))
            return false;
    }
    return true;
}

static bool has_value_to_show(const ExprContext *context, const Expr *expr)
{
    const ParamContract *subject = subject_of(context, expr);
    bool is_name = expr->kind == EXPR_PARAM || expr->kind == EXPR_SYMBOL ||
                   expr->kind == EXPR_MEMBER || expr->kind == EXPR_FIELD ||
                   expr->kind == EXPR_INDEX || expr->op == OPERATOR_DEREFERENCE ||
                   (expr->kind == EXPR_MACRO && !expr->is_call) ||
                   (expr->kind == EXPR_GLOBAL && !expr->is_constant);
    return is_name && (is_integer(expr) || is_real(expr) ||
                       (subject && subject->fit.type_class == CLASS_CHAR) ||
                       (is_integer_list(context, expr) &&
                        (is_computed_list(expr) || (subject && kind_is_attribute(subject->kind)))));
}

static void add_names(ExprContext *context, Expr *expr, bool is_reached, Action *action,
                      Strings *names)
{
    Arena *arena = context->unit->arena;
    if (action->shown.count == COP_MOST_SHOWN || expr->kind == EXPR_SIZEOF)
        return;
    if (has_value_to_show(context, expr) && is_safe(context, expr, is_reached)) {
        const char *tag = expr->type->category == TYPE_ENUM ? type_tag(expr->type) : "";
        const char *name = shown_value(context, expr,
                                       (char)(equal(tag, "cop_dtype")    ? 'D'
                                              : equal(tag, "cop_format") ? 'F'
                                                                         : 'v'));
        if (!has_string(names, name)) {
            PUSH(arena, *names, name);
            PUSH(arena, action->shown, term_of(context, expr));
        }
        if (expr->kind == EXPR_INDEX)
            add_names(context, expr->rhs, is_reached, action, names);
        return;
    }
    bool branches =
        expr->kind == EXPR_CONDITIONAL || expr->op == OPERATOR_AND || expr->op == OPERATOR_OR;
    Exprs operands = expr_operands(arena, expr);
    EACH (operand, operands)
        add_names(context, *operand,
                  is_reached && expr->kind != EXPR_MACRO && expr->op != OPERATOR_ADDRESS &&
                      (!branches || operand == operands.items),
                  action, names);
}

void show_condition(ExprContext *context, Expr *condition, Action *action)
{
    Arena *arena = context->unit->arena;
    Strings names = {0};
    add_names(context, condition, true, action, &names);
    action->message =
        format_string(arena, "expected %s%s%s", shown_text(context, condition->text),
                      names.count > 0 ? ", with " : "", join_strings(arena, &names, ", "));
}
