/* Reads files, places and declarations. */
#include "clang/reader.h"

#include <clang/AST/DeclCXX.h>
#include <clang/AST/DeclFriend.h>
#include <clang/AST/StmtCXX.h>

using llvm::dyn_cast;
using llvm::isa;

namespace cop {
namespace {

class Recorder : public clang::PPCallbacks {
public:
    Recorder(History &into, const clang::SourceManager &manager) : history(into), files(manager) {}

    void FileChanged(clang::SourceLocation location, FileChangeReason reason,
                     clang::SrcMgr::CharacteristicKind kind, clang::FileID /*previous*/) override
    {
        if (reason == EnterFile && kind == clang::SrcMgr::C_User)
            history.inclusions.push_back(files.getFileID(location));
    }

    void SourceRangeSkipped(clang::SourceRange range, clang::SourceLocation /*endif*/) override
    {
        if (!files.isInSystemHeader(range.getBegin()))
            history.skipped.push_back(range);
    }

private:
    History &history;
    const clang::SourceManager &files;
};

const clang::DeclContext *scopeOf(const clang::Decl *declaration)
{
    const auto *record = dyn_cast<clang::CXXRecordDecl>(declaration);
    if (record && (record->isLambda() ||
                   clang::isTemplateInstantiation(record->getTemplateSpecializationKind())))
        return nullptr;
    const bool holdsFunctions =
        isa<clang::NamespaceDecl, clang::LinkageSpecDecl, clang::ExportDecl, clang::CXXRecordDecl>(
            declaration);
    return holdsFunctions ? llvm::cast<clang::DeclContext>(declaration) : nullptr;
}

std::string namespacesOf(const clang::FunctionDecl &function)
{
    std::string scope;
    for (const auto *outer = function.getDeclContext(); outer; outer = outer->getParent()) {
        const auto *space = dyn_cast<clang::NamespaceDecl>(outer);
        if (space && !space->isAnonymousNamespace())
            scope.insert(0, space->getNameAsString() + "::");
    }
    return scope;
}

const clang::ParmVarDecl *firstParameterIn(const clang::TypeSourceInfo *written)
{
    for (clang::TypeLoc type = written->getTypeLoc(); type; type = type.getNextTypeLoc()) {
        if (const auto function = type.getAs<clang::FunctionProtoTypeLoc>())
            return function.getNumParams() > 0 ? function.getParam(0) : nullptr;
    }
    return nullptr;
}

const clang::Decl *markedPartOf(const clang::Decl &declaration)
{
    const auto *variable = dyn_cast<clang::VarDecl>(&declaration);
    if (!variable || !variable->getIdentifier() || variable->getName() != MARKED_POINTER)
        return declaration.hasAttrs() ? &declaration : nullptr;
    return firstParameterIn(variable->getTypeSourceInfo());
}

/* The parameter `self`, if this is the variable of a COP_TENSOR_LAYOUT. */
const clang::ParmVarDecl *selfOfLayout(const clang::Decl &declaration)
{
    const auto *variable = dyn_cast<clang::VarDecl>(&declaration);
    if (!variable || !variable->getIdentifier() || variable->getName().find(LAYOUT_PREFIX) != 0)
        return nullptr;
    const auto array = variable->getTypeSourceInfo()->getTypeLoc().getAs<clang::ArrayTypeLoc>();
    const clang::Expr *count = array ? array.getSizeExpr() : nullptr;
    const auto *size =
        count ? dyn_cast<clang::UnaryExprOrTypeTraitExpr>(count->IgnoreParenImpCasts()) : nullptr;
    return size && size->isArgumentType() ? firstParameterIn(size->getArgumentTypeInfo()) : nullptr;
}

const char *attributeAgainstGuard(const clang::FunctionDecl &function)
{
    for (const clang::Attr *attribute : function.attrs()) {
        if (isa<clang::PureAttr, clang::ConstAttr, clang::NakedAttr, clang::AliasAttr,
                clang::IFuncAttr>(attribute) &&
            !attribute->isImplicit())
            return attribute->getSpelling();
    }
    if (function.doesThisDeclarationHaveABody() &&
        llvm::isa_and_nonnull<clang::CXXTryStmt>(function.getBody()))
        return "try";
    return function.isConstexpr() ? "constexpr" : nullptr;
}

const clang::FunctionDecl &nativeOf(const Function *function)
{
    return *static_cast<const clang::FunctionDecl *>(function->native);
}

} // namespace

void History::follow(clang::Preprocessor &preprocessor)
{
    preprocessor.addPPCallbacks(std::make_unique<Recorder>(*this, preprocessor.getSourceManager()));
}

/* Clang's iterator over them miscounts unless each step is read, so it is not copied from. */
Annotations annotationsOn(const clang::Decl &declaration)
{
    Annotations found;
    for (clang::AnnotateAttr *annotation : declaration.specific_attrs<clang::AnnotateAttr>())
        found.push_back(annotation);
    return found;
}

/* The plugin closes its block at the very place where the user's ends. */
const clang::CompoundStmt *bodyWithinGuard(const clang::FunctionDecl &function)
{
    const auto *outer = llvm::dyn_cast_or_null<clang::CompoundStmt>(function.getBody());
    const auto *inner =
        outer ? llvm::dyn_cast_or_null<clang::CompoundStmt>(outer->body_back()) : nullptr;
    return inner && inner->getRBracLoc() == outer->getRBracLoc() ? inner : nullptr;
}

const Reader AstReader::READER = {
    [](Unit *unit, const Function *function, Signature *signature) {
        of(unit).readSignature(nativeOf(function), *signature);
    },
    [](Unit *unit, const Function *function) {
        const clang::Stmt *written = bodyWithinGuard(nativeOf(function));
        return of(unit).readNode(written ? written : nativeOf(function).getBody(), 0);
    },
    [](Unit *unit, Node *node) { of(unit).readDetails(*node); },
    [](Unit *unit, const ::Type *type) { return of(unit).readFields(*type); },
    [](Unit *unit, const Node *name) { return of(unit).readInitializer(*name); },
    [](Unit *unit, const char * /*name*/) {
        of(unit).readGlobals(*of(unit).ast.getTranslationUnitDecl());
    },
    [](const Function *function) { return function->native; },
    nullptr,
    nullptr,
    [](Unit *unit, Map *names) {
        of(unit).readAddresses(*of(unit).ast.getTranslationUnitDecl(), *names);
    },
    nullptr,
    [](Unit *unit, const Function *function) {
        return of(unit).copy(namespacesOf(nativeOf(function)));
    },
};

AstReader::AstReader(clang::ASTContext &context, const History &history)
    : ast(context), past(history)
{
    arena_on_exhaustion([] { llvm::report_bad_alloc_error("check-op-params: out of memory"); });
    model = unit_new(&arena, &READER, this);
    model->is_cxx = ast.getLangOpts().CPlusPlus;
}

AstReader::~AstReader()
{
    arena_free(&arena);
}

Source *AstReader::sourceOf(clang::FileID file)
{
    const auto known = sources.find(file);
    if (known != sources.end())
        return known->second;

    const clang::SourceManager &files = ast.getSourceManager();
    const auto entry = files.getFileEntryRefForID(file);
    Source *source = nullptr;
    if (entry) {
        llvm::SmallString<256> path(entry->getName());
        files.getFileManager().makeAbsolutePath(path);
        const llvm::StringRef text = files.getBufferData(file);
        source = unit_add_source(model, path_real(&arena, path.c_str()), text.data(), text.size());
        source->is_system =
            source->is_system || files.isInSystemHeader(files.getLocForEndOfFile(file));
        filesByPath.try_emplace(source->path, file);
    }
    return sources[file] = source;
}

void AstReader::readSources()
{
    for (const clang::FileID file : past.inclusions) {
        if (Source *source = sourceOf(file))
            source->inclusions++;
    }
    for (const clang::SourceRange range : past.skipped) {
        const Span span = tokenAt(range.getBegin());
        if (span.source)
            PUSH(&arena, span.source->skipped,
                 Extent{span.begin, ast.getSourceManager().getFileOffset(range.getEnd())});
    }
}

Span AstReader::tokenAt(clang::SourceLocation fileLocation)
{
    if (fileLocation.isInvalid())
        return {};
    const auto place = ast.getSourceManager().getDecomposedLoc(fileLocation);
    return span_at(sourceOf(place.first), place.second);
}

Span AstReader::token(clang::SourceLocation location)
{
    return tokenAt(ast.getSourceManager().getFileLoc(location));
}

Span AstReader::extent(clang::SourceRange range)
{
    const clang::SourceManager &files = ast.getSourceManager();
    const clang::SourceLocation end = range.getEnd();
    Span span = token(range.getBegin());
    const Span last = token(end.isMacroID() && !files.isMacroArgExpansion(end)
                                ? files.getExpansionRange(end).getEnd()
                                : end);
    if (last.source == span.source && last.end > span.end)
        span.end = last.end;
    return span;
}

clang::SourceLocation AstReader::locationOf(const Place &place, const Position &position) const
{
    const clang::FileID file = place.path ? filesByPath.lookup(place.path) : clang::FileID();
    return file.isValid()
               ? ast.getSourceManager().getComposedLoc(file, static_cast<unsigned>(position.offset))
               : clang::SourceLocation();
}

clang::CharSourceRange AstReader::rangeOf(const Place &place) const
{
    return clang::CharSourceRange::getCharRange(locationOf(place, place.begin),
                                                locationOf(place, place.end));
}

void AstReader::readContext(const clang::DeclContext &context)
{
    /* The last declaration that was read may be a namespace that has grown since. */
    const clang::Decl *last = lastRead.lookup(&context);
    if (last && scopeOf(last))
        readContext(*scopeOf(last));
    for (const clang::Decl *next = last ? last->getNextDeclInContext() : *context.decls_begin();
         next; next = next->getNextDeclInContext()) {
        last = next;
        const auto *befriended = dyn_cast<clang::FriendDecl>(next);
        if (const auto *function = llvm::dyn_cast_or_null<clang::FunctionDecl>(
                befriended ? befriended->getFriendDecl() : next))
            readFunction(*function);
        else if (const clang::ParmVarDecl *self = selfOfLayout(*next))
            readLayout(*llvm::cast<clang::VarDecl>(next), *self);
        else if (const clang::Decl *marked = markedPartOf(*next))
            readMarkers(*marked);
        if (scopeOf(next))
            readContext(*scopeOf(next));
    }
    lastRead[&context] = last;
}

Function AstReader::describe(const clang::FunctionDecl &function)
{
    Function read = {};
    read.name = copy(function.getNameAsString());
    read.key = !ast.getLangOpts().CPlusPlus || function.isExternC()
                   ? read.name
                   : copy(function.getQualifiedNameAsString() + " " +
                          function.getType().getCanonicalType().getAsString());
    read.is_external = function.isExternallyVisible();
    read.is_member = isa<clang::CXXMethodDecl>(function);
    read.is_broken = function.isInvalidDecl();
    read.native = &function;
    return read;
}

void AstReader::readFunction(const clang::FunctionDecl &function)
{
    auto markers = annotationsOn(function);
    llvm::append_range(markers, past.removedMarkers.lookup(&function));
    if (function.isImplicit() ||
        isa<clang::CXXConstructorDecl, clang::CXXDestructorDecl>(function) ||
        (markers.empty() &&
         (!model->profile || !unit_function(model, function.getNameAsString().c_str())) &&
         ast.getSourceManager().isInSystemHeader(function.getLocation())))
        return;

    Function read = describe(function);
    read.span = token(function.getLocation());
    read.is_definition = function.doesThisDeclarationHaveABody() || function.willHaveBody();
    Function *added = functions[&function] = unit_add_function(model, &read);
    for (const clang::AnnotateAttr *marker : markers)
        unit_mark_function(model, added, copy(marker->getAnnotation()),
                           token(marker->getLocation()));
}

void AstReader::readForeignView(const clang::Decl &marked)
{
    const clang::SourceManager &files = ast.getSourceManager();
    const auto fileOf = [&](const clang::Decl &declaration) {
        return files.getFileID(files.getFileLoc(declaration.getLocation()));
    };
    for (const clang::Decl *each : marked.getLexicalDeclContext()->decls()) {
        if (each == &marked)
            break;
        const auto *function = dyn_cast<clang::FunctionDecl>(each);
        if (!function || isa<clang::CXXMethodDecl>(function) ||
            !function->doesThisDeclarationHaveABody() || fileOf(*function) != fileOf(marked) ||
            functions.count(function))
            continue;
        Function read = describe(*function);
        read.span = token(function->getLocation());
        read.is_definition = true;
        functions[function] = unit_add_function(model, &read);
    }
}

void AstReader::readMarkers(const clang::Decl &declaration)
{
    const auto *alias = dyn_cast<clang::TypedefNameDecl>(&declaration);
    const size_t knownTypes = model->tensor_types.count;
    for (const auto *marker : declaration.specific_attrs<clang::AnnotateAttr>())
        unit_mark(model, copy(marker->getAnnotation()),
                  alias ? readType(alias->getUnderlyingType()) : nullptr,
                  token(marker->getLocation()));
    if (model->tensor_types.count > knownTypes && has_foreign_view(&LAST(model->tensor_types)))
        readForeignView(declaration);
}

void AstReader::readLayout(const clang::VarDecl &variable, const clang::ParmVarDecl &self)
{
    Function place = {};
    place.name = copy(variable.getName());
    place.native = &variable;
    for (const auto *marker : self.specific_attrs<clang::AnnotateAttr>())
        unit_mark_layout(model, &place, copy(marker->getAnnotation()), readType(self.getType()),
                         token(marker->getLocation()));
}

void AstReader::readSignature(const clang::FunctionDecl &function, Signature &signature)
{
    const clang::SourceManager &files = ast.getSourceManager();
    signature.result = readType(function.getReturnType());
    signature.returns_reference_or_auto = function.getReturnType()->isReferenceType() ||
                                          function.getDeclaredReturnType()->getContainedAutoType();
    signature.has_prototype = function.getType()->isFunctionProtoType();
    signature.is_variadic = function.isVariadic();
    signature.is_noreturn = function.isNoReturn();
    signature.has_format = function.hasAttr<clang::FormatAttr>();
    signature.attribute = attributeAgainstGuard(function);
    for (const clang::ParmVarDecl *declared : function.parameters()) {
        Param param = {copy(declared->getName()),
                       readType(declared->getOriginalType()),
                       {},
                       declared->hasAttr<clang::NonNullAttr>(),
                       declared->getType()->isReferenceType()};
        param.span =
            *param.name ? token(declared->getLocation()) : extent(declared->getSourceRange());
        for (const auto *nonnull : function.specific_attrs<clang::NonNullAttr>())
            param.is_nonnull =
                param.is_nonnull || nonnull->isNonNull(declared->getFunctionScopeIndex());
        PUSH(&arena, signature.params, param);
    }
    signature.start = tokenAt(files.getExpansionLoc(function.getBeginLoc()));
    if (function.doesThisDeclarationHaveABody() && function.getBody())
        signature.brace = tokenAt(files.getExpansionLoc(function.getBody()->getBeginLoc()));
}

} // namespace cop
