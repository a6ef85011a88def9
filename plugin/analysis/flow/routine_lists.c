/* Turns a list of initialisers into code. */
#include "analysis/flow/lowering.h"

static bool is_aggregate(const Type *type)
{
    return scalar_of(type).category == TYPE_STRUCT;
}

/* The field that an item is for, or NULL if that takes more than its place or one designator. */
static const Field *field_for(Lowering *lowering, const Fields *fields, const Field *previous,
                              Node *item)
{
    const Field *field = previous ? previous + 1 : fields->items;
    if (item->kind == NODE_DESIGNATED) {
        const char *name = item->children.count == 2 ? item->children.items[0]->name : NULL;
        for (field = fields->items;
             field < fields->items + fields->count && !equal(field->name, name);)
            field++;
        item = item->value;
    }
    if (field == fields->items + fields->count || !*field->name)
        return NULL;
    bool lacks_braces = is_aggregate(field->type) && item->kind != NODE_LIST &&
                        node_typed(lowering->unit, item)->type->category != TYPE_STRUCT;
    return lacks_braces ? NULL : field;
}

static Code *lower_fields(Lowering *lowering, Node *list, const Type *type)
{
    Fields fields = lowering->unit->reader->fields(lowering->unit, type);
    const Field **given = NEW_ARRAY(lowering->unit->arena, const Field *, list->children.count);
    for (size_t i = 0; i < list->children.count; i++) {
        given[i] = fields.count > 0 ? field_for(lowering, &fields, i > 0 ? given[i - 1] : NULL,
                                                list->children.items[i])
                                    : NULL;

        /* `{0}` zeroes all, whatever the first field is. */
        Node *item = node_typed(lowering->unit, list->children.items[i]);
        if (!given[i] && list->children.count == 1 && item->is_constant && !item->integer)
            return new_code(lowering, CODE_LIST, NULL, NULL);
        if (!given[i])
            return NULL;
    }
    Code *code = new_code(lowering, CODE_LIST, NULL, NULL);
    code->operands = NEW_ARRAY(lowering->keep, const Code *, list->children.count);
    code->fields = NEW_ARRAY(lowering->keep, struct ListedField, list->children.count);
    EACH (item, list->children) {
        Node *value = (*item)->kind == NODE_DESIGNATED ? (*item)->value : *item;
        const Field *field = given[code->count];
        code->fields[code->count] =
            (struct ListedField){copy_string(lowering->keep, field->name), scalar_of(field->type)};
        code->operands[code->count++] = value->kind == NODE_LIST
                                            ? lower_initializers(lowering, value, field->type)
                                            : lower_value(lowering, value);
    }
    return code;
}

static Code *lower_elements(Lowering *lowering, Node *list, const Type *element)
{
    EACH (item, list->children) {
        NodeKind kind = node_without_casts(*item)->kind;
        if (kind == NODE_DESIGNATED || kind == NODE_LIST ||
            (kind == NODE_STRING && element->bits > 0))
            return NULL;
    }
    Code *code = with_operands(lowering, CODE_LIST, NULL, &list->children);
    code->type = scalar_of(element);
    return code;
}

Code *lower_initializers(Lowering *lowering, Node *list, const Type *type)
{
    Code *code = type->category == TYPE_STRUCT ? lower_fields(lowering, list, type)
                 : type->is_array && !is_aggregate(type->target)
                     ? lower_elements(lowering, list, type->target)
                     : NULL;
    return code ? code
                : with_operands(lowering, is_aggregate(type) ? CODE_MEMORY : CODE_UNKNOWN, NULL,
                                &list->children);
}
