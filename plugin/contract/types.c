#include "contract/types.h"

#include <string.h>

static const struct {
    const char *tag;
    Sort sort;
} OUR_TYPES[] = {
    {"cop_dtype", SORT_DTYPE},
    {"cop_format", SORT_OTHER},
    {"cop_tensor", SORT_TENSOR},
    {"cop_int_list", SORT_INT_LIST},
    {"cop_float_list", SORT_FLOAT_LIST},
    {"cop_bool_list", SORT_BOOL_LIST},
    {"cop_int_list_list", SORT_INT_LIST_LIST},
    {"cop_tensor_list", SORT_TENSOR_LIST},
};

/* The first row that matches a parameter says how it is checked. Outputs take the inputs' rows. */
static const struct {
    Family family;
    bool is_dynamic, has_length;
    Sort sort;
    unsigned pointers;
    const char *form;
} FORMS[] = {
    {FAMILY_INPUT, false, false, SORT_TENSOR, 1, "tensor"},
    {FAMILY_INPUT, false, false, SORT_OWN_TENSOR, 1, "tensor_pointer"},
    {FAMILY_INPUT, false, false, SORT_OWN_TENSOR, 0, "handle"},
    {FAMILY_INPUT, true, false, SORT_TENSOR_LIST, 0, "tensor_list"},
    {FAMILY_INPUT, true, false, SORT_TENSOR_LIST, 1, "tensor_list_pointer"},
    {FAMILY_INPUT, true, true, SORT_TENSOR, 1, "tensor"},
    {FAMILY_INPUT, true, true, SORT_TENSOR, 2, "tensor_pointer"},
    {FAMILY_INPUT, true, true, SORT_OWN_TENSOR, 1, "tensor"},
    {FAMILY_INPUT, true, true, SORT_OWN_TENSOR, 2, "tensor_pointer"},
    {FAMILY_INT, false, false, SORT_INTEGER, 0, "integer"},
    {FAMILY_INT, false, false, SORT_INTEGER, 1, "integer_pointer"},
    {FAMILY_FLOAT, false, false, SORT_REAL, 0, "real"},
    {FAMILY_FLOAT, false, false, SORT_REAL, 1, "real_pointer"},
    {FAMILY_BOOL, false, false, SORT_BOOL, 0, "value"},
    {FAMILY_BOOL, false, false, SORT_BOOL, 1, "pointer"},
    {FAMILY_STR, false, false, SORT_CHAR, 1, "pointer"},
    {FAMILY_TYPE, false, false, SORT_CHAR, 1, "type_name"},
    {FAMILY_TYPE, false, false, SORT_DTYPE, 0, "dtype"},
    {FAMILY_TYPE, false, false, SORT_DTYPE, 1, "dtype_pointer"},
    {FAMILY_LIST_INT, false, false, SORT_INT_LIST, 0, "int_list"},
    {FAMILY_LIST_INT, false, false, SORT_INT_LIST, 1, "int_list_pointer"},
    {FAMILY_LIST_INT, false, false, SORT_INTEGER, 1, "pointer"},
    {FAMILY_LIST_INT, false, true, SORT_INTEGER, 1, "integer"},
    {FAMILY_LIST_FLOAT, false, false, SORT_FLOAT_LIST, 0, "float_list"},
    {FAMILY_LIST_FLOAT, false, false, SORT_FLOAT_LIST, 1, "float_list_pointer"},
    {FAMILY_LIST_FLOAT, false, false, SORT_REAL, 1, "pointer"},
    {FAMILY_LIST_FLOAT, false, true, SORT_REAL, 1, "real"},
    {FAMILY_LIST_BOOL, false, false, SORT_BOOL_LIST, 0, "bool_list"},
    {FAMILY_LIST_BOOL, false, false, SORT_BOOL_LIST, 1, "bool_list_pointer"},
    {FAMILY_LIST_BOOL, false, false, SORT_BOOL, 1, "pointer"},
    {FAMILY_LIST_BOOL, false, true, SORT_BOOL, 1, "value"},
    {FAMILY_LIST_LIST_INT, false, false, SORT_INT_LIST_LIST, 0, "int_list_list"},
    {FAMILY_LIST_LIST_INT, false, false, SORT_INT_LIST_LIST, 1, "int_list_list_pointer"},
    {FAMILY_LIST_LIST_INT, false, true, SORT_INT_LIST, 1, "int_list"},
    {FAMILY_KERNEL_NAME, false, false, SORT_CHAR, 1, "identifier"},
};

/* A canonical spelling without the words before its name. */
static const char *tag_of(const Type *type)
{
    static const char *const WORDS[] = {"const ", "volatile ", "struct ", "union ", "enum "};
    const char *tag = type->canonical;
    for (size_t i = 0; i < COUNT(WORDS); i++) {
        if (starts_with(tag, WORDS[i]))
            tag += strlen(WORDS[i]);
    }
    return tag;
}

static bool same_type(const Type *a, const Type *b)
{
    while (a->category == TYPE_POINTER && b->category == TYPE_POINTER) {
        a = a->target;
        b = b->target;
    }
    return a->category == b->category && equal(tag_of(a), tag_of(b));
}

const TensorType *own_tensor_type(const Unit *unit, const Type *type)
{
    EACH (own, unit->tensor_types) {
        if (same_type(own->type, type))
            return own;
    }
    return NULL;
}

