/* Turns the expressions of a flow graph into code. */
#include <string.h>

#include "analysis/flow/lowering.h"
#include "analysis/flow/results.h"
#include "contract/meaning/contract.h"

static Code *lower_address(Lowering *lowering, Node *node);

Code *with_operands(Lowering *lowering, CodeKind kind, Node *node, const Nodes *operands)
{
    Code *code = new_code(lowering, kind, node, NULL);
    code->operands = NEW_ARRAY(lowering->keep, const Code *, operands->count);
    EACH (operand, *operands)
        code->operands[code->count++] = lower_value(lowering, *operand);
    return code;
}

static const Type *type_of(const Lowering *lowering, Node *node)
{
    return node_typed(lowering->unit, node)->type;
}

static Code *operation(Lowering *lowering, Node *node, Code *left, Operator op, Code *right)
{
    Code *code = new_code(lowering, CODE_OPERATION, node, left, right, NULL);
    code->op = op;
    return code;
}

static Code *indexed(Lowering *lowering, const Type *pointer, Code *base, Code *index)
{
    Code *code = new_code(lowering, CODE_INDEX, NULL, base, index, NULL);
    code->number = stride_of(pointer->target);
    code->size = size_of(pointer->target);
    return code;
}

/* `left op right`, where `left` may be a pointer of this type. */
static Code *arithmetic(Lowering *lowering, Node *node, Code *left, Operator op, Code *right)
{
    const Type *type = type_of(lowering, node);
    if (type->category != TYPE_POINTER)
        return operation(lowering, node, left, op, right);
    if (op == OPERATOR_SUBTRACT) {
        right = operation(lowering, NULL, constant_code(lowering, 0), op, right);
        right->type = (Scalar){TYPE_INTEGER, 64, true};
    }
    return indexed(lowering, type, left, right);
}

static size_t slot_named(Lowering *lowering, const Node *node)
{
    return slot_of(lowering, node->result              ? node->result
                             : node->kind == NODE_NAME ? node->variable
                                                       : NULL);
}

static Code *variable_code(Lowering *lowering, Node *node, size_t slot)
{
    Code *code = new_code(lowering, CODE_VARIABLE, node, NULL);
    code->number = (int64_t)slot;
    return code;
}

static Code *field_code(Lowering *lowering, Code *owner, const char *name)
{
    if (!*name)
        return owner;
    Code *code = new_code(lowering, CODE_FIELD, NULL, owner, NULL);
    code->name = copy_string(lowering->keep, name);
    return code;
}

static Code *lower_field(Lowering *lowering, Node *node)
{
    bool is_arrow = type_of(lowering, node->operand)->category == TYPE_POINTER;
    Code *owner =
        is_arrow ? lower_value(lowering, node->operand) : lower_address(lowering, node->operand);
    Code *field = field_code(lowering, owner, node->name);
    const Type *record = is_arrow ? node->operand->type->target : node->operand->type;
    const Node *outer = node_without_casts(node->operand);
    if (field != owner && (outer->kind != NODE_MEMBER || *outer->name))
        field->record = copy_string(lowering->keep, type_tag(record));
    if (is_arrow && field != owner)
        field->owner = copy_string(
            lowering->keep, without_const(type_of(lowering, node->operand)->target->canonical));
    return field;
}

static Code *lower_address(Lowering *lowering, Node *node)
{
    node = node_without_casts(node);
    size_t slot = slot_named(lowering, node);
    if (slot != SIZE_MAX)
        return variable_code(lowering, node, slot);
    if (node->result || node->kind == NODE_NAME)
        return local_code(lowering, node->result ? node->result : node->variable, NULL);
    if (node->kind == NODE_LITERAL && node->operand->kind == NODE_LIST)
        return lower_initializers(lowering, node->operand, type_of(lowering, node));
    if (node->kind == NODE_MEMBER)
        return lower_field(lowering, node);
    if (node->kind == NODE_UNARY && node->op == OPERATOR_DEREFERENCE)
        return lower_value(lowering, node->operand);
    if (node->kind == NODE_INDEX && type_of(lowering, node->lhs)->category == TYPE_POINTER)
        return indexed(lowering, node->lhs->type, lower_value(lowering, node->lhs),
                       lower_value(lowering, node->rhs));
    return node->kind == NODE_CALL ? lower_value(lowering, node)
                                   : with_operands(lowering, CODE_MEMORY, NULL, &node->children);
}

