#include "analysis/infer/phrase.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "analysis/flow/variables.h"

#define SPELL(...) format_string(phrases->draft->arena, __VA_ARGS__)

enum { OF_CHOICE = 0, OF_UNARY = 20, OF_PRIMARY = 21, DEEPEST_CALL = 4, LONGEST_PHRASE = 400 };

static const Phrase NONE = {0};

bool is_constant_phrase(Phrase phrase)
{
    return phrase.value && phrase.value->kind == SYMBOLIC_CONSTANT;
}

Operator opposite_of(Operator op)
{
    static const Operator OPPOSITES[OPERATOR_COUNT] = {[OPERATOR_LESS] = OPERATOR_GREATER_EQUAL,
                                                       [OPERATOR_GREATER] = OPERATOR_LESS_EQUAL,
                                                       [OPERATOR_LESS_EQUAL] = OPERATOR_GREATER,
                                                       [OPERATOR_GREATER_EQUAL] = OPERATOR_LESS,
                                                       [OPERATOR_EQUAL] = OPERATOR_NOT_EQUAL,
                                                       [OPERATOR_NOT_EQUAL] = OPERATOR_EQUAL,
                                                       [OPERATOR_AND] = OPERATOR_OR,
                                                       [OPERATOR_OR] = OPERATOR_AND};
    return OPPOSITES[op];
}

Operator mirror_of(Operator op)
{
    static const Operator MIRRORS[OPERATOR_COUNT] = {[OPERATOR_LESS] = OPERATOR_GREATER,
                                                     [OPERATOR_GREATER] = OPERATOR_LESS,
                                                     [OPERATOR_LESS_EQUAL] = OPERATOR_GREATER_EQUAL,
                                                     [OPERATOR_GREATER_EQUAL] =
                                                         OPERATOR_LESS_EQUAL};
    return MIRRORS[op] ? MIRRORS[op] : op;
}

Phrase phrase_of_entry(const DraftEntry *entry)
{
    return (Phrase){*entry->name ? entry->name : NULL, OF_PRIMARY, entry->value};
}

static Phrase of_number(Phrases *phrases, int64_t number)
{
    return (Phrase){SPELL("%" PRId64, number), number < 0 ? OF_UNARY : OF_PRIMARY,
                    symbolic_constant(phrases->draft->evidence.algebra, number)};
}

static const char *within(Phrases *phrases, Phrase phrase, int precedence)
{
    return phrase.precedence < precedence ? SPELL("(%s)", phrase.text) : phrase.text;
}

Phrase joined(Phrases *phrases, Phrase left, Operator op, Phrase right)
{
    bool is_logical = op == OPERATOR_AND || op == OPERATOR_OR;
    if (is_logical && is_constant_phrase(left))
        return (left.value->number != 0) == (op == OPERATOR_AND) ? right : left;
    if (!left.text || !right.text || strlen(left.text) + strlen(right.text) > LONGEST_PHRASE)
        return NONE;
    if (is_logical && is_constant_phrase(right))
        return (right.value->number != 0) == (op == OPERATOR_AND) ? left : right;
    if (is_constant_phrase(left) && is_constant_phrase(right)) {
        const Symbolic *value = symbolic_operation(phrases->draft->evidence.algebra, left.value, op,
                                                   right.value, SCALAR_INT64);
        return value->kind == SYMBOLIC_CONSTANT ? of_number(phrases, value->number) : NONE;
    }
    /* Compilers ask for parentheses around an && within an ||, around a comparison within another,
     * and around what bits are made of. */
    int own = operator_precedence(op),
        least = is_logical || op < OPERATOR_SHIFT_LEFT ? own : OF_UNARY;
    if (op == OPERATOR_OR)
        least = own + 2;
    else if (operator_compares(op))
        least = operator_precedence(OPERATOR_LESS) + 1;
    const char *first = within(phrases, left, left.precedence == own && is_logical ? own : least);
    const char *second =
        within(phrases, right, right.precedence == own && is_logical ? own : least + 1);
    return (Phrase){SPELL("%s %s %s", first, operator_text(op), second), own, NULL};
}

