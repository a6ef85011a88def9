/* The checks run in an order in which one fault gives one problem: where a later check would only
 * repeat an earlier one's, it does not run. */
#include "contract/contract.h"

#include "contract/declarations.h"

typedef struct {
    Unit *unit;
    const Op *op;
    Resolution *resolution;
    Contract *contract;
} Resolver;

static void add_problem(Resolver *resolver, Problem problem)
{
    PUSH(resolver->unit->arena, resolver->resolution->problems, problem);
}

static bool is_sound(const Resolver *resolver)
{
    return resolver->resolution->problems.count == 0;
}

static void check_entries(Resolver *resolver)
{
    EACH (annotation, resolver->resolution->annotations) {
        EACH (entry, annotation->entries) {
            if (!entry->kind || entry->problem)
                add_problem(resolver, (Problem){.kind = PROBLEM_BAD_ENTRY, .entry = entry});
        }
    }
}

/* An entry that is bad in itself counts as fitting. */
static bool fits(const Resolver *resolver, size_t kind, size_t param)
{
    const Entry *entry = resolver->contract->params.items[kind].entry;
    const Type *type = resolver->contract->annotated->params.items[param].type;
    return !entry->kind || entry->problem ||
           fit_of(resolver->unit, entry->kind, entry->length != NULL, type).form;
}

/* Finds one kind that is out of place and so explains all the misfits. */
static bool check_order_of_kinds(Resolver *resolver)
{
    size_t count = resolver->contract->params.count, first = count, last = 0;
    for (size_t i = 0; i < count; i++) {
        if (!resolver->contract->params.items[i].fit.form && !fits(resolver, i, i)) {
            first = i < first ? i : first;
            last = i;
        }
    }
    if (first >= last)
        return true;
    bool moved_late = fits(resolver, last, first), moved_early = fits(resolver, first, last);
    bool is_swap = moved_late && moved_early;
    for (size_t i = first; i < last; i++) {
        is_swap = is_swap && (i == first || fits(resolver, i, i));
        moved_late = moved_late && fits(resolver, i, i + 1);
        moved_early = moved_early && fits(resolver, i + 1, i);
    }
    if (!is_swap && !moved_late && !moved_early)
        return true;
    add_problem(resolver, (Problem){.kind = PROBLEM_KINDS_OUT_OF_ORDER,
                                    .index = first,
                                    .other = is_swap || moved_late ? last : first + 1});
    return false;
}

static void resolve_length(Resolver *resolver, size_t index)
{
    ParamContract *param = &resolver->contract->params.items[index];
    ExprContext context = {.unit = resolver->unit,
                           .annotated = resolver->op->annotation->function,
                           .definition = resolver->op->definition};
    param->length = length_resolve(&context, param->entry);
    if (!param->length)
        add_problem(
            resolver,
            (Problem){.kind = PROBLEM_BAD_LENGTH, .index = index, .detail = context.problem});
}

static void resolve_params(Resolver *resolver)
{
    Contract *contract = resolver->contract;
    EACH (entry, resolver->resolution->annotations.items->entries) {
        const Type *type = contract->annotated->params.items[contract->params.count].type;
        ParamContract param = {.entry = entry, .kind = entry->kind};
        if (entry->kind)
            param.fit = fit_of(resolver->unit, entry->kind, entry->length != NULL, type);
        PUSH(resolver->unit->arena, contract->params, param);
    }
    if (!check_order_of_kinds(resolver))
        return;
    for (size_t i = 0; i < contract->params.count; i++) {
        const ParamContract *param = &contract->params.items[i];
        if (!param->kind || param->entry->problem)
            continue;
        if (!param->fit.form)
            add_problem(resolver, (Problem){.kind = PROBLEM_MISFIT, .index = i});
        else if (param->entry->length)
            resolve_length(resolver, i);
    }
}

/* The parameter that would hide a name of this file-scope expression from a stub, or SIZE_MAX. */
static size_t param_hiding(const Resolver *resolver, const char *expression)
{
    ExprContext context = {.unit = resolver->unit, .annotated = resolver->op->definition};
    Lexer lexer = lexer_of(expression);
    for (Token token = lexer_next(&lexer); token.kind != TOKEN_END; token = lexer_next(&lexer)) {
        if (token_is(token, ".") || token_is(token, "->") || token_is(token, "::"))
            lexer_next(&lexer);
        else if (expr_param_index(&context, token) != SIZE_MAX)
            return expr_param_index(&context, token);
    }
    return SIZE_MAX;
}

static void check_views(Resolver *resolver)
{
    EACH (param, resolver->contract->params) {
        size_t hider = param->fit.view ? param_hiding(resolver, param->fit.view) : SIZE_MAX;
        if (hider != SIZE_MAX) {
            add_problem(resolver, (Problem){.kind = PROBLEM_HIDES_VIEW, .index = hider});
            return;
        }
    }
}

static bool mentions(Arena *arena, const Expr *expr, size_t param)
{
    Exprs operands = expr_operands(arena, expr);
    EACH (operand, operands) {
        if (mentions(arena, *operand, param))
            return true;
    }
    return expr->kind == EXPR_PARAM && expr->index == param;
}

