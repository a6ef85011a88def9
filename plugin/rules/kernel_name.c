/* op-params-kernel-name: KERNEL_NAME and its parameter. */
#include "analysis/flow/names.h"
#include "analysis/infer/infer.h"
#include "contract/meaning/types.h"
#include "rules/check.h"

static bool has_kernel_kind(const Check *check, size_t index)
{
    return entry_at(check, index)->kind->family == FAMILY_KERNEL_NAME;
}

static bool report_names_of(Check *check, Function *function)
{
    const Kind *kernel = kind_of(FAMILY_KERNEL_NAME, PRESENCE_REQUIRED);
    const Signature *signature = signature_of(check->unit, function);
    size_t count = signature->params.count, named = count, kinds = 0;
    for (size_t i = 0; i < count; i++) {
        const Param *param = &signature->params.items[i];
        kinds += has_kernel_kind(check, i);
        if (is_kernel_name(check->arena, param->name) &&
            fits_somehow(check->unit, kernel, param->type))
            named = i;
    }
    if (named < count && !has_kernel_kind(check, named) &&
        (kinds > 0 || !takes_own_tensor(check->unit, signature))) {
        const Entry *entry = entry_at(check, named);
        Diagnostic *diagnostic =
            report_param(check, function, named, "is %s; expected KERNEL_NAME", entry->kind->name);
        note_kind(check, diagnostic, named);
        /* Another kind may be there because it accepts NULL. */
        if (kinds == 0 && entry->kind == kind_of(FAMILY_STR, PRESENCE_REQUIRED))
            fix_kind(check, diagnostic, entry, kernel);
        return true;
    }

    for (size_t i = 0, seen = named < count; i < count; i++) {
        const char *name = signature->params.items[i].name;
        if (i == named || !has_kernel_kind(check, i))
            continue;
        bool is_related = !*name || name_has(check->arena, name, "kernel name kname kn opname");
        if (is_related && seen++ == 0)
            continue;
        note_kind(check,
                  report_param(check, function, i,
                               is_related ? "is a second KERNEL_NAME; expected one at most"
                                          : "is KERNEL_NAME, but is not named like 'kernel_name'"),
                  i);
        return true;
    }
    return false;
}

static void check_contract(Check *check, const Contract *contract)
{
    (void)contract;
    check_names(check, report_names_of);
}

const Rule rule_kernel_name = {
    .id = RULE_PREFIX "kernel-name",
    .level = LEVEL_WARNING,
    .summary = "KERNEL_NAME and the parameter 'kernel_name' do not meet.",
    .explanation =
        "A string called 'kernel_name' has another kind, or KERNEL_NAME is on a parameter with\n"
        "an unrelated name, or is used twice. Often two kinds were swapped, so that the wrong\n"
        "string is checked.",
    .check_contract = check_contract,
};
