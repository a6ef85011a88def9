/* Names for pieces, and a call in words. */
#include <inttypes.h>
#include <string.h>

#include "fuzz/texts/texts.h"

#define SPELL(...) format_string(blueprint->arena, __VA_ARGS__)

enum { MOST_ITEMS = 24, LONGEST_STRING = 24 };

static bool is_own_list(Blueprint *blueprint, const Piece *piece)
{
    return piece->kind == PIECE_RECORD && piece->type &&
           class_is_list(class_of(blueprint->unit, piece->type));
}

/* Whether it is all that a pointer with no length points to. */
static bool is_sole_element(const Piece *piece)
{
    return piece->parent->kind == PIECE_BLOCK && piece->parent->count == NO_NODE &&
           piece->index == 0;
}

const Piece *named_owner(Blueprint *blueprint, const Piece *piece)
{
    piece = piece->kind == PIECE_BLOCK ? piece->parent : piece;
    if (equal(piece->name, "data") && is_own_list(blueprint, piece->parent))
        piece = piece->parent;
    while (!piece->is_subject && piece->kind == PIECE_RECORD && is_sole_element(piece))
        piece = piece->parent->parent;
    return piece;
}

const char *piece_name(Blueprint *blueprint, const Piece *piece, bool for_clause)
{
    if (piece->kind == PIECE_BLOCK)
        return piece_name(blueprint, piece->parent, for_clause);
    if (piece->is_subject || piece->parent == blueprint->root) {
        size_t subject = piece->is_subject ? piece->subject : piece->index;
        return for_clause ? subject_at(blueprint->contract, subject)->name
                          : subject_name(blueprint->contract, subject);
    }
    const Piece *holder = piece->name ? piece->parent : piece, *block = holder->parent;
    bool follows_pointer = piece->name && !holder->is_subject && is_sole_element(holder);
    if (piece->name && !follows_pointer)
        return SPELL("%s.%s", piece_name(blueprint, holder, for_clause), piece->name);
    const Piece *owner = follows_pointer ? block : named_owner(blueprint, block);
    const char *start = piece_name(blueprint, owner, for_clause);
    if (block->is_cast && block->count == NO_NODE && block->format == 0)
        start = SPELL("((const %s *)%s)", type_text(blueprint, block->type, NULL), start);
    return piece->name ? SPELL("%s->%s", start, piece->name)
                       : SPELL("%s[%zu]", start, piece->index);
}

bool has_relevant_variable(const Blueprint *blueprint, const Piece *piece, const bool *is_relevant)
{
    const cop_fuzz_variable *variable = variable_at(blueprint, piece->node);
    ptrdiff_t number = variable ? variable - blueprint->variables.items : 0;
    bool has_one =
        variable && is_relevant[number] && blueprint->of_variables.items[number] == piece;
    EACH (child, piece->children)
        has_one = has_one || has_relevant_variable(blueprint, *child, is_relevant);
    return has_one;
}

typedef struct {
    Blueprint *blueprint;
    cop_fuzz_op op;
    const int64_t *values;
    const bool *is_relevant;
    Strings items;
} Teller;

static int64_t number_at(const Teller *teller, int32_t node)
{
    return cop_fuzz_number(&teller->op, teller->values, node, 0);
}

static const char *number_words(const Teller *teller, const Piece *piece)
{
    Blueprint *blueprint = teller->blueprint;
    int64_t value = number_at(teller, piece->node);
    const char *name = enumerator_name(blueprint->unit, piece->type, value);
    if (piece->parent->format > 0 && number_at(teller, piece->parent->format) > COP_FUZZ_IS_REAL)
        return SPELL("%g", cop_fuzz_datum(value));
    return name                                 ? name
           : is_real_type(piece->type)          ? SPELL("%g", real_of_bits(value))
           : piece->type->category == TYPE_BOOL ? (value ? "true" : "false")
                                                : SPELL("%" PRId64, value);
}

static const char *words_for(const Teller *teller, const Piece *piece);

static const char *elements_words(const Teller *teller, const Piece *array, int64_t count)
{
    Blueprint *blueprint = teller->blueprint;
    Strings items = {0};
    for (size_t i = 0; (int64_t)i < count && i < array->children.count; i++) {
        const char *words = words_for(teller, array->children.items[i]);
        PUSH(blueprint->arena, items, words ? words : "_");
    }
    return SPELL("{%s%s}", join_strings(blueprint->arena, &items, ", "),
                 count > (int64_t)items.count ? ", ..." : "");
}

