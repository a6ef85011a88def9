#include "model/unit.h"

#include <string.h>

typedef VEC(FailureValue) FailureValues;

Unit *unit_new(Arena *arena, const Reader *reader, void *native)
{
    Unit *unit = NEW(arena, Unit);
    *unit = (Unit){.arena = arena, .reader = reader, .native = native};
    return unit;
}

bool is_our_header(const Source *source)
{
    return ends_with(source->path, "/check_op_params.h") ||
           (strstr(source->path, "/check_op_params/") &&
            source_contains(source, "_H_\n#define COP_"));
}

Source *unit_add_source(Unit *unit, const char *path, const char *text, size_t size)
{
    Source *source = map_get(&unit->sources_by_path, path);
    if (!source) {
        source = NEW(unit->arena, Source);
        *source = (Source){.path = copy_string(unit->arena, path), .text = text, .size = size};
        source->is_system = is_our_header(source);
        map_put(unit->arena, &unit->sources_by_path, path, source);
        PUSH(unit->arena, unit->sources, source);
    }
    return source;
}

static void join_op(Function *function, Op *op)
{
    function->op = op;
    if (function->is_definition)
        op->definition = function;
}

Function *unit_add_function(Unit *unit, const Function *function)
{
    Function *added = NEW(unit->arena, Function), *first = unit_function(unit, function->key);
    *added = *function;
    added->failure_values_before = unit->failure_value_count;
    added->tensor_types_before = unit->tensor_types.count;
    PUSH(unit->arena, unit->functions, added);
    if (first) {
        first->last->next = added;
    } else {
        first = added;
        map_put(unit->arena, &unit->functions_by_key, added->key, added);
    }
    first->last = added;
    if (first->op)
        join_op(added, first->op);
    return added;
}

void unit_add_callee(Unit *unit, const Function *function)
{
    Function *added = NEW(unit->arena, Function);
    *added = *function;
    added->last = added;
    map_put(unit->arena, &unit->functions_by_key, added->key, added);
}

Variable *unit_variable(Unit *unit, const void *declaration)
{
    return MAP_SLOT(unit->arena, &unit->variables, declaration, Variable);
}

Label *unit_label(Unit *unit, const void *declaration)
{
    return MAP_SLOT(unit->arena, &unit->labels, declaration, Label);
}

static const char *after(const char *text, const char *prefix)
{
    return starts_with(text, prefix) ? text + strlen(prefix) : NULL;
}

/* Takes the next of a marker's parts. */
static const char *next_part(Arena *arena, const char **rest)
{
    size_t size = strcspn(*rest, "\n");
    const char *part = copy_bytes(arena, *rest, size);
    *rest += size + ((*rest)[size] == '\n');
    return part;
}

typedef struct {
    const void *source;
    size_t offset;
    uint64_t what;
} MarkerKey;

static MarkerKey key_of(Span span, const char *owner, const char *text)
{
    uint64_t what = hash_bytes(owner, strlen(owner)) * 31 + hash_bytes(text, strlen(text));
    return (MarkerKey){span.source, span.begin, what};
}

/* A later declaration inherits the attributes of an earlier one, with their locations. */
static bool is_new_marker(Unit *unit, Span span, const char *owner, const char *text)
{
    MarkerKey key = key_of(span, owner, text);
    if (map_get_bytes(&unit->markers, &key, sizeof key))
        return false;
    map_put_bytes(unit->arena, &unit->markers, &key, sizeof key, unit);
    return true;
}

bool unit_has_annotation_at(const Unit *unit, Span span)
{
    MarkerKey key = key_of(span, "", "");
    return map_get_bytes(&unit->markers, &key, sizeof key) != NULL;
}

void unit_mark_site(Unit *unit, const char *text, Span span)
{
    if (is_annotation_marker(text))
        is_new_marker(unit, span, "", "");
}

