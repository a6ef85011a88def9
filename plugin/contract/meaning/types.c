#include "contract/meaning/types.h"

static const struct {
    const char *tag;
    TypeClass type_class;
} OUR_TYPES[] = {
    {"cop_dtype", CLASS_DTYPE},
    {"cop_format", CLASS_OTHER},
    {"cop_tensor", CLASS_TENSOR},
    {"cop_int_list", CLASS_INT_LIST},
    {"cop_float_list", CLASS_FLOAT_LIST},
    {"cop_bool_list", CLASS_BOOL_LIST},
    {"cop_int_list_list", CLASS_INT_LIST_LIST},
    {"cop_tensor_list", CLASS_TENSOR_LIST},
};

/* The first row that matches a parameter says how it is checked. Outputs take the inputs' rows. */
static const struct {
    Family family;
    bool is_dynamic, has_length;
    TypeClass type_class;
    unsigned pointers;
    Form form;
} ROWS[] = {
    {FAMILY_INPUT, false, false, CLASS_TENSOR, 1, FORM_TENSOR},
    {FAMILY_INPUT, false, false, CLASS_OWN_TENSOR, 1, FORM_TENSOR_POINTER},
    {FAMILY_INPUT, false, false, CLASS_OWN_TENSOR, 0, FORM_HANDLE},
    {FAMILY_INPUT, false, false, CLASS_TENSOR, 0, FORM_VALUE},
    {FAMILY_INPUT, true, false, CLASS_TENSOR_LIST, 0, FORM_TENSOR_LIST},
    {FAMILY_INPUT, true, false, CLASS_TENSOR_LIST, 1, FORM_TENSOR_LIST_POINTER},
    {FAMILY_INPUT, true, true, CLASS_TENSOR, 1, FORM_TENSOR},
    {FAMILY_INPUT, true, true, CLASS_TENSOR, 2, FORM_TENSOR_POINTER},
    {FAMILY_INPUT, true, true, CLASS_OWN_TENSOR, 1, FORM_TENSOR},
    {FAMILY_INPUT, true, true, CLASS_OWN_TENSOR, 2, FORM_TENSOR_POINTER},
    {FAMILY_INT, false, false, CLASS_INTEGER, 0, FORM_INTEGER},
    {FAMILY_INT, false, false, CLASS_INTEGER, 1, FORM_INTEGER_POINTER},
    {FAMILY_FLOAT, false, false, CLASS_REAL, 0, FORM_REAL},
    {FAMILY_FLOAT, false, false, CLASS_REAL, 1, FORM_REAL_POINTER},
    {FAMILY_BOOL, false, false, CLASS_BOOL, 0, FORM_VALUE},
    {FAMILY_BOOL, false, false, CLASS_BOOL, 1, FORM_POINTER},
    {FAMILY_STR, false, false, CLASS_CHAR, 1, FORM_POINTER},
    {FAMILY_TYPE, false, false, CLASS_CHAR, 1, FORM_TYPE_NAME},
    {FAMILY_TYPE, false, false, CLASS_DTYPE, 0, FORM_DTYPE},
    {FAMILY_TYPE, false, false, CLASS_DTYPE, 1, FORM_DTYPE_POINTER},
    {FAMILY_LIST_INT, false, false, CLASS_INT_LIST, 0, FORM_INT_LIST},
    {FAMILY_LIST_INT, false, false, CLASS_INT_LIST, 1, FORM_INT_LIST_POINTER},
    {FAMILY_LIST_INT, false, false, CLASS_INTEGER, 1, FORM_POINTER},
    {FAMILY_LIST_INT, false, true, CLASS_INTEGER, 1, FORM_INTEGER},
    {FAMILY_LIST_FLOAT, false, false, CLASS_FLOAT_LIST, 0, FORM_FLOAT_LIST},
    {FAMILY_LIST_FLOAT, false, false, CLASS_FLOAT_LIST, 1, FORM_FLOAT_LIST_POINTER},
    {FAMILY_LIST_FLOAT, false, false, CLASS_REAL, 1, FORM_POINTER},
    {FAMILY_LIST_FLOAT, false, true, CLASS_REAL, 1, FORM_REAL},
    {FAMILY_LIST_BOOL, false, false, CLASS_BOOL_LIST, 0, FORM_BOOL_LIST},
    {FAMILY_LIST_BOOL, false, false, CLASS_BOOL_LIST, 1, FORM_BOOL_LIST_POINTER},
    {FAMILY_LIST_BOOL, false, false, CLASS_BOOL, 1, FORM_POINTER},
    {FAMILY_LIST_BOOL, false, true, CLASS_BOOL, 1, FORM_VALUE},
    {FAMILY_LIST_LIST_INT, false, false, CLASS_INT_LIST_LIST, 0, FORM_INT_LIST_LIST},
    {FAMILY_LIST_LIST_INT, false, false, CLASS_INT_LIST_LIST, 1, FORM_INT_LIST_LIST_POINTER},
    {FAMILY_LIST_LIST_INT, false, true, CLASS_INT_LIST, 1, FORM_INT_LIST},
    {FAMILY_KERNEL_NAME, false, false, CLASS_CHAR, 1, FORM_IDENTIFIER},
};

