/* Lowers a pattern that binds: first its rank and its symbols' values, and later its dims. */
#include "contract/checks/lowering.h"
#include "contract/meaning/clauses.h"

static const Expr *pattern_of(Lowering *lowering, size_t subject)
{
    return clause_of(subject_at(lowering->contract, subject), KEY_SHAPE)->value;
}

/* What an item asks for, or NULL if it takes anything. */
static Expr *item_in(const Expr *pattern, size_t place)
{
    Expr *item = pattern->items.items[place];
    item = item->kind == EXPR_RUN ? item->operand : item;
    return item && item->kind != EXPR_ANY_DIM ? item : NULL;
}

/* An item's index in the shape. After a run it counts from the end. */
static int64_t axis_of(const Expr *pattern, size_t place)
{
    for (size_t i = 0; i < place; i++) {
        if (pattern->items.items[i]->kind == EXPR_RUN)
            return (int64_t)place - (int64_t)pattern->items.count;
    }
    return (int64_t)place;
}

/* The dim or the run of dims that an item stands for. */
static Expr *dims_for(Lowering *lowering, Expr *tensor, const Expr *pattern, size_t place)
{
    Expr *shape = member_expr(lowering, tensor, MEMBER_SHAPE);
    Expr *axis = constant_expr(lowering, axis_of(pattern, place));
    int64_t after = (int64_t)(pattern->items.count - 1 - place);
    if (pattern->items.items[place]->kind != EXPR_RUN)
        return new_expr(lowering,
                        (Expr){.kind = EXPR_INDEX, .lhs = shape, .rhs = axis, .type = &INT_TYPE});
    return new_expr(lowering, (Expr){.kind = EXPR_SLICE,
                                     .operand = shape,
                                     .lhs = axis,
                                     .rhs = after > 0 ? constant_expr(lowering, -after) : NULL,
                                     .type = shape->type});
}

/* Adds the axis to a message: as text, or as one of its values. */
static const char *shown_axis(Lowering *lowering, Expr *tensor, int64_t axis, Message *message)
{
    if (axis >= 0 || !tensor)
        return format_string(lowering->arena, "%d", (int)axis);
    PUSH(lowering->arena, message->values,
         new_expr(lowering, (Expr){.kind = EXPR_BINARY,
                                   .op = OPERATOR_SUBTRACT,
                                   .lhs = member_expr(lowering, tensor, MEMBER_RANK),
                                   .rhs = constant_expr(lowering, -axis),
                                   .type = &INT_TYPE}));
    return "%v";
}

static void bind(Lowering *lowering, Expr *tensor, const Expr *pattern, size_t place)
{
    Arena *arena = lowering->arena;
    const Symbol *symbol = item_in(pattern, place)->symbol;
    SymbolState *state = &lowering->symbols[symbol->index];
    const SubjectState *subject = &lowering->subjects[lowering->subject];
    bool was_sure = state->is_sure, is_single = tensor->kind == EXPR_PARAM;
    PUSH(arena, state->sites, (Site){lowering->subject, place, NULL});
    state->is_sure |= subject->is_sure && is_single;
    if (symbol->uses == 1 && symbol->binders.count == 1 && is_single)
        return;
    state->slot->is_declared = true;
    const Expr *dims = dims_for(lowering, tensor, pattern, place);
    const Term *slot = symbol->is_run ? list_in_slot(lowering, state->slot).size.term
                                      : term_slot(arena, state->slot);
    Branch *scope = open_scope(lowering);

    /* Under a profile with no dynamic dims, the compiler drops the rest. */
    if (was_sure)
        skip_unless(lowering, term_not(arena, term_helper(arena, HELPER_KNOWN, slot, NULL)));
    List list = lower_list(lowering, symbol->is_run ? dims : dims->lhs);
    if (!was_sure && (state->sites.count > 1 || !is_single))
        skip_unless(lowering, term_binary(arena, slot, OPERATOR_LESS, term_number(arena, 0)));
    const Term *dim =
        symbol->is_run ? NULL : item_at(lowering, list, lower_place(lowering, list, dims)).term;
    dim ? set(lowering, slot, dim) : store_list(lowering, list, state->slot);
    bool is_brief =
        dim && is_single && !was_sure && scope->checks.count == 1 + (state->sites.count > 1) + 1;
    GuardCheck *added = close_scope(lowering, scope, NULL);
    if (is_brief)
        added->shorthand = (Shorthand){
            "COP_BIND", terms_of(arena, dim, term_word(arena, symbol->name, 0), NULL), NULL};
    if (was_sure && dim && symbol->uses == symbol->binders.count)
        LAST(state->sites).binding = added;
}