Sort sort_of(const Unit *unit, const Type *type)
{
    if (type->category == TYPE_STRUCT || type->category == TYPE_ENUM) {
        const char *tag = tag_of(type);
        for (size_t i = 0; i < COUNT(OUR_TYPES); i++) {
            if (equal(tag, OUR_TYPES[i].tag))
                return OUR_TYPES[i].sort;
        }
    }
    switch (type->category) {
    case TYPE_INTEGER:
    case TYPE_ENUM: return SORT_INTEGER;
    case TYPE_REAL: return SORT_REAL;
    case TYPE_BOOL: return SORT_BOOL;
    case TYPE_CHAR: return SORT_CHAR;
    default: return own_tensor_type(unit, type) ? SORT_OWN_TENSOR : SORT_OTHER;
    }
}

/* The type behind so many pointers, or NULL. Only the parameter itself may be an array. */
static const Type *behind(const Type *type, unsigned pointers)
{
    for (unsigned i = 0; type && i < pointers; i++)
        type = type->category == TYPE_POINTER && (i == 0 || !type->is_array) ? type->target : NULL;
    return type;
}

static Fit fit_pointer(const Type *type)
{
    const Type *target = type->category == TYPE_FUNCTION ? type : behind(type, 1);
    if (!target)
        return (Fit){0};
    return (Fit){target->category == TYPE_FUNCTION ? "function" : "pointer", SORT_OTHER, 1, target,
                 NULL};
}

static Fit fit_own_tensor(const Unit *unit, Fit fit, bool has_length)
{
    const TensorType *own = own_tensor_type(unit, fit.element);
    bool is_handle = fit.element->category == TYPE_POINTER;
    if (!own || (fit.pointers == 0 && !is_handle))
        return (Fit){0};
    if (is_handle && has_length && fit.pointers == 1)
        fit.form = "handle";
    fit.view = own->view;
    return fit;
}

Fit fit_of(const Unit *unit, const Kind *kind, bool has_length, const Type *type)
{
    if (kind->family == FAMILY_UNCHECKED && !has_length)
        return (Fit){"value", SORT_OTHER, 0, type, NULL};
    if (kind->family == FAMILY_POINTER && !has_length)
        return fit_pointer(type);

    Family family = kind_is_tensor(kind) ? FAMILY_INPUT : kind->family;
    for (size_t i = 0; i < COUNT(FORMS); i++) {
        if (FORMS[i].family != family || FORMS[i].has_length != has_length ||
            FORMS[i].is_dynamic != (kind->presence == PRESENCE_DYNAMIC))
            continue;
        Fit fit = {FORMS[i].form, FORMS[i].sort, FORMS[i].pointers, behind(type, FORMS[i].pointers),
                   NULL};
        if (!fit.element)
            continue;
        if (fit.sort == SORT_OWN_TENSOR)
            fit = fit_own_tensor(unit, fit, has_length);
        else if (fit.sort != sort_of(unit, fit.element))
            continue;
        if (fit.sort == SORT_INTEGER && fit.pointers == 0 && type->bits > 64)
            fit.form = "int128";
        if (fit.form)
            return fit;
    }
    return (Fit){0};
}

bool fits_somehow(const Unit *unit, const Kind *kind, const Type *type)
{
    return fit_of(unit, kind, false, type).form || fit_of(unit, kind, true, type).form;
}

bool type_holds_tensors(const Unit *unit, const Type *type)
{
    return fits_somehow(unit, kind_of(FAMILY_INPUT, PRESENCE_REQUIRED), type) ||
           fits_somehow(unit, kind_of(FAMILY_INPUT, PRESENCE_DYNAMIC), type);
}

bool type_has_const_tensors(const Unit *unit, const Type *type)
{
    if (type->category != TYPE_POINTER)
        return false;
    while (type->category == TYPE_POINTER)
        type = type->target;
    return type->is_const && sort_of(unit, type) != SORT_TENSOR_LIST;
}

bool find_inverted_constness(Unit *unit, const Op *op, size_t *input, size_t *output)
{
    const Signature *signature = signature_of(unit, op->annotation->function);
    size_t count = signature->params.count;
    *input = *output = count;
    for (size_t i = count; i-- > 0;) {
        const Kind *kind = op->annotation->entries.items[i].kind;
        const Type *type = signature->params.items[i].type;
        bool is_const = type_has_const_tensors(unit, type);
        if (kind->family == FAMILY_OUTPUT && is_const)
            *output = i;
        /* `T **` cannot be made const without casts in every caller. */
        if (kind->family == FAMILY_INPUT && !is_const && kind->presence != PRESENCE_DYNAMIC)
            *input = i;
    }
    return *input < count && *output < count;
}

bool type_is_integer(const Type *type)
{
    return type->category == TYPE_INTEGER || type->category == TYPE_ENUM ||
           type->category == TYPE_CHAR;
}

const char *type_plain_name(Arena *arena, const char *spelling)
{
    Strings words = {0};
    Lexer lexer = lexer_of(spelling);
    for (Token token = lexer_next(&lexer); token.kind != TOKEN_END; token = lexer_next(&lexer)) {
        const char *word = token_string(arena, token);
        bool is_implied =
            equal(word, "int") && words.count > 0 && is_one_of(LAST(words), "unsigned short long");
        if (!is_implied && !is_one_of(word, "const volatile restrict struct union enum class"))
            PUSH(arena, words, equal(word, "_Bool") ? "bool" : word);
    }
    return join_strings(arena, &words, " ");
}

const Type *type_of_field(Unit *unit, const Type *record, const char *name)
{
    if (record->category != TYPE_STRUCT && record->category != TYPE_UNION)
        return NULL;
    Fields fields = unit->reader->fields(unit, record);
    EACH (field, fields) {
        if (equal(field->name, name))
            return field->type;
        const Type *inner = *field->name ? NULL : type_of_field(unit, field->type, name);
        if (inner)
            return inner;
    }
    return NULL;
}
