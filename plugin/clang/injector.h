/* Puts a guard around the body of each op while it is parsed: `{ guard; { body } }`. */
#ifndef CLANG_INJECTOR_H
#define CLANG_INJECTOR_H

#include <clang/Frontend/CompilerInstance.h>
#include <clang/Lex/Pragma.h>

#include "clang/reader.h"

namespace cop {

void defineEmptyMacro(clang::Preprocessor &preprocessor, const char *name,
                      clang::SourceLocation location);

/* A token watcher sees a { before the parser knows what it opens. So the watcher enters a pragma
 * after it, and by the time that this handler runs, Sema has begun the function. */
class Injector : public clang::PragmaHandler {
public:
    Injector(clang::CompilerInstance &instance, const History &history);

    void see(const clang::Token &token);
    void HandlePragma(clang::Preprocessor &preprocessor, clang::PragmaIntroducer introducer,
                      clang::Token &token) override;

    /* The guards are in; the rest of the compile may need the memory. */
    void finish() { reader.reset(); }

private:
    /* Returns the place of the last token. */
    clang::SourceLocation enter(const std::string &text);
    void openBody();
    void closeBody(const clang::Token &brace);

    clang::CompilerInstance &compiler;
    const History &past;
    std::unique_ptr<AstReader> reader;
    clang::tok::TokenKind previous = clang::tok::unknown;
    clang::SourceLocation outerBrace, innerBrace;
    unsigned depth = 0; /* of braces, from innerBrace on */
    llvm::SmallVector<clang::ParmVarDecl *, 8> unusedParams;
};

} // namespace cop

#endif
