#include "stubs/spelling.h"

#include <inttypes.h>
#include <string.h>

#include "contract/sorts.h"

#define SPELL(...) format_string(speller->arena, __VA_ARGS__)

static const char *next_variable(const Speller *speller, const char *sort, size_t *used,
                                 size_t *most)
{
    ++*used;
    *most = *used > *most ? *used : *most;
    return SPELL("cop_%s%zu", sort, *used);
}

static const char *next_temporary(Speller *speller)
{
    return next_variable(speller, "t", &speller->used.temporaries, &speller->most.temporaries);
}

static ExprContext context_of(const Speller *speller)
{
    const Op *op = speller->contract->op;
    return (ExprContext){.unit = speller->unit,
                         .annotated = op->annotation->function,
                         .definition = op->definition,
                         .contract = op->resolution->contract};
}

const char *spell_renamed(const Speller *speller, Token text)
{
    return with_params_renamed(speller->arena, text, speller->contract->annotated,
                               speller->contract->defined);
}

/* A macro stays in the stub, since its value may depend on the flags. One that hides a parameter
 * with a new name cannot. */
const char *spell_length(const Speller *speller, const ParamContract *param)
{
    const char *expanded = spell_renamed(speller, param->length->value->text);
    return !speller->expands_macros && same_tokens(expanded, param->entry->expanded_length)
               ? param->entry->length
               : expanded;
}

const char *spell_relation(int relation)
{
    static const char *const NAMES[] = {
        [COP_LESS_] = "COP_LESS_",         [COP_EQUAL_] = "COP_EQUAL_",
        [COP_AT_MOST_] = "COP_AT_MOST_",   [COP_GREATER_] = "COP_GREATER_",
        [COP_AT_LEAST_] = "COP_AT_LEAST_", [COP_UNEQUAL_] = "COP_UNEQUAL_"};
    return NAMES[relation];
}

/* A second question mark is escaped, since it could start a trigraph. */
const char *spell_string(Arena *arena, const char *text)
{
    Text literal = {.arena = arena};
    for (const char *at = text; *at; at++) {
        unsigned char byte = (unsigned char)*at;
        if (byte < ' ' || byte > '~')
            text_format(&literal, "\\%03o", byte);
        else
            text_format(&literal,
                        byte == '"' || byte == '\\' || (byte == '?' && at > text && at[-1] == '?')
                            ? "\\%c"
                            : "%c",
                        byte);
    }
    return format_string(arena, "\"%s\"", text_string(&literal));
}

/* In C++, the type may have been given its view in a namespace that the op is not in. */
const char *spell_adapter(const Speller *speller, const TensorType *own)
{
    if (!own)
        return "COP_NO_ADAPTER";
    Function *definition = speller->contract->op->definition;
    Overloads elsewhere = {0};
    if (speller->unit->is_cxx &&
        find_global(speller->unit, definition, own->view, false).count == 0)
        elsewhere = find_by_argument(speller->unit, definition, own->view, own->type);
    return SPELL("%sCOP_ADAPTER(%s)", elsewhere.count > 0 ? LAST(elsewhere)->scope : "", own->view);
}

const char *spell_steps(const Speller *speller, const Steps *steps)
{
    return steps->steps.count > 0 ? join_strings(speller->arena, &steps->steps, " && ") : "true";
}

static void add_step(Speller *speller, Steps *steps, const char *macro, const char *rest)
{
    steps->stop = steps->stop ? steps->stop : next_temporary(speller);
    const char *step = SPELL("%s(%s, %s)", macro, steps->stop, rest);
    if (!has_string(&steps->steps, step))
        PUSH(speller->arena, steps->steps, step);
}

/* Returns the temporary that then has the term's value. */
static const char *let(Speller *speller, const Term *term, Steps *steps)
{
    const char *temporary = next_temporary(speller);
    add_step(speller, steps, "COP_LET", SPELL("%s, %s", temporary, spell_term(speller, term)));
    return temporary;
}