void bind_variable(Phrases *phrases, const Variable *variable, Phrase phrase)
{
    *MAP_SLOT(phrases->draft->arena, &phrases->phrases, variable, Phrase) = phrase;
}

void bind_params(Phrases *phrases, Function *definition, const Phrase *arguments, size_t count)
{
    Locals locals = locals_of(phrases->draft->unit, definition);
    EACH (param, locals.params)
        bind_variable(phrases, *param,
                      (*param)->param <= count && !MAP_GET(&locals.escaping, *param)
                          ? arguments[(*param)->param - 1]
                          : NONE);
}

Function *enter_call(Phrases *phrases, const Node *call)
{
    Function *callee = definition_of(unit_function(phrases->draft->unit, call->name));
    if (!callee || callee->is_broken || callee == phrases->draft->evidence.definition ||
        phrases->depth >= DEEPEST_CALL)
        return NULL;
    Phrase *arguments = NEW_ARRAY(phrases->draft->arena, Phrase, call->arguments.count);
    for (size_t i = 0; i < call->arguments.count; i++)
        arguments[i] = phrase_of(phrases, call->arguments.items[i]);
    bind_params(phrases, callee, arguments, call->arguments.count);
    return callee;
}

/* An enumerator or a macro keeps its name where that is known. */
static Phrase of_constant(Phrases *phrases, Node *node)
{
    Draft *draft = phrases->draft;
    Span span = node_bare(draft->unit, node)->span;
    const char *word =
        span.source ? span_string(draft->arena, span_at(span.source, span.begin)) : "";
    bool is_one_word = span.source && strlen(word) == span.end - span.begin &&
                       !(span.end < span.source->size && span.source->text[span.end] == '(');
    if (node->type->category == TYPE_REAL) {
        bool is_literal = is_one_word && isdigit((unsigned char)*word);
        return is_literal ? (Phrase){word, OF_PRIMARY, NULL} : NONE;
    }
    Phrase phrase = of_number(phrases, (int64_t)node->integer);
    if (!node->type->is_signed && (int64_t)node->integer < 0)
        return NONE;
    if (!is_one_word || isdigit((unsigned char)*word) || node_without_casts(node)->variable)
        return phrase;
    Overloads globals = find_global(draft->unit, draft->target, word, false);
    if (globals.count > 0 && is_visible(draft, word, false)) {
        Node *global = globals.items[0]->node;
        bool is_shadowed = !global || node_typed(draft->unit, global)->integer != node->integer;
        return is_shadowed ? phrase : (Phrase){word, OF_PRIMARY, phrase.value};
    }
    if (is_visible(draft, word, true))
        return (Phrase){SPELL(MACRO_START "%s" MACRO_VALUE "%s" MACRO_END, word,
                              within(phrases, phrase, OF_PRIMARY)),
                        OF_PRIMARY, phrase.value};
    return phrase;
}

/* A rank or a dim has a clause's own words, where a clause would find the same value. */
static const char *in_our_words(Phrases *phrases, const Symbolic *value)
{
    Draft *draft = phrases->draft;
    EACH (entry, draft->entries) {
        if (!entry->tensor || entry->tensor != entry->value || !*entry->name ||
            entry->value->root != value->root)
            continue;
        Layout layout = layout_of_entry(draft, entry);
        const Symbolic *axis = axis_at(draft->evidence.algebra, &layout, value->left);
        int64_t rank = fixed_rank(&layout, entry->rank);
        if (value == layout.rank)
            return SPELL("%s.rank", entry->name);
        if (axis && axis->kind == SYMBOLIC_CONSTANT && axis->number >= 0 && axis->number < rank &&
            phrases->is_unconditional)
            return SPELL("%s.shape[%d]", entry->name, (int)axis->number);
    }
    return NULL;
}