void unit_mark_function(Unit *unit, Function *function, const char *text, Span span)
{
    const char *rest = after(text, "cop:op:");
    if (!rest || !is_new_marker(unit, span, function->key, text))
        return;
    unit_mark_site(unit, text, span);

    Annotation *annotation = NEW(unit->arena, Annotation);
    *annotation = (Annotation){function, span, next_part(unit->arena, &rest), NULL};
    annotation->expanded = copy_string(unit->arena, rest);

    Op *op = function->op;
    if (!op) {
        op = NEW(unit->arena, Op);
        *op = (Op){.name = function->name,
                   .first = unit_function(unit, function->key),
                   .annotation = annotation};
        for (Function *declaration = op->first; declaration; declaration = declaration->next)
            join_op(declaration, op);
        PUSH(unit->arena, unit->ops, op);
    }
    PUSH(unit->arena, op->annotations, annotation);
}

static void add_failure_value(Unit *unit, const char *parts)
{
    Arena *arena = unit->arena;
    const char *type = type_plain_name(arena, next_part(arena, &parts));
    FailureValues *values =
        map_slot(arena, &unit->failure_values_by_type, type, strlen(type), sizeof *values);
    FailureValue value = {.number = unit->failure_value_count++};
    value.value = next_part(arena, &parts);
    value.expanded_value = next_part(arena, &parts);
    PUSH(arena, *values, value);
}

/* Within a namespace a type goes without its name, and a definition outside has it in front. So an
 * enum or a class is also looked for by its full name, less any of the function's namespaces. */
static const FailureValues *failure_values_for(Unit *unit, Function *definition)
{
    Arena *arena = unit->arena;
    const Type *result = signature_of(unit, definition)->result;
    const FailureValues *values =
        map_get(&unit->failure_values_by_type, type_plain_name(arena, result->spelling));
    if (values || !unit->is_cxx ||
        (result->category != TYPE_ENUM && result->category != TYPE_STRUCT))
        return values;
    const char *full = type_plain_name(arena, result->canonical),
               *scope = type_plain_name(arena, unit->reader->scope(unit, definition));
    values = map_get(&unit->failure_values_by_type, full);
    for (size_t i = 0; !values && scope[i] && full[i] == scope[i]; i++) {
        if (i > 0 && full[i - 1] == ':' && full[i] == ':')
            values = map_get(&unit->failure_values_by_type, full + i + strlen(": "));
    }
    return values;
}

const FailureValue *failure_value_of(Unit *unit, Function *definition)
{
    if (definition->failure_values_before == 0)
        return NULL;
    const FailureValues *values = failure_values_for(unit, definition);
    size_t low = 0, high = values ? values->count : 0;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (values->items[middle].number < definition->failure_values_before)
            low = middle + 1;
        else
            high = middle;
    }
    return low > 0 ? &values->items[low - 1] : NULL;
}

void unit_mark(Unit *unit, const char *text, const Type *type, Span span)
{
    Arena *arena = unit->arena;
    if (!starts_with(text, "cop:") || !is_new_marker(unit, span, "", text))
        return;

    const char *failure = after(text, "cop:failure:"), *view = after(text, "cop:tensor:");
    if (failure) {
        add_failure_value(unit, failure);
    } else if (view && type) {
        PUSH(arena, unit->tensor_types,
             (TensorType){.type = type, .view = copy_string(arena, view), .span = span});
    } else if (starts_with(text, "cop:profile:")) {
        unit->profile = copy_string(arena, after(text, "cop:profile:"));
    } else if (equal(text, "cop:disabled:")) {
        unit->is_disabled = true;
    }
}