const char *form_name(Form form)
{
#define FORM_SPELLING(name, spelling) [FORM_##name] = #spelling,
    static const char *const NAMES[] = {FORMS(FORM_SPELLING)};
    return NAMES[form];
}

const TensorType *own_tensor_type(const Unit *unit, const Type *type)
{
    EACH (own, unit->tensor_types) {
        if (types_are_alike(own->type, type))
            return own;
    }
    return NULL;
}

TypeClass class_of(const Unit *unit, const Type *type)
{
    if (type->category == TYPE_STRUCT || type->category == TYPE_ENUM) {
        const char *tag = type_tag(type);
        for (size_t i = 0; i < COUNT(OUR_TYPES); i++) {
            if (equal(tag, OUR_TYPES[i].tag))
                return OUR_TYPES[i].type_class;
        }
    }
    switch (type->category) {
    case TYPE_INTEGER:
    case TYPE_ENUM: return CLASS_INTEGER;
    case TYPE_REAL: return CLASS_REAL;
    case TYPE_BOOL: return CLASS_BOOL;
    case TYPE_CHAR: return CLASS_CHAR;
    default: return own_tensor_type(unit, type) ? CLASS_OWN_TENSOR : CLASS_OTHER;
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
    return (Fit){.form = target->category == TYPE_FUNCTION ? FORM_FUNCTION : FORM_POINTER,
                 .pointers = 1,
                 .element = target};
}

/* Its elements have no checks of their own, so that a guard need not read them. */
static Fit fit_buffer(const Type *type)
{
    const Type *element = behind(type, 1);
    if (!element || !(type_is_arithmetic(element) || element->category == TYPE_VOID))
        return (Fit){0};
    return (Fit){.form = FORM_VALUE,
                 .pointers = 1,
                 .element = element,
                 .is_counted = true,
                 .is_buffer = true};
}

static Fit fit_own_tensor(const Unit *unit, Fit fit, bool has_length)
{
    const TensorType *own = own_tensor_type(unit, fit.element);
    bool is_handle = fit.element->category == TYPE_POINTER;
    if (!own)
        return (Fit){0};
    if (fit.pointers == 0 && !is_handle)
        fit.form = FORM_VALUE;
    if (is_handle && has_length && fit.pointers == 1)
        fit.form = FORM_HANDLE;
    return fit;
}

bool is_tensor_reference(Fit fit)
{
    return fit.form == FORM_VALUE &&
           (fit.type_class == CLASS_TENSOR || fit.type_class == CLASS_OWN_TENSOR);
}

Fit fit_of(const Unit *unit, const Kind *kind, bool has_length, const Type *type)
{
    if (kind->family == FAMILY_UNCHECKED && !has_length)
        return (Fit){.form = FORM_VALUE, .element = type};
    if (kind->family == FAMILY_POINTER)
        return has_length ? fit_buffer(type) : fit_pointer(type);
    if (kind_is_tensor(kind) && kind->presence != PRESENCE_DYNAMIC && has_length)
        return fit_buffer(type);

    Family family = kind_is_tensor(kind) ? FAMILY_INPUT : kind->family;
    for (size_t i = 0; i < COUNT(ROWS); i++) {
        if (ROWS[i].family != family || ROWS[i].has_length != has_length ||
            ROWS[i].is_dynamic != (kind->presence == PRESENCE_DYNAMIC))
            continue;
        Fit fit = {ROWS[i].form,     ROWS[i].type_class,
                   ROWS[i].pointers, behind(type, ROWS[i].pointers),
                   has_length,       false};
        if (!fit.element)
            continue;
        if (fit.type_class == CLASS_OWN_TENSOR)
            fit = fit_own_tensor(unit, fit, has_length);
        else if (fit.type_class != class_of(unit, fit.element))
            continue;
        if (fit.type_class == CLASS_INTEGER && fit.pointers == 0 && type->bits > 64)
            fit.form = FORM_INT128;
        bool can_refer = unit->is_cxx && kind->presence == PRESENCE_REQUIRED;
        if (fit.form && (can_refer || !is_tensor_reference(fit)))
            return fit;
    }
    return (Fit){0};
}

bool class_is_list(TypeClass type_class)
{
    return type_class >= CLASS_INT_LIST;
}

Fit fit_as_written(const Unit *unit, const Kind *kind, bool has_length, const Type *type)
{
    Fit fit = fit_of(unit, kind, has_length, type);
    if (fit.form)
        return fit;
    fit = fit_of(unit, kind, false, type);
    return class_is_list(fit.type_class) ? fit : (Fit){0};
}

bool fits_somehow(const Unit *unit, const Kind *kind, const Type *type)
{
    return fit_of(unit, kind, false, type).form || fit_of(unit, kind, true, type).form;
}

bool type_holds_tensors(const Unit *unit, const Type *type)
{
    return fit_of(unit, kind_of(FAMILY_INPUT, PRESENCE_REQUIRED), false, type).form ||
           fits_somehow(unit, kind_of(FAMILY_INPUT, PRESENCE_DYNAMIC), type);
}

bool type_has_const_tensors(const Unit *unit, const Type *type)
{
    while (type->category == TYPE_POINTER)
        type = type->target;
    return type->is_const && class_of(unit, type) != CLASS_TENSOR_LIST;
}
