/* Watches the tokens that reach the parser, beside any watcher that is already there. */
#ifndef CLANG_TOKEN_WATCHER_H
#define CLANG_TOKEN_WATCHER_H

#include <clang/Lex/Preprocessor.h>

#include <functional>

namespace cop {

/* The preprocessor has room for one watcher, and coverage has taken it by the time that a plugin
 * starts. That one goes on seeing all that it saw, the tokens of directives too. */
void watchTokens(clang::Preprocessor &preprocessor,
                 std::function<void(const clang::Token &)> watcher);

} // namespace cop

#endif
