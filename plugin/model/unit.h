/* A translation unit, as the rules see it. A front end adds sources, functions and markers in
 * source order. The rest it gives on demand, through its Reader. Everything lives in the unit's
 * arena, and nothing is freed by itself. */
#ifndef MODEL_UNIT_H
#define MODEL_UNIT_H

#include "model/node.h"
#include "support/map.h"

typedef struct {
    const char *name; /* "" if it has none */
    const Type *type;
    Span span;
    bool is_nonnull;   /* by an attribute of this declaration, or maybe of an earlier one */
    bool is_reference; /* of C++, which its type does not show */
} Param;

typedef struct {
    const Type *result;
    bool returns_reference_or_auto;
    VEC(Param) params;
    bool has_prototype, is_variadic, is_noreturn;
    bool has_format;       /* the attribute of functions like printf */
    const char *attribute; /* one that rules out a guard, such as "pure"; else NULL */
    Span start;            /* the declaration's first token */
    Span brace;            /* of a definition: the body's {, or the macro that makes it */
} Signature;

/* One declaration of a function. */
typedef struct Function {
    const char *name;
    const char *key; /* the same for all declarations of one function, in any unit */
    Span span;       /* its name */
    bool is_definition, is_external;
    int convention; /* what analysis/flow/convention.h has found, or 0 */
    bool is_member; /* of a C++ class */
    bool is_broken; /* by an error, so that its signature is only the compiler's guess */
    const void *native;

    size_t failure_values_before, tensor_types_before; /* how many of the unit's */
    struct Op *op;                                     /* NULL if no declaration is annotated */
    struct Function *next;                             /* the next declaration with this key */
    struct Function *last;                             /* in the first declaration: the latest */

    /* Worked out on first use. */
    const Signature *signature;
    Node *body;
    Arena *body_arena;           /* while it is lent one: see rules/lent_body.h */
    bool has_no_stub_or_op_call; /* but for those in `stubs` */
    const struct Graph *graph;
    const struct Stubs *stubs;
} Function;

/* A CHECK_OP_PARAMS, as text. contract/ makes sense of it. */
typedef struct {
    Function *function;
    Span span;                      /* the macro's name, or a macro that gave it */
    const char *written, *expanded; /* its arguments, before and after macros are expanded */
} Annotation;

/* A function that has an annotation. */
typedef struct Op {
    const char *name;
    Function *first;      /* its declarations start here */
    Function *definition; /* NULL if it is in another unit */
    VEC(Annotation *) annotations;
    const Annotation *annotation; /* the first */
    bool is_judged;               /* in another unit, where it is just the same */

    /* Worked out on first use. */
    const struct Resolution *resolution;
    const struct Guard *guard;
} Op;

/* A COP_FAILURE_VALUE. */
typedef struct {
    const char *value, *expanded_value;
    size_t number; /* how many came before it */
} FailureValue;

/* A COP_TENSOR_TYPE, which has a view, or else a COP_TENSOR_LAYOUT. */
typedef struct {
    const Type *type;
    const char *view;
    Span span;

    /* A layout is read like the annotation of a function that takes `self`. */
    const Annotation *annotation;
    const struct TensorLayout *layout; /* worked out on first use */
} TensorType;

/* How the name of a layout's variable starts. Within its type, a parameter has the marker. */
#define LAYOUT_PREFIX "cop_layout_"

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
     * give it another value; the same node each time. Else NULL. */
    Node *(*initializer)(Unit *unit, const Node *name);

    /* Adds to the unit's globals, so that it has all that are called `name` in any scope. */
    void (*globals)(Unit *unit, const char *name);

    /* What a function's declaration was added to those under. */
    const void *(*identity)(const Function *function);

    /* A shortcut that may be NULL: true if the body surely has no stub and calls no op. */
    bool (*has_no_stub_or_op_call)(Unit *unit, const Function *function);

    /* May be NULL if `details` gives the span too. */
    Span (*span)(Unit *unit, const Node *node);

    /* Adds to a set the name of each function that the project's code names without calling it. */
    void (*addressed_functions)(Unit *unit, Map *names);

    /* Only commands need this, so a compiler's plugin lacks it. */
    Enumerators (*enumerators)(Unit *unit, const Type *type);

    /* The namespaces that it is in, such as "a::b::". */
    const char *(*scope)(Unit *unit, const Function *function);
} Reader;

