#include "rules/tightening.h"

#include "analysis/remedies/amended.h"
#include "analysis/remedies/polish.h"
#include "stubs/amendment_edit.h"

enum { MOST_ROUNDS = 8 };

static const char *key_of_op(Arena *arena, const Op *op)
{
    const Function *first = op->first;
    return first->is_external || !first->span.source
               ? first->key
               : format_string(arena, "%s\n%s", first->span.source->path, first->key);
}

/* A remedy takes a key such as `min` only in an annotation that stands in a file. Those of later
 * rounds were found for an amended one, so they get their keys here. */
Tightening tightening_of(Check *check, const Contract *contract, Amendments amendments)
{
    Unit *unit = check->unit;
    Amendments plainer = polished(unit->arena, contract, &amendments);
    if (amendment_edits(unit, check->op, contract->annotated, &plainer).count > 0 &&
        amended_contract(unit, contract, &plainer))
        amendments = plainer;
    Tightening tightening = {key_of_op(unit->arena, contract->op), {0}, amendments};
    EACH (param, contract->params)
        PUSH(unit->arena, tightening.parameters, param->name);
    return tightening;
}

static bool clashes(const Amendments *some, const Amendments *others)
{
    EACH (one, *some) {
        EACH (other, *others) {
            if (amendments_clash(one, other))
                return true;
        }
    }
    return false;
}

bool can_be_written(Check *check, const Contract *contract, const Amendments *all,
                    const Amendments *latest)
{
    if (amendment_edits(check->unit, check->op, contract->annotated, all).count > 0)
        return amended_contract(check->unit, contract, all) != NULL;
    PUSH(check->arena, check->findings.cautions,
         format_string(check->arena,
                       "%s: '%s' was not fully tightened, since a macro, a directive or a comment "
                       "is in the way; by hand, %s",
                       first_annotation(check)->span.source->path, contract->op->name,
                       amendments_text(check->arena, contract, latest)));
    return false;
}

typedef struct {
    Check *check;
    const Contract *contract; /* as it is written */
    Amendments all;
} Tightener;

/* A finding that the user has suppressed is left as it is. */
static bool can_mend(const Fault *fault, void *context)
{
    Tightener *tightener = context;
    Check *check = tightener->check;
    const Contract *contract = tightener->contract;
    const Amendments *own = &fault->remedy.amendments;
    if (own->count == 0 || level_at(check->unit, check->settings, rule_of_faults(fault->topic.kind),
                                    span_of_spot(check, fault->path.items->site)) == LEVEL_OFF)
        return false;
    Amendments more = amendments_joined(check->arena, &tightener->all, own);
    return can_be_written(check, contract, &more, own);
}

/* Returns false if there is none to take. */
static bool take_remedies(Tightener *tightener, const Faults *faults)
{
    Arena *arena = tightener->check->arena;
    Amendments taken = {0};
    EACH (fault, faults->all) {
        const Amendments *own = &fault->remedy.amendments;
        if (!clashes(own, &taken) && can_mend(fault, tightener)) {
            tightener->all = amendments_joined(arena, &tightener->all, own);
            taken = amendments_joined(arena, &taken, own);
        }
    }
    return taken.count > 0;
}

/* One fault may hide or cause another of a later kind, as a wrong rank does. So a round takes the
 * remedies of one kind. */
Faults add_tightening(Check *check, const Contract *contract, unsigned kinds)
{
    Unit *unit = check->unit;
    Tightener tightener = {check, contract, {0}};
    Faults first = faults_of(unit, contract, kinds, can_mend, &tightener), left = first;
    for (int round = 1; take_remedies(&tightener, &left) && round < MOST_ROUNDS; round++)
        left = faults_of(unit, amended_contract(unit, contract, &tightener.all), kinds, can_mend,
                         &tightener);
    if (tightener.all.count > 0)
        PUSH(check->arena, check->findings.tightenings,
             tightening_of(check, contract, tightener.all));
    return first;
}

static void add_fix(Arena *arena, Findings *findings, const Op *op, Replacements edits)
{
    EACH (edit, edits) {
        Diagnostic *diagnostic = NEW(arena, Diagnostic);
        Place place = place_of(arena, edit->span);
        *diagnostic = (Diagnostic){.rule = RULE_BODY_PREFIX,
                                   .level = LEVEL_WARNING,
                                   .place = place,
                                   .message = op->name,
                                   .op = op->name};
        PUSH(arena, diagnostic->edits, (Edit){place, edit->text, source_digest(edit->span.source)});
        PUSH(arena, findings->diagnostics, diagnostic);
    }
}

Findings tightening_edits(Unit *unit, const Map *tightenings)
{
    Arena *arena = unit->arena;
    Findings findings = {0};
    EACH (each, unit->ops) {
        Op *op = *each;
        const Tightening *tightening = map_get(tightenings, key_of_op(arena, op));
        const Contract *contract = tightening ? resolution_of(unit, op)->contract : NULL;
        if (!contract || contract->params.count != tightening->parameters.count)
            continue;
        Signature names = {0};
        EACH (name, tightening->parameters)
            PUSH(arena, names.params, (Param){.name = *name});
        add_fix(arena, &findings, op, amendment_edits(unit, op, &names, &tightening->amendments));
        if (!op->definition || stubs_in(unit, op->definition).count == 0)
            continue;
        Amendments own =
            amendments_renamed(arena, &tightening->amendments, &names, contract->annotated);
        Op *amended = amended_op(unit, contract, &own);
        if (amended->resolution->contract)
            add_fix(arena, &findings, op, stub_edit(unit, op->definition, guard_of(unit, amended)));
    }
    return findings;
}
