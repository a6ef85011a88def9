/* Executes expressions, on symbolic values. */
#include "analysis/summaries/execution.h"
#include "analysis/symbolic/condition.h"
#include "analysis/symbolic/substitution.h"

static const Symbolic *execute_load(Execution *execution, const Code *code, const Symbolic *address)
{
    const State *state = &execution->state;
    add_access(
        execution,
        (Event){.kind = EVENT_READ, .subject = address, .type = code->type, .site = code->site});
    if (code->type.category == TYPE_STRUCT)
        return address;
    return current_value(execution->algebra, address, code->type, &state->written, &state->stored);
}

static const Symbolic *execute_operation(Execution *execution, const Code *code,
                                         const Symbolic *left, const Symbolic *right)
{
    if ((code->op == OPERATOR_DIVIDE || code->op == OPERATOR_REMAINDER) &&
        code->type.category == TYPE_INTEGER && right->type.category != TYPE_REAL)
        add_division(execution,
                     (Event){.kind = EVENT_DIVIDE, .subject = right, .site = code->site});
    return symbolic_operation(execution->algebra, left, code->op, right, code->type);
}

/* `*out = cop_make_tensor(dtype, format, dims, rank)` is how many views end. */
static void store_made_tensor(Execution *execution, const Code *store, const Symbolic *tensor)
{
    static const struct {
        size_t argument;
        const char *field, *inner;
    } FIELDS[] = {{0, "dtype", NULL},      {1, "format", NULL},  {1, "ori_format", NULL},
                  {2, "shape", "data"},    {3, "shape", "size"}, {2, "ori_shape", "data"},
                  {3, "ori_shape", "size"}};
    const Symbolic *values[4];
    for (size_t i = 0; i < COUNT(values); i++)
        values[i] = execute_code(execution, store->operands[1]->operands[i]);
    for (size_t i = 0; i < COUNT(FIELDS); i++) {
        const Symbolic *address = symbolic_field(execution->algebra, tensor, FIELDS[i].field);
        address = FIELDS[i].inner ? symbolic_field(execution->algebra, address, FIELDS[i].inner)
                                  : address;
        add_access(execution, (Event){.kind = EVENT_WRITE,
                                      .subject = address,
                                      .value = values[FIELDS[i].argument],
                                      .type = SCALAR_INT64,
                                      .site = store->site});
    }
}

static const Symbolic *execute_store(Execution *execution, const Code *code)
{
    const Code *source = code->operands[1];
    if (source->callee && equal(source->callee->name, "cop_make_tensor") && source->count == 4) {
        const Symbolic *tensor = execute_code(execution, code->operands[0]);
        store_made_tensor(execution, code, tensor);
        return tensor;
    }
    const Symbolic *value = execute_code(execution, source),
                   *address = execute_code(execution, code->operands[0]);
    if (code->op != OPERATOR_ASSIGN) {
        value = execute_operation(execution, code, execute_load(execution, code, address), value);
        value = symbolic_opaque(execution->algebra, value->dependencies);
    }
    add_access(execution, (Event){.kind = EVENT_WRITE,
                                  .subject = address,
                                  .type = code->type,
                                  .site = code->site,
                                  .value = value});
    execution->state.written.has_world |=
        base_of(address)->kind != SYMBOLIC_MEMORY || code->is_to_global;
    note_stored(execution, value);
    return value;
}

static const Symbolic *execute_unknown(Execution *execution, const Code *code)
{
    Dependencies dependencies = {0};
    bool is_memory =
        code->kind == CODE_MEMORY || code->kind == CODE_LOCAL || code->kind == CODE_LIST;
    for (size_t i = 0; i < code->count; i++) {
        const Symbolic *operand = execute_code(execution, code->operands[i]);
        dependencies_add(&dependencies, &operand->dependencies);
        if (is_memory)
            note_stored(execution, operand);
    }
    return is_memory ? symbolic_memory(execution->algebra)
                     : symbolic_opaque(execution->algebra, dependencies);
}

/* It may throw, or never end, for reasons that lie in the tests before it or in what it names. */
static void execute_doubt(Execution *execution)
{
    State *state = &execution->state;
    Dependencies dependencies = dependencies_of(execution->algebra, state->path_condition),
                 named = dependencies_deepened(state->stored);
    dependencies_add(&dependencies, &named);
    state->stored = all_dependencies();
    state->path_condition = bdd_and(
        execution->algebra, doubt_about(execution->algebra, dependencies), state->path_condition);
}

static const Symbolic *execute_variable(Execution *execution, const Code *code)
{
    const Symbolic *value = slots_get(execution->state.slots, (size_t)code->number);
    return value ? value : symbolic_opaque(execution->algebra, NO_DEPENDENCIES);
}

const Symbolic *execute_code(Execution *execution, const Code *code)
{
    Algebra *algebra = execution->algebra;
    switch (code->kind) {
    case CODE_CONSTANT:
        return code->is_error ? symbolic_error(algebra, code->number)
                              : symbolic_constant(algebra, code->number);
    case CODE_DOUBT: execute_doubt(execution); return execution->anything;
    case CODE_REAL:
    case CODE_UNKNOWN:
    case CODE_DISTANCE:
    case CODE_LOCAL:
    case CODE_LIST:
    case CODE_MEMORY: return execute_unknown(execution, code);
    case CODE_VARIABLE: return execute_variable(execution, code);
    case CODE_STORE: return execute_store(execution, code);
    case CODE_CALL: return execute_call(execution, code);
    default: break;
    }
    const Symbolic *first = execute_code(execution, code->operands[0]);
    const Symbolic *second = code->count > 1 ? execute_code(execution, code->operands[1]) : first;
    switch (code->kind) {
    case CODE_FIELD: return symbolic_field(algebra, first, code->name);
    case CODE_INDEX: return symbolic_index(algebra, first, second, code->number);
    case CODE_LOAD: return execute_load(execution, code, first);
    case CODE_OPERATION: return execute_operation(execution, code, first, second);
    case CODE_CONVERSION:
        if (code->type.category != TYPE_BOOL)
            let_escape(execution, first);
        return symbolic_conversion(algebra, first, code->type);
    case CODE_SET:
        execution->state.slots =
            slots_with(algebra, execution->state.slots, (size_t)code->number, first);
        return first;
    default: return first;
    }
}
