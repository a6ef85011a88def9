#include "analysis/flow/convention.h"

#include <stdlib.h>

#include "analysis/flow/results.h"

enum { DEEPEST_CALL = 3, MOST_CALLS = 64 };

/* For each result, the most work that is done before it is returned; -1 if it never is. */
typedef struct {
    Unit *unit;
    long before_zero, before_positive;
    bool has_negative, has_named_error;
    bool has_computed; /* a result that is no constant */
    bool has_truth;    /* one that is a condition, or a flag */
    Node *body;        /* of the function in hand */
    size_t depth, calls, branches;
} Survey;

/* A store through a pointer, or a call that is given one. An error's branch may clear a few fields.
 */
static bool is_work(const Survey *survey, Node *node)
{
    Unit *unit = survey->unit;
    if (node_assigns(node))
        return node_without_casts(node->children.items[0])->kind != NODE_NAME &&
               !(survey->branches > 0 && node->rhs && node_typed(unit, node->rhs)->is_constant &&
                 node->rhs->integer == 0);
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

static bool is_condition(const Node *node)
{
    return operator_compares(node->op) || node->op == OPERATOR_NOT || node->op == OPERATOR_AND ||
           node->op == OPERATOR_OR;
}

/* Whether it sets the variable to 1 or to a condition. */
static bool raises_flag(Unit *unit, Node *node, const Variable *flag)
{
    Node *value = node->kind == NODE_VARIABLE && node->variable == flag ? node->value
                  : node->kind == NODE_ASSIGN && !operator_precedence(node->op) &&
                          node_without_casts(node->lhs)->variable == flag
                      ? node->rhs
                      : NULL;
    if (value && (is_condition(node_without_casts(value)) ||
                  (node_typed(unit, value)->is_constant && value->integer == 1)))
        return true;
    EACH (child, node->children) {
        if (raises_flag(unit, *child, flag))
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
        Node *outer = survey->body;
        survey->depth++;
        survey_node(survey, survey->body = body_of(unit, callee), work);
        survey->depth--;
        survey->body = outer;
    } else if (node_typed(unit, result)->is_constant) {
        int64_t value = (int64_t)result->integer;
        long *most = value == 0 ? &survey->before_zero : &survey->before_positive;
        survey->has_negative |= value < 0;
        survey->has_named_error |= value > 0 && is_written_like_error(unit, result);
        *most = value >= 0 && work > *most ? work : *most;
    } else {
        survey->has_computed = true;
        survey->has_truth = survey->has_truth || is_condition(bare) ||
                            (bare->variable && survey->calls++ < MOST_CALLS &&
                             raises_flag(unit, survey->body, bare->variable));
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
        survey->branches++;
        long yes = survey_node(survey, node->then, work),
             no = node->otherwise ? survey_node(survey, node->otherwise, work) : work;
        survey->branches--;
        return yes > no ? yes : no;
    }
    long reached = work;
    EACH (child, node->children) {
        reached = survey_node(survey, *child, work);
        work = reached < 0 ? work : reached;
    }
    return reached < 0 && node->kind == NODE_BLOCK ? -1 : work + is_work(survey, node);
}

static Convention find_convention(Unit *unit, Function *definition)
{
    if (signature_of(unit, definition)->result->category != TYPE_INTEGER)
        return FAILS_AS_USUAL;
    Survey survey = {.unit = unit, .before_zero = -1, .before_positive = -1};
    survey_node(&survey, survey.body = body_of(unit, definition), 0);
    if (survey.before_positive < 0)
        return survey.has_truth && !survey.has_negative ? FAILS_UNKNOWN : FAILS_AS_USUAL;
    if (survey.before_zero > survey.before_positive)
        return FAILS_POSITIVE;
    if (survey.has_negative || survey.has_named_error)
        return FAILS_AS_USUAL;
    return !survey.has_computed && survey.before_zero >= 0 &&
                   survey.before_zero < survey.before_positive
               ? FAILS_WITH_ZERO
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
