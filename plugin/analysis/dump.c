#include "analysis/dump.h"

#include <inttypes.h>

#include "analysis/flow/graph.h"
#include "contract/checks/checks.h"
#include "support/path.h"

typedef struct {
    Unit *unit;
    Text text;
    Map numbers; /* of the function's variables, in the order that they are met */
} Printer;

static const char *const CATEGORIES[] = {
    [TYPE_OTHER] = "other", [TYPE_VOID] = "void",        [TYPE_BOOL] = "bool",
    [TYPE_CHAR] = "char",   [TYPE_INTEGER] = "int",      [TYPE_ENUM] = "enum",
    [TYPE_REAL] = "real",   [TYPE_POINTER] = "ptr",      [TYPE_STRUCT] = "struct",
    [TYPE_UNION] = "union", [TYPE_FUNCTION] = "function"};

static const char *type_name(Arena *arena, const Type *type)
{
    if (type->category == TYPE_POINTER)
        return format_string(arena, "%s%s*", type->target->is_const ? "const " : "",
                             type_name(arena, type->target));
    if (type->bits == 0)
        return CATEGORIES[type->category];
    return format_string(arena, "%s%s%u", type->is_signed || type->category == TYPE_REAL ? "" : "u",
                         CATEGORIES[type->category], type->bits);
}

static void print_variable(Printer *printer, const Variable *variable)
{
    size_t *number = MAP_SLOT(printer->text.arena, &printer->numbers, variable, size_t);
    *number = *number ? *number : printer->numbers.count;
    text_format(&printer->text, "%s#%zu", *variable->name == '%' ? "%" : variable->name, *number);
}

/* The readers see different parts of an unknown node. What counts is the variables that it names
 * and the ops that it calls. */
static void collect_names(Printer *printer, const Node *node, Strings *names)
{
    const Function *callee =
        node->kind == NODE_CALL ? unit_function(printer->unit, node->name) : NULL;
    const char *name = callee && callee->op ? callee->name
                       : node->kind == NODE_NAME && node->variable && node->variable->is_automatic
                           ? node->variable->name
                           : NULL;
    if (name && !has_string(names, name))
        PUSH(printer->text.arena, *names, name);
    EACH (child, node->children)
        collect_names(printer, *child, names);
}

static void print_unknown(Printer *printer, const Node *node)
{
    Strings names = {0};
    collect_names(printer, node, &names);
    sort_strings(&names);
    text_format(&printer->text, "unknown(%s)", join_strings(printer->text.arena, &names, " "));
}

static bool has_operator(const Node *node)
{
    return node->kind == NODE_UNARY || node->kind == NODE_BINARY || node->kind == NODE_ASSIGN;
}

static void print_node(Printer *printer, Node *node);

/* Only a conversion between numbers is shown: the readers differ in the casts that change nothing.
 */
static void print_cast(Printer *printer, Node *node)
{
    const Type *to = node_details(printer->unit, node)->type;
    const Type *from = node_details(printer->unit, node->operand)->type;
    const char *name = type_name(printer->text.arena, to);
    if (to->bits > 0 && from->bits > 0 && !equal(name, type_name(printer->text.arena, from)))
        text_format(&printer->text, "(%s)", name);
    print_node(printer, node->operand);
}

static void print_name(Printer *printer, Node *node)
{
    if (node->variable)
        print_variable(printer, node->variable);
    else
        text_add(&printer->text, "name");
    if (node->variable &&
        printer->unit->reader->initializer(printer->unit, node_details(printer->unit, node)))
        text_add(&printer->text, "!");
}

static void print_node(Printer *printer, Node *node)
{
    Text *text = &printer->text;
    const Function *callee =
        node->kind == NODE_CALL ? unit_function(printer->unit, node->name) : NULL;
    if (node->result) {
        print_variable(printer, node->result);
    } else if (node_details(printer->unit, node)->is_constant &&
               node->type->category == TYPE_REAL) {
        text_format(text, "%g", node->real);
    } else if (node->is_constant) {
        text_format(text, "%" PRId64, (int64_t)node->integer);
    } else if (node->kind == NODE_CAST) {
        print_cast(printer, node);
    } else if (node->kind == NODE_NAME) {
        print_name(printer, node);
    } else {

        bool has_name = node->kind == NODE_MEMBER || node->kind == NODE_FIELD;
        text_format(text, "%s[%s%s", node_kind_name(node->kind), node->is_postfix ? "post" : "",
                    has_operator(node) ? operator_text(node->op)
                    : callee           ? callee->name
                    : has_name         ? node->name
                                       : "");
        for (size_t i = callee != NULL; i < node->children.count; i++) {
            text_add(text, " ");
            print_node(printer, node->children.items[i]);
        }
        text_add(text, "]");
    }
}