static const char *tensor_words(const Teller *teller, const TensorNodes *tensor)
{
    Blueprint *blueprint = teller->blueprint;
    int64_t dtype = number_at(teller, tensor->dtype), size = number_at(teller, tensor->size);
    bool can_vary = blueprint->nodes.items[tensor->dtype].kind != COP_FUZZ_CONSTANT;
    const char *name =
        dtype > 0 && dtype < COP_DTYPE_OTHER + can_vary ? cop_dtype_name((cop_dtype)dtype) : "";
    Strings dims = {0};
    for (int64_t axis = 0; axis < number_at(teller, tensor->rank); axis++)
        PUSH(blueprint->arena, dims, SPELL("%" PRId64, number_at(teller, tensor->dims[axis])));
    bool shows_data = tensor->data && size > 0 &&
                      has_relevant_variable(blueprint, tensor->data, teller->is_relevant);
    return SPELL("%s[%s]%s%s", name, join_strings(blueprint->arena, &dims, ", "),
                 shows_data ? " " : "",
                 shows_data ? elements_words(teller, tensor->data, size) : "");
}

static const char *block_words(const Teller *teller, const Piece *block)
{
    Blueprint *blueprint = teller->blueprint;
    bool is_relevant = has_relevant_variable(blueprint, block, teller->is_relevant);
    if (block->count == NO_NODE)
        return is_row_of_numbers(block) || block->children.count == 0 ||
                       block->children.items[0]->kind == PIECE_POINTER
                   ? NULL
                   : words_for(teller, block->children.items[0]);
    int64_t count = number_at(teller, block->count);
    if (is_relevant || !is_row_of_numbers(block) || (block->holds != HOLDS_DATA && count <= 4))
        return elements_words(teller, block, count);
    return SPELL("%" PRId64 " %s%s", count,
                 block->is_cast && block->type->bits == 8 ? "byte" : "element",
                 plural((size_t)count));
}

/* NULL for what is told field by field. */
static const char *words_for(const Teller *teller, const Piece *piece)
{
    Blueprint *blueprint = teller->blueprint;
    if (piece->kind == PIECE_NUMBER)
        return number_words(teller, piece);
    if (piece->node != NO_NODE && !number_at(teller, piece->node))
        return "NULL";
    if (piece->tensor)
        return tensor_words(teller, piece->tensor);
    if (piece->kind == PIECE_STRING) {
        const char *string = teller->op.strings[number_at(teller, piece->node)];
        return strlen(string) > LONGEST_STRING ? SPELL("a string of %zu characters", strlen(string))
                                               : string_literal(blueprint->arena, string);
    }
    if (piece->kind == PIECE_MADE)
        return SPELL("%s()", piece->maker->name);
    if (piece->kind == PIECE_ARRAY && piece->count != NO_NODE)
        return block_words(teller, piece);
    for (size_t i = 0; is_own_list(blueprint, piece) && i < piece->children.count; i++) {
        if (piece->children.items[i]->kind == PIECE_POINTER)
            piece = piece->children.items[i];
    }
    return piece->kind == PIECE_POINTER ? block_words(teller, piece->children.items[0]) : NULL;
}

static void tell(Teller *teller, const Piece *piece);

/* Those of a tensor that a clause has made variables of, such as a leading dimension. */
static void tell_other_fields(Teller *teller, const Piece *piece)
{
    EACH (child, piece->children) {
        const cop_fuzz_variable *variable = variable_at(teller->blueprint, (*child)->node);
        if ((*child)->kind == PIECE_BLOCK || (*child)->kind == PIECE_RECORD)
            tell_other_fields(teller, *child);
        else if ((*child)->name && variable && variable->count == 0 && !variable->is_size)
            tell(teller, *child);
    }
}

static void tell(Teller *teller, const Piece *piece)
{
    Blueprint *blueprint = teller->blueprint;
    bool is_wanted =
        (piece->is_subject &&
         subject_at(blueprint->contract, piece->subject)->kind->family != FAMILY_UNCHECKED) ||
        has_relevant_variable(blueprint, piece, teller->is_relevant);
    const char *words =
        is_wanted && piece->type && piece->kind != PIECE_BLOCK ? words_for(teller, piece) : NULL;
    if (words && teller->items.count < MOST_ITEMS)
        PUSH(blueprint->arena, teller->items,
             SPELL("%s = %s", piece_name(blueprint, piece, false), words));
    for (size_t i = 0; !words && i < piece->children.count; i++)
        tell(teller, piece->children.items[i]);
    if (words && piece->tensor)
        tell_other_fields(teller, piece);
}

const char *call_in_words(Blueprint *blueprint, const int64_t *values, const bool *is_relevant)
{
    Teller teller = {
        blueprint, tables_of(blueprint->arena, blueprint, NULL), values, is_relevant, {0}};
    tell(&teller, blueprint->root);
    return teller.items.count > 0 ? join_strings(blueprint->arena, &teller.items, ", ") : NULL;
}
