/* Lowers the clauses, other than patterns. */
#include <string.h>

#include "contract/checks/lowering.h"
#include "contract/meaning/constants.h"
#include "contract/meaning/keyed_values.h"
#include "contract/meaning/sorts.h"

/* A subject's clauses apply only if it is there. */
static Branch *open_clause(Lowering *lowering)
{
    Branch *scope = open_scope(lowering);
    if (lowering->subject == NO_SUBJECT ||
        !may_be_absent(subject_at(lowering->contract, lowering->subject)))
        return scope;
    const Term *pointer = lower_term(lowering, subject_expr(lowering, lowering->subject));
    skip_unless(lowering, term_is_set(lowering->arena, pointer));
    return scope;
}

/* An attribute may be passed by pointer. */
static Expr *value_behind(Lowering *lowering, Expr *expr)
{
    if (expr->type->category != TYPE_POINTER || is_string(expr))
        return expr;
    return new_expr(lowering, (Expr){.kind = EXPR_UNARY,
                                     .text = expr->text,
                                     .op = OPERATOR_DEREFERENCE,
                                     .operand = expr,
                                     .type = expr->type->target});
}

/* And a dtype by its name. */
Number lower_operand(Lowering *lowering, const Expr *expr)
{
    if (!is_string(expr))
        return lower_integer(lowering, expr);
    const Term *dtype =
        term_helper(lowering->arena, HELPER_DTYPE_NAMED, lower_followed(lowering, expr), NULL);
    Number number =
        number_within(term_helper(lowering->arena, HELPER_I32, dtype, NULL), 0, COP_DTYPE_OTHER);
    number.is_dtype = true;
    return number;
}

static bool is_truth_of(const Checks *checks, size_t index, const Slot *slot)
{
    return checks->items[index]->kind == CHECK_NEED && checks->items[index]->term->slot == slot;
}

/* The words for cop_differs_, which writes what comes before them. */
static const char *brief_words(Lowering *lowering, const Message *message, const Expr *found)
{
    const char *rest = strstr(message->words, ", expected ") + strlen(", expected ");
    Text words = {.arena = lowering->arena};
    if (found->kind == EXPR_INDEX)
        text_format(&words, "[%d] ", (int)found->rhs->integer);
    for (; *rest; rest++) {
        text_format(&words, "%c", *rest);
        if (*rest == '%')
            text_format(&words, "%c", *++rest == '%' ? '%' : 'v');
    }
    return words.data;
}

/* Whether the scope only tests the subject's dtype, if the subject is there. It has one then. */
static bool is_on_kept_dtype(Lowering *lowering, const GuardCheck *scope, const Term *found)
{
    const ParamContract *subject = subject_at(lowering->contract, lowering->subject);
    size_t skips = may_be_absent(subject) && !subject->at;
    const Term *skip = scope->body.count > 1 ? scope->body.items[0]->term : NULL;
    if (skips && skip) {
        const Term *pointer = lower_term(lowering, subject_expr(lowering, lowering->subject));
        skips = equal(term_text(lowering->arena, skip, false),
                      term_text(lowering->arena, term_is_set(lowering->arena, pointer), false));
    }
    return found->slot && found->slot == lowering->subjects[lowering->subject].dtype &&
           scope->body.count == skips + 1 && lowering->clause->argument->key == KEY_DTYPE;
}

/* The shortest macro for a comparison of integers: on its scope, or else on itself. */
static void abbreviate(Lowering *lowering, GuardCheck *test, const Expr *found, const Expr *wanted,
                       const Message *message)
{
    Arena *arena = lowering->arena;
    GuardCheck *scope = LAST(*lowering->out);
    const Term *term = test->term;
    bool is_same = term->kind == TERM_HELPER && term->helper == HELPER_SAME;
    if (message->values.count != 2 || strstr(test->refusal->words, "%?") ||
        !(is_same || operator_compares(term->op)) ||
        term->operands.items[0]->helper == HELPER_ORDER)
        return;
    const Term *a = term->operands.items[0], *b = term->operands.items[1],
               *relation = term_word(arena, operator_text(term->op), 0);
    const char *words = brief_words(lowering, message, found);
    bool is_shaped = scope->body.count > 1 &&
                     is_truth_of(&scope->body, 0, lowering->subjects[lowering->subject].shaped);
    if (is_shaped && message->code == COP_ERROR_RANK && scope->body.count == 2 &&
        b->kind == TERM_NUMBER) {
        a = a->kind == TERM_HELPER && a->helper == HELPER_I32 ? a->operands.items[0] : a;
        scope->shorthand = (Shorthand){"COP_RANK", terms_of(arena, a, relation, b, NULL), words};
        scope->shorthand_of = test->refusal;
    } else if (is_shaped && found->kind == EXPR_INDEX && wanted->kind == EXPR_SYMBOL &&
               scope->body.count == 4 && scope->body.items[2]->kind == CHECK_NEED &&
               scope->body.items[1]->term && scope->body.items[1]->term->helper == HELPER_KNOWN) {
        scope->shorthand = (Shorthand){
            "COP_DIM", terms_of(arena, a, term_word(arena, wanted->symbol->name, 0), NULL), words};
        scope->shorthand_of = test->refusal;
    } else if (!is_same && is_on_kept_dtype(lowering, scope, a)) {
        const char *other = b->slot && b->slot->kind == SLOT_OF_TENSOR ? b->slot->label : "";
        scope->shorthand =
            equal(words, format_string(arena, "%s.dtype = %%v", other))
                ? (Shorthand){"COP_DTYPE_LIKE", terms_of(arena, term_word(arena, other, 0), NULL),
                              NULL}
                : (Shorthand){"COP_DTYPE_IS", terms_of(arena, b, NULL), words};
        scope->shorthand_of = test->refusal;
    } else {
        const Term *code = term_word(arena, code_name(message->code), 0);
        test->shorthand =
            is_same ? (Shorthand){"COP_EXPECT_SAME", terms_of(arena, a, b, NULL), words}
                    : (Shorthand){"COP_EXPECT", terms_of(arena, code, a, relation, b, NULL), words};
        test->shorthand_of = test->refusal;
    }
}

