/* Reads the shape of statements and expressions. Their details come later, for the few that a rule
 * asks about. */
#include <string.h>

#include "libclang/reading.h"

/* libclang walks a whole tree much faster than it walks each node's children in turn. */
typedef struct {
    Reading *reading;
    Arena *arena;     /* of the nodes */
    VEC(Node *) open; /* from the root to the latest node */
    unsigned depth;   /* of the root */
} Walk;

static Node *read_tree(Reading *reading, Arena *arena, CXCursor root, unsigned depth);

static NodeKind kind_of_cursor(enum CXCursorKind kind)
{
    switch (kind) {
    case CXCursor_DeclStmt: /* until it is seen to declare more than labels */
    case CXCursor_NullStmt: return NODE_EMPTY;
    case CXCursor_CompoundStmt: return NODE_BLOCK;
    case CXCursor_IfStmt: return NODE_IF;
    case CXCursor_DoStmt: return NODE_DO;
    case CXCursor_WhileStmt: return NODE_WHILE;
    case CXCursor_ForStmt: return NODE_FOR;
    case CXCursor_SwitchStmt: return NODE_SWITCH;
    case CXCursor_CaseStmt: return NODE_CASE;
    case CXCursor_DefaultStmt: return NODE_DEFAULT;
    case CXCursor_LabelStmt: return NODE_LABEL;
    case CXCursor_GotoStmt:
    case CXCursor_IndirectGotoStmt: return NODE_GOTO;
    case CXCursor_BreakStmt: return NODE_BREAK;
    case CXCursor_ContinueStmt: return NODE_CONTINUE;
    case CXCursor_ReturnStmt: return NODE_RETURN;
    case CXCursor_IntegerLiteral:
    case CXCursor_FloatingLiteral:
    case CXCursor_CharacterLiteral:
    case CXCursor_CXXBoolLiteralExpr: return NODE_NUMBER;
    case CXCursor_StmtExpr: return NODE_STATEMENTS;
    case CXCursor_CallExpr: return NODE_CALL;
    case CXCursor_DeclRefExpr: return NODE_NAME;
    case CXCursor_GNUNullExpr:
    case CXCursor_CXXNullPtrLiteralExpr: return NODE_NULL;
    case CXCursor_StringLiteral: return NODE_STRING;
    case CXCursor_ParenExpr:
    case CXCursor_CStyleCastExpr:
    case CXCursor_CXXStaticCastExpr:
    case CXCursor_CXXConstCastExpr:
    case CXCursor_CXXReinterpretCastExpr:
    case CXCursor_CXXFunctionalCastExpr: return NODE_CAST;
    case CXCursor_UnaryOperator: return NODE_UNARY;
    case CXCursor_BinaryOperator:
    case CXCursor_CompoundAssignOperator: return NODE_BINARY;
    case CXCursor_ConditionalOperator: return NODE_CONDITIONAL;
    case CXCursor_MemberRefExpr: return NODE_MEMBER;
    case CXCursor_ArraySubscriptExpr: return NODE_INDEX;
    case CXCursor_InitListExpr: return NODE_LIST;
    case CXCursor_MemberRef: return NODE_FIELD;
    case CXCursor_CompoundLiteralExpr: return NODE_LITERAL;
    case CXCursor_UnaryExpr:
    case CXCursor_CXXTypeidExpr: return NODE_UNEVALUATED;
    case CXCursor_GenericSelectionExpr: return NODE_SELECTION;
    default: return NODE_UNKNOWN;
    }
}

static size_t param_number(CXCursor declaration)
{
    CXCursor function = clang_getCursorSemanticParent(declaration);
    for (int i = 0; i < clang_Cursor_getNumArguments(function); i++) {
        if (clang_equalCursors(declaration, clang_Cursor_getArgument(function, (unsigned)i)))
            return (size_t)i + 1;
    }
    return 0;
}

