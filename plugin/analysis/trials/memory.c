/* Objects, and what their cells hold. */
#include "analysis/trials/memory.h"

#include <assert.h>
#include <string.h>

/* What is written further into an object is not kept. */
enum { MOST_CELLS = 4096 };

void memory_open(Memory *memory)
{
    const Assumptions *assumptions = memory->assumptions;
    const Contract *contract = assumptions->contract;
    memory->params = NEW_ARRAY(memory->arena, Object *, contract->params.count + 1);
    memory->reachable = NEW_ARRAY(memory->arena, Doubts, subject_count(contract) + 1);
    for (size_t i = 0; i < contract->params.count; i++) {
        Object *param = memory->params[i] = NEW(memory->arena, Object);
        *param = (Object){
            .initial = param, .address = assumptions->follower.params[i], .subject = i + 1};
    }
    for (size_t i = 0; i < subject_count(contract); i++) {
        const Symbolic *value = assumptions->subjects[i].value;
        memory->reachable[i] |= doubts_of_subject(i, false) | doubts_of_subject(i, true);
        for (size_t param = 0;
             value && i >= contract->params.count && param < contract->params.count; param++)
            memory->reachable[param] |=
                value->dependencies.params[param % TRACKED_PARAMS] ? memory->reachable[i] : 0;
    }
}

void memory_reset(Memory *memory)
{
    arena_free(&memory->scratch);
    memory->run++;
}

static void empty(Object *object)
{
    object->cells = NULL;
    object->cell_count = 0;
    object->garbled = 0;
    object->is_zeroed = false;
}

Object *in_this_run(Memory *memory, Object *object)
{
    if (object->run != memory->run) {
        empty(object);
        object->run = memory->run;
        object->initial = object;
        object->region = NULL;
        object->element = (Scalar){.category = TYPE_OTHER};
        object->is_changed = false;
    }
    return object;
}

Object *new_object(Memory *memory)
{
    Object *object = NEW(&memory->scratch, Object);
    object->run = memory->run;
    object->garbled = ALL_DOUBTS;
    return object;
}

static Object *child_of(Memory *memory, Object *owner, const char *name, int64_t index)
{
    for (Object *child = owner->first_child; child; child = child->sibling) {
        if (name ? child->name && *child->name == *name && equal(child->name, name)
                 : !child->name && child->index == index)
            return in_this_run(memory, child);
    }
    Algebra *algebra = memory->assumptions->algebra;
    Object *child = NEW(owner->address ? memory->arena : &memory->scratch, Object);
    *child = (Object){.parent = owner,
                      .sibling = owner->first_child,
                      .name = name,
                      .index = index,
                      .run = memory->run,
                      .garbled = owner->garbled,
                      .is_zeroed = owner->is_zeroed};
    owner->first_child = child;
    if (owner->address)
        child->address =
            name ? symbolic_field(algebra, owner->address, name)
                 : symbolic_index(algebra, owner->address, symbolic_constant(algebra, index),
                                  -(int64_t)TYPE_STRUCT);
    if (owner->initial)
        child->initial =
            owner->initial == owner ? child : child_of(memory, owner->initial, name, index);
    return child;
}

Object *struct_at(Memory *memory, Object *object, int64_t offset)
{
    enum { MOST_STRUCTS = 64 };
    int64_t index = offset / NOMINAL_SIZE;
    if (offset % NOMINAL_SIZE != 0 || index < 0 || index >= MOST_STRUCTS)
        return NULL;
    return index == 0 ? object : child_of(memory, object, NULL, index);
}

Object *field_of(Memory *memory, Object *owner, const char *name)
{
    return child_of(memory, owner, name, 0);
}

/* A field of a tensor that neither its layout nor a clause shows, such as a stride or a count, is
 * tied to the shape in some way that is not known. */
static bool is_hidden(Object *object)
{
    return !object->is_shown && tensor_of(object);
}

static Concrete first_value(Memory *memory, Object *object, int64_t index, Scalar type)
{
    if (object->garbled)
        return concrete_unknown(object->garbled);
    if (object->is_zeroed)
        return type.category == TYPE_REAL ? (Concrete){.kind = CONCRETE_REAL}
                                          : concrete_integer(0, 0);
    Object *initial = object->initial;
    bool can_be_input =
        initial && (type.category == TYPE_POINTER || width_of(type) != NOMINAL_SIZE);
    Input *input =
        can_be_input && !is_hidden(initial) ? input_at(memory, initial, index, type) : NULL;
    if (!input) {
        Concrete unknown = concrete_unknown(
            doubts_of_subject(subject_of_object(initial), initial && initial->is_data));
        unknown.is_hidden_field =
            can_be_input && is_hidden(initial) && type.category == TYPE_INTEGER;
        return unknown;
    }
    Concrete value = value_of_input(memory, input, type);
    value.inputs = value.kind == CONCRETE_POINTER ? 0 : bit_of_input(memory, input);
    return value;
}

