#include "analysis/contracts/layout.h"

#include "analysis/contracts/formulas.h"
#include "analysis/summaries/summary.h"
#include "analysis/symbolic/condition.h"
#include "analysis/symbolic/substitution.h"
#include "contract/meaning/layouts.h"

enum { VIEW_TENSOR, VIEW_OUT, VIEW_SCRATCH };

static const Scalar ENUMERATOR = {TYPE_INTEGER, 32, false};

const Symbolic *index_in(Algebra *algebra, const Symbolic *array, const Symbolic *address)
{
    if (address == array)
        return symbolic_constant(algebra, 0);
    return address->kind == SYMBOLIC_INDEX && address->left == array ? address->right : NULL;
}

static Layout layout_of_ours(Unit *unit, const Type *type, const Symbolic *tensor)
{
    Algebra *algebra = &analysis_of(unit)->algebra;
    const Symbolic *shape = symbolic_field(algebra, tensor, "shape");
    const Field *list = field_named(unit, type, "shape"),
                *size = list ? field_named(unit, list->type, "size") : NULL;
    if (!size)
        return (Layout){0};
    return (Layout){
        .rank =
            symbolic_load(algebra, symbolic_field(algebra, shape, "size"), scalar_of(size->type)),
        .dtype = symbolic_load(algebra, symbolic_field(algebra, tensor, "dtype"), ENUMERATOR),
        .format = symbolic_load(algebra, symbolic_field(algebra, tensor, "format"), ENUMERATOR),
        .data = symbolic_load(algebra, symbolic_field(algebra, tensor, "data"), SCALAR_POINTER),
        .dims = symbolic_load(algebra, symbolic_field(algebra, shape, "data"), SCALAR_POINTER),
        .dim_type = SCALAR_INT64};
}

static const Symbolic *if_understood(Follower *follower, const Term *term)
{
    const Symbolic *value = term ? formula_of(follower, term) : NULL;
    return value && !value->is_opaque && !value->latest ? value : NULL;
}

static Layout read_layout(Unit *unit, const TensorLayout *declared)
{
    Algebra *algebra = &analysis_of(unit)->algebra;
    LoweredLayout lowered = lowered_layout(unit, declared);
    const Symbolic *self = symbolic_param(algebra, 0, SCALAR_POINTER);
    Follower follower = {.unit = unit,
                         .algebra = algebra,
                         .params = &self,
                         .slot_count = lowered.slot_count,
                         .slots = NEW_ARRAY(unit->arena, SlotFormula, lowered.slot_count + 1),
                         .reached = ALWAYS};
    follow_checks(&follower, &lowered.steps);
    Layout layout = {.rank = if_understood(&follower, lowered.rank),
                     .dtype = if_understood(&follower, lowered.dtype),
                     .format = if_understood(&follower, lowered.format),
                     .data = if_understood(&follower, lowered.data),
                     .dims = if_understood(&follower, lowered.dims),
                     .dim_type =
                         lowered.dims ? scalar_of(lowered.dims->type->target) : SCALAR_INT64};
    EACH (axis, lowered.axes) {
        const Symbolic *dim = if_understood(&follower, *axis);
        PUSH(unit->arena, layout.axes, dim);
    }
    return layout;
}

/* What the view leaves at an address that was zeroed. NULL if that is not understood. */
static const Symbolic *left_at(Algebra *algebra, const Summary *view, const Symbolic *address)
{
    const Symbolic *value = symbolic_constant(algebra, 0);
    EACH (each, view->events) {
        const Event *event = *each;
        if (event->kind != EVENT_WRITE || event->subject->root != address->root)
            continue;
        const Condition *when = bdd_implies(algebra, view->returns, event->when)
                                    ? ALWAYS
                                    : bdd_simplified(algebra, event->when, view->returns);
        bool is_around = event->subject == address->left || event->subject == base_of(address) ||
                         event->type.category == TYPE_VOID;
        if (event->subject == address || is_around)
            value = symbolic_choice(algebra, when, event->value, value);
    }
    return value->is_opaque || value->latest || value->dependencies.params[VIEW_OUT] ? NULL : value;
}

/* `scratch->shape[i] = b->dim[i]`, or one dim at a time. */
static void read_copied_dims(Algebra *algebra, const Summary *view, const Symbolic *copy,
                             Layout *layout)
{
    size_t writes = 0, of_one_dim = 0;
    EACH (each, view->events) {
        const Event *event = *each;
        const Symbolic *axis = event->kind == EVENT_WRITE ? index_in(algebra, copy, event->subject)
                                                          : NULL,
                       *value = event->value;
        if (!axis)
            continue;
        writes++;
        of_one_dim += axis->kind == SYMBOLIC_CONSTANT;
        if (axis->kind != SYMBOLIC_CONSTANT && value->kind == SYMBOLIC_LOAD &&
            value->left->right == axis) {
            layout->dims = value->left->left;
            layout->dim_type = value->type;
        }
        for (int64_t i = 0;
             !layout->dims && axis->kind == SYMBOLIC_COUNTER && i < fixed_rank(layout, 0); i++) {
            Substitution round = {.algebra = algebra, .oldest = axis->order};
            replace(&round, axis, symbolic_constant(algebra, i));
            PUSH(algebra->arena, layout->axes,
                 value->is_opaque ? NULL : substituted(&round, value));
        }
    }
    if (writes > 1) {
        layout->dims = NULL;
        layout->axes.count = 0;
    }
    for (int64_t i = 0; writes == of_one_dim && i < MOST_AXES; i++) {
        const Symbolic *dim = left_at(
            algebra, view,
            symbolic_index(algebra, copy, symbolic_constant(algebra, i), SCALAR_INT64.bits));
        PUSH(algebra->arena, layout->axes, dim && dim->kind != SYMBOLIC_CONSTANT ? dim : NULL);
    }
}

