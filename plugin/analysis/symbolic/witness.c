/* A variable gets a value when a condition first needs it. After a dead end, the search jumps back
 * to the latest variable that the failing conditions read. */
#include "analysis/symbolic/witness.h"

#include "analysis/symbolic/condition.h"

enum { MOST_TRIES = 6000, MOST_VARIABLES = 200, MOST_CANDIDATES = 28, LAST_BIT = 63 };

typedef struct {
    const Symbolic *variable;
    int64_t value;
} Binding;

typedef struct {
    int64_t items[MOST_CANDIDATES];
    size_t count;
} Candidates;

typedef struct {
    Valuation valuation; /* first, so that its address is the search's */
    const Question *question;
    Conditions conditions;
    Dependencies *dependencies; /* of each */
    VEC(Binding) bindings;
    const Symbolic *wanted; /* the variable that the last evaluation lacked */
    uint64_t read;          /* a bit for each binding that it used */
    long tries;
    bool was_too_deep;
} Search;

static uint64_t bit_of(size_t binding)
{
    return (uint64_t)1 << (binding < LAST_BIT ? binding : LAST_BIT);
}

/* A bit-field is loaded with one type in a clause, and with another in the body. */
static bool bound_value(Valuation *valuation, const Symbolic *variable, int64_t *value)
{
    Search *search = (Search *)valuation;
    EACH (binding, search->bindings) {
        const Symbolic *bound = binding->variable;
        if (bound == variable || (bound->kind == SYMBOLIC_LOAD && variable->kind == SYMBOLIC_LOAD &&
                                  bound->left == variable->left)) {
            search->read |= bit_of((size_t)(binding - search->bindings.items));
            *value = binding->value;
            return true;
        }
    }
    search->wanted = variable;
    return false;
}

static void add_candidate(Candidates *candidates, int64_t value)
{
    for (size_t i = 0; i < candidates->count; i++) {
        if (candidates->items[i] == value)
            return;
    }
    if (candidates->count < MOST_CANDIDATES)
        candidates->items[candidates->count++] = value;
}

static void add_constants(Candidates *candidates, const Symbolic *formula)
{
    if (formula->kind == SYMBOLIC_CONSTANT && formula->number > INT64_MIN &&
        formula->number < INT64_MAX) {
        add_candidate(candidates, formula->number);
        add_candidate(candidates, formula->number + 1);
        add_candidate(candidates, formula->number - 1);
    }
    if (formula->kind >= SYMBOLIC_OPERATION)
        add_constants(candidates, formula->left);
    if (formula->kind >= SYMBOLIC_OPERATION && formula->right)
        add_constants(candidates, formula->right);
}

/* The constants that the variable is compared with, also within a choice. */
static void add_compared(Algebra *algebra, Candidates *candidates, const Symbolic *variable,
                         const Condition *condition)
{
    Symbolics atoms = atoms_of(algebra, condition);
    EACH (atom, atoms) {
        if (dependencies_overlap(&(*atom)->dependencies, &variable->dependencies) ||
            (variable->latest && (*atom)->latest >= variable->latest))
            add_constants(candidates, *atom);
    }
}

static void add_compared_anywhere(const Search *search, Candidates *candidates,
                                  const Symbolic *variable)
{
    for (size_t i = 0; i < search->conditions.count; i++) {
        if (variable->latest ||
            dependencies_overlap(&search->dependencies[i], &variable->dependencies))
            add_compared(search->valuation.algebra, candidates, variable,
                         search->conditions.items[i]);
    }
}

/* A variable that is compared with another, as in `dtype = a.dtype` or `i <= rank`, needs the
 * other's values. */
static void add_of_partners(const Search *search, Candidates *candidates, const Symbolic *variable,
                            const Condition *wanting)
{
    Symbolics atoms = atoms_of(search->valuation.algebra, wanting);
    EACH (atom, atoms) {
        const Symbolic *left = (*atom)->left, *right = (*atom)->right;
        const Symbolic *other = left == variable ? right : right == variable ? left : NULL;
        if (!other || other->kind == SYMBOLIC_CONSTANT)
            continue;
        EACH (binding, search->bindings) {
            if (binding->variable == other)
                add_candidate(candidates, binding->value);
        }
        add_compared_anywhere(search, candidates, other);
    }
}

/* `wanting` is the first condition that needs its value. No two pointers are taken to be equal. */
static Candidates candidates_for(const Search *search, const Symbolic *variable, size_t wanting)
{
    if (variable->type.category == TYPE_POINTER)
        return (Candidates){{(int64_t)variable->order, 0}, 2};
    Candidates candidates = {{1, 0, 2, -1}, variable->type.category == TYPE_BOOL ? 2 : 4};
    if (variable->type.category != TYPE_BOOL) {
        add_compared_anywhere(search, &candidates, variable);
        for (size_t i = wanting; i < search->conditions.count; i++) {
            if (i == wanting ||
                dependencies_overlap(&search->dependencies[i], &variable->dependencies))
                add_of_partners(search, &candidates, variable, search->conditions.items[i]);
        }
    }
    add_candidate(&candidates, 3);
    add_candidate(&candidates, 4);
    add_candidate(&candidates, -2);
    add_candidate(&candidates, search->question->dims.least);
    return candidates;
}

