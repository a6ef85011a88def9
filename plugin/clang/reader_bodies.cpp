/* Reads statements and expressions. */
#include <clang/AST/ExprCXX.h>
#include <clang/AST/StmtCXX.h>

#include "clang/reader.h"

using llvm::dyn_cast;
using llvm::isa;

namespace cop {
namespace {

NodeKind kindOf(const clang::Stmt &statement)
{
    using clang::Stmt;
    if (isa<clang::CastExpr, clang::ParenExpr, clang::StmtExpr, clang::FullExpr,
            clang::MaterializeTemporaryExpr>(statement))
        return NODE_CAST;
    switch (statement.getStmtClass()) {
    case Stmt::NullStmtClass: return NODE_EMPTY;
    case Stmt::CompoundStmtClass: return NODE_BLOCK;
    case Stmt::DeclStmtClass: return NODE_DECLARATION;
    case Stmt::IfStmtClass: return NODE_IF;
    case Stmt::DoStmtClass: return NODE_DO;
    case Stmt::ForStmtClass:
    case Stmt::CXXForRangeStmtClass:
    case Stmt::WhileStmtClass:
    case Stmt::SwitchStmtClass: return NODE_LOOP;
    case Stmt::ReturnStmtClass: return NODE_RETURN;
    case Stmt::GotoStmtClass:
    case Stmt::IndirectGotoStmtClass:
    case Stmt::BreakStmtClass:
    case Stmt::ContinueStmtClass: return NODE_JUMP;
    case Stmt::LabelStmtClass:
    case Stmt::CaseStmtClass:
    case Stmt::DefaultStmtClass: return NODE_LABEL;
    case Stmt::CallExprClass: return NODE_CALL;
    case Stmt::DeclRefExprClass: return NODE_NAME;
    case Stmt::GNUNullExprClass:
    case Stmt::CXXNullPtrLiteralExprClass: return NODE_NULL;
    case Stmt::StringLiteralClass: return NODE_STRING;
    case Stmt::UnaryOperatorClass: return NODE_UNARY;
    case Stmt::BinaryOperatorClass:
    case Stmt::CompoundAssignOperatorClass: return NODE_BINARY;
    case Stmt::ConditionalOperatorClass: return NODE_CONDITIONAL;
    case Stmt::MemberExprClass: return NODE_MEMBER;
    case Stmt::ArraySubscriptExprClass: return NODE_INDEX;
    case Stmt::InitListExprClass: return NODE_LIST;
    case Stmt::DesignatedInitExprClass: return NODE_DESIGNATED;
    case Stmt::CompoundLiteralExprClass: return NODE_LITERAL;
    case Stmt::UnaryExprOrTypeTraitExprClass:
    case Stmt::CXXTypeidExprClass:
    case Stmt::CXXNoexceptExprClass:
    case Stmt::BinaryConditionalOperatorClass:
    case Stmt::ChooseExprClass:
    case Stmt::GenericSelectionExprClass: return NODE_UNEVALUATED;
    default: return NODE_OTHER;
    }
}

const clang::NamedDecl *findGlobal(const clang::DeclContext &context, llvm::StringRef name)
{
    const clang::NamedDecl *found = nullptr;
    for (const clang::Decl *declaration : context.decls()) {
        if (isa<clang::TagDecl, clang::NamespaceDecl, clang::LinkageSpecDecl>(declaration)) {
            const clang::NamedDecl *inner =
                findGlobal(*llvm::cast<clang::DeclContext>(declaration), name);
            found = inner ? inner : found;
        }
        if (!isa<clang::VarDecl, clang::EnumConstantDecl, clang::FunctionDecl, clang::TypedefDecl,
                 clang::RecordDecl>(declaration))
            continue;
        const auto *own = llvm::cast<clang::NamedDecl>(declaration);
        llvm::StringRef wanted = name;
        if (own->getIdentifier() &&
            wanted.consume_front("struct ") == isa<clang::RecordDecl>(own) &&
            own->getName() == wanted)
            found = own;
    }
    return found;
}

void setNumber(Node &node, const clang::APValue &value)
{
    node.is_constant = value.isInt() || value.isFloat();
    if (value.isInt()) {
        node.integer = value.getInt().extOrTrunc(64).getZExtValue();
    } else if (value.isFloat()) {
        llvm::APFloat real = value.getFloat();
        bool losesDigits = false;
        real.convert(llvm::APFloat::IEEEdouble(), llvm::APFloat::rmNearestTiesToEven, &losesDigits);
        node.real = real.convertToDouble();
    }
}

} // namespace

void AstReader::readLocals(Node &node, const clang::DeclStmt &statement, unsigned depth)
{
    for (const clang::Decl *declaration : statement.decls()) {
        const auto *variable = dyn_cast<clang::VarDecl>(declaration);
        if (isa<clang::LabelDecl>(declaration))
            node.kind = NODE_EMPTY;
        else if (variable && variable->getInit())
            PUSH(&arena, node.children, readNode(variable->getInit(), depth));
        for (const clang::AnnotateAttr *marker : annotationsOn(*declaration)) {
            const char *text = copy(marker->getAnnotation());
            if (isa<clang::FunctionDecl>(declaration))
                unit_mark_site(model, text, token(marker->getLocation()));
            else if (stub_in_marker(text))
                node.name = stub_in_marker(text);
        }
    }
}

void AstReader::readDesignators(Node &node, const clang::DesignatedInitExpr &item, unsigned depth)
{
    for (const auto &designator : item.designators()) {
        Node *part = readNode(
            designator.isArrayDesignator() ? item.getArrayIndex(designator) : nullptr, depth);
        if (designator.isFieldDesignator() && designator.getFieldName()) {
            part->kind = NODE_FIELD;
            part->name = copy(designator.getFieldName()->getName());
        }
        PUSH(&arena, node.children, part);
    }
    PUSH(&arena, node.children, readNode(item.getInit(), depth));
}

void AstReader::readChildren(Node &node, const clang::Stmt &statement, unsigned depth)
{
    const auto *list = dyn_cast<clang::InitListExpr>(&statement);
    const auto *captured = dyn_cast<clang::CapturedStmt>(&statement);
    if (const auto *locals = dyn_cast<clang::DeclStmt>(&statement)) {
        readLocals(node, *locals, depth);
    } else if (const auto *item = dyn_cast<clang::DesignatedInitExpr>(&statement)) {
        readDesignators(node, *item, depth);
    } else if (captured) {
        PUSH(&arena, node.children, readNode(captured->getCapturedStmt(), depth));
    } else {
        const clang::Stmt &written =
            list && list->getSyntacticForm() ? *list->getSyntacticForm() : statement;
        for (const clang::Stmt *child : written.children()) {
            if (child)
                PUSH(&arena, node.children, readNode(child, depth));
        }
    }
}

const char *AstReader::nameOf(const clang::Stmt &statement)
{
    const auto *call = dyn_cast<clang::CallExpr>(&statement);
    if (call && call->getDirectCallee()) {
        const Function *known = functionFor(*call->getDirectCallee());
        const Function callee = known ? *known : describe(*call->getDirectCallee());
        if (!unit_function(model, callee.key))
            unit_add_callee(model, &callee);
        return callee.key;
    }
    if (const auto *jump = dyn_cast<clang::GotoStmt>(&statement))
        return copy(jump->getLabel()->getName());
    if (isa<clang::BreakStmt, clang::ContinueStmt, clang::IndirectGotoStmt>(statement))
        return isa<clang::BreakStmt>(statement)      ? "break"
               : isa<clang::ContinueStmt>(statement) ? "continue"
                                                     : "";
    return isa<clang::SwitchCase>(statement) ? "case" : nullptr;
}

Node *AstReader::readNode(const clang::Stmt *statement, unsigned depth)
{
    auto *node = NEW(&arena, Node);
    node->native = statement;
    if (statement && depth < MAX_NODE_DEPTH) {
        node->kind = kindOf(*statement);
        node->name = nameOf(*statement);
        readChildren(*node, *statement, depth + 1);
        recognize_stub(node);
    }
    return node;
}

void AstReader::readDetails(Node &node)
{
    const auto *statement = static_cast<const clang::Stmt *>(node.native);
    const auto *expression = llvm::dyn_cast_or_null<clang::Expr>(statement);
    node.type = readType(expression ? expression->getType() : clang::QualType());
    if (statement)
        node.span = extent(statement->getSourceRange());
    if (!expression)
        return;

    /* Evaluating may lay a struct out, which Clang would warn about under -Wpadded. */
    clang::DiagnosticsEngine &engine = ast.getDiagnostics();
    const bool wasQuiet = engine.getSuppressAllDiagnostics();
    engine.setSuppressAllDiagnostics(true);
    clang::Expr::EvalResult result;
    if (node.type->bits > 0 && node.type->bits <= 64 && node.kind != NODE_LIST &&
        !expression->isValueDependent() && expression->EvaluateAsRValue(result, ast))
        setNumber(node, result.Val);
    engine.setSuppressAllDiagnostics(wasQuiet);

    if (const auto *name = dyn_cast<clang::DeclRefExpr>(expression)) {
        const auto *param = dyn_cast<clang::ParmVarDecl>(name->getDecl());
        node.param = param ? param->getFunctionScopeIndex() + 1 : 0;
        named[&node] = name->getDecl();
    } else if (const auto *string = dyn_cast<clang::StringLiteral>(expression)) {
        node.name = string->getCharByteWidth() == 1 ? copy(string->getString()) : nullptr;
    } else if (const auto *unary = dyn_cast<clang::UnaryOperator>(expression)) {
        node.name = copy(clang::UnaryOperator::getOpcodeStr(unary->getOpcode()));
    } else if (const auto *binary = dyn_cast<clang::BinaryOperator>(expression)) {
        node.name = copy(binary->getOpcodeStr());
    } else if (const auto *member = dyn_cast<clang::MemberExpr>(expression)) {
        node.name = copy(member->getMemberDecl()->getNameAsString());
    }
}

Node *AstReader::readInitializer(const Node &name)
{
    const auto *variable = llvm::dyn_cast_or_null<clang::VarDecl>(named.lookup(&name));
    if (!variable || isa<clang::ParmVarDecl>(variable) || !name.type->is_const ||
        name.type->is_volatile || variable->getType()->isReferenceType() || variable->isWeak() ||
        !variable->getAnyInitializer())
        return nullptr;
    const clang::Expr *value = variable->getAnyInitializer();
    if (initializers.count(value) == 0) {
        Node *tree = readNode(value, 0);
        initializers[value] = tree;
    }
    return initializers.lookup(value);
}

Node *AstReader::readGlobal(const char *name)
{
    const clang::NamedDecl *found = findGlobal(*ast.getTranslationUnitDecl(), name);
    if (!found)
        return nullptr;
    const auto *global = dyn_cast<clang::ValueDecl>(found);
    Node *node = readNode(nullptr, 0);
    node->kind = global ? NODE_NAME : NODE_OTHER;
    node->has_details = true;
    node->type = readType(global ? global->getType()
                                 : ast.getTypeDeclType(llvm::cast<clang::TypeDecl>(found)));
    if (const auto *enumerator = dyn_cast<clang::EnumConstantDecl>(found))
        setNumber(*node, clang::APValue(enumerator->getInitVal()));
    named[node] = global;
    return node;
}

} // namespace cop
