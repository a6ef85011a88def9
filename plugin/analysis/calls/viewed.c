#include "analysis/calls/viewed.h"

#include "analysis/contracts/formulas.h"
#include "analysis/summaries/summary.h"
#include "analysis/symbolic/valuation.h"
#include "contract/meaning/types.h"

static const Value UNKNOWN = {.kind = VALUE_UNKNOWN};

typedef struct {
    Valuation valuation; /* first, so that its address is the viewer's */
    Unit *unit;
    const Value *arguments;
    size_t count;
} Viewer;

static Value element_of(Value array, bool is_inline, int64_t index)
{
    return is_inline && array.kind == VALUE_ZERO ? array : value_element(array, (size_t)index);
}

static Value argument_of(const Viewer *viewer, const Symbolic *param)
{
    return (size_t)param->number < viewer->count ? viewer->arguments[param->number] : UNKNOWN;
}

static Value object_at(const Viewer *viewer, const Symbolic *address)
{
    switch (address->kind) {
    case SYMBOLIC_PARAM: return element_of(argument_of(viewer, address), false, 0);
    case SYMBOLIC_FIELD:
        return value_field(viewer->unit, object_at(viewer, address->left), address->name);
    case SYMBOLIC_LOAD: return element_of(object_at(viewer, address->left), false, 0);
    case SYMBOLIC_INDEX: {
        bool is_inline = address->left->kind == SYMBOLIC_FIELD;
        const Symbolic *array = is_inline ? address->left : address->left->left;
        return array ? element_of(object_at(viewer, array), is_inline, address->right->number)
                     : UNKNOWN;
    }
    default: return UNKNOWN;
    }
}

static bool loaded_value(Valuation *valuation, const Symbolic *variable, int64_t *value)
{
    Value found = variable->kind == SYMBOLIC_PARAM  ? argument_of((Viewer *)valuation, variable)
                  : variable->kind == SYMBOLIC_LOAD ? object_at((Viewer *)valuation, variable->left)
                                                    : UNKNOWN;
    found = found.kind == VALUE_ARRAY && variable->type.category != TYPE_POINTER
                ? value_element(found, 0)
                : found;
    *value = found.kind == VALUE_NUMBER ? (int64_t)found.integer : value_truth(found) == TRUTH_TRUE;
    return value_truth(found) != TRUTH_UNKNOWN;
}

static Value number_of(Viewer *viewer, const Symbolic *formula, const Type *type)
{
    int64_t number = 0;
    if (!formula || !value_under(&viewer->valuation, formula, &number))
        return UNKNOWN;
    return (Value){.kind = VALUE_NUMBER, .type = type, .integer = (uint64_t)number};
}

static Value shape_of(Viewer *viewer, const Layout *layout, const Type *list)
{
    Unit *unit = viewer->unit;
    Algebra *algebra = viewer->valuation.algebra;
    const Type *dim = field_named(unit, list, "data")->type->target;
    Value shape = value_of_struct(unit, list),
          rank = number_of(viewer, layout->rank, field_named(unit, list, "size")->type);
    if (!value_is_number(rank) || rank.integer > COP_MAX_RANK + 1)
        return UNKNOWN;
    Value dims = {.kind = VALUE_ARRAY,
                  .type = dim,
                  .items = NEW_ARRAY(unit->arena, Value, rank.integer),
                  .count = (size_t)rank.integer};
    for (size_t i = 0; i < dims.count; i++)
        dims.items[i] =
            number_of(viewer, dim_at(algebra, layout, symbolic_constant(algebra, (int64_t)i)), dim);
    value_set_field(unit, &shape, "data", dims);
    value_set_field(unit, &shape, "size", rank);
    return shape;
}

/* The type of the view's second parameter leads to ours. */
static const Type *our_tensor_type(Unit *unit, const TensorType *own)
{
    Function *view = view_of(unit, own);
    const Signature *signature = view ? signature_of(unit, view) : NULL;
    return signature && signature->params.count > 1 ? signature->params.items[1].type->target
                                                    : NULL;
}

Value value_viewed(Unit *unit, Value tensor)
{
    const TensorType *own = tensor.kind == VALUE_STRUCT ? own_tensor_type(unit, tensor.type) : NULL;
    const Type *ours = own && own->view ? our_tensor_type(unit, own) : NULL;
    if (!ours || class_of(unit, ours) != CLASS_TENSOR)
        return UNKNOWN;
    Algebra *algebra = &analysis_of(unit)->algebra;
    algebra->budget = FUNCTION_BUDGET;
    Layout layout = layout_at(unit, own->type, symbolic_param(algebra, 0, SCALAR_POINTER));
    Value pointer = {.kind = VALUE_ARRAY, .type = tensor.type, .items = &tensor, .count = 1};
    Viewer viewer = {{algebra, loaded_value}, unit, &pointer, 1};
    Value seen = value_of_struct(unit, ours);
    value_set_field(unit, &seen, "shape",
                    shape_of(&viewer, &layout, field_named(unit, ours, "shape")->type));
    value_set_field(unit, &seen, "dtype",
                    number_of(&viewer, layout.dtype, field_named(unit, ours, "dtype")->type));
    value_set_field(unit, &seen, "format",
                    number_of(&viewer, layout.format, field_named(unit, ours, "format")->type));
    return seen;
}

Value value_returned(Unit *unit, const Term *call, const Value *arguments)
{
    Algebra *algebra = &analysis_of(unit)->algebra;
    algebra->budget = FUNCTION_BUDGET;
    const Summary *summary = summary_of_call(unit, call);
    Viewer viewer = {{algebra, loaded_value}, unit, arguments, call->operands.count - 1};
    return summary && type_is_integer(call->type)
               ? value_as(number_of(&viewer, summary->result, call->type), call->type)
               : UNKNOWN;
}
