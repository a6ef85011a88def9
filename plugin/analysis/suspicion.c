#include "analysis/suspicion.h"

#include "analysis/condition.h"
#include "cop_internal.h"

#define DTYPE(name) COP_BIT(COP_DTYPE_##name)

/* The dtypes whose data may be used as a C type. Unsigned integers also serve as the bits of reals.
 */
static const struct {
    Scalar type;
    cop_dtype usual;
    uint64_t others;
} USES[] = {
    {{TYPE_REAL, 16, true}, COP_DTYPE_FLOAT16, DTYPE(BFLOAT16) | DTYPE(COMPLEX32)},
    {{TYPE_REAL, 32, false}, COP_DTYPE_FLOAT32, DTYPE(COMPLEX64)},
    {{TYPE_REAL, 64, false}, COP_DTYPE_FLOAT64, DTYPE(DOUBLE) | DTYPE(COMPLEX128)},
    {{TYPE_INTEGER, 16, true}, COP_DTYPE_INT16, DTYPE(UINT16) | DTYPE(FLOAT16) | DTYPE(BFLOAT16)},
    {{TYPE_INTEGER, 16, false}, COP_DTYPE_UINT16, DTYPE(INT16) | DTYPE(FLOAT16) | DTYPE(BFLOAT16)},
    {{TYPE_INTEGER, 32, true}, COP_DTYPE_INT32, DTYPE(UINT32)},
    {{TYPE_INTEGER, 32, false}, COP_DTYPE_UINT32, DTYPE(INT32) | DTYPE(FLOAT32)},
    {{TYPE_INTEGER, 64, true}, COP_DTYPE_INT64, DTYPE(UINT64)},
    {{TYPE_INTEGER, 64, false}, COP_DTYPE_UINT64, DTYPE(INT64) | DTYPE(FLOAT64) | DTYPE(DOUBLE)},
};

static bool may_be(const Symbolic *value, const Symbolic *wanted)
{
    return value == wanted || (value->kind == SYMBOLIC_CHOICE &&
                               (may_be(value->left, wanted) || may_be(value->right, wanted)));
}

static bool is_tensor_of(Promises *promises, size_t index, const Symbolic *pointer)
{
    const ParamContract *subject = subject_at(promises->contract, index);
    if (!kind_is_tensor(subject->kind) || subject->kind->presence != PRESENCE_DYNAMIC)
        return kind_is_tensor(subject->kind) && may_be(promises->subjects[index], pointer);
    List list = list_of_subject(promises, index);
    if (list.element->category != TYPE_POINTER)
        return index_in(promises->algebra, list.address, pointer) != NULL;
    return pointer->kind == SYMBOLIC_LOAD &&
           index_in(promises->algebra, list.address, pointer->left);
}

/* Finds the tensor that an address is reached through. */
static bool find_tensor(Promises *promises, const Symbolic *address, Suspicion *suspicion,
                        Layout *layout)
{
    for (const Symbolic *step = address; step; step = step->left) {
        for (size_t i = 0; i < subject_count(promises->contract); i++) {
            if (!is_tensor_of(promises, i, step))
                continue;
            suspicion->fault.subject = i;
            suspicion->fault.is_of_element =
                subject_at(promises->contract, i)->kind->presence == PRESENCE_DYNAMIC;
            suspicion->tensor = step;
            *layout = layout_at(promises->unit, tensor_type_of(promises, i), step);
            return true;
        }
    }
    return false;
}

static const ParamContract *subject_in(const Promises *promises, const Suspicion *suspicion)
{
    return subject_at(promises->contract, suspicion->fault.subject);
}

static bool suspect_zero(Promises *promises, const Symbolic *value, Suspicion *suspicion)
{
    suspicion->value = value;
    suspicion->when =
        compared(promises, value, OPERATOR_EQUAL, symbolic_constant(promises->algebra, 0));
    suspicion->fault.used = spelt(promises, value);
    return true;
}

static bool suspect_null(Promises *promises, const Symbolic *pointer, Suspicion *suspicion)
{
    for (size_t i = 0; i < subject_count(promises->contract); i++) {
        const ParamContract *subject = subject_at(promises->contract, i);
        suspicion->fault.subject = i;
        suspicion->fault.is_of_element = subject->is_nullable;
        if (subject->is_nullable ? is_tensor_of(promises, i, pointer)
                                 : subject->kind->presence == PRESENCE_OPTION &&
                                       subject->kind->family != FAMILY_UNCHECKED &&
                                       may_be(promises->subjects[i], pointer))
            return suspect_zero(promises, pointer, suspicion);
    }
    return false;
}

