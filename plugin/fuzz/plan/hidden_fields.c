/* The fields of a tensor that its layout does not show, but whose names say what they hold. */
#include <string.h>

#include "fuzz/plan/blueprint.h"

static int32_t times_width(Blueprint *blueprint, int32_t count, const TensorNodes *tensor)
{
    const Piece *data = tensor->data;
    int32_t width = constant_node(blueprint, data ? (int64_t)type_size(data->type) : 1);
    if (data && data->format > 0)
        width = operation_node(blueprint,
                               operation_node(blueprint, data->format, COP_FUZZ_REMAINDER,
                                              constant_node(blueprint, COP_FUZZ_IS_REAL)),
                               COP_FUZZ_DIVIDE, constant_node(blueprint, 8));
    return operation_node(blueprint, count, COP_FUZZ_MULTIPLY, width);
}

static void fit_strides(Blueprint *blueprint, Piece *field, const TensorNodes *tensor,
                        bool in_bytes)
{
    Piece *strides = elements_of(blueprint, field, NULL);
    if (!strides || !type_is_integer(strides->type) || !element_piece(blueprint, strides, 0) ||
        strides->children.items[0]->node != NO_NODE)
        return;
    int32_t stride = in_bytes ? times_width(blueprint, 1, tensor) : 1;
    for (size_t axis = HIGHEST_RANK; axis-- > 0;) {
        if (axis < strides->children.count)
            strides->children.items[axis]->node = stride;
        stride = operation_node(blueprint, stride, COP_FUZZ_MULTIPLY, tensor->dims[axis]);
    }
}

/* A name such as `size` may count elements or bytes, so that is left to the guess. A stride is
 * taken to count elements: if that is wrong, the op reaches less far than it could, and no fault is
 * made up. */
static void fit_to_shape(Blueprint *blueprint, Piece *field, const TensorNodes *tensor)
{
    static const char COUNTS[] = "count numel ndata nelem nelems nelements elements n_elements "
                                 "num_elements element_count";
    bool in_bytes = strcasestr(field->name, "byte") != NULL;
    if (strcasestr(field->name, "stride"))
        fit_strides(blueprint, field, tensor, in_bytes);
    if (field->kind != PIECE_NUMBER || !type_is_integer(field->type) || field->node != NO_NODE)
        return;
    if (strcasestr(field->name, "offset"))
        field->node = 0;
    else if (in_bytes)
        field->node = times_width(blueprint, tensor->size, tensor);
    else if (is_one_of(field->name, COUNTS))
        field->node = tensor->size;
    else if (is_one_of(field->name, "size length len data_size"))
        field->node = test_node(blueprint, guess_node(blueprint), tensor->size,
                                times_width(blueprint, tensor->size, tensor));
}

void fit_hidden_fields(Blueprint *blueprint, Piece *tensor)
{
    Piece *record = tensor->kind == PIECE_RECORD
                        ? tensor
                        : element_piece(blueprint, elements_of(blueprint, tensor, NULL), 0);
    if (!record || record->kind != PIECE_RECORD ||
        class_of(blueprint->unit, record->type) == CLASS_TENSOR)
        return;
    add_fields(blueprint, record, record->type);
    EACH (field, record->children)
        fit_to_shape(blueprint, *field, tensor->tensor);
}