Function *view_of(Unit *unit, const TensorType *own)
{
    Function **view = MAP_SLOT(unit->arena, &analysis_of(unit)->views, own, Function *);
    for (size_t i = 0; !*view && i < unit->functions.count; i++)
        *view = equal(unit->functions.items[i]->name, own->view) ? unit->functions.items[i] : NULL;
    return definition_of(*view) ? definition_of(*view) : *view;
}

const Summary *summary_anywhere(Unit *unit, Function *definition, const char *name)
{
    const Summary *summary = definition ? summary_of(unit, definition) : NULL;
    const Routine *elsewhere = summary ? NULL : library_find(unit->library, name);
    summary = elsewhere ? summary_of_routine(analysis_of(unit), elsewhere) : summary;
    analysis_of(unit)->misses_function |=
        summary ? summary->misses_callee : !starts_with(name, "cop_");
    return summary && summary->is_known ? summary : NULL;
}

static Layout read_view(Unit *unit, const TensorType *own)
{
    Algebra *algebra = &analysis_of(unit)->algebra;
    const Summary *view = summary_anywhere(unit, definition_of(view_of(unit, own)), own->view);
    if (!view)
        return (Layout){0};
    EACH (pointer, view->escaped) {
        if ((*pointer)->root == VIEW_OUT)
            return (Layout){0};
    }
    const Symbolic *out = symbolic_param(algebra, VIEW_OUT, SCALAR_POINTER),
                   *shape = symbolic_field(algebra, out, "shape");
    const Symbolic *dims = left_at(algebra, view, symbolic_field(algebra, shape, "data"));
    Layout layout = {.rank = left_at(algebra, view, symbolic_field(algebra, shape, "size")),
                     .dtype = left_at(algebra, view, symbolic_field(algebra, out, "dtype")),
                     .format = left_at(algebra, view, symbolic_field(algebra, out, "format")),
                     .data = left_at(algebra, view, symbolic_field(algebra, out, "data")),
                     .dim_type = SCALAR_INT64};
    if (dims && dims->root == VIEW_SCRATCH)
        read_copied_dims(algebra, view, dims, &layout);
    else if (dims && dims->root == VIEW_TENSOR)
        layout.dims = dims;
    return layout;
}

static const Symbolic *of_tensor(Substitution *by, const Symbolic *part)
{
    return part ? substituted(by, part) : NULL;
}

Layout layout_at(Unit *unit, const Type *type, const Symbolic *tensor)
{
    BodyAnalysis *analysis = analysis_of(unit);
    Algebra *algebra = &analysis->algebra;
    const TensorType *own = own_tensor_type(unit, type);
    if (!own)
        return layout_of_ours(unit, type, tensor);
    Layout *general = MAP_GET(&analysis->layouts, own);
    if (!general) {
        general = MAP_SLOT(unit->arena, &analysis->layouts, own, Layout);
        long budget = algebra->budget;
        algebra->budget = FUNCTION_BUDGET;
        *general = own->view ? read_view(unit, own) : read_layout(unit, layout_of(unit, type));
        algebra->budget = budget;
    }
    const Symbolic *argument =
        own->view && type->category == TYPE_POINTER ? symbolic_holder(algebra, tensor) : tensor;
    Substitution by = {.algebra = algebra, .arguments = &(Symbolics){&argument, 1, 1}};
    Layout layout = {of_tensor(&by, general->rank),
                     of_tensor(&by, general->dtype),
                     of_tensor(&by, general->format),
                     of_tensor(&by, general->data),
                     of_tensor(&by, general->dims),
                     general->dim_type,
                     {0}};
    EACH (axis, general->axes)
        PUSH(unit->arena, layout.axes, of_tensor(&by, *axis));
    return layout;
}

int64_t fixed_rank(const Layout *layout, int64_t otherwise)
{
    const Symbolic *rank = layout->rank;
    return rank && rank->kind == SYMBOLIC_CONSTANT && rank->number <= MOST_AXES ? rank->number
                                                                                : otherwise;
}

const Symbolic *dim_at(Algebra *algebra, const Layout *layout, const Symbolic *axis)
{
    if (layout->dims)
        return symbolic_load(algebra,
                             symbolic_index(algebra, layout->dims, axis, layout->dim_type.bits),
                             layout->dim_type);
    return axis->kind == SYMBOLIC_CONSTANT && (uint64_t)axis->number < layout->axes.count
               ? layout->axes.items[axis->number]
               : NULL;
}

Symbolics fixed_dims(Algebra *algebra, const Layout *layout)
{
    Symbolics dims = {0};
    for (int64_t i = 0; i < fixed_rank(layout, 0); i++)
        PUSH(algebra->arena, dims,
             without_conversions(dim_at(algebra, layout, symbolic_constant(algebra, i))));
    return dims;
}

const Symbolic *axis_at(Algebra *algebra, const Layout *layout, const Symbolic *address)
{
    EACH (dim, layout->axes) {
        if (*dim && (*dim)->kind == SYMBOLIC_LOAD && (*dim)->left == address)
            return symbolic_constant(algebra, dim - layout->axes.items);
    }
    bool has_other_stride = address->kind == SYMBOLIC_INDEX && address->number &&
                            address->number != layout->dim_type.bits;
    return layout->dims && !has_other_stride ? index_in(algebra, layout->dims, address) : NULL;
}
