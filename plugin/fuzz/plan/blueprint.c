#include "fuzz/plan/blueprint.h"

static void add_parameters(Blueprint *blueprint)
{
    const Contract *contract = blueprint->contract;
    Piece *root = blueprint->root = NEW(blueprint->arena, Piece);
    *root = (Piece){.kind = PIECE_RECORD, .node = NO_NODE, .subject = NO_SUBJECT};
    for (size_t i = 0; i < contract->params.count; i++) {
        const Type *type = contract->defined->params.items[i].type;
        if (type->is_array || type->category == TYPE_FUNCTION)
            type = type_pointer_to(blueprint->arena, type->is_array ? type->target : type);
        Piece *piece = new_piece(blueprint, root, type,
                                 symbolic_param(blueprint->algebra, i, scalar_of_param(type)));
        piece->name = subject_name(contract, i);
        piece->index = piece->subject = i;
        blueprint->subjects[i] = piece;
    }
}

static void declare_elements(Blueprint *blueprint, const ParamContract *subject,
                             const ListFormula *list)
{
    Piece *elements = elements_of(blueprint, piece_with(blueprint, list->address), list->element);
    int32_t count = formula_node(blueprint, list->size);
    if (!elements)
        return;
    if (is_unknown(blueprint, count) && !blueprint->shortfall) {
        blueprint->shortfall = "has a length that only its guard can work out, so it gets generous "
                               "room and an overrun of it is not seen";
        blueprint->culprit = subject->index;
    }
    elements->subject = elements->count == NO_NODE ? subject->index : elements->subject;
    if (!is_unknown(blueprint, count))
        declare_list(blueprint, elements, count);
    if (subject->fit.is_buffer && elements->holds == HOLDS_LIST)
        elements->holds = HOLDS_DATA;
}

static void declare_subject(Blueprint *blueprint, const ParamContract *subject,
                            const AssumedSubject *assumed)
{
    Piece *piece =
        subject->at ? piece_with(blueprint, assumed->value) : blueprint->subjects[subject->index];
    blueprint->subjects[subject->index] = piece;
    if (!piece)
        return;
    piece->is_subject = true;
    piece->subject = subject->index;
    piece->is_optional = may_be_absent(subject) && subject->kind->family != FAMILY_UNCHECKED;
    if (assumed->list.size && assumed->list.address)
        declare_elements(blueprint, subject, &assumed->list);
    bool is_one_tensor = holds_tensors(subject) && subject->kind->presence != PRESENCE_DYNAMIC;
    while (is_one_tensor && piece && piece->kind == PIECE_POINTER &&
           !own_tensor_type(blueprint->unit, piece->type))
        piece = element_piece(blueprint, elements_of(blueprint, piece, NULL), 0);
    if (piece)
        declare_by_type(blueprint, piece);
}

static const char *why_not_callable(const Blueprint *blueprint, const Assumptions *assumptions)
{
    if (blueprint->contract->op->definition->is_member)
        return "it is a member of a class";
    if (blueprint->unit->is_disabled)
        return "COP_DISABLE is defined, so it has no guard";
    if (assumptions->is_too_large || blueprint->variables.count > MOST_VARIABLES ||
        blueprint->blocks.count > MOST_BLOCKS || blueprint->nodes.count > MOST_NODES / 2 ||
        blueprint->conditions.count > MOST_CONDITIONS / 2)
        return "its contract is too large";
    return NULL;
}

Blueprint *blueprint_of(Unit *unit, const Contract *contract, const Makers *makers)
{
    const Assumptions *assumptions = full_assumptions_of(unit, contract);
    Blueprint *blueprint = NEW(unit->arena, Blueprint);
    *blueprint =
        (Blueprint){.unit = unit,
                    .arena = unit->arena,
                    .algebra = assumptions->algebra,
                    .contract = contract,
                    .makers = makers,
                    .subjects = NEW_ARRAY(unit->arena, Piece *, subject_count(contract) + 1),
                    .culprit = NO_SUBJECT,
                    .guess = -1};
    constant_node(blueprint, 0);
    constant_node(blueprint, 1);
    PUSH(unit->arena, blueprint->strings, NULL);
    gather_clues(blueprint);
    add_parameters(blueprint);
    for (size_t i = 0; i < subject_count(contract); i++)
        declare_subject(blueprint, subject_at(contract, i), &assumptions->subjects[i]);
    NodeList conditions = {0};
    add_conditions(blueprint, &assumptions->follower.conditions, &conditions);
    EACH (condition, conditions)
        PUSH(unit->arena, blueprint->conditions, *condition);
    seal(blueprint);
    const char *why = why_not_callable(blueprint, assumptions);
    blueprint->obstacle = why ? why : blueprint->obstacle;
    blueprint->culprit = why ? NO_SUBJECT : blueprint->culprit;
    return blueprint;
}

cop_fuzz_op tables_of(Arena *arena, const Blueprint *blueprint, const NodeList *more)
{
    NodeList conditions = {0};
    EACH (condition, blueprint->conditions)
        PUSH(arena, conditions, *condition);
    for (size_t i = 0; more && i < more->count; i++)
        PUSH(arena, conditions, more->items[i]);
    return (cop_fuzz_op){.name = blueprint->contract->op->name,
                         .variables = blueprint->variables.items,
                         .nodes = blueprint->nodes.items,
                         .conditions = conditions.items,
                         .constants = blueprint->constants.items,
                         .strings = blueprint->strings.items,
                         .blocks = blueprint->blocks.items,
                         .slots = blueprint->slots.items,
                         .variable_count = (int32_t)blueprint->variables.count,
                         .node_count = (int32_t)blueprint->nodes.count,
                         .condition_count = (int32_t)conditions.count,
                         .block_count = (int32_t)blueprint->blocks.count,
                         .guess = blueprint->guess};
}