static const char *spell_computed(Speller *speller, const Expr *expr, Steps *steps)
{
    if (expr->computed->kind == TERM_CONSTANT)
        return expr->computed->spelling ? expr->computed->spelling
                                        : SPELL("(%" PRId64 ")", expr->computed->integer);
    const char *temporary = let(speller, expr->computed, steps);
    if (is_real(expr))
        return SPELL(expr->type->bits == 32 ? "COP_CAST_(float, %s.real)" : "%s.real", temporary);
    if (expr_without_groups(expr)->kind == EXPR_CAST)
        return SPELL("COP_CAST_(%s, %s.integer)", expr_without_groups(expr)->name, temporary);
    if (expr->type->category == TYPE_ENUM && speller->unit->is_cxx)
        return SPELL("COP_CAST_(%s, %s.integer)", expr->type->canonical, temporary);
    return SPELL(is_integer(expr) ? "%s.integer" : "cop_as_list_(%s)", temporary);
}

/* Calls and dereferences alike need the pointer to be there. */
static const char *spell_followed(Speller *speller, const Expr *pointer, Steps *steps)
{
    const char *text = spell_c(speller, pointer, steps);
    bool is_function =
        pointer->type->category == TYPE_POINTER && pointer->type->target->category == TYPE_FUNCTION;
    if (pointer->state_if_null != COP_FINE_)
        add_step(speller, steps,
                 pointer->state_if_null == COP_SKIPPED_ ? "COP_GIVEN" : "COP_FOLLOW",
                 is_function ? SPELL("%s ? \"\" : COP_NULL_", text) : text);
    if (pointer->first)
        let(speller, pointer->first, steps);
    return text;
}

static const char *spell_index(Speller *speller, const Expr *expr, Steps *steps)
{
    ExprContext context = context_of(speller);
    if (!expr->place) {
        const char *array = spell_followed(speller, expr->lhs, steps);
        return SPELL("%s[%s]", array, spell_c(speller, expr->rhs, steps));
    }
    const char *place = expr->place->kind != TERM_POSITION
                            ? SPELL("%s.integer", let(speller, expr->place, steps))
                        : expr->place->integer == 0 ? "cop_index_"
                                                    : "cop_column_";
    const ParamContract *subject = subject_of(&context, expr->lhs);
    const char *data = subject && subject->fit.is_counted          ? ""
                       : expr->lhs->type->category == TYPE_POINTER ? "->data"
                                                                   : ".data";
    return SPELL("%s%s[%s]", spell_c(speller, expr->lhs, steps), data, place);
}

static const char *spell_choice(Speller *speller, const Expr *expr, Steps *steps)
{
    const char *test = let(speller, expr->choice, steps);
    Steps if_true = {steps->stop, {0}}, if_false = if_true;
    const char *first = spell_c(speller, expr->lhs, &if_true),
               *second = spell_c(speller, expr->rhs, &if_false);
    if (if_true.steps.count + if_false.steps.count > 0)
        PUSH(speller->arena, steps->steps,
             SPELL("(%s.integer ? %s : %s)", test, spell_steps(speller, &if_true),
                   spell_steps(speller, &if_false)));
    return SPELL("(%s.integer ? %s : %s)", test, first, second);
}

/* In C++, the type's own spelling may mean nothing where the stub stands. */
static const char *converted(const Speller *speller, const Type *type, const char *number)
{
    if (type->bits == 0 || type->category == TYPE_POINTER || type == &INT_TYPE ||
        type == &DOUBLE_TYPE)
        return number;
    const char *name = without_const(type->spelling);
    bool is_visible =
        !speller->unit->is_cxx ||
        find_global(speller->unit, speller->contract->op->definition, name, false).count > 0;
    return SPELL("COP_CAST_(%s, %s)", is_visible ? name : without_const(type->canonical), number);
}

/* A number that was computed is given the parameter's type, so that no conversion is warned about.
 */
static const char *spell_call(Speller *speller, const Expr *call, Steps *steps)
{
    const Type *type = call->operand ? call->operand->type : NULL;
    type = type && type->category == TYPE_POINTER ? type->target : type;
    const char *callee = call->operand ? spell_followed(speller, call->operand, steps) : call->name;
    Strings arguments = {0};
    for (size_t i = 0; i < call->items.count; i++) {
        const Expr *argument = call->items.items[i];
        const char *text = spell_c(speller, argument, steps);
        if (type && i < type->params.count && argument->computed &&
            (is_integer(argument) || is_real(argument)) && !call->is_overloaded)
            text = converted(speller, type->params.items[i], text);
        PUSH(speller->arena, arguments, text);
    }
    return SPELL("%s(%s)", callee, join_strings(speller->arena, &arguments, ", "));
}

