#include "analysis/flow/constant.h"

#include <string.h>

enum { DEEPEST = 64, LONGEST_ARRAY = 4096, LONGEST_ASSIGNED_ARRAY = 64, MOST_STEPS = 100000 };

typedef struct {
    Unit *unit;
    const LocalValues *locals; /* or NULL */
    unsigned depth, steps;
    bool is_stored; /* within a variable's initialiser, which ran some time before the call */
} Evaluator;

/* The initialisers of one list that are still to be used. */
typedef struct {
    Node **next, **end;
} Initializers;

static const Value UNKNOWN = {.kind = VALUE_UNKNOWN};

static Value evaluate(Evaluator *evaluator, Node *node);
static Truth truth_of(Evaluator *evaluator, Node *condition);
static bool initialize(Evaluator *evaluator, Value *value, const Type *type, Initializers *rest);

bool value_is_number(Value value)
{
    return value.kind == VALUE_NUMBER || value.kind == VALUE_ZERO;
}

static bool is_aggregate(const Type *type)
{
    return type->category == TYPE_STRUCT || type->category == TYPE_UNION || type->is_array;
}

Value value_as(Value value, const Type *type)
{
    if (value.kind != VALUE_NUMBER)
        return value.kind == VALUE_ZERO || is_aggregate(type) || type->category == TYPE_POINTER
                   ? value
                   : UNKNOWN;

    bool is_real = value.type->category == TYPE_REAL;
    Value result = {.kind = VALUE_NUMBER, .type = type};
    if (type->category == TYPE_POINTER)
        return !is_real && value.integer == 0 ? (Value){0} : UNKNOWN;
    if (type->category == TYPE_REAL) {
        result.real = is_real                 ? value.real
                      : value.type->is_signed ? (double)(int64_t)value.integer
                                              : (double)value.integer;
        result.real = type->bits == 32 ? (double)(float)result.real : result.real;
        return type->bits >= 32 ? result : UNKNOWN;
    }
    if (is_real || type->bits == 0 || type->bits > 64)
        return UNKNOWN;
    value.integer = type->category == TYPE_BOOL ? value.integer != 0 : value.integer;
    uint64_t mask = UINT64_MAX >> (64 - type->bits);
    bool is_negative = type->is_signed && (value.integer >> (type->bits - 1) & 1);
    result.integer = is_negative ? value.integer | ~mask : value.integer & mask;
    return result;
}

static size_t field_index(const Fields *fields, const char *name)
{
    size_t index = 0;
    while (index < fields->count && !equal(fields->items[index].name, name))
        index++;
    return index;
}

Value value_field(Unit *unit, Value record, const char *name)
{
    if (record.kind != VALUE_STRUCT)
        return record.kind == VALUE_ZERO ? record : UNKNOWN;
    Fields fields = unit->reader->fields(unit, record.type);
    size_t index = field_index(&fields, name);
    return index < record.count ? record.items[index] : UNKNOWN;
}

Value value_element(Value array, size_t index)
{
    return array.kind == VALUE_ARRAY && index < array.count ? array.items[index] : UNKNOWN;
}

Value value_behind(Value pointer, const Type *target, Value index)
{
    bool is_same = pointer.kind == VALUE_ARRAY && pointer.type->category == target->category &&
                   pointer.type->bits == target->bits;
    Value element =
        is_same && value_is_number(index) ? value_element(pointer, (size_t)index.integer) : UNKNOWN;
    return element.kind == VALUE_NUMBER ? value_as(element, target) : element;
}

const char *value_string(Arena *arena, Value value)
{
    Text text = {.arena = arena};
    for (size_t i = 0; value.kind == VALUE_ARRAY && value_is_number(value_element(value, i)); i++) {
        const char byte = (char)value_element(value, i).integer;
        if (!byte)
            return text_string(&text);
        text_append(&text, &byte, 1);
    }
    return value.kind == VALUE_STRING ? value.string : NULL;
}

/* Turns a zero into a struct or an array of zeros. Returns false if its parts are not followed. */
static bool open_up(Evaluator *evaluator, Value *value, const Type *type)
{
    Unit *unit = evaluator->unit;
    size_t count = type->category == TYPE_STRUCT ? unit->reader->fields(unit, type).count
                   : type->is_array              ? type->array_size
                                                 : 0;
    evaluator->steps += (unsigned)(count < LONGEST_ARRAY ? count : 0);
    if (count == 0 || count > LONGEST_ARRAY || evaluator->steps > MOST_STEPS)
        return false;
    if (value->kind == VALUE_ZERO)
        *value = (Value){.kind = type->is_array ? VALUE_ARRAY : VALUE_STRUCT,
                         .type = type->is_array ? type->target : type,
                         .items = NEW_ARRAY(unit->arena, Value, count),
                         .count = count};
    return value->count == count;
}