struct Unit {
    Arena *arena;
    const Reader *reader;
    void *native;

    VEC(Source *) sources;
    VEC(Function *) functions;
    VEC(Op *) ops;
    VEC(TensorType) tensor_types;
    const char *profile; /* COP_PROFILE; "" if it is not set; NULL without our header */
    bool is_cxx;
    bool is_disabled; /* by COP_DISABLE */
    bool has_errors;  /* the compiler's, so the model may have holes */

    Map sources_by_path, functions_by_key, markers;
    Map failure_values_by_type;
    size_t failure_value_count;
    Map variables, labels;
    struct Globals *globals;
    const struct Library *library; /* the functions of the other units, or NULL */

    /* What the layers above work out on first use, with the function that does. */
    Map macro_suppressions; /* is_suppressed_by_macro */
    Map initial_values;     /* value_of */

    struct BodyAnalysis *analysis; /* analysis_of */
    const Map *leading_macros;     /* skip_body_opening */
    const struct Sites *sites;     /* sites_of */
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

/* The one variable or label for a declaration of the reader's. A new one has no name yet. */
Variable *unit_variable(Unit *unit, const void *declaration);
Label *unit_label(Unit *unit, const void *declaration);

/* Take the text of an `annotate` attribute on a function, or on another declaration with its type.
 * They ignore a text that is not ours, and one that an earlier declaration brought. */
void unit_mark_function(Unit *unit, Function *function, const char *text, Span span);
void unit_mark(Unit *unit, const char *text, const Type *type, Span span);

/* The same on the parameter `self` of a layout. `variable` has its name and its native declaration,
 * whose identity says which globals the layout sees. */
void unit_mark_layout(Unit *unit, const Function *variable, const char *text, const Type *self,
                      Span span);

/* Notes only that the annotation reached a function: a prototype within a body makes no op. */
void unit_mark_site(Unit *unit, const char *text, Span span);

/* The arguments of a stub if `text` is its marker, else NULL. */
const char *stub_in_marker(const char *text);

bool is_annotation_marker(const char *text);

/* Whether another library's system header has the type. A reader then adds the functions that this
 * header has defined so far, which are the view and its helpers. */
bool has_foreign_view(const TensorType *own);

/* Whether an annotation at `span` reached a function. */
bool unit_has_annotation_at(const Unit *unit, Span span);

/* The first declaration with this key, or NULL. `key` may be NULL. */
Function *unit_function(const Unit *unit, const char *key);

/* The definition among the declarations from `first` on, or NULL. */
Function *definition_of(Function *first);

/* The COP_FAILURE_VALUE that applies to a definition, or NULL. */
const FailureValue *failure_value_of(Unit *unit, Function *definition);

bool has_broken_declaration(const Op *op);

const Signature *signature_of(Unit *unit, Function *function);

/* Whether any declaration of the function says that it never returns. It may be NULL. */
bool never_returns(Unit *unit, const Function *function);

/* Whether any declaration of the function says that the parameter is not NULL. */
bool is_declared_nonnull(Unit *unit, const Function *function, size_t param);

/* Where a definition's nodes and its graph may be put. */
Arena *body_arena_of(Unit *unit, const Function *definition);

Node *body_of(Unit *unit, Function *definition);

/* False if the body surely has no stub and calls no op, so that a search need not read it. */
bool may_have_stub_or_op_call(Unit *unit, Function *definition);

/* Looks through anonymous members too. NULL if there is no such field. */
const Field *field_named(Unit *unit, const Type *record, const char *name);

/* A node with its details but for its span, which costs the most. */
Node *node_typed(Unit *unit, Node *node);

/* Both return a node with its details: this one, or the one under any casts and parentheses. */
Node *node_details(Unit *unit, Node *node);
Node *node_bare(Unit *unit, Node *node);

#endif