void unit_mark_layout(Unit *unit, const Function *variable, const char *text, const Type *self,
                      Span span)
{
    Arena *arena = unit->arena;
    const char *rest = after(text, "cop:layout:");
    if (!rest || !self->target || !is_new_marker(unit, span, self->canonical, text))
        return;
    Signature *signature = NEW(arena, Signature);
    PUSH(arena, signature->params, (Param){.name = "self", .type = self});
    Function *function = NEW(arena, Function);
    *function = (Function){.name = variable->name,
                           .key = variable->name,
                           .span = span,
                           .is_definition = true,
                           .native = variable->native,
                           .signature = signature};
    Annotation *annotation = NEW(arena, Annotation);
    *annotation = (Annotation){function, span, next_part(arena, &rest), NULL};
    annotation->expanded = copy_string(arena, rest);
    PUSH(arena, unit->tensor_types,
         (TensorType){.type = self->target, .span = span, .annotation = annotation});
}

bool has_foreign_view(const TensorType *own)
{
    const Source *source = own->span.source;
    return own->view && source && source->is_system && !is_our_header(source);
}

bool is_annotation_marker(const char *text)
{
    return after(text, "cop:op:") != NULL;
}

const char *stub_in_marker(const char *text)
{
    return after(text, "cop:stub:");
}

Function *unit_function(const Unit *unit, const char *key)
{
    return key ? map_get(&unit->functions_by_key, key) : NULL;
}

Function *definition_of(Function *first)
{
    while (first && !first->is_definition)
        first = first->next;
    return first;
}

bool has_broken_declaration(const Op *op)
{
    const Function *function = op->first;
    while (function && !function->is_broken)
        function = function->next;
    return function != NULL;
}

const Signature *signature_of(Unit *unit, Function *function)
{
    if (!function->signature) {
        Signature *signature = NEW(unit->arena, Signature);
        unit->reader->signature(unit, function, signature);
        function->signature = signature;
    }
    return function->signature;
}

Arena *body_arena_of(Unit *unit, const Function *definition)
{
    return definition->body_arena ? definition->body_arena : unit->arena;
}

Node *body_of(Unit *unit, Function *definition)
{
    if (!definition->body)
        definition->body = unit->reader->body(unit, definition);
    return definition->body;
}

bool may_have_stub_or_op_call(Unit *unit, Function *definition)
{
    if (!definition->body && !definition->has_no_stub_or_op_call &&
        unit->reader->has_no_stub_or_op_call)
        definition->has_no_stub_or_op_call = unit->reader->has_no_stub_or_op_call(unit, definition);
    return !definition->has_no_stub_or_op_call;
}

bool never_returns(Unit *unit, const Function *function)
{
    Function *each = function ? unit_function(unit, function->key) : NULL;
    while (each && !signature_of(unit, each)->is_noreturn)
        each = each->next;
    return each != NULL;
}

bool is_declared_nonnull(Unit *unit, const Function *function, size_t param)
{
    for (Function *each = unit_function(unit, function->key); each; each = each->next) {
        const Signature *signature = signature_of(unit, each);
        if (param < signature->params.count && signature->params.items[param].is_nonnull)
            return signature->params.items[param].type->category == TYPE_POINTER;
    }
    return false;
}

const Field *field_named(Unit *unit, const Type *record, const char *name)
{
    if (record->category != TYPE_STRUCT && record->category != TYPE_UNION)
        return NULL;
    Fields fields = unit->reader->fields(unit, record);
    EACH (field, fields) {
        const Field *found = *field->name ? field : field_named(unit, field->type, name);
        if (found && equal(found->name, name))
            return found;
    }
    return NULL;
}

Node *node_typed(Unit *unit, Node *node)
{
    if (!node->has_details) {
        node->has_details = true;
        unit->reader->details(unit, node);
    }
    return node;
}

Node *node_details(Unit *unit, Node *node)
{
    if (!node_typed(unit, node)->has_span && unit->reader->span)
        node->span = unit->reader->span(unit, node);
    node->has_span = true;
    return node;
}

Node *node_bare(Unit *unit, Node *node)
{
    return node_details(unit, node_without_casts(node));
}
