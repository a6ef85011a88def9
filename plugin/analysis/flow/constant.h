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

/* The locals whose values are certain at some point. */
typedef struct {
    const Variable *variable;
    const Value *value;
} LocalValue;

typedef VEC(LocalValue) LocalValues;

Value value_of(Unit *unit, Node *node);

/* The same where these locals are known. With a type, the node initialises an object of it. */
Value value_with(Unit *unit, const LocalValues *locals, const Type *type, Node *node);

/* The value of a local after `target = part`. `target` is its name, under any fields and indexes.
 */
Value value_assigned(Unit *unit, const LocalValues *locals, Node *target, Value part);

/* Whether it calls cop_make_tensor, which is worked out. */
bool is_made_tensor(const Node *node);

/* A struct whose fields are not known, and the same with one set. */
Value value_of_struct(Unit *unit, const Type *type);
void value_set_field(Unit *unit, Value *record, const char *name, Value field);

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
