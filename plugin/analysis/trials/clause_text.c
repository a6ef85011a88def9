#include "analysis/trials/clause_text.h"

#include <inttypes.h>

#include "analysis/trials/formula_values.h"

#define SPELL(...) format_string(writer->assumptions->unit->arena, __VA_ARGS__)

typedef struct {
    const Assumptions *assumptions;
    Memory *memory; /* NULL for a message */
} Writer;

/* The type is the declared one. It is NULL behind a cast, and for what is computed. */
typedef struct {
    const char *text;
    const Type *type;
} Spelt;

static Spelt spelt(const Writer *writer, const Symbolic *value);

static const char *spelt_item(const Writer *writer, const char *list, const Symbolic *index)
{
    const char *text = index ? spelt(writer, index).text : NULL;
    return text ? SPELL("%s[%s]", list, text) : NULL;
}

static const char *spelt_of_tensor(const Writer *writer, const ParamContract *subject,
                                   const char *name, const Symbolic *tensor, const Symbolic *value)
{
    Unit *unit = writer->assumptions->unit;
    Layout layout = layout_at(unit, tensor_type_of(unit, subject), tensor);
    return layout.rank == value
               ? SPELL("%s.rank", name)
               : spelt_item(writer, SPELL("%s.shape", name),
                            axis_at(writer->assumptions->algebra, &layout, value->left));
}

/* A subject; or its size, its rank, a dim or an element; or those of its first few tensors. */
static Spelt spelt_by_name(const Writer *writer, size_t index, const Symbolic *value)
{
    enum { MOST_NAMED_TENSORS = 4 };
    Algebra *algebra = writer->assumptions->algebra;
    const ParamContract *subject = subject_at(writer->assumptions->contract, index);
    const AssumedSubject *assumed = &writer->assumptions->subjects[index];
    if (assumed->value == value)
        return (Spelt){subject->name, subject->type};
    const char *text = NULL;
    if (value->kind != SYMBOLIC_LOAD || !assumed->value ||
        !(value->root == assumed->value->root || subject->at))
        return (Spelt){0};
    if (!subject->fit.is_counted && assumed->list.size == value)
        text = SPELL("%s.size", subject->name);
    else if (holds_tensors(subject) && subject->kind->presence != PRESENCE_DYNAMIC)
        text = spelt_of_tensor(writer, subject, subject->name, assumed->value, value);
    else if (assumed->list.size && writer->memory && !holds_tensors(subject))
        text = value->type.bits == assumed->list.element->bits
                   ? spelt_item(writer, subject->name,
                                index_in(algebra, assumed->list.address, value->left))
                   : NULL;
    for (int64_t i = 0; !text && writer->memory && assumed->list.size && holds_tensors(subject) &&
                        i < MOST_NAMED_TENSORS;
         i++)
        text = spelt_of_tensor(writer, subject, SPELL("%s[%d]", subject->name, (int)i),
                               item_formula(algebra, &assumed->list, symbolic_constant(algebra, i)),
                               value);
    return (Spelt){text, NULL};
}

static const Object *object_at(const Writer *writer, const Symbolic *address)
{
    return writer->memory ? formula_value(&(Reading){.memory = writer->memory}, address).object
                          : NULL;
}

static Spelt spelt_place(const Writer *writer, const Symbolic *address);

static Spelt spelt_field(const Writer *writer, const Symbolic *address)
{
    Unit *unit = writer->assumptions->unit;
    const Symbolic *owner = address->left;
    bool is_pointer = base_of(owner) == owner && owner->type.category == TYPE_POINTER;
    Spelt start = base_of(owner) == owner ? spelt(writer, owner) : spelt_place(writer, owner);
    const Object *object = object_at(writer, address);
    if (!start.text || (writer->memory && !object))
        return (Spelt){0};
    const Type *record = start.type && is_pointer ? start.type->target : start.type;
    bool is_cast = is_pointer && object && object->owner &&
                   !(record && equal(without_const(record->canonical), object->owner));
    bool has_fields =
        !is_cast && record && (record->category == TYPE_STRUCT || record->category == TYPE_UNION);
    const Field *field = has_fields ? field_named(unit, record, address->name) : NULL;
    const char *text = is_cast ? SPELL("((const %s *)%s)", object->owner, start.text) : start.text;
    return (Spelt){SPELL("%s%s%s", text, is_pointer ? "->" : ".", address->name),
                   field ? field->type : NULL};
}

