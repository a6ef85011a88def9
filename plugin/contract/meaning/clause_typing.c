#include "contract/meaning/clause_typing.h"

#include <string.h>

#include "contract/meaning/conversions.h"
#include "contract/meaning/sorts.h"

size_t subject_named(const Contract *contract, const char *name)
{
    for (size_t i = 0; i < subject_count(contract); i++) {
        if (equal(subject_at(contract, i)->name, name))
            return i;
    }
    return SIZE_MAX;
}

Symbol *symbol_named(const Contract *contract, const char *name)
{
    EACH (symbol, contract->symbols) {
        if (equal((*symbol)->name, name))
            return *symbol;
    }
    return NULL;
}

bool names_part_of_op(const ExprContext *context, Token text)
{
    Lexer lexer = lexer_over(text.text, text.size);
    for (Token token = lexer_next(&lexer); token.kind != TOKEN_END; token = lexer_next(&lexer)) {
        const char *word = token_string(context->unit->arena, token);
        if (subject_named(context->contract, word) != SIZE_MAX ||
            symbol_named(context->contract, word))
            return true;
    }
    return false;
}

const char *advice_on_name(const ExprContext *context, const char *name)
{
    Arena *arena = context->unit->arena;
    if (!context->contract)
        return "";
    Strings names = {0};
    for (size_t i = 0; i < subject_count(context->contract); i++)
        PUSH(arena, names, subject_at(context->contract, i)->name);
    EACH (symbol, context->contract->symbols)
        PUSH(arena, names, (*symbol)->name);
    for (size_t i = 0; i < BUILTIN_COUNT; i++)
        PUSH(arena, names, BUILTINS[i].name);
    if (cop_dtype_from_name(name) || cop_format_from_name(name))
        return format_string(arena, "; here, write its COP_%s_ enumerator",
                             cop_dtype_from_name(name) ? "DTYPE" : "FORMAT");
    const char *nearest = nearest_name(name, &names);
    return nearest && *nearest && !equal(nearest, name)
               ? format_string(arena, "; did you mean '%s'?", nearest)
               : "";
}

static bool type_name(ExprContext *context, Expr *expr)
{
    size_t index = subject_named(context->contract, expr->name);
    expr->symbol = symbol_named(context->contract, expr->name);
    if (expr->symbol) {
        expr->kind = EXPR_SYMBOL;
        expr->type = expr->symbol->is_run ? our_type(context, "cop_int_list") : &INT_TYPE;
    } else if (index != SIZE_MAX) {
        expr->kind = EXPR_PARAM;
        expr->index = index;
        expr->type = subject_at(context->contract, index)->type;
        if (!expr->type)
            expr_fail(context, expr->text, "uses the part '%s' before it is given", expr->name);
    }
    return expr->kind != EXPR_NAME;
}

/* Whether a stub could not evaluate this node as it is written. */
static bool is_not_c(const ExprContext *context, const Expr *expr)
{
    const Contract *contract = context->contract;
    if (expr->kind == EXPR_PARAM)
        return expr->index >= contract->params.count;
    if (expr->kind == EXPR_INDEX)
        return element_type(context, expr->lhs) && expr->lhs->type->category != TYPE_POINTER;
    if (expr->kind == EXPR_FIELD)
        return !expr->is_arrow && expr->operand->type->category == TYPE_POINTER;
    if (expr->kind == EXPR_BINARY && element_type(context, expr->lhs) &&
        element_type(context, expr->rhs) && !are_buffers(context, expr->lhs, expr->rhs))
        return true;
    return expr->kind >= EXPR_SYMBOL && expr->kind < EXPR_MACRO;
}

static const char *without_blanks(Arena *arena, Token text)
{
    Strings words = split_at(arena, token_string(arena, text), ' ');
    return join_strings(arena, &words, "");
}

/* The first node that is not C, or names a parameter that the definition renames; but none that is
 * within `excused`. */
static const Expr *find_not_c(const ExprContext *context, const Expr *expr, const char *excused)
{
    Arena *arena = context->unit->arena;
    bool is_renamed = excused && expr->kind == EXPR_PARAM &&
                      !equal(subject_name(context->contract, expr->index), expr->name);
    if ((is_not_c(context, expr) || is_renamed) &&
        !(excused && strstr(excused, without_blanks(arena, expr->text))))
        return expr;
    Exprs operands = expr_operands(arena, expr);
    EACH (operand, operands) {
        const Expr *found = find_not_c(context, *operand, excused);
        if (found)
            return found;
    }
    return NULL;
}

