/* Words op-params-not-fuzzed. */
#include "fuzz/texts/texts.h"
#include "fuzz/unit_run.h"

#define SPELL(...) format_string(run->blueprint->arena, __VA_ARGS__)

/* Fewer calls than this, or than this share of those that were made, show little. */
enum { FEW_CALLS = 100, SMALL_SHARE = 20 };

typedef struct {
    const char *why; /* or NULL */
    bool is_total;
    size_t subject;
    const Piece *unmade; /* that a maker could give, or NULL */
    const char *advice;  /* or NULL */
} Gap;

static Gap gap_of_blueprint(const OpRun *run, const char *why, bool is_total)
{
    const Blueprint *blueprint = run->blueprint;
    size_t subject = blueprint->culprit;
    if (subject == NO_SUBJECT)
        return (Gap){why, is_total, NO_SUBJECT, NULL, NULL};
    return (Gap){SPELL("'%s' %s", subject_name(blueprint->contract, subject), why), is_total,
                 subject, is_total ? blueprint->subjects[subject] : NULL, NULL};
}

static Gap gap_of_lack(const Linker *linker, const OpRun *run)
{
    Blueprint *blueprint = run->blueprint;
    const Tally *tally = &run->tally;
    const Stop *lack = &tally->lack;
    Gap gap = {"it has an instruction that this processor lacks", tally->lacking == tally->accepted,
               NO_SUBJECT, NULL, NULL};
    if (lack->end == ENDED_UNMADE) {
        gap.unmade = blueprint->of_blocks.items[lack->block]->parent;
        gap.subject = gap.unmade->subject;
        gap.why = SPELL("it follows '%s', which points to what cannot be made from its type",
                        piece_name(blueprint, gap.unmade, false));
    } else if (lack->end == ENDED_HIDDEN) {
        const Piece *field = blueprint->of_slots.items[lack->detail];
        gap.subject = field->subject;
        gap.why = SPELL("it reads '%s', and no layout says what that must hold",
                        piece_name(blueprint, field, false));
    } else if (lack->end == ENDED_MISSING && (size_t)lack->detail < run->program.missing.count) {
        gap.why = SPELL("it does not link: no file of the run defines '%s'",
                        run->program.missing.items[lack->detail]);
        gap.advice = linker->first_error
                         ? SPELL("one of those files does not compile on this machine: %s",
                                 linker->first_error)
                         : "name that file with --with, or its library after '--' with -l";
    }
    if (!gap.is_total)
        gap.why = SPELL("in %s of %s calls, %s", grouped_number(blueprint->arena, tally->lacking),
                        grouped_number(blueprint->arena, tally->accepted), gap.why);
    return gap;
}

static const char *why_little_is_shown(const OpRun *run, uint64_t wanted)
{
    const Tally *tally = &run->tally;
    uint64_t finished = tally->accepted - tally->early - tally->guessed;
    if (tally->unrepeated > 0)
        return "it has failed after other calls, but no one call shows that";
    if (run->crashes.count > 0)
        return NULL;
    if (finished * SMALL_SHARE < tally->accepted)
        return tally->guessed > tally->early
                   ? "nearly all calls fail or not by a tensor's fields that no layout shows"
                   : "nearly all calls were cut short, as they took too long or went far beyond a "
                     "pointer that has no length";
    return tally->accepted < wanted && tally->accepted < FEW_CALLS
               ? SPELL("only %s calls were made that its contract accepts",
                       grouped_number(run->blueprint->arena, tally->accepted))
               : NULL;
}

static Gap gap_of(Survey *survey, const OpRun *run)
{
    Blueprint *blueprint = run->blueprint;
    Gap gap = {run->program.problem ? run->program.problem : run->problem, true, NO_SUBJECT, NULL,
               NULL};
    if (blueprint->obstacle)
        return gap_of_blueprint(run, blueprint->obstacle, true);
    if (gap.why)
        return gap;
    if (run->unplain_block) {
        gap.unmade = blueprint->of_blocks.items[run->unplain_block - 1]->parent;
        gap.subject = gap.unmade ? gap.unmade->subject : NO_SUBJECT;
        gap.why = gap.unmade ? SPELL("'%s' points to an object that needs a constructor",
                                     piece_name(blueprint, gap.unmade, false))
                             : "it takes an object that needs a constructor";
    } else if (run->tally.accepted == 0) {
        gap.why = run->tally.oversized > 0
                      ? "each call that its contract accepts has an argument of more than 1 MiB"
                      : "no call was found that its contract accepts";
    } else if (run->tally.lacking > 0) {
        pthread_mutex_lock(&survey->linker.lock);
        gap = gap_of_lack(&survey->linker, run);
        pthread_mutex_unlock(&survey->linker.lock);
    } else if (blueprint->shortfall) {
        gap = gap_of_blueprint(run, blueprint->shortfall, false);
    } else {
        gap =
            (Gap){why_little_is_shown(run, survey->options->calls), false, NO_SUBJECT, NULL, NULL};
    }
    return gap;
}

void report_gaps(UnitRun *unit_run, const OpRun *run)
{
    Check *check = &unit_run->check;
    Gap gap = gap_of(unit_run->survey, run);
    Span span = run->op->definition->span;
    if (!gap.why)
        return;
    check->rule = rule_named(RULE_NOT_FUZZED);
    Diagnostic *diagnostic = report(check, span, "'%s' was not %sfuzzed: %s", run->op->name,
                                    gap.is_total ? "" : "fully ", gap.why);
    if (gap.subject != NO_SUBJECT)
        diagnostic->param = subject_name(run->blueprint->contract, gap.subject);
    if (gap.unmade)
        add_note(
            check, diagnostic, span,
            "write a function that takes nothing and returns '%s', and name its file with --with",
            gap.unmade->type->spelling);
    if (gap.advice)
        add_note(check, diagnostic, span, "%s", gap.advice);
}
