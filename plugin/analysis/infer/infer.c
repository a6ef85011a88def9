#include "analysis/infer/infer.h"

#include <ctype.h>
#include <string.h>

#include "analysis/contracts/assumptions.h"
#include "analysis/flow/names.h"
#include "analysis/infer/draft.h"
#include "analysis/infer/op_guess.h"
#include "analysis/infer/uses.h"
#include "analysis/symbolic/condition.h"
#include "contract/meaning/sorts.h"

/* The first that fits a type is its family. */
static const Family BY_TYPE[] = {FAMILY_STR,        FAMILY_TYPE,      FAMILY_LIST_INT,
                                 FAMILY_LIST_FLOAT, FAMILY_LIST_BOOL, FAMILY_LIST_LIST_INT,
                                 FAMILY_INT,        FAMILY_FLOAT,     FAMILY_BOOL,
                                 FAMILY_POINTER,    FAMILY_UNCHECKED};

static bool fits(const Unit *unit, Family family, Presence presence, bool has_length,
                 const Type *type)
{
    return fit_of(unit, kind_of(family, presence), has_length, type).form != FORM_NONE;
}

const Kind *likely_kind(Unit *unit, const Param *param, const Config *config)
{
    if (type_holds_tensors(unit, param->type)) {
        bool is_output = !type_has_const_tensors(unit, param->type) &&
                         role_hint(unit->arena, param->name, config).toward_output > 0;
        bool is_one = fits(unit, FAMILY_INPUT, PRESENCE_REQUIRED, false, param->type);
        return kind_of(is_output ? FAMILY_OUTPUT : FAMILY_INPUT,
                       is_one ? PRESENCE_REQUIRED : PRESENCE_DYNAMIC);
    }
    if (is_kernel_name(unit->arena, param->name) &&
        fits(unit, FAMILY_KERNEL_NAME, PRESENCE_REQUIRED, false, param->type))
        return kind_of(FAMILY_KERNEL_NAME, PRESENCE_REQUIRED);
    size_t i = 0;
    while (!fits(unit, BY_TYPE[i], PRESENCE_REQUIRED, false, param->type))
        i++;
    return kind_of(BY_TYPE[i], PRESENCE_REQUIRED);
}

bool takes_own_tensor(const Unit *unit, const Signature *signature)
{
    EACH (param, signature->params) {
        for (const Type *type = param->type; type; type = type->target) {
            if (own_tensor_type(unit, type))
                return true;
        }
    }
    return false;
}

/* How much speaks for a tensor's being an output. */
enum { BY_NOTHING, BY_PLACE, BY_DESCRIPTOR, BY_NAME, BY_DATA };

static bool names_an_output(const Draft *draft, const Config *config)
{
    EACH (entry, draft->entries) {
        if (type_holds_tensors(draft->unit, entry->type) &&
            role_hint(draft->arena, entry->name, config).toward_output >= HINT_BY_WORD)
            return true;
    }
    return false;
}

static int output_score(const Draft *draft, const DraftEntry *entry, const Config *config)
{
    Handling handling = handling_of(&draft->evidence, entry->value);
    RoleHint hint = role_hint(draft->arena, entry->name, config);
    bool is_const = type_has_const_tensors(draft->unit, entry->type);

    /* A helper that converts tensors may write to one in some mode that the op never asks for. */
    bool is_only_converted = handling.has_data_written && !handling.has_data_written_as_output &&
                             hint.toward_output < HINT_BY_WORD;
    if (hint.toward_output <= -HINT_BY_WORD ||
        (is_only_converted && names_an_output(draft, config)))
        return BY_NOTHING;
    if (handling.has_data_written)
        return BY_DATA;
    if (hint.toward_output >= HINT_BY_WORD && !is_const)
        return BY_NAME;
    if (handling.is_written)
        return BY_DESCRIPTOR;
    bool may_be_written =
        !is_const && (handling.escapes || !handling.is_read || !entry->type->target ||
                      entry->type->target->category == TYPE_POINTER);
    return may_be_written && hint.toward_output >= 0 ? BY_PLACE : BY_NOTHING;
}

/* Whether it is an array whose elements are parts. */
static bool holds_parts(const Draft *draft, const DraftEntry *entry)
{
    EACH (part, draft->entries) {
        if (part->value->kind == SYMBOLIC_LOAD &&
            index_in(draft->evidence.algebra, entry->value, part->value->left) &&
            entry->type->target->category == TYPE_POINTER)
            return true;
    }
    return false;
}