static bool is_possible(const Search *search, const Symbolic *variable, int64_t value)
{
    const DimLimits *dims = &search->question->dims;
    bool is_dim = variable->kind == SYMBOLIC_LOAD && variable->type.category == TYPE_INTEGER &&
                  dependencies_overlap(&variable->dependencies, &dims->dependencies);
    return (!is_dim || (value >= dims->least && value <= dims->most)) &&
           wrapped(value, variable->type) == value;
}

/* Makes the conditions from `first` on hold. If it cannot, `conflict` has the bindings to blame. */
static bool satisfy(Search *search, size_t first, uint64_t *conflict)
{
    bool holds = true, has_value = true;
    for (; first < search->conditions.count; first++) {
        search->wanted = NULL;
        search->read = 0;
        has_value = truth_under(&search->valuation, search->conditions.items[first], &holds);
        if (!has_value || !holds)
            break;
    }
    *conflict = search->read;
    search->was_too_deep |= search->bindings.count == MOST_VARIABLES;
    if (first == search->conditions.count || has_value || !search->wanted ||
        search->bindings.count == MOST_VARIABLES)
        return first == search->conditions.count;
    const Symbolic *variable = search->wanted;
    size_t own = search->bindings.count;
    Candidates candidates = candidates_for(search, variable, first);
    PUSH(search->valuation.algebra->arena, search->bindings, (Binding){variable, 0});
    for (size_t i = 0; i < candidates.count && search->tries++ < MOST_TRIES; i++) {
        uint64_t deeper = 0;
        search->bindings.items[own].value = candidates.items[i];
        if (!is_possible(search, variable, candidates.items[i]))
            continue;
        if (satisfy(search, first, &deeper))
            return true;
        *conflict = deeper & bit_of(own) ? *conflict | deeper : deeper;
        if (!(deeper & bit_of(own)))
            break;
    }
    search->bindings.count = own;
    return false;
}

static bool is_doubted(const Symbolic *atom, const void *data)
{
    return atom->is_opaque && dependencies_overlap(&atom->dependencies, data);
}

/* Where a condition ties the focus to other tests, as in `if (a && !p) return; if (b) p->n`, the
 * fault depends on how those tests bear on each other. So what two of them share is doubted too. */
static Dependencies doubted_dependencies(Algebra *algebra, const Question *question,
                                         const Conditions *conditions)
{
    Dependencies seen = {0}, shared = question->focus;
    Map counted = {0};
    bool is_tied = false;
    EACH (condition, *conditions) {
        Symbolics atoms = atoms_of(algebra, *condition);
        EACH (atom, atoms) {
            is_tied = is_tied || (atoms.count > 1 &&
                                  dependencies_overlap(&(*atom)->dependencies, &question->focus));
            if ((*MAP_SLOT(algebra->arena, &counted, *atom, size_t))++ > 0)
                continue;
            Dependencies twice = dependencies_shared(&seen, &(*atom)->dependencies);
            dependencies_add(&shared, &twice);
            dependencies_add(&seen, &(*atom)->dependencies);
        }
    }
    return is_tied ? shared : question->focus;
}

static Answer no_witness(const Algebra *algebra, bool was_cut_short)
{
    return (Answer){was_cut_short || algebra->budget < 0 ? SOLVER_GAVE_UP : SOLVER_NO, NULL};
}

Answer find_witness(Algebra *algebra, const Question *question)
{
    Arena *arena = algebra->arena;
    if (bdd_and(algebra, question->fault, question->path) == NEVER)
        return no_witness(algebra, false);
    Search *search = NEW(arena, Search);
    *search = (Search){.valuation = {algebra, bound_value}, .question = question};
    Conditions others = {0};
    split_condition(algebra, question->path, &others);
    EACH (promise, question->assumptions)
        PUSH(arena, others, *promise);
    Dependencies doubted = doubted_dependencies(algebra, question, &others);
    PUSH(arena, search->conditions,
         without_atoms(algebra, question->fault, true, is_doubted, &doubted));
    search->dependencies = NEW_ARRAY(arena, Dependencies, others.count + 1);
    search->dependencies[0] = dependencies_of(algebra, question->fault);
    /* Those about the focus come first, since they are the likeliest to rule the fault out. */
    for (int is_near = 1; is_near >= 0; is_near--) {
        EACH (other, others) {
            Dependencies dependencies = dependencies_of(algebra, *other);
            if (dependencies_overlap(&dependencies, &question->focus) != is_near)
                continue;
            search->dependencies[search->conditions.count] = dependencies;
            const Condition *certain = without_atoms(algebra, *other, true, is_doubted, &doubted);
            if (certain == NEVER)
                return no_witness(algebra, false);
            PUSH(arena, search->conditions, certain);
        }
    }
    uint64_t conflict = 0;
    bool is_found = satisfy(search, 0, &conflict);
    algebra->budget -= search->tries / 8;
    return is_found && algebra->budget >= 0
               ? (Answer){SOLVER_YES, &search->valuation}
               : no_witness(algebra, search->tries >= MOST_TRIES || search->was_too_deep);
}
