#include "clang/token_watcher.h"

namespace cop {
namespace {

using Watcher = llvm::unique_function<void(const clang::Token &)>;

/* Clang has no getter for its watcher. An explicit instantiation may name a private member. */
Watcher &watcherOf(clang::Preprocessor &preprocessor);

template <Watcher clang::Preprocessor::*member> struct Access {
    friend Watcher &watcherOf(clang::Preprocessor &preprocessor) { return preprocessor.*member; }
};
template struct Access<&clang::Preprocessor::OnToken>;

} // namespace

void watchTokens(clang::Preprocessor &preprocessor,
                 std::function<void(const clang::Token &)> watcher)
{
    preprocessor.setTokenWatcher(
        [&preprocessor, ours = std::move(watcher), earlier = std::move(watcherOf(preprocessor)),
         counted = preprocessor.getTokenCount()](const clang::Token &token) mutable {
            if (earlier)
                earlier(token);
            /* Only a token for the parser is counted. */
            if (std::exchange(counted, preprocessor.getTokenCount()) !=
                preprocessor.getTokenCount())
                ours(token);
        });
}

} // namespace cop
