/* The checker's C interface, for C++. */
#ifndef CLANG_CHECKER_H
#define CLANG_CHECKER_H

#include <pthread.h>

#include "check_op_params.h"

extern "C" {
#include "analysis/dump.h"
#include "contract/syntax/annotation.h"
#include "model/globals.h"
#include "rules/rules.h"
#include "stubs/state.h"
#include "support/path.h"
}

#endif
