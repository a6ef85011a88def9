/* The checker's C interface, for C++. */
#ifndef CLANG_CHECKER_H
#define CLANG_CHECKER_H

#include <pthread.h>

#include "check_op_params.h"

extern "C" {
#include "core/guard.h"
#include "core/path.h"
#include "rules/rules.h"
}

#endif
