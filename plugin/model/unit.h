/* A translation unit, as the rules see it. A front end adds sources, functions and markers in
 * source order. The rest it gives on demand, through its Reader. */
#ifndef MODEL_UNIT_H
#define MODEL_UNIT_H

#include "contract/kinds.h"
#include "model/source.h"
#include "support/map.h"

typedef enum {
    TYPE_OTHER,
    TYPE_VOID,
    TYPE_BOOL,
    TYPE_CHAR, /* plain char */
    TYPE_INTEGER,
    TYPE_ENUM,
    TYPE_REAL,    /* float or double */
    TYPE_POINTER, /* or an array */
    TYPE_STRUCT,
    TYPE_UNION,
    TYPE_FUNCTION
} TypeCategory;

typedef struct Type Type;

typedef struct {
    const char *name; /* "" for an anonymous member */
    const Type *type;
} Field;

typedef VEC(Field) Fields;

/* A C++ reference is the type that it refers to. */
struct Type {
    TypeCategory category;
    const char *spelling;  /* as written */
    const char *canonical; /* without typedefs */
    bool is_const, is_volatile, is_signed, is_array;
    unsigned bits;      /* of a number */
    size_t array_size;  /* 0 if unknown */
    const Type *target; /* of a pointer; the result of a function */
    const void *native;
};

typedef enum {
    NODE_OTHER,
    NODE_EMPTY,       /* a null statement, or a declaration of labels */
    NODE_STUB,        /* `name` is its arguments */
    NODE_BLOCK,       /* statements */
    NODE_DECLARATION, /* initialisers */
    NODE_IF,          /* condition, then, maybe else */
    NODE_DO,          /* body, condition */
    NODE_LOOP,        /* its parts, the body last; also a switch */
    NODE_RETURN,      /* maybe a value */
    NODE_JUMP,        /* `name` is "break", "continue" or the label of a goto */
    NODE_LABEL,       /* its statement; `name` is "case" for a case or a default */
    NODE_CALL,        /* callee, arguments; `name` is the callee's key if the call is direct */
    NODE_NAME,        /* of a parameter, variable, function or enumerator */
    NODE_NULL,        /* nullptr or __null */
    NODE_STRING,      /* `name` is its text up to a NUL, or NULL if it is wide */
    NODE_CAST,        /* operand; also an implicit one, and parentheses */
    NODE_UNARY,       /* operand; `name` is the operator, if known */
    NODE_BINARY,      /* left, right; likewise */
    NODE_CONDITIONAL, /* condition, then, else */
    NODE_MEMBER,      /* a struct or a pointer to one; `name` is the field */
    NODE_INDEX,       /* array, index */
    NODE_LIST,        /* initialisers, as written */
    NODE_DESIGNATED,  /* designators (a NODE_FIELD or an index), then the value */
    NODE_FIELD,       /* `name` is the field */
    NODE_LITERAL,     /* a compound literal: its list */
    NODE_UNEVALUATED  /* sizeof and the like */
} NodeKind;

/* Deeper code is left unread, so that no walk of it can overflow the stack. */
enum { MAX_NODE_DEPTH = 500 };

/* A statement or an expression. */
typedef struct Node {
    NodeKind kind;
    VEC(struct Node *) children;
    const char *name;
    const void *native;

    /* The rest, and the `name` of any expression but a call, is set by node_details. */
    bool has_details;
    Span span;
    const Type *type;
    size_t param;     /* of a NODE_NAME: which parameter it is, from 1; else 0 */
    bool is_constant; /* it is a number that the compiler knows, in one of these: */
    uint64_t integer;
    double real;
} Node;

typedef struct {
    const char *name; /* "" if it has none */
    const Type *type;
    Span span;
    bool is_nonnull; /* by an attribute */
} Param;

typedef struct {
    const Type *result;
    bool has_odd_result; /* a C++ reference, or deduced: no built-in failure value suits it */
    VEC(Param) params;
    bool has_prototype, is_variadic, is_noreturn;
    const char *attribute; /* one that rules out a guard, such as "pure" */
    Span start;            /* the declaration's first token */
    Span brace;            /* of a definition: the body's {, or the macro that makes it */
} Signature;

/* One declaration of a function. */
typedef struct Function {
    const char *name;
    const char *key; /* the same for all declarations of one function, in any unit */
    Span span;       /* its name */
    bool is_definition, is_external;
    bool is_member; /* of a C++ class */
    bool is_broken; /* by an error, so that its signature is only the compiler's guess */
    const void *native;

    size_t failure_values_before, tensor_types_before; /* how many of the unit's */
    struct Op *op;
    struct Function *next; /* the next declaration with this key */
    struct Function *last; /* in the first declaration: the latest */
    const Signature *signature;
    Node *body;
    bool is_inert;
} Function;

