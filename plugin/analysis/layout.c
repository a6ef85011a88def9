#include "analysis/layout.h"

#include "analysis/condition.h"
#include "analysis/substitution.h"
#include "analysis/summary.h"
#include "contract/types.h"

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

/* Its view is in one of our headers, whose bodies are not read. */
static Layout layout_of_dlpack(Algebra *algebra, const Symbolic *tensor)
{
    return (Layout){
        .rank = symbolic_load(algebra, symbolic_field(algebra, tensor, "ndim"),
                              (Scalar){TYPE_INTEGER, 32, true}),
        .format = symbolic_constant(algebra, COP_FORMAT_ND),
        .data = symbolic_load(algebra, symbolic_field(algebra, tensor, "data"), SCALAR_POINTER),
        .dims = symbolic_load(algebra, symbolic_field(algebra, tensor, "shape"), SCALAR_POINTER),
        .dim_type = SCALAR_INT64};
}

/* What the view leaves at an address that was zeroed. NULL if that is not understood. */
static const Symbolic *left_at(Algebra *algebra, const Summary *view, const Symbolic *address)
{
    const Symbolic *value = symbolic_constant(algebra, 0);
    EACH (each, view->events) {
        const Event *event = *each;
        if (event->kind != EVENT_WRITE || event->subject->root != address->root)
            continue;
        const Condition *when = implies(algebra, view->returns, event->when)
                                    ? ALWAYS
                                    : simplified(algebra, event->when, view->returns);
        bool is_around = event->subject == address->left || event->subject == base_of(address) ||
                         event->type.category == TYPE_VOID;
        if (event->subject == address || is_around)
            value = symbolic_choice(algebra, when, event->value, value);
    }
    return value->is_opaque || value->latest || value->sources.params[VIEW_OUT] ? NULL : value;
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

static Layout read_view(Unit *unit, const TensorType *own)
{
    Algebra *algebra = &analysis_of(unit)->algebra;
    Function *function = view_of(unit, own);
    const Summary *view = function && function->is_definition ? summary_of(unit, function) : NULL;
    const Routine *elsewhere = view ? NULL : library_find(unit->library, own->view);
    view = elsewhere ? summary_of_routine(analysis_of(unit), elsewhere) : view;
    analysis_of(unit)->misses_function |= !view || view->misses_callee;
    if (!view || !view->is_known)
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
    if (equal(own->view, "cop_dlpack_view"))
        return layout_of_dlpack(algebra, tensor);
    Layout *general = MAP_GET(&analysis->layouts, own);
    if (!general) {
        general = MAP_SLOT(unit->arena, &analysis->layouts, own, Layout);
        long budget = algebra->budget;
        algebra->budget = FUNCTION_BUDGET;
        *general = read_view(unit, own);
        algebra->budget = budget;
    }
    const Symbolic *argument =
        type->category == TYPE_POINTER ? symbolic_holder(algebra, tensor) : tensor;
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
