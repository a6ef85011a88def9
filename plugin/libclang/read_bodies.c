/* Reads the shape of statements and expressions. Their details come later, for the few that a rule
 * asks about. */
#include "libclang/reading.h"

typedef struct {
    Reading *reading;
    Node *parent;
    unsigned depth;
} Branch;

static Node *read_node(Reading *reading, CXCursor cursor, const Node *parent, unsigned depth);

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

static void read_local(Branch *branch, CXCursor declaration)
{
    Arena *arena = branch->reading->arena;
    Node *statement = branch->parent;
    if (declaration.kind != CXCursor_LabelStmt && declaration.kind != CXCursor_UnexposedDecl)
        statement->kind = NODE_DECLARATION;
    if (declaration.kind == CXCursor_VarDecl) {
        CXCursor value = clang_Cursor_getVarDeclInitializer(declaration);
        Node *child = clang_Cursor_isNull(value) ? NULL : read_node(branch->reading, value, statement, branch->depth);
        if (child)
            PUSH(arena, statement->children, child);
        return;
    }
    Cursors children = clang_Cursor_hasAttrs(declaration) ? children_of(arena, declaration) : (Cursors){0};
    EACH (child, children) {
        const char *text = child->kind == CXCursor_AnnotateAttr ? take_string(arena, clang_getCursorSpelling(*child)) : "";
        if (declaration.kind == CXCursor_FunctionDecl)
            unit_mark_site(branch->reading->unit, text, read_token(branch->reading, clang_getCursorLocation(*child)));
        else if (stub_in_marker(text))
            statement->name = stub_in_marker(text);
    }
}

static enum CXChildVisitResult read_child(CXCursor cursor, CXCursor parent, CXClientData data)
{
    Branch *branch = data;
    if (parent.kind == CXCursor_DeclStmt) {
        read_local(branch, cursor);
    } else if (cursor.kind == CXCursor_LabelRef) {
        branch->parent->name = take_string(branch->reading->arena, clang_getCursorSpelling(cursor));
    } else if (clang_isExpression(cursor.kind) || clang_isStatement(cursor.kind) || cursor.kind == CXCursor_MemberRef) {
        Node *child = read_node(branch->reading, cursor, branch->parent, branch->depth);
        /* Of a cast's children, any but the last belong to its type. */
        if (branch->parent->kind == NODE_CAST)
            branch->parent->children.count = 0;
        PUSH(branch->reading->arena, branch->parent->children, child);
    }
    return CXChildVisit_Continue;
}

static NodeKind kind_of_unexposed(const Node *node, const Node *parent)
{
    CXCursor cursor = *(const CXCursor *)node->native;
    size_t count = node->children.count;
    if (count >= 2 && parent && parent->kind == NODE_LIST && clang_getCursorType(cursor).kind == CXType_Void)
        return NODE_DESIGNATED;
    if (count == 1 && clang_equalLocations(clang_getCursorLocation(cursor),
                                           clang_getCursorLocation(*(const CXCursor *)node->children.items[0]->native)))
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
        node->name = cursor.kind == CXCursor_BreakStmt ? "break" : cursor.kind == CXCursor_ContinueStmt ? "continue" : "";
    } else if (node->kind == NODE_LABEL && cursor.kind != CXCursor_LabelStmt) {
        node->name = "case";
    }
}

static Node *read_node(Reading *reading, CXCursor cursor, const Node *parent, unsigned depth)
{
    Node *node = NEW(reading->arena, Node);
    node->native = keep_cursor(reading->arena, cursor);
    if (depth >= MAX_NODE_DEPTH)
        return node;
    node->kind = kind_of_cursor(cursor.kind);
    clang_visitChildren(cursor, read_child, &(Branch){reading, node, depth + 1});
    if (cursor.kind == CXCursor_UnexposedExpr)
        node->kind = kind_of_unexposed(node, parent);
    name_node(reading, node, cursor);
    recognize_stub(node);
    return node;
}

Node *read_body(Unit *unit, const Function *function)
{
    return read_node(unit->native, body_cursor(function), NULL, 0);
}

Node *read_initializer(Unit *unit, const Node *name)
{
    CXCursor variable = clang_getCursorDefinition(clang_getCursorReferenced(*(const CXCursor *)name->native));
    if (variable.kind != CXCursor_VarDecl || !name->type->is_const || name->type->is_volatile ||
        clang_getCursorType(variable).kind == CXType_LValueReference)
        return NULL;
    /* `weak` is among the attributes that libclang does not name. */
    if (clang_Cursor_hasAttrs(variable) && clang_getCursorLinkage(variable) == CXLinkage_External)
        return NULL;
    CXCursor value = clang_Cursor_getVarDeclInitializer(variable);
    return clang_Cursor_isNull(value) ? NULL : read_node(unit->native, value, NULL, 0);
}
