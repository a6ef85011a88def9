/* CheckOpParams.so, for clang -fplugin=. */
#include <clang/AST/ASTConsumer.h>
#include <clang/Basic/Version.h>
#include <clang/Frontend/FrontendPluginRegistry.h>

#include "clang/injector.h"
#include "clang/marker_remover.h"
#include "clang/token_watcher.h"

namespace cop {
namespace {

using Engine = clang::DiagnosticsEngine;

/* Dump prints what `check-op-params dump` does, for the tests that compare the two readers. */
enum class Mode { Inject, Lint, Dump };

void showError(Engine &engine, const std::string &message)
{
    engine.Report(engine.getCustomDiagID(Engine::Error, "check-op-params: %0")) << message;
}

void show(Engine &engine, const AstReader &reader, const Diagnostic &found)
{
    if (found.level == LEVEL_WARNING && engine.getIgnoreAllWarnings())
        return;
    const bool isError = found.level == LEVEL_ERROR || engine.getWarningsAsErrors();
    {
        auto builder = engine.Report(
            reader.locationOf(found.place, found.place.begin),
            engine.getCustomDiagID(isError ? Engine::Error : Engine::Warning, "%0 [%1]"));
        builder << found.message << found.rule << reader.rangeOf(found.place);
        EACH (edit, found.edits)
            builder << clang::FixItHint::CreateReplacement(reader.rangeOf(edit->place), edit->text);
    }
    EACH (note, found.notes)
        engine.Report(reader.locationOf(note->place, note->place.begin),
                      engine.getCustomDiagID(Engine::Note, "%0"))
            << note->message << reader.rangeOf(note->place);
}

/* Why an op that needs a guard got none, or null if it has one. */
const char *whyUnguarded(Unit *unit, Op *op, bool isPreprocessed)
{
    if (!op->definition || !guard_of(unit, op) || unit->is_disabled)
        return nullptr;
    /* Within a body that the plugin has entered, a stub of the source's evaluates nothing. */
    const auto &function = *static_cast<const clang::FunctionDecl *>(op->definition->native);
    if (bodyWithinGuard(function))
        return llvm::cast<clang::CompoundStmt>(function.getBody())->size() > 1
                   ? nullptr
                   : "a type or a constant that it needs is declared after it; move that up";
    if (!needs_guard_in_compile(unit, op))
        return nullptr;
    return isPreprocessed
               ? "the plugin cannot change preprocessed input, as under -save-temps; use "
                 "'check-op-params cc' or 'check-op-params inject'"
               : "the plugin cannot reach a body that is parsed late or precompiled; use "
                 "'check-op-params cc' or 'check-op-params inject'";
}

/* To Clang an annotation is an attribute, and it refuses some others beside that. If the compile
 * fails, this says what works. */
class AttributeHints {
public:
    void see(const clang::Token &token)
    {
        const auto *word = token.is(clang::tok::identifier) ? token.getIdentifierInfo() : nullptr;
        if (token.isOneOf(clang::tok::semi, clang::tok::l_brace)) {
            isAnnotated = false;
            clones = {};
        } else if (word && word->isStr("__annotate__")) {
            isAnnotated = true;
        } else if (word && (word->isStr("target_clones") || word->isStr("__target_clones__"))) {
            clones = token.getLocation();
        } else if (CLANG_VERSION_MAJOR < 15 && isAnnotated && followsBracket &&
                   token.is(clang::tok::l_square)) {
            found.emplace_back(token.getLocation(), ATTRIBUTE_ORDER_ADVICE);
        }
        followsBracket = token.is(clang::tok::l_square);
        if (isAnnotated && clones.isValid())
            found.emplace_back(std::exchange(clones, {}),
                               "with the plugin, put " ANNOTATION_MACRO " on a prototype that has "
                               "no 'target_clones', or use 'check-op-params cc'");
    }

    void show(Engine &engine) const
    {
        for (const auto &[location, advice] : found)
            engine.Report(location, engine.getCustomDiagID(Engine::Error, "%0")) << advice;
    }

private:
    std::vector<std::pair<clang::SourceLocation, const char *>> found;
    clang::SourceLocation clones;
    bool isAnnotated = false, followsBracket = false;
};

/* Clang builds an implicit module without the plugin. */
bool hasImportedHeader(clang::ASTContext &context)
{
    return context.getLangOpts().Modules && !context.getLangOpts().CPlusPlusModules &&
           !context.getTranslationUnitDecl()->lookup(&context.Idents.get("cop_tensor")).empty();
}

class Consumer : public clang::ASTConsumer {
public:
    Consumer(clang::CompilerInstance &instance, Mode chosen)
        : compiler(instance), mode(chosen), remover(history)
    {
        clang::Preprocessor &preprocessor = compiler.getPreprocessor();
        history.follow(preprocessor);
        if (mode == Mode::Inject) {
            injector = new Injector(compiler, history); /* The preprocessor owns its handlers. */
            preprocessor.AddPragmaHandler(injector);
        }
        watchTokens(preprocessor, [this](const clang::Token &token) {
            hints.see(token);
            remover.see(token);
            if (injector)
                injector->see(token);
        });
    }

