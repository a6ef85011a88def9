/* Says in words what a call passes, as far as its run has cared. */
#include <inttypes.h>

#include "analysis/trials/clause_text.h"
#include "analysis/trials/trials.h"

enum { MOST_ITEMS = 16 };

static const char *value_text(Arena *arena, Memory *memory, Input *input)
{
    Concrete value = value_of_input(memory, input, input->type);
    return value.kind == CONCRETE_REAL         ? format_string(arena, "%g", value.real)
           : input->type.category == TYPE_BOOL ? (value.integer ? "true" : "false")
                                               : format_string(arena, "%" PRId64, value.integer);
}

/* An element that the run has not read may be anything. */
static const char *elements_text(Arena *arena, Memory *memory, const Object *object, int64_t count)
{
    Strings items = {0};
    for (int64_t i = 0; i < count && i < DISTINCT_ELEMENTS; i++)
        PUSH(arena, items, object->inputs[i] ? value_text(arena, memory, object->inputs[i]) : "_");
    return format_string(arena, "{%s%s}", join_strings(arena, &items, ", "),
                         count > DISTINCT_ELEMENTS ? ", ..." : "");
}

static bool has_telling_elements(const Machine *machine, const Object *object, const Mishap *mishap)
{
    for (size_t i = 0; object && i < DISTINCT_ELEMENTS; i++) {
        const Input *input = object->inputs[i];
        if (input && input->bit & (input->type.category == TYPE_REAL ? mishap->inputs
                                                                     : machine->outcome.relevant))
            return true;
    }
    return false;
}

static Concrete value_of_part(Memory *memory, const Symbolic *formula)
{
    return formula ? formula_value(&(Reading){.memory = memory}, formula) : (Concrete){0};
}

static const char *tensor_text(Arena *arena, Machine *machine, size_t subject,
                               const Symbolic *tensor, const Mishap *mishap)
{
    Memory *memory = &machine->memory;
    if (!value_of_part(memory, tensor).object)
        return "NULL";
    const Layout *layout = layout_of_tensor(machine, subject, tensor);
    Concrete rank = value_of_part(memory, layout->rank),
             dtype = value_of_part(memory, layout->dtype);
    const Object *data = value_of_part(memory, layout->data).object;
    const char *name = dtype.kind == CONCRETE_INTEGER && dtype.integer != COP_DTYPE_OTHER
                           ? cop_dtype_name((cop_dtype)dtype.integer)
                           : NULL;
    Strings dims = {0};
    for (size_t axis = 0; rank.kind == CONCRETE_INTEGER && axis < (size_t)rank.integer; axis++) {
        Concrete dim =
            value_of_part(memory, axis < layout->axes.count ? layout->axes.items[axis] : NULL);
        PUSH(arena, dims,
             dim.kind == CONCRETE_INTEGER ? format_string(arena, "%" PRId64, dim.integer) : "_");
    }
    bool is_unset =
        subject_at(memory->assumptions->contract, subject)->unset.fields & COP_FIELD_SHAPE;
    bool shows_data = data && data->region && has_telling_elements(machine, data, mishap);
    return format_string(arena, "%s[%s]%s%s", name ? name : "",
                         is_unset                        ? "unset"
                         : rank.kind == CONCRETE_INTEGER ? join_strings(arena, &dims, ", ")
                                                         : "...",
                         shows_data ? " " : "",
                         shows_data ? elements_text(arena, memory, data, data->region->count) : "");
}

static const char *list_text(Arena *arena, Machine *machine, size_t index, const Mishap *mishap)
{
    Memory *memory = &machine->memory;
    const ParamContract *subject = subject_at(memory->assumptions->contract, index);
    const ListFormula *list = &memory->assumptions->subjects[index].list;
    Algebra *algebra = memory->assumptions->algebra;
    const Object *object = value_of_part(memory, list->address).object;
    if (!object || !object->region || object->region->count < 0)
        return object ? NULL : "NULL";
    int64_t count = object->region->count;
    Strings tensors = {0};
    for (int64_t i = 0; holds_tensors(subject) && i < count && i < DISTINCT_ELEMENTS; i++)
        PUSH(arena, tensors,
             tensor_text(arena, machine, index,
                         item_formula(algebra, list, symbolic_constant(algebra, i)), mishap));
    if (holds_tensors(subject))
        return format_string(arena, "{%s}", join_strings(arena, &tensors, ", "));
    if (has_telling_elements(machine, object, mishap))
        return elements_text(arena, memory, object, count);
    return format_string(arena, "%" PRId64 " %s%s", count,
                         list->element->category == TYPE_VOID ? "byte" : "element",
                         plural((size_t)count));
}

/* Whether the text of a tensor or of a list has shown it. */
static bool is_shown_elsewhere(const Memory *memory, const Input *input)
{
    size_t index = subject_of_object(input->object);
    const ParamContract *subject = subject_at(memory->assumptions->contract, index);
    return input->object->region ||
           (memory->assumptions->subjects[index].list.size && !subject->fit.is_counted) ||
           (tensor_of(input->object) && input->object->is_of_layout);
}

const char *call_text(Trials *trials, Arena *arena, const Trial *trial)
{
    Machine *machine = &trials->machine;
    Memory *memory = &machine->memory;
    const Assumptions *assumptions = memory->assumptions;
    Strings items = {0};
    if (!replay(trials, trial, NULL))
        return NULL;
    for (size_t i = 0; i < subject_count(assumptions->contract); i++) {
        const ParamContract *subject = subject_at(assumptions->contract, i);
        const AssumedSubject *assumed = &assumptions->subjects[i];
        const char *text = assumed->list.size ? list_text(arena, machine, i, &trial->mishap)
                           : holds_tensors(subject) && assumed->value
                               ? tensor_text(arena, machine, i, assumed->value, &trial->mishap)
                           : may_be_absent(subject) &&
                                   value_of_part(memory, assumed->value).kind == CONCRETE_INTEGER
                               ? "NULL"
                               : NULL;
        if (text)
            PUSH(arena, items,
                 format_string(arena, "%s = %s", subject_name(assumptions->contract, i), text));
        for (size_t j = 0; j < memory->inputs.count && items.count < MOST_ITEMS; j++) {
            Input *input = memory->inputs.items[j];
            bool tells =
                input->bit & machine->outcome.relevant && input->type.category != TYPE_POINTER &&
                subject_of_object(input->object) == i && !is_shown_elsewhere(memory, input);
            const char *name = tells ? formula_in_words(assumptions, input->formula) : NULL;
            if (name)
                PUSH(arena, items,
                     format_string(arena, "%s = %s", name, value_text(arena, memory, input)));
        }
    }
    return items.count > 0 ? join_strings(arena, &items, ", ") : NULL;
}
