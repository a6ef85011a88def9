/* Reads statements and expressions. */
#include <clang/AST/ExprCXX.h>
#include <clang/AST/StmtCXX.h>

#include "clang/reader.h"

using llvm::dyn_cast;
using llvm::isa;

namespace cop {
namespace {

/* C++ lets a header declare variables, which its node has no place for. */
bool hasDeclaringHeader(const clang::Stmt &statement)
{
    if (const auto *choice = dyn_cast<clang::IfStmt>(&statement))
        return choice->getInit() || choice->getConditionVariable();
    if (const auto *choice = dyn_cast<clang::SwitchStmt>(&statement))
        return choice->getInit() || choice->getConditionVariable();
    if (const auto *loop = dyn_cast<clang::WhileStmt>(&statement))
        return loop->getConditionVariable();
    const auto *loop = dyn_cast<clang::ForStmt>(&statement);
    return loop && loop->getConditionVariable();
}

NodeKind kindOf(const clang::Stmt &statement)
{
    using clang::Stmt;
    if (hasDeclaringHeader(statement) ||
        isa<clang::BuiltinBitCastExpr, clang::CXXDynamicCastExpr>(statement))
        return NODE_UNKNOWN;
    if (isa<clang::CastExpr, clang::ParenExpr, clang::FullExpr, clang::MaterializeTemporaryExpr,
            clang::CXXBindTemporaryExpr, clang::PredefinedExpr, clang::CXXStdInitializerListExpr,
            clang::CXXRewrittenBinaryOperator>(statement))
        return NODE_CAST;
    /* libclang cannot tell these from `a ?: b`. */
    if (const auto *atomic = dyn_cast<clang::AtomicExpr>(&statement))
        return atomic->getNumSubExprs() > 2 ? NODE_SELECTION : NODE_UNKNOWN;
    switch (statement.getStmtClass()) {
    case Stmt::NullStmtClass: return NODE_EMPTY;
    case Stmt::CompoundStmtClass: return NODE_BLOCK;
    case Stmt::DeclStmtClass: return NODE_DECLARATION;
    case Stmt::IfStmtClass: return NODE_IF;
    case Stmt::WhileStmtClass: return NODE_WHILE;
    case Stmt::DoStmtClass: return NODE_DO;
    case Stmt::ForStmtClass: return NODE_FOR;
    case Stmt::SwitchStmtClass: return NODE_SWITCH;
    case Stmt::CaseStmtClass: return NODE_CASE;
    case Stmt::DefaultStmtClass: return NODE_DEFAULT;
    case Stmt::LabelStmtClass: return NODE_LABEL;
    case Stmt::GotoStmtClass:
    case Stmt::IndirectGotoStmtClass: return NODE_GOTO;
    case Stmt::BreakStmtClass: return NODE_BREAK;
    case Stmt::ContinueStmtClass: return NODE_CONTINUE;
    case Stmt::ReturnStmtClass: return NODE_RETURN;
    case Stmt::IntegerLiteralClass:
    case Stmt::FloatingLiteralClass:
    case Stmt::CharacterLiteralClass:
    case Stmt::CXXBoolLiteralExprClass: return NODE_NUMBER;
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
    case Stmt::StmtExprClass: return NODE_STATEMENTS;
    case Stmt::UnaryExprOrTypeTraitExprClass:
    case Stmt::CXXTypeidExprClass:
    case Stmt::CXXNoexceptExprClass: return NODE_UNEVALUATED;
    case Stmt::BinaryConditionalOperatorClass:
    case Stmt::ChooseExprClass:
    case Stmt::GenericSelectionExprClass: return NODE_SELECTION;
    default: return NODE_UNKNOWN;
    }
}

/* The function that a call names outright, or null. */
const clang::FunctionDecl *namedCallee(const clang::CallExpr &call)
{
    const auto *name = dyn_cast<clang::DeclRefExpr>(call.getCallee()->IgnoreParenCasts());
    const auto *callee = name ? dyn_cast<clang::FunctionDecl>(name->getDecl()) : nullptr;
    return callee && callee == call.getDirectCallee() && callee->getIdentifier() ? callee : nullptr;
}

/* The children that are written: not the default arguments, nor what a range `for` is made into. */
llvm::SmallVector<const clang::Stmt *, 4> writtenChildren(const clang::Stmt &statement)
{
    if (const auto *captured = dyn_cast<clang::CapturedStmt>(&statement))
        return {captured->getCapturedStmt()};
    if (const auto *loop = dyn_cast<clang::CXXForRangeStmt>(&statement))
        return {loop->getRangeInit(), loop->getBody()};
    if (const auto *lambda = dyn_cast<clang::LambdaExpr>(&statement)) {
        llvm::SmallVector<const clang::Stmt *, 4> parts;
        for (const auto &[capture, value] :
             llvm::zip(lambda->captures(), lambda->capture_inits())) {
            if (lambda->isInitCapture(&capture))
                parts.push_back(value);
        }
        parts.push_back(lambda->getBody());
        return parts;
    }
    if (const auto *member = dyn_cast<clang::MemberExpr>(&statement);
        member && member->isImplicitAccess())
        return {};

    // As libclang does, it passes over the anonymous struct or union that a field is in.
    if (const auto *member = dyn_cast<clang::MemberExpr>(&statement)) {
        const clang::Expr *owner = member->getBase();
        for (const auto *outer = dyn_cast<clang::MemberExpr>(owner);
             outer && !outer->getMemberDecl()->getDeclName() && !outer->isImplicitAccess();
             outer = dyn_cast<clang::MemberExpr>(owner))
            owner = outer->getBase();
        return {owner};
    }
    const auto *list = dyn_cast<clang::InitListExpr>(&statement);
    const clang::Stmt &written =
        list && list->getSyntacticForm() ? *list->getSyntacticForm() : statement;
    llvm::SmallVector<const clang::Stmt *, 4> children;
    for (const clang::Stmt *child : written.children()) {
        if (child && !isa<clang::CXXDefaultArgExpr>(child))
            children.push_back(child);
    }
    return children;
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
        if (isa<clang::LabelDecl>(declaration)) {
            node.kind = NODE_EMPTY;
        } else if (isa<clang::DecompositionDecl>(declaration)) {
            node.kind = NODE_UNKNOWN;
        } else if (variable) {
            auto *local = NEW(&arena, Node);
            local->kind = NODE_VARIABLE;
            local->variable = readVariable(*variable);
            named[local] = variable;
            if (variable->getInit())
                PUSH(&arena, local->children, readNode(variable->getInit(), depth + 1));
            node_finish(local);
            PUSH(&arena, node.children, local);
        }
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
        if (designator.isFieldDesignator()) {
            part->kind = NODE_FIELD;
            part->name =
                designator.getFieldName() ? copy(designator.getFieldName()->getName()) : "";
        }
        PUSH(&arena, node.children, part);
    }
    PUSH(&arena, node.children, readNode(item.getInit(), depth));
}

void AstReader::readChildren(Node &node, const clang::Stmt &statement, unsigned depth)
{
    if (const auto *locals = dyn_cast<clang::DeclStmt>(&statement)) {
        readLocals(node, *locals, depth);
    } else if (const auto *item = dyn_cast<clang::DesignatedInitExpr>(&statement)) {
        readDesignators(node, *item, depth);
    } else {
        for (const clang::Stmt *child : writtenChildren(statement))
            PUSH(&arena, node.children, readNode(child, depth));
    }
}

/* Null if it declares something else. */
const Variable *AstReader::readVariable(const clang::ValueDecl &declaration)
{
    const auto *declared = dyn_cast<clang::VarDecl>(&declaration);
    Variable *variable = declared ? unit_variable(model, declared->getCanonicalDecl()) : nullptr;
    if (!variable || variable->name)
        return variable;
    const auto *param = dyn_cast<clang::ParmVarDecl>(declared);
    variable->name = copy(declared->getName());
    variable->type = readType(param ? param->getOriginalType() : declared->getType());
    variable->param = param ? param->getFunctionScopeIndex() + 1 : 0;
    variable->is_automatic = declared->hasLocalStorage() && !declared->getType()->isReferenceType();
    return variable;
}

const Label *AstReader::readLabel(const clang::LabelDecl &declaration)
{
    Label *label = unit_label(model, &declaration);
    label->name = label->name ? label->name : copy(declaration.getName());
    return label;
}

void AstReader::readOwnFields(Node &node, const clang::Stmt &statement)
{
    if (node.kind == NODE_CALL) {
        const clang::FunctionDecl *direct = namedCallee(llvm::cast<clang::CallExpr>(statement));
        const Function *known = direct ? functionFor(*direct) : nullptr;
        const Function callee = known ? *known : direct ? describe(*direct) : Function{};
        if (direct && !unit_function(model, callee.key))
            unit_add_callee(model, &callee);
        node.name = callee.key;
        node.kind = direct || !model->is_cxx ? NODE_CALL : NODE_UNKNOWN;
    } else if (const auto *name = dyn_cast<clang::DeclRefExpr>(&statement)) {
        node.variable = readVariable(*name->getDecl());
    } else if (const auto *unary = dyn_cast<clang::UnaryOperator>(&statement)) {
        node.is_postfix = unary->isPostfix();
        node_set_operator(&node, copy(clang::UnaryOperator::getOpcodeStr(unary->getOpcode())));
    } else if (const auto *binary = dyn_cast<clang::BinaryOperator>(&statement)) {
        node_set_operator(&node, copy(binary->getOpcodeStr()));
    } else if (const auto *member = dyn_cast<clang::MemberExpr>(&statement)) {
        node.name = copy(member->getMemberDecl()->getNameAsString());
    } else if (const auto *jump = dyn_cast<clang::GotoStmt>(&statement)) {
        node.label = readLabel(*jump->getLabel());
    } else if (const auto *label = dyn_cast<clang::LabelStmt>(&statement)) {
        node.label = readLabel(*label->getDecl());
    } else if (const auto *loop = dyn_cast<clang::ForStmt>(&statement)) {
        node.for_parts = (loop->getInit() ? unsigned{FOR_INIT} : 0) |
                         (loop->getCond() ? unsigned{FOR_CONDITION} : 0) |
                         (loop->getInc() ? unsigned{FOR_STEP} : 0);
    }
}

Node *AstReader::readNode(const clang::Stmt *statement, unsigned depth)
{
    auto *node = NEW(&arena, Node);
    node->native = statement;
    node->is_cut_short = depth >= MAX_NODE_DEPTH;
    if (statement && !node->is_cut_short) {
        node->kind = kindOf(*statement);
        readOwnFields(*node, *statement);
        readChildren(*node, *statement, depth + 1);
        node_finish(node);
    }
    return node;
}

void AstReader::readDetails(Node &node)
{
    if (const clang::NamedDecl *declaration = named.lookup(&node)) {
        const auto *value = dyn_cast<clang::ValueDecl>(declaration);
        node.type = readType(value ? value->getType()
                                   : ast.getTypeDeclType(llvm::cast<clang::TypeDecl>(declaration)));
        node.span = token(declaration->getLocation());
        if (const auto *enumerator = dyn_cast<clang::EnumConstantDecl>(declaration))
            setNumber(node, clang::APValue(enumerator->getInitVal()));
        return;
    }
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

    if (const auto *string = dyn_cast<clang::StringLiteral>(expression))
        node.name = string->getCharByteWidth() == 1 ? copy(string->getString()) : nullptr;
}

Node *AstReader::readInitializer(const Node &name)
{
    const auto *use =
        llvm::dyn_cast_or_null<clang::DeclRefExpr>(static_cast<const clang::Stmt *>(name.native));
    const auto *variable =
        llvm::dyn_cast_or_null<clang::VarDecl>(use ? use->getDecl() : named.lookup(&name));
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

} // namespace cop