static const char *spell_macro(Speller *speller, const Expr *macro, Steps *steps)
{
    size_t before = steps->steps.count;
    const char *text = macro->is_call ? spell_call(speller, macro, steps) : macro->name;
    bool is_expanded =
        speller->expands_macros && macro->can_be_expanded && steps->steps.count == before;
    return SPELL("(%s)", is_expanded ? spell_renamed(speller, macro->expansion->text) : text);
}

const char *spell_c(Speller *speller, const Expr *expr, Steps *steps)
{
    if (expr->computed)
        return spell_computed(speller, expr, steps);
    switch (expr->kind) {
    case EXPR_PARAM: {
        const Expr *at = subject_at(speller->contract, expr->index)->at;
        return at ? SPELL(at->is_bit_field ? "(+%s)" : "(%s)", spell_c(speller, at, steps))
                  : subject_name(speller->contract, expr->index);
    }
    case EXPR_LENGTH: return spell_length(speller, subject_at(speller->contract, expr->index));
    case EXPR_GROUP: return SPELL("(%s)", spell_c(speller, expr->operand, steps));
    case EXPR_UNARY:
        return SPELL("(%s%s)", operator_text(expr->op),
                     spell_followed(speller, expr->operand, steps));
    case EXPR_FIELD:
        return SPELL("%s%s%s", spell_followed(speller, expr->operand, steps),
                     expr->is_arrow ? "->" : ".", expr->name);
    case EXPR_BINARY: {
        const char *left = spell_followed(speller, expr->lhs, steps);
        return SPELL("%s %s %s", left, operator_text(expr->op),
                     spell_followed(speller, expr->rhs, steps));
    }
    case EXPR_CAST:
        return SPELL(expr->is_static_cast ? "static_cast<%s>(%s)" : "((%s)%s)", expr->name,
                     spell_c(speller, expr->operand, steps));
    case EXPR_INDEX: return spell_index(speller, expr, steps);
    case EXPR_CONDITIONAL: return spell_choice(speller, expr, steps);
    case EXPR_CALL: return spell_call(speller, expr, steps);
    case EXPR_MACRO: return spell_macro(speller, expr, steps);
    default: return spell_renamed(speller, expr->text);
    }
}

static const char *spell_elements(const Speller *speller, const Type *element, const char *pointer)
{
    if (type_is_integer(element))
        return SPELL(!element->is_signed && element->bits < 32 ? "COP_ELEMENTS(UNSIGNEDS, %s)"
                                                               : "COP_INTEGERS(%s)",
                     pointer);
    const char *layout = element->category != TYPE_POINTER         ? "OBJECTS"
                         : own_tensor_type(speller->unit, element) ? "HANDLES"
                                                                   : "POINTERS";
    return SPELL("COP_ELEMENTS(%s, %s)", layout, pointer);
}

static const char *spell_list(Speller *speller, const Term *term, Steps *steps)
{
    ExprContext context = context_of(speller);
    const Type *element = element_type(&context, term->expr);
    const char *text = spell_followed(speller, term->expr, steps);
    if (term->access == ACCESS_ELEMENTS)
        return SPELL("cop_sized_(%s, %s)", spell_elements(speller, element, text),
                     spell_term(speller, term->operands.items[0]));
    text = SPELL("%s%s", text, term->expr->type->category == TYPE_POINTER ? "->" : ".");
    const char *data = SPELL("%sdata", text);
    return SPELL("cop_sized_(%s, COP_INTEGER(%ssize))",
                 type_is_integer(element) ? SPELL("COP_INT64S(%s)", data)
                                          : spell_elements(speller, element, data),
                 text);
}