/* Adds a store for each field that the list gives. */
static Code *with_fields_stored(Lowering *lowering, Code *before, Code *address, const Type *type,
                                Node *list)
{
    Fields fields = lowering->unit->reader->fields(lowering->unit, type);
    const Field *next = fields.items;
    EACH (item, list->children) {
        Node *value = (*item)->kind == NODE_DESIGNATED ? (*item)->value : *item;
        const Field *field = next && next < fields.items + fields.count ? next : NULL;
        Code *place = address;
        for (size_t i = 0; (*item)->kind == NODE_DESIGNATED && i + 1 < (*item)->children.count &&
                           (i == 0 || field);
             i++) {
            place = i > 0 ? field_code(lowering, place, field->name) : place;
            field = field_named(lowering->unit, i > 0 ? field->type : type,
                                (*item)->children.items[i]->name);
        }
        next = field && place == address && (*item)->kind != NODE_DESIGNATED ? field + 1 : NULL;
        if (field && field->type->category == TYPE_STRUCT && value->kind == NODE_LIST) {
            before = with_fields_stored(lowering, before, field_code(lowering, place, field->name),
                                        field->type, value);
            continue;
        }
        bool is_scalar = field && scalar_of(field->type).category != TYPE_STRUCT;
        Code *store = new_code(lowering, CODE_STORE, value,
                               is_scalar ? field_code(lowering, place, field->name)
                                         : new_code(lowering, CODE_MEMORY, NULL, NULL),
                               lower_value(lowering, value), NULL);
        store->op = OPERATOR_ASSIGN;
        before = new_code(lowering, CODE_POSTFIX, NULL, before, store, NULL);
        next = is_scalar ? next : NULL;
    }
    return before;
}

/* `s = (struct s){...}` stores each field, which is how a view may fill in its tensor. */
static Code *lower_literal_assignment(Lowering *lowering, Node *target, Node *literal)
{
    Code *address = lower_address(lowering, target);
    Code *whole = new_code(lowering, CODE_STORE, target, address, constant_code(lowering, 0), NULL);
    whole->op = OPERATOR_ASSIGN;
    return with_fields_stored(lowering, whole, address, literal->type, literal->operand);
}

static bool is_small_struct_literal(const Node *node)
{
    enum { MOST_FIELDS = 16 };
    return node->kind == NODE_LITERAL && node->type->category == TYPE_STRUCT &&
           node->operand->kind == NODE_LIST && node->operand->children.count <= MOST_FIELDS;
}

/* Also `++` and `--`. */
static Code *lower_assignment(Lowering *lowering, Node *node, Node *target, Operator op,
                              Code *value)
{
    target = node_typed(lowering->unit, node_without_casts(target));
    size_t slot = target->type->category == TYPE_STRUCT ? SIZE_MAX : slot_named(lowering, target);
    if (slot == SIZE_MAX) {
        Code *store =
            new_code(lowering, CODE_STORE, target, lower_address(lowering, target), value, NULL);
        while (target->kind == NODE_MEMBER || target->kind == NODE_INDEX ||
               target->kind == NODE_CAST)
            target = target->children.items[0];
        store->op = op;
        store->is_postfix = node->is_postfix;
        store->is_to_global = target->variable && !target->variable->is_automatic;
        return store;
    }
    Code *old = variable_code(lowering, target, slot);
    value = op == OPERATOR_ASSIGN ? value : arithmetic(lowering, node, old, op, value);
    Code *set = new_code(lowering, CODE_SET, node, value, NULL);
    set->number = (int64_t)slot;
    return node->is_postfix ? new_code(lowering, CODE_POSTFIX, node, old, set, NULL) : set;
}

static Code *lower_load(Lowering *lowering, Node *node)
{
    Code *address = lower_address(lowering, node);
    const Type *type = type_of(lowering, node);
    bool is_param = node->kind == NODE_NAME && node->variable && node->variable->param;
    if ((type->is_array && !is_param) || type->category == TYPE_FUNCTION)
        return address;
    Code *load = new_code(lowering, CODE_LOAD, node, address, NULL);
    return type->is_volatile ? new_code(lowering, CODE_UNKNOWN, node, load, NULL) : load;
}

