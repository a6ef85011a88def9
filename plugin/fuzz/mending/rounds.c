/* The rounds in which remedies are found, and tried together: see mending.h. */
#include "analysis/faults/faults.h"
#include "analysis/remedies/amended.h"
#include "fuzz/mending/mending.h"

enum { MOST_ROUNDS = 5, SECONDS_TO_MEND = 120 };

typedef struct {
    Blueprint *blueprint;
    Runner *runner;
    Mending mending;
    time_t deadline;
    Map faults; /* of the analysis, by the text of the amendments that it was given */
} Mender;

/* Returns the cause that it is added to. */
static Cause *add_crash(Mender *mender, Crash *crash)
{
    Arena *arena = mender->blueprint->arena;
    Cause *own = NULL;
    bool is_one_place = false;
    EACH (cause, mender->mending.causes) {
        const Stop *known = &(*cause)->crashes.items[0]->stop;
        if (known->is_huge != crash->stop.is_huge || !have_one_cause(known, &crash->stop))
            continue;
        is_one_place = (*cause)->is_one_place;
        own = is_of_cause(*cause, &crash->stop) ? *cause : own;
    }
    if (!own) {
        own = NEW(arena, Cause);
        *own = (Cause){.is_open = true, .is_one_place = is_one_place};
        PUSH(arena, mender->mending.causes, own);
    }
    EACH (known, own->crashes) {
        if (*known == crash)
            return own;
    }
    PUSH(arena, own->crashes, crash);
    return own;
}

/* Where no clause mends all the overruns of a block, one may mend those at one place. Returns false
 * if there is only one. */
static bool split_by_place(Mender *mender, Cause *cause)
{
    Crashes all = cause->crashes;
    size_t count = mender->mending.causes.count;
    cause->is_one_place = true;
    cause->crashes = (Crashes){0};
    PUSH(mender->blueprint->arena, cause->crashes, all.items[0]);
    for (size_t i = 1; i < all.count; i++)
        add_crash(mender, all.items[i]);
    return mender->mending.causes.count > count;
}

/* Returns whether there is a cause to work on. One for which no remedy was found stays so. */
static bool add_crashes(Mender *mender, const Crashes *crashes)
{
    bool has_news = false;
    EACH (crash, *crashes) {
        Cause *cause = add_crash(mender, *crash);
        cause->is_open |= cause->remedy.count > 0;
        has_news |= cause->is_open;
    }
    return has_news;
}

/* How many of the cause's crashes the amendments refuse. */
static size_t count_refused(const Mender *mender, const Amendments *amendments, const Cause *cause)
{
    cop_fuzz_op tables;
    size_t count = 0;
    if (amendments->count == 0 || !amended_tables(mender->blueprint, amendments, &tables))
        return 0;
    EACH (crash, cause->crashes)
        count +=
            !cop_fuzz_meets(&tables, (*crash)->values) && !cop_fuzz_meets(&tables, (*crash)->found);
    return count;
}

/* The remedy of another cause may do for this one too, or may be half of what does. */
static Amendments shared_remedy(const Mender *mender, const Cause *cause, const Amendments *all)
{
    if (count_refused(mender, all, cause) < cause->crashes.count)
        return (Amendments){0};
    EACH (other, mender->mending.causes) {
        if (!(*other)->is_open &&
            count_refused(mender, &(*other)->remedy, cause) == cause->crashes.count)
            return (*other)->remedy;
    }
    return *all;
}

static const Faults *faults_under(Mender *mender, const Amendments *all)
{
    const unsigned kinds = (1U << FAULT_KINDS) - 1 - (1U << FAULT_WRITE);
    Blueprint *blueprint = mender->blueprint;
    const char *key =
        all->count > 0 ? amendments_text(blueprint->arena, blueprint->contract, all) : "";
    Faults *faults = map_get(&mender->faults, key);
    if (faults)
        return faults;
    faults = NEW(blueprint->arena, Faults);
    map_put(blueprint->arena, &mender->faults, key, faults);
    const Contract *contract = all->count > 0
                                   ? amended_contract(blueprint->unit, blueprint->contract, all)
                                   : blueprint->contract;
    if (contract)
        *faults = faults_of(blueprint->unit, contract, kinds, NULL, NULL);
    return faults;
}