/* A cell that is read as another type than it was written with is not known. */
Concrete read_cell(Memory *memory, Object *object, int64_t offset, Scalar type)
{
    int64_t width = width_of(type), index = offset / width;
    if (object->record)
        return concrete_unknown(ALL_DOUBTS);
    if (object->cell_count > 0 && (width != width_of(object->element) || offset % width != 0))
        return concrete_unknown(doubts_behind(memory, pointer_to(object)));
    if ((uint64_t)index >= object->cell_count || object->cells[index].kind == CONCRETE_NOTHING)
        return first_value(memory, object, index, type);
    Concrete value = object->cells[index];
    if (value.kind != CONCRETE_UNKNOWN &&
        (value.kind == CONCRETE_REAL) != (type.category == TYPE_REAL))
        return concrete_unknown(doubts_of(memory, value));
    value.integer = value.kind == CONCRETE_INTEGER ? wrapped(value.integer, type) : value.integer;
    return value;
}

static void note_change(Memory *memory, Object *object)
{
    Object *tensor = object->is_data ? NULL : tensor_of(object);
    if (tensor)
        in_this_run(memory, tensor)->is_changed = true;
}

void write_cell(Memory *memory, Object *object, int64_t offset, Scalar type, Concrete value)
{
    int64_t width = width_of(type), index = offset / width;
    assert(object->run == memory->run);
    bool is_other_width =
        object->element.category != TYPE_OTHER && width != width_of(object->element);
    note_change(memory, object);
    if (object->record) {
        garble(memory, object, ALL_DOUBTS);
        return;
    }
    if (is_other_width || offset % width != 0 || index < 0 || index >= MOST_CELLS ||
        type.category == TYPE_OTHER) {
        Doubts doubts = doubts_of(memory, value) | doubts_behind(memory, pointer_to(object));
        empty(object);
        object->garbled = doubts ? doubts : WORLD_DOUBT;
        return;
    }
    if ((size_t)index >= object->cell_count) {
        size_t count = index == 0 ? 1 : 2 * (size_t)index + 2;
        Concrete *cells = NEW_ARRAY(&memory->scratch, Concrete, count);
        if (object->cells)
            memcpy(cells, object->cells, object->cell_count * sizeof *cells);
        object->cells = cells;
        object->cell_count = count;
    }
    object->element = type;
    object->cells[index] = value;
}

void zero_object(Memory *memory, Object *object)
{
    empty(in_this_run(memory, object));
    object->is_zeroed = true;
    note_change(memory, object);
    for (Object *child = object->first_child; child; child = child->sibling)
        zero_object(memory, child);
}

static bool is_within(const Object *inner, const Object *outer)
{
    while (inner && inner != outer)
        inner = inner->parent;
    return inner != NULL;
}

void copy_object(Memory *memory, Object *to, Object *from)
{
    if (to == from)
        return;
    if (is_within(to, from) || is_within(from, to)) {
        garble(memory, to, ALL_DOUBTS);
        return;
    }
    note_change(memory, to);
    to->initial = from->initial;
    to->garbled = from->garbled;
    to->is_zeroed = from->is_zeroed;
    to->element = from->element;
    to->cell_count = from->cell_count;
    to->cells = from->cells ? NEW_ARRAY(&memory->scratch, Concrete, from->cell_count) : NULL;
    if (from->cells)
        memcpy(to->cells, from->cells, from->cell_count * sizeof *to->cells);
    for (Object *child = from->first_child; child; child = child->sibling) {
        if (child->name)
            field_of(memory, to, child->name);
    }
    for (Object *child = to->first_child; child; child = child->sibling) {
        if (child->name)
            copy_object(memory, in_this_run(memory, child), field_of(memory, from, child->name));
    }
}

void garble(Memory *memory, Object *object, Doubts doubts)
{
    Concrete *cells = in_this_run(memory, object)->cells;
    size_t count = object->cell_count;
    doubts |= object->garbled == ALL_DOUBTS ? 0 : object->garbled;
    empty(object);
    if (object->is_data)
        doubts = doubts_of_subject(subject_of_object(object), true);
    object->garbled = doubts ? doubts : WORLD_DOUBT;
    note_change(memory, object);
    for (size_t i = 0; i < count; i++) {
        if (cells[i].kind == CONCRETE_POINTER)
            garble(memory, cells[i].object, doubts);
    }
    for (size_t i = 0; i < DISTINCT_ELEMENTS; i++) {
        if (object->inputs[i] && object->inputs[i]->target)
            garble(memory, object->inputs[i]->target, doubts);
    }
    for (Object *child = object->first_child; child; child = child->sibling)
        garble(memory, child, doubts);
}

bool is_seen_as(Object *object, const char *record)
{
    if (object->initial || !record)
        return true;
    bool is_same = object->cell_count == 0 && (!object->record || equal(object->record, record));
    object->record = record;
    return is_same;
}