/* NULL if it declares something else. */
static const Variable *read_variable(Reading *reading, CXCursor declaration)
{
    if (declaration.kind != CXCursor_VarDecl && declaration.kind != CXCursor_ParmDecl)
        return NULL;
    Variable *variable =
        unit_variable(reading->unit, clang_getCanonicalCursor(declaration).data[0]);
    if (variable->name)
        return variable;
    CXType type = clang_getCursorType(declaration);
    enum CXTypeKind kind = clang_getCanonicalType(type).kind;
    *variable = (Variable){
        .name = take_string(reading->arena, clang_getCursorSpelling(declaration)),
        .type = read_type(reading, type),
        .param = declaration.kind == CXCursor_ParmDecl ? param_number(declaration) : 0,
        .is_automatic = clang_Cursor_hasVarDeclGlobalStorage(declaration) == 0 &&
                        kind != CXType_LValueReference && kind != CXType_RValueReference};
    return variable;
}

static const Label *read_label(Reading *reading, CXCursor statement)
{
    Label *label = unit_label(reading->unit, statement.data[1]);
    if (!label->name)
        label->name = take_string(reading->arena, clang_getCursorSpelling(statement));
    return label;
}

static Node *read_local_variable(Walk *walk, CXCursor declaration)
{
    Arena *arena = walk->arena;
    Node *node = NEW(arena, Node);
    *node = (Node){.kind = NODE_VARIABLE,
                   .variable = read_variable(walk->reading, declaration),
                   .native = keep_cursor(arena, declaration)};
    CXCursor value = clang_Cursor_getVarDeclInitializer(declaration);
    if (!clang_Cursor_isNull(value))
        PUSH(arena, node->children,
             read_tree(walk->reading, arena, value, walk->depth + (unsigned)walk->open.count + 1));
    node_finish(node);
    return node;
}

static void read_local(Walk *walk, CXCursor declaration)
{
    Arena *arena = walk->arena;
    Node *statement = LAST(walk->open);

    /* What libclang does not expose is a label in C, and may bind names to parts of a value in C++.
     */
    if (declaration.kind == CXCursor_UnexposedDecl && children_of(arena, declaration).count > 0)
        statement->kind = NODE_UNKNOWN;
    else if (declaration.kind != CXCursor_LabelStmt && declaration.kind != CXCursor_UnexposedDecl)
        statement->kind = NODE_DECLARATION;
    if (declaration.kind == CXCursor_VarDecl) {
        PUSH(arena, statement->children, read_local_variable(walk, declaration));
        return;
    }
    Cursors markers = markers_on(arena, declaration);
    EACH (marker, markers) {
        const char *text = take_string(walk->reading->arena, clang_getCursorSpelling(*marker));
        if (declaration.kind == CXCursor_FunctionDecl)
            unit_mark_site(walk->reading->unit, text,
                           read_token(walk->reading, clang_getCursorLocation(*marker)));
        else if (stub_in_marker(text))
            statement->name = stub_in_marker(text);
    }
}

/* An implicit cast covers the same text as its operand. Extents are slow to get. Where the operand
 * is a member or a plain variable, equal locations say as much. */
static bool is_implicit_cast(CXCursor cursor, const Node *operand)
{
    CXCursor inner = *(const CXCursor *)operand->native;
    bool is_plain = operand->kind == NODE_MEMBER ||
                    (operand->variable && operand->variable->type->category != TYPE_OTHER);
    return (is_plain && clang_equalLocations(clang_getCursorLocation(cursor),
                                             clang_getCursorLocation(inner))) ||
           clang_equalRanges(clang_getCursorExtent(cursor), clang_getCursorExtent(inner));
}

static NodeKind kind_of_unexposed(const Node *node, const Node *parent)
{
    CXCursor cursor = *(const CXCursor *)node->native;
    size_t count = node->children.count;
    if (count >= 2 && parent && parent->kind == NODE_LIST &&
        clang_getCursorType(cursor).kind == CXType_Void)
        return NODE_DESIGNATED;
    if (count == 1 && is_implicit_cast(cursor, node->children.items[0]))
        return NODE_CAST;
    /* `a ?: b` and __builtin_choose_expr do not evaluate all their parts. */
    return count > 2 ? NODE_SELECTION : NODE_UNKNOWN;
}

static bool names_operator(const char *name)
{
    return starts_with(name, "operator") && !is_word_character(name[strlen("operator")]);
}