static bool is_tensor(const Draft *draft, const DraftEntry *entry)
{
    return type_holds_tensors(draft->unit, entry->type) && !holds_parts(draft, entry);
}

/* Dims that stand beside a raw buffer have its role. */
static bool describes_output(const Draft *draft, const DraftEntry *entry)
{
    const DraftEntry *next = entry < &LAST(draft->entries) ? entry + 1 : NULL;
    bool is_beside = next && !is_tensor(draft, next) && next->type->category == TYPE_POINTER &&
                     next->type->target->bits > 0 &&
                     handling_of(&draft->evidence, next->value).is_written;
    return name_has(draft->arena, entry->name, "out output dst") ||
           (is_beside && !name_has(draft->arena, entry->name, "in input src"));
}

static Family role_of(const Draft *draft, const DraftEntry *entry)
{
    int own = entry->output_score, best = BY_NOTHING;
    size_t tensors = 0;
    bool has_later_rival = false;
    EACH (other, draft->entries) {
        tensors += is_tensor(draft, other);
        best = other->output_score > best ? other->output_score : best;
        has_later_rival = has_later_rival || (other > entry && other->output_score == own);
    }
    if (returns_tensor(draft->unit, draft->evidence.signature))
        return FAMILY_INPUT;
    if (best == BY_NOTHING)
        return describes_output(draft, entry) ? FAMILY_OUTPUT : FAMILY_INPUT;
    bool is_output = own >= BY_NAME ||
                     (own == best && (own == BY_DESCRIPTOR || (!has_later_rival && tensors > 1)));
    return is_output ? FAMILY_OUTPUT : FAMILY_INPUT;
}

static Presence presence_of(const Draft *draft, const DraftEntry *entry)
{
    bool is_declared =
        entry->value->kind == SYMBOLIC_PARAM &&
        is_declared_nonnull(draft->unit, draft->evidence.definition, (size_t)entry->value->number);
    return is_declared || entry->type->category == TYPE_STRUCT ||
                   needs_pointer(&draft->evidence, entry->value, ALWAYS)
               ? PRESENCE_REQUIRED
               : PRESENCE_OPTION;
}

/* A kind would refuse SIZE_MAX or DBL_MAX, which often stand for "no limit". */
static bool has_values_beyond_its_kind(const Type *type)
{
    return type->category == TYPE_REAL ? type->bits > 32
                                       : type->bits > 64 || (type->bits == 64 && !type->is_signed);
}

/* These leave the kind NULL if the parameter is not what it seems. */
static void infer_tensors(Draft *draft, DraftEntry *entry, Family family)
{
    Presence presence = presence_of(draft, entry);
    if (holds_parts(draft, entry) ||
        (entry->value->kind == SYMBOLIC_PARAM && infer_list(draft, entry, family)))
        return;
    if (fits(draft->unit, family, PRESENCE_DYNAMIC, false, entry->type)) {
        entry->kind = presence == PRESENCE_REQUIRED || entry->type->category != TYPE_POINTER
                          ? kind_of(family, PRESENCE_DYNAMIC)
                          : NULL;
    } else if (fits(draft->unit, family, PRESENCE_REQUIRED, false, entry->type)) {
        entry->kind = kind_of(family, presence);
        entry->tensor = entry->value;

        /* A view runs whatever is unset, and follows the dims. */
        const TensorType *own = own_tensor_type(draft->unit, tensor_type(draft->unit, entry->type));
        if (own && own->view && may_lack_dims(draft, entry)) {
            entry->kind = NULL;
            entry->tensor = NULL;
        }
    }
}

static void infer_pointed_attribute(Draft *draft, DraftEntry *entry, Family family)
{
    const Type *target = entry->type->target;
    bool is_tested = tests_pointer(&draft->evidence, entry->value);
    if (family == FAMILY_KERNEL_NAME) {
        entry->kind = kind_of((is_tested && presence_of(draft, entry) == PRESENCE_OPTION) ||
                                      takes_own_tensor(draft->unit, draft->evidence.signature)
                                  ? FAMILY_STR
                                  : family,
                              presence_of(draft, entry));
        return;
    }
    /* What the op may write holds anything before the call. */
    if (family == FAMILY_POINTER || !target || !target->is_const ||
        has_values_beyond_its_kind(target) || infer_list(draft, entry, family))
        return;
    TypeClass type_class = class_of(draft->unit, target);
    bool is_buffer =
        entry->type->array_size == 0 &&
        (type_class == CLASS_INTEGER || type_class == CLASS_REAL || type_class == CLASS_BOOL);
    entry->kind = is_buffer ? NULL : kind_of(family, presence_of(draft, entry));
}

