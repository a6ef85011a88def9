#include "fuzz/unit_run.h"

#include "fuzz/running/workshop.h"
#include "fuzz/texts/texts.h"

/* With every rule off, only those errors are left that keep an op from being guarded. */
static Findings guard_errors(const Survey *survey, Unit *unit, Settings settings)
{
    const Strings *globs = &survey->options->ops;
    settings.levels = (RuleLevels){&(RuleLevel){RULE_PREFIX "*", LEVEL_OFF}, 1, 1};
    settings.tightens = false;
    Findings findings = check_unit(unit, &settings);
    size_t kept = 0;
    EACH (error, findings.diagnostics) {
        if (globs->count == 0 || ((*error)->op && matches_any_glob(globs, (*error)->op)))
            findings.diagnostics.items[kept++] = *error;
    }
    findings.diagnostics.count = kept;
    return findings;
}

static void enter_op(UnitRun *unit_run, Op *op, Entrant *entrant)
{
    Check *check = &unit_run->check;
    const Contract *contract = resolution_of(check->unit, op)->contract;
    EACH (error, check->findings.diagnostics)
        contract = equal((*error)->op, op->name) ? NULL : contract;
    if (!contract) {
        show_progress(unit_run->survey, 1);
        return;
    }
    OpRun *run = NEW(check->arena, OpRun);
    run->op = op;
    run->entrant = entrant;
    run->blueprint = blueprint_of(check->unit, contract, &unit_run->survey->makers);
    PUSH(check->arena, unit_run->ops, run);
}

/* If the driver of one op does not compile, each half is tried by itself. */
static void build(UnitRun *unit_run, OpRun **runs, size_t count)
{
    Arena *arena = unit_run->check.arena;
    const char *include = include_of(arena, unit_run->source.path);
    Blueprints blueprints = {0};
    for (size_t i = 0; i < count; i++) {
        runs[i]->number = blueprints.count;
        if (!runs[i]->blueprint->obstacle)
            PUSH(arena, blueprints, runs[i]->blueprint);
    }
    if (blueprints.count == 0)
        return;
    Program program =
        include ? build_program(arena, &unit_run->survey->linker,
                                harness_driver(arena, &blueprints, include), &unit_run->source)
                : (Program){.problem = "#include cannot spell the path of its file"};
    for (size_t i = 0; i < count; i++)
        runs[i]->program = runs[i]->blueprint->obstacle ? (Program){0} : program;
    if (program.is_drivers_fault && blueprints.count > 1) {
        build(unit_run, runs, count / 2);
        build(unit_run, runs + count / 2, count - count / 2);
    }
}

/* Runs beside the unit's other ops, so it must not change the unit. */
static void search(void *context, size_t number)
{
    UnitRun *unit_run = context;
    const FuzzOptions *options = unit_run->survey->options;
    OpRun *run = unit_run->ops.items[number];
    Runner *runner = &run->runner;
    if (run->program.path) {
        take_seat();
        runner_open(runner, run->program.path, run->number);
        cop_fuzz_op tables = tables_of(&runner->arena, run->blueprint, NULL);
        runner_search(runner, &tables, options->calls, options->seed);
        if (!runner->problem) {
            run->crashes = crashes_of(runner, &(Crashes){0});
            run->tally = runner->board->tally;
            run->unplain_block = runner->board->unplain_block;
        }
        run->problem = runner->problem;
        if (run->crashes.count == 0)
            runner_drop_board(runner);
        leave_seat();
    }
    show_progress(unit_run->survey, run->crashes.count == 0);
}

static void conclude(UnitRun *unit_run, OpRun *run)
{
    const FuzzOptions *options = unit_run->survey->options;
    unit_run->check.op = run->op;
    run->entrant->calls.accepted = run->tally.accepted;
    run->entrant->calls.refused = run->tally.refused;
    run->entrant->calls.cut_short = run->tally.early + run->tally.guessed + run->tally.lacking;
    if (run->crashes.count > 0) {
        take_seat();
        run->mending =
            mend(run->blueprint, &run->runner, &run->crashes, options->calls, options->seed);
        leave_seat();
        report_crashes(unit_run, run);
        show_progress(unit_run->survey, 1);
    }
    report_gaps(unit_run, run);
    if (run->program.path && !run->unplain_block)
        save_driver(unit_run, run);
    runner_close(&run->runner);
}

Findings fuzz_unit(void *survey, Unit *unit, const Settings *settings, const ParseRequest *request)
{
    UnitRun unit_run = {.survey = survey,
                        .check = {.unit = unit,
                                  .arena = unit->arena,
                                  .settings = settings,
                                  .findings = guard_errors(survey, unit, *settings)},
                        .source = host_source(unit->arena, request->main.path, request->flags)};
    EACH (op, unit->ops) {
        Entrant *entrant = claim_op(survey, unit, request, *op);
        if (entrant)
            enter_op(&unit_run, *op, entrant);
    }
    build(&unit_run, unit_run.ops.items, unit_run.ops.count);
    side_by_side(unit_run.ops.count, search, &unit_run);
    EACH (run, unit_run.ops)
        conclude(&unit_run, *run);
    return unit_run.check.findings;
}
