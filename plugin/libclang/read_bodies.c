/* Reads the shape of statements and expressions. Their details come later, for the few that a rule
 * asks about. */
#include "libclang/reading.h"

/* libclang walks a whole tree much faster than it walks each node's children in turn. */
typedef struct {
    Reading *reading;
    VEC(Node *) open; /* from the root to the latest node */
    unsigned depth;   /* of the root */
} Walk;

static Node *read_tree(Reading *reading, CXCursor root, unsigned depth);

static NodeKind kind_of_cursor(enum CXCursorKind kind)
{
    switch (kind) {
    case CXCursor_DeclStmt: /* until it is seen to declare more than labels */
    case CXCursor_NullStmt: return NODE_EMPTY;
    case CXCursor_CompoundStmt: return NODE_BLOCK;
    case CXCursor_IfStmt: return NODE_IF;
    case CXCursor_DoStmt: return NODE_DO;
    case CXCursor_ForStmt:
    case CXCursor_CXXForRangeStmt:
    case CXCursor_WhileStmt:
    case CXCursor_SwitchStmt: return NODE_LOOP;
    case CXCursor_ReturnStmt: return NODE_RETURN;
    case CXCursor_GotoStmt:
    case CXCursor_IndirectGotoStmt:
    case CXCursor_BreakStmt:
    case CXCursor_ContinueStmt: return NODE_JUMP;
    case CXCursor_LabelStmt:
    case CXCursor_CaseStmt:
    case CXCursor_DefaultStmt: return NODE_LABEL;
    case CXCursor_CallExpr: return NODE_CALL;
    case CXCursor_DeclRefExpr: return NODE_NAME;
    case CXCursor_GNUNullExpr:
    case CXCursor_CXXNullPtrLiteralExpr: return NODE_NULL;
    case CXCursor_StringLiteral: return NODE_STRING;
    case CXCursor_ParenExpr:
    case CXCursor_StmtExpr:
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
    case CXCursor_CXXTypeidExpr:
    case CXCursor_GenericSelectionExpr: return NODE_UNEVALUATED;
    default: return NODE_OTHER;
    }
}

static void read_local(Walk *walk, CXCursor declaration)
{
    Arena *arena = walk->reading->arena;
    Node *statement = LAST(walk->open);
    if (declaration.kind != CXCursor_LabelStmt && declaration.kind != CXCursor_UnexposedDecl)
        statement->kind = NODE_DECLARATION;
    if (declaration.kind == CXCursor_VarDecl) {
        CXCursor value = clang_Cursor_getVarDeclInitializer(declaration);
        Node *child =
            clang_Cursor_isNull(value)
                ? NULL
                : read_tree(walk->reading, value, walk->depth + (unsigned)walk->open.count);
        if (child)
            PUSH(arena, statement->children, child);
        return;
    }
    Cursors children =
        clang_Cursor_hasAttrs(declaration) ? children_of(arena, declaration) : (Cursors){0};
    EACH (child, children) {
        const char *text = child->kind == CXCursor_AnnotateAttr
                               ? take_string(arena, clang_getCursorSpelling(*child))
                               : "";
        if (declaration.kind == CXCursor_FunctionDecl)
            unit_mark_site(walk->reading->unit, text,
                           read_token(walk->reading, clang_getCursorLocation(*child)));
        else if (stub_in_marker(text))
            statement->name = stub_in_marker(text);
    }
}

static NodeKind kind_of_unexposed(const Node *node, const Node *parent)
{
    CXCursor cursor = *(const CXCursor *)node->native;
    size_t count = node->children.count;
    if (count >= 2 && parent && parent->kind == NODE_LIST &&
        clang_getCursorType(cursor).kind == CXType_Void)
        return NODE_DESIGNATED;
    if (count == 1 && clang_equalLocations(clang_getCursorLocation(cursor),
                                           clang_getCursorLocation(
                                               *(const CXCursor *)node->children.items[0]->native)))
        return NODE_CAST;
    /* `a ?: b` and __builtin_choose_expr do not evaluate all their parts. */
    return count > 2 ? NODE_UNEVALUATED : NODE_OTHER;
}