static void add_rank(Lowering *lowering, Expr *tensor)
{
    Arena *arena = lowering->arena;
    const Expr *pattern = lowering->clause->value;
    bool has_run = run_of(pattern) != NULL;
    int64_t least = (int64_t)pattern->items.count - has_run;
    Message message = {.code = COP_ERROR_RANK,
                       .words = format_string(arena, "rank is %%v, expected %s%%v for %s",
                                              has_run ? "at least " : "",
                                              shown_text(lowering, pattern->text))};
    PUSH(arena, message.values, member_expr(lowering, tensor, MEMBER_RANK));
    PUSH(arena, message.values, constant_expr(lowering, least));
    require_field(lowering, tensor, MEMBER_SHAPE);
    add_comparison(lowering, message.values.items[0],
                   has_run ? OPERATOR_GREATER_EQUAL : OPERATOR_EQUAL, message.values.items[1],
                   message);
}

static void bind_all(Lowering *lowering, Expr *tensor)
{
    const Expr *pattern = lowering->clause->value;
    for (size_t i = 0; i < pattern->items.count; i++) {
        if (item_in(pattern, i) && item_in(pattern, i)->kind == EXPR_SYMBOL)
            bind(lowering, tensor, pattern, i);
    }
}

void add_bindings(Lowering *lowering)
{
    SubjectState *state = &lowering->subjects[lowering->subject];
    lowering->clause = clause_of(subject_at(lowering->contract, lowering->subject), KEY_SHAPE);
    if (!lowering->clause || !lowering->clause->binds)
        return;
    const Expr *pattern = lowering->clause->value;
    int64_t least = (int64_t)pattern->items.count - (run_of(pattern) != NULL);
    for_each_element(lowering, add_rank);
    state->least_rank = least > state->least_rank ? least : state->least_rank;
    for_each_element(lowering, bind_all);
}

/* Says where a symbol has its value from, where that is the first pattern that has it. */
static void add_origin(Lowering *lowering, const Symbol *symbol, size_t earlier_sites,
                       Message *message)
{
    Arena *arena = lowering->arena;
    Site first = lowering->symbols[symbol->index].sites.items[0];
    const ParamContract *binder = subject_at(lowering->contract, first.subject);
    const char *name = subject_name(lowering->contract, first.subject);
    bool is_list = binder->kind->presence == PRESENCE_DYNAMIC;
    if (symbol->is_run) {
        message->origin = binder->kind->presence == PRESENCE_REQUIRED
                              ? format_string(arena, " from '%s'", name)
                              : NULL;
        return;
    }
    const Expr *pattern = pattern_of(lowering, first.subject);
    Expr *tensor = is_list ? NULL : subject_expr(lowering, first.subject);
    if (earlier_sites > 1) {
        bool was_showing = lowering->is_showing;
        Branch *trial = open_branch(lowering, NULL);
        lowering->is_showing = true;
        if (tensor)
            lower_integer(lowering, dims_for(lowering, tensor, pattern, first.place));
        lowering->is_showing = was_showing;
        Checks steps = close_branch(lowering, trial);
        if (!tensor || !are_skips(arena, &steps, &message->has_origin))
            return;
    }
    message->origin =
        format_string(arena, " from shape[%s] of '%s'",
                      shown_axis(lowering, tensor, axis_of(pattern, first.place), message), name);
}

static void compare_item(Lowering *lowering, Expr *tensor, const Expr *pattern, size_t place)
{
    Arena *arena = lowering->arena;
    Expr *wanted = item_in(pattern, place), *found = dims_for(lowering, tensor, pattern, place);
    const SymbolState *state =
        wanted->kind == EXPR_SYMBOL ? &lowering->symbols[wanted->symbol->index] : NULL;
    size_t site = 0;
    while (state && site < state->sites.count &&
           (state->sites.items[site].subject != lowering->subject ||
            state->sites.items[site].place != place))
        site++;
    if (state && site == 0 && tensor->kind == EXPR_PARAM)
        return;
    Message message = {.code = COP_ERROR_SHAPE};
    bool is_run = found->kind == EXPR_SLICE;
    const char *noun =
        is_run ? "shape has"
               : format_string(arena, "shape[%s] is",
                               shown_axis(lowering, tensor, axis_of(pattern, place), &message));
    message.words =
        format_string(arena, "%s %%v, expected %s", noun, shown_value(lowering, wanted, 'v'));
    PUSH(arena, message.values, found);
    PUSH(arena, message.values, wanted);
    if (state)
        add_origin(lowering, wanted->symbol, site, &message);
    if (is_run) {
        add_match(lowering, found, wanted, &message);
        return;
    }
    add_comparison(lowering, found, OPERATOR_EQUAL, wanted, message);

    /* COP_DIM gives the symbol a value if it has none, and only other patterns need one. */
    GuardCheck *binding =
        state && site < state->sites.count ? state->sites.items[site].binding : NULL;
    if (binding && equal(LAST(*lowering->out)->shorthand.macro, "COP_DIM"))
        binding->is_implied = true;
}

void add_pattern(Lowering *lowering, Expr *tensor)
{
    const Expr *pattern = lowering->clause->value;
    for (size_t i = 0; i < pattern->items.count; i++) {
        if (item_in(pattern, i))
            compare_item(lowering, tensor, pattern, i);
    }
}
