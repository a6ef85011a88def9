#include "contract/checks/checks.h"

bool has_result(Operation operation)
{
    return operation != OPERATION_WITHIN && operation != OPERATION_MATCH;
}

const char *operation_name(Operation operation)
{
#define OPERATION_SPELLING(name, spelling) #spelling,
    static const char *const NAMES[] = {OPERATIONS(OPERATION_SPELLING)};
    return NAMES[operation];
}

const char *stop_name(int stop)
{
#define STOP_SPELLING(name) [COP_##name##_] = #name,
    static const char *const NAMES[] = {COP_STOPS_(STOP_SPELLING)};
    return NAMES[stop];
}

const char *code_name(int32_t code)
{
#define CODE_CASE(name, value, meaning)                                                            \
    case value: return #name;
    switch (code) {
        COP_ERRORS_(CODE_CASE)
    default: return "NONE";
    }
}

/* Those on lists skip where they need a dim that is not known. */
bool may_skip(const Checks *checks)
{
    EACH (each, *checks) {
        const GuardCheck *check = *each;
        bool is_open = check->kind == CHECK_IF || check->kind == CHECK_FOR;
        if ((check->kind == CHECK_NEED && check->stop == COP_SKIPS_) ||
            (check->kind == CHECK_COMPUTE && check->operation >= OPERATION_MATCH) ||
            (is_open && (may_skip(&check->body) || may_skip(&check->otherwise))))
            return true;
    }
    return false;
}

bool may_fault(const Checks *checks)
{
    EACH (each, *checks) {
        const GuardCheck *check = *each;
        bool is_open = check->kind != CHECK_EACH && !check->refusal;
        if ((check->kind == CHECK_NEED && check->stop != COP_SKIPS_) ||
            (check->kind == CHECK_COMPUTE && check->operation >= OPERATION_MATH) ||
            (is_open && (may_fault(&check->body) || may_fault(&check->otherwise))))
            return true;
    }
    return false;
}

static const char *operands_text(Arena *arena, const GuardCheck *check, const char *separator)
{
    Strings operands = {0};
    EACH (operand, check->operands)
        PUSH(arena, operands, term_text(arena, *operand, false));
    return join_strings(arena, &operands, separator);
}

static const char *head_of(Arena *arena, const Contract *contract, const GuardCheck *check)
{
    static const char *const OWN_NAMES[] = {"kind",   "pointer", "extent", "not empty", "elements",
                                            "tensor", "dims",    "dtype",  "format"};
    const char *term =
        check->term && check->kind != CHECK_SCOPE ? condition_text(arena, check->term, false) : "";
    switch (check->kind) {
    case CHECK_SCOPE: return "scope";
    case CHECK_IF: return format_string(arena, "if %s", term);
    case CHECK_EACH:
    case CHECK_FOR: return format_string(arena, "for %s below %s", check->slot->name, term);
    case CHECK_NEED:
        return check->stop == COP_SKIPS_
                   ? format_string(arena, "skip unless %s", term)
                   : format_string(arena, "need %s, or %s", term, stop_name(check->stop));
    case CHECK_COMPUTE:
        return format_string(arena, "%s(%s)", operation_name(check->operation),
                             operands_text(arena, check, ", "));
    case CHECK_SET: return operands_text(arena, check, " = ");
    case CHECK_REQUIRE: return format_string(arena, "require %s", term);
    default:
        return format_string(arena, "check %s of '%s': %s", OWN_NAMES[check->own],
                             subject_name(contract, check->subject),
                             operands_text(arena, check, ", "));
    }
}

static void add_lines(Text *text, const Contract *contract, const Checks *checks,
                      const char *indent)
{
    const char *deeper = format_string(text->arena, "%s  ", indent);
    EACH (each, *checks) {
        const GuardCheck *check = *each;
        const Refusal *refusal = check->refusal;
        if (check->kind == CHECK_SCOPE && !refusal && !may_skip(&check->body)) {
            add_lines(text, contract, &check->body, indent);
            continue;
        }
        text_format(text, "%s%s", indent, head_of(text->arena, contract, check));
        if (refusal)
            text_format(text, ", else E%d of '%s'", (int)refusal->code,
                        refusal->subject == NO_SUBJECT ? ""
                                                       : subject_name(contract, refusal->subject));
        text_add(text, "\n");
        add_lines(text, contract, &check->body, deeper);
        text_format(text, "%s%s", check->otherwise.count ? indent : "",
                    check->otherwise.count ? "else\n" : "");
        add_lines(text, contract, &check->otherwise, deeper);
    }
}

const char *checks_text(Arena *arena, const Contract *contract, const char *indent)
{
    Text text = {.arena = arena};
    add_lines(&text, contract, &contract->plan->checks, indent);
    return text_string(&text);
}
