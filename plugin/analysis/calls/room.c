#include "analysis/calls/room.h"

/* What is left of an object, in its innermost elements. So a row reaches to the end of its matrix.
 */
typedef struct {
    const Type *element; /* NULL if nothing is known */
    int64_t count;
} Room;

static Room room_behind(Unit *unit, Node *pointer);

static Room room_of(const Type *type)
{
    Room room = {type, 1};
    for (; room.element->is_array; room.element = room.element->target) {
        if (__builtin_mul_overflow(room.count, room.element->array_size, &room.count))
            return (Room){0};
    }
    return room.count > 0 ? room : (Room){0};
}

/* So many of one type, counted in another; negative if their sizes are not known. */
static int64_t counted_in(Room room, const Type *wanted)
{
    int64_t size = wanted->category == TYPE_VOID ? 1 : (int64_t)type_size(wanted), bytes = 0;
    if (room.element && types_are_alike(room.element, wanted))
        return room.count;
    return room.element && size > 0 && type_size(room.element) > 0 &&
                   !__builtin_mul_overflow(room.count, type_size(room.element), &bytes)
               ? bytes / size
               : -1;
}

static Room moved(Unit *unit, Node *pointer, Node *offset)
{
    const Type *target = node_typed(unit, pointer)->type->target;
    Room room = room_behind(unit, pointer), step = target ? room_of(target) : (Room){0};
    if (!room.element || !step.element || !node_typed(unit, offset)->is_constant ||
        offset->integer > INT32_MAX ||
        __builtin_mul_overflow(step.count, offset->integer, &step.count))
        return (Room){0};
    int64_t passed = counted_in(step, room.element);
    return passed < 0 ? (Room){0}
                      : (Room){room.element, passed < room.count ? room.count - passed : 0};
}

/* An array of one that ends a struct is an old way to write one of any size. */
static Room room_at(Unit *unit, Node *object)
{
    object = node_bare(unit, object);
    if (object->kind == NODE_INDEX)
        return moved(unit, object->lhs, object->rhs);
    const Variable *variable = object->kind == NODE_NAME ? object->variable : NULL;
    bool is_own = variable && (variable->is_automatic || variable->type->is_array) &&
                  !(variable->param && (unit->is_cxx || variable->type->is_array));
    return is_own || object->kind == NODE_LITERAL ||
                   (object->kind == NODE_MEMBER && object->type->array_size > 1)
               ? room_of(object->type)
               : (Room){0};
}

static Room room_behind(Unit *unit, Node *pointer)
{
    pointer = node_bare(unit, pointer);
    if (pointer->kind == NODE_UNARY && pointer->op == OPERATOR_ADDRESS)
        return room_at(unit, pointer->operand);
    if (pointer->kind == NODE_BINARY && pointer->op == OPERATOR_ADD)
        return node_typed(unit, pointer->lhs)->type->category == TYPE_POINTER
                   ? moved(unit, pointer->lhs, pointer->rhs)
                   : moved(unit, pointer->rhs, pointer->lhs);
    return pointer->type->is_array ? room_at(unit, pointer) : (Room){0};
}

int64_t visible_room(Unit *unit, Node *argument, const Type *element)
{
    return counted_in(room_behind(unit, argument), element);
}
