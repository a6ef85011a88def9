#include "contract/actions.h"

#include "contract/clauses.h"
#include "contract/keyed_values.h"
#include "contract/shown.h"
#include "contract/sorts.h"

static Local *new_local(ExprContext *context, const char *sort, const char *name)
{
    Arena *arena = context->unit->arena;
    Local *local = NEW(arena, Local);
    *local = (Local){format_string(arena, "cop_%s_%s", sort, name), context->contract->locals.count,
                     false};
    PUSH(arena, context->contract->locals, local);
    return local;
}

void add_locals(ExprContext *context)
{
    const Contract *contract = context->contract;
    EACH (symbol, contract->symbols)
        (*symbol)->local = new_local(context, "symbol", (*symbol)->name);
    for (size_t i = 0; i < subject_count(contract); i++) {
        ParamContract *subject = subject_at(contract, i);
        bool is_tensor =
            kind_is_tensor(subject->kind) && subject->kind->presence != PRESENCE_DYNAMIC;
        const char *name = subject_name(contract, i);
        subject->size = subject->fit.is_counted ? new_local(context, "size_of", name) : NULL;
        subject->view = is_tensor && subject->fit.view ? new_local(context, "view_of", name) : NULL;
        subject->shape = is_tensor ? new_local(context, "shape_of", name) : NULL;
    }
}

static Action *add(ExprContext *context, Action parts)
{
    Action *action = NEW(context->unit->arena, Action);
    *action = parts;
    PUSH(context->unit->arena, context->contract->actions, action);
    return action;
}

static Expr *new_expr(const ExprContext *context, Expr parts)
{
    Expr *expr = NEW(context->unit->arena, Expr);
    *expr = parts;
    return expr;
}

static Expr *subject_expr(const ExprContext *context, size_t index)
{
    return new_expr(context, (Expr){.kind = EXPR_PARAM,
                                    .index = index,
                                    .type = subject_at(context->contract, index)->type});
}

/* The subject or, of a list, its element; for which `action` gets its loops. */
static Expr *element_expr(ExprContext *context, Action *action)
{
    Arena *arena = context->unit->arena;
    Expr *expr = subject_expr(context, action->subject);
    for (const Type *type; (type = element_type(context, expr));) {
        Term *position = term_new(arena, TERM_POSITION, NULL);
        position->integer = (int64_t)action->loops.count;
        PUSH(arena, action->loops, term_of(context, expr));
        expr = new_expr(context,
                        (Expr){.kind = EXPR_INDEX, .lhs = expr, .type = type, .place = position});
    }
    return expr;
}

/* Skipped if the subject is absent. */
static const Term *if_given(ExprContext *context, size_t index, const Term *term)
{
    Arena *arena = context->unit->arena;
    const ParamContract *subject = subject_at(context->contract, index);
    if (subject->kind->presence != PRESENCE_OPTION || subject->kind->family == FAMILY_UNCHECKED ||
        (subject->type->category != TYPE_POINTER && subject->type->category != TYPE_FUNCTION))
        return term;
    return term_new(arena, TERM_IF,
                    term_of_source(context, subject_expr(context, index), ACCESS_IS_SET), term,
                    term_call(arena, OPERATION_skip, NULL), NULL);
}

static void add_comparison(ExprContext *context, Action action, OperationId operation,
                           const Term *found, int relation, const Term *wanted)
{
    Arena *arena = context->unit->arena;
    action.kind = ACTION_REQUIRE;
    action.term = term_signed(arena, operation, found, relation, wanted);
    action.shown = action.term->operands;
    add(context, action);
}