/* libclang does not look through the parentheses of `(f)(x)`. */
static CXCursor callee_of_call(Arena *arena, CXCursor call)
{
    CXCursor callee = clang_getCursorReferenced(call), inner = call;
    while (clang_Cursor_isNull(callee)) {
        Cursors parts = children_of(arena, inner);
        inner = parts.count ? parts.items[0] : clang_getNullCursor();
        if (inner.kind == CXCursor_DeclRefExpr)
            return clang_getCursorReferenced(inner);
        if (inner.kind != CXCursor_ParenExpr && inner.kind != CXCursor_UnexposedExpr)
            break;
    }
    return callee;
}

/* libclang also takes constructors, methods and overloaded operators for calls. */
static void read_call(Reading *reading, Node *node, CXCursor cursor)
{
    CXCursor callee = callee_of_call(reading->arena, cursor);
    const Node *first = node->children.count ? node_without_casts(node->children.items[0]) : NULL;
    bool is_direct = callee.kind == CXCursor_FunctionDecl ||
                     (callee.kind == CXCursor_CXXMethod && clang_CXXMethod_isStatic(callee));
    if (is_direct && first && first->kind == NODE_NAME && !first->variable &&
        clang_equalCursors(callee, clang_getCursorReferenced(*(const CXCursor *)first->native)) &&
        !names_operator(take_string(reading->arena, clang_getCursorSpelling(callee))))
        node->name = read_callee(reading, callee);
    else if (reading->unit->is_cxx)
        node->kind = NODE_UNKNOWN;
}

static void open_node(Walk *walk, CXCursor cursor)
{
    Arena *arena = walk->arena;
    Node *node = NEW(arena, Node);
    node->kind = kind_of_cursor(cursor.kind);
    node->native = keep_cursor(arena, cursor);
    if (walk->open.count > 0) {
        /* Of their children, any but the last belong to the type. */
        Node *parent = LAST(walk->open);
        if (parent->kind == NODE_CAST || parent->kind == NODE_LITERAL)
            parent->children.count = 0;
        PUSH(arena, parent->children, node);
    }
    PUSH(arena, walk->open, node);
}

static Node *close_node(Walk *walk)
{
    Reading *reading = walk->reading;
    Node *node = walk->open.items[--walk->open.count];
    CXCursor cursor = *(const CXCursor *)node->native;
    if (cursor.kind == CXCursor_UnexposedExpr && !node->is_cut_short)
        node->kind = kind_of_unexposed(node, walk->open.count > 0 ? LAST(walk->open) : NULL);
    switch (node->kind) {
    case NODE_CALL: read_call(reading, node, cursor); break;
    case NODE_NAME:
        node->variable = read_variable(reading, clang_getCursorReferenced(cursor));
        break;
    case NODE_LABEL: node->label = read_label(reading, cursor); break;
    case NODE_UNARY:
    case NODE_BINARY: read_operator(reading, node); break;
    case NODE_MEMBER:
    case NODE_FIELD:
        node->name = take_string(reading->arena, clang_getCursorSpelling(cursor));
        break;
    case NODE_IF:
    case NODE_SWITCH:
    case NODE_FOR: node->kind = read_header(reading, node) ? node->kind : NODE_UNKNOWN; break;
    default: break;
    }
    /* Newer Clangs describe an anonymous member. */
    if ((node->kind == NODE_MEMBER || node->kind == NODE_FIELD) && ends_with(node->name, ")"))
        node->name = "";
    /* `offsetof` names fields, and evaluates none. */
    if (node->kind != NODE_DESIGNATED && node->children.count > 0 &&
        node->children.items[0]->kind == NODE_FIELD) {
        node->kind = NODE_UNKNOWN;
        node->children.count = 0;
    }
    node_finish(node);
    return node;
}

static void cut_short(Node *node)
{
    node->kind = NODE_UNKNOWN;
    node->is_cut_short = true;
}

static bool is_at(const Node *node, CXCursor cursor)
{
    const CXCursor *own = node->native;
    return own->kind == cursor.kind && own->data[1] == cursor.data[1];
}

/* After a capture with an initialiser, libclang gives the rest of a lambda a parent that is not
 * open. */
