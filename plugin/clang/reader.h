/* Reads Clang's AST into the model. */
#ifndef CLANG_READER_H
#define CLANG_READER_H

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/Expr.h>
#include <clang/Lex/Preprocessor.h>
#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/StringMap.h>

#include <vector>

#include "clang/checker.h"

namespace cop {

using Annotations = llvm::SmallVector<clang::AnnotateAttr *, 1>;

Annotations annotationsOn(const clang::Decl &declaration);

/* What is gone from the compiler by the time that the unit is read. */
struct History {
    std::vector<clang::FileID> inclusions;
    std::vector<clang::SourceRange> skipped;
    llvm::DenseMap<const clang::Decl *, Annotations> removedMarkers;

    /* Starts to record. The history must outlive the preprocessing. */
    void follow(clang::Preprocessor &preprocessor);
};

/* The body as the user wrote it, if the plugin has put a guard around it; else null. */
const clang::CompoundStmt *bodyWithinGuard(const clang::FunctionDecl &function);

class AstReader {
public:
    AstReader(clang::ASTContext &context, const History &history);
    AstReader(const AstReader &) = delete;
    AstReader &operator=(const AstReader &) = delete;
    ~AstReader();

    Unit *unit() const { return model; }
    const char *mainPath() { return sourceOf(ast.getSourceManager().getMainFileID())->path; }

    /* Adds the declarations that have been parsed since the last call. */
    void readDeclarations() { readContext(*ast.getTranslationUnitDecl()); }

    /* Adds the files, for the rules that read text. Call it when the parse is over. */
    void readSources();

    Function *functionFor(const clang::FunctionDecl &function) const
    {
        return functions.lookup(&function);
    }
    clang::SourceLocation locationOf(const Place &place, const Position &position) const;
    clang::CharSourceRange rangeOf(const Place &place) const;

private:
    static AstReader &of(Unit *unit) { return *static_cast<AstReader *>(unit->native); }
    const char *copy(llvm::StringRef text) { return copy_bytes(&arena, text.data(), text.size()); }

    /* reader.cpp */
    Source *sourceOf(clang::FileID file);
    Span tokenAt(clang::SourceLocation fileLocation);
    Span token(clang::SourceLocation location);
    Span extent(clang::SourceRange range);
    void readContext(const clang::DeclContext &context);
    void readFunction(const clang::FunctionDecl &function);
    void readForeignView(const clang::Decl &marked);
    void readMarkers(const clang::Decl &declaration);
    void readLayout(const clang::VarDecl &variable, const clang::ParmVarDecl &self);
    Function describe(const clang::FunctionDecl &function);
    void readSignature(const clang::FunctionDecl &function, Signature &signature);

    /* reader_types.cpp */
    const ::Type *readType(clang::QualType written);
    Fields readFields(const ::Type &type);

    /* reader_bodies.cpp */
    Node *readNode(const clang::Stmt *statement, unsigned depth);
    void readChildren(Node &node, const clang::Stmt &statement, unsigned depth);
    void readLocals(Node &node, const clang::DeclStmt &statement, unsigned depth);
    void readDesignators(Node &node, const clang::DesignatedInitExpr &item, unsigned depth);
    void readOwnFields(Node &node, const clang::Stmt &statement);
    const Variable *readVariable(const clang::ValueDecl &declaration);
    const Label *readLabel(const clang::LabelDecl &declaration);
    void readDetails(Node &node);
    Node *readInitializer(const Node &name);

    /* reader_globals.cpp */
    void readGlobals(const clang::DeclContext &context);
    void addGlobal(const clang::NamedDecl &declaration, const char *scope);
    const char *scopeOpenedBy(const clang::DeclContext *context);
    void readAddresses(const clang::DeclContext &context, Map &names);
    void readAddresses(const clang::Stmt *code, Map &names);

    static const Reader READER;
    clang::ASTContext &ast;
    const History &past;
    Arena arena = {};
    Unit *model = nullptr;
    llvm::DenseMap<clang::FileID, Source *> sources;
    llvm::StringMap<clang::FileID> filesByPath;
    llvm::DenseMap<const clang::DeclContext *, const clang::Decl *> lastRead, lastGlobal;
    llvm::DenseMap<const clang::Decl *, Function *> functions;
    llvm::DenseMap<const void *, const ::Type *> types;
    llvm::DenseMap<const void *, Fields> fields;
    llvm::DenseMap<const clang::Expr *, Node *> initializers;
    llvm::DenseMap<const Node *, const clang::NamedDecl *> named; /* by a node with no statement */
};

} // namespace cop

#endif
