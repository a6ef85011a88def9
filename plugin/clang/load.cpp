/* What runs when either plugin is loaded, before it registers with its host. */
#include <clang/Basic/Version.h>
#include <llvm/Support/ErrorHandling.h>

#include <cstdio>
#include <cstdlib>

#include "clang/checker.h"

namespace {

/* Clang's classes differ between major versions, so another version would crash later. */
__attribute__((constructor(101))) void checkHost()
{
    const std::string host = clang::getClangFullVersion();
    if (host.find("version " + std::to_string(CLANG_VERSION_MAJOR) + ".") == std::string::npos) {
        std::fprintf(stderr,
                     "error: this check-op-params plugin is for Clang %d, but was loaded by %s; use "
                     "'check-op-params cc' as a launcher, or build the plugin for that Clang\n",
                     CLANG_VERSION_MAJOR, host.c_str());
        std::_Exit(1);
    }
    arena_on_exhaustion([] { llvm::report_bad_alloc_error("check-op-params: out of memory"); });
}

} // namespace