static bool suspect_index(Promises *promises, const Symbolic *index, const Symbolic *size,
                          Suspicion *suspicion)
{
    if (!index || !size || index->is_opaque || size->is_opaque ||
        sources_overlap(&size->sources, &suspicion->fault.event->written))
        return false;
    suspicion->value = index;
    suspicion->size = size;
    suspicion->when =
        either(promises->algebra,
               compared(promises, index, OPERATOR_LESS, symbolic_constant(promises->algebra, 0)),
               compared(promises, index, OPERATOR_GREATER_EQUAL, size));
    suspicion->fault.used = spelt(promises, index);
    return true;
}

static bool suspect_bounds(Promises *promises, const Symbolic *address, Suspicion *suspicion)
{
    Layout layout;
    if (find_tensor(promises, address, suspicion, &layout) &&
        !(subject_in(promises, suspicion)->unset.fields & COP_FIELD_SHAPE)) {
        suspicion->fault.is_of_shape = true;
        if (suspect_index(promises, axis_at(promises->algebra, &layout, address), layout.rank,
                          suspicion))
            return true;
    }
    *suspicion = (Suspicion){.fault.event = suspicion->fault.event};
    for (size_t i = 0; i < subject_count(promises->contract); i++) {
        List list = list_of_subject(promises, i);
        const Symbolic *index = NULL;
        for (const Symbolic *step = address;
             list.size && !index && step && base_of(step) == base_of(address); step = step->left)
            index = index_in(promises->algebra, list.address, step);
        suspicion->fault.subject = i;
        if (index && suspect_index(promises, index, list.size, suspicion)) {
            suspicion->when =
                both(promises->algebra, suspicion->when,
                     subject_in(promises, suspicion)->kind->presence == PRESENCE_OPTION
                         ? symbolic_truth(promises->algebra, promises->subjects[i])
                         : ALWAYS);
            return true;
        }
    }
    return false;
}

/* The fields of a struct of options count as attributes. */
static bool suspect_divisor(Promises *promises, const Symbolic *divisor, Suspicion *suspicion)
{
    Layout layout;
    if (divisor->kind == SYMBOLIC_LOAD &&
        find_tensor(promises, divisor->left, suspicion, &layout)) {
        suspicion->fault.is_of_shape = true;
        return promises->profile.min_dim < 1 && !has_unset(subject_in(promises, suspicion)) &&
               axis_at(promises->algebra, &layout, divisor->left) &&
               suspect_zero(promises, divisor, suspicion);
    }
    for (size_t i = subject_count(promises->contract); i-- > 0;) {
        Family family = subject_at(promises->contract, i)->kind->family;
        List list = list_of_subject(promises, i);
        const Symbolic *owner = list.size ? list.address : promises->subjects[i];
        suspicion->fault.subject = i;
        suspicion->fault.is_of_element = list.size != NULL;
        bool is_within = divisor->kind == SYMBOLIC_LOAD && base_of(divisor->left) == owner;
        if (family == FAMILY_POINTER ? is_within && divisor->left->kind == SYMBOLIC_FIELD
                                     : (family == FAMILY_INT || family == FAMILY_LIST_INT) &&
                                           (is_within || divisor == owner))
            return suspect_zero(promises, divisor, suspicion);
    }
    return false;
}

static bool is_in_data(Promises *promises, const Layout *layout, const Symbolic *address)
{
    return layout->data && layout->data->root >= 0 &&
           (base_of(address) == layout->data || index_in(promises->algebra, layout->data, address));
}

static bool suspect_write(Promises *promises, const Symbolic *address, Suspicion *suspicion)
{
    Layout layout;
    if (!find_tensor(promises, address, suspicion, &layout) ||
        subject_in(promises, suspicion)->kind->family != FAMILY_INPUT)
        return false;
    bool is_data = is_in_data(promises, &layout, address);
    suspicion->when = ALWAYS;
    suspicion->focus = suspicion->tensor->sources;
    suspicion->fault.used = is_data ? "data" : "descriptor";
    return is_data || base_of(address) == base_of(suspicion->tensor) ||
           axis_at(promises->algebra, &layout, address);
}

