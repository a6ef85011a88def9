/* The checks of tensors that are seen through a user's view, or only in part. */
#include "cop_internal.h"

static const cop_tensor *view_in(cop_room_ *room, cop_adapter_ adapter, const void *tensor)
{
    static const cop_tensor zeroed;
    if (!tensor)
        return NULL;
    room->tensor = zeroed;
    adapter(tensor, &room->tensor, &room->scratch);
    return &room->tensor;
}

int32_t cop_check_own_(const cop_profile *profile, cop_kind_ kind, cop_adapter_ adapter,
                       const volatile void *tensor)
{
    cop_room_ room;
    return cop_check_view_(profile, kind, view_in(&room, adapter, cop_unqualified(tensor)), -1);
}

cop_value_ cop_view_in_(cop_room_ *room, cop_adapter_ adapter, cop_value_ tensor)
{
    if (tensor.state || !adapter || !tensor.pointer)
        return tensor;
    room->handle = tensor.pointer;
    return COP_POINTER(
        view_in(room, adapter,
                tensor.layout == COP_AS_HANDLE_ ? (const void *)&room->handle : tensor.pointer));
}

typedef struct {
    uint32_t front, back, max_rank;
    bool is_inverted;
    int64_t stand_in; /* a dim that passes */
} unset_dims;

static cop_int_list with_stand_ins(cop_buffer_ *buffer, cop_int_list shape, const unset_dims *unset)
{
    if (!shape.data || shape.size > COP_MAX_RANK || shape.size > unset->max_rank)
        return shape;
    for (size_t i = 0; i < shape.size; i++) {
        bool has_bit = (unset->front >> i | unset->back >> (shape.size - 1 - i)) & 1;
        buffer->items[i] = has_bit != unset->is_inverted ? unset->stand_in : shape.data[i];
    }
    shape.data = buffer->items;
    return shape;
}

int32_t cop_check_partly_(const cop_profile *profile, cop_kind_ kind, int64_t index,
                          cop_adapter_ adapter, cop_value_ tensor, uint32_t fields, uint32_t front,
                          uint32_t back)
{
    const unset_dims unset = {front, back, profile->max_rank, (fields & COP_OTHER_DIMS_) != 0,
                              profile->min_dim > 1 ? profile->min_dim : 1};
    cop_profile lenient = *profile;
    cop_buffer_ shape, ori_shape;
    cop_room_ room;
    cop_tensor seen = cop_make_tensor(COP_DTYPE_ABSENT, COP_FORMAT_ABSENT, NULL, 1);
    const cop_tensor *given = COP_TENSOR_IN_(cop_view_in_(&room, adapter, tensor));
    if (tensor.state || !given)
        return tensor.state ? 0 : cop_check_null_(kind, index);

    /* What is unset is not even copied. */
    lenient.required_fields &= ~fields;
    if (!(fields & COP_FIELD_SHAPE)) {
        seen.shape = with_stand_ins(&shape, given->shape, &unset);
        seen.ori_shape = with_stand_ins(&ori_shape, given->ori_shape, &unset);
        seen.range = given->range;
    }
    if (!(fields & COP_FIELD_FORMAT)) {
        seen.format = given->format;
        seen.ori_format = given->ori_format;
    }
    if (!(fields & COP_FIELD_DTYPE))
        seen.dtype = given->dtype;
    return cop_check_view_(&lenient, kind, &seen, index);
}
