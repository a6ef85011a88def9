/* Takes an op from its annotation to its checks, through syntax/, meaning/ and checks/.
 *
 * The tests run in an order in which one fault gives one problem: where a later one would only
 * repeat an earlier one's, it does not run. */
#include "contract/meaning/contract.h"

#include "contract/checks/checks.h"
#include "contract/checks/plan.h"
#include "contract/meaning/clauses.h"
#include "contract/meaning/declarations.h"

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

static void check_entries(Resolver *resolver, const Entries *entries)
{
    EACH (entry, *entries) {
        if (entry->problem || (!entry->kind && (entry->name || !entry->is_trailing)))
            add_problem(resolver, (Problem){.kind = PROBLEM_BAD_ENTRY, .entry = entry});
    }
}

/* An entry that is bad in itself counts as fitting. */
static bool fits(const Resolver *resolver, size_t kind, size_t param)
{
    const Entry *entry = resolver->contract->params.items[kind].entry;
    const Type *type = resolver->contract->annotated->params.items[param].type;
    return !entry->kind || entry->problem ||
           fit_as_written(resolver->unit, entry->kind, entry->length != NULL, type).form;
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

static void resolve_params(Resolver *resolver, const Entries *entries)
{
    Contract *contract = resolver->contract;
    EACH (entry, *entries) {
        const Type *type = contract->annotated->params.items[contract->params.count].type;
        ParamContract param = {.index = contract->params.count,
                               .entry = entry,
                               .kind = entry->kind,
                               .type = type,
                               .name =
                                   contract->annotated->params.items[contract->params.count].name};
        if (entry->kind)
            param.fit = fit_as_written(resolver->unit, entry->kind, entry->length != NULL, type);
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
    }
}

/* The parameter that would hide a name of this file-scope expression from a stub, or SIZE_MAX. */
static size_t param_hiding(const Resolver *resolver, const char *expression)
{
    ExprContext context = {.unit = resolver->unit, .annotated = resolver->op->definition};
    Lexer lexer = lexer_of(expression);
    for (Token token = lexer_next(&lexer); token.kind != TOKEN_END; token = lexer_next(&lexer)) {
        if (token_leads_to_member(token))
            lexer_next(&lexer);
        else if (expr_param_index(&context, token) != SIZE_MAX)
            return expr_param_index(&context, token);
    }
    return SIZE_MAX;
}

/* The stub names the view, or what the layout does. */
static void check_views(Resolver *resolver)
{
    EACH (name, resolver->contract->plan->borrowed_names) {
        size_t hider = param_hiding(resolver, *name);
        if (hider != SIZE_MAX) {
            add_problem(resolver, (Problem){.kind = PROBLEM_HIDES_VIEW, .index = hider});
            return;
        }
    }
}

static void check_names(Resolver *resolver)
{
    const Contract *contract = resolver->contract;
    Mentions used = all_mentions(resolver->unit->arena, contract);
    for (size_t i = 0; i < contract->params.count; i++) {
        if (*contract->defined->params.items[i].name)
            continue;
        bool is_needed = contract->params.items[i].kind->family != FAMILY_UNCHECKED;
        EACH (index, used.subjects)
            is_needed = is_needed || *index == i;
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
    EACH (entry, *contract->trailing) {
        if (entry_argument(entry, KEY_ON_FAILURE))
            return;
    }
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

static void find_problems(Resolver *resolver)
{
    Unit *unit = resolver->unit;
    const ParsedAnnotation *first = resolver->resolution->annotations.items;
    size_t params = resolver->contract->annotated->params.count;
    bool is_over_limit = first->has_too_many_kinds || first->has_too_many_clauses;
    bool is_aligned = !is_over_limit && first->entries.count == params;

    check_can_be_op(unit, resolver->op, resolver->resolution);
    EACH (annotation, resolver->resolution->annotations) {
        check_entries(resolver, &annotation->entries);
        check_entries(resolver, &annotation->trailing);
    }
    if (is_sound(resolver) && !is_aligned)
        add_problem(resolver, (Problem){.kind = first->has_too_many_kinds || params > MAX_KINDS
                                                    ? PROBLEM_TOO_MANY_KINDS
                                                : is_over_limit ? PROBLEM_TOO_MANY_CLAUSES
                                                                : PROBLEM_KIND_COUNT});
    if (is_sound(resolver))
        check_declarations_agree(unit, resolver->op, resolver->resolution);
    if (is_aligned)
        resolve_params(resolver, &first->entries);
    Problem problem;
    resolver->contract->trailing = &first->trailing;
    if (is_sound(resolver) && !(resolve_clauses(unit, resolver->contract, &problem) &&
                                plan_checks(unit, resolver->contract, &problem)))
        add_problem(resolver, problem);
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
    PUSH(arena, resolver.resolution->annotations, annotation_parse(arena, op->annotation));
    for (size_t i = 1; i < op->annotations.count; i++)
        PUSH(arena, resolver.resolution->annotations,
             annotation_parse(arena, op->annotations.items[i]));
    if (has_broken_declaration(op))
        return op->resolution;

    Contract *contract = resolver.contract;
    contract->op = op;
    contract->annotated = signature_of(unit, op->annotation->function);
    contract->defined = op->definition ? signature_of(unit, op->definition) : NULL;
    find_problems(&resolver);
    resolver.resolution->contract = is_sound(&resolver) ? contract : NULL;
    return op->resolution;
}

Op *try_annotation(Unit *unit, Function *declaration, const char *written, const char *expanded)
{
    Annotation *annotation = NEW(unit->arena, Annotation);
    *annotation = (Annotation){.function = declaration, .written = written, .expanded = expanded};
    Op *op = NEW(unit->arena, Op);
    op->name = declaration->name;
    op->first = unit_function(unit, declaration->key);
    op->definition = definition_of(op->first);
    op->annotation = annotation;
    PUSH(unit->arena, op->annotations, annotation);
    resolution_of(unit, op);
    return op;
}
