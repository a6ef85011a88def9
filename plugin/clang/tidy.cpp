/* CheckOpParamsTidy.so, for clang-tidy --load. */
#include <clang-tidy/ClangTidyCheck.h>
#include <clang-tidy/ClangTidyModule.h>
#include <clang/Basic/Version.h>
#if CLANG_VERSION_MAJOR < 22
#include <clang-tidy/ClangTidyModuleRegistry.h>
#endif

#include "clang/reader.h"

namespace cop {
namespace {

using clang::ast_matchers::MatchFinder;

/* One unit's findings, shared by the checks: each shows those of its own rule. */
class Analysis {
public:
    explicit Analysis(clang::Preprocessor &owner) : preprocessor(owner)
    {
        configs_open(&configs, rule_id_at);
        history.follow(preprocessor);
        preprocessor.setPredefines(preprocessor.getPredefines() +
                                   "\n#define COP_READER_\n#define COP_READER_MUTES_\n");
    }
    Analysis(const Analysis &) = delete;
    Analysis &operator=(const Analysis &) = delete;
    ~Analysis() { configs_close(&configs); }

    static std::shared_ptr<Analysis> of(clang::Preprocessor &preprocessor)
    {
        static thread_local std::weak_ptr<Analysis> latest;
        std::shared_ptr<Analysis> analysis = latest.lock();
        if (!analysis || &analysis->preprocessor != &preprocessor)
            latest = analysis = std::make_shared<Analysis>(preprocessor);
        return analysis;
    }

    void turnOn(const char *rule) { named.push_back({rule, LEVEL_WARNING}); }

    /* Returns whether this call did the work. */
    bool run(clang::ASTContext &context)
    {
        if (reader)
            return false;
        reader = std::make_unique<AstReader>(context, history);
        if (context.getDiagnostics().hasUncompilableErrorOccurred())
            return true;
        reader->readSources();
        reader->readDeclarations();
        Settings settings = {};
        settings.is_auto_injected = preprocessor.isMacroDefined("COP_AUTO_INJECT");
        settings.default_levels = {named.data(), named.size(), named.size()};
        settings.configs = &configs;
        findings = check_unit(reader->unit(), &settings);
        return true;
    }

    std::unique_ptr<AstReader> reader;
    Findings findings = {};

private:
    clang::Preprocessor &preprocessor;
    History history;
    Configs configs = {};
    std::vector<RuleLevel> named;
};

/* Every finding is a warning, since clang-tidy applies no fix after an error. */
class RuleCheck : public clang::tidy::ClangTidyCheck {
public:
    RuleCheck(llvm::StringRef name, clang::tidy::ClangTidyContext *context)
        : ClangTidyCheck(name, context), rule(rule_named(name.str().c_str()))
    {
        const auto &checks = context->getOptions().Checks;
        isNamed = checks && (llvm::StringRef(*checks).contains(name) ||
                             (starts_with(rule->id, RULE_BODY_PREFIX) &&
                              llvm::StringRef(*checks).contains(RULE_BODY_PREFIX "*")));
    }

    void registerPPCallbacks(const clang::SourceManager & /*files*/,
                             clang::Preprocessor *preprocessor,
                             clang::Preprocessor * /*expander*/) override
    {
        analysis = Analysis::of(*preprocessor);
        /* `op-params-*` leaves a rule that is off by default off. Its own name turns it on, and so
         * does `op-params-body-*`. */
        if (isNamed && rule->level == LEVEL_OFF)
            analysis->turnOn(rule->id);
    }

    void registerMatchers(MatchFinder *finder) override
    {
        finder->addMatcher(clang::ast_matchers::translationUnitDecl(), this);
    }

    void check(const MatchFinder::MatchResult &result) override
    {
        if (analysis->run(*result.Context)) {
            EACH (failure, analysis->findings.failures)
                diag("%0", clang::DiagnosticIDs::Error) << *failure;
        }
        EACH (found, analysis->findings.diagnostics) {
            if (equal((*found)->rule, rule->id))
                show(*analysis->reader, **found);
        }
    }

private:
    void show(const AstReader &reader, const Diagnostic &found)
    {
        {
            auto builder = diag(reader.locationOf(found.place, found.place.begin), "%0");
            builder << found.message << reader.rangeOf(found.place);
            EACH (edit, found.edits)
                builder << clang::FixItHint::CreateReplacement(reader.rangeOf(edit->place),
                                                               edit->text);
        }
        EACH (note, found.notes)
            diag(reader.locationOf(note->place, note->place.begin), "%0",
                 clang::DiagnosticIDs::Note)
                << note->message;
    }

    const Rule *rule;
    bool isNamed;
    std::shared_ptr<Analysis> analysis;
};

class Module : public clang::tidy::ClangTidyModule {
public:
    void addCheckFactories(clang::tidy::ClangTidyCheckFactories &factories) override
    {
        for (size_t i = 0; rule_id_at(i); i++)
            factories.registerCheck<RuleCheck>(rule_id_at(i));
    }
};

const clang::tidy::ClangTidyModuleRegistry::Add<Module> MODULE("op-params-module",
                                                               "checks CHECK_OP_PARAMS ops");

} // namespace
} // namespace cop