const Expr *find_beyond_c(const ExprContext *context, const Expr *expr)
{
    bool is_field = expr->kind == EXPR_MEMBER && element_type(context, expr->operand) &&
                    expr->operand->type->category != TYPE_POINTER;
    if (is_not_c(context, expr) && !is_field && expr->kind != EXPR_TABLED)
        return expr;
    Exprs operands = expr_operands(context->unit->arena, expr);
    EACH (operand, operands) {
        const Expr *found = find_beyond_c(context, *operand);
        if (found)
            return found;
    }
    return NULL;
}

/* A macro stays one, unless its own text speaks the language of clauses. */
static void type_macro(ExprContext *context, Expr *macro)
{
    Arena *arena = context->unit->arena;
    Text arguments = {.arena = arena};
    expr_type(context, macro->expansion);
    EACH (argument, macro->items) {
        expr_type(context, *argument);
        text_format(&arguments, "%s,", without_blanks(arena, (*argument)->text));
    }
    macro->type = macro->expansion->type;
    if (context->problem)
        return;
    macro->can_be_expanded = !find_not_c(context, macro->expansion, NULL);
    if (find_not_c(context, macro->expansion, text_string(&arguments)) ||
        (!macro->can_be_expanded && macro->type->category == TYPE_STRUCT))
        *macro = (Expr){.kind = EXPR_GROUP,
                        .text = macro->text,
                        .type = macro->type,
                        .operand = macro->expansion};
}

static bool is_named(const Expr *expr, const char *names)
{
    return expr && expr->kind == EXPR_NAME && is_one_of(expr->name, names);
}

void type_pattern(ExprContext *context, Expr *list, bool binds)
{
    list->type = our_type(context, "cop_int_list");
    if (list->items.count > COP_MAX_RANK)
        expr_fail(context, list->text, "has more than %d dims", COP_MAX_RANK);
    EACH (each, list->items) {
        bool is_run = (*each)->kind == EXPR_RUN;
        Expr *item = is_run ? (*each)->operand : *each;
        (*each)->type = is_run ? list->type : (*each)->type;
        if (!binds && (!item || is_named(item, "unset"))) {
            expr_fail(context, (*each)->text,
                      "has '%s', which may stand only in a pattern that has at most one run, and "
                      "that run no list",
                      token_string(context->unit->arena, (*each)->text));
        } else if (is_named(item, is_run ? "unset" : "_ unset")) {
            *item = (Expr){.kind = EXPR_ANY_DIM,
                           .text = item->text,
                           .type = &INT_TYPE,
                           .is_unset = equal(item->name, "unset")};
        } else if (item) {
            expr_type(context, item);
            if (!context->problem && !(is_run ? is_integer_list(context, item) : is_integer(item)))
                expr_misuse(context, item, is_run ? "a list of integers" : "a dim");
        }
    }
}

/* A function that the user declared before the op wins, unless it is an op. */
static const Builtin *builtin_called(const ExprContext *context, const Expr *callee)
{
    if (callee->kind != EXPR_NAME || subject_named(context->contract, callee->name) != SIZE_MAX)
        return NULL;
    const Builtin *builtin = builtin_named(callee->name);
    if (!builtin || starts_with(callee->name, "cop_"))
        return builtin;
    Overloads found = find_global(context->unit, context->annotated, callee->name, false);
    if (found.count == 0 || !LAST(found)->identity)
        return builtin;
    EACH (op, context->unit->ops) {
        if (equal((*op)->name, callee->name))
            return builtin;
    }
    return NULL;
}

static void check_builtin_argument(ExprContext *context, const Expr *argument, char wanted)
{
    const Type *element = element_type(context, argument);
    if (wanted == 'L' && !is_integer_list(context, argument))
        expr_misuse(context, argument, "a list of integers");
    else if (wanted == 'T' && !(element && tensor_type(context->unit, element)))
        expr_misuse(context, argument, "a list of tensors");
    else if (wanted == 'B' && !type_can_be_tested(argument->type))
        expr_misuse(context, argument, "a condition");
    else if (wanted == 'E' && !is_integer(argument) && !is_integer_list(context, argument))
        expr_misuse(context, argument, "an integer or a list of them");
    else if ((wanted == 'I' || wanted == '1') && !is_integer(argument))
        expr_misuse(context, argument, "an integer");
}

