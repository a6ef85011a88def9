#include "analysis/symbolic/condition.h"

#include <assert.h>

static const Condition LEAVES[] = {{.serial = 0}, {.serial = 1}};
const Condition *const ALWAYS = &LEAVES[1], *const NEVER = &LEAVES[0];

enum { FIRST_SERIAL = COUNT(LEAVES), DECISIONS = 4096, MOST_NODES = 80, MOST_KEPT_ATOMS = 40 };

struct Decision {
    const Condition *test, *yes, *no, *result;
};

static size_t order_of(const Condition *condition)
{
    return condition->atom ? condition->atom->order : 0;
}

static size_t mixed(size_t first, size_t second, size_t third)
{
    return (size_t)(((first * UINT64_C(7919) + second) * 104729 + third) *
                        UINT64_C(0x9E3779B97F4A7C15) >>
                    32);
}

static Condition **bucket_of(Algebra *algebra, const Symbolic *atom, const Condition *yes,
                             const Condition *no)
{
    return &algebra->buckets[mixed(atom->order, yes->serial, no->serial) &
                             (algebra->bucket_count - 1)];
}

static void add_buckets(Algebra *algebra)
{
    algebra->bucket_count = algebra->bucket_count ? algebra->bucket_count * 4 : 256;
    algebra->buckets = NEW_ARRAY(algebra->arena, Condition *, algebra->bucket_count);
    EACH (each, algebra->nodes) {
        Condition **bucket = bucket_of(algebra, (*each)->atom, (*each)->yes, (*each)->no);
        (*each)->next = *bucket;
        *bucket = *each;
    }
}

/* Most of the analysis's time and memory is spent here, so it has a table of its own. */
static const Condition *node(Algebra *algebra, const Symbolic *atom, const Condition *yes,
                             const Condition *no)
{
    if (yes == no)
        return yes;
    assert(atom->order > order_of(yes) && atom->order > order_of(no));
    if (algebra->nodes.count >= algebra->bucket_count)
        add_buckets(algebra);
    Condition **bucket = bucket_of(algebra, atom, yes, no), *made = *bucket;
    while (made && (made->atom != atom || made->yes != yes || made->no != no))
        made = made->next;
    if (made)
        return made;
    made = NEW(algebra->arena, Condition);
    *made = (Condition){.atom = atom,
                        .yes = yes,
                        .no = no,
                        .next = *bucket,
                        .serial = (uint32_t)(FIRST_SERIAL + algebra->nodes.count)};
    PUSH(algebra->arena, algebra->nodes, made);
    return *bucket = made;
}

/* Where the result for these operands is kept, if it is. */
static struct Decision *decision_for(Algebra *algebra, const Condition *test, const Condition *yes,
                                     const Condition *no)
{
    if (!algebra->decisions)
        algebra->decisions = NEW_ARRAY(algebra->arena, struct Decision, DECISIONS);
    return &algebra->decisions[mixed(test->serial, yes->serial, no ? no->serial : 0) % DECISIONS];
}

const Condition *condition_of_atom(Algebra *algebra, const Symbolic *atom)
{
    assert(atom->op == OPERATOR_LESS || atom->op == OPERATOR_EQUAL);
    return node(algebra, atom, ALWAYS, NEVER);
}

static const Condition *given(const Condition *condition, const Symbolic *atom, bool value)
{
    return condition->atom != atom ? condition : value ? condition->yes : condition->no;
}

const Condition *bdd_choose(Algebra *algebra, const Condition *test, const Condition *yes,
                            const Condition *no)
{
    if (!test->atom || yes == no || algebra->budget < 0)
        return test == NEVER ? no : yes;
    if ((yes == ALWAYS || yes == test) && (no == NEVER || no == test))
        return test;
    struct Decision *cached = decision_for(algebra, test, yes, no);
    if (cached->test == test && cached->yes == yes && cached->no == no)
        return cached->result;
    algebra->budget--;
    const Condition *top = order_of(yes) > order_of(test) ? yes : test;
    const Symbolic *atom = (order_of(no) > order_of(top) ? no : top)->atom;
    const Condition *if_true =
        bdd_choose(algebra, given(test, atom, true), given(yes, atom, true), given(no, atom, true));
    const Condition *if_false = bdd_choose(algebra, given(test, atom, false),
                                           given(yes, atom, false), given(no, atom, false));
    if (algebra->budget < 0)
        return ALWAYS;
    *cached = (struct Decision){test, yes, no, node(algebra, atom, if_true, if_false)};
    return cached->result;
}

