/* op-params-crash: a fault in a call that `fuzz` has made. fuzz/report.c words it. */
#include "rules/rules.h"

const Rule rule_crash = {
    .id = RULE_CRASH,
    .level = LEVEL_ERROR,
    .summary = "An op has failed in a call that its contract accepts.",
    .explanation =
        "Only 'check-op-params fuzz' reports this. The op has made a bad memory access, divided "
        "by\n"
        "zero, failed an assertion, ended the program or hung. So its contract lacks a clause, or\n"
        "its body has a bug. The report gives the smallest such call that was found, and a clause\n"
        "that rules it out, which 'fuzz --tighten' writes.",
};
