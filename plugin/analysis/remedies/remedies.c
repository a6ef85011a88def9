#include "analysis/remedies/remedies.h"

#include "analysis/remedies/amended.h"
#include "analysis/remedies/columns.h"
#include "analysis/remedies/unset.h"

enum {
    MOST_BASES = 48,
    MOST_ATTEMPTS = 6,
    FEWEST_RUNS = 30,
    RUNS_PER_COLUMN = 24,
    MOST_RUNS = 600,
    MOST_MISJUDGED = 12,
    PATIENCE_PER_COLUMN = 6
};

typedef struct {
    Sampler sampler;
    Trials *trials;
    Unit *unit;
    Arena arena;
    uint64_t seed;                 /* of the failing call, so that most calls make its guesses */
    Trial *examples[MOST_WATCHES]; /* one that fails at each watched place */
    size_t failures[MOST_WATCHES];
    bool can_be_safe[MOST_WATCHES]; /* some call comes there, and does not fail there */
    TrialList bases;                /* of further calls */
    Trial *working;                 /* one that comes to the first place, and is safe; or NULL */
    Trial *latest_working;
    bool fills_table;
    size_t last_news; /* the run that last added to the table, or may have */

    /* While clauses are checked. */
    Repair strict;
    size_t misjudged, new_rows;
    bool is_unclear; /* they are beyond what a trial can work out */
} Search;

static Trial *trial_of_run(Search *search, const Call *call)
{
    Trial *trial = NEW(&search->arena, Trial);
    copy_call(&trial->call, call);
    trial->call.guidance = NULL;
    trial->call.seed = search->seed;
    trial->call.is_peculiar = false;
    trial->relevant = search->trials->machine.outcome.relevant | search->sampler.relevant;
    return trial;
}

static void watch_new_places(Search *search, const Call *call)
{
    Machine *machine = &search->trials->machine;
    for (const Mishap *mishap = machine->mishaps;
         mishap < machine->mishaps + machine->outcome.mishap_count; mishap++) {
        bool is_new = !mishap->is_doubted && is_same_topic(mishap->topic, machine->watched) &&
                      machine->watch_count < MOST_WATCHES;
        for (size_t i = 0; is_new && i < machine->watch_count; i++)
            is_new = machine->watches[i].outer != mishap->path[0] ||
                     machine->watches[i].inner != mishap->path[mishap->depth];
        if (!is_new)
            continue;
        search->examples[machine->watch_count] = trial_of_run(search, call);
        search->examples[machine->watch_count]->mishap = *mishap;
        machine->watches[machine->watch_count++] =
            (Watch){.outer = mishap->path[0], .inner = mishap->path[mishap->depth]};
    }
}

/* Data of a dtype that has no name is not judged. Data that is used as the bits of another dtype is
 * no fault, but hardly what the op is for. */
static bool is_beside_the_point(const Machine *machine)
{
    EACH (each, machine->regions) {
        const Region *region = *each;
        if (region->subject == machine->watched.subject && region->kind == REGION_DATA &&
            (machine->watched.kind == FAULT_DTYPE
                 ? region->is_used_oddly
                 : machine->watched.kind == FAULT_OVERRUN && !region->bits))
            return true;
    }
    return false;
}

/* ROW_LABELS for a call that may be refused or not: it fails in any case, or for all that is known.
 */
static RowLabel label_of_run(const Machine *machine)
{
    const Outcome *outcome = &machine->outcome;
    bool has_reached = false, has_failed = false;
    for (size_t i = 0; i < machine->watch_count; i++)
        has_reached = has_reached || machine->watches[i].is_reached;
    for (size_t i = 0; i < outcome->mishap_count; i++)
        has_failed = has_failed || is_same_topic(machine->mishaps[i].topic, machine->watched);
    if (has_failed)
        return mishap_on(machine, machine->watched) ? ROW_FAILS : ROW_LABELS;
    bool is_cut_short = outcome->state == RUN_CRASHED || outcome->state == RUN_TOO_LONG ||
                        (outcome->state == RUN_LOST && outcome->mishap_count > 0);
    if (is_cut_short || outcome->overflowed || is_beside_the_point(machine))
        return ROW_LABELS;
    if (outcome->state == RUN_FAILED)
        return ROW_LABELS;
    if (has_reached)
        return ROW_WORKS;

    /* Nobody would write a dtype that holds only for tensors with elements. */
    bool is_idle = outcome->has_empty_data || outcome->has_idle_loop;
    return outcome->mishap_count > 0 || (is_idle && machine->watched.kind == FAULT_DTYPE)
               ? ROW_LABELS
           : is_idle ? ROW_IDLE
                     : ROW_WORKS;
}

