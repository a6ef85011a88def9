/* What the host loads. Clang's classes differ between major versions, so in another version a
 * plugin's body would crash, or fail to load with a word only of some symbol. */
#include <dlfcn.h>

#include <cstdio>
#include <cstdlib>
#include <string>

namespace clang {
/* NOLINTNEXTLINE(misc-use-internal-linkage): the host defines it. */
std::string getClangFullVersion() __attribute__((weak));
} // namespace clang

namespace {

[[noreturn]] void fail(const std::string &why)
{
    std::fprintf(stderr, "error: this check-op-params " COP_VERSION " plugin %s\n", why.c_str());
    std::_Exit(1);
}

__attribute__((constructor)) void loadBody()
{
    const std::string host =
        clang::getClangFullVersion ? clang::getClangFullVersion() : "another program";
    if (host.find("version " COP_LLVM_MAJOR ".") == std::string::npos)
        fail("is for Clang " COP_LLVM_MAJOR ", but was loaded by " + host +
             "; use 'check-op-params cc' as a launcher, or build the plugin for that Clang");

    static const char anchor = 0;
    Dl_info self = {};
    char *path = dladdr(&anchor, &self) ? realpath(self.dli_fname, nullptr) : nullptr;
    std::string body = path ? path : "";
    std::free(path);
    body.replace(body.rfind('/') + 1, std::string::npos, COP_BODY);
    if (!dlopen(body.c_str(), RTLD_LAZY))
        fail(std::string("cannot load its body: ") + dlerror());
}

} // namespace
