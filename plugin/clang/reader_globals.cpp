/* Reads the names outside functions, when an annotation uses one. */
#include <clang/AST/DeclCXX.h>
#include <clang/AST/DeclFriend.h>

#include "clang/reader.h"

using llvm::dyn_cast;
using llvm::isa;

namespace cop {

/* "a::b::" for b in a. In C there is one scope. */
const char *AstReader::scopeOpenedBy(const clang::DeclContext *context)
{
    if (!context || !model->is_cxx)
        return "";
    const char *outer = scopeOpenedBy(context->getParent());
    const auto *declaration = dyn_cast<clang::NamedDecl>(context);
    if (!declaration)
        return outer;
    return format_string(&arena, "%s%s::", outer,
                         declaration->getIdentifier() ? copy(declaration->getName()) : "?");
}

void AstReader::addGlobal(const clang::NamedDecl &declaration, const char *scope)
{
    const clang::NamedDecl *real = declaration.getUnderlyingDecl();
    Global global = {};
    global.scope = scope;
    global.name = declaration.getIdentifier() ? copy(declaration.getName()) : "?";
    if (const auto *directive = dyn_cast<clang::UsingDirectiveDecl>(real)) {
        global.kind = GLOBAL_USING;
        global.name = "";
        global.inner = scopeOpenedBy(directive->getNominatedNamespace());
    } else if (const auto *space = dyn_cast<clang::NamespaceDecl>(real)) {
        global.kind = GLOBAL_NAMESPACE;
        global.inner = scopeOpenedBy(space);
    } else if (const auto *type = dyn_cast<clang::TypeDecl>(real)) {
        const auto *alias = dyn_cast<clang::TypedefNameDecl>(type);
        const auto *tag =
            alias ? alias->getUnderlyingType()->getAsTagDecl() : dyn_cast<clang::TagDecl>(type);
        global.kind = alias ? GLOBAL_TYPEDEF : GLOBAL_TAG;
        global.inner = tag ? scopeOpenedBy(tag) : nullptr;
    } else if (!isa<clang::VarDecl, clang::EnumConstantDecl, clang::FunctionDecl>(real)) {
        return;
    }
    if (isa<clang::TypeDecl, clang::ValueDecl>(real)) {
        global.node = NEW(&arena, Node);
        global.node->kind = global.kind == GLOBAL_VALUE ? NODE_NAME : NODE_UNKNOWN;
        named[global.node] = real;
    }
    if (const auto *function = dyn_cast<clang::FunctionDecl>(real))
        global.defaults = function->getNumParams() - function->getMinRequiredArguments();
    global.identity = dyn_cast<clang::FunctionDecl>(&declaration);
    if (starts_with(global.name, LAYOUT_PREFIX))
        global.identity = dyn_cast<clang::VarDecl>(&declaration);
    unit_add_global(model, global);

    const auto *space = dyn_cast<clang::NamespaceDecl>(&declaration);
    if (space && space->isInline()) {
        global.kind = GLOBAL_USING;
        global.name = "";
        unit_add_global(model, global);
    }
}

/* Goes on from where it stopped, since the plugin asks while the unit still grows. */
void AstReader::readGlobals(const clang::DeclContext &context)
{
    const auto holdsNames = [](const clang::Decl *declaration) {
        return isa<clang::NamespaceDecl, clang::LinkageSpecDecl, clang::ExportDecl, clang::TagDecl>(
            declaration);
    };
    const clang::Decl *last = lastGlobal.lookup(&context);
    if (last && holdsNames(last))
        readGlobals(*llvm::cast<clang::DeclContext>(last));
    const auto *enumeration = dyn_cast<clang::EnumDecl>(&context);
    for (const clang::Decl *next = last ? last->getNextDeclInContext() : *context.decls_begin();
         next; next = next->getNextDeclInContext()) {
        last = next;
        const auto *befriended = dyn_cast<clang::FriendDecl>(next);
        const auto *declaration =
            befriended ? befriended->getFriendDecl() : dyn_cast<clang::NamedDecl>(next);
        const bool isCompilersOwn =
            next->isImplicit() && !isa<clang::UsingDirectiveDecl, clang::UsingShadowDecl>(next);
        if (declaration && !isCompilersOwn) {
            addGlobal(*declaration, scopeOpenedBy(declaration->getDeclContext()));
            if (enumeration && !enumeration->isScoped() && model->is_cxx)
                addGlobal(*declaration, scopeOpenedBy(context.getParent()));
        }
        if (holdsNames(next) && !isCompilersOwn)
            readGlobals(*llvm::cast<clang::DeclContext>(next));
    }
    lastGlobal[&context] = last;
}

/* An expression may be nested too deep for recursion. */
void AstReader::readAddresses(const clang::Stmt *code, Map &names)
{
    for (std::vector<const clang::Stmt *> left = {code}; !left.empty();) {
        const clang::Stmt *next = left.back();
        left.pop_back();
        if (!next)
            continue;
        const auto *name = llvm::dyn_cast<clang::DeclRefExpr>(next);
        if (name && llvm::isa<clang::FunctionDecl>(name->getDecl()))
            map_add(&arena, &names, name->getDecl()->getNameAsString().c_str());
        const auto *call = llvm::dyn_cast<clang::CallExpr>(next);
        const bool isDirect =
            call && llvm::isa<clang::DeclRefExpr>(call->getCallee()->IgnoreParenImpCasts());
        for (const clang::Stmt *child : next->children())
            left.push_back(isDirect && child == call->getCallee() ? nullptr : child);
    }
}

void AstReader::readAddresses(const clang::DeclContext &context, Map &names)
{
    for (const clang::Decl *declaration : context.decls()) {
        if (ast.getSourceManager().isInSystemHeader(declaration->getLocation()))
            continue;
        if (const auto *variable = llvm::dyn_cast<clang::VarDecl>(declaration))
            readAddresses(variable->getInit(), names);
        else if (const auto *function = llvm::dyn_cast<clang::FunctionDecl>(declaration))
            readAddresses(function->doesThisDeclarationHaveABody() ? function->getBody() : nullptr,
                          names);
        else if (const auto *inner = llvm::dyn_cast<clang::DeclContext>(declaration))
            readAddresses(*inner, names);
    }
}

} // namespace cop
