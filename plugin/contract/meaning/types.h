/* Which C types each kind accepts, and how a stub then checks them. */
#ifndef CONTRACT_TYPES_H
#define CONTRACT_TYPES_H

#include "contract/syntax/kinds.h"
#include "model/unit.h"

/* What a type is to the kinds. */
typedef enum {
    CLASS_OTHER,
    CLASS_INTEGER,
    CLASS_REAL,
    CLASS_BOOL,
    CLASS_CHAR,
    CLASS_DTYPE,
    CLASS_TENSOR,
    CLASS_OWN_TENSOR, /* from COP_TENSOR_LAYOUT or COP_TENSOR_TYPE */
    CLASS_INT_LIST,
    CLASS_FLOAT_LIST,
    CLASS_BOOL_LIST,
    CLASS_INT_LIST_LIST,
    CLASS_TENSOR_LIST
} TypeClass;

/* How a stub checks a parameter, or each element of one that has a length. Each is spelt there as
 * it is here, in lower case. */
/* clang-format off */
#define FORMS(X)                                                                                   \
    X(VALUE, value) X(POINTER, pointer) X(FUNCTION, function) X(IDENTIFIER, identifier)            \
    X(TENSOR, tensor) X(TENSOR_POINTER, tensor_pointer) X(HANDLE, handle)                          \
    X(TENSOR_LIST, tensor_list) X(TENSOR_LIST_POINTER, tensor_list_pointer)                        \
    X(INTEGER, integer) X(INTEGER_POINTER, integer_pointer) X(INT128, int128)                      \
    X(REAL, real) X(REAL_POINTER, real_pointer)                                                    \
    X(TYPE_NAME, type_name) X(DTYPE, dtype) X(DTYPE_POINTER, dtype_pointer)                        \
    X(INT_LIST, int_list) X(INT_LIST_POINTER, int_list_pointer)                                    \
    X(FLOAT_LIST, float_list) X(FLOAT_LIST_POINTER, float_list_pointer)                            \
    X(BOOL_LIST, bool_list) X(BOOL_LIST_POINTER, bool_list_pointer)                                \
    X(INT_LIST_LIST, int_list_list) X(INT_LIST_LIST_POINTER, int_list_list_pointer)
/* clang-format on */

#define FORM_ENUMERATOR(name, spelling) FORM_##name,
typedef enum { FORM_NONE, FORMS(FORM_ENUMERATOR) } Form;

const char *form_name(Form form);

/* How a parameter fits a kind. */
typedef struct {
    Form form; /* FORM_NONE if the type does not fit */
    TypeClass type_class;
    unsigned pointers;   /* between the parameter and a value of that class */
    const Type *element; /* that value's type */
    bool is_counted;     /* it is a pointer to as many elements as its length says */
    bool is_buffer; /* and those are the numbers, or the bytes, of an input, output or pointer */
} Fit;

TypeClass class_of(const Unit *unit, const Type *type);
Fit fit_of(const Unit *unit, const Kind *kind, bool has_length, const Type *type);

/* The same for a kind as it is written: on one of our list types, a length is a clause. */
Fit fit_as_written(const Unit *unit, const Kind *kind, bool has_length, const Type *type);

/* Whether it is one tensor that C++ passes by reference or by value, and so is always there. */
bool is_tensor_reference(Fit fit);

bool class_is_list(TypeClass type_class);

/* Whether it fits with a length or without one. */
bool fits_somehow(const Unit *unit, const Kind *kind, const Type *type);

/* The layout or the view of this type, or NULL. */
const TensorType *own_tensor_type(const Unit *unit, const Type *type);

/* Whether the parameter is a tensor or a list of tensors, in any accepted form. */
bool type_holds_tensors(const Unit *unit, const Type *type);

/* Whether the tensors behind such a parameter cannot be written through it. */
bool type_has_const_tensors(const Unit *unit, const Type *type);

#endif
