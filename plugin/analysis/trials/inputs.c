/* The values that a call gives its inputs, and what depends on them. */
#include <assert.h>
#include <string.h>

#include "analysis/trials/memory.h"

enum { SUBJECTS_APART = 31 };

void copy_call(Call *to, const Call *from)
{
    memcpy(to, from, offsetof(Call, values) + from->count * sizeof *from->values);
}

void choose_value(Memory *memory, const Input *input, int64_t value)
{
    assert(input->number < MOST_INPUTS);
    Call *call = memory->call;
    while (call->count <= input->number)
        call->values[call->count++] = NOT_CHOSEN;
    call->values[input->number] = value;
}

/* Sizes are small and not 0, and an element is a likely index. A real is half its number. */
static int64_t usual_value(const Input *input, uint64_t seed)
{
    const uint64_t key[] = {seed, input->number};
    uint64_t dice = hash_bytes(key, sizeof key) >> 16;
    switch (input->type.category) {
    case TYPE_POINTER: return 1;
    case TYPE_BOOL: return (int64_t)(dice % 2);
    case TYPE_REAL: return input->object->is_data ? (int64_t)(dice % 4) : 2;
    default:
        return input->object->is_data ? seed % 2 && dice % 2 : (int64_t)(1 + dice % (2 + seed % 2));
    }
}

int64_t chosen_value(Memory *memory, const Input *input)
{
    Call *call = memory->call;
    if (input->number < call->count && call->values[input->number] != NOT_CHOSEN)
        return call->values[input->number];
    int64_t value = 0;
    if (!call->guidance || !input->formula ||
        !call->guidance->value_of(call->guidance, input->formula, &value))
        value = usual_value(input, call->seed);
    choose_value(memory, input, value);
    return value;
}

Input *input_at(Memory *memory, Object *object, int64_t index, Scalar type)
{
    index = (index % DISTINCT_ELEMENTS + DISTINCT_ELEMENTS) % DISTINCT_ELEMENTS;
    if (object->inputs[index] || memory->inputs.count == MOST_INPUTS)
        return object->inputs[index];
    Algebra *algebra = memory->assumptions->algebra;
    Input *input = object->inputs[index] = NEW(memory->arena, Input);
    *input = (Input){.number = memory->inputs.count, .object = object, .type = type};
    PUSH(memory->arena, memory->inputs, input);
    if (!object->address)
        return input;
    int64_t stride = type.bits ? type.bits : -(int64_t)type.category;
    bool is_param = !object->parent && object->address->type.category != TYPE_STRUCT;
    input->formula = is_param
                         ? object->address
                         : symbolic_load(algebra,
                                         symbolic_index(algebra, object->address,
                                                        symbolic_constant(algebra, index), stride),
                                         type);
    return input;
}

InputSet bit_of_input(Memory *memory, Input *input)
{
    for (size_t i = 0; !input->bit && input->object->is_data && i < DISTINCT_ELEMENTS; i++)
        input->bit = input->object->inputs[i] ? input->object->inputs[i]->bit : 0;
    if (!input->bit) {
        size_t place = memory->bits_given++ % COUNT(memory->by_bit);
        input->bit = (InputSet)1 << place;
        memory->by_bit[place] = memory->by_bit[place] ? memory->by_bit[place] : input;
    }
    return input->bit;
}

static Object *target_of(Memory *memory, Input *input)
{
    if (!input->target) {
        input->target = NEW(memory->arena, Object);
        *input->target =
            (Object){.parent = input->object, .initial = input->target, .address = input->formula};
    }
    return in_this_run(memory, input->target);
}

Concrete value_of_input(Memory *memory, Input *input, Scalar type)
{
    int64_t chosen = chosen_value(memory, input);
    Concrete value = {.kind = CONCRETE_INTEGER, .origin = (uint16_t)(input->number + 1)};
    if (type.category == TYPE_POINTER && (chosen || input->is_never_null)) {
        value.kind = CONCRETE_POINTER;
        value.object = target_of(memory, input);
    } else if (type.category == TYPE_REAL) {
        value.kind = CONCRETE_REAL;
        value.real = (double)chosen / 2;
    } else {
        value.integer = wrapped(chosen, type);
    }
    return value;
}

Input *origin_of(const Memory *memory, Concrete value)
{
    return value.origin ? memory->inputs.items[value.origin - 1] : NULL;
}

/* ---- Doubts --------------------------------------------------------------------------------- */

size_t subject_of_object(const Object *object)
{
    while (object && !object->subject)
        object = object->parent;
    return object ? object->subject - 1 : NO_SUBJECT;
}

Object *tensor_of(Object *object)
{
    while (object && !object->is_tensor)
        object = object->parent;
    return object;
}

Doubts doubts_of_subject(size_t subject, bool of_elements)
{
    return subject == NO_SUBJECT ? WORLD_DOUBT
                                 : (Doubts)1 << (subject % SUBJECTS_APART * 2 + of_elements);
}

static Doubts doubts_of_input(const Input *input)
{
    return doubts_of_subject(subject_of_object(input->object),
                             input->object->is_data || input->type.category == TYPE_REAL);
}

Doubts doubts_of_inputs(const Memory *memory, InputSet inputs)
{
    Doubts doubts = 0;
    if (memory->bits_given > COUNT(memory->by_bit)) {
        EACH (input, memory->inputs)
            doubts |= (*input)->bit & inputs ? doubts_of_input(*input) : 0;
        return doubts;
    }
    for (; inputs; inputs &= inputs - 1)
        doubts |= doubts_of_input(memory->by_bit[__builtin_ctzll(inputs)]);
    return doubts;
}

Doubts doubts_of(const Memory *memory, Concrete value)
{
    return value.kind == CONCRETE_NOTHING   ? ALL_DOUBTS
           : value.kind == CONCRETE_UNKNOWN ? value.doubts
                                            : doubts_of_inputs(memory, value.inputs);
}

static Doubts doubts_within(Memory *memory, Object *object, unsigned depth)
{
    enum { DEEPEST = 4 };
    size_t subject = subject_of_object(object->initial);
    Doubts doubts = in_this_run(memory, object)->garbled == ALL_DOUBTS ? 0 : object->garbled;
    if (subject != NO_SUBJECT)
        return doubts | (object->initial->is_data ? doubts_of_subject(subject, true)
                                                  : memory->reachable[subject]);
    if (object->visit == memory->visit)
        return 0;
    object->visit = memory->visit;
    if (depth == DEEPEST)
        return ALL_DOUBTS;
    for (Concrete *cell = object->cells; cell && cell < object->cells + object->cell_count; cell++)
        doubts |= cell->kind == CONCRETE_POINTER   ? doubts_within(memory, cell->object, depth + 1)
                  : cell->kind == CONCRETE_NOTHING ? 0
                                                   : doubts_of(memory, *cell);
    for (Object *child = object->first_child; child; child = child->sibling)
        doubts |= doubts_within(memory, child, depth + 1);
    return doubts;
}

Doubts doubts_behind(Memory *memory, Concrete value)
{
    memory->visit++;
    return doubts_of(memory, value) |
           (value.kind == CONCRETE_POINTER ? doubts_within(memory, value.object, 0) : 0);
}
