#include "analysis/faults/suspicion.h"

#include "analysis/contracts/dtypes.h"
#include "analysis/symbolic/condition.h"
#include "analysis/trials/clause_text.h"
#include "cop_internal.h"

static bool may_be(const Symbolic *value, const Symbolic *wanted)
{
    return value == wanted || (value->kind == SYMBOLIC_CHOICE &&
                               (may_be(value->left, wanted) || may_be(value->right, wanted)));
}

/* The index of the element at this address, or NULL. */
static const Symbolic *place_in(Assumptions *assumptions, size_t subject, const Symbolic *address)
{
    const Symbolic *array = assumptions->subjects[subject].list.address;
    return array ? index_in(assumptions->algebra, array, address) : NULL;
}

/* Also notes which element it is. */
static bool is_tensor_of(Assumptions *assumptions, size_t index, const Symbolic *pointer,
                         Suspicion *suspicion)
{
    const ParamContract *declared = subject_at(assumptions->contract, index);
    const AssumedSubject *subject = &assumptions->subjects[index];
    if (declared->kind->presence != PRESENCE_DYNAMIC)
        return holds_tensors(declared) && may_be(subject->value, pointer);
    bool has_pointers = subject->list.element && subject->list.element->category == TYPE_POINTER;
    suspicion->element = has_pointers && pointer->kind != SYMBOLIC_LOAD
                             ? NULL
                             : place_in(assumptions, index, has_pointers ? pointer->left : pointer);
    return suspicion->element != NULL;
}

/* Finds the tensor that an address is reached through. */
static bool find_tensor(Assumptions *assumptions, const Symbolic *address, Suspicion *suspicion,
                        Layout *layout)
{
    for (const Symbolic *step = address; step; step = step->left) {
        for (size_t i = 0; i < subject_count(assumptions->contract); i++) {
            if (!is_tensor_of(assumptions, i, step, suspicion))
                continue;
            suspicion->fault.topic.subject = i;
            suspicion->fault.is_of_element =
                subject_at(assumptions->contract, i)->kind->presence == PRESENCE_DYNAMIC;
            suspicion->tensor = step;
            *layout = layout_at(
                assumptions->unit,
                tensor_type_of(assumptions->unit, subject_at(assumptions->contract, i)), step);
            return true;
        }
    }
    return false;
}

static const ParamContract *subject_in(const Assumptions *assumptions, const Suspicion *suspicion)
{
    return subject_at(assumptions->contract, suspicion->fault.topic.subject);
}

static bool suspect_zero(Assumptions *assumptions, const Symbolic *value, Suspicion *suspicion)
{
    suspicion->value = value;
    suspicion->when = compared(assumptions->algebra, value, OPERATOR_EQUAL,
                               symbolic_constant(assumptions->algebra, 0));
    suspicion->fault.used = formula_in_words(assumptions, value);
    return true;
}

static bool suspect_null(Assumptions *assumptions, const Symbolic *pointer, Suspicion *suspicion)
{
    for (size_t i = 0; i < subject_count(assumptions->contract); i++) {
        const ParamContract *subject = subject_at(assumptions->contract, i);
        suspicion->fault.topic.subject = i;
        suspicion->fault.is_of_element = subject->is_nullable;
        if (subject->is_nullable ? is_tensor_of(assumptions, i, pointer, suspicion)
                                 : subject->kind->presence == PRESENCE_OPTION &&
                                       subject->kind->family != FAMILY_UNCHECKED &&
                                       may_be(assumptions->subjects[i].value, pointer))
            return suspect_zero(assumptions, pointer, suspicion);
    }
    return false;
}

static bool suspect_index(Assumptions *assumptions, const Symbolic *index, const Symbolic *size,
                          Suspicion *suspicion)
{
    if (!index || !size || index->is_opaque || size->is_opaque ||
        dependencies_overlap(&size->dependencies, &suspicion->event->written))
        return false;
    suspicion->value = index;
    suspicion->size = size;
    suspicion->when = bdd_or(assumptions->algebra,
                             compared(assumptions->algebra, index, OPERATOR_LESS,
                                      symbolic_constant(assumptions->algebra, 0)),
                             compared(assumptions->algebra, index, OPERATOR_GREATER_EQUAL, size));
    suspicion->fault.used = formula_in_words(assumptions, index);
    return true;
}

