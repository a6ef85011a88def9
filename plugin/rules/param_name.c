#include "core/names.h"
#include "core/types.h"
#include "rules/check.h"

typedef struct {
    size_t index;
    const char *name;
    Lean lean;
} Tensor;

typedef VEC(Tensor) Tensors;

static Tensors tensors_of(Check *check, Function *function, Family family)
{
    Tensors tensors = {0};
    const Signature *signature = signature_of(check->unit, function);
    for (size_t i = 0; i < signature->params.count; i++) {
        const Param *param = &signature->params.items[i];
        if (entry_at(check, i)->kind->family == family)
            PUSH(check->arena, tensors,
                 (Tensor){i, param->name, name_lean(check->arena, param->name, config_at(check, param->span))});
    }
    return tensors;
}

/* Whether an input and an output would each suit the other's role better. */
static bool look_swapped(const Tensor *input, bool is_first_input, const Tensor *output, bool is_gradient)
{
    int in = input->lean.toward_output, out = output->lean.toward_output;

    /* After `x`, `y` and `z` are further inputs. A gradient takes the forward op's output. */
    if (!is_first_input && (input->lean.is_letter || is_gradient))
        return false;
    if (in <= 0 || !*output->name)
        return false;
    return in - out >= (out > 0 ? 1 : LEAN_BY_CUSTOM) && (out <= 0 || (in >= LEAN_BY_WORD && out < LEAN_BY_WORD) || (input->lean.is_letter && output->lean.is_letter));
}

static bool report_swap(Check *check, Function *function, const Tensors *inputs, const Tensors *outputs, bool is_gradient)
{
    EACH (input, *inputs) {
        EACH (output, *outputs) {
            /* A name that only hints needs the other to agree, unless both come first. */
            bool are_first = input == inputs->items && output == outputs->items;
            if ((!are_first && output->lean.toward_output >= 0) ||
                !look_swapped(input, input == inputs->items, output, is_gradient))
                continue;
            Diagnostic *diagnostic = report_param(check, function, input->index,
                                                  "is an input and '%s' an output, but their names say the opposite", output->name);
            note_kind(check, diagnostic, input->index);
            return true;
        }
    }
    return false;
}

static bool report_names(Check *check, Function *function, const Tensors *tensors, bool are_inputs)
{
    bool found = false;
    EACH (tensor, *tensors) {
        if (!tensor->lean.is_plain || (tensor->lean.toward_output > 0) != are_inputs)
            continue;
        note_kind(check, report_param(check, function, tensor->index, "is an %s, but is named like an %s",
                                      are_inputs ? "input" : "output", are_inputs ? "output" : "input"), tensor->index);
        found = true;
    }
    return found;
}

static bool test(Check *check, Function *function)
{
    Tensors inputs = tensors_of(check, function, FAMILY_INPUT), outputs = tensors_of(check, function, FAMILY_OUTPUT);
    bool is_gradient = is_about_gradients(check->arena, function->name);
    EACH (input, inputs)
        is_gradient = is_gradient || is_about_gradients(check->arena, input->name);

    if (report_swap(check, function, &inputs, &outputs, is_gradient))
        return true;
    if (is_gradient)
        return false;
    bool found = report_names(check, function, &inputs, true);
    return report_names(check, function, &outputs, false) || found;
}

static void check_op(Check *check, Op *op)
{
    /* op-params-constness reports the same swap, on better evidence. */
    size_t input, output;
    if (op->has_error || (find_inverted_constness(check->unit, op, &input, &output) &&
                          level_at(check->unit, check->settings, rule_named(RULE_PREFIX "constness"),
                                   annotated_signature(check)->params.items[output].span) != LEVEL_OFF))
        return;
    check_names(check, test);
}

const Rule rule_param_name = {
    .id = RULE_PREFIX "param-name",
    .level = LEVEL_WARNING,
    .summary = "A tensor's name says the opposite of its kind.",
    .explanation = "Reports 'output_y' as an input, or 'y' and 'x' swapped. Names are compared by words,\n"
                   "so 'grad_output' and 'output_size' are fine as inputs. Add your own words under\n"
                   "'names' in .check-op-params.yaml.",
    .check_op = check_op,
};
