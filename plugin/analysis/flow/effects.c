#include "analysis/flow/effects.h"

#include <string.h>

#define PRINTING                                                                                   \
    "printf fprintf dprintf vprintf vfprintf vdprintf puts fputs putchar putc fputc fwrite "       \
    "fflush perror syslog warn warnx __printf_chk __fprintf_chk __vfprintf_chk"
#define HARMLESS "strlen strcmp strncmp memcmp strerror abs labs llabs expect va_start va_end"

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

static bool call_has_effect(Search *search, Node *call)
{
    Unit *unit = search->unit;
    const char *name = call->name ? library_name(call->name) : "";
    if (is_one_of(name, PRINTING " " HARMLESS))
        return false;
    if (strstr(name, "sprintf") || strstr(name, "snprintf"))
        return call->arguments.count == 0 ||
               !node_typed(unit, node_without_casts(call->arguments.items[0]))->type->is_array ||
               !is_local(unit, call->arguments.items[0]);
    Function *callee = unit_function(unit, call->name), *definition = definition_of(callee);
    if (definition && !definition->is_broken && search->depth < DEEPEST_CALL) {
        search->depth++;
        bool is_found = finds_effect(search, body_of(unit, definition));
        search->depth--;
        return is_found;
    }
    for (; callee; callee = callee->next) {
        const Signature *signature = signature_of(unit, callee);
        if (signature->has_format || signature->is_noreturn ||
            (signature->attribute && is_one_of(signature->attribute, "pure const constexpr")))
            return false;
    }
    return true;
}

static bool finds_effect(Search *search, Node *node)
{
    if (search->nodes++ > MOST_NODES || node->is_cut_short ||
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