static Code *lower_unary(Lowering *lowering, Node *node)
{
    switch (node->op) {
    case OPERATOR_DEREFERENCE: return lower_load(lowering, node);
    case OPERATOR_ADDRESS: return lower_address(lowering, node->operand);
    case OPERATOR_INCREMENT:
    case OPERATOR_DECREMENT:
        return lower_assignment(lowering, node, node->operand,
                                node->op == OPERATOR_INCREMENT ? OPERATOR_ADD : OPERATOR_SUBTRACT,
                                constant_code(lowering, 1));
    default: break;
    }
    Code *operand = lower_value(lowering, node->operand);
    if (node->op == OPERATOR_NOT)
        return operation(lowering, node, operand, OPERATOR_EQUAL, constant_code(lowering, 0));
    if (node->op != OPERATOR_NEGATE && node->op != OPERATOR_COMPLEMENT)
        return operand;
    return operation(lowering, node, constant_code(lowering, node->op == OPERATOR_NEGATE ? 0 : -1),
                     OPERATOR_SUBTRACT, operand);
}

static Code *lower_binary(Lowering *lowering, Node *node)
{
    Code *left = lower_value(lowering, node->lhs), *right = lower_value(lowering, node->rhs);
    bool is_pointer_right = type_of(lowering, node->rhs)->category == TYPE_POINTER;
    if (operator_compares(node->op)) {
        Code *code = operation(lowering, node, left, node->op, right);
        code->type = scalar_of_param(type_of(lowering, node->lhs));
        return code;
    }
    if (is_pointer_right && node->op == OPERATOR_SUBTRACT) {
        Code *distance = new_code(lowering, CODE_DISTANCE, node, left, right, NULL);
        distance->size = size_of(node->rhs->type->target);
        return distance;
    }
    return is_pointer_right ? arithmetic(lowering, node, right, node->op, left)
                            : arithmetic(lowering, node, left, node->op, right);
}

static unsigned passed_to_op(const ParamContract *param)
{
    const Kind *kind = param->kind;
    bool refuses_null = kind->presence == PRESENCE_REQUIRED && !param->fit.is_counted &&
                        kind->family != FAMILY_KERNEL_NAME;
    return (kind->family != FAMILY_UNCHECKED ? PASSED_CHECKED : 0U) |
           (refuses_null ? PASSED_REQUIRED : 0U) |
           (kind->family == FAMILY_OUTPUT && kind->presence != PRESENCE_DYNAMIC ? PASSED_OUTPUT
                                                                                : 0U);
}

static const Callee *callee_of(Lowering *lowering, const Node *call)
{
    Unit *unit = lowering->unit;
    Function *first = unit_function(unit, call->name);
    Callee *callee = NEW(lowering->keep, Callee);
    callee->passed = NEW_ARRAY(lowering->keep, unsigned char, call->arguments.count);
    if (!first)
        return callee;
    const Contract *contract = first->op ? resolution_of(unit, first->op)->contract : NULL;
    const Signature *signature = signature_of(unit, first);
    callee->key = copy_string(lowering->keep, first->key);
    callee->name = copy_string(lowering->keep, first->name);
    callee->is_system = !first->span.source && !definition_of(first);
    callee->is_op = contract != NULL;
    callee->returns_code = contract && contract->ending == ENDING_CODE;
    for (size_t i = 0; i < call->arguments.count; i++) {
        const Type *type = i < signature->params.count ? signature->params.items[i].type : NULL;
        bool is_const =
            !type ? callee->is_system : type->category != TYPE_POINTER || type->target->is_const;
        callee->passed[i] =
            (unsigned char)((is_const ? PASSED_CONST : 0U) |
                            (is_declared_nonnull(unit, first, i) ? PASSED_NONNULL : 0U) |
                            (contract && i < contract->params.count
                                 ? passed_to_op(&contract->params.items[i])
                                 : 0U));
    }
    lowering->routine->has_arithmetic |= callee->is_system && strstr(callee->name, "mem");
    if (!callee->is_system)
        PUSH(lowering->keep, lowering->routine->callees, callee);
    return callee;
}

