/* Completes the tree of pieces, and lists its blocks and their slots. */
#include "fuzz/plan/blueprint.h"

/* Past these, a pointer leads to nothing; a call that follows it is then one that we cannot make.
 */
enum { DEEPEST_POINTER = 4, USUAL_VARIABLES = 700, USUAL_POINTERS = 160 };

/* How many elements are told apart, unless a formula has asked for more; and how many a block of
 * numbers gets if it has no length. */
enum { LISTED_ELEMENTS = 4, GENEROUS_COUNT = 4096 };

typedef struct {
    Blueprint *blueprint;
    size_t pointers;
} Sealer;

/* `tensor` is the one whose layout leaves the piece out, or NULL. */
static void complete(Sealer *sealer, Piece *piece, const TensorNodes *tensor);

/* Such as strides under another name, which no guess would suit. */
static bool is_beyond_guessing(const Piece *field)
{
    bool is_pointer = field->kind == PIECE_POINTER;
    const Type *element = is_pointer ? field->type->target : field->type;
    return (is_pointer || field->kind == PIECE_ARRAY) && field->children.count == 0 &&
           element->category == TYPE_INTEGER && element->bits > 8;
}

static void complete_record(Sealer *sealer, Piece *record, const TensorNodes *tensor)
{
    Blueprint *blueprint = sealer->blueprint;
    bool is_ours = record->type && class_of(blueprint->unit, record->type) == CLASS_TENSOR;
    bool is_tensor = record->tensor ||
                     (tensor && record->parent->parent && record->parent->parent->tensor == tensor);
    if (record->type && !is_ours)
        add_fields(blueprint, record, record->type);
    if (is_ours) {
        field_piece(blueprint, record, "ori_shape");
        field_piece(blueprint, record, "ori_format");
    }
    for (size_t i = 0; i < record->children.count; i++) {
        Piece *field = record->children.items[i];
        if (is_tensor && !is_ours && is_beyond_guessing(field))
            field->kind = PIECE_HIDDEN;
        if (!field->same_as)
            complete(sealer, field, field->is_subject ? NULL : tensor);
    }
}

static void complete_elements(Sealer *sealer, Piece *array, const TensorNodes *tensor)
{
    Blueprint *blueprint = sealer->blueprint;
    bool is_one = array->kind == PIECE_BLOCK && array->count == NO_NODE &&
                  array->type->category != TYPE_POINTER;
    size_t wanted = is_one || blueprint->variables.count > USUAL_VARIABLES ? 1 : LISTED_ELEMENTS;
    wanted = array->kind == PIECE_ARRAY && array->capacity < wanted ? array->capacity : wanted;
    if (array->type->category == TYPE_CHAR && array->kind == PIECE_ARRAY && array->count == NO_NODE)
        wanted = 0;
    if (wanted > 0)
        element_piece(blueprint, array, wanted - 1);
    for (size_t i = 0; i < array->children.count; i++)
        complete(sealer, array->children.items[i], array->holds == HOLDS_ANYTHING ? tensor : NULL);
}

static bool leads_too_far(const Sealer *sealer, const Piece *block)
{
    size_t depth = 0;
    bool is_repeated = false;
    for (const Piece *above = block->parent; above; above = above->parent) {
        depth += above->kind == PIECE_BLOCK;
        is_repeated |=
            above->kind == PIECE_RECORD && above->type && types_are_alike(above->type, block->type);
    }
    return depth > 0 && (is_repeated || depth >= DEEPEST_POINTER ||
                         sealer->blueprint->variables.count > USUAL_VARIABLES ||
                         sealer->pointers > USUAL_POINTERS);
}

static void complete_pointer(Sealer *sealer, Piece *pointer, const TensorNodes *tensor)
{
    Blueprint *blueprint = sealer->blueprint;
    Piece *block = elements_of(blueprint, pointer, NULL);
    if (pointer->node == NO_NODE && block && !pointer->is_optional)
        pointer->node = 1;
    value_node(blueprint, pointer);
    if (!block)
        return;
    if (block->children.count == 0 && block->holds == HOLDS_ANYTHING &&
        leads_too_far(sealer, block))
        block->block_kind = COP_FUZZ_UNMADE;
    sealer->pointers += block->block_kind != COP_FUZZ_UNMADE;
    if (block->block_kind == COP_FUZZ_UNMADE && pointer->is_subject && !pointer->is_optional &&
        subject_at(blueprint->contract, pointer->subject)->kind->family != FAMILY_UNCHECKED &&
        !blueprint->obstacle) {
        blueprint->obstacle = "points to what cannot be made from its type";
        blueprint->culprit = pointer->subject;
    }
    complete_elements(sealer, block, tensor);
}

static void complete_number(Blueprint *blueprint, Piece *number, const TensorNodes *tensor)
{
    bool is_past_limit = blueprint->variables.count > USUAL_VARIABLES && block_around(number);
    if (number->node == NO_NODE && (tensor || is_past_limit))
        number->node = is_real_type(number->type) ? constant_node(blueprint, bits_of_real(1))
                                                  : guess_node(blueprint);
    value_node(blueprint, number);
}

static void complete(Sealer *sealer, Piece *piece, const TensorNodes *tensor)
{
    Blueprint *blueprint = sealer->blueprint;
    if (piece->type)
        declare_by_type(blueprint, piece);
    tensor = piece->tensor ? piece->tensor : tensor;
    if (piece->kind == PIECE_RECORD)
        complete_record(sealer, piece, tensor);
    else if (piece->kind == PIECE_ARRAY && piece->type)
        complete_elements(sealer, piece, tensor);
    else if (piece->kind == PIECE_POINTER)
        complete_pointer(sealer, piece, tensor);
    else if (piece->kind == PIECE_NUMBER)
        complete_number(blueprint, piece, tensor);
    if (piece->kind == PIECE_MADE && piece->node == NO_NODE)
        piece->node = piece->is_optional ? value_node(blueprint, piece) : 1;
}

