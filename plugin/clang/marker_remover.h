/* Takes our `annotate` attributes off functions before code is generated for them: they would keep
 * unused functions alive. The history keeps them for the reader. */
#ifndef CLANG_MARKER_REMOVER_H
#define CLANG_MARKER_REMOVER_H

#include "clang/reader.h"

namespace cop {

class MarkerRemover {
public:
    explicit MarkerRemover(History &history) : past(history) {}

    void removeFrom(clang::Decl &declaration);

    /* Clang drops an attribute that follows a definition which lacks it. So when an annotation is
     * followed by the name of a defined op, that op has its marker back for a moment. */
    void see(const clang::Token &token);

private:
    History &past;
    llvm::DenseMap<const clang::IdentifierInfo *, clang::FunctionDecl *> definedOps;
    llvm::SmallVector<clang::FunctionDecl *, 1> restored;
    bool followsMarker = false;
};

} // namespace cop

#endif
