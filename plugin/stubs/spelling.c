#include "stubs/spelling.h"

#include "stubs/message_text.h"

#define SPELL(...) format_string(speller->arena, __VA_ARGS__)
#define ADD(...) PUSH(speller->arena, *items, SPELL(__VA_ARGS__))

static void add_checks(Speller *speller, const Checks *checks, bool is_tried, Strings *items);

static const char *text_of(const Speller *speller, const Term *term)
{
    return term_text(speller->arena, term, speller->expands_macros);
}

static const char *test_of(const Speller *speller, const Term *term)
{
    return condition_text(speller->arena, term, speller->expands_macros);
}

static const char *list_of(const Speller *speller, const Terms *terms)
{
    Strings texts = {0};
    EACH (term, *terms) {
        const char *text = text_of(speller, *term);
        PUSH(speller->arena, texts, text);
    }
    return join_strings(speller->arena, &texts, ", ");
}

static const char *name_of(Speller *speller, size_t subject)
{
    if (subject == NO_SUBJECT || !*subject_name(speller->contract, subject))
        return "void";
    speller->needs_role[subject] = true;
    return subject_name(speller->contract, subject);
}

/* ---- A kind's own checks -------------------------------------------------------------------- */

static void add_kind(Speller *speller, const GuardCheck *check, Strings *items)
{
    const ParamContract *subject = subject_at(speller->contract, check->subject);
    const char *name = subject_name(speller->contract, check->subject),
               *form = form_name(subject->fit.form);
    if (subject->at)
        ADD("COP_ARG_AT(%s, %s, %s, %s)", subject->kind->name, name, form,
            list_of(speller, &check->operands));
    else if (*name)
        ADD("COP_ARG(%s, %s, %s)", subject->kind->name, name, form);
}

static const char *unset_bits(const Speller *speller, const ParamContract *subject)
{
    return SPELL("0x%xU, 0x%xU, 0x%xU", (unsigned)subject->unset.fields,
                 (unsigned)subject->unset.front, (unsigned)subject->unset.back);
}

static void add_tensor(Speller *speller, const GuardCheck *check, Strings *items)
{
    const ParamContract *subject = subject_at(speller->contract, check->subject);
    const Term *pointer = check->operands.items[0];
    const char *name = name_of(speller, check->subject), *tensor = text_of(speller, pointer);
    bool is_viewed = check->operands.count > 1,
         is_handle = is_viewed && is_tensor_handle(speller->unit, pointer);
    if (is_viewed)
        tensor = SPELL("%s, %s", text_of(speller, check->operands.items[1]), tensor);
    if (has_unset(subject) || is_handle)
        ADD("COP_%sIN_PART(%s, %s, %s%s)", is_viewed ? "VIEWED_" : "", name, tensor,
            is_handle ? "COP_BY_HANDLE_ | " : "", unset_bits(speller, subject));
    else
        ADD("COP_%s(%s, %s)", is_viewed ? "VIEWED" : "WHOLE", name, tensor);
}

static void add_own(Speller *speller, const GuardCheck *check, Strings *items)
{
    if (check->own == OWN_KIND || check->own == OWN_TENSOR) {
        (check->own == OWN_KIND ? add_kind : add_tensor)(speller, check, items);
        return;
    }
    const ParamContract *subject = subject_at(speller->contract, check->subject);
    const char *name = name_of(speller, check->subject),
               *operands = list_of(speller, &check->operands);
    switch (check->own) {
    case OWN_POINTER:
        if (equal(name, operands))
            ADD("COP_HAS(%s)", name);
        else
            ADD("COP_HAS_AT(%s, %s)", name, operands);
        break;
    case OWN_EXTENT: ADD("COP_EXTENT(%s, %s)", name, operands); break;
    case OWN_NOT_EMPTY:
        ADD("COP_%sNOT_EMPTY(%s, %s)", subject->fit.type_class == CLASS_OWN_TENSOR ? "OWN_" : "",
            name, operands);
        break;
    case OWN_ELEMENTS:
        ADD("COP_ALL(%s, %s, %s)", name, form_name(subject->fit.form), operands);
        break;
    case OWN_DIMS:
        ADD("COP_SOME_DIMS(%s, %s, %s)", name, operands, unset_bits(speller, subject));
        break;
    default: ADD("COP_%s(%s, %s)", check->own == OWN_DTYPE ? "DTYPE" : "FORMAT", name, operands);
    }
}

/* ---- Clauses -------------------------------------------------------------------------------- */