/* NULL unless only fields and constant indexes lead there from a parameter. */
static const Symbolic *address_of(Phrases *phrases, Node *node)
{
    Algebra *algebra = phrases->draft->evidence.algebra;
    Node *owner = node->kind == NODE_INDEX ? node->lhs : node->operand;
    const Symbolic *base = phrase_of(phrases, owner).value;
    if (!base || base->root < 0)
        return NULL;
    if (node->kind != NODE_INDEX)
        return node->kind == NODE_MEMBER && *node->name ? symbolic_field(algebra, base, node->name)
                                                        : base;
    Phrase index = phrase_of(phrases, node->rhs);
    return is_constant_phrase(index)
               ? symbolic_index(algebra, base, index.value, stride_of(node->type))
               : NULL;
}

static bool may_have_changed(const Phrases *phrases, Dependencies read)
{
    read.has_world = false;
    uint32_t fields = 0;
    for (size_t i = 0; phrases->has_stored && i < TRACKED_PARAMS; i++)
        fields |= read.params[i];
    for (size_t i = 0; i < TRACKED_PARAMS; i++)
        read.params[i] |= fields;
    return phrases->is_late && dependencies_overlap(&read, &phrases->draft->evidence.own->written);
}

static Phrase of_place(Phrases *phrases, Node *node)
{
    const Symbolic *address = address_of(phrases, node);
    Scalar type = scalar_of(node->type);
    if (!address || node->type->is_volatile || type.category == TYPE_STRUCT)
        return (Phrase){.value = node->type->is_volatile ? NULL : address};

    /* A real has no formula, so it is spelt as if it were a pointer. */
    const Symbolic *value = symbolic_load(phrases->draft->evidence.algebra, address,
                                          type.category == TYPE_REAL ? SCALAR_POINTER : type);
    if (value->kind != SYMBOLIC_LOAD || may_have_changed(phrases, value->dependencies))
        return NONE;
    const char *text = in_our_words(phrases, value);
    return (Phrase){text ? text : spelt_in_draft(phrases->draft, value), OF_PRIMARY, value};
}

/* The expression of a function whose body is `return expression;` after any plain locals. */
static Phrase of_inlined(Phrases *phrases, const Node *call)
{
    Function *callee = enter_call(phrases, call);
    const Node *body = callee ? body_of(phrases->draft->unit, callee) : NULL;
    Phrase phrase = NONE;
    phrases->depth++;
    for (size_t i = 0; body && i < body->children.count; i++) {
        const Node *statement = body->children.items[i];
        if (statement->kind == NODE_RETURN && statement->value)
            phrase = phrase_of(phrases, statement->value);
        if (statement->kind != NODE_DECLARATION && statement->kind != NODE_EMPTY)
            break;
        EACH (local, statement->children)
            bind_variable(phrases, (*local)->variable,
                          (*local)->value ? phrase_of(phrases, (*local)->value) : NONE);
    }
    phrases->depth--;
    return phrase;
}

/* A function may be called by a clause if it has no effect, and reads only its arguments. */
static Phrase of_call(Phrases *phrases, Node *call)
{
    Draft *draft = phrases->draft;
    Function *first = unit_function(draft->unit, call->name), *definition = definition_of(first);
    if (first && starts_with(first->name, "__builtin_expect") && call->arguments.count > 0)
        return phrase_of(phrases, call->arguments.items[0]);
    const Routine *elsewhere =
        first && !definition ? library_find(draft->unit->library, first->key) : NULL;
    const Summary *summary = definition && !definition->is_broken
                                 ? summary_of(draft->unit, definition)
                             : elsewhere ? summary_of_routine(analysis_of(draft->unit), elsewhere)
                                         : NULL;
    if (!first || !summary || !summary->is_known || summary->written.has_world || first->op)
        return NONE;
    if (find_global(draft->unit, draft->target, first->name, false).count == 0 ||
        !is_visible(draft, first->name, false) || builtin_named(first->name))
        return of_inlined(phrases, call);
    Strings arguments = {0};
    EACH (argument, call->arguments) {
        Phrase phrase = phrase_of(phrases, *argument);
        if (!phrase.text ||
            (phrase.value &&
             may_have_changed(phrases, dependencies_deepened(phrase.value->dependencies))))
            return NONE;
        PUSH(draft->arena, arguments, phrase.text);
    }
    return (Phrase){SPELL("%s(%s)", first->name, join_strings(draft->arena, &arguments, ", ")),
                    OF_PRIMARY, NULL};
}

