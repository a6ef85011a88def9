/* Prints the routine and the summary of each function. */
#include <inttypes.h>

#include "analysis/dump.h"
#include "analysis/summaries/summary.h"

enum { LONGEST_TEXT = 2000 };

static void print_code(Text *text, const Code *code)
{
    static const char *const NAMES[] = {[CODE_CONSTANT] = "",          [CODE_REAL] = "real",
                                        [CODE_UNKNOWN] = "unknown",    [CODE_DOUBT] = "doubt",
                                        [CODE_VARIABLE] = "slot",      [CODE_LOCAL] = "local",
                                        [CODE_LIST] = "list",          [CODE_MEMORY] = "memory",
                                        [CODE_FIELD] = "field",        [CODE_INDEX] = "index",
                                        [CODE_DISTANCE] = "distance",  [CODE_LOAD] = "load",
                                        [CODE_STORE] = "store",        [CODE_SET] = "set",
                                        [CODE_POSTFIX] = "postfix",    [CODE_OPERATION] = "",
                                        [CODE_CONVERSION] = "convert", [CODE_CALL] = "call"};
    const char *name = code->kind == CODE_FIELD ? code->name
                       : code->callee           ? code->callee->name
                                                : NULL;
    text_format(text, "%s%s", NAMES[code->kind],
                code->op && code->op != OPERATOR_ASSIGN ? operator_text(code->op) : "");
    if (code->kind == CODE_CONSTANT || code->kind == CODE_VARIABLE || code->kind == CODE_SET ||
        code->kind == CODE_LOCAL)
        text_format(text, "%" PRId64, code->number);
    text_format(text, "%s%s", name ? ":" : "", name ? name : "");
    for (size_t i = 0; i < code->count; i++) {
        text_add(text, i == 0 ? "(" : ", ");
        print_code(text, code->operands[i]);
    }
    text_add(text, code->count > 0 ? ")" : "");
}

static void print_routine(Text *text, const Routine *routine)
{
    for (size_t i = 0; i < routine->block_count; i++) {
        const RoutineBlock *block = &routine->blocks[i];
        text_format(text, "  block %zu", i);
        if (block->loop)
            text_format(text, ", in the loop of %zu", block->loop->header);
        EACH (code, block->codes) {
            text_add(text, "\n    ");
            print_code(text, *code);
        }
        text_add(text, block->exit == EXIT_RETURN ? "\n    return"
                       : block->exit == EXIT_STOP ? "\n    stop"
                                                  : "\n    go");
        if (block->code) {
            text_add(text, block->exit == EXIT_RETURN ? " " : " by ");
            print_code(text, block->code);
        }
        EACH (jump, block->jumps)
            text_format(text, jump == block->jumps.items ? " to %zu" : " or %zu", jump->to);
        text_add(text, "\n");
    }
}

static void print_formula(Text *text, const Symbolic *formula, size_t limit);

/* A diagram shares its parts, and its text does not, so that is cut at `limit`. */
static void print_condition(Text *text, const Condition *condition, size_t limit)
{
    if (!condition->atom || text->size > limit) {
        text_add(text, condition->atom ? "..." : condition == ALWAYS ? "always" : "never");
        return;
    }
    bool is_literal = !condition->yes->atom && !condition->no->atom;
    text_add(text, !is_literal ? "(" : condition->yes == NEVER ? "not " : "");
    print_formula(text, condition->atom, limit);
    if (is_literal)
        return;
    text_add(text, " ? ");
    print_condition(text, condition->yes, limit);
    text_add(text, " : ");
    print_condition(text, condition->no, limit);
    text_add(text, ")");
}

static void print_formula(Text *text, const Symbolic *formula, size_t limit)
{
    static const char *const PREFIXES[] = {
        [SYMBOLIC_HOLDER] = "&(",  [SYMBOLIC_FIELD] = "",      [SYMBOLIC_INDEX] = "",
        [SYMBOLIC_LOAD] = "load(", [SYMBOLIC_OPERATION] = "(", [SYMBOLIC_CONVERSION] = "convert(",
        [SYMBOLIC_CHOICE] = "("};
    if (!formula->left) {
        if (formula->kind == SYMBOLIC_CONSTANT || formula->kind == SYMBOLIC_PARAM)
            text_format(text, formula->kind == SYMBOLIC_PARAM ? "p%" PRId64 : "%" PRId64,
                        formula->number);
        else
            text_add(text, formula->kind == SYMBOLIC_COUNTER  ? "counter"
                           : formula->kind == SYMBOLIC_OPAQUE ? "opaque"
                                                              : "memory");
        return;
    }
    text_add(text, PREFIXES[formula->kind]);
    if (formula->test) {
        print_condition(text, formula->test, limit);
        text_add(text, " ? ");
    }
    print_formula(text, formula->left, limit);
    if (formula->right) {
        text_format(text, formula->kind == SYMBOLIC_INDEX ? "[" : " %s ",
                    formula->test ? ":" : operator_text(formula->op));
        print_formula(text, formula->right, limit);
    }
    text_format(text, "%s%s",
                formula->kind == SYMBOLIC_FIELD   ? "."
                : formula->kind == SYMBOLIC_INDEX ? "]"
                                                  : ")",
                formula->name ? formula->name : "");
}

static void print_summary(Text *text, const Summary *summary)
{
    static const char *const VERBS[] = {[EVENT_FOLLOW] = "follows",
                                        [EVENT_REQUIRE] = "requires",
                                        [EVENT_READ] = "reads",
                                        [EVENT_WRITE] = "writes",
                                        [EVENT_OUTPUT] = "passes as an output",
                                        [EVENT_DIVIDE] = "divides by",
                                        [EVENT_FREE] = "frees"};
    if (!summary->is_known) {
        text_add(text, "  cannot be followed\n");
        return;
    }
    EACH (event, summary->events) {
        text_format(text, "  %s ", VERBS[(*event)->kind]);
        print_formula(text, (*event)->subject, text->size + LONGEST_TEXT);
        text_add(text, ", when ");
        print_condition(text, (*event)->when, text->size + LONGEST_TEXT);
        text_add(text, "\n");
    }
    text_add(text, "  succeeds when ");
    print_condition(text, summary->succeeds, text->size + LONGEST_TEXT);
    if (summary->result) {
        text_add(text, "\n  gives ");
        print_formula(text, summary->result, text->size + LONGEST_TEXT);
    }
    text_add(text, "\n");
}

const char *dump_bodies(Unit *unit, const char *main_path)
{
    Text text = {.arena = unit->arena};
    EACH (each, unit->functions) {
        Function *function = *each;
        if (!function->is_definition || function->is_broken || !function->span.source ||
            !equal(function->span.source->path, main_path))
            continue;
        text_format(&text, "routine %s\n", function->name);
        print_routine(&text, own_routine(analysis_of(unit), function));
        text_format(&text, "summary %s\n", function->name);
        print_summary(&text, summary_of(unit, function));
    }
    return text_string(&text);
}