static const Type *part_type(Unit *unit, const Type *type, size_t index)
{
    return type->is_array ? type->target : unit->reader->fields(unit, type).items[index].type;
}

/* The part that a designator names, or SIZE_MAX. */
static size_t designated_part(Unit *unit, const Type *type, Node *designator)
{
    node_typed(unit, designator);
    if (designator->kind == NODE_FIELD && !type->is_array) {
        Fields fields = unit->reader->fields(unit, type);
        return field_index(&fields, designator->name);
    }
    return type->is_array && designator->is_constant ? (size_t)designator->integer : SIZE_MAX;
}

/* Returns the part after which the list goes on, or SIZE_MAX if that is not followed. */
static size_t designate(Evaluator *evaluator, Value *value, const Type *type, Node *item, bool *ok)
{
    size_t designators = item->children.count - 1, index = SIZE_MAX;
    for (size_t i = 0; *ok && i < designators; i++) {
        index = designated_part(evaluator->unit, type, item->children.items[i]);
        *ok = open_up(evaluator, value, type) && index < value->count;
        if (*ok) {
            value = &value->items[index];
            type = part_type(evaluator->unit, type, index);
        }
    }
    Initializers one = {&LAST(item->children), &LAST(item->children) + 1};
    bool is_whole = !is_aggregate(type) || (*one.next)->kind == NODE_LIST ||
                    is_aggregate(node_typed(evaluator->unit, *one.next)->type);
    *ok = *ok && initialize(evaluator, value, type, &one);
    return designators == 1 && is_whole ? index : SIZE_MAX;
}

/* Fills the parts in order. Without braces of its own, it leaves what follows its last part. */
static bool fill(Evaluator *evaluator, Value *value, const Type *type, Initializers *rest,
                 bool has_braces)
{
    bool ok = open_up(evaluator, value, type);
    for (size_t index = 0; ok && rest->next < rest->end;) {
        if ((*rest->next)->kind == NODE_DESIGNATED) {
            if (!has_braces)
                break;
            size_t part = designate(evaluator, value, type, *rest->next++, &ok);
            index = part == SIZE_MAX ? part : part + 1;
        } else if (index < value->count) {
            ok = initialize(evaluator, &value->items[index],
                            part_type(evaluator->unit, type, index), rest);
            index++;
        } else {
            return !has_braces;
        }
    }
    return ok;
}

static bool initialize(Evaluator *evaluator, Value *value, const Type *type, Initializers *rest)
{
    Node *node = *rest->next;
    *value = (Value){0};
    if (node->kind == NODE_LIST) {
        rest->next++;
        if (node->children.count == 0)
            return true;
        Initializers inner = {node->children.items, node->children.items + node->children.count};
        bool is_string =
            type->is_array && type->target->category == TYPE_CHAR &&
            node_typed(evaluator->unit, node_without_casts(*inner.next))->kind == NODE_STRING;
        if (!(is_aggregate(type) && !is_string ? fill(evaluator, value, type, &inner, true)
                                               : initialize(evaluator, value, type, &inner)))
            *value = UNKNOWN;
        return true;
    }

    const Node *bare = node_typed(evaluator->unit, node_without_casts(node));
    bool is_whole = type->is_array
                        ? bare->kind == NODE_STRING && type->target->category == TYPE_CHAR
                        : !is_aggregate(type) || bare->type->category == type->category;
    if (!is_whole)
        return fill(evaluator, value, type, rest, false);
    rest->next++;
    *value = value_as(evaluate(evaluator, node), type);

    /* An array may have no room for the terminator, and a struct may be for an inner field. */
    if (value->string && type->is_array && strlen(value->string) >= type->array_size)
        *value = UNKNOWN;
    return type->category != TYPE_STRUCT ||
           ends_with(bare->type->canonical, without_const(type->canonical));
}

static Value initial_value(Evaluator *evaluator, const Type *type, Node *initializer)
{
    Value value = UNKNOWN;
    Initializers one = {&initializer, &initializer + 1};
    if (!initializer || !initialize(evaluator, &value, type, &one))
        return UNKNOWN;
    /* An array of zeros is not a NULL pointer. */
    if (type->is_array && value.kind == VALUE_ZERO && !open_up(evaluator, &value, type))
        return UNKNOWN;
    return value;
}