static void add_shorthand(Speller *speller, const GuardCheck *check, Strings *items)
{
    const Shorthand *shorthand = &check->shorthand;
    const char *words = shorthand->words ? words_text(speller->arena, shorthand->words,
                                                      check->shorthand_of, speller->expands_macros)
                                         : NULL;
    ADD("%s(%s, %s%s%s)", shorthand->macro, name_of(speller, check->subject),
        list_of(speller, &shorthand->arguments), words ? ", " : "", words ? words : "");
}

static void add_requirement(Speller *speller, const GuardCheck *check, Strings *items)
{
    const Refusal *refusal = check->refusal;
    const char *test = test_of(speller, check->term),
               *message = message_text(speller->arena, refusal, speller->expands_macros);
    if (refusal->subject == NO_SUBJECT && refusal->code == COP_ERROR_CONDITION)
        ADD("COP_WHERE(%s, %s)", test, message);
    else
        ADD("COP_REQUIRE(%s, %s, %s, %s)", name_of(speller, refusal->subject),
            code_name(refusal->code), test, message);
}

/* `head` is the macro and its first arguments. Nothing is added for no checks. */
static void add_block(Speller *speller, const char *head, const Checks *body, bool is_tried,
                      Strings *items)
{
    Strings inner = {0};
    add_checks(speller, body, is_tried, &inner);
    if (inner.count > 0)
        ADD("%s%s)", head, join_strings(speller->arena, &inner, ", "));
}

static void add_if(Speller *speller, const Term *test, const Checks *body, bool is_tried,
                   Strings *items)
{
    if (test->kind == TERM_NUMBER && test->integer)
        add_checks(speller, body, is_tried, items);
    else
        add_block(speller, SPELL("COP_IF(%s, ", test_of(speller, test)), body, is_tried, items);
}

static bool is_skip(const GuardCheck *check)
{
    return check->kind == CHECK_NEED && check->stop == COP_SKIPS_;
}

/* Whether it stops only at its own skips, each of which can then be an `if` around the rest. */
static bool is_plain(const Checks *scope)
{
    EACH (check, *scope) {
        if (!is_skip(*check) && may_skip(&(Checks){check, 1, 1}))
            return false;
    }
    return !may_fault(scope);
}

static void add_plain_scope(Speller *speller, Checks rest, bool is_tried, Strings *items)
{
    Checks first = {rest.items, 0, 0};
    for (; rest.count > 0 && !is_skip(*rest.items); rest.items++, rest.count--)
        first.count++;
    add_checks(speller, &first, is_tried, items);
    const Term *test = NULL;
    for (; rest.count > 0 && is_skip(*rest.items); rest.items++, rest.count--)
        test = term_both(speller->arena, test, (*rest.items)->term);
    Strings inner = {0};
    if (rest.count > 0)
        add_plain_scope(speller, rest, is_tried, &inner);
    if (inner.count > 0)
        ADD("COP_IF(%s, %s)", test_of(speller, test), join_strings(speller->arena, &inner, ", "));
}

/* Whether it is all the own checks of such a parameter, and only its first can stop it. */
static bool is_of_optional_layout(const Speller *speller, const GuardCheck *scope)
{
    const Checks *body = &scope->body;
    const ParamContract *subject =
        scope->term ? subject_at(speller->contract, scope->subject) : NULL;
    return subject && may_be_absent(subject) && !subject->at && body->count > 1 &&
           body->items[1]->shorthand.macro && !may_fault(body) &&
           !may_skip(&(Checks){body->items + 1, body->count - 1, 0});
}

static void add_scope(Speller *speller, const GuardCheck *scope, bool is_tried, Strings *items)
{
    const Refusal *refusal = scope->refusal;
    if (is_of_optional_layout(speller, scope))
        add_block(speller, SPELL("COP_IF_GIVEN(%s, ", name_of(speller, scope->subject)),
                  &(Checks){scope->body.items + 1, scope->body.count - 1, 0}, is_tried, items);
    else if (is_plain(&scope->body))
        add_plain_scope(speller, scope->body, is_tried, items);
    else if (refusal || !is_tried)
        add_block(speller, "COP_TRY(", &scope->body, true, items);
    else if (may_skip(&scope->body))
        add_block(speller, "COP_APART(", &scope->body, true, items);
    else
        add_checks(speller, &scope->body, true, items);
    if (!refusal || !may_fault(&scope->body))
        return;
    Strings showing = {0};
    add_checks(speller, &refusal->showing, false, &showing);
    PUSH(speller->arena, showing,
         SPELL("COP_SAY(%s)", message_text(speller->arena, refusal, speller->expands_macros)));
    ADD("COP_OR_REFUSE(%s, %s, %s)", name_of(speller, refusal->subject), code_name(refusal->code),
        join_strings(speller->arena, &showing, ", "));
}