static bool is_misjudged(Search *search, RowLabel label)
{
    if (!search->strict.conditions || label == ROW_IDLE)
        return false;
    bool is_accepted = meets_conditions(&search->strict);
    search->is_unclear |= is_accepted && search->strict.doubted & ~search->trials->repair.doubted;
    return is_accepted == (label == ROW_FAILS);
}

static void keep_as_base(Search *search, const Call *call)
{
    if (search->bases.count < MOST_BASES) {
        PUSH(&search->arena, search->bases, trial_of_run(search, call));
        return;
    }
    Trial *old = search->bases.items[MOST_BASES / 2 + roll(&search->trials->dice, MOST_BASES / 2)];
    copy_call(&old->call, call);
    old->relevant = search->trials->machine.outcome.relevant | search->sampler.relevant;
}

static void observe(Trials *trials, const Call *call)
{
    enum { QUICK_STEPS = 8000 };
    Search *search = trials->observer;
    Machine *machine = &trials->machine;
    RowLabel label = label_of_run(machine);
    int64_t needs[MOST_NEEDS] = {0};
    for (size_t i = 0; i < machine->watch_count; i++) {
        search->can_be_safe[i] |=
            machine->watches[i].is_reached && !machine->watches[i].has_failed &&
            !is_beside_the_point(machine) && machine->outcome.state != RUN_TOO_LONG;
        search->failures[i] += machine->watches[i].has_failed;
        needs[i] = machine->outcome.state == RUN_SUCCEEDED ? machine->watches[i].need : 0;
    }
    watch_new_places(search, call);
    if (label == ROW_WORKS && !search->working && machine->watches->is_reached &&
        call->seed == search->seed)
        search->working = trial_of_run(search, call);
    if (!search->fills_table || label == ROW_LABELS)
        return;
    Cell cells[MOST_COLUMNS];
    read_cells(&search->sampler, cells);
    bool is_wrong = is_misjudged(search, label),
         is_new = add_row(search->sampler.table, label, cells, needs, is_wrong);
    search->last_news = is_new || is_wrong || search->sampler.table->counts[label] >= MOST_BASES
                            ? trials->runs
                            : search->last_news;
    search->misjudged += is_wrong;
    search->new_rows += is_wrong && is_new;
    if (is_new && label == ROW_WORKS && machine->watches->is_reached && call->seed == search->seed)
        search->latest_working = trial_of_run(search, call);
    if (is_new && label != ROW_IDLE && call->seed == search->seed &&
        machine->outcome.steps < QUICK_STEPS)
        keep_as_base(search, call);
}

/* A call that works if a guess goes another way must be spared too. */
static const Trial *with_other_guesses(Trial *copy, const Trial *trial, Dice *dice)
{
    copy_call(&copy->call, &trial->call);
    copy->relevant = trial->relevant;
    copy->call.seed = roll(dice, INT32_MAX);
    copy->call.is_peculiar = true;
    return copy;
}

/* A small table is soon complete, and then more runs would only repeat its rows. */
static void try_variations(Search *search, size_t runs)
{
    Trials *trials = search->trials;
    size_t end = trials->runs + runs,
           patience = PATIENCE_PER_COLUMN * (search->sampler.table->columns.count + 1);
    trials->budget = TRIAL_BUDGET / 2;
    search->last_news = trials->runs;
    while (trials->runs < end && trials->runs < search->last_news + patience &&
           trials->budget > 0 && search->misjudged < MOST_MISJUDGED) {
        const Trial *base = roll(&trials->dice, 4) == 0
                                ? search->examples[roll(&trials->dice, trials->machine.watch_count)]
                                : search->bases.items[roll(&trials->dice, search->bases.count)];
        Trial other;
        if (trials->machine.has_guessed && roll(&trials->dice, 4) == 0)
            base = with_other_guesses(&other, base, &trials->dice);
        try_variation(trials, base, roll(&trials->dice, 2));
    }
}

