/* The tree of an op's arguments, which grows as its pieces are asked for. */
#include "fuzz/plan/blueprint.h"

/* Of an array of structs or pointers, so many can be told apart. */
enum { MOST_ELEMENTS = 16 };

static const Type BYTE = {
    .category = TYPE_INTEGER, .spelling = "unsigned char", .canonical = "unsigned char", .bits = 8};

static bool is_record(const Type *type)
{
    return type->category == TYPE_STRUCT || type->category == TYPE_UNION;
}

static PieceKind kind_for(const Type *type)
{
    if (type->is_array)
        return type->array_size > 0 ? PIECE_ARRAY : PIECE_ZERO;
    if (type->category == TYPE_POINTER)
        return PIECE_POINTER;
    if (is_record(type))
        return PIECE_RECORD;
    return type->bits > 0 || is_real_type(type) ? PIECE_NUMBER : PIECE_ZERO;
}

static Piece *new_child(Blueprint *blueprint, Piece *parent, PieceKind kind, const Type *type,
                        const Symbolic *address)
{
    Piece *piece = NEW(blueprint->arena, Piece);
    *piece = (Piece){.kind = kind,
                     .type = type,
                     .parent = parent,
                     .address = address,
                     .subject = parent->subject,
                     .node = NO_NODE,
                     .count = NO_NODE,
                     .block_kind = COP_FUZZ_GENEROUS};
    PUSH(blueprint->arena, parent->children, piece);
    return piece;
}

Piece *new_piece(Blueprint *blueprint, Piece *parent, const Type *type, const Symbolic *address)
{
    PieceKind kind = kind_for(type);
    Piece *piece =
        new_child(blueprint, parent, kind, kind == PIECE_ARRAY ? type->target : type, address);
    piece->capacity = type->array_size;
    if (kind == PIECE_RECORD)
        takes_maker(blueprint, piece);
    return piece;
}

bool takes_maker(Blueprint *blueprint, Piece *piece)
{
    const char *type = blueprint->makers->count > 0
                           ? type_plain_name(blueprint->arena, piece->type->canonical)
                           : NULL;
    EACH (maker, *blueprint->makers) {
        if (!piece->maker && piece->children.count == 0 && equal(maker->type, type)) {
            piece->kind = PIECE_MADE;
            piece->maker = maker;
        }
    }
    return piece->maker != NULL;
}

/* A tensor's original shape and format are given the same as its present ones. */
static const char *field_repeated_by(const Blueprint *blueprint, const Piece *record,
                                     const char *name)
{
    bool is_ours = class_of(blueprint->unit, record->type) == CLASS_TENSOR;
    return is_ours && starts_with(name, "ori_") ? name + sizeof "ori_" - 1 : NULL;
}

Piece *field_piece(Blueprint *blueprint, Piece *record, const char *name)
{
    if (!record || record->kind != PIECE_RECORD)
        return NULL;
    const char *original = field_repeated_by(blueprint, record, name);
    Piece *same = original ? field_piece(blueprint, record, original) : NULL;
    EACH (child, record->children) {
        if (equal((*child)->name, name))
            return same ? same : *child;
    }
    const Field *field = field_named(blueprint->unit, record->type, name);
    if (!field || blueprint->is_sealed)
        return NULL;
    Piece *piece = new_piece(blueprint, record, field->type,
                             symbolic_field(blueprint->algebra, record->address, name));
    piece->name = field->name;
    piece->is_bit_field = field->is_bit_field;
    piece->same_as = same;
    return same ? same : piece;
}

/* Of a union, one member is filled in: the first, unless a formula has asked for another. What
 * has a reserved name, as the insides of a mutex have, stays zeroed. */
void add_fields(Blueprint *blueprint, Piece *record, const Type *type)
{
    Fields fields = blueprint->unit->reader->fields(blueprint->unit, type);
    if (type->category == TYPE_UNION) {
        EACH (child, record->children) {
            if (field_named(blueprint->unit, type, (*child)->name))
                return;
        }
        fields.count = fields.count > 0;
    }
    EACH (field, fields) {
        if (starts_with(field->name, "__"))
            continue;
        if (*field->name)
            field_piece(blueprint, record, field->name);
        else
            add_fields(blueprint, record, field->type);
    }
}

bool is_row_of_numbers(const Piece *array)
{
    return (array->kind == PIECE_ARRAY || array->kind == PIECE_BLOCK) &&
           kind_for(array->type) == PIECE_NUMBER;
}

