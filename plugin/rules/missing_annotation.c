/* op-params-missing-annotation: functions that look like ops. */
#include "analysis/infer.h"
#include "contract/types.h"
#include "rules/check.h"
#include "stubs/annotation_edit.h"

static bool takes_tensors(Unit *unit, const Signature *signature)
{
    EACH (param, signature->params) {
        if (type_holds_tensors(unit, param->type))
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

static bool can_be_op(Unit *unit, Function *definition)
{
    for (Function *function = unit_function(unit, definition->key); function;
         function = function->next) {
        const Signature *signature = signature_of(unit, function);
        if (signature->is_variadic || signature->is_noreturn || signature->attribute)
            return false;
    }
    const Signature *signature = signature_of(unit, definition);
    return signature->params.count <= MAX_KINDS && !is_view(unit, definition) &&
           takes_tensors(unit, signature);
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

/* The prototype in one of the project's headers, else the definition, else NULL. */
static Function *place_for_annotation(Check *check, Function *definition)
{
    Unit *unit = check->unit;
    for (Function *function = unit_function(unit, definition->key); function != definition;
         function = function->next) {
        if (function->span.source != definition->span.source &&
            is_reported_at(check, function->span) && can_annotate(unit, function) &&
            knows_tensor_types(unit, function, definition))
            return function;
    }
    return can_annotate(unit, definition) ? definition : NULL;
}

static void report_function(Check *check, Function *definition)
{
    Unit *unit = check->unit;
    Diagnostic *diagnostic = report(check, definition->span,
                                    "'%s' takes tensors but has no annotation", definition->name);
    diagnostic->op = definition->name;

    const Type *result = signature_of(unit, definition)->result;
    Function *target = place_for_annotation(check, definition);
    if (ending_of(unit, definition) == ENDING_NONE) {
        add_note(check, diagnostic, definition->span,
                 "to have one inferred, first say what a refused call "
                 "returns: COP_FAILURE_VALUE(%s, value);",
                 result->spelling);
        return;
    }
    Strings items = infer_annotation(unit, definition, target ? target : definition,
                                     config_at(check, definition->span));
    const char *kinds = join_strings(check->arena, &items, ", ");
    add_note(check, diagnostic, (target ? target : definition)->span,
             "inferred: " ANNOTATION_MACRO "(%s)", kinds);
    if (!target)
        return;
    if (!try_annotation(unit, target, kinds)->contract) {
        add_note(check, diagnostic, target->span,
                 "its declarations must first agree on the order of the names");
        return;
    }
    Replacements edits = annotation_edit(unit, target, &items);
    diagnostic->fix = "Add an inferred annotation";
    EACH (edit, edits)
        add_edit(check, diagnostic, edit->span, edit->text);
}

static void check_functions(Check *check)
{
    Unit *unit = check->unit;
    if (!unit->profile)
        return;
    EACH (each, unit->functions) {
        Function *function = *each;
        if (!function->op && function->is_definition && function->is_external &&
            !function->is_member && !function->is_broken && is_reported_at(check, function->span) &&
            can_be_op(unit, function))
            report_function(check, function);
    }
}

const Rule rule_missing_annotation = {
    .id = RULE_MISSING_ANNOTATION,
    .level = LEVEL_OFF,
    .summary = "An external function takes tensors and has no annotation.",
    .explanation =
        "The fix infers an annotation from types, constness, names and the body, and puts it on\n"
        "the prototype in your header. A pointer is REQUIRED_ only if the body follows it, or\n"
        "fails without it, on every path. Read what it writes: it prefers to refuse less.",
    .check_unit = check_functions,
};