static bool is_number_at_stake(const Search *search, const Input *input)
{
    return input->type.category == TYPE_INTEGER && !input->dtype &&
           input->bit & search->sampler.relevant &&
           (!input->object->is_data || input == input->object->inputs[0]);
}

static void try_in_each_input(Search *search, const Trial *base, int64_t value)
{
    Trials *trials = search->trials;
    for (size_t i = 0; i < trials->machine.memory.inputs.count && trials->budget > 0; i++) {
        const Input *input = trials->machine.memory.inputs.items[i];
        if (is_number_at_stake(search, input) &&
            (value >= 0 || (input->type.is_signed && !input->is_size)))
            try_hint(trials, base, (Hint){input, value});
    }
}

/* Chance may miss the one rank or sign on which a clause would go wrong. */
static void try_each_input(Search *search, const Trial *base)
{
    static const int64_t VALUES[] = {0, 1, -1, 2, 6};
    search->trials->budget = TRIAL_BUDGET / 2;
    for (size_t i = 0; i < COUNT(VALUES); i++)
        try_in_each_input(search, base, VALUES[i]);
}

/* Small calls all lie within the first block, or below a limit. The latest call that worked is a
 * base too, since it may have grown to fit. */
static void try_sizes_around(Search *search, int64_t size)
{
    enum { SMALL = 4, LARGEST = 1024 };
    if (size < SMALL || size > LARGEST)
        return;
    const int64_t values[] = {size, size + 1, 2 * size, 2 * size + 1, 3 * size};
    Trials *trials = search->trials;
    trials->budget = TRIAL_BUDGET / 2;
    for (size_t i = 0; i < COUNT(values); i++) {
        try_in_each_input(search, search->examples[0], values[i]);
        if (search->latest_working)
            try_in_each_input(search, search->latest_working, values[i]);
    }
}

static size_t runs_wanted(const Search *search)
{
    size_t runs = FEWEST_RUNS + RUNS_PER_COLUMN * search->sampler.table->columns.count;
    return runs < MOST_RUNS ? runs : MOST_RUNS;
}

/* A clause must not follow a pointer that a working call may leave NULL. */
static void free_pointers_on_the_way(Search *search)
{
    Machine *machine = &search->trials->machine;
    for (size_t i = 0; i < machine->memory.inputs.count; i++) {
        const Input *input = machine->memory.inputs.items[i];
        for (const Object *object = input->object;
             input->bit & search->sampler.relevant && !tensor_of(input->object) && object->parent;
             object = object->parent) {
            Input *pointer = object->parent->inputs[0];
            if (pointer && pointer->target == object && object->parent->parent)
                set_free(machine, pointer);
        }
    }
}

static void fill_table(Search *search, const Trial *trial)
{
    Trials *trials = search->trials;
    Machine *machine = &trials->machine;
    if (!replay(trials, trial, NULL) || machine->watch_count == 0)
        return;
    trials->budget = TRIAL_BUDGET;
    for (size_t i = 0, count = trials->kept.count; i < count && trials->budget > 0; i++) {
        Trial *base = trial_of_run(search, &trials->kept.items[i]->call);
        base->relevant = trials->kept.items[i]->relevant | trial->relevant;
        if (search->bases.count < MOST_BASES / 2)
            PUSH(&search->arena, search->bases, base);
        replay(trials, base, NULL);
    }
    for (size_t end = trials->runs + FEWEST_RUNS / 2; trials->runs < end;)
        try_variation(trials, search->bases.items[roll(&trials->dice, search->bases.count)], false);
    for (size_t i = 0; i < machine->watch_count; i++)
        add_columns_of(&search->sampler, search->examples[i]);
    add_usual_columns(&search->sampler);
    free_pointers_on_the_way(search);
    search->fills_table = true;
    for (size_t i = 0; i < machine->watch_count; i++)
        replay(trials, search->examples[i], NULL);
    for (size_t i = 0, count = search->bases.count; i < count; i++)
        replay(trials, search->bases.items[i], NULL);
    try_each_input(search, search->examples[0]);
    EACH (period, search->sampler.table->periods)
        try_sizes_around(search, *period);
    EACH (constant, search->sampler.table->constants)
        try_sizes_around(search, search->sampler.topic.kind == FAULT_OVERRUN ? *constant : 0);
    try_variations(search, runs_wanted(search));
    if (search->working)
        try_each_input(search, search->working);
    trials->budget = TRIAL_BUDGET / 2;
    for (size_t i = 0; i < machine->watch_count; i++) {
        for (size_t end = trials->runs + runs_wanted(search) / 2;
             !search->can_be_safe[i] && trials->runs < end && trials->budget > 0;)
            try_variation(trials, search->examples[i], true);
    }
}