static const char *spell_access(Speller *speller, const Term *term, Steps *steps)
{
    const Type *type = term->expr->type;
    if (term->access == ACCESS_LIST || term->access == ACCESS_ELEMENTS)
        return spell_list(speller, term, steps);
    bool follows = term->access == ACCESS_TEXT || term->access == ACCESS_TENSOR;
    const char *text =
        follows ? spell_followed(speller, term->expr, steps) : spell_c(speller, term->expr, steps);
    switch (term->access) {
    case ACCESS_NOTHING: return "cop_int_(1)";
    case ACCESS_INTEGER:
        return SPELL(type->bits > 64 ? "COP_WIDE_INTEGER(%s)" : "COP_INTEGER(%s)", text);
    case ACCESS_REAL: return SPELL("COP_REAL(%s)", text);
    case ACCESS_TEXT: return SPELL("COP_TEXT(%s)", text);
    case ACCESS_IS_SET:
        return SPELL(type->category == TYPE_FUNCTION || type->target->category == TYPE_FUNCTION
                         ? "COP_INTEGER(%s != COP_NULL_)"
                         : "COP_IS_SET(%s)",
                     text);
    default:
        return SPELL(type->category != TYPE_POINTER         ? "COP_POINTER(&%s)"
                     : own_tensor_type(speller->unit, type) ? "COP_HANDLE(%s)"
                                                            : "COP_POINTER(%s)",
                     text);
    }
}

static const char *spell_operation(Speller *speller, const Term *term, Strings operands)
{
    Calling calling = operation_calling(term->operation);
    Strings arguments = {0};
    if (calling == TAKES_BUFFER || calling == TAKES_TENSORS) {
        /* A list goes on in the buffer that it was begun in, which is its first argument. */
        bool continues =
            (term->operation == OPERATION_append || term->operation == OPERATION_extend) &&
            operands.count > 0 && term->operands.items[0]->operation != OPERATION_no_items;
        const char *inner = continues ? strchr(operands.items[0], '&') : NULL;
        PUSH(speller->arena, arguments,
             inner ? copy_bytes(speller->arena, inner, strcspn(inner, ","))
                   : SPELL("&%s", next_variable(speller, "buffer", &speller->used.buffers,
                                                &speller->most.buffers)));
    }
    if (calling == TAKES_PROFILE || calling == TAKES_TENSORS)
        PUSH(speller->arena, arguments, "COP_LIMITS_");
    if (calling == TAKES_TENSORS)
        PUSH(speller->arena, arguments, spell_adapter(speller, term->view));
    EACH (operand, operands) {
        PUSH(speller->arena, arguments, *operand);
        if (calling == TAKES_SIGN && operand == operands.items)
            PUSH(speller->arena, arguments,
                 term->sign > COP_UNEQUAL_ ? SPELL("'%c'", term->sign)
                                           : spell_relation(term->sign));
    }
    return SPELL("cop_%s_(%s)", operation_name(term->operation),
                 join_strings(speller->arena, &arguments, ", "));
}

const char *spell_term(Speller *speller, const Term *term)
{
    if (term->kind == TERM_SOURCE) {
        Steps steps = {0};
        const char *value = spell_access(speller, term, &steps);
        return steps.stop
                   ? SPELL("COP_AFTER(%s, %s, %s)", steps.stop, spell_steps(speller, &steps), value)
                   : value;
    }
    Strings operands = {0};
    EACH (operand, term->operands)
        PUSH(speller->arena, operands, spell_term(speller, *operand));
    const char *all = join_strings(speller->arena, &operands, ", ");
    switch (term->kind) {
    case TERM_CONSTANT:
        return term->spelling ? SPELL("cop_int_(%s)", term->spelling)
                              : SPELL("cop_int_(%" PRId64 ")", term->integer);
    case TERM_LOCAL: return term->local->name;
    case TERM_AND: return SPELL("COP_AND(%s, %s)", next_temporary(speller), all);
    case TERM_OR: return SPELL("COP_OR(%s, %s)", next_temporary(speller), all);
    case TERM_IF: return SPELL("COP_IF(%s, %s)", next_temporary(speller), all);
    case TERM_WRAP:
        return SPELL("%s(%s, %s, %s)", term->must_fit ? "COP_FIT" : "COP_WRAP",
                     next_temporary(speller), term->expr->name, all);
    case TERM_VIEW:
        return SPELL("cop_view_in_(&%s, %s, %s)",
                     term->local ? SPELL("%s_room", term->local->name)
                                 : next_variable(speller, "room", &speller->used.rooms,
                                                 &speller->most.rooms),
                     spell_adapter(speller, term->view), all);
    default: return spell_operation(speller, term, operands);
    }
}