/* ---- The tables ----------------------------------------------------------------------------- */

static void note_liveness(Blueprint *blueprint, const Piece *piece, int32_t is_live)
{
    cop_fuzz_variable *variable = variable_at(blueprint, piece->node);
    if (variable && blueprint->of_variables.items[variable - blueprint->variables.items] == piece)
        variable->is_live = is_live;
    if (piece->kind == PIECE_POINTER && piece->is_optional)
        is_live = test_node(blueprint, piece->node, is_live, 0);
    EACH (child, piece->children) {
        int32_t index = constant_node(blueprint, (int64_t)(*child)->index),
                is_within = piece->kind != PIECE_RECORD && piece->count != NO_NODE
                                ? operation_node(blueprint, index, COP_FUZZ_LESS, piece->count)
                                : 1;
        note_liveness(blueprint, *child, test_node(blueprint, is_within, is_live, 0));
    }
}

static cop_fuzz_slot_kind slot_kind(const Piece *piece)
{
    if (piece->kind == PIECE_MADE || piece->is_bit_field)
        return COP_FUZZ_CUSTOM;
    switch (piece->kind) {
    case PIECE_POINTER: return COP_FUZZ_POINTER;
    case PIECE_STRING: return COP_FUZZ_STRING;
    case PIECE_HIDDEN: return COP_FUZZ_HIDDEN;
    case PIECE_ARRAY: return COP_FUZZ_REPEAT;
    default: break;
    }
    return piece->parent->format > 0   ? COP_FUZZ_DATUM
           : is_real_type(piece->type) ? COP_FUZZ_REAL
                                       : COP_FUZZ_INTEGER;
}

/* Pointers that lead to nothing share a block for each subject. */
static int32_t block_number(Blueprint *blueprint, Piece *block)
{
    for (size_t i = 1; block->number == 0 && i < blueprint->of_blocks.count; i++) {
        const Piece *known = blueprint->of_blocks.items[i];
        if (block->block_kind == COP_FUZZ_UNMADE && known->block_kind == COP_FUZZ_UNMADE &&
            known->subject == block->subject && blueprint->of_blocks.count > USUAL_POINTERS)
            block->number = (int32_t)i;
    }
    if (block->number == 0) {
        block->number = (int32_t)blueprint->of_blocks.count;
        PUSH(blueprint->arena, blueprint->of_blocks, block);
    }
    return block->number;
}

/* A field that repeats another gets copies of its pieces, which say where it is. */
static void copy_repeated(Blueprint *blueprint, Piece *copy, const Piece *original)
{
    copy->node = original->node;
    copy->children = original->kind == PIECE_POINTER ? original->children : copy->children;
    for (size_t i = 0; original->kind == PIECE_RECORD && i < original->children.count; i++)
        copy_repeated(blueprint, field_piece(blueprint, copy, original->children.items[i]->name),
                      original->children.items[i]);
}

static void add_slots(Blueprint *blueprint, Piece *piece, int32_t element)
{
    if (piece->same_as)
        copy_repeated(blueprint, piece, piece->same_as);
    for (size_t i = 0; piece->kind != PIECE_POINTER && i < piece->children.count; i++)
        add_slots(blueprint, piece->children.items[i], element);
    bool repeats = piece->children.count > 0 && piece->children.count < piece->capacity;
    if (piece->kind == PIECE_RECORD || piece->kind == PIECE_ZERO ||
        (piece->kind == PIECE_ARRAY && !repeats))
        return;
    cop_fuzz_slot slot = {
        .kind = (int32_t)slot_kind(piece), .element = element, .source = piece->node};
    if (piece->kind == PIECE_POINTER)
        slot.target = block_number(blueprint, piece->children.items[0]);
    PUSH(blueprint->arena, blueprint->slots, slot);
    PUSH(blueprint->arena, blueprint->of_slots, piece);
}

static int32_t count_of(Blueprint *blueprint, const Piece *block)
{
    if (block->count != NO_NODE || block->block_kind == COP_FUZZ_UNMADE)
        return block->count != NO_NODE ? block->count : 0;
    return constant_node(blueprint, is_row_of_numbers(block) ? GENEROUS_COUNT
                                                             : (int64_t)block->children.count);
}

static void add_block(Blueprint *blueprint, Piece *block)
{
    bool is_root = block == blueprint->root;
    size_t first_slot = blueprint->slots.count;
    EACH (child, block->children)
        add_slots(blueprint, *child, is_root ? 0 : (int32_t)(*child)->index);
    cop_fuzz_block row = {.kind = (int32_t)block->block_kind,
                          .is_data = block->holds == HOLDS_DATA || block->holds == HOLDS_LIST,
                          .distinct = is_root ? 1 : (int32_t)block->children.count,
                          .count = is_root ? 1 : count_of(blueprint, block),
                          .format = block->format,
                          .first_slot = (int32_t)first_slot,
                          .slot_count = (int32_t)(blueprint->slots.count - first_slot),
                          .is_plain = true,
                          .size = !is_root && block->format == 0};
    PUSH(blueprint->arena, blueprint->blocks, row);
}

void seal(Blueprint *blueprint)
{
    complete(&(Sealer){blueprint, 0}, blueprint->root, NULL);
    note_liveness(blueprint, blueprint->root, 1);
    PUSH(blueprint->arena, blueprint->of_blocks, blueprint->root);
    for (size_t i = 0; i < blueprint->of_blocks.count; i++)
        add_block(blueprint, blueprint->of_blocks.items[i]);
    blueprint->is_sealed = true;
}
