#include "contract/meaning/layouts.h"

#include <string.h>

#include "contract/meaning/clause_typing.h"
#include "contract/meaning/keyed_values.h"
#include "contract/meaning/profiles.h"
#include "contract/meaning/sorts.h"
#include "contract/syntax/macros.h"

const struct LayoutKeyText LAYOUT_KEYS[LAYOUT_KEY_COUNT] = {
    {"shape", "The dims: a list such as [self->h, self->w], an array, or dims[:rank] of an array "
              "or a pointer."},
    {"dtype", "A dtype's name, or an expression that gives a cop_dtype. Left out, it is other."},
    {"format",
     "A format's name, or an expression that gives a cop_format. Left out, it is absent."},
    {"data", "A pointer to the elements. Left out, the tensor has none."},
};

typedef VEC(Token) Items;

static Items items_in(Arena *arena, Lexer lexer)
{
    Items items = {0};
    do
        PUSH(arena, items, lexer_next_item(&lexer));
    while (lexer_accept(&lexer, ","));
    return items;
}

/* The items after the type, where the source shows the macro. Else there are none. */
static Items shown_items(Arena *arena, Span span)
{
    if (!span_is(span, LAYOUT_MACRO))
        return (Items){0};
    Lexer lexer = lexer_from(span);
    lexer_next(&lexer);
    lexer_accept(&lexer, "(");
    lexer_next_item(&lexer);
    return lexer_accept(&lexer, ",") ? items_in(arena, lexer) : (Items){0};
}

/* The value is a TOKEN_END if the item is no `key = value`. */
static Token value_in(Token item, Token *key)
{
    Lexer lexer = lexer_over(item.text, item.size);
    *key = lexer_next(&lexer);
    return lexer_accept(&lexer, "=") ? lexer_next_item(&lexer) : (Token){TOKEN_END, item.text, 0};
}

PRINTF(3, 4) static void fail(TensorLayout *layout, Span span, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!layout->problem) {
        layout->problem = vformat_string(layout->context.unit->arena, format, arguments);
        layout->span = span;
    }
    va_end(arguments);
}

static void add_argument(TensorLayout *layout, Token item, Token expanded, const Token *shown)
{
    Arena *arena = layout->context.unit->arena;
    Span place = layout->context.annotated->span;
    Token key, other, value = value_in(item, &key), expansion = value_in(expanded, &other);
    Argument argument = {.written = token_string(arena, value),
                         .expanded = token_string(arena, expansion),
                         .key_span = place,
                         .span = place};
    if (shown && shown->size > 0) {
        argument.span = span_of_token(place.source, value_in(*shown, &other));
        argument.key_span = span_of_token(place.source, other);
    }
    size_t index = 0;
    while (index < LAYOUT_KEY_COUNT && !token_is(key, LAYOUT_KEYS[index].name))
        index++;
    if (value.kind == TOKEN_END)
        fail(layout, argument.key_span, "'%s' where 'key = ...' is expected",
             token_string(arena, item));
    else if (index == LAYOUT_KEY_COUNT)
        fail(layout, argument.key_span,
             "the unknown key '%s'; its keys are shape, dtype, format and data",
             token_string(arena, key));
    else if (layout->arguments[index].written)
        fail(layout, argument.key_span, "the key '%s' twice", LAYOUT_KEYS[index].name);
    else
        layout->arguments[index] = argument;
}

static void read_arguments(TensorLayout *layout, const Annotation *annotation)
{
    Arena *arena = layout->context.unit->arena;
    Items written = items_in(arena, lexer_of(annotation->written)),
          expanded = items_in(arena, lexer_of(annotation->expanded)),
          shown = shown_items(arena, annotation->span);
    for (size_t i = 0; *annotation->expanded && i < expanded.count; i++) {
        Token key;
        bool is_written =
            written.count == expanded.count && value_in(written.items[i], &key).kind != TOKEN_END;
        add_argument(layout, is_written ? written.items[i] : expanded.items[i], expanded.items[i],
                     is_written && shown.count == written.count ? &shown.items[i] : NULL);
    }
    if (!layout->arguments[LAYOUT_SHAPE].written)
        fail(layout, annotation->span, "no 'shape = ...'");
}

static void type_integer(ExprContext *context, Expr *value, const char *as)
{
    expr_type(context, value);
    if (!context->problem && (!is_integer(value) || value->type->bits > 64))
        expr_misuse(context, value, as);
}

