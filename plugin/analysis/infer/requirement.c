#include "analysis/infer/requirement.h"

#include <ctype.h>

#include "analysis/symbolic/valuation.h"

typedef struct {
    Valuation valuation; /* first, so that its address is this one's */
    const Symbolic *field;
    int64_t value;
} OneField;

static bool value_of_field(Valuation *valuation, const Symbolic *variable, int64_t *value)
{
    const OneField *one = (const OneField *)valuation;
    *value = variable->kind == SYMBOLIC_PARAM ? 1 : one->value;
    return variable->kind == SYMBOLIC_PARAM ||
           (variable->kind == SYMBOLIC_LOAD && variable->left == one->field->left);
}

/* What `found` is one of: each a constant. */
typedef struct {
    Phrase found;
    Operator op;
    VEC(Phrase) options;
} Comparison;

static bool add_options(Phrases *phrases, Node *node, bool holds, Comparison *comparison)
{
    node = tested_part(phrases->draft->unit, node);
    if (node->kind == NODE_UNARY && node->op == OPERATOR_NOT)
        return add_options(phrases, node->operand, !holds, comparison);
    if (node->kind != NODE_BINARY)
        return false;
    Operator op = holds ? node->op : opposite_of(node->op);
    if (op == OPERATOR_OR)
        return add_options(phrases, node->lhs, holds, comparison) &&
               add_options(phrases, node->rhs, holds, comparison);
    if (!operator_compares(op) ||
        !type_is_integer(node_typed(phrases->draft->unit, node->lhs)->type))
        return false;
    Phrase left = phrase_of(phrases, node->lhs), right = phrase_of(phrases, node->rhs);
    bool is_mirrored = is_constant_phrase(left);
    Phrase found = is_mirrored ? right : left, wanted = is_mirrored ? left : right;
    bool is_first = comparison->options.count == 0;
    if (!found.value || !is_constant_phrase(wanted) ||
        (!is_first &&
         (found.value != comparison->found.value || op != OPERATOR_EQUAL || comparison->op != op)))
        return false;
    comparison->found = found;
    comparison->op = is_mirrored ? mirror_of(op) : op;
    PUSH(phrases->draft->arena, comparison->options, wanted);
    return true;
}

static bool add_keyed(Draft *draft, DraftEntry *entry, const char *key, const Strings *options)
{
    if (!key || has_key(entry, key))
        return false;
    const char *all = join_strings(draft->arena, options, ", ");
    PUSH(draft->arena, entry->arguments,
         format_string(draft->arena, options->count > 1 ? "%s = {%s}" : "%s = %s", key, all));
    return true;
}

/* The view must have a name for each of the options. */
static bool add_dtype(Draft *draft, DraftEntry *entry, const Layout *layout,
                      const Comparison *comparison)
{
    Strings names = {0};
    EACH (option, comparison->options) {
        OneField one = {{draft->evidence.algebra, value_of_field},
                        comparison->found.value,
                        option->value->number};
        int64_t dtype = 0;
        if (!value_under(&one.valuation, layout->dtype, &dtype) || dtype <= 0 ||
            dtype >= COP_DTYPE_OTHER)
            return false;
        if (!has_string(&names, cop_dtype_name((cop_dtype)dtype)))
            PUSH(draft->arena, names, cop_dtype_name((cop_dtype)dtype));
    }
    return add_keyed(draft, entry, "dtype", &names);
}

static bool add_to_tensor(Draft *draft, DraftEntry *entry, const Comparison *comparison,
                          const Strings *texts)
{
    const Symbolic *found = comparison->found.value;
    Layout layout = layout_of_entry(draft, entry);
    int64_t first = comparison->options.items->value->number;
    if (found == layout.rank && texts->count == 1 && first >= 0 && first <= MOST_AXES &&
        entry->rank < 0 && !has_key(entry, "rank")) {
        entry->rank = first;
        return true;
    }
    if (found == layout.rank)
        return entry->rank < 0 && add_keyed(draft, entry, "rank", texts);
    const Symbolic *axis = axis_at(draft->evidence.algebra, &layout, found->left);
    int64_t rank = fixed_rank(&layout, entry->rank);
    if (axis && axis->kind == SYMBOLIC_CONSTANT && axis->number >= 0 && axis->number < rank &&
        rank <= MOST_AXES && texts->count == 1 && !entry->dims[axis->number]) {
        entry->dims[axis->number] = format_string(draft->arena,
                                                  is_spelt_as_symbol(texts->items[0]) &&
                                                          !isdigit((unsigned char)*texts->items[0])
                                                      ? "(%s)"
                                                      : "%s",
                                                  texts->items[0]);
        return true;
    }
    return !axis && layout.dtype &&
           dependencies_overlap(&layout.dtype->dependencies, &found->dependencies) &&
           add_dtype(draft, entry, &layout, comparison);
}

static bool is_reached_through(const Symbolic *value, const Symbolic *pointer)
{
    while (value && value != pointer)
        value = value->left;
    return value != NULL;
}

/* The clauses of an optional tensor are skipped while it is absent, so that excuse needs no words.
 */
