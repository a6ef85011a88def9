#include "analysis/flow/convention.h"

#include <stdlib.h>

#include "analysis/flow/results.h"

enum { DEEPEST_CALL = 3, MOST_CALLS = 64 };

/* For each result, the most work that is done before it is returned; -1 if it never is. */
typedef struct {
    Unit *unit;
    long before_zero, before_positive;
    bool has_negative, has_named_error;
    size_t depth, calls;
} Survey;

/* A store through a pointer, or a call that is given one. */
static bool is_work(Unit *unit, Node *node)
{
    if (node_assigns(node))
        return node_without_casts(node->children.items[0])->kind != NODE_NAME;
    if (node->kind != NODE_CALL || (node->name && equal(library_name(node->name), "free")))
        return false;
    EACH (argument, node->arguments) {
        Node *bare = node_without_casts(*argument);
        if (bare->kind == NODE_STRING)
            return false; /* as a message is */
    }
    EACH (argument, node->arguments) {
        if (node_typed(unit, *argument)->type->category == TYPE_POINTER)
            return true;
    }
    return false;
}

static long survey_node(Survey *survey, Node *node, long work);

static void survey_result(Survey *survey, Node *result, long work)
{
    Unit *unit = survey->unit;
    Node *bare = node_without_casts(result);
    Function *callee =
        bare->kind == NODE_CALL ? definition_of(unit_function(unit, bare->name)) : NULL;
    if (bare->kind == NODE_CONDITIONAL) {
        survey_result(survey, bare->then, work);
        survey_result(survey, bare->otherwise, work);
    } else if (callee && !callee->is_broken && survey->depth < DEEPEST_CALL &&
               survey->calls++ < MOST_CALLS) {
        survey->depth++;
        survey_node(survey, body_of(unit, callee), work);
        survey->depth--;
    } else if (node_typed(unit, result)->is_constant) {
        int64_t value = (int64_t)result->integer;
        long *most = value == 0 ? &survey->before_zero : &survey->before_positive;
        survey->has_negative |= value < 0;
        survey->has_named_error |= value > 0 && is_written_like_error(unit, result);
        *most = value >= 0 && work > *most ? work : *most;
    }
}

/* Returns the work that is done by its end, or -1 if that is not reached. */
static long survey_node(Survey *survey, Node *node, long work)
{
    if (node->kind == NODE_RETURN) {
        if (node->value)
            survey_result(survey, node->value, work);
        return -1;
    }
    if (node->kind == NODE_IF) {
        long yes = survey_node(survey, node->then, work),
             no = node->otherwise ? survey_node(survey, node->otherwise, work) : work;
        return yes > no ? yes : no;
    }
    long reached = work;
    EACH (child, node->children) {
        reached = survey_node(survey, *child, work);
        work = reached < 0 ? work : reached;
    }
    return reached < 0 && node->kind == NODE_BLOCK ? -1 : work + is_work(survey->unit, node);
}

static Convention find_convention(Unit *unit, Function *definition)
{
    if (signature_of(unit, definition)->result->category != TYPE_INTEGER)
        return FAILS_AS_USUAL;
    Survey survey = {.unit = unit, .before_zero = -1, .before_positive = -1};
    survey_node(&survey, body_of(unit, definition), 0);
    if (survey.before_positive < 0)
        return FAILS_AS_USUAL;
    if (survey.before_zero > survey.before_positive)
        return FAILS_POSITIVE;
    if (survey.has_negative || survey.has_named_error)
        return FAILS_AS_USUAL;
    return survey.before_zero >= 0 && survey.before_zero < survey.before_positive ? FAILS_WITH_ZERO
                                                                                  : FAILS_UNKNOWN;
}

Convention convention_of(Unit *unit, Function *definition)
{
    if (!definition->convention)
        definition->convention = (int)find_convention(unit, definition);
    return (Convention)definition->convention;
}

bool declared_failure(Unit *unit, Function *definition, int64_t *value)
{
    const FailureValue *declared = failure_value_of(unit, definition);
    Lexer lexer = lexer_of(declared ? declared->expanded_value : "");
    while (lexer_accept(&lexer, "("))
        continue;
    bool is_negative = lexer_accept(&lexer, "-");
    Token number = lexer_next(&lexer);
    while (lexer_accept(&lexer, ")"))
        continue;
    *value =
        number.kind == TOKEN_NUMBER ? strtoll(number.text, NULL, 0) * (is_negative ? -1 : 1) : 0;
    return number.kind == TOKEN_NUMBER && lexer_next(&lexer).kind == TOKEN_END;
}