Piece *element_piece(Blueprint *blueprint, Piece *array, size_t index)
{
    if (!array || (array->kind != PIECE_ARRAY && array->kind != PIECE_BLOCK) ||
        array->block_kind == COP_FUZZ_UNMADE || array->block_kind == COP_FUZZ_UNTYPED ||
        (array->kind == PIECE_ARRAY && index >= array->capacity))
        return NULL;
    size_t wanted = index + 1;
    if (is_row_of_numbers(array)) {
        index %= DISTINCT_ELEMENTS;
        wanted = array->kind == PIECE_ARRAY && array->capacity < DISTINCT_ELEMENTS
                     ? array->capacity
                     : DISTINCT_ELEMENTS;
    }
    Algebra *algebra = blueprint->algebra;
    for (size_t i = array->children.count;
         i < wanted && wanted <= MOST_ELEMENTS && !blueprint->is_sealed; i++) {
        Piece *element = new_piece(blueprint, array, array->type,
                                   symbolic_index(algebra, array->address,
                                                  symbolic_constant(algebra, (int64_t)i),
                                                  stride_of(array->type)));
        element->index = i;
        element->is_optional = array->holds == HOLDS_LIST && element->subject != NO_SUBJECT &&
                               subject_at(blueprint->contract, element->subject)->is_nullable;
    }
    return index < array->children.count ? array->children.items[index] : NULL;
}

/* Those of the C and C++ libraries have insides that are not the caller's to fill in. */
static bool can_be_made(const Type *type)
{
    const char *tag = type_tag(type);
    return !type->is_incomplete && type->category != TYPE_FUNCTION &&
           !(type->is_array && type->array_size == 0) &&
           !(is_record(type) && (starts_with(tag, "std::") || starts_with(tag, "_IO_")));
}

Piece *elements_of(Blueprint *blueprint, Piece *pointer, const Type *element)
{
    if (!pointer || pointer->kind != PIECE_POINTER)
        return pointer && pointer->kind == PIECE_ARRAY ? pointer : NULL;
    if (pointer->children.count > 0 || blueprint->is_sealed)
        return pointer->children.count > 0 ? pointer->children.items[0] : NULL;
    const Type *type = pointer->type->target;
    if (!element &&
        (takes_maker(blueprint, pointer) || (type->category == TYPE_CHAR && type->is_const)))
        return NULL;
    bool is_void = type->category == TYPE_VOID;
    if (is_void && !element && pointer->name)
        element = cast_of(blueprint, pointer->name);
    type = !is_void ? type : element && element->category != TYPE_VOID ? element : &BYTE;
    const Symbolic *value =
        pointer->parent == blueprint->root
            ? pointer->address
            : symbolic_load(blueprint->algebra, pointer->address, SCALAR_POINTER);
    Piece *block = new_child(blueprint, pointer, PIECE_BLOCK, type, value);
    block->is_cast = is_void;
    block->block_kind = !can_be_made(type)    ? COP_FUZZ_UNMADE
                        : is_void && !element ? COP_FUZZ_UNTYPED
                                              : COP_FUZZ_GENEROUS;
    return block;
}

static Piece *first_element(Blueprint *blueprint, Piece *piece)
{
    return piece && piece->kind == PIECE_ARRAY ? element_piece(blueprint, piece, 0) : piece;
}

static Piece *indexed_piece(Blueprint *blueprint, const Symbolic *address)
{
    Piece *first = first_element(blueprint, piece_at(blueprint, address->left));
    if (!first || first->name || address->right->kind != SYMBOLIC_CONSTANT)
        return NULL;
    int64_t index = (int64_t)first->index + address->right->number;
    return index < 0 ? NULL : element_piece(blueprint, first->parent, (size_t)index);
}

Piece *piece_at(Blueprint *blueprint, const Symbolic *address)
{
    if (address->kind == SYMBOLIC_FIELD)
        return field_piece(blueprint, first_element(blueprint, piece_at(blueprint, address->left)),
                           address->name);
    if (address->kind == SYMBOLIC_INDEX)
        return indexed_piece(blueprint, address);
    Piece *holder = piece_with(blueprint, address);
    return holder && holder->kind == PIECE_RECORD
               ? holder
               : element_piece(blueprint, elements_of(blueprint, holder, NULL), 0);
}

Piece *piece_with(Blueprint *blueprint, const Symbolic *value)
{
    if (!value)
        return NULL;
    switch (value->kind) {
    case SYMBOLIC_PARAM: return blueprint->root->children.items[value->number];
    case SYMBOLIC_LOAD: return first_element(blueprint, piece_at(blueprint, value->left));
    case SYMBOLIC_FIELD:
    case SYMBOLIC_INDEX: return piece_at(blueprint, value);
    default: return NULL;
    }
}

const Piece *block_around(const Piece *piece)
{
    while (piece && piece->kind != PIECE_BLOCK)
        piece = piece->parent;
    return piece;
}