static void check_names(Resolver *resolver)
{
    const Contract *contract = resolver->contract;
    for (size_t i = 0; i < contract->params.count; i++) {
        if (*contract->defined->params.items[i].name)
            continue;
        bool is_needed = contract->params.items[i].kind->family != FAMILY_UNCHECKED;
        EACH (param, contract->params)
            is_needed = is_needed ||
                        (param->length && mentions(resolver->unit->arena, param->length->value, i));
        if (is_needed)
            add_problem(resolver, (Problem){.kind = PROBLEM_UNNAMED_PARAM, .index = i});
    }
}

Ending ending_of(Unit *unit, Function *definition)
{
    const Signature *signature = signature_of(unit, definition);
    const Type *result = signature->result;
    if (signature->returns_reference_or_auto)
        return ENDING_NONE;
    if (failure_value_of(unit, definition))
        return ENDING_VALUE;
    switch (result->category) {
    case TYPE_INTEGER: return result->is_signed && result->bits >= 32 ? ENDING_CODE : ENDING_NONE;
    case TYPE_POINTER: return ENDING_NULL;
    case TYPE_BOOL: return ENDING_FALSE;
    case TYPE_VOID: return ENDING_VOID;
    default: return ENDING_NONE;
    }
}

/* Only a definition has one: COP_FAILURE_VALUE may stand in its file, where callers miss it. */
static void resolve_ending(Resolver *resolver)
{
    Contract *contract = resolver->contract;
    contract->ending = ending_of(resolver->unit, resolver->op->definition);
    contract->failure = failure_value_of(resolver->unit, resolver->op->definition);
    size_t hider =
        contract->failure ? param_hiding(resolver, contract->failure->expanded_value) : SIZE_MAX;
    if (hider != SIZE_MAX)
        add_problem(resolver, (Problem){.kind = PROBLEM_HIDES_FAILURE_VALUE,
                                        .index = hider,
                                        .detail = contract->failure->value});
    if (contract->ending == ENDING_NONE)
        add_problem(resolver, (Problem){.kind = PROBLEM_NO_FAILURE_VALUE});
}

static void place_in_order(Arena *arena, Contract *contract, size_t index, bool *is_placed)
{
    if (is_placed[index])
        return;
    is_placed[index] = true;
    const Length *length = contract->params.items[index].length;
    for (size_t i = 0; length && i < length->reads.count; i++)
        place_in_order(arena, contract, length->reads.items[i], is_placed);
    PUSH(arena, contract->order, index);
}

static void find_problems(Resolver *resolver)
{
    Unit *unit = resolver->unit;
    const ParsedAnnotation *first = resolver->resolution->annotations.items;
    size_t params = resolver->contract->annotated->params.count;
    bool is_aligned = !first->is_over_limit && first->entries.count == params;

    check_can_be_op(unit, resolver->op, resolver->resolution);
    check_entries(resolver);
    if (is_sound(resolver) && !is_aligned)
        add_problem(resolver, (Problem){.kind = first->is_over_limit || params > MAX_KINDS
                                                    ? PROBLEM_OVER_LIMIT
                                                    : PROBLEM_KIND_COUNT});
    if (is_sound(resolver))
        check_declarations_agree(unit, resolver->op, resolver->resolution);
    if (is_aligned)
        resolve_params(resolver);
    if (!resolver->op->definition)
        return;
    if (is_sound(resolver))
        check_views(resolver);
    if (is_sound(resolver))
        check_names(resolver);
    resolve_ending(resolver);
}

const Resolution *resolution_of(Unit *unit, Op *op)
{
    if (op->resolution)
        return op->resolution;
    Arena *arena = unit->arena;
    Resolver resolver = {unit, op, NEW(arena, Resolution), NEW(arena, Contract)};
    op->resolution = resolver.resolution;
    EACH (annotation, op->annotations)
        PUSH(arena, resolver.resolution->annotations, annotation_parse(arena, *annotation));
    if (has_broken_declaration(op))
        return op->resolution;

    Contract *contract = resolver.contract;
    contract->op = op;
    contract->annotated = signature_of(unit, op->annotation->function);
    contract->defined = op->definition ? signature_of(unit, op->definition) : NULL;
    find_problems(&resolver);
    if (!is_sound(&resolver))
        return op->resolution;

    bool *is_placed = NEW_ARRAY(arena, bool, contract->params.count);
    for (size_t i = 0; i < contract->params.count; i++)
        place_in_order(arena, contract, i, is_placed);
    resolver.resolution->contract = contract;
    return op->resolution;
}

const Resolution *try_annotation(Unit *unit, Function *declaration, const char *arguments)
{
    Annotation *annotation = NEW(unit->arena, Annotation);
    *annotation =
        (Annotation){.function = declaration, .written = arguments, .expanded = arguments};
    Op *op = NEW(unit->arena, Op);
    op->name = declaration->name;
    op->first = unit_function(unit, declaration->key);
    op->definition = definition_of(op->first);
    op->annotation = annotation;
    PUSH(unit->arena, op->annotations, annotation);
    return resolution_of(unit, op);
}