/* A variable is worked out once, however many calls name it, and with a budget of its own. */
static Value evaluate_name(Evaluator *evaluator, Node *node)
{
    Unit *unit = evaluator->unit;
    for (size_t i = 0; evaluator->locals && i < evaluator->locals->count; i++) {
        if (evaluator->locals->items[i].variable == node->variable)
            return *evaluator->locals->items[i].value;
    }
    Node *initializer = unit->reader->initializer(unit, node);
    if (!initializer)
        return UNKNOWN;
    Value *value = map_get_bytes(&unit->initial_values, (const void *)&initializer, sizeof(Node *));
    if (!value) {
        /* An initialiser may name its own variable. */
        value = NEW(unit->arena, Value);
        *value = UNKNOWN;
        map_put_bytes(unit->arena, &unit->initial_values, (const void *)&initializer,
                      sizeof(Node *), value);
        Evaluator own = {.unit = unit, .depth = evaluator->depth, .is_stored = true};
        *value = initial_value(&own, node->type, initializer);
    }
    return *value;
}

static Value evaluate_literal(Evaluator *evaluator, Node *node)
{
    const Type *type = node->type;
    bool is_const = type->is_const || (type->is_array && type->target->is_const);
    if (type->is_volatile || (evaluator->is_stored && !is_const))
        return UNKNOWN;
    return initial_value(evaluator, type, node->operand);
}

static Value evaluate_address(Evaluator *evaluator, Node *operand)
{
    operand = node_typed(evaluator->unit, node_without_casts(operand));
    Value *object = NEW(evaluator->unit->arena, Value);
    *object = evaluate(evaluator, operand);
    if (operand->type->is_array)
        return *object;
    return (Value){.kind = VALUE_ARRAY, .type = operand->type, .items = object, .count = 1};
}

static Value evaluate_part(Evaluator *evaluator, Node *node)
{
    Node *owner = node_typed(evaluator->unit, node->kind == NODE_INDEX ? node->lhs : node->operand);
    Value whole = evaluate(evaluator, owner);
    Value index = node->kind == NODE_INDEX ? evaluate(evaluator, node->rhs) : (Value){0};
    if (owner->type->category == TYPE_POINTER)
        whole = value_behind(whole, owner->type->target, index);
    Value part =
        node->kind == NODE_MEMBER ? value_field(evaluator->unit, whole, node->name) : whole;
    return node->type->is_array && part.kind == VALUE_ZERO ? UNKNOWN : part;
}

Value value_of_struct(Unit *unit, const Type *type)
{
    size_t count = unit->reader->fields(unit, type).count;
    Value record = {.kind = VALUE_STRUCT,
                    .type = type,
                    .items = NEW_ARRAY(unit->arena, Value, count),
                    .count = count};
    for (size_t i = 0; i < count; i++)
        record.items[i] = UNKNOWN;
    return record;
}

void value_set_field(Unit *unit, Value *record, const char *name, Value field)
{
    Fields fields = unit->reader->fields(unit, record->type);
    size_t index = field_index(&fields, name);
    if (index < record->count)
        record->items[index] =
            field.kind == VALUE_NUMBER ? value_as(field, fields.items[index].type) : field;
}

static Value evaluate_made_tensor(Evaluator *evaluator, Node *call)
{
    Unit *unit = evaluator->unit;
    Node **arguments = call->arguments.items;
    const Field *list = field_named(unit, call->type, "shape");
    Value rank = evaluate(evaluator, arguments[3]), format = evaluate(evaluator, arguments[1]);
    if (!list || !value_is_number(rank))
        return UNKNOWN;
    Value tensor = value_of_struct(unit, call->type), shape = value_of_struct(unit, list->type);
    value_set_field(unit, &shape, "data",
                    rank.integer ? evaluate(evaluator, arguments[2]) : UNKNOWN);
    value_set_field(unit, &shape, "size", rank);
    value_set_field(unit, &tensor, "shape", shape);
    value_set_field(unit, &tensor, "ori_shape", shape);
    value_set_field(unit, &tensor, "format", format);
    value_set_field(unit, &tensor, "ori_format", format);
    value_set_field(unit, &tensor, "dtype", evaluate(evaluator, arguments[0]));
    value_set_field(unit, &tensor, "range", (Value){0});
    return tensor;
}

static Value evaluate_operation(Evaluator *evaluator, Node *node)
{
    if (node->kind == NODE_CAST)
        return value_as(evaluate(evaluator, node->operand), node->type);
    if (is_made_tensor(node))
        return evaluate_made_tensor(evaluator, node);
    if (node->kind == NODE_CONDITIONAL) {
        Truth truth = truth_of(evaluator, node->condition);
        return truth == TRUTH_UNKNOWN
                   ? UNKNOWN
                   : evaluate(evaluator, truth == TRUTH_TRUE ? node->then : node->otherwise);
    }
    if (node->kind == NODE_UNARY && node->op == OPERATOR_ADDRESS)
        return evaluate_address(evaluator, node->operand);
    if (node->kind == NODE_MEMBER || node->kind == NODE_INDEX ||
        (node->kind == NODE_UNARY && node->op == OPERATOR_DEREFERENCE))
        return evaluate_part(evaluator, node);
    return UNKNOWN;
}

