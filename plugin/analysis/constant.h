/* Works out the values of expressions, as far as they are certain. */
#ifndef ANALYSIS_CONSTANT_H
#define ANALYSIS_CONSTANT_H

#include "model/unit.h"

typedef enum {
    VALUE_ZERO, /* of any type: also NULL, and what an initialiser leaves out */
    VALUE_UNKNOWN,
    VALUE_NUMBER,
    VALUE_STRING, /* or a pointer to its first character */
    VALUE_ARRAY,  /* or a pointer to its first element */
    VALUE_STRUCT
} ValueKind;

typedef struct Value {
    ValueKind kind;
    const Type *type; /* of a struct, or of an array's elements */
    uint64_t integer;
    double real;
    const char *string;
    struct Value *items; /* elements or fields */
    size_t count;
} Value;

Value value_of(Unit *unit, Node *node);

/* The value after conversion to a type. */
Value value_as(Value value, const Type *type);

/* These give VALUE_UNKNOWN where there is no such part. */
Value value_field(Unit *unit, Value record, const char *name);
Value value_element(Value array, size_t index);

/* The same through a pointer to `target`. After a cast, the elements are not those written. */
Value value_behind(Value pointer, const Type *target, Value index);

/* The string that it points to, or NULL if that is not certain. */
const char *value_string(Arena *arena, Value value);

bool value_is_number(Value value);

typedef enum { TRUTH_UNKNOWN, TRUTH_FALSE, TRUTH_TRUE } Truth;

Truth value_truth(Value value);
Truth constant_truth(Unit *unit, Node *condition);

#endif