static bool suspect_bounds(Assumptions *assumptions, const Symbolic *address, Suspicion *suspicion)
{
    Layout layout;
    if (find_tensor(assumptions, address, suspicion, &layout) &&
        !(subject_in(assumptions, suspicion)->unset.fields & COP_FIELD_SHAPE)) {
        suspicion->fault.is_of_shape = true;
        if (suspect_index(assumptions, axis_at(assumptions->algebra, &layout, address), layout.rank,
                          suspicion))
            return true;
    }
    *suspicion = (Suspicion){.event = suspicion->event};
    for (size_t i = 0; i < subject_count(assumptions->contract); i++) {
        ListFormula list = assumptions->subjects[i].list;
        const Symbolic *index = NULL;
        for (const Symbolic *step = address;
             list.size && !index && step && base_of(step) == base_of(address); step = step->left)
            index = index_in(assumptions->algebra, list.address, step);
        suspicion->fault.topic.subject = i;
        if (index && !subject_at(assumptions->contract, i)->fit.is_buffer &&
            suspect_index(assumptions, index, list.size, suspicion)) {
            suspicion->when =
                bdd_and(assumptions->algebra, suspicion->when,
                        subject_in(assumptions, suspicion)->kind->presence == PRESENCE_OPTION
                            ? symbolic_truth(assumptions->algebra, assumptions->subjects[i].value)
                            : ALWAYS);
            return true;
        }
    }
    return false;
}

/* The fields of a struct of options count as attributes. */
static bool suspect_divisor(Assumptions *assumptions, const Symbolic *divisor, Suspicion *suspicion)
{
    Layout layout;
    if (divisor->kind == SYMBOLIC_LOAD &&
        find_tensor(assumptions, divisor->left, suspicion, &layout)) {
        suspicion->fault.is_of_shape = true;
        return !has_unset(subject_in(assumptions, suspicion)) &&
               axis_at(assumptions->algebra, &layout, divisor->left) &&
               suspect_zero(assumptions, divisor, suspicion);
    }
    for (size_t i = subject_count(assumptions->contract); i-- > 0;) {
        Family family = subject_at(assumptions->contract, i)->kind->family;
        ListFormula list = assumptions->subjects[i].list;
        const Symbolic *owner = list.size ? list.address : assumptions->subjects[i].value;
        suspicion->fault.topic.subject = i;
        suspicion->fault.is_of_element = list.size != NULL;
        suspicion->element =
            divisor->kind == SYMBOLIC_LOAD ? place_in(assumptions, i, divisor->left) : NULL;
        bool is_within = divisor->kind == SYMBOLIC_LOAD && base_of(divisor->left) == owner;
        if (family == FAMILY_POINTER ? is_within && divisor->left->kind == SYMBOLIC_FIELD
                                     : (family == FAMILY_INT || family == FAMILY_LIST_INT) &&
                                           (is_within || divisor == owner))
            return suspect_zero(assumptions, divisor, suspicion);
    }
    return false;
}

static bool is_in_data(Assumptions *assumptions, const Layout *layout, const Symbolic *address)
{
    return layout->data && layout->data->root >= 0 &&
           (base_of(address) == layout->data ||
            index_in(assumptions->algebra, layout->data, address));
}

static bool suspect_write(Assumptions *assumptions, const Symbolic *address, Suspicion *suspicion)
{
    Layout layout;
    if (!find_tensor(assumptions, address, suspicion, &layout) ||
        subject_in(assumptions, suspicion)->kind->family != FAMILY_INPUT)
        return false;
    bool is_data = is_in_data(assumptions, &layout, address);
    suspicion->when = ALWAYS;
    suspicion->focus = suspicion->tensor->dependencies;
    suspicion->fault.used = is_data ? "data" : "descriptor";
    return is_data || base_of(address) == base_of(suspicion->tensor) ||
           axis_at(assumptions->algebra, &layout, address);
}