static bool suspect_dtype(Promises *promises, const Event *event, Suspicion *suspicion)
{
    Layout layout;
    size_t use = 0;
    while (use < COUNT(USES) && (USES[use].type.category != event->type.category ||
                                 USES[use].type.bits != event->type.bits ||
                                 USES[use].type.is_signed != event->type.is_signed))
        use++;
    if (use == COUNT(USES) || event->subject->kind == SYMBOLIC_FIELD ||
        !find_tensor(promises, event->subject, suspicion, &layout))
        return false;
    if (!layout.dtype || !is_in_data(promises, &layout, event->subject) ||
        subject_in(promises, suspicion)->unset.fields & COP_FIELD_DTYPE ||
        sources_overlap(&layout.dtype->sources, &event->written))
        return false;
    uint64_t wrong = promises->profile.dtypes & COP_NAMED_DTYPES &
                     ~(COP_BIT(USES[use].usual) | USES[use].others);
    suspicion->value = layout.dtype;
    suspicion->when = NEVER;
    suspicion->fault.used = cop_dtype_name(USES[use].usual);
    for (int64_t dtype = COP_DTYPE_OTHER; dtype > 0; dtype--) {
        if (wrong >> dtype & 1)
            suspicion->when = either(promises->algebra,
                                     compared(promises, layout.dtype, OPERATOR_EQUAL,
                                              symbolic_constant(promises->algebra, dtype)),
                                     suspicion->when);
    }
    return true;
}

/* A field that the view hides, such as a layout, may imply a rank or a dtype. So nothing is
 * concluded from a path that needs it to have a certain value. */
static const Condition *hidden_fields_are_unusual(Promises *promises, const Suspicion *suspicion)
{
    Algebra *algebra = promises->algebra;
    Layout layout = layout_at(promises->unit, tensor_type_of(promises, suspicion->fault.subject),
                              suspicion->tensor);
    const Symbolic *shown[] = {layout.rank, layout.dtype, layout.format};
    Symbolics atoms = atoms_of(algebra, suspicion->fault.event->when);
    const Condition *unusual = ALWAYS;
    EACH (each, atoms) {
        const Symbolic *atom = *each, *field = atom->left;
        bool is_hidden = atom->op == OPERATOR_EQUAL && atom->right->kind == SYMBOLIC_CONSTANT &&
                         field->kind == SYMBOLIC_LOAD && field->type.category == TYPE_INTEGER &&
                         field->left->kind == SYMBOLIC_FIELD &&
                         base_of(field->left) == suspicion->tensor &&
                         !axis_at(algebra, &layout, field->left);
        for (size_t i = 0; i < COUNT(shown); i++)
            is_hidden =
                is_hidden && !(shown[i] && sources_overlap(&shown[i]->sources, &field->sources));
        unusual =
            is_hidden ? choose(algebra, condition_of_atom(algebra, atom), NEVER, unusual) : unusual;
    }
    return unusual;
}

static bool suspect_by_kind(Promises *promises, FaultKind kind, const Event *event,
                            Suspicion *suspicion)
{
    EventKind what = event->kind;
    switch (kind) {
    case FAULT_NULL:
        return (what == EVENT_FOLLOW || what == EVENT_REQUIRE) &&
               suspect_null(promises, event->subject, suspicion);
    case FAULT_BOUNDS:
        return what == EVENT_READ && event->type.category != TYPE_VOID &&
               suspect_bounds(promises, event->subject, suspicion);
    case FAULT_DIVISOR:
        return what == EVENT_DIVIDE && !event->subject->is_opaque &&
               suspect_divisor(promises, event->subject, suspicion);
    case FAULT_WRITE:
        return (what == EVENT_WRITE || what == EVENT_OUTPUT) &&
               suspect_write(promises, event->subject, suspicion);
    default:
        return (what == EVENT_READ || what == EVENT_WRITE) &&
               suspect_dtype(promises, event, suspicion);
    }
}

bool suspect(Promises *promises, FaultKind kind, const Event *event, Suspicion *suspicion)
{
    *suspicion = (Suspicion){.fault.event = event};
    if (event->is_muted || !suspect_by_kind(promises, kind, event, suspicion))
        return false;
    Sources tested = sources_of(promises->algebra, suspicion->when);
    sources_add(&suspicion->focus, &tested);
    if (suspicion->tensor && (kind == FAULT_BOUNDS || kind == FAULT_DTYPE))
        suspicion->when = both(promises->algebra, suspicion->when,
                               hidden_fields_are_unusual(promises, suspicion));
    return suspicion->when != NEVER;
}
