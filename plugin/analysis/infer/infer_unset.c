/* Infers what callers need not fill in: only what every successful call reads is judged. */
#include "analysis/infer/draft.h"
#include "analysis/infer/uses.h"
#include "analysis/symbolic/condition.h"
#include "contract/meaning/types.h"

typedef struct {
    const Condition *dims[MOST_AXES]; /* when each is read; NULL if it never is */
    bool reads_every_dim, writes_rank, writes_dims;
    const Condition *rank, *dtype, *format;
} Reads;

static void add_read(Algebra *algebra, const Condition **read, const Event *event)
{
    *read = bdd_bounded(algebra, bdd_or(algebra, event->when, *read ? *read : NEVER));
}

static bool is_about(const Event *event, const Symbolic *tensor, const Symbolic *formula)
{
    if (!formula || event->subject->kind != SYMBOLIC_FIELD ||
        base_of(event->subject) != base_of(tensor))
        return false;
    Dependencies touched = dependencies_at(event->subject, event->type);
    return dependencies_overlap(&touched, &formula->dependencies);
}

/* As in `if (y->dim[0] == -1) y->dim[0] = x->dim[0];`. */
static bool has_meaning_below_zero(const Evidence *evidence, const Event *read)
{
    Algebra *algebra = evidence->algebra;
    const Symbolic *dim = symbolic_load(algebra, read->subject, read->type);
    EACH (branch, evidence->own->branches) {
        const Symbolic *test = branch->holds->atom, *other = test->left == dim    ? test->right
                                                             : test->right == dim ? test->left
                                                                                  : NULL;
        if (!other || other->kind != SYMBOLIC_CONSTANT ||
            other->number >= (test->op == OPERATOR_LESS))
            continue;
        const Condition *holds = condition_of_atom(algebra, test);
        bool holds_below_zero = test->op == OPERATOR_EQUAL || test->left == dim;
        if (!success_implies(evidence, holds_below_zero ? bdd_not(algebra, holds) : holds))
            return true;
    }
    return false;
}

static void note_event(const Evidence *evidence, const Symbolic *tensor, const Layout *layout,
                       const Event *event, Reads *reads)
{
    Algebra *algebra = evidence->algebra;
    const Symbolic *axis = axis_at(algebra, layout, event->subject);
    bool is_bulk = event->type.category == TYPE_STRUCT || event->type.category == TYPE_VOID;
    bool is_whole =
        is_bulk &&
        (index_in(algebra, tensor, event->subject) ||
         (layout->rank && layout->rank->left && layout->rank->left->left == event->subject));
    bool is_rank = is_whole || (!is_bulk && is_about(event, tensor, layout->rank));
    Dependencies touched = dependencies_at(event->subject, event->type);
    if (event->kind == EVENT_WRITE) {
        reads->writes_rank |= is_rank;
        reads->writes_dims |= is_whole || axis;
    }
    if (event->kind != EVENT_READ || dependencies_overlap(&touched, &event->written) ||
        depends_on_flags(evidence->unit, event))
        return;
    if (is_rank)
        add_read(algebra, &reads->rank, event);
    if (axis && !is_bulk &&
        (has_meaning_below_zero(evidence, event) ||
         only_loads(evidence->unit, evidence->definition, event)))
        return;
    if (axis && axis->kind == SYMBOLIC_CONSTANT && (uint64_t)axis->number < MOST_AXES)
        add_read(algebra, &reads->dims[axis->number], event);
    else /* An index that is no loop's comes to one dim, which may be any. */
        reads->reads_every_dim |= is_whole || (axis && axis->latest > 0);
    if (is_about(event, tensor, layout->dtype))
        add_read(algebra, &reads->dtype, event);
    if (is_about(event, tensor, layout->format))
        add_read(algebra, &reads->format, event);
}

/* The elements of a list are read only in a loop, which may have no round. */
static bool is_always_read(const Draft *draft, const DraftEntry *entry, const Condition *when)
{
    Algebra *algebra = draft->evidence.algebra;
    if (!when || entry->kind->presence == PRESENCE_DYNAMIC)
        return when && draft->evidence.bodies.count > 0;
    return success_implies(
        &draft->evidence,
        bdd_choose(algebra, symbolic_truth(algebra, entry->tensor), when, ALWAYS));
}

bool may_lack_dims(const Draft *draft, const DraftEntry *entry)
{
    Algebra *algebra = draft->evidence.algebra;
    Layout layout = layout_of_entry(draft, entry);
    if (!layout.dims || layout.dims->kind != SYMBOLIC_LOAD || entry->tensor != entry->value)
        return false;
    const Condition *has_dims =
        layout.rank ? symbolic_compare(algebra, symbolic_constant(algebra, 0), OPERATOR_LESS,
                                       layout.rank, layout.rank->type)
                    : ALWAYS;
    return !needs_pointer(&draft->evidence, layout.dims,
                          bdd_and(algebra, symbolic_truth(algebra, entry->tensor), has_dims));
}

/* An array within the tensor may hold dims past the rank. */
static bool may_be_padded(const DraftEntry *entry, const Layout *layout)
{
    return fixed_rank(layout, entry->rank) < 0 && layout->dims &&
           layout->dims->kind == SYMBOLIC_FIELD;
}

