/* op-params-missing-annotation: functions that look like ops. */
#include "analysis/flow/convention.h"
#include "analysis/flow/names.h"
#include "analysis/infer/infer.h"
#include "analysis/infer/layout_guess.h"
#include "analysis/infer/op_guess.h"
#include "contract/meaning/types.h"
#include "rules/check.h"
#include "stubs/annotation_edit.h"
#include "stubs/guard.h"
#include "stubs/include_place.h"
#include "stubs/sites.h"
#include "stubs/stub_edit.h"
#include "support/path.h"

#define SIDE_FOLDERS "test tests testing unittest unittests example examples sample samples"

/* Whether it is in a folder of tests or examples that the user did not name. */
static bool is_on_the_side(Check *check, const Source *source)
{
    const char *rest = NULL;
    EACH (root, check->settings->inference.roots) {
        const char *below = equal(*root, source->path) ? "" : path_below(*root, source->path);
        rest = below && (!rest || below > rest || !*below) && !(rest && !*rest) ? below : rest;
    }
    Strings folders = split_at(check->arena, rest ? rest : "", '/');
    for (size_t i = 0; i + 1 < folders.count; i++) {
        Strings words = name_words(check->arena, folders.items[i]);
        if (is_one_of(join_strings(check->arena, &words, ""), SIDE_FOLDERS))
            return true;
    }
    return false;
}

static bool is_view(const Unit *unit, const Function *function)
{
    EACH (own, unit->tensor_types) {
        if (equal(own->view, function->name))
            return true;
    }
    return false;
}

static const char *why_no_guard(Unit *unit, Function *definition)
{
    for (Function *function = unit_function(unit, definition->key); function;
         function = function->next) {
        const Signature *signature = signature_of(unit, function);
        if (signature->is_variadic || signature->is_noreturn || signature->attribute)
            return "it is variadic, or has an attribute that rules out a guard";
    }
    size_t params = signature_of(unit, definition)->params.count;
    return params > MAX_KINDS          ? "it has too many parameters"
           : is_view(unit, definition) ? "it is a view"
                                       : NULL;
}

/* How many other bodies it has in the #if branches that this unit skips. */
static size_t skipped_bodies(Check *check, const Function *definition)
{
    Source *source = definition->span.source;
    Declarators *skipped = MAP_GET(&check->skipped_definitions, source);
    if (!skipped) {
        Map names = {0};
        EACH (function, check->unit->functions)
            map_add(check->arena, &names, (*function)->name);
        skipped = MAP_SLOT(check->arena, &check->skipped_definitions, source, Declarators);
        *skipped = inactive_definitions(check->arena, source, &names);
    }
    size_t count = inactive_bodies(check->arena, definition->span).count;
    EACH (other, *skipped)
        count += span_is(other->name, definition->name) &&
                 !is_commented_out(check->arena, source, other->name.begin);
    return count;
}

/* Whether every file that includes the prototype's header knows its tensor types. */
static bool knows_tensor_types(Unit *unit, Function *prototype, const Function *definition)
{
    EACH (param, signature_of(unit, prototype)->params) {
        const TensorType *own = NULL;
        for (const Type *type = param->type; type && !own; type = type->target)
            own = own_tensor_type(unit, type);
        if (own && own->span.source != prototype->span.source &&
            (own->span.source == definition->span.source ||
             (size_t)(own - unit->tensor_types.items) >= prototype->tensor_types_before))
            return false;
    }
    return true;
}

/* Whether each parameter has a name, and none has that of another in the other declaration. */
static bool has_clear_names(const Signature *one, const Signature *other)
{
    bool are_clear = one->params.count == other->params.count;
    for (size_t i = 0; are_clear && i < one->params.count; i++) {
        const char *name = one->params.items[i].name;
        are_clear = *name;
        for (size_t k = 0; k < other->params.count; k++)
            are_clear = are_clear && (k == i || !equal(name, other->params.items[k].name));
    }
    return are_clear;
}