static void type_shape(TensorLayout *layout, Expr *value)
{
    ExprContext *context = &layout->context;
    layout->axes = value->kind == EXPR_LIST ? value->items : (Exprs){0};
    layout->dims = value->kind == EXPR_LIST    ? NULL
                   : value->kind == EXPR_SLICE ? value->operand
                                               : value;
    layout->rank = value->kind == EXPR_SLICE ? value->rhs : NULL;
    if (layout->axes.count > COP_MAX_RANK)
        expr_fail(context, value->text, "has more than %d dims", COP_MAX_RANK);
    EACH (axis, layout->axes) {
        if ((*axis)->kind == EXPR_RUN)
            expr_fail(context, (*axis)->text, "has a run; write each dim, or dims[:rank]");
        type_integer(context, *axis, "a dim");
    }
    if (!layout->dims)
        return;
    if (value->kind == EXPR_SLICE && (value->lhs || !value->rhs))
        expr_fail(context, value->text, "is another slice than dims[:rank]");
    expr_type(context, layout->dims);
    const Type *type = layout->dims->type;
    if (type->category != TYPE_POINTER || !type_is_integer(type->target) || type->target->bits > 64)
        expr_misuse(context, layout->dims, "an array of dims");
    else if (layout->rank)
        type_integer(context, layout->rank, "a rank");
    else if (!type->is_array || type->array_size == 0)
        expr_fail(context, value->text, "does not say how many dims there are; write '%s[:rank]'",
                  token_string(context->unit->arena, value->text));
    else if (type->array_size > COP_MAX_RANK)
        expr_fail(context, value->text, "has more than %d dims", COP_MAX_RANK);
    if (layout->rank && layout->rank->kind == EXPR_NUMBER && type->array_size > 0 &&
        layout->rank->integer > type->array_size)
        expr_fail(context, value->text, "has more dims than the array holds");
}

static void type_value(TensorLayout *layout, LayoutKey key, Expr *value)
{
    ExprContext *context = &layout->context;
    if (key == LAYOUT_SHAPE) {
        type_shape(layout, value);
    } else if (key == LAYOUT_DATA) {
        expr_type(context, layout->data = value);
        if (value->type->category != TYPE_POINTER)
            expr_misuse(context, value, "a pointer");
    } else {
        *(key == LAYOUT_DTYPE ? &layout->dtype : &layout->format) = value;
        type_dtype_or_format(context, value, key == LAYOUT_DTYPE);
    }
    bool has_parts = key == LAYOUT_SHAPE && (value->kind == EXPR_LIST || value->kind == EXPR_SLICE);
    Exprs parts = has_parts ? expr_operands(context->unit->arena, value) : (Exprs){&value, 1, 1};
    for (size_t i = 0; !context->problem && i < parts.count; i++) {
        const Expr *found = find_beyond_c(context, parts.items[i]);
        if (found)
            expr_fail(context, found->text, "uses '%s', which only a clause can; a layout is C",
                      token_string(context->unit->arena, found->text));
    }
}

static void add_names(Arena *arena, const Expr *expr, Strings *names)
{
    if (expr->kind == EXPR_GLOBAL)
        PUSH(arena, *names, expr->name);
    if (expr->kind == EXPR_MACRO)
        add_names(arena, expr->expansion, names);
    Exprs operands = expr_operands(arena, expr);
    EACH (operand, operands)
        add_names(arena, *operand, names);
}

static bool undefines(const Source *source, const char *name)
{
    for (const char *at = source ? source->text : ""; (at = strstr(at, "undef")); at++) {
        Lexer lexer = lexer_of(at);
        if (lexer_accept(&lexer, "undef") && lexer_accept(&lexer, name))
            return true;
    }
    return false;
}

/* Whether its macros mean the same where a stub stands: in another namespace, or further down. */
static bool keeps_meaning(const ExprContext *context, const Expr *expr, bool is_in_macro)
{
    if (expr->kind == EXPR_GLOBAL && is_in_macro && expr->overloads.count > 0 &&
        *LAST(expr->overloads)->scope)
        return false;
    if (expr->kind == EXPR_MACRO && (undefines(context->annotated->span.source, expr->name) ||
                                     !keeps_meaning(context, expr->expansion, true)))
        return false;
    Exprs operands = expr_operands(context->unit->arena, expr);
    EACH (operand, operands) {
        if (!keeps_meaning(context, *operand, is_in_macro))
            return false;
    }
    return true;
}

