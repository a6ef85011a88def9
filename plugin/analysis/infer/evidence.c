#include "analysis/infer/evidence.h"

#include "analysis/infer/uses.h"
#include "analysis/symbolic/condition.h"
#include "contract/meaning/sorts.h"

Evidence evidence_of(Unit *unit, Function *definition, size_t skipped_bodies)
{
    BodyAnalysis *analysis = analysis_of(unit);
    Evidence evidence = {.unit = unit,
                         .algebra = &analysis->algebra,
                         .definition = definition,
                         .signature = signature_of(unit, definition),
                         .own = summary_of(unit, definition)};
    Routines all = library_bodies(definition->is_external ? unit->library : NULL, definition->key);
    bool is_whole = skipped_bodies < (all.count > 0 ? all.count : 1);
    for (size_t i = 0; i < (all.count > 1 ? all.count : 1); i++) {
        const Summary *body =
            all.count > 1 ? summary_of_routine(analysis, all.items[i]) : evidence.own;
        is_whole = is_whole && body->is_known;
        PUSH(unit->arena, evidence.bodies, body);
        EACH (event, body->events)
            PUSH(unit->arena, evidence.events, *event);
    }
    evidence.bodies.count = is_whole ? evidence.bodies.count : 0;
    analysis->algebra.budget = FUNCTION_BUDGET;
    return evidence;
}

const Symbolic *param_value(const Evidence *evidence, size_t index)
{
    return symbolic_param(evidence->algebra, index,
                          scalar_of_param(evidence->signature->params.items[index].type));
}

/* A body that fails whatever it is given, such as an unsupported op, says nothing. */
bool success_implies(const Evidence *evidence, const Condition *condition)
{
    EACH (body, evidence->bodies) {
        if ((*body)->succeeds == NEVER ||
            !bdd_implies(evidence->algebra, (*body)->succeeds, condition))
            return false;
    }
    return evidence->bodies.count > 0 && evidence->algebra->budget >= 0;
}

bool needs_pointer(const Evidence *evidence, const Symbolic *pointer, const Condition *when)
{
    Algebra *algebra = evidence->algebra;
    const Condition *is_followed = NEVER;
    bool has_doubt = false;
    EACH (event, evidence->events) {
        if ((*event)->subject != pointer ||
            ((*event)->kind != EVENT_FOLLOW && (*event)->kind != EVENT_REQUIRE))
            continue;
        if (depends_on_flags(evidence->unit, *event))
            has_doubt = true;
        else
            is_followed = bdd_or(algebra, is_followed, (*event)->when);
    }
    return success_implies(evidence,
                           bdd_choose(algebra, when, symbolic_truth(algebra, pointer), ALWAYS)) &&
           (!has_doubt ||
            success_implies(evidence, bdd_choose(algebra, when, is_followed, ALWAYS)));
}

bool tests_pointer(const Evidence *evidence, const Symbolic *pointer)
{
    const Symbolic *is_null = symbolic_truth(evidence->algebra, pointer)->atom;
    EACH (branch, evidence->own->branches) {
        if (branch->holds->atom == is_null)
            return true;
    }
    return false;
}

/* A function that returns a tensor takes inputs, whatever its own helpers may write. */
static bool is_through_tensor_maker(Unit *unit, const Event *event)
{
    for (; event->inner && event->inner->inner; event = event->inner) {
        Function *callee = unit_function(unit, event->callee);
        if (callee && tensor_type(unit, signature_of(unit, callee)->result))
            return true;
    }
    return false;
}

Handling handling_of(const Evidence *evidence, const Symbolic *pointer)
{
    Handling handling = {.escapes = !evidence->own->is_known};
    EACH (each, evidence->events) {
        const Event *event = *each;
        const Symbolic *base = base_of(event->subject);
        bool is_within = base == pointer, writes = event->kind == EVENT_WRITE;
        bool is_behind = base->kind == SYMBOLIC_LOAD && base_of(base->left) == pointer;
        bool is_element = event->subject->kind == SYMBOLIC_INDEX && event->subject->left == base;
        handling.is_read |= is_within && event->kind == EVENT_READ;
        handling.is_indexed |= is_within && is_element;
        handling.is_written |= is_within && writes;
        handling.has_elements_written |= is_within && writes && is_element;
        handling.is_freed |= (is_within || is_behind) && event->kind == EVENT_FREE;
        bool writes_data = (is_behind && writes && (is_element || event->subject == base)) ||
                           (is_within && event->kind == EVENT_OUTPUT);
        handling.has_data_written |= writes_data;
        handling.has_data_written_as_output |=
            writes_data && !is_through_tensor_maker(evidence->unit, event);
    }
    EACH (escaped, evidence->own->escaped)
        handling.escapes |= *escaped == pointer;
    return handling;
}

const Type *type_at(const Evidence *evidence, const Symbolic *address)
{
    const Type *owner = address->left ? type_at(evidence, address->left) : NULL;
    const Field *field = NULL;
    while (owner && owner->is_array && address->kind != SYMBOLIC_INDEX)
        owner = owner->target;
    switch (address->kind) {
    case SYMBOLIC_PARAM: return evidence->signature->params.items[address->number].type->target;
    case SYMBOLIC_LOAD: return owner ? owner->target : NULL;
    case SYMBOLIC_INDEX:
        return !owner || address->right->kind != SYMBOLIC_CONSTANT ? NULL
               : owner->is_array                                   ? owner->target
                                                                   : owner;
    case SYMBOLIC_FIELD:
        field = owner ? field_named(evidence->unit, owner, address->name) : NULL;
        break;
    default: break;
    }
    return field ? field->type : NULL;
}

HeldTensors held_tensors(const Evidence *evidence)
{
    enum { MOST_PARTS = 16, HEAVIEST = 12 };
    Unit *unit = evidence->unit;
    HeldTensors held = {0};
    EACH (event, evidence->own->events) {
        const Symbolic *pointer = (*event)->subject;
        bool is_new = (*event)->kind == EVENT_FOLLOW && pointer->kind == SYMBOLIC_LOAD &&
                      pointer->weight <= HEAVIEST && held.count < MOST_PARTS;
        EACH (known, held)
            is_new = is_new && known->pointer != pointer;
        const Type *target = is_new ? type_at(evidence, pointer) : NULL;
        const Type *holder =
            target ? evidence->signature->params.items[pointer->root].type->target : NULL;
        if (holder && (holder->category == TYPE_STRUCT || holder->category == TYPE_POINTER) &&
            tensor_type(unit, target) == target && class_of(unit, holder) != CLASS_TENSOR_LIST)
            PUSH(unit->arena, held, (HeldTensor){pointer, type_pointer_to(unit->arena, target)});
    }
    return held;
}
