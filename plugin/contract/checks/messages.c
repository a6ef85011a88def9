/* Words a refusal, and lowers the values that it shows. */
#include <string.h>

#include "contract/checks/lowering.h"
#include "contract/meaning/constants.h"
#include "contract/meaning/sorts.h"

enum { LONGEST_TEXT = 110, MOST_SHOWN = 8 };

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

const char *shown_text(Lowering *lowering, Token text)
{
    const Contract *contract = lowering->contract;
    Text shown = {.arena = lowering->arena};
    const char *rest =
        evenly_spaced(shown.arena, with_params_renamed(shown.arena, text, contract->annotated,
                                                       contract->defined ? contract->defined
                                                                         : contract->annotated));
    for (; *rest && (shown.size < LONGEST_TEXT || ((unsigned char)*rest & 0xC0) == 0x80); rest++)
        text_format(&shown, *rest == '%' ? "%%%c" : "%c", *rest);
    text_add(&shown, *rest ? "..." : "");
    return text_string(&shown);
}

const char *shown_value(Lowering *lowering, const Expr *expr, char letter)
{
    const Expr *bare = expr->op == OPERATOR_NEGATE ? expr->operand : expr;
    bool is_literal =
        bare->kind == EXPR_NUMBER || bare->kind == EXPR_STRING || bare->kind == EXPR_TABLED;
    return format_string(lowering->arena, "%s%s%%%c",
                         is_literal ? "" : shown_text(lowering, expr->text),
                         is_literal ? "" : " = ", letter);
}

/* Whether it follows only what the kinds have checked. With `is_reached`, the condition itself has
 * evaluated it, so other pointers count too. */