void add_comparison(Lowering *lowering, Expr *found, Operator relation, Expr *wanted,
                    Message message)
{
    Branch *scope = open_scope(lowering);
    Number a = lower_operand(lowering, found), b = lower_operand(lowering, wanted);
    if (a.term->kind == TERM_NUMBER && b.term->kind == TERM_NUMBER && !a.layout &&
        are_skips(lowering->arena, &scope->checks, &(const Term *){NULL}) &&
        order_meets(cop_order_(a.low, false, b.low, false), relation)) {
        leave_scope(lowering, scope);
        return;
    }
    a.is_dtype = message.code == COP_ERROR_DTYPE;
    b.is_dtype = a.is_dtype;
    bool may_be_other = a.layout && a.layout == b.layout;
    GuardCheck *test =
        finish_clause(lowering, scope, relation_of(lowering, a, relation, b), &message);
    if (test)
        abbreviate(lowering, test, found, wanted, &message);
    if (!may_be_other)
        return;
    scope = open_scope(lowering);
    a = lower_integer(lowering, found);
    const Term *is_same = are_same_other(lowering, a, lower_integer(lowering, wanted));
    message.words = format_string(lowering->arena, "dtype is other, and another one than %s",
                                  shown_text(lowering, wanted->text));
    message.values.count = 0;
    if (is_same)
        finish_clause(lowering, scope, is_same, &message);
    else
        leave_scope(lowering, scope);
}

static const Term *lower_option(Lowering *lowering, const Expr *found, const Expr *option)
{
    KeyId key = lowering->clause->argument->key;
    if (key == KEY_VALUE && is_string(found)) {
        const Term *text = lower_followed(lowering, found);
        return term_helper(lowering->arena, HELPER_SAME_TEXT, text,
                           lower_followed(lowering, option), NULL);
    }
    if (is_real(found) || is_real(option)) {
        const Type *type = is_real(found) ? found->type : &DOUBLE_TYPE;
        const Term *real = lower_real(lowering, found, type);
        return term_binary(lowering->arena, real, KEYS[key].relation,
                           lower_real(lowering, option, type));
    }
    Number a = lower_operand(lowering, found), b = lower_operand(lowering, option);
    a.is_dtype = b.is_dtype = key == KEY_DTYPE;
    const Term *is_same = relation_of(lowering, a, OPERATOR_EQUAL, b);
    return term_both(lowering->arena, is_same, are_same_other(lowering, a, b));
}

/* Halves keep the term shallow. */
static const Term *lower_options(Lowering *lowering, const Expr *found, Expr **options,
                                 size_t count)
{
    if (count == 1)
        return lower_option(lowering, found, value_behind(lowering, *options));
    const Term *first = lower_options(lowering, found, options, count / 2);
    const Term *is_none = term_not(lowering->arena, first);
    Branch *branch = open_branch(lowering, NULL);
    const Term *rest = lower_options(lowering, found, options + count / 2, count - count / 2);
    emit_if(lowering, is_none, close_branch(lowering, branch), (Checks){0});
    return term_binary(lowering->arena, first, OPERATOR_OR, rest);
}

/* Later arithmetic needs fewer tests if it knows an attribute's bounds. */
static void note_bound(Lowering *lowering, const Expr *found, KeyId key, const Expr *bound)
{
    SubjectState *state = state_of(lowering, found);
    int64_t value = (int64_t)bound->integer;
    if (!state || bound->kind != EXPR_NUMBER || !is_integer(bound) || value < 0 ||
        value == INT64_MAX)
        return;
    if (key == KEY_MIN || key == KEY_ABOVE)
        state->low = value + (key == KEY_ABOVE);
    else if (key == KEY_MAX || key == KEY_BELOW)
        state->high = value - (key == KEY_BELOW);
}

