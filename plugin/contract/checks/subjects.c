/* Starts a lowering, and names subjects and their elements as expressions. */
#include <string.h>

#include "contract/checks/lowering.h"
#include "contract/meaning/sorts.h"

static Lowering *new_lowering(Unit *unit, ExprContext context)
{
    Lowering *lowering = NEW(unit->arena, Lowering);
    *lowering = (Lowering){.unit = unit,
                           .arena = unit->arena,
                           .context = context,
                           .contract = context.contract,
                           .plan = NEW(unit->arena, Plan)};
    lowering->out = &lowering->plan->checks;
    return lowering;
}

/* Whether each dim of the subject's tensors fits int32_t, and has a signed type. */
static bool has_narrow_dims(Lowering *lowering, const ParamContract *subject)
{
    const TensorLayout *layout = layout_of(lowering->unit, subject->fit.element);
    if (!layout)
        return false;
    Exprs dims = layout->dims ? (Exprs){&(Expr *){layout->dims}, 1, 1} : layout->axes;
    Lowering *trial = new_lowering(lowering->unit, layout->context);
    trial->self =
        term_from(trial->arena, (Term){.kind = TERM_PARAM,
                                       .name = "self",
                                       .type = layout->context.contract->params.items->type});
    EACH (dim, dims) {
        Number number = layout->dims ? number_of_type(trial, trial->self, (*dim)->type->target)
                                     : lower_integer(trial, *dim);
        if (!number.is_signed || number.is_int64 || number.high > INT32_MAX ||
            number.low < INT32_MIN)
            return false;
    }
    return true;
}

Lowering *start_lowering(Unit *unit, Contract *contract)
{
    Lowering *lowering =
        new_lowering(unit, (ExprContext){.unit = unit,
                                         .annotated = contract->op->annotation->function,
                                         .definition = contract->op->definition,
                                         .contract = contract});
    lowering->subjects = NEW_ARRAY(unit->arena, SubjectState, subject_count(contract));
    lowering->symbols = NEW_ARRAY(unit->arena, SymbolState, contract->symbols.count);
    for (size_t i = 0; i < subject_count(contract); i++)
        lowering->subjects[i] = (SubjectState){.low = INT64_MIN, .high = INT64_MAX};
    EACH (each, contract->symbols) {
        const Symbol *symbol = *each;
        Slot *slot = lowering->symbols[symbol->index].slot =
            new_slot(lowering, symbol->is_run ? SLOT_RUN : SLOT_SYMBOL,
                     symbol->is_run ? "run_" : "dim_", symbol->name);
        slot->is_declared = false;
        slot->is_narrow = true;
        EACH (binder, symbol->binders)
            slot->is_narrow =
                slot->is_narrow && has_narrow_dims(lowering, subject_at(contract, *binder));
    }
    return lowering;
}

LoweredLayout lowered_layout(Unit *unit, const TensorLayout *layout)
{
    Arena *arena = unit->arena;
    Lowering *lowering = new_lowering(unit, layout->context);
    LoweredLayout lowered = {0};
    lowering->is_vouched_for = true;
    lowering->self = term_from(arena, (Term){.kind = TERM_PARAM,
                                             .name = "self",
                                             .type = layout->context.contract->params.items->type});
    if (layout->dims) {
        lowered.dims = lower_term(lowering, layout->dims);
        lowered.rank = layout->rank ? lower_integer(lowering, layout->rank).term
                                    : term_helper(arena, HELPER_COUNT, lowered.dims, NULL);
    } else {
        lowered.rank = term_number(arena, (int64_t)layout->axes.count);
    }
    EACH (axis, layout->axes) {
        const Term *dim = lower_integer(lowering, *axis).term;
        PUSH(arena, lowered.axes, dim);
    }
    lowered.dtype = layout->dtype ? lower_integer(lowering, layout->dtype).term
                                  : term_number(arena, COP_DTYPE_OTHER);
    lowered.format =
        layout->format ? lower_integer(lowering, layout->format).term : term_number(arena, 0);
    lowered.data = layout->data ? lower_term(lowering, layout->data) : NULL;
    lowered.steps = lowering->plan->checks;
    lowered.slot_count = lowering->plan->slots.count;
    return lowered;
}

Expr *new_expr(Lowering *lowering, Expr parts)
{
    Expr *expr = NEW(lowering->arena, Expr);
    *expr = parts;
    return expr;
}

Expr *subject_expr(Lowering *lowering, size_t index)
{
    return new_expr(lowering, (Expr){.kind = EXPR_PARAM,
                                     .text = {TOKEN_WORD, "", 0},
                                     .index = index,
                                     .type = subject_at(lowering->contract, index)->type});
}

Expr *member_expr(Lowering *lowering, Expr *tensor, MemberId member)
{
    const Type *type =
        member == MEMBER_SHAPE ? our_type(&lowering->context, "cop_int_list") : &INT_TYPE;
    return new_expr(lowering,
                    (Expr){.kind = EXPR_MEMBER, .operand = tensor, .index = member, .type = type});
}

Expr *constant_expr(Lowering *lowering, int64_t value)
{
    return new_expr(lowering, (Expr){.kind = EXPR_NUMBER,
                                     .type = &INT_TYPE,
                                     .is_constant = true,
                                     .integer = (uint64_t)value});
}

Branch *open_loop(Lowering *lowering, size_t depth)
{
    if (!lowering->positions[depth])
        lowering->positions[depth] =
            new_slot(lowering, SLOT_POSITION, depth ? "column_" : "index_", "");
    return open_branch(lowering, NULL);
}

bool close_loop(Lowering *lowering, Branch *loop, size_t depth, Number size)
{
    Checks body = close_branch(lowering, loop);
    if (body.count > 0)
        emit(lowering, (GuardCheck){.kind = CHECK_EACH,
                                    .slot = lowering->positions[depth],
                                    .term = size.term,
                                    .body = body});
    return body.count > 0;
}

static void add_within_loops(Lowering *lowering, Expr *whole, size_t depth,
                             void (*add)(Lowering *, Expr *))
{
    const Type *type = element_type(&lowering->context, whole);
    if (!type || depth >= COUNT(lowering->positions)) {
        add(lowering, whole);
        return;
    }
    Branch *scope = open_scope(lowering);
    Number size = lower_list(lowering, whole).size;
    Branch *loop = open_loop(lowering, depth);
    add_within_loops(lowering,
                     new_expr(lowering, (Expr){.kind = EXPR_ELEMENT,
                                               .text = whole->text,
                                               .lhs = whole,
                                               .index = depth,
                                               .type = type}),
                     depth + 1, add);
    if (close_loop(lowering, loop, depth, size))
        close_scope(lowering, scope, NULL);
    else
        leave_scope(lowering, scope);
}

void for_each_element(Lowering *lowering, void (*add)(Lowering *, Expr *element))
{
    add_within_loops(lowering, subject_expr(lowering, lowering->subject), 0, add);
}