/* A pattern would ask for a rank that covers them, so these are judged as the fields that they are.
 */
static void judge_padded_dims(Draft *draft, const DraftEntry *entry, const Layout *layout,
                              const Reads *reads)
{
    Algebra *algebra = draft->evidence.algebra;
    for (int64_t i = 0; layout->dim_type.is_signed && i < MOST_AXES; i++) {
        const Symbolic *dim = is_always_read(draft, entry, reads->dims[i])
                                  ? dim_at(algebra, layout, symbolic_constant(algebra, i))
                                  : NULL;
        dim = without_conversions(dim);
        const char *text = dim ? spelt_in_draft(draft, dim) : NULL;
        const char *where = text ? format_string(draft->arena, "%s >= 0", text) : NULL;
        if (where && !has_string(&draft->wheres, where) && !has_string(&draft->limits, where))
            PUSH(draft->arena, draft->limits, where);
    }
}

/* NULL if the profile is to judge all of the shape, and nothing more is asked of it. */
static const char *pattern_for(const Draft *draft, const DraftEntry *entry, const Layout *layout,
                               const Reads *reads)
{
    bool has_fixed_rank = fixed_rank(layout, -1) >= 0;
    int64_t rank = fixed_rank(layout, entry->rank), judged = 0, used = 0;
    Strings items = {0};
    bool is_plain = true;
    for (int64_t i = 0; i < (rank < 0 ? MOST_AXES : rank); i++) {
        bool is_judged =
            entry->dims[i] || reads->reads_every_dim ||
            (!may_be_padded(entry, layout) && is_always_read(draft, entry, reads->dims[i]));
        PUSH(draft->arena, items, entry->dims[i] ? entry->dims[i] : is_judged ? "_" : "unset");
        is_plain = is_plain && is_judged && !entry->dims[i];
        judged += is_judged;
        used = is_judged ? i + 1 : used;
    }
    if (is_plain)
        return NULL;
    if (judged == 0 && entry->rank < 0 && !has_key(entry, "rank") &&
        (has_fixed_rank || reads->writes_rank || may_lack_dims(draft, entry) ||
         !is_always_read(draft, entry, reads->rank)))
        return "unset";
    if (rank < 0) {
        items.count = (size_t)used;
        PUSH(draft->arena, items, "unset...");
    }
    return format_string(draft->arena, "[%s]", join_strings(draft->arena, &items, ", "));
}

/* A field is unset only if garbage in it could be taken for an absent value. */
static bool is_unset(const Draft *draft, const DraftEntry *entry, const Symbolic *formula,
                     const Condition *read)
{
    if (!formula)
        return entry->kind->family == FAMILY_OUTPUT;
    return formula->kind != SYMBOLIC_CONSTANT &&
           symbolic_truth(draft->evidence.algebra, formula) != ALWAYS &&
           !is_always_read(draft, entry, read);
}

void infer_unset(Draft *draft, DraftEntry *entry)
{
    const Evidence *evidence = &draft->evidence;
    Layout layout = layout_of_entry(draft, entry);
    Reads reads = {0};
    /* What seems a read of an output may bind a reference, through which it is filled in. */
    bool is_unclear =
        entry->is_first_element ||
        (entry->kind->family == FAMILY_OUTPUT &&
         own_routine(analysis_of(draft->unit), evidence->definition)->binds_reference);
    for (size_t i = 0; !is_unclear && i < evidence->events.count; i++)
        note_event(evidence, entry->tensor, &layout, evidence->events.items[i], &reads);

    /* Where a view hides the dims, an op reads all of an input, and may fill in an output. */
    bool is_input = entry->kind->family == FAMILY_INPUT,
         is_hidden = !layout.dims && layout.axes.count == 0;
    bool is_all_read =
        is_input && evidence->bodies.count > 0 && is_hidden && !entry->is_first_element;
    reads.reads_every_dim = is_all_read || (reads.reads_every_dim && evidence->bodies.count > 0 &&
                                            !(reads.writes_dims && !is_input));

    /* Under the default profile, every field of a cop_tensor is part of the call. */
    bool is_ours =
        fit_of(draft->unit, entry->kind, has_key(entry, "length"), entry->type).type_class !=
        CLASS_OWN_TENSOR;
    if (is_ours && !(draft->unit->profile && *draft->unit->profile))
        reads.reads_every_dim = is_all_read = true;
    const char *pattern = pattern_for(draft, entry, &layout, &reads);
    if (pattern && may_be_padded(entry, &layout))
        judge_padded_dims(draft, entry, &layout, &reads);
    if (entry->rank >= 0 && !pattern)
        PUSH(draft->arena, entry->arguments,
             format_string(draft->arena, "rank = %d", (int)entry->rank));
    if (pattern)
        PUSH(draft->arena, entry->arguments, format_string(draft->arena, "shape = %s", pattern));
    if (!is_all_read && !has_key(entry, "dtype") &&
        is_unset(draft, entry, layout.dtype, reads.dtype))
        PUSH(draft->arena, entry->arguments, "dtype = unset");
    if (!is_all_read && is_unset(draft, entry, layout.format, reads.format))
        PUSH(draft->arena, entry->arguments, "format = unset");
}