static void add_computed_length(ExprContext *context, size_t index)
{
    Arena *arena = context->unit->arena;
    const ParamContract *subject = subject_at(context->contract, index);
    const Term *length = subject->length ? term_of_plain(context, subject->computed_length)
                                         : term_of(context, subject->computed_length);
    add(context, (Action){.kind = ACTION_SET,
                          .subject = index,
                          .local = subject->size,
                          .term = if_given(context, index, length)});
    Action check = {.subject = index,
                    .code = COP_ERROR_OUT_OF_RANGE,
                    .message = format_string(arena, "length %s is %%v, expected at least %%v",
                                             shown_text(context, subject->computed_length->text))};
    add_comparison(context, check, OPERATION_compare_integers, term_local(arena, subject->size),
                   COP_AT_LEAST_, term_constant(arena, 0));
}

void add_own_checks(ExprContext *context, size_t index)
{
    Arena *arena = context->unit->arena;
    const ParamContract *subject = subject_at(context->contract, index);
    if (subject->at)
        add(context, (Action){.kind = ACTION_REQUIRE,
                              .subject = index,
                              .code = KEYS[KEY_AT].code,
                              .term = term_of_source(context, subject->at, ACCESS_NOTHING),
                              .message = format_string(arena, "expected it at %s",
                                                       shown_text(context, subject->at->text))});
    if (subject->computed_length)
        add_computed_length(context, index);

    bool is_list = subject->kind->presence == PRESENCE_DYNAMIC;
    bool is_partly = has_unset(subject) || subject->is_nullable || (subject->at && subject->view);
    if (is_list || !is_partly)
        add(context, (Action){.kind = ACTION_KIND,
                              .subject = index,
                              .expr = subject_expr(context, index),
                              .is_shallow = is_partly});
    if (subject->size && !subject->computed_length)
        add(context, (Action){.kind = ACTION_SET, .subject = index, .local = subject->size});
    if (is_partly) {
        Action *action = add(context, (Action){.kind = ACTION_PARTLY, .subject = index});
        action->term = term_of_source(context, element_expr(context, action), ACCESS_TENSOR);
    }
    if (subject->view)
        add(context, (Action){.kind = ACTION_SET, .subject = index, .local = subject->view});
    if (subject->shape)
        add(context, (Action){.kind = ACTION_SET, .subject = index, .local = subject->shape});
}

/* The dim or the run of dims that an item of a pattern stands for. */
static const Term *dims_for(Arena *arena, const Term *shape, const Expr *pattern, size_t place)
{
    const Expr *run = run_of(pattern), *item = pattern->items.items[place];
    int64_t from_end = (int64_t)place - (int64_t)pattern->items.count;
    bool is_after_run = false;
    for (size_t i = 0; i < place; i++)
        is_after_run = is_after_run || pattern->items.items[i] == run;
    if (item == run)
        return term_call(arena, from_end == -1 ? OPERATION_rest : OPERATION_slice, shape,
                         term_constant(arena, (int64_t)place),
                         from_end == -1 ? NULL : term_constant(arena, from_end + 1), NULL);
    return term_call(arena, OPERATION_at, shape,
                     term_constant(arena, is_after_run ? from_end : (int64_t)place), NULL);
}

static Expr *item_at(const Expr *pattern, size_t place)
{
    Expr *item = pattern->items.items[place];
    item = item->kind == EXPR_RUN ? item->operand : item;
    return item && item->kind != EXPR_ANY_DIM ? item : NULL;
}

static bool is_bound_by_then(const Contract *contract, const Symbol *symbol)
{
    EACH (action, contract->actions) {
        if ((*action)->local == symbol->local)
            return true;
    }
    return false;
}