static void add_test(Lowering *lowering, Expr *found)
{
    Arena *arena = lowering->arena;
    KeyId key = lowering->clause->argument->key;
    Expr *value = lowering->clause->value;
    char letter = (char)(key == KEY_DTYPE ? 'D' : key == KEY_FORMAT ? 'F' : 'v');
    bool is_set = value->kind == EXPR_SET;
    Message message = {.code = KEYS[key].code};
    message.words = format_string(
        arena, "%s is %%%c, expected %s%s", KEYS[key < KEY_VALUE ? key : KEY_VALUE].name, letter,
        is_set ? "one of " : KEYS[key].demand,
        is_set ? shown_text(lowering, value->text) : shown_value(lowering, value, letter));
    PUSH(arena, message.values, found);
    if (!is_set)
        PUSH(arena, message.values, value_behind(lowering, value));
    if (!is_set && !is_real(found) && !is_real(value) && !(key == KEY_VALUE && is_string(found))) {
        add_comparison(lowering, found, KEYS[key].relation, LAST(message.values), message);
        note_bound(lowering, found, key, value);
        return;
    }
    if (is_real(found) && !is_set)
        LAST(message.values) =
            new_expr(lowering, (Expr){.kind = EXPR_CAST, .operand = value, .type = found->type});
    Branch *scope = open_scope(lowering);
    Exprs options = options_of(arena, value);
    finish_clause(lowering, scope, lower_options(lowering, found, options.items, options.count),
                  &message);
}

static void add_whole_shape(Lowering *lowering, Expr *tensor)
{
    Arena *arena = lowering->arena;
    Expr *wanted = lowering->clause->value, *found = member_expr(lowering, tensor, MEMBER_SHAPE);
    Message message = {.code = COP_ERROR_SHAPE,
                       .words = format_string(arena, "shape is %%v, expected %s",
                                              shown_value(lowering, wanted, 'v'))};
    PUSH(arena, message.values, found);
    PUSH(arena, message.values, wanted);
    add_match(lowering, found, wanted, &message);
}

void add_match(Lowering *lowering, const Expr *found, const Expr *wanted, const Message *message)
{
    Branch *scope = open_scope(lowering);
    const Term *shape = as_made(lowering, lower_list(lowering, found));
    const Term *other = as_made(lowering, lower_list(lowering, wanted));
    emit_operation(lowering, OPERATION_MATCH, terms_of(lowering->arena, shape, other, NULL));
    finish_clause(lowering, scope, NULL, message);
}

static void add_on_element(Lowering *lowering, Expr *element)
{
    static const MemberId READS[] = {[KEY_DTYPE] = MEMBER_DTYPE,
                                     [KEY_FORMAT] = MEMBER_FORMAT,
                                     [KEY_RANK] = MEMBER_RANK,
                                     [KEY_SHAPE] = MEMBER_SHAPE};
    KeyId key = lowering->clause->argument->key;
    if (!holds_tensors(subject_at(lowering->contract, lowering->subject))) {
        add_test(lowering, value_behind(lowering, element));
        return;
    }
    if (key_is_bound(key)) {
        for_each_datum(lowering, element, add_test);
        return;
    }
    require_field(lowering, element, READS[key]);
    if (key != KEY_SHAPE)
        add_test(lowering, member_expr(lowering, element, READS[key]));
    else
        (lowering->clause->binds ? add_pattern : add_whole_shape)(lowering, element);
}

void add_clause(Lowering *lowering)
{
    const Clause *clause = lowering->clause;
    KeyId key = clause->argument->key;
    if (key == KEY_WHERE) {
        Branch *scope = open_clause(lowering);
        const Term *condition = lower_requirement(lowering, clause->value);
        Message message = message_of_condition(lowering, clause->value);
        finish_clause(lowering, scope, condition, &message);
    } else if (key == KEY_ALIGN &&
               holds_tensors(subject_at(lowering->contract, lowering->subject))) {
        for_each_element(lowering, add_alignment);
    } else if (key == KEY_ALIGN) {
        add_alignment(lowering, subject_expr(lowering, lowering->subject));
    } else if (key == KEY_LENGTH) {
        add_test(lowering,
                 member_expr(lowering, subject_expr(lowering, lowering->subject), MEMBER_SIZE));
    } else {
        for_each_element(lowering, add_on_element);
    }
    if (key == KEY_RANK && clause->value->kind == EXPR_NUMBER)
        lowering->subjects[lowering->subject].least_rank = (int64_t)clause->value->integer;
}