static void add_check(Speller *speller, const GuardCheck *check, bool is_tried, Strings *items)
{
    switch (check->kind) {
    case CHECK_SCOPE: add_scope(speller, check, is_tried, items); break;
    case CHECK_IF:
        add_if(speller, check->term, &check->body, is_tried, items);
        add_if(speller, term_not(speller->arena, check->term), &check->otherwise, is_tried, items);
        break;
    case CHECK_EACH:
        add_block(speller,
                  SPELL("COP_EACH%s(%s, ", equal(check->slot->name, "cop_index_") ? "" : "_IN_ROW",
                        text_of(speller, check->term)),
                  &check->body, false, items);
        break;
    case CHECK_FOR:
        add_block(speller,
                  SPELL("COP_FOR(%s, %s, ", check->slot->name, text_of(speller, check->term)),
                  &check->body, is_tried, items);
        break;
    case CHECK_NEED:
        ADD("COP_NEED(%s, %s)", test_of(speller, check->term), stop_name(check->stop));
        break;
    case CHECK_COMPUTE: {
        bool gives_number =
            has_result(check->operation) && check->operands.items[0]->slot->kind == SLOT_NUMBER;
        ADD("COP_%s(cop_%s_(%s%s))", check->operation < OPERATION_MATH ? "MAKE" : "DO",
            operation_name(check->operation), gives_number ? "&" : "",
            list_of(speller, &check->operands));
        break;
    }
    case CHECK_SET: ADD("COP_SET(%s)", list_of(speller, &check->operands)); break;
    case CHECK_REQUIRE: add_requirement(speller, check, items); break;
    default: add_own(speller, check, items); break;
    }
}

/* `is_tried` within a COP_TRY, to which a stop goes. */
static void add_checks(Speller *speller, const Checks *checks, bool is_tried, Strings *items)
{
    const Term *unskipped = NULL;
    EACH (check, *checks) {
        if (is_skip(*check)) {
            unskipped = term_both(speller->arena, unskipped, (*check)->term);
            if (check < &LAST(*checks) && is_skip(check[1]))
                continue;
            ADD("COP_SKIP_UNLESS(%s)", test_of(speller, unskipped));
            unskipped = NULL;
        } else if (!(*check)->is_implied) {
            (*check)->shorthand.macro ? add_shorthand(speller, *check, items)
                                      : add_check(speller, *check, is_tried, items);
        }
    }
}

Strings spell_checks(Speller *speller)
{
    Strings items = {0};
    add_checks(speller, &speller->contract->plan->checks, false, &items);
    return items;
}

/* ---- Declarations --------------------------------------------------------------------------- */

static const char *role_macro(const Kind *kind)
{
    switch (kind_role(kind)) {
    case 'i': return "COP_INPUT";
    case 'o': return "COP_OUTPUT";
    case 'k': return "COP_KERNEL";
    case 'a': return "COP_ATTRIBUTE";
    default: return "COP_PARAMETER";
    }
}

static void add_slot(const Speller *speller, const Slot *slot, Strings *items)
{
    switch (slot->kind) {
    case SLOT_NUMBER: ADD("COP_NUMBER(%s)", slot->name); break;
    case SLOT_LIST: ADD("COP_LOCAL(cop_list_, %s)", slot->name); break;
    case SLOT_ROOM: ADD("COP_LOCAL(cop_room_, %s)", slot->name); break;
    case SLOT_AXES: ADD("COP_LOCAL(int64_t, %s[%zu])", slot->name, slot->count); break;
    case SLOT_SYMBOL: ADD("COP_SYMBOL(%s, int%d_t)", slot->label, slot->is_narrow ? 32 : 64); break;
    default: ADD("COP_%s(%s)", slot->kind == SLOT_RUN ? "RUN" : "LENGTH", slot->label); break;
    }
}

Strings spell_declarations(const Speller *speller)
{
    const Contract *contract = speller->contract;
    Strings items = {0};
    Map with_slots = {0};
    EACH (slot, contract->plan->slots) {
        if ((*slot)->kind == SLOT_OF_TENSOR && (*slot)->is_declared)
            map_add(speller->arena, &with_slots, (*slot)->label);
    }
    for (size_t i = 0; i < subject_count(contract); i++) {
        const char *name = subject_name(contract, i);
        if (speller->needs_role[i] || map_get(&with_slots, name))
            PUSH(speller->arena, items,
                 SPELL("%s(%s)", role_macro(subject_at(contract, i)->kind), name));
    }
    EACH (slot, contract->plan->slots) {
        if ((*slot)->is_declared && (*slot)->kind != SLOT_OF_TENSOR)
            add_slot(speller, *slot, &items);
    }
    return items;
}