void add_bindings(ExprContext *context, size_t index)
{
    Arena *arena = context->unit->arena;
    const Clause *clause = clause_of(subject_at(context->contract, index), KEY_SHAPE);
    if (!clause || !clause->binds)
        return;
    const Expr *pattern = clause->value;
    Action each = {.subject = index, .clause = clause};
    const Term *shape = term_of_member(context, element_expr(context, &each), MEMBER_SHAPE);
    bool has_run = run_of(pattern) != NULL;
    Action rank = each;
    rank.code = COP_ERROR_RANK;
    rank.message = format_string(arena, "rank is %%v, expected %s%%v for %s",
                                 has_run ? "at least " : "", shown_text(context, pattern->text));
    add_comparison(context, rank, OPERATION_compare_integers,
                   term_call(arena, OPERATION_size, shape, NULL),
                   has_run ? COP_AT_LEAST_ : COP_EQUAL_,
                   term_constant(arena, (int64_t)pattern->items.count - has_run));

    for (size_t i = 0; i < pattern->items.count; i++) {
        Expr *item = item_at(pattern, i);
        if (!item || item->kind != EXPR_SYMBOL)
            continue;
        item->binds_first =
            each.loops.count == 0 && !is_bound_by_then(context->contract, item->symbol);
        Action *binding = add(context, each);
        binding->kind = ACTION_BIND;
        binding->local = item->symbol->local;
        binding->term = dims_for(arena, shape, pattern, i);
    }
}

/* Where a run has its value from, if that is always the same place. */
static const char *origin_of(const ExprContext *context, const Symbol *run)
{
    size_t binder = run->binders.items[0];
    if (subject_at(context->contract, binder)->kind->presence != PRESENCE_REQUIRED)
        return "";
    return format_string(context->unit->arena, " from '%s'",
                         subject_name(context->contract, binder));
}

static void add_shape(ExprContext *context, Action action, const Term *shape)
{
    Arena *arena = context->unit->arena;
    Expr *pattern = action.clause->value;
    if (!action.clause->binds) {
        action.message =
            format_string(arena, "shape is %%v, expected %s", shown_value(context, pattern, 'v'));
        add_comparison(context, action, OPERATION_compare_shapes, shape, COP_EQUAL_,
                       term_of(context, pattern));
        return;
    }
    for (size_t i = 0; i < pattern->items.count; i++) {
        Expr *item = item_at(pattern, i);
        if (!item || item->binds_first)
            continue;
        bool is_run = pattern->items.items[i]->kind == EXPR_RUN;
        action.message =
            format_string(arena, "%s %%v, expected %s%s", is_run ? "shape has" : "shape[%i] is",
                          shown_value(context, item, 'v'),
                          is_run                      ? origin_of(context, item->symbol)
                          : item->kind == EXPR_SYMBOL ? "%o"
                                                      : "");
        add_comparison(context, action,
                       is_run ? OPERATION_compare_shapes : OPERATION_compare_integers,
                       dims_for(arena, shape, pattern, i), COP_EQUAL_, term_of(context, item));
    }
}

/* An attribute may be passed by pointer, and a dtype by its name. */
static const Term *term_of_attribute(ExprContext *context, Expr *expr, KeyId key)
{
    if (is_string(expr)) {
        const Term *text = term_of(context, expr);
        return key == KEY_DTYPE ? term_call(context->unit->arena, OPERATION_dtype_named, text, NULL)
                                : text;
    }
    if (expr->type->category == TYPE_POINTER)
        expr = new_expr(context, (Expr){.kind = EXPR_UNARY,
                                        .op = OPERATOR_DEREFERENCE,
                                        .operand = expr,
                                        .type = expr->type->target});
    return term_of(context, expr);
}

/* Halves keep the stub shallow. */
static const Term *is_one_of_terms(ExprContext *context, OperationId operation, const Term *found,
                                   KeyId key, Expr **options, size_t count)
{
    Arena *arena = context->unit->arena;
    if (count == 1)
        return term_signed(arena, operation, found, COP_EQUAL_,
                           term_of_attribute(context, *options, key));
    return term_new(
        arena, TERM_OR, is_one_of_terms(context, operation, found, key, options, count / 2),
        is_one_of_terms(context, operation, found, key, options + count / 2, count - count / 2),
        NULL);
}