/* One item of an annotation. */
typedef struct {
    const Kind *kind; /* NULL if `word` names none */
    const char *word;
    const char *length, *expanded_length; /* NULL without `length =` */
    const char *problem;                  /* what is wrong with the rest of the item */
    Span span;                            /* the word, or the macro that gave it */
    Span misspelt_key;                    /* a near miss of `length` */
} Entry;

typedef struct {
    Function *function;
    Span span; /* CHECK_OP_PARAMS, or the macro that gave it */
    VEC(Entry) entries;
    bool is_over_limit;
} Annotation;

typedef struct Op {
    const char *name;
    Function *first;      /* its declarations start here */
    Function *definition; /* NULL if it is in another unit */
    VEC(Annotation *) annotations;
    const Annotation *annotation; /* the first */
    bool has_error;               /* so it gets no stub */
    bool is_told;                 /* an error says so */
    const struct Guard *guard;    /* see guard_of */
} Op;

typedef struct {
    const char *type;
    const char *value, *expanded_value;
} FailureValue;

typedef struct {
    const Type *type;
    const char *view;
    Span span;
} TensorType;

/* The variable whose type has a parameter with a marker: see COP_FAILURE_VALUE. */
#define MARKED_POINTER "cop_marks_its_parameter_"

typedef struct Unit Unit;

/* What a front end gives on demand, in the unit's arena. */
typedef struct {
    void (*signature)(Unit *unit, const Function *function, Signature *signature);
    Node *(*body)(Unit *unit, const Function *function);
    void (*details)(Unit *unit, Node *node);
    Fields (*fields)(Unit *unit, const Type *type);

    /* The initialiser of the variable that a NODE_NAME names, if it is const and nothing else can
     * give it another value. Else NULL. */
    Node *(*initializer)(Unit *unit, const Node *name);

    /* A NODE_NAME, with its details, for a variable, function or enumerator at file scope;
     * or a NODE_OTHER of the type that a typedef or "struct tag" names. Else NULL. */
    Node *(*global)(Unit *unit, const char *name);

    /* A shortcut that may be NULL: true if the body surely has no stub and calls no op. */
    bool (*is_inert)(Unit *unit, const Function *function);
} Reader;

struct Unit {
    Arena *arena;
    const Reader *reader;
    void *native;

    VEC(Source *) sources;
    VEC(Function *) functions;
    VEC(Op *) ops;
    VEC(FailureValue) failure_values;
    VEC(TensorType) tensor_types;
    const char *profile; /* COP_PROFILE; "" if it is not set; NULL without our header */
    bool is_disabled;    /* by COP_DISABLE */
    bool has_errors;     /* the compiler's, so the model may have holes */

    Map sources_by_path, functions_by_key, markers;
    Map macro_suppressions; /* by rule; see is_suppressed_by_macro */
    Map leading_macros;     /* see skip_body_opening */
    bool has_leading_macros;
    Map failure_values_by_type; /* see failure_value_of */
    size_t indexed_failure_values;
    Map initial_values;        /* by initialiser; see value_of */
    const struct Sites *sites; /* see sites_of */
};

Unit *unit_new(Arena *arena, const Reader *reader, void *native);

/* Returns the unit's one source with this path. `text` must outlive the unit. */
Source *unit_add_source(Unit *unit, const char *path, const char *text, size_t size);

/* Our headers count as system headers, wherever they are. */
bool is_our_header(const Source *source);

/* Copies a declaration whose fields down to `native` are set. */
Function *unit_add_function(Unit *unit, const Function *function);

/* The same for a function of a system header, which a reader adds only when it meets a call. */
void unit_add_callee(Unit *unit, const Function *function);

/* Take the text of an `annotate` attribute on a function, or on another declaration with its type.
 * They ignore a text that is not ours, and one that an earlier declaration brought. */
void unit_mark_function(Unit *unit, Function *function, const char *text, Span span);
void unit_mark(Unit *unit, const char *text, const Type *type, Span span);

/* Notes only that the annotation reached a function: a prototype within a body makes no op. */
void unit_mark_site(Unit *unit, const char *text, Span span);

/* The arguments of a stub if `text` is its marker, else NULL. */
const char *stub_in_marker(const char *text);

/* Makes a NODE_DO a NODE_STUB if its first statement is a declaration whose `name` a reader has set
 * from stub_in_marker. */
void recognize_stub(Node *node);

bool is_annotation_marker(const char *text);

/* Whether an annotation at `span` reached a function. */
bool unit_has_annotation_at(const Unit *unit, Span span);

/* The first declaration with this key, or NULL. */
Function *unit_function(const Unit *unit, const char *key);
Function *definition_of(Function *first);

bool has_broken_declaration(const Op *op);

const Signature *signature_of(Unit *unit, Function *function);
Node *body_of(Unit *unit, Function *definition);

/* The same for a search for stubs and calls of ops: it may be empty if it has none. */
Node *body_to_search(Unit *unit, Function *definition);

Node *node_details(Unit *unit, Node *node);

/* The node under any casts and parentheses, with its details. */
Node *node_bare(Unit *unit, Node *node);

#endif
