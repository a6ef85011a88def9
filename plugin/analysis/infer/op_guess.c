#include "analysis/infer/op_guess.h"

#include "analysis/flow/names.h"
#include "contract/meaning/sorts.h"

/* What the words of a name say, where the body may hide it behind other code. */
static const struct {
    const char *words, *reason;
    bool also_if_returns_tensor;
} NAMED[] = {
    {"free destroy release delete dispose deinit cleanup teardown", "it is named like a destructor",
     true},
    {"new alloc allocate create init initialize clone", "it is named like a constructor", true},
    {"print dump debug show perf", "it is named like a printer", true},
    {"trace", "it is named like a printer", false},
    {"is has can supports supported check verify validate", "it is named like a predicate", false},
    {"get set size bytes count", "it is named like a getter or a setter", false},
};

static bool leads_to_tensors(Unit *unit, const Type *type, unsigned depth)
{
    while (type->category == TYPE_POINTER && !type_holds_tensors(unit, type))
        type = type->target;
    if (type_holds_tensors(unit, type) || tensor_type(unit, type))
        return true;
    Fields fields = type->category == TYPE_STRUCT && !type->is_incomplete && depth > 0
                        ? unit->reader->fields(unit, type)
                        : (Fields){0};
    EACH (field, fields) {
        if (leads_to_tensors(unit, field->type, depth - 1))
            return true;
    }
    return false;
}

bool may_take_tensors(Unit *unit, const Signature *signature)
{
    EACH (param, signature->params) {
        if (leads_to_tensors(unit, param->type, 2))
            return true;
    }
    return false;
}

bool may_be_kernel(const Signature *signature)
{
    bool has_output = false, has_extent = false;
    EACH (param, signature->params) {
        const Type *type = param->type,
                   *target = type->category == TYPE_POINTER ? type->target : NULL;
        has_output |= target && !target->is_const && target->category != TYPE_CHAR &&
                      (type_is_arithmetic(target) || target->category == TYPE_VOID);
        has_extent |= type_is_integer(type) || (target ? target : type)->category == TYPE_STRUCT;
    }
    return has_output && has_extent;
}

bool takes_tensors(const Evidence *evidence)
{
    EACH (param, evidence->signature->params) {
        if (type_holds_tensors(evidence->unit, param->type))
            return true;
    }
    return held_tensors(evidence).count > 0;
}

bool returns_tensor(const Unit *unit, const Signature *signature)
{
    return tensor_type(unit, signature->result) != NULL;
}

/* A status is a constant, or comes from code that is out of sight. */
static bool is_data(const Symbolic *result)
{
    if (result->kind == SYMBOLIC_CHOICE)
        return is_data(result->left) || is_data(result->right);
    return result->kind != SYMBOLIC_CONSTANT &&
           !(result->kind == SYMBOLIC_OPAQUE && result->dependencies.has_world);
}

typedef struct {
    size_t tensors;
    bool frees, writes_data, writes_descriptor, hands_on;
    bool hands_on_output; /* a parameter that is named as one goes to code out of sight */
} Conduct;

static void add_conduct(const Evidence *evidence, const Symbolic *pointer, const Type *type,
                        Conduct *conduct)
{
    Handling handling = handling_of(evidence, pointer);
    if (!type_holds_tensors(evidence->unit, type)) {
        bool is_buffer = type->category == TYPE_POINTER && type->target->category != TYPE_STRUCT &&
                         type->target->category != TYPE_CHAR;
        conduct->frees |= handling.is_freed && !is_buffer;
        conduct->writes_data |=
            is_buffer && (handling.has_elements_written ||
                          (handling.escapes && !type->target->is_const && type->target->bits > 0));
        return;
    }
    conduct->tensors++;
    conduct->frees |= handling.is_freed && !handling.has_data_written;
    conduct->writes_data |= handling.has_data_written;
    conduct->writes_descriptor |= handling.is_written;
    conduct->hands_on |=
        (handling.escapes || !handling.is_read) && !type_has_const_tensors(evidence->unit, type);
}

static const char *why_no_op_by_result(const Evidence *evidence, const Conduct *conduct)
{
    const Type *type = evidence->signature->result;
    const Symbolic *result = evidence->own->result;
    if (returns_tensor(evidence->unit, evidence->signature) && conduct->tensors == 0)
        return "it makes a tensor";
    if (returns_tensor(evidence->unit, evidence->signature)) {
        bool returns_argument = result && result->kind == SYMBOLIC_PARAM;
        Strings words = name_words(evidence->unit->arena, evidence->definition->name);
        if (returns_argument && (!conduct->writes_data || has_string(&words, "set")))
            return "it is a setter";
        if (conduct->tensors == 1 && words.count > 0 && equal(LAST(words), "tensor"))
            return "it is named like a constructor";
        return evidence->own->is_known && !evidence->own->written.has_world ? "it is a getter"
                                                                            : NULL;
    }
    bool has_output = conduct->writes_data ||
                      (conduct->hands_on_output && type->category == TYPE_VOID) ||
                      (conduct->tensors > 1 && (conduct->writes_descriptor || conduct->hands_on));
    if (!has_output)
        return type->category == TYPE_BOOL  ? "it is a predicate"
               : conduct->writes_descriptor ? "it makes or changes one tensor"
                                            : "it has no output";
    bool is_status = type->category == TYPE_VOID || type->category == TYPE_ENUM ||
                     failure_value_of(evidence->unit, evidence->definition);
    return !is_status && (type->category == TYPE_REAL || (result && is_data(result)))
               ? "its result is data, for which an error code would pass"
               : NULL;
}

const char *why_no_op(const Evidence *evidence)
{
    Unit *unit = evidence->unit;
    Conduct conduct = {0};
    HeldTensors held = held_tensors(evidence);
    for (size_t i = 0; i < evidence->signature->params.count; i++) {
        const Param *param = &evidence->signature->params.items[i];
        add_conduct(evidence, param_value(evidence, i), param->type, &conduct);
        conduct.hands_on_output |= conduct.hands_on &&
                                   name_has(unit->arena, param->name, "dst dest out output") &&
                                   handling_of(evidence, param_value(evidence, i)).escapes;
    }
    EACH (tensor, held)
        add_conduct(evidence, tensor->pointer, tensor->type, &conduct);
    if (conduct.tensors == 0 && !may_be_kernel(evidence->signature))
        return "it takes no tensor";

    /* What is written through a moving pointer shows only once the body has been run. */
    conduct.writes_data |= conduct.tensors == 0;
    if (conduct.frees && !conduct.writes_data)
        return "it is a destructor";
    for (size_t i = 0; i < COUNT(NAMED); i++) {
        bool is_plain_op = returns_tensor(unit, evidence->signature) ||
                           (conduct.tensors > 1 && conduct.writes_data);
        if ((NAMED[i].also_if_returns_tensor || !is_plain_op) &&
            name_has(unit->arena, evidence->definition->name, NAMED[i].words))
            return NAMED[i].reason;
    }
    return why_no_op_by_result(evidence, &conduct);
}