static void name_node(Reading *reading, Node *node, CXCursor cursor)
{
    if (node->kind == NODE_CALL) {
        CXCursor callee = clang_getCursorReferenced(cursor);
        node->name = callee.kind == CXCursor_FunctionDecl ? read_callee(reading, callee) : NULL;
    } else if (node->kind == NODE_JUMP && !node->name) {
        node->name = cursor.kind == CXCursor_BreakStmt      ? "break"
                     : cursor.kind == CXCursor_ContinueStmt ? "continue"
                                                            : "";
    } else if (node->kind == NODE_LABEL && cursor.kind != CXCursor_LabelStmt) {
        node->name = "case";
    }
}

static void open_node(Walk *walk, CXCursor cursor)
{
    Arena *arena = walk->reading->arena;
    Node *node = NEW(arena, Node);
    node->kind = kind_of_cursor(cursor.kind);
    node->native = keep_cursor(arena, cursor);
    if (walk->open.count > 0) {
        /* Of a cast's children, any but the last belong to its type. */
        Node *parent = LAST(walk->open);
        if (parent->kind == NODE_CAST)
            parent->children.count = 0;
        PUSH(arena, parent->children, node);
    }
    PUSH(arena, walk->open, node);
}

static Node *close_node(Walk *walk)
{
    Node *node = walk->open.items[--walk->open.count];
    CXCursor cursor = *(const CXCursor *)node->native;
    if (cursor.kind == CXCursor_UnexposedExpr)
        node->kind = kind_of_unexposed(node, walk->open.count > 0 ? LAST(walk->open) : NULL);
    name_node(walk->reading, node, cursor);
    recognize_stub(node);
    return node;
}

static bool is_at(const Node *node, CXCursor cursor)
{
    const CXCursor *own = node->native;
    return own->kind == cursor.kind && own->data[1] == cursor.data[1];
}

static enum CXChildVisitResult read_child(CXCursor cursor, CXCursor parent, CXClientData data)
{
    Walk *walk = data;
    while (walk->open.count > 1 && !is_at(LAST(walk->open), parent))
        close_node(walk);
    if (parent.kind == CXCursor_DeclStmt) {
        read_local(walk, cursor);
    } else if (cursor.kind == CXCursor_LabelRef) {
        LAST(walk->open)->name = take_string(walk->reading->arena, clang_getCursorSpelling(cursor));
    } else if (clang_isExpression(cursor.kind) || clang_isStatement(cursor.kind) ||
               cursor.kind == CXCursor_MemberRef) {
        open_node(walk, cursor);
        if (walk->depth + walk->open.count < MAX_NODE_DEPTH)
            return CXChildVisit_Recurse;
        LAST(walk->open)->kind = NODE_OTHER;
    }
    return CXChildVisit_Continue;
}

static Node *read_tree(Reading *reading, CXCursor root, unsigned depth)
{
    Walk walk = {.reading = reading, .depth = depth};
    open_node(&walk, root);
    if (depth < MAX_NODE_DEPTH)
        clang_visitChildren(root, read_child, &walk);
    while (walk.open.count > 1)
        close_node(&walk);
    return close_node(&walk);
}

Node *read_body(Unit *unit, const Function *function)
{
    return read_tree(unit->native, body_cursor(function), 0);
}

/* A stub declares a struct. */
static enum CXChildVisitResult stop_at_stub_or_op(CXCursor cursor, CXCursor parent,
                                                  CXClientData data)
{
    (void)parent;
    Reading *reading = data;
    CXCursor callee = cursor.kind == CXCursor_CallExpr ? clang_getCursorReferenced(cursor) : cursor;
    if (cursor.kind == CXCursor_CallExpr && callee.kind == CXCursor_FunctionDecl &&
        unit_function(reading->unit, read_callee(reading, callee))->op)
        return CXChildVisit_Break;
    return cursor.kind == CXCursor_StructDecl ? CXChildVisit_Break : CXChildVisit_Recurse;
}

bool is_inert(Unit *unit, const Function *function)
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
    /* `weak` is among the attributes that libclang does not name. */
    if (clang_Cursor_hasAttrs(variable) && clang_getCursorLinkage(variable) == CXLinkage_External)
        return NULL;
    Reading *reading = unit->native;
    const void *key = (const void *)&variable.data[0];
    Node *tree = map_get_bytes(&reading->initializers, key, sizeof variable.data[0]);
    CXCursor value = clang_Cursor_getVarDeclInitializer(variable);
    if (!tree && !clang_Cursor_isNull(value)) {
        tree = read_tree(reading, value, 0);
        map_put_bytes(unit->arena, &reading->initializers, key, sizeof variable.data[0], tree);
    }
    return tree;
}
