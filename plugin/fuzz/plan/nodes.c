/* Turns the contract's formulas into nodes. Equal nodes have one number. */
#include "fuzz/plan/blueprint.h"

int32_t added_node(Blueprint *blueprint, cop_fuzz_node node)
{
    size_t *place = MAP_SLOT(blueprint->arena, &blueprint->nodes_by_value, node, size_t);
    if (*place == 0) {
        PUSH(blueprint->arena, blueprint->nodes, node);
        *place = blueprint->nodes.count;
    }
    return (int32_t)*place - 1;
}

int32_t constant_node(Blueprint *blueprint, int64_t number)
{
    return added_node(blueprint, (cop_fuzz_node){.kind = COP_FUZZ_CONSTANT, .number = number});
}

static int32_t unknown_node(Blueprint *blueprint)
{
    return added_node(blueprint, (cop_fuzz_node){.kind = COP_FUZZ_UNKNOWN});
}

int32_t test_node(Blueprint *blueprint, int32_t test, int32_t yes, int32_t no)
{
    if (test <= 1 || yes == no)
        return test ? yes : no;
    return added_node(blueprint,
                      (cop_fuzz_node){.kind = COP_FUZZ_TEST, .a = test, .b = yes, .c = no});
}

int32_t operation_node(Blueprint *blueprint, int32_t a, cop_fuzz_node_kind kind, int32_t b)
{
    const cop_fuzz_node *left = &blueprint->nodes.items[a], *right = &blueprint->nodes.items[b];
    if (kind == COP_FUZZ_MULTIPLY && (a == 1 || b == 1))
        return a == 1 ? b : a;
    if (kind == COP_FUZZ_LESS && left->kind == COP_FUZZ_CONSTANT &&
        right->kind == COP_FUZZ_CONSTANT)
        return left->number < right->number;
    return added_node(
        blueprint,
        (cop_fuzz_node){.kind = (int32_t)kind, .a = a, .b = b, .bits = 64, .is_signed = 1});
}

static int32_t converted_node(Blueprint *blueprint, int32_t node, Scalar type)
{
    if (type.category != TYPE_INTEGER || type.bits >= 64)
        return node;
    return added_node(blueprint, (cop_fuzz_node){.kind = COP_FUZZ_CONVERSION,
                                                 .a = node,
                                                 .bits = type.bits,
                                                 .is_signed = type.is_signed});
}

/* `known` is 1 + the node that was made before, or 0. */
static int32_t *known_node(Blueprint *blueprint, const void *formula)
{
    return MAP_SLOT(blueprint->arena, &blueprint->nodes_by_formula, formula, int32_t);
}

static int32_t condition_node(Blueprint *blueprint, const Condition *condition)
{
    if (!condition->atom)
        return condition == ALWAYS;
    int32_t *known = known_node(blueprint, condition);
    if (!*known) {
        int32_t atom = formula_node(blueprint, condition->atom),
                yes = condition_node(blueprint, condition->yes),
                no = condition_node(blueprint, condition->no);
        *known = 1 + test_node(blueprint, atom, yes, no);
    }
    return *known - 1;
}

static int32_t load_node(Blueprint *blueprint, const Symbolic *load)
{
    const Symbolic *address = load->left;
    bool is_item = address->kind == SYMBOLIC_INDEX && address->right->kind != SYMBOLIC_CONSTANT;
    Piece *piece = is_item ? piece_at(blueprint, address->left) : piece_with(blueprint, load);
    piece = piece && piece->kind == PIECE_ARRAY ? element_piece(blueprint, piece, 0) : piece;
    bool is_datum = piece && piece->parent->format > 0;
    if (!piece || (!is_datum && (is_real_type(piece->type) ||
                                 scalar_of_param(piece->type).bits != load->type.bits)))
        return unknown_node(blueprint);
    int32_t node = value_node(blueprint, piece);
    const cop_fuzz_variable *first = variable_at(blueprint, node);
    if (is_item && (!first || first->row_length == 0 || piece->index > 0))
        return unknown_node(blueprint);
    if (is_item) {
        int32_t row = first->row, index = formula_node(blueprint, address->right);
        node = added_node(blueprint,
                          (cop_fuzz_node){.kind = COP_FUZZ_ITEM, .a = index, .number = row});
    }
    return is_datum || piece->type->is_signed != load->type.is_signed
               ? converted_node(blueprint, node, load->type)
               : node;
}

static bool is_pointer(const Symbolic *value)
{
    return value->type.category == TYPE_POINTER || base_of(value) != value;
}