static bool add_by_key(Draft *draft, Phrase excuse, const Comparison *comparison)
{
    static const char *const BOUNDS[OPERATOR_COUNT] = {[OPERATOR_LESS] = "below",
                                                       [OPERATOR_LESS_EQUAL] = "max",
                                                       [OPERATOR_GREATER] = "above",
                                                       [OPERATOR_GREATER_EQUAL] = "min",
                                                       [OPERATOR_EQUAL] = "value"};
    const Symbolic *found = comparison->found.value;
    Strings texts = {0};
    EACH (option, comparison->options)
        PUSH(draft->arena, texts, option->text);
    EACH (entry, draft->entries) {
        if (entry->value == found && comparison->op == OPERATOR_GREATER && texts.count == 1 &&
            equal(texts.items[0], "0"))
            return !excuse.text && entry->kind->family == FAMILY_INT &&
                   add_keyed(draft, entry, "min", &(Strings){&(const char *){"1"}, 1, 1});
        if (entry->value == found)
            return !excuse.text && entry->kind->family == FAMILY_INT &&
                   add_keyed(draft, entry, BOUNDS[comparison->op], &texts);
        bool is_reached =
            !excuse.text || (*excuse.text == '!' && equal(excuse.text + 1, entry->name));
        if (is_reached && found->kind == SYMBOLIC_LOAD && entry->tensor == entry->value &&
            comparison->op == OPERATOR_EQUAL && is_reached_through(found, entry->value) &&
            add_to_tensor(draft, entry, comparison, &texts))
            return true;
    }
    return false;
}

/* The item of a pattern that is for this dim of a required tensor; or NULL. */
static const char **item_for(Draft *draft, const Symbolic *dim)
{
    EACH (entry, draft->entries) {
        if (!dim || dim->kind != SYMBOLIC_LOAD || entry->tensor != entry->value ||
            entry->kind->presence != PRESENCE_REQUIRED)
            continue;
        Layout layout = layout_of_entry(draft, entry);
        const Symbolic *axis = axis_at(draft->evidence.algebra, &layout, dim->left);
        int64_t rank = fixed_rank(&layout, entry->rank);
        if (axis && axis->kind == SYMBOLIC_CONSTANT && axis->number >= 0 && axis->number < rank &&
            rank <= MOST_AXES)
            return &entry->dims[axis->number];
    }
    return NULL;
}

/* NULL if all are taken. */
static const char *new_symbol(Draft *draft)
{
    static const char *const NAMES[] = {"n", "m", "k", "p", "q", "r", "s", "t"};
    while (draft->symbol_count < COUNT(NAMES)) {
        const char *name = NAMES[draft->symbol_count++];
        bool is_free = true;
        for (size_t i = 0; i < draft->entries.count; i++)
            is_free = is_free && !equal(draft->entries.items[i].name, name);
        EACH (param, draft->evidence.signature->params)
            is_free = is_free && !equal(param->name, name);
        if (is_free)
            return name;
    }
    return NULL;
}

/* Two dims that must be equal get one symbol. */
static bool add_symbol(Phrases *phrases, Node *node, bool holds)
{
    if (node->kind != NODE_BINARY || (holds ? node->op : opposite_of(node->op)) != OPERATOR_EQUAL)
        return false;
    const char **left = item_for(phrases->draft, phrase_of(phrases, node->lhs).value),
               **right = item_for(phrases->draft, phrase_of(phrases, node->rhs).value);
    if (!left || !right || left == right || (*left && *right))
        return false;
    *left = *right = *left ? *left : *right ? *right : new_symbol(phrases->draft);
    return *left != NULL;
}

static bool is_said_by_kind(const Draft *draft, Phrase phrase)
{
    EACH (entry, draft->entries) {
        if (entry->value == phrase.value)
            return entry->type->category == TYPE_POINTER &&
                   entry->kind->presence == PRESENCE_REQUIRED && !has_key(entry, "length");
    }
    return false;
}

void require(Phrases *phrases, Phrase excuse, Node *condition, bool holds)
{
    Draft *draft = phrases->draft;
    Node *node = tested_part(draft->unit, condition);
    if (node->kind == NODE_UNARY && node->op == OPERATOR_NOT) {
        require(phrases, excuse, node->operand, !holds);
        return;
    }
    if (node->kind == NODE_BINARY && node->op == (holds ? OPERATOR_AND : OPERATOR_OR)) {
        require(phrases, excuse, node->lhs, holds);
        require(phrases, excuse, node->rhs, holds);
        return;
    }
    Comparison comparison = {0};
    if ((add_options(phrases, node, holds, &comparison) &&
         add_by_key(draft, excuse, &comparison)) ||
        (!excuse.text && add_symbol(phrases, node, holds)))
        return;

    /* Only a dim that is surely read is surely not `unset`. */
    phrases->is_unconditional =
        !excuse.text && node->kind == NODE_BINARY && operator_compares(node->op);
    Phrase phrase = phrase_of_truth(phrases, node, holds);
    phrases->is_unconditional = false;
    if (excuse.text && equal(excuse.text, phrase_of_truth(phrases, node, !holds).text))
        return;
    phrase = is_said_by_kind(draft, phrase) ? (Phrase){0}
             : excuse.text                  ? joined(phrases, excuse, OPERATOR_OR, phrase)
                                            : phrase;
    if (phrase.text && !is_constant_phrase(phrase) && !has_string(&draft->wheres, phrase.text))
        PUSH(draft->arena, draft->wheres, phrase.text);
}