static bool suspect_dtype(Assumptions *assumptions, const Event *event, Suspicion *suspicion)
{
    Layout layout;
    DtypeUse use = dtype_use(event->type);
    if (!use.usual || event->subject->kind == SYMBOLIC_FIELD ||
        !find_tensor(assumptions, event->subject, suspicion, &layout))
        return false;
    if (!layout.dtype || !is_in_data(assumptions, &layout, event->subject) ||
        subject_in(assumptions, suspicion)->unset.fields & COP_FIELD_DTYPE ||
        dependencies_overlap(&layout.dtype->dependencies, &event->written))
        return false;
    uint64_t wrong = assumptions->subjects[suspicion->fault.topic.subject].profile.dtypes &
                     COP_NAMED_DTYPES & ~use.suitable;
    suspicion->value = layout.dtype;
    suspicion->when = NEVER;
    suspicion->fault.used = cop_dtype_name(use.usual);
    for (int64_t dtype = COP_DTYPE_OTHER; dtype > 0; dtype--) {
        if (wrong >> dtype & 1)
            suspicion->when = bdd_or(assumptions->algebra,
                                     compared(assumptions->algebra, layout.dtype, OPERATOR_EQUAL,
                                              symbolic_constant(assumptions->algebra, dtype)),
                                     suspicion->when);
    }
    return true;
}

/* A field that the view hides, such as a layout, may imply a rank or a dtype. So nothing is
 * concluded from a path that needs it to have a certain value. */
static const Condition *hidden_fields_are_unusual(Assumptions *assumptions,
                                                  const Suspicion *suspicion)
{
    Algebra *algebra = assumptions->algebra;
    Layout layout = layout_at(assumptions->unit,
                              tensor_type_of(assumptions->unit, subject_in(assumptions, suspicion)),
                              suspicion->tensor);
    const Symbolic *shown[] = {layout.rank, layout.dtype, layout.format};
    Symbolics atoms = atoms_of(algebra, suspicion->event->when);
    const Condition *unusual = ALWAYS;
    EACH (each, atoms) {
        const Symbolic *atom = *each, *field = atom->left;
        bool is_hidden = atom->op == OPERATOR_EQUAL && atom->right->kind == SYMBOLIC_CONSTANT &&
                         field->kind == SYMBOLIC_LOAD && field->type.category == TYPE_INTEGER &&
                         field->left->kind == SYMBOLIC_FIELD &&
                         base_of(field->left) == suspicion->tensor &&
                         !axis_at(algebra, &layout, field->left);
        for (size_t i = 0; i < COUNT(shown); i++)
            is_hidden = is_hidden && !(shown[i] && dependencies_overlap(&shown[i]->dependencies,
                                                                        &field->dependencies));
        unusual = is_hidden ? bdd_choose(algebra, condition_of_atom(algebra, atom), NEVER, unusual)
                            : unusual;
    }
    return unusual;
}

static bool suspect_by_kind(Assumptions *assumptions, FaultKind kind, const Event *event,
                            Suspicion *suspicion)
{
    EventKind what = event->kind;
    switch (kind) {
    case FAULT_NULL:
        return (what == EVENT_FOLLOW || what == EVENT_REQUIRE) &&
               suspect_null(assumptions, event->subject, suspicion);
    case FAULT_BOUNDS:
        return what == EVENT_READ && event->type.category != TYPE_VOID &&
               suspect_bounds(assumptions, event->subject, suspicion);
    case FAULT_DIVISOR:
        return what == EVENT_DIVIDE && !event->subject->is_opaque &&
               suspect_divisor(assumptions, event->subject, suspicion);
    case FAULT_WRITE:
        return (what == EVENT_WRITE || what == EVENT_OUTPUT) &&
               suspect_write(assumptions, event->subject, suspicion);
    case FAULT_DTYPE:
        return (what == EVENT_READ || what == EVENT_WRITE) &&
               suspect_dtype(assumptions, event, suspicion);
    default: return false;
    }
}

bool suspect(Assumptions *assumptions, FaultKind kind, const Event *event, Suspicion *suspicion)
{
    *suspicion = (Suspicion){.event = event};
    if (event->is_muted || !suspect_by_kind(assumptions, kind, event, suspicion))
        return false;
    Dependencies tested = dependencies_of(assumptions->algebra, suspicion->when);
    dependencies_add(&suspicion->focus, &tested);
    if (suspicion->tensor && (kind == FAULT_BOUNDS || kind == FAULT_DTYPE))
        suspicion->when = bdd_and(assumptions->algebra, suspicion->when,
                                  hidden_fields_are_unusual(assumptions, suspicion));
    return suspicion->when != NEVER;
}