static int32_t node_of_operation(Blueprint *blueprint, const Symbolic *formula)
{
    static const cop_fuzz_node_kind KINDS_BY_OPERATOR[OPERATOR_COUNT] = {
        [OPERATOR_EQUAL] = COP_FUZZ_EQUAL,
        [OPERATOR_LESS] = COP_FUZZ_LESS,
        [OPERATOR_ADD] = COP_FUZZ_ADD,
        [OPERATOR_SUBTRACT] = COP_FUZZ_SUBTRACT,
        [OPERATOR_MULTIPLY] = COP_FUZZ_MULTIPLY,
        [OPERATOR_DIVIDE] = COP_FUZZ_DIVIDE,
        [OPERATOR_REMAINDER] = COP_FUZZ_REMAINDER,
        [OPERATOR_BIT_AND] = COP_FUZZ_AND,
        [OPERATOR_BIT_OR] = COP_FUZZ_OR,
        [OPERATOR_BIT_XOR] = COP_FUZZ_XOR,
        [OPERATOR_SHIFT_LEFT] = COP_FUZZ_SHIFT_LEFT,
        [OPERATOR_SHIFT_RIGHT] = COP_FUZZ_SHIFT_RIGHT};
    cop_fuzz_node_kind kind = KINDS_BY_OPERATOR[formula->op];
    bool tests_null = kind == COP_FUZZ_EQUAL &&
                      (is_constant_zero(formula->left) || is_constant_zero(formula->right));
    if (kind == COP_FUZZ_CONSTANT ||
        (!tests_null && (is_pointer(formula->left) || is_pointer(formula->right))))
        return unknown_node(blueprint);
    int32_t a = formula_node(blueprint, formula->left), b = formula_node(blueprint, formula->right);
    return added_node(blueprint, (cop_fuzz_node){.kind = (int32_t)kind,
                                                 .a = a,
                                                 .b = b,
                                                 .bits = formula->type.bits,
                                                 .is_signed = formula->type.is_signed});
}

static int32_t new_formula_node(Blueprint *blueprint, const Symbolic *formula)
{
    switch (formula->kind) {
    case SYMBOLIC_CONSTANT: return constant_node(blueprint, formula->number);
    case SYMBOLIC_PARAM:
        return formula->type.category == TYPE_REAL
                   ? unknown_node(blueprint)
                   : value_node(blueprint, piece_with(blueprint, formula));
    case SYMBOLIC_LOAD: return load_node(blueprint, formula);
    case SYMBOLIC_OPERATION: return node_of_operation(blueprint, formula);
    case SYMBOLIC_CONVERSION:
        return converted_node(blueprint, formula_node(blueprint, formula->left), formula->type);
    case SYMBOLIC_CHOICE: {
        int32_t test = condition_node(blueprint, formula->test),
                yes = formula_node(blueprint, formula->left),
                no = formula_node(blueprint, formula->right);
        return test_node(blueprint, test, yes, no);
    }
    default: return unknown_node(blueprint);
    }
}

int32_t formula_node(Blueprint *blueprint, const Symbolic *formula)
{
    if (!formula)
        return unknown_node(blueprint);
    int32_t *known = known_node(blueprint, formula);
    if (!*known)
        *known = 1 + new_formula_node(blueprint, formula);
    return *known - 1;
}

void add_conditions(Blueprint *blueprint, const Conditions *conditions, NodeList *list)
{
    EACH (condition, *conditions) {
        int32_t node = condition_node(blueprint, *condition);
        bool is_new = node != 1;
        EACH (known, blueprint->conditions)
            is_new = is_new && *known != node;
        EACH (known, *list)
            is_new = is_new && *known != node;
        if (is_new)
            PUSH(blueprint->arena, *list, node);
    }
}

/* A node's operands come before it. */
bool is_unknown(Blueprint *blueprint, int32_t node)
{
    Arena scratch = {0};
    bool *unknown = NEW_ARRAY(&scratch, bool, (size_t)node + 1);
    for (int32_t i = 0; i <= node; i++) {
        const cop_fuzz_node *own = &blueprint->nodes.items[i];
        unknown[i] = own->kind == COP_FUZZ_UNKNOWN || unknown[own->a] ||
                     (own->kind != COP_FUZZ_LOOKUP && unknown[own->b] &&
                      (own->kind != COP_FUZZ_TEST || unknown[own->c]));
    }
    bool result = unknown[node];
    arena_free(&scratch);
    return result;
}