/* A condition as a number, 0 or 1: `flags & 4` is a condition, but not such a number. */
static Phrase of_truth_value(Phrases *phrases, Node *node)
{
    Phrase truth = phrase_of_truth(phrases, node, true);
    bool is_0_or_1 = truth.precedence == operator_precedence(OPERATOR_EQUAL) ||
                     truth.precedence == operator_precedence(OPERATOR_LESS) ||
                     truth.precedence == operator_precedence(OPERATOR_AND) ||
                     truth.precedence == operator_precedence(OPERATOR_OR) ||
                     (truth.precedence == OF_UNARY && starts_with(truth.text, "!"));
    return is_0_or_1 ? truth : joined(phrases, truth, OPERATOR_NOT_EQUAL, of_number(phrases, 0));
}

/* A clause's integers are exact, so a conversion that may change one is left out of clauses. */
static Phrase of_cast(Phrases *phrases, Node *cast)
{
    Scalar to = scalar_of_param(cast->type),
           from = scalar_of_param(node_typed(phrases->draft->unit, cast->operand)->type);
    Phrase operand = phrase_of(phrases, cast->operand);
    if (to.category == TYPE_BOOL && from.category != TYPE_BOOL)
        return of_truth_value(phrases, cast->operand);
    if (is_constant_phrase(operand))
        return to.category == TYPE_REAL ||
                       wrapped(operand.value->number, to) == operand.value->number
                   ? operand
                   : NONE;
    bool is_kept = (to.is_signed == from.is_signed && to.bits >= from.bits) ||
                   (to.is_signed && to.bits > from.bits);
    if (to.category != TYPE_INTEGER ||
        !(from.category == TYPE_INTEGER || from.category == TYPE_BOOL))
        return to.category == from.category && to.bits >= from.bits ? operand : NONE;
    if (is_kept || from.category == TYPE_BOOL || !operand.text ||
        cast->operand->type->category == TYPE_ENUM)
        return operand;
    return (Phrase){SPELL("(%sint%d_t)%s", to.is_signed ? "" : "u", to.bits,
                          within(phrases, operand, OF_UNARY)),
                    OF_UNARY, NULL};
}

/* A clause refuses to compute with what is beyond INT64_MAX. */
static bool may_be_huge(Phrases *phrases, Node *node)
{
    const Type *type = node_typed(phrases->draft->unit, node)->type;
    return !node->is_constant && type_is_integer(type) && type->bits + !type->is_signed > 64;
}

static Phrase of_operation(Phrases *phrases, Node *node)
{
    Operator op = node->op;
    bool wraps = type_is_integer(node->type) && !node->type->is_signed;
    if (op == OPERATOR_NOT || op == OPERATOR_AND || op == OPERATOR_OR)
        return of_truth_value(phrases, node);
    if (op == OPERATOR_DEREFERENCE)
        return of_place(phrases, node);
    if (node->kind == NODE_UNARY) {
        Phrase operand = op == OPERATOR_NEGATE && !wraps ? phrase_of(phrases, node->operand) : NONE;
        return operand.text
                   ? (Phrase){SPELL("-%s", within(phrases, operand, OF_PRIMARY)), OF_UNARY, NULL}
                   : NONE;
    }
    bool can_wrap = op == OPERATOR_ADD || op == OPERATOR_SUBTRACT || op == OPERATOR_MULTIPLY;
    if (operator_precedence(op) == 0 || op == OPERATOR_SHIFT_LEFT || (wraps && can_wrap) ||
        node->type->category == TYPE_POINTER)
        return NONE;
    if ((op == OPERATOR_DIVIDE || op == OPERATOR_REMAINDER || op == OPERATOR_SHIFT_RIGHT) &&
        (may_be_huge(phrases, node->lhs) || may_be_huge(phrases, node->rhs)))
        return NONE;
    Phrase left = phrase_of(phrases, node->lhs), right = phrase_of(phrases, node->rhs);
    if (node->type->category == TYPE_REAL &&
        (is_constant_phrase(left) || is_constant_phrase(right)) && op == OPERATOR_DIVIDE)
        return NONE;
    return joined(phrases, left, op, right);
}

