#include "clang/marker_remover.h"

#include <clang/AST/DeclCXX.h>

namespace cop {

void MarkerRemover::removeFrom(clang::Decl &declaration)
{
    followsMarker = false;
    while (!restored.empty())
        removeFrom(*restored.pop_back_val());
    if (llvm::isa<clang::NamespaceDecl, clang::LinkageSpecDecl, clang::ExportDecl,
                  clang::CXXRecordDecl>(declaration)) {
        for (clang::Decl *inner : llvm::cast<clang::DeclContext>(declaration).noload_decls())
            removeFrom(*inner);
    }
    auto *function = llvm::dyn_cast<clang::FunctionDecl>(&declaration);
    if (!function)
        return;

    bool isOp = false;
    for (clang::FunctionDecl *each : function->redecls()) {
        for (clang::AnnotateAttr *marker : annotationsOn(*each)) {
            if (!is_annotation_marker(marker->getAnnotation().str().c_str()))
                continue;
            past.removedMarkers[each].push_back(marker);
            each->getAttrs().erase(llvm::find(each->getAttrs(), marker));
            if (each->getAttrs().empty())
                each->dropAttrs();
        }
        isOp = isOp || past.removedMarkers.count(each) > 0;
    }
    if (isOp && function->doesThisDeclarationHaveABody() && function->getIdentifier())
        definedOps[function->getIdentifier()] = function;
}

void MarkerRemover::see(const clang::Token &token)
{
    if (token.isNot(clang::tok::identifier) || definedOps.empty())
        return;
    followsMarker = followsMarker || token.getIdentifierInfo()->isStr("__annotate__");
    clang::FunctionDecl *op =
        followsMarker ? definedOps.lookup(token.getIdentifierInfo()) : nullptr;
    if (!op || op->hasAttr<clang::AnnotateAttr>())
        return;
    for (const clang::FunctionDecl *each : op->redecls()) {
        if (past.removedMarkers.count(each) > 0) {
            op->addAttr(past.removedMarkers[each].front());
            restored.push_back(op);
            return;
        }
    }
}

} // namespace cop
