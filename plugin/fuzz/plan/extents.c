/* Ties the count of each block to the variables that give it, for lists and for tensors. */
#include "contract/meaning/data.h"
#include "fuzz/plan/blueprint.h"

enum { WEIGHT_OF_SIZE = 12 };

/* An element of data whose dtype is a variable. */
static const Type DATUM = {.category = TYPE_INTEGER,
                           .spelling = "long long",
                           .canonical = "long long",
                           .bits = 64,
                           .is_signed = true};

static void require_less(Blueprint *blueprint, int32_t a, int32_t b)
{
    int32_t condition = test_node(blueprint, operation_node(blueprint, a, COP_FUZZ_LESS, b), 1, 0);
    if (condition != 1)
        PUSH(blueprint->arena, blueprint->conditions, condition);
}

static void declare_size(Blueprint *blueprint, int32_t node)
{
    cop_fuzz_variable *variable = variable_at(blueprint, node);
    if (variable && variable->count == 0) {
        variable->is_size = true;
        variable->weight = WEIGHT_OF_SIZE;
    } else {
        require_less(blueprint, constant_node(blueprint, -1), node);
    }
}

void declare_list(Blueprint *blueprint, Piece *elements, int32_t count)
{
    if (!elements || elements->count != NO_NODE || elements->block_kind == COP_FUZZ_UNMADE)
        return;
    elements->count = count;
    elements->holds = HOLDS_LIST;
    elements->block_kind = COP_FUZZ_EXACT;
    if (elements->kind == PIECE_ARRAY)
        require_less(blueprint, count, constant_node(blueprint, (int64_t)elements->capacity + 1));
}

static void declare_own_list(Blueprint *blueprint, Piece *list)
{
    Piece *pointer = field_piece(blueprint, list, "data");
    Piece *elements = pointer ? elements_of(blueprint, pointer, pointer->type->target) : NULL;
    int32_t size = value_node(blueprint, field_piece(blueprint, list, "size"));
    declare_size(blueprint, size);
    declare_list(blueprint, elements, size);
}

/* ---- Tensors -------------------------------------------------------------------------------- */

static int64_t format_of_dtype(int64_t dtype)
{
    bool is_real = dtype == COP_DTYPE_FLOAT16 || dtype == COP_DTYPE_FLOAT32 ||
                   dtype == COP_DTYPE_FLOAT64 || dtype == COP_DTYPE_DOUBLE;
    return dtype_bits(dtype) + (is_real ? COP_FUZZ_IS_REAL : 0);
}

static int32_t format_node(Blueprint *blueprint, int32_t dtype)
{
    int64_t first = (int64_t)blueprint->constants.count;
    for (int64_t each = 0; each < COP_DTYPE_OTHER; each++)
        PUSH(blueprint->arena, blueprint->constants, format_of_dtype(each));
    return added_node(
        blueprint, (cop_fuzz_node){
                       .kind = COP_FUZZ_LOOKUP, .a = dtype, .b = COP_DTYPE_OTHER, .number = first});
}

/* Returns false if a dim is not understood. */
static bool declare_shape(Blueprint *blueprint, const Layout *layout, TensorNodes *tensor)
{
    Piece *dims = elements_of(blueprint, piece_with(blueprint, layout->dims), &DATUM);
    int64_t most = layout->dims ? HIGHEST_RANK : (int64_t)layout->axes.count;
    most = dims && dims->kind == PIECE_ARRAY ? (int64_t)dims->capacity : most;
    most = fixed_rank(layout, most < HIGHEST_RANK ? most : HIGHEST_RANK);
    tensor->rank = formula_node(blueprint, layout->rank);
    tensor->size = 1;
    bool is_read = layout->dims || layout->axes.count > 0 || tensor->rank == 0;
    declare_size(blueprint, tensor->rank);
    require_less(blueprint, tensor->rank, constant_node(blueprint, most + 1));
    declare_list(blueprint, dims, tensor->rank);
    if (dims)
        dims->holds = HOLDS_DIMS;
    for (int64_t axis = 0; axis < HIGHEST_RANK; axis++) {
        const Symbolic *place = symbolic_constant(blueprint->algebra, axis);
        int32_t dim = axis < most
                          ? formula_node(blueprint, dim_at(blueprint->algebra, layout, place))
                          : 1,
                has_it = operation_node(blueprint, constant_node(blueprint, axis), COP_FUZZ_LESS,
                                        tensor->rank);
        declare_size(blueprint, dim);
        is_read = is_read && !is_unknown(blueprint, dim);
        tensor->dims[axis] = test_node(blueprint, has_it, dim, 1);
        tensor->size =
            operation_node(blueprint, tensor->size, COP_FUZZ_MULTIPLY, tensor->dims[axis]);
    }
    return is_read && !is_unknown(blueprint, tensor->rank);
}