static Phrase of_choice(Phrases *phrases, Node *node)
{
    Phrase test = phrase_of_truth(phrases, node->condition, true);
    if (test.value && is_constant_phrase(test))
        return phrase_of(phrases, test.value->number ? node->then : node->otherwise);
    Phrase yes = phrase_of(phrases, node->then), no = phrase_of(phrases, node->otherwise);
    if (!test.text || !yes.text || !no.text ||
        strlen(test.text) + strlen(yes.text) + strlen(no.text) > LONGEST_PHRASE)
        return NONE;
    return (Phrase){SPELL("%s ? %s : %s", within(phrases, test, OF_CHOICE + 1), yes.text, no.text),
                    OF_CHOICE, NULL};
}

Phrase phrase_of(Phrases *phrases, Node *node)
{
    if (node_typed(phrases->draft->unit, node)->is_constant)
        return of_constant(phrases, node);
    const Phrase *bound =
        node->kind == NODE_NAME ? MAP_GET(&phrases->phrases, node->variable) : NULL;
    switch (node->kind) {
    case NODE_NULL: return of_number(phrases, 0);
    case NODE_NAME: return bound ? *bound : NONE;
    case NODE_CAST: return of_cast(phrases, node);
    case NODE_MEMBER:
    case NODE_INDEX: return of_place(phrases, node);
    case NODE_UNARY:
    case NODE_BINARY: return of_operation(phrases, node);
    case NODE_CONDITIONAL: return of_choice(phrases, node);
    case NODE_CALL: return of_call(phrases, node);
    default: return NONE;
    }
}

static Phrase truth_of_phrase(Phrases *phrases, Phrase phrase, bool holds)
{
    if (phrase.value && is_constant_phrase(phrase))
        return of_number(phrases, (phrase.value->number != 0) == holds);
    if (holds || !phrase.text)
        return phrase;
    return (Phrase){SPELL("!%s", within(phrases, phrase, OF_UNARY)), OF_UNARY, NULL};
}

Phrase phrase_of_truth(Phrases *phrases, Node *node, bool holds)
{
    Unit *unit = phrases->draft->unit;
    node = tested_part(unit, node);
    if (node->kind == NODE_UNARY && node->op == OPERATOR_NOT)
        return phrase_of_truth(phrases, node->operand, !holds);
    if (node->kind == NODE_BINARY && (node->op == OPERATOR_AND || node->op == OPERATOR_OR))
        return joined(phrases, phrase_of_truth(phrases, node->lhs, holds),
                      holds ? node->op : opposite_of(node->op),
                      phrase_of_truth(phrases, node->rhs, holds));
    if (node->kind != NODE_BINARY || !operator_compares(node->op) ||
        node_typed(unit, node->lhs)->type->category == TYPE_REAL)
        return truth_of_phrase(phrases, phrase_of(phrases, node), holds);
    Operator op = holds ? node->op : opposite_of(node->op);
    Phrase left = phrase_of(phrases, node->lhs), right = phrase_of(phrases, node->rhs);
    if (node->lhs->type->category == TYPE_POINTER &&
        (is_constant_phrase(left) || is_constant_phrase(right)))
        return truth_of_phrase(phrases, is_constant_phrase(left) ? right : left,
                               op == OPERATOR_NOT_EQUAL);
    if (op == OPERATOR_EQUAL && left.text && equal(left.text, right.text))
        return of_number(phrases, 1);
    return joined(phrases, left, op, right);
}
