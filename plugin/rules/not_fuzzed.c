/* op-params-not-fuzzed: an op that `fuzz` could not call. fuzz/gaps.c words it. */
#include "rules/rules.h"

const Rule rule_not_fuzzed = {
    .id = RULE_NOT_FUZZED,
    .level = LEVEL_WARNING,
    .summary = "An op could not be called, or not in every way, so no crash is no sign of safety.",
    .explanation = "Only 'check-op-params fuzz' reports this, and names the cause. An argument "
                   "that cannot be\n"
                   "made from its type can come from a function that has no parameters and returns "
                   "that type:\n"
                   "put one in a file, and name the file with --with.",
};