/* The pointer's own type serves, unless the dtype may say something else. */
static void declare_data(Blueprint *blueprint, const Layout *layout, const Piece *owner)
{
    TensorNodes *tensor = owner->tensor;
    Piece *pointer = piece_with(blueprint, layout->data);
    if (!pointer || pointer->kind != PIECE_POINTER || pointer->children.count > 0)
        return;
    const ParamContract *subject = subject_at(blueprint->contract, owner->subject);
    const Type *own = pointer->type->target;
    cop_fuzz_node dtype = blueprint->nodes.items[tensor->dtype];
    int64_t fixed_bits = dtype.kind == COP_FUZZ_CONSTANT ? (int64_t)dtype_bits(dtype.number) : -1;
    bool is_typed = own->category != TYPE_VOID && !own->is_incomplete &&
                    (!layout->dtype || (fixed_bits == 0 && type_size(own) != 1) ||
                     fixed_bits == (int64_t)type_size(own) * 8);
    Piece *data = tensor->data = elements_of(blueprint, pointer, &DATUM);
    if (!is_typed) {
        data->type = &DATUM;
        data->block_kind = COP_FUZZ_GENEROUS;
        data->format =
            format_node(blueprint, subject->unset.fields & COP_FIELD_DTYPE ? 0 : tensor->dtype);
    }
    Unset unset = subject->unset;
    if (!(unset.fields & COP_FIELD_SHAPE) && !unset.front && !unset.back)
        declare_list(blueprint, data, tensor->size);
    data->holds = HOLDS_DATA;
}

/* The first of a variable's values is the one that calls start with, and are shrunk to. */
static void prefer_float32(Blueprint *blueprint, int32_t dtype)
{
    int64_t values[MOST_VARIABLES] = {0};
    Arena scratch = {0};
    cop_fuzz_op tables = tables_of(&scratch, blueprint, NULL);
    Working working = {.op = &tables, .values = values};
    if (blueprint->variables.count <= MOST_VARIABLES)
        cop_fuzz_work_out(&working, dtype);
    const cop_fuzz_variable *variable =
        working.read_count > 0 ? &tables.variables[working.read[0]] : NULL;
    for (int32_t i = 0; variable && i < variable->count; i++) {
        int64_t *choices = blueprint->constants.items + variable->first;
        values[working.read[0]] = choices[i];
        if (cop_fuzz_number(&tables, values, dtype, 0) == COP_DTYPE_FLOAT32) {
            choices[i] = choices[0];
            choices[0] = values[working.read[0]];
            break;
        }
    }
    arena_free(&scratch);
}

static void declare_tensor(Blueprint *blueprint, Piece *piece)
{
    const Symbolic *value = piece->address;
    if (piece->kind != PIECE_RECORD && takes_maker(blueprint, piece))
        return;
    if (piece->kind != PIECE_RECORD && piece->parent != blueprint->root)
        value = object_formula(blueprint->algebra, value, piece->type);
    blueprint->algebra->budget = FUNCTION_BUDGET;
    Layout layout = layout_at(blueprint->unit, piece->type, value);
    piece->tensor = NEW(blueprint->arena, TensorNodes);
    piece->tensor->dtype = layout.dtype ? formula_node(blueprint, layout.dtype) : 0;
    prefer_float32(blueprint, piece->tensor->dtype);
    bool is_read = layout.rank && declare_shape(blueprint, &layout, piece->tensor);
    if (is_read) {
        formula_node(blueprint, layout.format);
        declare_data(blueprint, &layout, piece);
        fit_hidden_fields(blueprint, piece);
    } else if (!blueprint->obstacle) {
        blueprint->obstacle = "is a tensor whose view or layout hides where its shape is kept";
        blueprint->culprit = piece->subject;
    }
}

void declare_by_type(Blueprint *blueprint, Piece *piece)
{
    if (piece->tensor || (piece->kind != PIECE_RECORD && piece->kind != PIECE_POINTER &&
                          piece->kind != PIECE_NUMBER))
        return;
    TypeClass type_class = class_of(blueprint->unit, piece->type);
    if (type_class == CLASS_TENSOR || type_class == CLASS_OWN_TENSOR)
        declare_tensor(blueprint, piece);
    else if (class_is_list(type_class) && piece->kind == PIECE_RECORD)
        declare_own_list(blueprint, piece);
}