/* The prototype in one of the project's headers, else the definition, else NULL. */
static Function *place_for_annotation(Check *check, const Evidence *evidence)
{
    Unit *unit = check->unit;
    Function *definition = evidence->definition;
    bool spares_headers =
        check->settings->inference.is_on_definitions ||
        (!unit->profile && has_late_feature_macro(check->arena, unit->sources.items[0]));
    for (Function *function = unit_function(unit, definition->key);
         function != definition && !spares_headers; function = function->next) {
        if (function->span.source != definition->span.source &&
            is_reported_at(check, function->span) && can_annotate(unit, function) &&
            !is_on_the_side(check, function->span.source) &&
            knows_tensor_types(unit, function, definition) && can_name_parts(evidence, function) &&
            (takes_tensors(evidence) ||
             has_clear_names(signature_of(unit, function), evidence->signature)))
            return function;
    }
    return can_annotate(unit, definition) ? definition : NULL;
}

static void add_edits(Check *check, Diagnostic *diagnostic, Replacements edits)
{
    EACH (edit, edits)
        add_edit(check, diagnostic, edit->span, edit->text);
}

static void report_function(Check *check, const Evidence *evidence, Function *target,
                            Inference inference)
{
    Unit *unit = check->unit;
    Function *definition = evidence->definition;
    Diagnostic *diagnostic = report(
        check, definition->span, "'%s' looks like an op but has no annotation", definition->name);
    const Resolution *resolution = inference.op->resolution;
    diagnostic->op = definition->name;
    if (resolution->problems.count > 0 &&
        LAST(resolution->problems).kind == PROBLEM_NO_FAILURE_VALUE) {
        add_note(check, diagnostic, definition->span,
                 "to have one inferred, first say what a refused call returns: "
                 "COP_FAILURE_VALUE(%s, value);",
                 evidence->signature->result->spelling);
        return;
    }
    add_note(check, diagnostic, target->span, "inferred: " ANNOTATION_MACRO "(%s)",
             join_strings(check->arena, &inference.items, ", "));
    if (!resolution->contract) {
        const Problem *problem = resolution->problems.items;
        add_note(check, diagnostic, target->span, "that cannot stand here: %s",
                 problem && problem->detail
                     ? problem->detail
                     : "its declarations must first agree on the names of its parameters");
        return;
    }
    diagnostic->fix = "Add an inferred annotation";
    if (check->settings->inference.adds_stubs && !check->settings->is_auto_injected)
        add_edits(check, diagnostic, stub_edit(unit, definition, guard_of(unit, inference.op)));
    add_edits(check, diagnostic, annotation_edit(unit, target, &inference.items));
}

static const char *ask_for_failure_value(Check *check, Function *definition)
{
    const char *advice = format_string(
        check->arena,
        "some functions return a positive constant, which may be their success or their failure; "
        "to have them annotated, declare COP_FAILURE_VALUE(%s, value);",
        signature_of(check->unit, definition)->result->spelling);
    if (!has_string(&check->findings.cautions, advice))
        PUSH(check->arena, check->findings.cautions, advice);
    return "nothing shows which of its results is its failure";
}

static void add_remark(Check *check, Strings *remarks, const Function *function, const char *words)
{
    PUSH(check->arena, *remarks,
         format_string(check->arena, "%s:%u: '%s' %s", function->span.source->path,
                       source_line(check->arena, function->span.source, function->span.begin),
                       function->name, words));
}

/* Its tensors would be taken for plain pointers, and that annotation would stay. */
static bool awaits_layout(Check *check, const Signature *signature)
{
    LayoutGuess guess = check->unit->tensor_types.count == 0 ? guess_layout(check->unit, signature)
                                                             : (LayoutGuess){0};
    const char *advice =
        guess.line ? format_string(check->arena, "%s: " LAYOUT_ADVICE "%s", guess.file, guess.line)
                   : NULL;
    if (advice && !has_string(&check->findings.cautions, advice))
        PUSH(check->arena, check->findings.cautions, advice);
    return advice != NULL;
}

