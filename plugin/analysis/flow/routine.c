#include "analysis/flow/routine.h"

#include <stdarg.h>

#include "analysis/flow/lowering.h"
#include "analysis/flow/results.h"
#include "analysis/flow/variables.h"

Scalar scalar_of(const Type *type)
{
    if (type->category == TYPE_UNION || type->is_array)
        return (Scalar){.category = TYPE_STRUCT};
    if (type->category == TYPE_OTHER && type_size(type) == 2)
        return (Scalar){TYPE_REAL, 16, true};
    bool is_integer = type_is_integer(type) && type->bits <= 64;
    return (Scalar){is_integer        ? TYPE_INTEGER
                    : type->bits > 64 ? TYPE_OTHER
                                      : type->category,
                    (unsigned short)type->bits, is_integer && type->is_signed};
}

Scalar scalar_of_param(const Type *type)
{
    return type->is_array ? (Scalar){.category = TYPE_POINTER} : scalar_of(type);
}

int stride_of(const Type *target)
{
    return target->bits ? (int)target->bits : -(int)scalar_of(target).category;
}

int64_t size_of(const Type *type)
{
    int64_t size = type->category == TYPE_VOID ? 1 : (int64_t)type_size(type);
    if (!type->is_array)
        return size > 0 ? size : NOMINAL_SIZE;
    return __builtin_mul_overflow(size_of(type->target), type->array_size, &size) ? 0 : size;
}

static Spot site_of(Lowering *lowering, Span span)
{
    if (!span.source)
        return (Spot){0};
    const char **path = MAP_SLOT(body_arena_of(lowering->unit, lowering->function),
                                 &lowering->paths, span.source, const char *);
    *path = *path ? *path : copy_string(lowering->keep, span.source->path);
    return (Spot){*path, (uint32_t)span.begin, (uint32_t)span.end};
}

Code *new_code(Lowering *lowering, CodeKind kind, Node *node, ...)
{
    Code *code = NEW(lowering->keep, Code);
    const Code *given[2] = {NULL};
    va_list operands;
    va_start(operands, node);
    for (const Code *operand;
         code->count < COUNT(given) && (operand = va_arg(operands, const Code *));)
        given[code->count++] = operand;
    va_end(operands);
    code->kind = kind;
    code->operands = NEW_ARRAY(lowering->keep, const Code *, code->count);
    for (size_t i = 0; i < code->count; i++)
        code->operands[i] = given[i];
    if (node)
        code->type = scalar_of(node_typed(lowering->unit, node)->type);
    bool divides = node && (node->op == OPERATOR_DIVIDE || node->op == OPERATOR_REMAINDER);
    bool is_access = kind == CODE_LOAD || kind == CODE_STORE;
    lowering->routine->has_arithmetic |= divides || kind == CODE_INDEX ||
                                         (is_access && given[0] && given[0]->kind != CODE_FIELD &&
                                          code->type.category != TYPE_STRUCT);
    if (node && (divides || kind == CODE_STORE || kind == CODE_CALL || kind == CODE_LOAD))
        code->site = site_of(lowering, node_details(lowering->unit, node)->span);
    return code;
}

Code *constant_code(Lowering *lowering, int64_t number)
{
    Code *code = new_code(lowering, CODE_CONSTANT, NULL, NULL);
    code->number = number;
    return code;
}

const char *enumerator_in(Lowering *lowering, Node *constant)
{
    Node *bare = node_without_casts(constant);
    Span span = bare->kind == NODE_NAME && !bare->variable
                    ? node_details(lowering->unit, bare)->span
                    : (Span){0};
    const char *name = span.source ? span_string(lowering->keep, span) : NULL;
    for (const char *c = name; c && *c; c++) {
        if (!is_word_character(*c))
            return NULL;
    }
    return name;
}

size_t slot_of(Lowering *lowering, const Variable *variable)
{
    if (!variable)
        return SIZE_MAX;
    bool is_struct_param = variable->param && variable->type->category == TYPE_STRUCT;
    if (!is_struct_param && !is_plain_local(variable, &lowering->escaping))
        return SIZE_MAX;
    if (variable->param)
        return variable->param <= lowering->routine->param_count ? variable->param - 1 : SIZE_MAX;
    size_t *number = MAP_SLOT(body_arena_of(lowering->unit, lowering->function), &lowering->slots,
                              variable, size_t);
    if (*number == 0) {
        PUSH(lowering->keep, lowering->routine->slots, scalar_of(variable->type));
        *number = lowering->routine->slots.count;
    }
    return *number - 1;
}