static bool type_builtin(ExprContext *context, Expr *call)
{
    const Builtin *builtin = call->builtin = builtin_called(context, call->operand);
    if (!builtin)
        return false;
    call->kind = EXPR_BUILTIN;
    call->operand = NULL;
    call->type = builtin->gives_list ? our_type(context, "cop_int_list") : &INT_TYPE;
    size_t count = call->items.count;
    if (count < strcspn(builtin->params, "+1") || count > COP_MAX_RANK ||
        !builtin_param(builtin, count - 1))
        expr_fail(context, call->text, "gives '%s' %zu argument%s, expected %s", builtin->name,
                  count, plural(count), builtin->usage);
    for (size_t i = 0; i < count; i++) {
        expr_type(context, call->items.items[i]);
        char wanted = builtin_param(builtin, i);
        if (wanted == 'M')
            wanted = count == 1 ? 'L' : 'I';
        if (!context->problem)
            check_builtin_argument(context, call->items.items[i], wanted);
    }
    return true;
}

bool type_clause_form(ExprContext *context, Expr *expr)
{
    switch (expr->kind) {
    case EXPR_NAME: return type_name(context, expr);
    case EXPR_CALL: return type_builtin(context, expr);
    case EXPR_MACRO: type_macro(context, expr); return true;
    case EXPR_LIST: type_pattern(context, expr, false); return true;
    case EXPR_SET:
        expr_fail(
            context, expr->text,
            "has a set, which may stand only directly after dtype, format, rank, length or value");
        return true;
    default: return false;
    }
}

static bool type_member(ExprContext *context, Expr *expr)
{
    const Expr *owner = expr->operand;
    bool is_list = element_type(context, owner) != NULL;
    MemberId member = member_named(expr->name);
    if (expr->is_arrow ||
        (is_list ? member != MEMBER_SIZE : !tensor_type(context->unit, owner->type)))
        return false;
    if (member == MEMBER_COUNT) {
        Strings names = {0};
        for (size_t i = 0; i < MEMBER_COUNT; i++)
            PUSH(context->unit->arena, names, MEMBERS[i].name);
        Token name = {TOKEN_WORD, expr->text.text + expr->text.size - strlen(expr->name),
                      strlen(expr->name)};
        const char *nearest = nearest_name(expr->name, &names);
        if (owner->type->category == TYPE_POINTER)
            expr_fail(context, name, "uses '%s', which is no member of a tensor; %s", expr->name,
                      nearest ? format_string(context->unit->arena, "did you mean '%s'?", nearest)
                              : "'->' reaches its own fields");
        return false;
    }
    if (!is_list && owner->type->category != TYPE_POINTER && !expr_has_address(owner))
        expr_fail(context, owner->text, "reads a tensor that has no address");
    expr->kind = EXPR_MEMBER;
    expr->index = member;
    expr->type = member >= MEMBER_SHAPE ? our_type(context, "cop_int_list")
                 : member >= MEMBER_RANK
                     ? &INT_TYPE
                     : our_type(context, member == MEMBER_DTYPE ? "cop_dtype" : "cop_format");
    return true;
}

static bool type_slice(ExprContext *context, Expr *slice)
{
    if (!is_integer_list(context, slice->operand))
        expr_misuse(context, slice->operand, "a list of integers");
    if (slice->lhs && !is_integer(slice->lhs))
        expr_misuse(context, slice->lhs, "an index");
    if (slice->rhs && !is_integer(slice->rhs))
        expr_misuse(context, slice->rhs, "an index");
    slice->type = our_type(context, "cop_int_list");
    return true;
}

bool type_clause_operation(ExprContext *context, Expr *expr)
{
    switch (expr->kind) {
    case EXPR_FIELD: return type_member(context, expr);
    case EXPR_SLICE: return type_slice(context, expr);
    case EXPR_INDEX:
        expr->type = element_type(context, expr->lhs);
        if (expr->type && !is_integer(expr->rhs))
            expr_misuse(context, expr->rhs, "an index");
        return expr->type != NULL;
    case EXPR_BINARY:
    case EXPR_CONDITIONAL:
        if (!are_integer_lists(context, expr->lhs, expr->rhs))
            return false;
        expr->type = expr->kind == EXPR_BINARY ? &INT_TYPE : our_type(context, "cop_int_list");
        return expr->kind == EXPR_BINARY
                   ? expr->op == OPERATOR_EQUAL || expr->op == OPERATOR_NOT_EQUAL
                   : type_can_be_tested(expr->condition->type);
    case EXPR_SIZEOF:
    case EXPR_UNARY:
        if (expr->operand &&
            (expr->kind == EXPR_SIZEOF
                 ? find_not_c(context, expr->operand, NULL) != NULL
                 : expr->op == OPERATOR_ADDRESS && is_computed_list(expr->operand)))
            expr_fail(context, expr->operand->text,
                      "takes the size or the address of what is no object of C's");
        return false;
    default: return false;
    }
}