/* What its declaration alone says against its being an op, or NULL. */
static const char *why_not_guessed(Check *check, Function *definition)
{
    Unit *unit = check->unit;
    if (!definition->is_external && !check->has_addressed) {
        check->has_addressed = true;
        unit->reader->addressed_functions(unit, &check->addressed);
    }
    if (!definition->is_external && !map_get(&check->addressed, definition->name))
        return "it is static, and nothing takes its address";
    const Signature *signature = signature_of(unit, definition);
    if (unit->profile && may_take_tensors(unit, signature))
        return NULL;
    if (awaits_layout(check, signature))
        return "what looks like its tensor has no layout";
    return may_be_kernel(signature) ? NULL : "it takes no tensor";
}

/* Reports the function, or returns why it is passed over. */
static const char *infer_for(Check *check, const Evidence *evidence, bool is_named)
{
    Function *definition = evidence->definition, *target = place_for_annotation(check, evidence);
    if (!target)
        return "no declaration of it is written out plainly, outside any template or macro";
    Inference inference = infer_annotation(evidence, target, config_at(check, definition->span));
    const Contract *contract = inference.op->resolution->contract;
    bool may_fill = inference.writes_buffer;
    for (size_t i = 0; !contract && i < evidence->signature->params.count; i++)
        may_fill |= handling_of(evidence, param_value(evidence, i)).has_elements_written;
    if (!is_named && !takes_tensors(evidence) && !may_fill)
        return "it takes no tensor, and fills no buffer";
    if (contract && !checks_something(check->unit, contract))
        return "its annotation would check nothing";
    EACH (buffer, inference.unmeasured)
        add_remark(check, &check->findings.remarks, definition,
                   format_string(check->arena,
                                 "keeps '%s' as a plain pointer: no length fits what it reaches",
                                 *buffer));
    report_function(check, evidence, target, inference);
    return "";
}

/* Reports the function, or returns why it is passed over. That is "" if it is not worth saying. */
static const char *consider(Check *check, Function *definition)
{
    Unit *unit = check->unit;
    const Config *config = config_at(check, definition->span);
    const Strings *named = check->settings->inference.ops.count > 0
                               ? &check->settings->inference.ops
                               : &config->included_ops;
    if ((named->count > 0 && !matches_any_glob(named, definition->name)) ||
        starts_with(definition->name, "cop_use_view_"))
        return "";
    if (matches_any_glob(&config->excluded_ops, definition->name))
        return "the config excludes it";
    if (is_on_the_side(check, definition->span.source))
        return "it is in a folder of tests or examples";
    const char *why = named->count == 0 ? why_not_guessed(check, definition) : NULL;
    why = why ? why : why_no_guard(unit, definition);
    if (why)
        return why;
    Evidence evidence = evidence_of(unit, definition, skipped_bodies(check, definition));
    why = named->count > 0 ? NULL : why_no_op(&evidence);
    if (!why && ending_of(unit, definition) == ENDING_CODE &&
        convention_of(unit, definition) == FAILS_UNKNOWN)
        return ask_for_failure_value(check, definition);

    /* Another unit may have another body for it, or show what it does with its tensors. */
    analysis_of(unit)->misses_function |= !why || evidence.own->misses_callee;
    return why ? why : infer_for(check, &evidence, named->count > 0);
}

static void check_functions(Check *check)
{
    EACH (each, check->unit->functions) {
        Function *function = *each;
        if (function->op || !function->is_definition || function->is_member ||
            function->is_broken || !is_reported_at(check, function->span))
            continue;
        const char *why = consider(check, function);
        if (*why)
            add_remark(check, &check->findings.passed_over, function,
                       format_string(check->arena, "is passed over: %s", why));
    }
}

const Rule rule_missing_annotation = {
    .id = RULE_MISSING_ANNOTATION,
    .level = LEVEL_OFF,
    .summary = "A function looks like an op and has no annotation.",
    .explanation =
        "The fix is the annotation that 'check-op-params infer' writes. It refuses only calls "
        "that\n"
        "the body could not have served. 'ops' in the config says which functions are ops.",
    .check_unit = check_functions,
};
