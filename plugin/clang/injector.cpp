#include "clang/injector.h"

#include <clang/Lex/Lexer.h>
#include <clang/Sema/Sema.h>

namespace cop {
namespace {

/* While it is defined, a stub in the source evaluates nothing, so no op is guarded twice. */
const char *const MUTES = "COP_READER_MUTES_";

void enterTokens(clang::Preprocessor &preprocessor, llvm::ArrayRef<clang::Token> tokens)
{
    auto owned = std::make_unique<clang::Token[]>(tokens.size());
    std::copy(tokens.begin(), tokens.end(), owned.get());
    preprocessor.EnterTokenStream(std::move(owned), static_cast<unsigned>(tokens.size()),
                                  /*DisableMacroExpansion=*/false, /*IsReinject=*/false);
}

} // namespace

void defineEmptyMacro(clang::Preprocessor &preprocessor, const char *name,
                      clang::SourceLocation location)
{
    clang::MacroInfo *macro = preprocessor.AllocateMacroInfo(location);
    macro->setDefinitionEndLoc(location);
    preprocessor.appendDefMacroDirective(preprocessor.getIdentifierInfo(name), macro);
}

Injector::Injector(clang::CompilerInstance &instance, const History &history)
    : PragmaHandler("cop_body"), compiler(instance), past(history)
{
}

/* Each token is placed at the body's brace, so no line or column of the user's code moves. */
clang::SourceLocation Injector::enter(const std::string &text)
{
    clang::Preprocessor &preprocessor = compiler.getPreprocessor();
    llvm::SmallVector<clang::Token, 64> tokens;
    clang::Lexer lexer(clang::SourceLocation(), compiler.getLangOpts(), text.data(), text.data(),
                       text.data() + text.size());
    for (clang::Token token; lexer.LexFromRawLexer(token), token.isNot(clang::tok::eof);) {
        preprocessor.CreateString(
            {lexer.getBufferLocation() - token.getLength(), token.getLength()}, token, outerBrace,
            outerBrace);
        if (token.is(clang::tok::raw_identifier))
            preprocessor.LookUpIdentifierInfo(token);
        token.clearFlag(clang::Token::StartOfLine);
        tokens.push_back(token);
    }
    enterTokens(preprocessor, tokens);
    return tokens.back().getLocation();
}

void Injector::see(const clang::Token &token)
{
    const clang::tok::TokenKind before = std::exchange(previous, token.getKind());
    if (token.is(clang::tok::r_brace) && depth > 0) {
        depth--;
        if (depth == 0)
            closeBody(token);
    }
    if (token.isNot(clang::tok::l_brace))
        return;
    if (depth > 0) {
        depth++;
    } else if (token.getLocation() == innerBrace) {
        openBody();
    } else if (before != clang::tok::equal && before != clang::tok::comma &&
               before != clang::tok::l_brace && compiler.hasSema() &&
               !compiler.getSema().getCurFunctionDecl() &&
               compiler.getPreprocessor().isMacroDefined("COP_RUN_")) {
        outerBrace = token.getLocation();
        enter("_Pragma(\"cop_body\")");
    }
}

void Injector::HandlePragma(clang::Preprocessor &preprocessor,
                            clang::PragmaIntroducer /*introducer*/, clang::Token &token)
{
    while (token.isNot(clang::tok::eod))
        preprocessor.LexUnexpandedToken(token);
    clang::FunctionDecl *definition =
        compiler.hasSema() ? compiler.getSema().getCurFunctionDecl() : nullptr;
    if (!definition || outerBrace.isInvalid() ||
        (past.removedMarkers.empty() && !definition->hasAttr<clang::AnnotateAttr>()))
        return;
    if (!reader)
        reader = std::make_unique<AstReader>(compiler.getASTContext(), past);
    reader->readDeclarations();
    const Function *function = reader->functionFor(*definition);
    if (!function || !function->op || function->op->definition != function)
        return;

    unusedParams.clear();
    llvm::copy_if(definition->parameters(), std::back_inserter(unusedParams),
                  [](const clang::ParmVarDecl *param) { return !param->isReferenced(); });

    /* An op with an error gets no guard, and the error is reported at the end. */
    const Guard *guard = guard_of(reader->unit(), function->op);
    innerBrace = enter(guard ? std::string("COP_RUN_(") + guard->expanded + "); {" : "{");
}

void Injector::openBody()
{
    depth = 1;
    defineEmptyMacro(compiler.getPreprocessor(), MUTES, outerBrace);

    /* The guard is no use of a parameter, so warnings about unused ones stay. */
    for (clang::ParmVarDecl *param : unusedParams) {
        param->setReferenced(false);
        compiler.getSema().RefsMinusAssignments.erase(param);
    }
}

void Injector::closeBody(const clang::Token &brace)
{
    clang::Preprocessor &preprocessor = compiler.getPreprocessor();
    preprocessor.appendMacroDirective(preprocessor.getIdentifierInfo(MUTES),
                                      new (preprocessor.getPreprocessorAllocator())
                                          clang::UndefMacroDirective(brace.getLocation()));
    enterTokens(preprocessor, brace);
}

} // namespace cop