/* A clause reads no tensor's data. Nothing checks an index into a plain array, or says that a
 * pointer has more than one element behind it. */
static Spelt spelt_element(const Writer *writer, const Symbolic *array, const Symbolic *index)
{
    Spelt start = base_of(array) == array ? spelt(writer, array) : spelt_place(writer, array);
    const Object *object = object_at(writer, array);
    bool is_unsafe = writer->memory &&
                     (!object || object->is_data || (index && index->kind != SYMBOLIC_CONSTANT));
    is_unsafe |= writer->memory && index && base_of(array) == array && object && !object->region;
    if (!start.text || is_unsafe)
        return (Spelt){0};
    return (Spelt){index ? spelt_item(writer, start.text, index) : SPELL("%s[0]", start.text),
                   start.type ? start.type->target : NULL};
}

static Spelt spelt_place(const Writer *writer, const Symbolic *address)
{
    if (address->kind == SYMBOLIC_FIELD)
        return spelt_field(writer, address);
    return address->kind == SYMBOLIC_INDEX ? spelt_element(writer, address->left, address->right)
                                           : spelt_element(writer, address, NULL);
}

static Spelt spelt_load(const Writer *writer, const Symbolic *load)
{
    Spelt place = spelt_place(writer, load->left);
    if (place.type && place.type->is_array)
        return (Spelt){SPELL("%s[0]", place.text), place.type->target};
    bool is_other_type = place.type && load->type.category != TYPE_POINTER &&
                         load->left->kind != SYMBOLIC_FIELD && place.type->bits != load->type.bits;
    return writer->memory && is_other_type ? (Spelt){0} : place;
}

static const char *spelt_operand(const Writer *writer, const Symbolic *value, Operator outer,
                                 bool is_left)
{
    const char *text = spelt(writer, value).text;
    value = without_conversions(value);
    int difference = operator_precedence(value->op) - operator_precedence(outer);
    bool is_bare = value->kind != SYMBOLIC_OPERATION ||
                   (writer->memory && value->op <= OPERATOR_SUBTRACT &&
                    outer <= OPERATOR_SUBTRACT && (difference > 0 || (difference == 0 && is_left)));
    return text && !is_bare ? SPELL("(%s)", text) : text;
}

static Spelt spelt(const Writer *writer, const Symbolic *value)
{
    const Contract *contract = writer->assumptions->contract;
    for (size_t i = 0; i < subject_count(contract); i++) {
        Spelt named = *subject_at(contract, i)->name ? spelt_by_name(writer, i, value) : (Spelt){0};
        if (named.text)
            return named;
    }
    if (value->latest)
        return (Spelt){0};
    switch (value->kind) {
    case SYMBOLIC_CONSTANT: return (Spelt){SPELL("%" PRId64, value->number), NULL};
    case SYMBOLIC_CONVERSION: return spelt(writer, value->left);
    case SYMBOLIC_LOAD: return spelt_load(writer, value);
    case SYMBOLIC_OPERATION: {
        const char *left = spelt_operand(writer, value->left, value->op, true),
                   *right = spelt_operand(writer, value->right, value->op, false);
        return (Spelt){
            left && right ? SPELL("%s %s %s", left, operator_text(value->op), right) : NULL, NULL};
    }
    default: return (Spelt){0};
    }
}

const char *formula_in_words(const Assumptions *assumptions, const Symbolic *formula)
{
    return spelt(&(Writer){assumptions, NULL}, formula).text;
}

const char *formula_as_clause(Memory *memory, const Symbolic *formula)
{
    return spelt(&(Writer){memory->assumptions, memory}, formula).text;
}