static size_t depth_of(const Walk *walk, CXCursor parent)
{
    size_t lambda = 0;
    for (size_t depth = walk->open.count; depth > 0; depth--) {
        const Node *node = walk->open.items[depth - 1];
        if (is_at(node, parent))
            return depth;
        if (!lambda && ((const CXCursor *)node->native)->kind == CXCursor_LambdaExpr)
            lambda = depth;
    }
    return lambda ? lambda : 1;
}

static enum CXChildVisitResult read_child(CXCursor cursor, CXCursor parent, CXClientData data)
{
    Walk *walk = data;
    /* The index in `[1] = x` is given again as its own child. */
    if (is_at(LAST(walk->open), cursor))
        return CXChildVisit_Recurse;
    for (size_t depth = depth_of(walk, parent); walk->open.count > depth;)
        close_node(walk);
    if (parent.kind == CXCursor_DeclStmt) {
        read_local(walk, cursor);
    } else if (cursor.kind == CXCursor_LabelRef && parent.kind == CXCursor_GotoStmt) {
        LAST(walk->open)->label = read_label(walk->reading, clang_getCursorReferenced(cursor));
    } else if (cursor.kind == CXCursor_VarDecl && parent.kind != CXCursor_CXXForRangeStmt) {
        /* A condition or a `catch` declares it. */
        LAST(walk->open)->kind = NODE_UNKNOWN;
        PUSH(walk->arena, LAST(walk->open)->children, read_local_variable(walk, cursor));
    } else if (clang_isExpression(cursor.kind) || clang_isStatement(cursor.kind) ||
               cursor.kind == CXCursor_MemberRef) {
        open_node(walk, cursor);
        if (walk->depth + walk->open.count < MAX_NODE_DEPTH)
            return CXChildVisit_Recurse;
        cut_short(LAST(walk->open));
    }
    return CXChildVisit_Continue;
}

static Node *read_tree(Reading *reading, Arena *arena, CXCursor root, unsigned depth)
{
    Walk walk = {.reading = reading, .arena = arena, .depth = depth};
    open_node(&walk, root);
    if (depth < MAX_NODE_DEPTH)
        clang_visitChildren(root, read_child, &walk);
    else
        cut_short(LAST(walk.open));
    while (walk.open.count > 1)
        close_node(&walk);
    return close_node(&walk);
}

Node *read_body(Unit *unit, const Function *function)
{
    return read_tree(unit->native, body_arena_of(unit, function), body_cursor(function), 0);
}

/* A stub declares a struct. */
static enum CXChildVisitResult stop_at_stub_or_op(CXCursor cursor, CXCursor parent,
                                                  CXClientData data)
{
    (void)parent;
    Reading *reading = data;
    CXCursor callee =
        cursor.kind == CXCursor_CallExpr ? callee_of_call(reading->arena, cursor) : cursor;
    if (cursor.kind == CXCursor_CallExpr && is_function(callee) &&
        unit_function(reading->unit, read_callee(reading, callee))->op)
        return CXChildVisit_Break;
    return cursor.kind == CXCursor_StructDecl ? CXChildVisit_Break : CXChildVisit_Recurse;
}

bool has_no_stub_or_op_call(Unit *unit, const Function *function)
{
    return !clang_visitChildren(*(const CXCursor *)function->native, stop_at_stub_or_op,
                                unit->native);
}

Node *read_initializer(Unit *unit, const Node *name)
{
    CXCursor variable =
        clang_getCursorDefinition(clang_getCursorReferenced(*(const CXCursor *)name->native));
    if (variable.kind != CXCursor_VarDecl || !name->type->is_const || name->type->is_volatile ||
        clang_getCursorType(variable).kind == CXType_LValueReference)
        return NULL;
    if (has_attribute(unit->arena, variable, "weak"))
        return NULL;
    Reading *reading = unit->native;
    const void *key = (const void *)&variable.data[0];
    Node *tree = map_get_bytes(&reading->initializers, key, sizeof variable.data[0]);
    CXCursor value = clang_Cursor_getVarDeclInitializer(variable);
    if (!tree && !clang_Cursor_isNull(value)) {
        tree = read_tree(reading, unit->arena, value, 0);
        map_put_bytes(unit->arena, &reading->initializers, key, sizeof variable.data[0], tree);
    }
    return tree;
}