static void infer_kind(Draft *draft, DraftEntry *entry, const Param *param, const Config *config)
{
    const Kind *likely = likely_kind(draft->unit, param, config),
               *unchecked = kind_of(FAMILY_UNCHECKED, PRESENCE_OPTION);
    bool is_pointer = fits(draft->unit, FAMILY_POINTER, PRESENCE_REQUIRED, false, entry->type);
    /* C takes no tensor by value, and may share the header. */
    bool is_copied = tensor_type(draft->unit, entry->type) == entry->type && !param->is_reference;
    if (!*param->name || has_values_beyond_its_kind(entry->type) || is_copied)
        entry->kind = unchecked;
    else if (kind_is_tensor(likely))
        infer_tensors(draft, entry, role_of(draft, entry));
    else if (is_pointer)
        infer_pointed_attribute(draft, entry, likely->family);
    else
        entry->kind = likely;
    if (entry->kind)
        return;
    Presence presence = presence_of(draft, entry);
    entry->kind = is_pointer && (presence == PRESENCE_REQUIRED ||
                                 tests_pointer(&draft->evidence, entry->value))
                      ? kind_of(FAMILY_POINTER, presence)
                      : unchecked;
}

static Draft draft_for(const Evidence *evidence, Function *target)
{
    Draft draft = {.unit = evidence->unit,
                   .arena = evidence->unit->arena,
                   .evidence = *evidence,
                   .target = target};
    const Signature *declared = signature_of(draft.unit, target);
    for (size_t i = 0; i < declared->params.count; i++)
        PUSH(draft.arena, draft.entries,
             (DraftEntry){.name = declared->params.items[i].name,
                          .type = evidence->signature->params.items[i].type,
                          .value = param_value(evidence, i),
                          .rank = -1});
    return draft;
}

bool can_name_parts(const Evidence *evidence, Function *target)
{
    Draft draft = draft_for(evidence, target);
    HeldTensors held = held_tensors(evidence);
    EACH (tensor, held) {
        if (!spelt_in_draft(&draft, tensor->pointer))
            return false;
    }
    return true;
}

/* With all but its buffers. */
static Draft drafted(const Evidence *evidence, Function *target, const Config *config,
                     const Symbolics *barred)
{
    Draft draft = draft_for(evidence, target);
    size_t params = draft.entries.count;
    infer_parts(&draft, barred);
    EACH (entry, draft.entries)
        entry->output_score =
            is_tensor(&draft, entry) ? output_score(&draft, entry, config) : BY_NOTHING;
    for (size_t i = 0; i < draft.entries.count; i++) {
        DraftEntry *entry = &draft.entries.items[i];
        Param param = i < params ? evidence->signature->params.items[i]
                                 : (Param){.name = entry->name, .type = entry->type};
        infer_kind(&draft, entry, &param, config);
    }
    infer_checks(&draft);
    EACH (entry, draft.entries) {
        if (entry->tensor)
            infer_unset(&draft, entry);
    }
    prune_draft(&draft);
    return draft;
}

Inference infer_annotation(const Evidence *evidence, Function *target, const Config *config)
{
    Symbolics barred = {0};
    Draft draft = drafted(evidence, target, config, &barred);
    while (draft.entries.count > evidence->signature->params.count &&
           bar_early_parts(&draft, try_draft(&draft).op->resolution->contract, &barred))
        draft = drafted(evidence, target, config, &barred);
    infer_buffers(&draft, config);
    return try_draft(&draft);
}

bool checks_something(Unit *unit, const Contract *contract)
{
    analysis_of(unit)->algebra.budget = FUNCTION_BUDGET;
    const Assumptions *assumptions = assumptions_of(unit, contract);
    bool checks =
        assumptions->is_too_large || contract->wheres.count > 0 || contract->parts.count > 0;
    EACH (condition, assumptions->follower.conditions)
        checks = checks || *condition != ALWAYS;
    EACH (param, contract->params) {
        Family family = param->kind->family;
        checks = checks || param->length || family == FAMILY_TYPE || family == FAMILY_KERNEL_NAME ||
                 holds_tensors(param);
    }
    return checks;
}
