/* The patterns are parsed first, since their symbols may be used anywhere; then the parts, since
 * they have types; then the rest. */
#include "contract/meaning/clauses.h"

#include <string.h>

#include "contract/meaning/clause_typing.h"
#include "contract/meaning/conversions.h"
#include "contract/meaning/feasibility.h"
#include "contract/meaning/keyed_values.h"
#include "contract/meaning/layouts.h"
#include "contract/meaning/sorts.h"
#include "contract/syntax/macros.h"

/* A part stands in the stub as its expression, so parts of parts multiply. */
enum { HEAVIEST_PART = 512 };

typedef struct {
    Arena *arena;
    Contract *contract;
    ExprContext context;
    Problem *problem;
} ClauseReader;

Problem bad_clause(Arena *arena, const Argument *argument, Token part, const char *detail)
{
    return (Problem){.kind = PROBLEM_BAD_CLAUSE,
                     .span = part.text ? argument_span(argument, part) : argument->key_span,
                     .detail = format_string(arena, "'%s = %.100s%s', which %s",
                                             KEYS[argument->key].name, argument->written,
                                             strlen(argument->written) > 100 ? "..." : "", detail)};
}

/* These return false, for their callers to pass on. */
static bool refuse(ClauseReader *reader, const Argument *argument, const char *detail)
{
    *reader->problem = bad_clause(reader->arena, argument, (Token){0}, detail);
    return false;
}

static bool refuse_value(ClauseReader *reader, const Argument *argument)
{
    *reader->problem =
        bad_clause(reader->arena, argument, reader->context.culprit, reader->context.problem);
    return false;
}

const Expr *run_of(const Expr *pattern)
{
    EACH (item, pattern->items) {
        if ((*item)->kind == EXPR_RUN)
            return *item;
    }
    return NULL;
}

static bool is_symbol_name(const Contract *contract, const Expr *expr)
{
    return expr->kind == EXPR_NAME && is_spelt_as_symbol(expr->name) &&
           subject_named(contract, expr->name) == SIZE_MAX;
}

static bool binds(const Contract *contract, const Expr *value)
{
    if (value->kind != EXPR_LIST)
        return false;
    const Expr *run = run_of(value);
    EACH (item, value->items) {
        if ((*item)->kind == EXPR_RUN && *item != run)
            return false;
    }
    return !run || !run->operand || is_symbol_name(contract, run->operand);
}

/* A macro that is no value by itself, such as a type or a field, is expanded. */
static bool read_value(ClauseReader *reader, const ParamContract *subject, Clause *clause)
{
    const Argument *argument = clause->argument;
    ExprContext first = {0};
    for (int attempt = 0; attempt < 2; attempt++) {
        clause->value = parse_argument(&reader->context, argument, attempt == 0);
        clause->binds = argument->key == KEY_SHAPE && !reader->context.problem &&
                        binds(reader->contract, clause->value);
        if (!reader->context.problem)
            type_keyed_value(&reader->context, subject, clause);
        if (!reader->context.problem)
            return true;
        first = attempt == 0 ? reader->context : first;
    }
    reader->context = first;
    return refuse_value(reader, argument);
}

static bool add_symbols(ClauseReader *reader, size_t index, const Argument *argument)
{
    Expr *pattern = parse_argument(&reader->context, argument, true);
    if (reader->context.problem)
        pattern = parse_argument(&reader->context, argument, false);
    if (reader->context.problem)
        return refuse_value(reader, argument);
    for (size_t i = 0;
         binds(reader->contract, pattern) && i < pattern->items.count && i <= COP_MAX_RANK; i++) {
        bool is_run = pattern->items.items[i]->kind == EXPR_RUN;
        const Expr *item = is_run ? pattern->items.items[i]->operand : pattern->items.items[i];
        if (!item || !is_symbol_name(reader->contract, item) || is_one_of(item->name, "_ unset"))
            continue;
        Symbol *symbol = symbol_named(reader->contract, item->name);
        if (!symbol) {
            symbol = NEW(reader->arena, Symbol);
            *symbol = (Symbol){.name = item->name,
                               .index = reader->contract->symbols.count,
                               .is_run = is_run,
                               .span = argument_span(argument, item->text)};
            PUSH(reader->arena, reader->contract->symbols, symbol);
        }
        PUSH(reader->arena, symbol->binders, index);
    }
    return true;
}

static size_t weight_of(const ClauseReader *reader, const Expr *expr)
{
    const ParamContract *subject =
        expr->kind == EXPR_PARAM ? subject_at(reader->contract, expr->index) : NULL;
    size_t weight = subject && subject->at ? weight_of(reader, subject->at) : 1;
    Exprs operands = expr_operands(reader->arena, expr);
    EACH (operand, operands)
        weight += weight_of(reader, *operand);
    return weight;
}