Code *local_code(Lowering *lowering, const Variable *variable, Code *value)
{
    bool is_array = variable && variable->type->is_array && !variable->param;
    if (!variable || !(variable->is_automatic || is_array))
        return new_code(lowering, CODE_MEMORY, NULL, value, NULL);
    Code *code = new_code(lowering, CODE_LOCAL, NULL, value, NULL);
    size_t *number = MAP_SLOT(body_arena_of(lowering->unit, lowering->function), &lowering->locals,
                              variable, size_t);
    *number = *number ? *number : ++lowering->routine->local_count;
    code->number = (int64_t)*number - 1;
    code->is_to_global = !variable->is_automatic;
    const Type *element = variable->type;
    while (is_array && element->is_array)
        element = element->target;
    code->type = scalar_of_param(element);
    code->size = is_array ? size_of(variable->type) : 0;
    code->name = is_array ? copy_string(lowering->keep, variable->name) : NULL;
    return code;
}

static Code *lower_step(Lowering *lowering, const Step *step)
{
    if (step->kind == STEP_UNKNOWN)
        return new_code(lowering, CODE_DOUBT, NULL, NULL);
    if (step->kind == STEP_SET && step->node && step->node->kind == NODE_LIST &&
        slot_of(lowering, step->variable) == SIZE_MAX)
        return local_code(lowering, step->variable,
                          lower_initializers(lowering, step->node, step->variable->type));
    Code *value = step->node               ? lower_value(lowering, step->node)
                  : step->kind == STEP_SET ? constant_code(lowering, step->constant)
                                           : new_code(lowering, CODE_UNKNOWN, NULL, NULL);
    if (step->kind == STEP_EVALUATE)
        return value;
    size_t slot = slot_of(lowering, step->variable);
    if (slot == SIZE_MAX)
        return local_code(lowering, step->variable, value);
    Code *code = new_code(lowering, CODE_SET, NULL, value, NULL);
    code->number = (int64_t)slot;
    return code;
}

static void lower_block(Lowering *lowering, const Block *block, RoutineBlock *lowered)
{
    Unit *unit = lowering->unit;
    EACH (step, block->steps)
        PUSH(lowering->keep, lowered->codes, lower_step(lowering, step));
    lowered->exit = block->exit;
    Code *code = block->node ? lower_value(lowering, block->node) : NULL;
    if (code && block->exit == EXIT_RETURN && code->kind == CODE_CONSTANT)
        code->is_error =
            !block->is_uncertain && returns_error(unit, lowering->function, block, code->number);
    if (code && block->exit != EXIT_RETURN && code->kind != CODE_CALL)
        code->site = site_of(lowering, node_details(unit, block->node)->span);
    lowered->code = code;
    EACH (edge, block->edges) {
        Jump jump = {.to = edge->to->number};
        if (edge->label) {
            jump.name = enumerator_in(lowering, edge->label->lhs);
            jump.least = (int64_t)node_details(unit, edge->label->lhs)->integer;
            jump.most = edge->label->rhs ? (int64_t)node_details(unit, edge->label->rhs)->integer
                                         : jump.least;
        }
        PUSH(lowering->keep, lowered->jumps, jump);
    }
}

/* A parameter that has no slot, since its address is taken, is in memory from the start. */
static void lower_params(Lowering *lowering, const Locals *locals, RoutineBlock *entry)
{
    Routine *routine = lowering->routine;
    EACH (param, signature_of(lowering->unit, lowering->function)->params)
        PUSH(lowering->keep, routine->slots, scalar_of_param(param->type));
    routine->param_count = routine->slots.count;
    EACH (param, locals->params) {
        if ((*param)->param > routine->param_count || slot_of(lowering, *param) != SIZE_MAX)
            continue;
        Code *value = new_code(lowering, CODE_VARIABLE, NULL, NULL);
        value->number = (int64_t)(*param)->param - 1;
        PUSH(lowering->keep, entry->codes, local_code(lowering, *param, value));
    }
}

Routine *routine_of(Arena *keep, Unit *unit, Function *definition)
{
    const Graph *graph = graph_of(unit, definition);
    Locals locals = locals_of(unit, definition);
    Routine *routine = NEW(keep, Routine);
    Lowering lowering = {.keep = keep,
                         .unit = unit,
                         .function = definition,
                         .routine = routine,
                         .escaping = locals.escaping};
    routine->key = copy_string(keep, definition->key);
    routine->block_count = graph->blocks.count;
    routine->blocks = NEW_ARRAY(keep, RoutineBlock, graph->blocks.count);
    lower_params(&lowering, &locals, routine->blocks);
    EACH (block, graph->blocks)
        lower_block(&lowering, *block, &routine->blocks[(*block)->number]);
    routine->binds_reference = locals.binds_reference;
    routine->is_followable = !graph->is_incomplete && find_loops(keep, routine);
    return routine;
}