    bool HandleTopLevelDecl(clang::DeclGroupRef group) override
    {
        /* A precompiled header keeps its markers, for the compiles that load it. */
        if (compiler.getFrontendOpts().ProgramAction != clang::frontend::GeneratePCH) {
            for (clang::Decl *declaration : group)
                remover.removeFrom(*declaration);
        }
        return true;
    }

    void HandleTranslationUnit(clang::ASTContext &context) override
    {
        clang::Preprocessor &preprocessor = compiler.getPreprocessor();
        if (injector)
            injector->finish();
        const bool hasHeader = preprocessor.isMacroDefined("COP_CHECK_OP_PARAMS_H_") ||
                               preprocessor.isMacroDefined("COP_READER_");
        if (compiler.getDiagnostics().hasUncompilableErrorOccurred()) {
            hints.show(compiler.getDiagnostics());
            return;
        }

        AstReader reader(context, history);
        reader.readSources();
        /* Preprocessed text has the markers without the macros. */
        if (mode == Mode::Dump || hasHeader ||
            context.Idents.find("cop_marker_") != context.Idents.end())
            reader.readDeclarations();
        if ((hasHeader || hasImportedHeader(context)) && !reader.unit()->profile)
            showError(compiler.getDiagnostics(),
                      "check_op_params.h was precompiled or preprocessed without the plugin, as "
                      "under -fmodules, so "
                      "annotations are lost "
                      "and no op can be guarded; give -fplugin to that step too, or use "
                      "'check-op-params cc' or "
                      "'check-op-params inject'");
        else if (mode == Mode::Dump)
            llvm::outs() << dump_unit(reader.unit(), reader.mainPath());
        else
            check(reader);
    }

private:
    /* The header cannot tell a plugin that only lints from one that injects. */
    bool breaksPromise() const
    {
        clang::Preprocessor &preprocessor = compiler.getPreprocessor();
        return !injector && preprocessor.isMacroDefined("COP_AUTO_INJECT") &&
               !preprocessor.isMacroDefined("COP_INJECTS_") &&
               !preprocessor.isMacroDefined("COP_DISABLE") &&
               compiler.getFrontendOpts().ProgramAction != clang::frontend::ParseSyntaxOnly;
    }

    void check(const AstReader &reader)
    {
        Engine &engine = compiler.getDiagnostics();
        if (breaksPromise())
            showError(engine,
                      "COP_AUTO_INJECT is defined, but under no-inject nothing injects guards");
        Unit *unit = reader.unit();
        Configs configs;
        configs_open(&configs, rule_id_at);
        Settings settings = {};
        settings.route = injector ? ROUTE_COMPILE : ROUTE_LINT;
        settings.is_auto_injected = compiler.getPreprocessor().isMacroDefined("COP_AUTO_INJECT");
        settings.configs = &configs;

        const Findings findings = check_unit(unit, &settings);
        EACH (failure, findings.failures)
            showError(engine, *failure);
        EACH (found, findings.diagnostics)
            show(engine, reader, **found);
        EACH (op, unit->ops) {
            if (const char *why =
                    injector ? whyUnguarded(unit, *op,
                                            !compiler.getPreprocessor().isMacroDefined("COP_RUN_"))
                             : nullptr)
                show(engine, reader, *unguarded_error(unit, *op, why));
        }
        configs_close(&configs);
    }

    clang::CompilerInstance &compiler;
    Mode mode;
    History history;
    MarkerRemover remover;
    AttributeHints hints;
    Injector *injector = nullptr;
};

class Action : public clang::PluginASTAction {
protected:
    std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance &compiler,
                                                          llvm::StringRef /*file*/) override
    {
        return std::make_unique<Consumer>(compiler, mode);
    }

    bool ParseArgs(const clang::CompilerInstance &compiler,
                   const std::vector<std::string> &arguments) override
    {
        for (const std::string &argument : arguments) {
            if (argument == "no-inject")
                mode = Mode::Lint;
            else if (argument == "dump")
                mode = Mode::Dump;
            else
                showError(compiler.getDiagnostics(),
                          "unknown plugin argument '" + argument + "'; expected no-inject");
        }
        return true;
    }

    ActionType getActionType() override { return AddBeforeMainAction; }

private:
    Mode mode = Mode::Inject;
};

/* Our header holds this pragma. Unlike an action, its handler also runs under -E. */
class ReaderPragma : public clang::PragmaHandler {
public:
    ReaderPragma() : PragmaHandler("cop_reader") {}

    void HandlePragma(clang::Preprocessor &preprocessor, clang::PragmaIntroducer /*introducer*/,
                      clang::Token &token) override
    {
        defineEmptyMacro(preprocessor, "COP_READER_", token.getLocation());
    }
};

/* With a dash in its name, the plugin would silently lose its -fplugin-arg- arguments. */
const clang::FrontendPluginRegistry::Add<Action> ACTION("check_op_params",
                                                        "checks and guards CHECK_OP_PARAMS ops");
const clang::PragmaHandlerRegistry::Add<ReaderPragma> PRAGMA("cop_reader",
                                                             "turns CHECK_OP_PARAMS on");

} // namespace
} // namespace cop