static bool add_part(ClauseReader *reader, const Entry *entry)
{
    const Argument *at = entry_argument(entry, KEY_AT);
    const char *fault = !at ? "has no 'at = ...'"
                        : subject_named(reader->contract, entry->name) != SIZE_MAX
                            ? "has the name of a parameter or of another part"
                            : NULL;
    if (fault)
        *reader->problem = (Problem){
            .kind = PROBLEM_BAD_CLAUSE,
            .span = entry->span,
            .detail = format_string(reader->arena, "the part '%s', which %s", entry->name, fault)};
    PUSH(reader->arena, reader->contract->parts,
         (ParamContract){.index = subject_count(reader->contract),
                         .entry = entry,
                         .kind = entry->kind,
                         .name = entry->name});
    return !fault;
}

static bool locate_part(ClauseReader *reader, ParamContract *part)
{
    Clause at = {.argument = entry_argument(part->entry, KEY_AT)};
    if (!read_value(reader, part, &at))
        return false;
    if (weight_of(reader, at.value) > HEAVIEST_PART)
        return refuse(reader, at.argument,
                      "is too large, with the parts that it names written out");
    part->at = at.value;
    part->type = at.value->type;
    part->fit =
        fit_as_written(reader->context.unit, part->kind, part->entry->length != NULL, part->type);
    return part->fit.form ||
           refuse(reader, at.argument,
                  format_string(reader->arena, "is '%s'; %s expects %s", part->type->spelling,
                                part->kind->name, kind_accepted_types(part->kind)));
}

/* Whether a macro hides what could crash: a pointer that is followed, or a divisor. */
static bool hides_risk(Arena *arena, const Expr *expr, bool is_hidden)
{
    if (expr->kind == EXPR_MACRO)
        return hides_risk(arena, expr->expansion, true);
    bool divides = expr->op == OPERATOR_DIVIDE || expr->op == OPERATOR_REMAINDER;
    Mentions mentions = {0};
    if (is_hidden &&
        (divides || expr->is_arrow || expr->kind == EXPR_INDEX || expr->op == OPERATOR_DEREFERENCE))
        add_mentions(arena, divides ? expr->rhs : expr, &mentions);
    bool is_risky = mentions.subjects.count > 0;
    Exprs operands = expr->kind == EXPR_SIZEOF ? (Exprs){0} : expr_operands(arena, expr);
    EACH (operand, operands)
        is_risky = is_risky || hides_risk(arena, *operand, is_hidden);
    return is_risky;
}

static bool read_length(ClauseReader *reader, size_t index, const Argument *argument)
{
    ParamContract *subject = subject_at(reader->contract, index);
    Argument opened = *argument;
    opened.written = opened.expanded;
    Clause length = {.argument = argument}, open_length = {.argument = &opened};
    if (!read_value(reader, subject, &length)) {
        if (!subject->at)
            *reader->problem = (Problem){
                .kind = PROBLEM_BAD_LENGTH, .index = index, .detail = reader->context.problem};
        return false;
    }
    bool is_opened =
        hides_risk(reader->arena, length.value, false) && read_value(reader, subject, &open_length);
    subject->length = is_opened ? open_length.value : length.value;
    subject->is_length_plain = !subject->at && !find_beyond_c(&reader->context, subject->length);
    return true;
}

static const char *unsuitability(const ClauseReader *reader, const ParamContract *subject,
                                 const Argument *argument)
{
    KeyId key = argument->key;
    if (key != KEY_WHERE && entry_argument(subject->entry, key) != argument)
        return "repeats its key";
    if (key == KEY_ON_FAILURE || (key == KEY_AT && !subject->at))
        return key == KEY_AT ? "belongs in a part, after the kinds" : "belongs after the kinds";
    if (!key_suits(key, subject->kind))
        return format_string(reader->arena, "does not suit %s", subject->kind->name);
    if (key == KEY_NULLABLE && !(subject->fit.is_counted && subject->fit.form != FORM_TENSOR))
        return "suits only a list of pointers";
    if (key == KEY_NULLABLE && !is_one_of(argument->written, "true false 1 0"))
        return "is neither true nor false";
    if (subject->fit.is_buffer &&
        (key == KEY_DTYPE || key == KEY_FORMAT || key == KEY_RANK || key == KEY_SHAPE))
        return "is about a tensor, and this is a buffer";
    if (subject->fit.is_buffer && key_is_bound(key) && !type_is_number(subject->fit.element))
        return format_string(reader->arena, "cannot bound elements of type '%s'",
                             subject->fit.element->spelling);
    if (key == KEY_ALIGN && subject->fit.form == FORM_FUNCTION)
        return "does not suit a function";
    bool is_bare = (kind_is_list(subject->kind) || subject->kind->family == FAMILY_POINTER) &&
                   (subject->fit.form == FORM_POINTER || subject->fit.form == FORM_FUNCTION);
    return is_bare && KEYS[key].relation ? "is about each element, so the pointer needs a length"
                                         : NULL;
}