static void add_test(ExprContext *context, Action action, const Term *found, const Type *type)
{
    Arena *arena = context->unit->arena;
    KeyId key = action.clause->argument->key;
    Expr *value = action.clause->value;
    char letter = (char)(key == KEY_DTYPE ? 'D' : key == KEY_FORMAT ? 'F' : 'v');
    const char *noun = KEYS[key < KEY_VALUE ? key : KEY_VALUE].name;
    OperationId operation = key == KEY_VALUE && type->category == TYPE_CHAR
                                ? OPERATION_compare_texts
                                : OPERATION_compare_integers;
    if (value->kind == EXPR_SET) {
        action.term =
            is_one_of_terms(context, operation, found, key, value->items.items, value->items.count);
        action.message = format_string(arena, "%s is %%%c, expected one of %s", noun, letter,
                                       shown_text(context, value->text));
        PUSH(arena, action.shown, found);
        add(context, action);
        return;
    }
    action.message = format_string(arena, "%s is %%%c, expected %s%s", noun, letter,
                                   KEYS[key].demand, shown_value(context, value, letter));
    if (type->category == TYPE_REAL)
        add_comparison(context, action, OPERATION_compare_reals, found, KEYS[key].relation,
                       term_of_real(context, value, type));
    else if (is_real(value))
        add_comparison(context, action, OPERATION_compare_reals,
                       term_call(arena, OPERATION_to_double, found, NULL), KEYS[key].relation,
                       term_of(context, value));
    else
        add_comparison(context, action, operation, found, KEYS[key].relation,
                       term_of_attribute(context, value, key));
}

void add_clause(ExprContext *context, size_t index, const Clause *clause)
{
    static const MemberId READS[] = {[KEY_DTYPE] = MEMBER_DTYPE,
                                     [KEY_FORMAT] = MEMBER_FORMAT,
                                     [KEY_RANK] = MEMBER_RANK,
                                     [KEY_SHAPE] = MEMBER_SHAPE};
    KeyId key = clause->argument->key;
    Action action = {
        .kind = ACTION_REQUIRE, .subject = index, .clause = clause, .code = KEYS[key].code};
    if (key == KEY_WHERE) {
        action.term = term_of_condition(context, clause->value);
        action.term = index == NO_SUBJECT ? action.term : if_given(context, index, action.term);
        show_condition(context, clause->value, &action);
        add(context, action);
        return;
    }
    if (key == KEY_LENGTH) {
        add_test(context, action,
                 term_of_member(context, subject_expr(context, index), MEMBER_SIZE), &INT_TYPE);
        return;
    }
    Expr *each = element_expr(context, &action);
    if (key == KEY_SHAPE)
        add_shape(context, action, term_of_member(context, each, MEMBER_SHAPE));
    else if (key < KEY_SHAPE && kind_is_tensor(subject_at(context->contract, index)->kind))
        add_test(context, action, term_of_member(context, each, READS[key]), &INT_TYPE);
    else
        add_test(context, action, term_of_attribute(context, each, key),
                 each->type->category == TYPE_POINTER ? each->type->target : each->type);
}

/* A length that is plain C has the value that C gives it, as in the check of its list. */
static const Term *term_for_local(ExprContext *context, const Action *action)
{
    const ParamContract *subject = subject_at(context->contract, action->subject);
    Expr *expr = subject_expr(context, action->subject);
    if (action->local != subject->size)
        return action->local == subject->view ? term_of_view(context, expr)
                                              : term_of_shape(context, expr);
    Term *length = term_new(context->unit->arena, TERM_SOURCE, NULL);
    length->expr =
        new_expr(context, (Expr){.kind = EXPR_LENGTH, .index = action->subject, .type = &INT_TYPE});
    length->access = ACCESS_INTEGER;
    return if_given(context, action->subject, length);
}

void finish_actions(ExprContext *context)
{
    Contract *contract = context->contract;
    for (size_t i = contract->actions.count; i-- > 0;) {
        Action *action = contract->actions.items[i];
        if (action->local && action->local->is_used && !action->term)
            action->term = term_for_local(context, action);
    }
    size_t kept = 0;
    EACH (action, contract->actions) {
        if (!(*action)->local || (*action)->local->is_used)
            contract->actions.items[kept++] = *action;
    }
    contract->actions.count = kept;
}