static void print_step(Printer *printer, const Step *step)
{
    text_add(&printer->text, step->kind == STEP_DECLARE ? "    declare " : "    ");
    if (step->variable) {
        print_variable(printer, step->variable);
        text_format(&printer->text, ": %s%s%s", step->variable->is_automatic ? "" : "shared ",
                    type_name(printer->text.arena, step->variable->type),
                    step->kind == STEP_SET ? " = " : "");
    }
    if (step->kind == STEP_UNKNOWN)
        print_unknown(printer, step->node);
    else if (step->node)
        print_node(printer, step->node);
    else if (step->kind == STEP_SET)
        text_format(&printer->text, "%d", step->constant);
    text_add(&printer->text, "\n");
}

/* `numbers` has one for each block that is shown, from 1. */
static void print_block(Printer *printer, const Block *block, const size_t *numbers)
{
    static const char *const EXITS[] = {
        [EXIT_JUMP] = "jump", [EXIT_BRANCH] = "branch", [EXIT_SWITCH] = "switch",
        [EXIT_ANY] = "any",   [EXIT_RETURN] = "return", [EXIT_STOP] = "stop"};
    text_format(&printer->text, "  block %zu\n", numbers[block->number]);
    EACH (step, block->steps)
        print_step(printer, step);
    text_format(&printer->text, "    %s%s", EXITS[block->exit], block->node ? " " : "");
    if (block->node)
        print_node(printer, block->node);
    EACH (edge, block->edges) {
        if (!numbers[edge->to->number])
            continue;
        text_format(&printer->text, " -> %zu", numbers[edge->to->number]);
        if (edge->label) {
            text_add(&printer->text, " if ");
            print_node(printer, edge->label->lhs);
        }
    }
    text_add(&printer->text, "\n");
}

/* The blocks within unknown nodes are left out. */
static void print_graph(Printer *printer, const Graph *graph)
{
    size_t *numbers = NEW_ARRAY(printer->text.arena, size_t, graph->blocks.count), count = 0;
    VEC(const Block *) shown = {0};
    PUSH(printer->text.arena, shown, graph->blocks.items[0]);
    numbers[0] = ++count;
    for (size_t i = 0; i < shown.count; i++) {
        EACH (edge, shown.items[i]->edges) {
            bool is_inside = edge->to->is_uncertain ||
                             (shown.items[i]->exit == EXIT_ANY && shown.items[i]->steps.count > 0 &&
                              LAST(shown.items[i]->steps).kind == STEP_UNKNOWN &&
                              edge != shown.items[i]->edges.items);
            if (!numbers[edge->to->number] && !is_inside) {
                numbers[edge->to->number] = ++count;
                PUSH(printer->text.arena, shown, edge->to);
            }
        }
    }
    printer->numbers = (Map){0};
    EACH (block, shown)
        print_block(printer, *block, numbers);
}

static const char *place_name(Arena *arena, Span span)
{
    Place place = place_of(arena, span);
    return format_string(arena, "%s:%u:%u", place.path ? path_name(place.path) : "",
                         place.begin.line, place.begin.column);
}

static bool has_unnamed_operator(const Node *node)
{
    EACH (child, node->children) {
        if (has_unnamed_operator(*child))
            return true;
    }
    return has_operator(node) && node->op == OPERATOR_UNKNOWN;
}

static void print_function(Printer *printer, Function *function)
{
    Arena *arena = printer->text.arena;
    const Signature *signature = signature_of(printer->unit, function);
    text_format(&printer->text, "function %s at %s%s%s%s%s: %s\n", function->name,
                place_name(arena, function->span), function->is_external ? " external" : "",
                function->is_member ? " member" : "", signature->is_variadic ? " variadic" : "",
                function->op ? " op" : "", type_name(arena, signature->result));
    EACH (param, signature->params)
        text_format(
            &printer->text, "  param %s at %s: %s%s\n", param->name, place_name(arena, param->span),
            type_name(arena, param->type),
            is_declared_nonnull(printer->unit, function, (size_t)(param - signature->params.items))
                ? " nonnull"
                : "");
    if (function->is_definition && has_unnamed_operator(body_of(printer->unit, function)))
        text_add(&printer->text, "  has an unnamed operator\n");
    if (function->is_definition)
        print_graph(printer, graph_of(printer->unit, function));
}

const char *dump_unit(Unit *unit, const char *main_path)
{
    Printer printer = {.unit = unit, .text.arena = unit->arena};
    EACH (own, unit->tensor_types)
        text_format(&printer.text, "tensor type %s: %s\n", own->type->canonical,
                    own->view ? own->view : own->annotation->expanded);
    EACH (op, unit->ops) {
        EACH (annotation, (*op)->annotations)
            text_format(&printer.text, "op %s at %s: %s\n", (*op)->name,
                        place_name(unit->arena, (*annotation)->span), (*annotation)->expanded);
        const Contract *contract = resolution_of(unit, *op)->contract;
        text_add(&printer.text, contract ? checks_text(unit->arena, contract, "  ") : "");
    }
    EACH (function, unit->functions) {
        const Source *source = (*function)->span.source;
        if (source && equal(source->path, main_path))
            print_function(&printer, *function);
    }
    return text_string(&printer.text);
}