static bool is_safe(const ExprContext *context, const Expr *expr, bool is_reached)
{
    const ParamContract *subject = expr->operand ? subject_of(context, expr->operand) : NULL;
    bool is_checked = subject && subject->kind->family != FAMILY_UNCHECKED;
    if (expr->kind == EXPR_CALL || expr->kind == EXPR_MACRO)
        return expr->kind == EXPR_MACRO && constant_of(expr).kind;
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

static void add_names(Lowering *lowering, Expr *expr, bool is_reached, Exprs *values,
                      Strings *names)
{
    Arena *arena = lowering->arena;
    const ExprContext *context = &lowering->context;
    if (values->count == MOST_SHOWN || expr->kind == EXPR_SIZEOF)
        return;
    if (has_value_to_show(context, expr) && is_safe(context, expr, is_reached)) {
        const char *tag = expr->type->category == TYPE_ENUM ? type_tag(expr->type) : "";
        const char *name = shown_value(lowering, expr,
                                       (char)(equal(tag, "cop_dtype")    ? 'D'
                                              : equal(tag, "cop_format") ? 'F'
                                                                         : 'v'));
        if (!has_string(names, name)) {
            PUSH(arena, *names, name);
            PUSH(arena, *values, expr);
        }
        if (expr->kind == EXPR_INDEX)
            add_names(lowering, expr->rhs, is_reached, values, names);
        return;
    }
    bool branches =
        expr->kind == EXPR_CONDITIONAL || expr->op == OPERATOR_AND || expr->op == OPERATOR_OR;
    Exprs operands = expr_operands(arena, expr);
    EACH (operand, operands)
        add_names(lowering, *operand,
                  is_reached && expr->kind != EXPR_MACRO && expr->op != OPERATOR_ADDRESS &&
                      (!branches || operand == operands.items),
                  values, names);
}

/* Whether a test of an index or a divisor may stop it, before it reads what that test protects. */
static bool may_stop_early(const ExprContext *context, const Expr *expr)
{
    bool is_tested = (expr->kind == EXPR_INDEX && element_type(context, expr->lhs) &&
                      !constant_of(expr->rhs).kind) ||
                     ((expr->op == OPERATOR_DIVIDE || expr->op == OPERATOR_REMAINDER) &&
                      !constant_of(expr->rhs).kind);
    Exprs operands = expr_operands(context->unit->arena, expr);
    EACH (operand, operands)
        is_tested = is_tested || may_stop_early(context, *operand);
    return is_tested;
}

Message message_of_condition(Lowering *lowering, Expr *condition)
{
    Message message = {.code = COP_ERROR_CONDITION};
    Strings names = {0};
    add_names(lowering, condition, !may_stop_early(&lowering->context, condition), &message.values,
              &names);
    message.words = format_string(
        lowering->arena, "expected %s%s%s", shown_text(lowering, condition->text),
        names.count > 0 ? ", with " : "", join_strings(lowering->arena, &names, ", "));
    return message;
}

static Shown lower_shown(Lowering *lowering, const Expr *expr, char letter)
{
    if (is_real(expr))
        return (Shown){'r', lower_real(lowering, expr, &DOUBLE_TYPE), NULL, NULL};
    if (is_string(expr) && letter == 'v')
        return (Shown){'T', lower_followed(lowering, expr), NULL, NULL};
    if (!is_integer(expr) && !is_string(expr))
        return (Shown){'L', as_made(lowering, lower_list(lowering, expr)), NULL, NULL};
    Number number = lower_operand(lowering, expr);
    bool is_narrow = !number.is_huge && number.low >= INT32_MIN && number.high <= INT32_MAX;
    if (letter == 'v' && !is_narrow)
        return (Shown){number.is_huge ? 'w' : 'd', as_int64(lowering, number), number.is_huge,
                       NULL};
    bool is_int32 = number.term->kind == TERM_HELPER && number.term->helper == HELPER_I32;
    return (Shown){(char)(letter == 'v' ? 'i' : letter),
                   is_int32 ? number.term
                            : term_helper(lowering->arena, HELPER_I32, number.term, NULL),
                   NULL, NULL};
}

/* A value that cannot be worked out is shown as a question mark. */
static Shown show(Lowering *lowering, const Expr *expr, char letter)
{
    Arena *arena = lowering->arena;
    Branch *branch = open_branch(lowering, NULL);
    Shown shown = lower_shown(lowering, expr, letter);
    if (are_skips(arena, &branch->checks, &shown.is_known)) {
        close_branch(lowering, branch);
        return shown;
    }
    bool may_stop = may_skip(&branch->checks) || may_fault(&branch->checks);
    shown.is_known = may_stop ? stored(lowering, term_number(arena, 1)) : NULL;
    Checks body = close_branch(lowering, branch);
    if (may_stop)
        set(lowering, shown.is_known, term_number(arena, 0));
    emit(lowering, (GuardCheck){.kind = CHECK_SCOPE, .body = body});
    return shown;
}

static const char *with_directives(Lowering *lowering, const char *words, const Message *message,
                                   Refusal *refusal)
{
    Text text = {.arena = lowering->arena};
    for (; *words; words++) {
        const bool is_plain = *words != '%' || words[1] == '%';
        words += *words == '%';
        if (is_plain) {
            text_format(&text, *words == '%' ? "%%%c" : "%c", *words);
            continue;
        }
        Shown shown = show(lowering, message->values.items[refusal->shown.count], *words);
        PUSH(lowering->arena, refusal->shown, shown);
        text_format(&text, "%s%%%c", shown.is_known ? "%?" : "",
                    strchr("TL", shown.directive) ? 'p' : shown.directive);
    }
    return text_string(&text);
}

Refusal *refusal_with(Lowering *lowering, const Message *message)
{
    Refusal *refusal = NEW(lowering->arena, Refusal);
    *refusal = (Refusal){.subject = lowering->subject,
                         .clause = lowering->clause,
                         .code = message->code,
                         .has_origin = message->has_origin};
    bool was_showing = lowering->is_showing;
    Branch *branch = open_branch(lowering, NULL);
    lowering->is_showing = true;
    refusal->words = with_directives(lowering, message->words, message, refusal);
    if (message->origin)
        refusal->origin = with_directives(lowering, message->origin, message, refusal);
    lowering->is_showing = was_showing;
    refusal->showing = close_branch(lowering, branch);
    return refusal;
}

/* A test refuses by itself if nothing else can, and its message needs no work. */
GuardCheck *finish_clause(Lowering *lowering, Branch *scope, const Term *condition,
                          const Message *message)
{
    if (!may_fault(&scope->checks)) {
        bool was_hidden = lowering->is_hidden;
        lowering->is_hidden = true;
        const Refusal *refusal = condition ? refusal_with(lowering, message) : NULL;
        lowering->is_hidden = was_hidden;
        if (!refusal || refusal->showing.count == 0) {
            GuardCheck *test = refuse_unless(lowering, condition, refusal);
            close_scope(lowering, scope, NULL);
            return test;
        }
    }
    need(lowering, condition, COP_UNMET_);
    leave_scope(lowering, scope);

    /* Whatever refuses, it has come past the skips that the scope starts with. */
    Branch *refused = open_branch(lowering, NULL);
    for (size_t i = 0; i < scope->checks.count && scope->checks.items[i]->stop == COP_SKIPS_; i++)
        establish(lowering, scope->checks.items[i]->term);
    const Refusal *refusal = refusal_with(lowering, message);
    close_branch(lowering, refused);
    close_scope(lowering, scope, refusal);
    return NULL;
}
