#include "analysis/flow/effects.h"

#include <string.h>

#include "analysis/flow/graph.h"
#include "analysis/flow/names.h"

#define PRINTING                                                                                   \
    "printf fprintf dprintf vprintf vfprintf vdprintf puts fputs putchar putc fputc fwrite "       \
    "fflush perror syslog warn warnx __printf_chk __fprintf_chk __vfprintf_chk"
#define HARMLESS                                                                                   \
    "malloc calloc aligned_alloc alloca strlen strcmp strncmp memcmp strerror abs labs llabs "     \
    "expect va_start va_end"

enum { DEEPEST_CALL = 3, MOST_NODES = 20000 };

typedef struct {
    Unit *unit;
    size_t depth, nodes;
} Search;

static bool finds_effect(Search *search, Node *node);

static bool is_local(Unit *unit, Node *place)
{
    place = node_without_casts(place);
    if (place->kind != NODE_MEMBER && place->kind != NODE_INDEX)
        return place->variable && place->variable->is_automatic;
    Node *owner = node_without_casts(place->children.items[0]);
    const Type *type = node_typed(unit, owner)->type;
    bool is_param = owner->variable && owner->variable->param > 0;
    return (type->category != TYPE_POINTER || (type->is_array && !is_param)) &&
           is_local(unit, owner);
}

/* What is written to it may be a result, and no message. */
static bool has_callers_stream(Unit *unit, const Node *call)
{
    EACH (argument, call->arguments) {
        const Variable *variable = node_without_casts(*argument)->variable;
        if (strstr(node_typed(unit, *argument)->type->spelling, "FILE") &&
            (!variable || variable->is_automatic))
            return true;
    }
    return false;
}

static bool declares_cleanup(Unit *unit, Node *node)
{
    Span span = node->kind == NODE_DECLARATION ? node_details(unit, node)->span : (Span){0};
    return span.source && name_has(unit->arena, span_string(unit->arena, span), "cleanup");
}

static bool call_has_effect(Search *search, Node *call)
{
    Unit *unit = search->unit;
    const char *name = call->name ? library_name(call->name) : "";
    if (is_one_of(name, PRINTING " " HARMLESS))
        return has_callers_stream(unit, call);
    if (strstr(name, "sprintf") || strstr(name, "snprintf"))
        return call->arguments.count == 0 ||
               !node_typed(unit, node_without_casts(call->arguments.items[0]))->type->is_array ||
               !is_local(unit, call->arguments.items[0]);
    Function *callee = unit_function(unit, call->name), *definition = definition_of(callee);
    if (callee && never_returns(unit, callee))
        return false;
    if (definition && !definition->is_broken && search->depth < DEEPEST_CALL) {
        search->depth++;
        bool is_found = finds_effect(search, body_of(unit, definition));
        search->depth--;
        return is_found;
    }
    for (; callee; callee = callee->next) {
        const Signature *signature = signature_of(unit, callee);
        if ((signature->has_format && !name_has(unit->arena, name, "set record append write")) ||
            (signature->attribute && is_one_of(signature->attribute, "pure const constexpr")))
            return false;
    }
    return true;
}

static bool finds_effect(Search *search, Node *node)
{
    if (search->nodes++ > MOST_NODES || node->is_cut_short ||
        declares_cleanup(search->unit, node) ||
        (node_assigns(node) && !is_local(search->unit, node->children.items[0])) ||
        (node->kind == NODE_CALL && call_has_effect(search, node)))
        return true;
    EACH (child, node->children) {
        if (finds_effect(search, *child))
            return true;
    }
    return false;
}

bool has_effect(Unit *unit, Node *node)
{
    return finds_effect(&(Search){.unit = unit}, node);
}

static unsigned stops_within(Unit *unit, const Node *node, size_t depth)
{
    unsigned stops = 0;
    EACH (child, node->children)
        stops |= stops_within(unit, *child, depth);
    Function *callee = node->kind == NODE_CALL ? unit_function(unit, node->name) : NULL;
    Function *definition = definition_of(callee);
    if (definition && !definition->is_broken && depth < DEEPEST_CALL)
        return stops | stops_within(unit, body_of(unit, definition), depth + 1);
    if (!callee || !never_returns(unit, callee) ||
        starts_with(callee->name, "__builtin_unreachable"))
        return stops;
    bool leaves =
        name_has(unit->arena, callee->name, "exit throw") || strstr(callee->name, "longjmp");
    return stops | (leaves ? STOPS_OTHERWISE : STOPS_BY_ABORT);
}

unsigned stops_in(Unit *unit, const Node *node)
{
    return stops_within(unit, node, 0);
}