static bool read_argument(ClauseReader *reader, size_t index, const Argument *argument)
{
    static const uint32_t TWINS[KEY_COUNT] = {[KEY_DTYPE] = COP_FIELD_DTYPE,
                                              [KEY_FORMAT] =
                                                  COP_FIELD_FORMAT | COP_FIELD_ORI_FORMAT,
                                              [KEY_SHAPE] = COP_FIELD_SHAPE | COP_FIELD_ORI_SHAPE};
    ParamContract *subject = subject_at(reader->contract, index);
    KeyId key = argument->key;
    const char *fault = unsuitability(reader, subject, argument);
    if (fault)
        return refuse(reader, argument, fault);
    if (key == KEY_LENGTH && subject->fit.is_counted)
        return read_length(reader, index, argument);
    if (key == KEY_NULLABLE) {
        subject->is_nullable = is_one_of(argument->written, "true 1");
    } else if (TWINS[key] && holds_tensors(subject) && equal(argument->expanded, "unset")) {
        subject->unset.fields |= TWINS[key];
    } else if (key != KEY_AT) {
        Clause clause = {.argument = argument};
        if (!read_value(reader, subject, &clause))
            return false;
        PUSH(reader->arena, subject->clauses, clause);
        if (clause.binds)
            note_unset_dims(clause.value, &subject->unset);
    }
    return true;
}

/* A compound literal is beyond the parser, and is left to the compiler. */
static bool read_on_failure(ClauseReader *reader, const Argument *argument)
{
    Contract *contract = reader->contract;
    const Signature *signature = contract->defined ? contract->defined : contract->annotated;
    if (contract->ending != ENDING_NONE)
        return refuse(reader, argument, "repeats its key");
    if (equal(argument->written, "abort") && subject_named(contract, "abort") == SIZE_MAX) {
        contract->ending = ENDING_ABORT;
        return true;
    }
    if (signature->result->category == TYPE_VOID || signature->returns_reference_or_auto)
        return refuse(reader, argument,
                      "is for an op that returns a value; this one can only abort");
    ExprContext *context = &reader->context;
    *context = (ExprContext){.needs_parsing = names_part_of_op,
                             .unit = context->unit,
                             .annotated = context->annotated,
                             .definition = context->definition};
    if (contract->defined && !strchr(argument->expanded, '{')) {
        Expr *value = expr_parse(context, argument->expanded);
        if (!context->problem)
            expr_type(context, value);
        if (!context->problem && !converts_to(context->unit, value, signature->result))
            expr_fail(context, value->text, "is '%s', expected '%s'", value->type->spelling,
                      signature->result->spelling);
    }
    context->contract = contract;
    FailureValue *failure = NEW(reader->arena, FailureValue);
    failure->value = with_params_renamed(
        reader->arena, (Token){TOKEN_WORD, argument->written, strlen(argument->written)},
        contract->annotated, signature);
    failure->expanded_value = with_params_renamed(
        reader->arena, (Token){TOKEN_WORD, argument->expanded, strlen(argument->expanded)},
        contract->annotated, signature);
    contract->failure = failure;
    contract->ending = ENDING_VALUE;
    return !context->problem || refuse_value(reader, argument);
}

static bool read_trailing(ClauseReader *reader, const Argument *argument)
{
    Clause clause = {.argument = argument};
    if (argument->key == KEY_ON_FAILURE)
        return read_on_failure(reader, argument);
    if (!read_value(reader, NULL, &clause))
        return false;
    PUSH(reader->arena, reader->contract->wheres, clause);
    return true;
}

bool resolve_clauses(Unit *unit, Contract *contract, Problem *problem)
{
    ClauseReader reader = {unit->arena,
                           contract,
                           {.unit = unit,
                            .needs_parsing = names_part_of_op,
                            .annotated = contract->op->annotation->function,
                            .definition = contract->op->definition,
                            .contract = contract},
                           problem};
    bool is_sound = true;
    contract->has_clauses = contract->trailing->count > 0;
    EACH (param, contract->params)
        contract->has_clauses |= param->entry->arguments.count > 0;
    EACH (entry, *contract->trailing)
        is_sound = is_sound && (!entry->name || add_part(&reader, entry));
    for (size_t i = 0; is_sound && i < subject_count(contract); i++) {
        const Argument *shape = entry_argument(subject_at(contract, i)->entry, KEY_SHAPE);
        is_sound = !shape || add_symbols(&reader, i, shape);
    }
    EACH (part, contract->parts)
        is_sound = is_sound && locate_part(&reader, part);
    for (size_t i = 0; i < subject_count(contract); i++) {
        EACH (argument, subject_at(contract, i)->entry->arguments)
            is_sound = is_sound && read_argument(&reader, i, argument);
    }
    for (size_t i = 0; is_sound && i < subject_count(contract); i++)
        unset_what_needs_shape(unit, subject_at(contract, i));
    EACH (entry, *contract->trailing)
        is_sound = is_sound && (entry->name || read_trailing(&reader, entry->arguments.items));
    return is_sound && check_feasibility(&reader.context, problem);
}