static Code *lower_call(Lowering *lowering, Node *call)
{
    if (call->name &&
        is_one_of(call->name,
                  "__builtin_constant_p __builtin_object_size __builtin_dynamic_object_size "
                  "__builtin_classify_type __builtin_prefetch"))
        return new_code(lowering, CODE_UNKNOWN, call, NULL);
    if (call->name && call->arguments.count > 0 &&
        is_one_of(call->name, "__builtin_expect __builtin_assume_aligned"))
        return lower_value(lowering, call->arguments.items[0]);
    Code *code = with_operands(lowering, CODE_CALL, call, &call->arguments);
    code->callee = callee_of(lowering, call);
    if (call->name)
        return code;
    /* The pointer to the function is followed too. */
    Code *pointer =
        new_code(lowering, CODE_LOAD, call->callee, lower_value(lowering, call->callee), NULL);
    pointer->type = (Scalar){.category = TYPE_FUNCTION};
    return new_code(lowering, CODE_UNKNOWN, call, pointer, code, NULL);
}

static Code *lower_cast(Lowering *lowering, Node *cast)
{
    Scalar to = scalar_of_param(cast->type),
           from = scalar_of_param(type_of(lowering, cast->operand));
    Code *operand = lower_value(lowering, cast->operand);
    bool is_same =
        to.category == from.category && to.bits == from.bits && to.is_signed == from.is_signed;
    bool is_null = to.category == TYPE_POINTER && operand->kind == CODE_CONSTANT;
    if (is_same || is_null || to.category == TYPE_VOID || from.category == TYPE_FUNCTION)
        return operand;
    return new_code(lowering, CODE_CONVERSION, cast, operand, NULL);
}

/* The compiler also knows the value of `(n = 1)`, and of `f() * 0`. */
static bool has_effects(const Node *node)
{
    bool found = node_assigns(node);
    for (size_t i = 0; !found && !node->result && i < node->children.count; i++)
        found = has_effects(node->children.items[i]);
    return found;
}

Code *lower_value(Lowering *lowering, Node *node)
{
    node_typed(lowering->unit, node);
    if (node->kind == NODE_NULL ||
        (node->is_constant && node->type->category != TYPE_REAL && !has_effects(node))) {
        Code *code = constant_code(lowering, (int64_t)node->integer);
        code->name = enumerator_in(lowering, node);
        code->is_error = (node->type->is_signed && code->number < 0) ||
                         is_named_like_error(lowering->unit, node);
        return code;
    }
    if (node->is_constant && !has_effects(node)) {
        Code *code = new_code(lowering, CODE_REAL, node, NULL);
        code->real = node->real;
        return code;
    }
    size_t slot = slot_named(lowering, node);
    if (slot != SIZE_MAX)
        return variable_code(lowering, node, slot);
    if (node->result)
        return lower_load(lowering, node);
    if (node->kind == NODE_LITERAL && scalar_of(node->type).category == TYPE_STRUCT)
        return lower_address(lowering, node);
    switch (node->kind) {
    case NODE_CAST: return lower_cast(lowering, node);
    case NODE_UNARY: return lower_unary(lowering, node);
    case NODE_BINARY: return lower_binary(lowering, node);
    case NODE_ASSIGN:
        if (is_small_struct_literal(node_typed(lowering->unit, node_without_casts(node->rhs))))
            return lower_literal_assignment(lowering, node->lhs, node_without_casts(node->rhs));
        return lower_assignment(lowering, node, node->lhs, node->op,
                                lower_value(lowering, node->rhs));
    case NODE_CALL: return lower_call(lowering, node);
    case NODE_NAME:
    case NODE_MEMBER:
    case NODE_INDEX: return lower_load(lowering, node);
    case NODE_STRING:
    case NODE_LIST:
    case NODE_DESIGNATED:
    case NODE_LITERAL:
        return with_operands(lowering, node->type->bits ? CODE_UNKNOWN : CODE_MEMORY, node,
                             &node->children);
    default: return with_operands(lowering, CODE_UNKNOWN, node, &node->children);
    }
}