/* A macro that would not mean the same in a stub, as one that names `self`, is expanded. */
static void read_value(TensorLayout *layout, LayoutKey key)
{
    Arena *arena = layout->context.unit->arena;
    const Argument *argument = &layout->arguments[key];
    ExprContext first = {0};
    for (int attempt = 0; attempt < 2; attempt++) {
        Expr *value = parse_argument(&layout->context, argument, attempt == 0);
        if (!layout->context.problem)
            type_value(layout, key, value);
        if (!layout->context.problem && keeps_meaning(&layout->context, value, false)) {
            add_names(arena, value, &layout->names);
            return;
        }
        first = first.problem ? first : layout->context;
    }
    fail(layout, argument_span(argument, first.culprit), "'%s = %.100s%s', which %s",
         LAYOUT_KEYS[key].name, argument->written, strlen(argument->written) > 100 ? "..." : "",
         first.problem);
}

/* In the stub, `self` has another name. */
static Contract *contract_on_self(Unit *unit, Function *function)
{
    Contract *contract = NEW(unit->arena, Contract);
    Signature *renamed = NEW(unit->arena, Signature);
    const Param *self = function->signature->params.items;
    PUSH(unit->arena, renamed->params, (Param){.name = "cop_self_", .type = self->type});
    PUSH(unit->arena, contract->params,
         (ParamContract){.kind = kind_of(FAMILY_POINTER, PRESENCE_REQUIRED),
                         .name = self->name,
                         .type = self->type});
    contract->annotated = function->signature;
    contract->defined = renamed;
    return contract;
}

const char *lack_under(Arena *arena, const TensorLayout *layout, const cop_profile *profile,
                       const char *profile_name)
{
    return layout->format || !(profile->required_fields & (COP_FIELD_FORMAT | COP_FIELD_ORI_FORMAT))
               ? NULL
               : format_string(arena, "no 'format = ...', and %s requires a format", profile_name);
}

static void check_type(TensorLayout *layout, const TensorType *own)
{
    Unit *unit = layout->context.unit;
    const TensorType *first = own_tensor_type(unit, own->type);
    if (own->type->category != TYPE_STRUCT && own->type->category != TYPE_UNION)
        fail(layout, own->span, "a type that is no struct; a handle takes a COP_TENSOR_TYPE");
    else if (class_of(unit, own->type) != CLASS_OWN_TENSOR)
        fail(layout, own->span, "a type of the runtime's own");
    else if (first != own && !(first->annotation &&
                               same_tokens(first->annotation->expanded, own->annotation->expanded)))
        fail(layout, own->span, "a type that is a tensor type already");
}

const TensorLayout *layout_declared(Unit *unit, TensorType *own)
{
    if (own->layout || !own->annotation)
        return own->layout;
    TensorLayout *layout = NEW(unit->arena, TensorLayout);
    Function *function = own->annotation->function;
    own->layout = layout;
    layout->context = (ExprContext){.unit = unit,
                                    .needs_parsing = names_part_of_op,
                                    .annotated = function,
                                    .contract = contract_on_self(unit, function)};
    check_type(layout, own);
    read_arguments(layout, own->annotation);
    for (LayoutKey key = 0; key < LAYOUT_KEY_COUNT && !layout->problem; key++) {
        if (layout->arguments[key].written)
            read_value(layout, key);
    }
    const cop_profile *profile = profile_named(unit->profile ? unit->profile : "", true);
    const char *lack = profile ? lack_under(unit->arena, layout, profile, unit->profile) : NULL;
    if (lack)
        fail(layout, own->span, "%s", lack);
    if (layout->problem) {
        layout->dims = layout->rank = layout->dtype = layout->format = layout->data = NULL;
        layout->axes.count = 0;
    }
    return layout;
}

const TensorLayout *layout_of(Unit *unit, const Type *type)
{
    const TensorType *own = type ? own_tensor_type(unit, type) : NULL;
    return own ? layout_declared(unit, &unit->tensor_types.items[own - unit->tensor_types.items])
               : NULL;
}

static bool contains(Arena *arena, const Expr *whole, const Expr *part)
{
    bool is_found = same_tokens(token_string(arena, whole->text), token_string(arena, part->text));
    Exprs operands = expr_operands(arena, whole);
    EACH (operand, operands)
        is_found = is_found || contains(arena, *operand, part);
    return is_found;
}

void unset_what_needs_shape(Unit *unit, ParamContract *subject)
{
    const TensorLayout *layout =
        subject->unset.fields & COP_FIELD_SHAPE ? layout_of(unit, subject->fit.element) : NULL;
    if (layout && layout->format && layout->dims &&
        contains(unit->arena, layout->format, layout->dims))
        subject->unset.fields |= COP_FIELD_FORMAT | COP_FIELD_ORI_FORMAT;
}