/* Returns whether no call showed them to be wrong. */
static bool withstands_new_calls(Search *search, const Contract *amended, size_t rounds)
{
    Trials *trials = search->trials;
    const Assumptions *assumptions = full_assumptions_of(search->unit, amended);
    const Conditions *lax = trials->repair.conditions;
    search->strict = (Repair){.memory = &trials->machine.memory,
                              .conditions = &assumptions->follower.conditions};
    search->misjudged = search->new_rows = 0;
    search->is_unclear = assumptions->is_too_large;
    for (size_t i = 0; i < trials->machine.watch_count && !search->is_unclear; i++)
        replay(trials, search->examples[i], NULL);
    if (search->is_unclear)
        return false;
    for (size_t i = 0; i < rounds && search->misjudged == 0; i++) {
        try_variations(search, runs_wanted(search));

        /* A repair under the new clauses ends at their very edge. */
        trials->repair.conditions = search->strict.conditions;
        try_variations(search, runs_wanted(search) / 2);
        trials->repair.conditions = lax;
    }
    return search->misjudged == 0 && !search->is_unclear;
}

/* Whether some place has failed so often, and never been safe. */
static bool is_hopeless(const Search *search, size_t failures)
{
    for (size_t i = 0; i < search->trials->machine.watch_count; i++) {
        if (!search->can_be_safe[i] && search->failures[i] >= failures)
            return true;
    }
    return false;
}

/* The more ways there are to put a clause together, the likelier it fits the rows by chance. */
static size_t rounds_for(const Table *table, const Amendments *amendments)
{
    enum { FEW_COLUMNS = 4 };
    size_t rounds = amendments->count;
    EACH (amendment, *amendments) {
        for (const char *c = amendment->value; c && *c && table->columns.count > FEW_COLUMNS; c++)
            rounds += *c == '|' || *c == '&';
    }
    return rounds;
}

static Amendments checked_clauses(Search *search)
{
    Table *table = search->sampler.table;
    for (int attempt = 0;
         attempt < MOST_ATTEMPTS && table->counts[ROW_FAILS] > 0 && !is_hopeless(search, 0);
         attempt++) {
        Amendments amendments = separating_clauses(search->unit->arena, table);
        const Contract *amended = amendments.count > 0
                                      ? amended_contract(search->unit, table->contract, &amendments)
                                      : NULL;
        if (amended && withstands_new_calls(search, amended, rounds_for(table, &amendments)) &&
            !is_hopeless(search, 0))
            return amendments;
        if (amendments.count == 0 ||
            (amended ? search->new_rows == 0 : !strike_unspellable_columns(search->unit, table)))
            break;
    }
    return (Amendments){0};
}

Remedy remedy_for(Trials *trials, const Trial *trial)
{
    Machine *machine = &trials->machine;
    const Assumptions *assumptions = machine->memory.assumptions;
    Topic topic = trial->mishap.topic;
    if (trial->mishap.is_unset)
        return remedy_for_unset(machine, &trial->mishap);
    Search search = {.trials = trials, .unit = assumptions->unit, .seed = trial->call.seed};
    Table *table = NEW(&search.arena, Table);
    table->arena = &search.arena;
    table->contract = assumptions->contract;
    search.sampler = (Sampler){.trials = trials, .table = table, .topic = topic};
    machine->watched = topic;
    trials->observe = observe;
    trials->observer = &search;
    fill_table(&search, trial);
    Remedy remedy = {.amendments = checked_clauses(&search)};
    remedy.is_body_wrong = remedy.amendments.count == 0 && is_hopeless(&search, FEWEST_RUNS);
    trials->observe = NULL;
    machine->watch_count = 0;
    arena_free(&search.arena);
    return remedy;
}