const Condition *bdd_and(Algebra *algebra, const Condition *one, const Condition *other)
{
    return bdd_choose(algebra, one, other, NEVER);
}

const Condition *bdd_or(Algebra *algebra, const Condition *one, const Condition *other)
{
    return bdd_choose(algebra, one, ALWAYS, other);
}

const Condition *bdd_not(Algebra *algebra, const Condition *condition)
{
    return bdd_choose(algebra, condition, NEVER, ALWAYS);
}

bool bdd_implies(Algebra *algebra, const Condition *one, const Condition *other)
{
    if (one == other || !one->atom || !other->atom || algebra->budget-- < 0)
        return one == other || one == NEVER || other == ALWAYS;
    struct Decision *cached = decision_for(algebra, one, other, NULL);
    if (cached->test == one && cached->yes == other && !cached->no)
        return true;
    const Symbolic *atom = (order_of(one) > order_of(other) ? one : other)->atom;
    if (!bdd_implies(algebra, given(one, atom, true), given(other, atom, true)) ||
        !bdd_implies(algebra, given(one, atom, false), given(other, atom, false)))
        return false;
    *cached = (struct Decision){one, other, NULL, ALWAYS};
    return true;
}

const Condition *doubt_about(Algebra *algebra, Dependencies dependencies)
{
    return dependencies_overlap(&dependencies, &dependencies)
               ? symbolic_truth(algebra, symbolic_opaque(algebra, dependencies))
               : ALWAYS;
}

/* Coudert and Madre's `restrict`. */
static const Condition *restricted(Algebra *algebra, Map *known, const Condition *condition,
                                   const Condition *care)
{
    const Symbolic *atom = condition->atom;
    if (!atom || !care->atom || algebra->budget-- < 0)
        return condition;
    if (condition == care)
        return ALWAYS;
    const void *key[] = {condition, care};
    const Condition **result = MAP_SLOT(algebra->arena, known, key, const Condition *);
    if (*result)
        return *result;
    const Condition *if_true = given(care, atom, true), *if_false = given(care, atom, false);
    if (order_of(care) > order_of(condition))
        *result = restricted(algebra, known, condition, bdd_or(algebra, care->yes, care->no));
    else if (if_true == NEVER || if_false == NEVER)
        *result = restricted(algebra, known, given(condition, atom, if_false == NEVER),
                             given(care, atom, if_false == NEVER));
    else
        *result = node(algebra, atom, restricted(algebra, known, condition->yes, if_true),
                       restricted(algebra, known, condition->no, if_false));
    return *result;
}

const Condition *bdd_simplified(Algebra *algebra, const Condition *condition, const Condition *care)
{
    return restricted(algebra, &(Map){0}, condition, care);
}

static void list_nodes(Algebra *algebra, const Condition *condition, Conditions *nodes)
{
    if (!condition->atom || condition->mark == algebra->marks)
        return;
    list_nodes(algebra, condition->yes, nodes);
    list_nodes(algebra, condition->no, nodes);
    Condition *own = algebra->nodes.items[condition->serial - FIRST_SERIAL];
    own->mark = algebra->marks;
    own->place = (uint32_t)nodes->count;
    PUSH(algebra->arena, *nodes, condition);
}

/* Each comes after those that it leads to, at its `place`. The list lasts until the next call. */
static Conditions nodes_of(Algebra *algebra, const Condition *condition)
{
    algebra->marks++;
    algebra->listed.count = 0;
    list_nodes(algebra, condition, &algebra->listed);
    algebra->budget -= (long)algebra->listed.count / 8;
    return algebra->listed;
}