/* Data of another dtype, or a dim past the rank, is a fault even where it happens to do no harm,
 * which only the analysis can know. So its remedies for those are taken on trust. */
static Amendments remedy_for_cause(Mender *mender, Cause *cause, const Amendments *all)
{
    Blueprint *blueprint = mender->blueprint;
    Arena *arena = blueprint->arena;
    const Faults *faults = faults_under(mender, all);
    Amendments trusted = {0};
    Hints hints = {0};
    EACH (fault, faults->all) {
        const Amendments *own = &fault->remedy.amendments;
        bool is_trusted = fault->topic.kind == FAULT_DTYPE || fault->topic.kind == FAULT_BOUNDS;
        if (is_trusted && count_refused(mender, own, cause) > 0)
            trusted = amendments_joined(arena, &trusted, own);
        else if (own->count > 0)
            PUSH(arena, hints, *own);
    }
    Amendments given = amendments_joined(arena, all, &trusted),
               fitted = fitted_remedy(blueprint, mender->runner, cause, &given, &hints,
                                      mender->deadline);
    return fitted.count > 0 || count_refused(mender, &given, cause) == cause->crashes.count
               ? amendments_joined(arena, &trusted, &fitted)
               : (Amendments){0};
}

static Amendments closed_remedies(const Mender *mender)
{
    Amendments all = {0};
    EACH (cause, mender->mending.causes) {
        if (!(*cause)->is_open)
            all = amendments_joined(mender->blueprint->arena, &all, &(*cause)->remedy);
    }
    return all;
}

static Crashes crashes_without_remedy(const Mender *mender)
{
    Crashes all = {0};
    EACH (cause, mender->mending.causes) {
        for (size_t i = 0; (*cause)->remedy.count == 0 && i < (*cause)->crashes.count; i++)
            PUSH(mender->blueprint->arena, all, (*cause)->crashes.items[i]);
    }
    return all;
}

/* A huge call may fail just as a small one does, so those come last. */
static void find_remedies(Mender *mender)
{
    for (int wants_huge = 0; wants_huge < 2; wants_huge++) {
        for (size_t i = 0; i < mender->mending.causes.count; i++) {
            Cause *cause = mender->mending.causes.items[i];
            if (!cause->is_open || cause->crashes.items[0]->stop.is_huge != wants_huge)
                continue;
            Amendments all = closed_remedies(mender), shared = shared_remedy(mender, cause, &all);
            cause->remedy = shared.count > 0 ? shared : remedy_for_cause(mender, cause, &all);
            if (cause->remedy.count == 0 && !cause->is_body_wrong && split_by_place(mender, cause))
                cause->remedy = remedy_for_cause(mender, cause, &all);
            cause->is_open = false;
        }
    }
}

Mending mend(Blueprint *blueprint, Runner *runner, const Crashes *crashes, uint64_t calls,
             uint64_t seed)
{
    Mender mender = {blueprint, runner, {.calls = 0}, time(NULL) + SECONDS_TO_MEND, {0}};
    Mending *mending = &mender.mending;
    bool has_news = add_crashes(&mender, crashes);
    for (uint64_t round = 1; has_news && round <= MOST_ROUNDS && time(NULL) <= mender.deadline;
         round++) {
        find_remedies(&mender);
        mending->all = closed_remedies(&mender);
        cop_fuzz_op tables;
        mending->calls = 0;
        if (mending->all.count == 0 || !amended_tables(blueprint, &mending->all, &tables))
            break;
        runner_search(runner, &tables, calls, seed + round);
        Crashes unmended = crashes_without_remedy(&mender), left = crashes_of(runner, &unmended);
        const Tally *tally = &runner->board->tally;
        mending->calls = tally->accepted - tally->early - tally->guessed - tally->lacking;
        mending->is_whole = left.count == 0 && tally->unrepeated == 0;
        has_news = add_crashes(&mender, &left);
    }
    EACH (cause, mending->causes) {
        if ((*cause)->is_open || mending->calls == 0)
            (*cause)->remedy.count = 0;
    }
    runner_rest(runner);
    return *mending;
}