static Value evaluate(Evaluator *evaluator, Node *node)
{
    if (evaluator->depth >= DEEPEST || ++evaluator->steps > MOST_STEPS)
        return UNKNOWN;
    if (node_typed(evaluator->unit, node)->is_constant)
        return (Value){
            .kind = VALUE_NUMBER, .type = node->type, .integer = node->integer, .real = node->real};
    if (node->type->is_volatile)
        return UNKNOWN;

    Value value;
    evaluator->depth++;
    switch (node->kind) {
    case NODE_NULL: value = (Value){0}; break;
    case NODE_STRING:
        value = node->name ? (Value){.kind = VALUE_STRING, .string = node->name} : UNKNOWN;
        break;
    case NODE_NAME: value = evaluate_name(evaluator, node); break;
    case NODE_LITERAL: value = evaluate_literal(evaluator, node); break;
    default: value = evaluate_operation(evaluator, node); break;
    }
    evaluator->depth--;
    return value;
}

Value value_of(Unit *unit, Node *node)
{
    return evaluate(&(Evaluator){.unit = unit}, node);
}

bool is_made_tensor(const Node *node)
{
    return node->kind == NODE_CALL && equal(node->name, "cop_make_tensor") &&
           node->arguments.count == 4;
}

Value value_with(Unit *unit, const LocalValues *locals, const Type *type, Node *node)
{
    Evaluator evaluator = {.unit = unit, .locals = locals};
    return type ? initial_value(&evaluator, type, node) : evaluate(&evaluator, node);
}

Value value_assigned(Unit *unit, const LocalValues *locals, Node *target, Value part)
{
    Evaluator evaluator = {.unit = unit, .locals = locals};
    target = node_without_casts(target);
    if (target->kind == NODE_NAME)
        return part;
    Node *owner = node_typed(
        unit, node_without_casts(target->kind == NODE_INDEX ? target->lhs : target->operand));
    Value old = evaluate(&evaluator, owner), fresh = {0};
    Value index = target->kind == NODE_INDEX ? evaluate(&evaluator, target->rhs) : (Value){0};
    if (owner->type->array_size > LONGEST_ASSIGNED_ARRAY ||
        !open_up(&evaluator, &fresh, owner->type) || !value_is_number(index))
        return value_assigned(unit, locals, owner, UNKNOWN);
    for (size_t i = 0; i < fresh.count; i++)
        fresh.items[i] = old.count == fresh.count ? old.items[i]
                         : old.kind == VALUE_ZERO ? old
                                                  : UNKNOWN;
    if (target->kind == NODE_MEMBER)
        value_set_field(unit, &fresh, target->name, part);
    else if (index.integer < fresh.count)
        fresh.items[index.integer] = part;
    return value_assigned(unit, locals, owner, fresh);
}

Truth value_truth(Value value)
{
    switch (value.kind) {
    case VALUE_ZERO: return TRUTH_FALSE;
    case VALUE_STRING:
    case VALUE_ARRAY: return TRUTH_TRUE;
    case VALUE_NUMBER:
        return value.type->category == TYPE_REAL ? TRUTH_UNKNOWN
               : value.integer                   ? TRUTH_TRUE
                                                 : TRUTH_FALSE;
    default: return TRUTH_UNKNOWN;
    }
}

static Truth truth_of(Evaluator *evaluator, Node *condition)
{
    Node *bare = node_typed(evaluator->unit, node_without_casts(condition));
    if (bare->kind == NODE_UNARY && bare->op == OPERATOR_NOT) {
        Truth truth = truth_of(evaluator, bare->operand);
        return truth == TRUTH_UNKNOWN ? truth : truth == TRUTH_TRUE ? TRUTH_FALSE : TRUTH_TRUE;
    }
    bool may_be_known = node_typed(evaluator->unit, condition)->is_constant ||
                        bare->type->category == TYPE_POINTER || bare->kind == NODE_NULL;
    return may_be_known ? value_truth(evaluate(evaluator, condition)) : TRUTH_UNKNOWN;
}

Truth constant_truth(Unit *unit, Node *condition)
{
    return truth_of(&(Evaluator){.unit = unit}, condition);
}