const Condition *without_atoms(Algebra *algebra, const Condition *condition, bool for_every,
                               AtomTest *picks, const void *data)
{
    Conditions nodes = nodes_of(algebra, condition);
    EACH (each, nodes) {
        const Condition *old = *each;
        const Condition *yes = old->yes->atom ? nodes.items[old->yes->place] : old->yes;
        const Condition *no = old->no->atom ? nodes.items[old->no->place] : old->no;
        if (picks(old->atom, data))
            *each = for_every ? bdd_and(algebra, yes, no) : bdd_or(algebra, yes, no);
        else if (yes != old->yes || no != old->no)
            *each = node(algebra, old->atom, yes, no);
    }
    return nodes.count > 0 ? LAST(nodes) : condition;
}

static int compare_atoms(const void *first, const void *second)
{
    size_t a = (*(const Symbolic *const *)first)->order,
           b = (*(const Symbolic *const *)second)->order;
    return (a < b) - (a > b);
}

Symbolics atoms_of(Algebra *algebra, const Condition *condition)
{
    Conditions nodes = nodes_of(algebra, condition);
    Symbolics atoms = {NEW_ARRAY(algebra->arena, const Symbolic *, nodes.count), 0, nodes.count};
    EACH (each, nodes)
        atoms.items[atoms.count++] = (*each)->atom;
    SORT(atoms, compare_atoms);
    size_t kept = 0;
    EACH (atom, atoms) {
        if (kept == 0 || atoms.items[kept - 1] != *atom)
            atoms.items[kept++] = *atom;
    }
    atoms.count = kept;
    return atoms;
}

Dependencies dependencies_of(Algebra *algebra, const Condition *condition)
{
    Dependencies dependencies = {0};
    Conditions nodes = nodes_of(algebra, condition);
    EACH (each, nodes)
        dependencies_add(&dependencies, &(*each)->atom->dependencies);
    return dependencies;
}

/* Which values the atom has on the paths that end in ALWAYS: 1 for true, 2 for false. */
static unsigned values_of_atom(const Conditions *nodes, const Symbolic *atom)
{
    unsigned values = 0;
    EACH (each, *nodes) {
        const Condition *edges[] = {(*each)->yes, (*each)->no};
        for (unsigned i = 0; i < 2; i++) {
            if (edges[i] != NEVER && order_of(*each) >= atom->order &&
                order_of(edges[i]) < atom->order)
                values |= (*each)->atom == atom ? 1U << i : 3;
        }
    }
    return values;
}

static bool is_listed(const Symbolic *atom, const void *data)
{
    const Conditions *parts = data;
    EACH (part, *parts) {
        if ((*part)->atom == atom)
            return true;
    }
    return false;
}

void split_condition(Algebra *algebra, const Condition *condition, Conditions *parts)
{
    Symbolics atoms = atoms_of(algebra, condition);
    Conditions nodes = nodes_of(algebra, condition), own = {0};
    algebra->budget -= (long)(atoms.count * nodes.count / 32);
    for (size_t i = 0; i < atoms.count && algebra->budget >= 0; i++) {
        unsigned values = values_of_atom(&nodes, atoms.items[i]);
        if (values != 3)
            PUSH(algebra->arena, own,
                 node(algebra, atoms.items[i], values == 1 ? ALWAYS : NEVER,
                      values == 1 ? NEVER : ALWAYS));
    }
    EACH (part, own)
        PUSH(algebra->arena, *parts, *part);
    PUSH(algebra->arena, *parts, without_atoms(algebra, condition, false, is_listed, &own));
}

const Condition *bdd_bounded(Algebra *algebra, const Condition *condition)
{
    if (nodes_of(algebra, condition).count <= MOST_NODES)
        return condition;
    Conditions parts = {0};
    split_condition(algebra, condition, &parts);
    const Condition *kept = ALWAYS;
    Dependencies lost = {0};
    for (size_t i = parts.count; i-- > 0;) {
        Dependencies dependencies = dependencies_of(algebra, parts.items[i]);
        if (i + 1 < parts.count && parts.count - i <= MOST_KEPT_ATOMS)
            kept = bdd_and(algebra, parts.items[i], kept);
        else
            dependencies_add(&lost, &dependencies);
    }
    return bdd_and(algebra, doubt_about(algebra, lost), kept);
}
