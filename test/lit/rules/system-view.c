// A view is read from another library's header too.
// RUN: mkdir ../%basename_t.system && cp %S/../support/blob.h ../%basename_t.system/other.h
// RUN: %lint %s -DCOP_AUTO_INJECT -DCOP_PROFILE=cop_profile_generic -isystem ../%basename_t.system
#include <other.h>

CHECK_OP_PARAMS(REQUIRED_INPUT(rank = 2)) int op(const struct blob *x);

void call(void)
{
    op(&(struct blob){.rank = 2, .dim = {1, 1}});
    // CHECK: :[[@LINE+1]]:8: warning: this call would be refused: op: input 'x': rank is 1
    op(&(struct blob){.rank = 1, .dim = {1}});
}
