/* Lowers the members of tensors: the fields of a cop_tensor, those that a layout names, or what the
 * runtime gets from a view. */
#include "contract/checks/lowering.h"
#include "contract/meaning/sorts.h"

Outside enter_layout(Lowering *lowering, const TensorLayout *layout, const Term *tensor)
{
    Outside outside = {lowering->context, lowering->self, lowering->is_vouched_for};
    lowering->context = layout->context;
    lowering->self = tensor;
    return outside;
}

void leave_layout(Lowering *lowering, Outside outside)
{
    lowering->context = outside.context;
    lowering->self = outside.self;
    lowering->is_vouched_for = outside.was_vouched_for;
}

static void borrow_name(Lowering *lowering, const char *name)
{
    if (!has_string(&lowering->plan->borrowed_names, name))
        PUSH(lowering->arena, lowering->plan->borrowed_names, name);
}

Tensor tensor_at(Lowering *lowering, const Term *value, const Type *type)
{
    Arena *arena = lowering->arena;
    const Type *held = tensor_type(lowering->unit, type);
    Tensor tensor = {
        value, own_tensor_type(lowering->unit, held), layout_of(lowering->unit, held), NULL, NULL,
        NULL};
    if (type->category != TYPE_POINTER)
        tensor.pointer = term_from(arena, (Term){.kind = TERM_UNARY,
                                                 .type = type_pointer_to(arena, type),
                                                 .op = OPERATOR_ADDRESS,
                                                 .operands = terms_of(arena, value, NULL)});
    if (tensor.layout) {
        lowering->bad_layout = tensor.layout->problem ? tensor.layout : lowering->bad_layout;
        EACH (name, tensor.layout->names)
            borrow_name(lowering, *name);
    } else if (tensor.own) {
        borrow_name(lowering, tensor.own->view);
    }
    return tensor;
}

static Tensor lower_tensor(Lowering *lowering, const Expr *expr, MemberId member)
{
    const ParamContract *owner = checked_owner(lowering, expr);
    owner = owner && holds_tensors(owner) ? owner : NULL;
    SubjectState *state =
        owner && owner->kind->presence != PRESENCE_DYNAMIC ? state_of(lowering, expr) : NULL;

    /* That it is shaped also says that it is there. */
    bool is_shaped = state && member >= MEMBER_RANK && member <= MEMBER_SHAPE;
    if (is_shaped) {
        state->shaped->is_declared = true;
        skip_unless(lowering, term_slot(lowering->arena, state->shaped));
    }
    Tensor tensor =
        tensor_at(lowering, (is_shaped ? lower_term : lower_followed)(lowering, expr), expr->type);
    if (is_shaped)
        establish(lowering, term_is_set(lowering->arena, tensor.pointer));
    tensor.owner = owner;
    tensor.state = state;
    tensor.text = shown_text(lowering, expr->text);
    return tensor;
}

/* In C++, the type may have been given its view in a namespace that the op is not in. */
const Term *adapter_of(Lowering *lowering, const TensorType *own)
{
    Unit *unit = lowering->unit;
    Function *definition = lowering->contract->op->definition;
    Overloads elsewhere = {0};
    if (unit->is_cxx && definition && find_global(unit, definition, own->view, false).count == 0)
        elsewhere = find_by_argument(unit, definition, own->view, own->type);
    const char *name = format_string(unit->arena, "%sCOP_ADAPTER(%s)",
                                     elsewhere.count > 0 ? LAST(elsewhere)->scope : "", own->view);
    return term_from(unit->arena, (Term){.kind = TERM_NUMBER, .type = own->type, .name = name});
}

bool is_tensor_handle(const Unit *unit, const Term *tensor)
{
    return own_tensor_type(unit, tensor->type) != NULL;
}

static const Term *part_of_view(Lowering *lowering, Tensor tensor, int part)
{
    static const char *const NAMES[] = {"RANK",     "DIM",     "HIDES_RANK",
                                        "ORI_RANK", "ORI_DIM", "HIDES_ORI_RANK",
                                        "DTYPE",    "FORMAT",  "ORI_FORMAT"};
    bool is_handle = is_tensor_handle(lowering->unit, tensor.pointer);
    return term_word(lowering->arena,
                     format_string(lowering->arena, "COP_VIEWED_%s_%s", NAMES[part],
                                   is_handle ? " | COP_BY_HANDLE_" : ""),
                     part);
}

static const Term *viewed(Lowering *lowering, Tensor tensor, int part)
{
    return term_helper(lowering->arena, HELPER_VIEWED, adapter_of(lowering, tensor.own),
                       tensor.pointer, part_of_view(lowering, tensor, part),
                       term_number(lowering->arena, 0), NULL);
}

static const Term *our_shape(Lowering *lowering, Tensor tensor, bool is_original, const char *field)
{
    return term_field(
        lowering->unit,
        term_field(lowering->unit, tensor.pointer, is_original ? "ori_shape" : "shape"), field);
}

const Term *hides_rank(Lowering *lowering, Tensor tensor, bool is_original)
{
    Arena *arena = lowering->arena;
    const Term *hides =
        tensor.own ? viewed(lowering, tensor,
                            is_original ? COP_VIEWED_HIDES_ORI_RANK_ : COP_VIEWED_HIDES_RANK_)
                   : term_helper(arena, HELPER_HIDES_RANK,
                                 our_shape(lowering, tensor, is_original, "data"),
                                 our_shape(lowering, tensor, is_original, "size"), NULL);
    return term_helper(arena, HELPER_IF_DYNAMIC, hides, NULL);
}

static uint32_t field_of(MemberId member)
{
    return member == MEMBER_ORI_SHAPE    ? COP_FIELD_ORI_SHAPE
           : member == MEMBER_ORI_FORMAT ? COP_FIELD_ORI_FORMAT
                                         : MEMBERS[member].field;
}

/* Every built-in profile has required a checked tensor's shape and dtype. */
static void require_present(Lowering *lowering, Tensor tensor, MemberId member,
                            const Term *is_present)
{
    Arena *arena = lowering->arena;
    uint32_t field = field_of(member);
    bool is_usual = tensor.owner && field & (COP_FIELD_SHAPE | COP_FIELD_DTYPE);
    if (tensor.state && tensor.state->fields & field)
        return;
    const char *what =
        format_string(arena, "%s%s%s", tensor.text, *tensor.text ? "." : "",
                      MEMBERS[field == COP_FIELD_SHAPE ? MEMBER_SHAPE : member].name);
    const Message message = {.code = COP_ERROR_ABSENT_FIELD,
                             .words = format_string(arena, "%s is absent, and is needed", what)};
    GuardCheck *check = refuse_unless(
        lowering, is_usual ? term_helper(arena, HELPER_IS_THERE, is_present, NULL) : is_present,
        refusal_with(lowering, &message));
    if (check && is_usual && !*tensor.text)
        check->shorthand = (Shorthand){
            "COP_HAS_FIELD", terms_of(arena, term_word(arena, what, 0), is_present, NULL), NULL};
}

/* The rank of what no kind has checked may be anything. */
static Number rank_within(Lowering *lowering, Tensor tensor, Number rank, Number most)
{
    Arena *arena = lowering->arena;
    if (!tensor.owner && rank.term->kind != TERM_NUMBER && rank.term != most.term) {
        const Term *is_positive = rank.low < 0 ? relation_of(lowering, rank, OPERATOR_GREATER_EQUAL,
                                                             constant_number(lowering, 0))
                                               : NULL;
        need(lowering,
             term_both(arena, is_positive, relation_of(lowering, rank, OPERATOR_LESS_EQUAL, most)),
             tensor.layout ? COP_BAD_RANK_ : COP_TOO_MANY_DIMS_);
        if (most.low > COP_MAX_RANK)
            need(lowering,
                 relation_of(lowering, rank, OPERATOR_LESS_EQUAL,
                             constant_number(lowering, COP_MAX_RANK)),
                 COP_TOO_MANY_DIMS_);
    }
    if (rank.term->kind == TERM_NUMBER || rank.term == most.term)
        return rank;
    return number_within(
        rank.is_signed && rank.high <= INT32_MAX ? rank.term
                                                 : term_helper(arena, HELPER_I32, rank.term, NULL),
        tensor.owner ? lowering->subjects[tensor.owner->index].least_rank : 0, COP_MAX_RANK);
}

static void shape_from_layout(Lowering *lowering, Tensor tensor, List *shape)
{
    Arena *arena = lowering->arena;
    const TensorLayout *layout = shape->layout = tensor.layout;
    shape->kind = layout->dims ? LIST_ARRAY : LIST_AXES;
    shape->size = constant_number(lowering, (int64_t)layout->axes.count);
    shape->unset = tensor.owner ? tensor.owner->unset : (Unset){0};
    if (!layout->dims)
        return;
    Outside outside = enter_layout(lowering, layout, tensor.pointer);
    lowering->is_vouched_for |= tensor.owner != NULL;
    shape->data = lower_term(lowering, layout->dims);

    /* Other flags may give the array another size. An index that it has here, it has there too, or
     * else the stub is stale there. */
    int64_t count = (int64_t)layout->dims->type->array_size;
    Number most = count > 0 ? number_within(term_helper(arena, HELPER_COUNT, shape->data, NULL),
                                            count, count > COP_MAX_RANK ? count : COP_MAX_RANK)
                            : constant_number(lowering, COP_MAX_RANK);
    Number rank = layout->rank ? lower_integer(lowering, layout->rank) : most;
    shape->size = rank_within(lowering, tensor, rank, most);
    if (!layout->dims->type->is_array)
        need(lowering,
             term_binary(
                 arena, term_is_set(arena, shape->data), OPERATOR_OR,
                 term_binary(arena, shape->size.term, OPERATOR_EQUAL, term_number(arena, 0))),
             COP_FOLLOWS_NULL_);
    leave_layout(lowering, outside);
}

/* Returns the rank. */
static Number shape_from_fields(Lowering *lowering, Tensor tensor, bool is_original, List *shape)
{
    Arena *arena = lowering->arena;
    MemberId member = is_original ? MEMBER_ORI_SHAPE : MEMBER_SHAPE;
    if (!tensor.own) {
        const Term *size = our_shape(lowering, tensor, is_original, "size");
        shape->data = our_shape(lowering, tensor, is_original, "data");
        require_present(lowering, tensor, member, term_is_set(arena, shape->data));
        return number_of_type(lowering, size, size->type);
    }
    const Term *rank =
        viewed(lowering, tensor, is_original ? COP_VIEWED_ORI_RANK_ : COP_VIEWED_RANK_);
    require_present(lowering, tensor, member,
                    term_binary(arena, rank, OPERATOR_GREATER_EQUAL, term_number(arena, 0)));
    shape->kind = LIST_VIEWED;
    shape->adapter = adapter_of(lowering, tensor.own);
    shape->part =
        part_of_view(lowering, tensor, is_original ? COP_VIEWED_ORI_DIM_ : COP_VIEWED_DIM_);
    return number_in_slot(rank, 0, INT64_MAX);
}

List lower_shape(Lowering *lowering, const Expr *expr, bool is_original)
{
    Arena *arena = lowering->arena;
    is_original =
        is_original && !layout_of(lowering->unit, tensor_type(lowering->unit, expr->type));
    Tensor tensor = lower_tensor(lowering, expr, is_original ? MEMBER_ORI_SHAPE : MEMBER_SHAPE);
    List shape = {.start = constant_number(lowering, 0),
                  .data = tensor.pointer,
                  .holds = tensor.owner ? HOLDS_CHECKED_DIMS : HOLDS_DIMS};
    if (tensor.layout) {
        shape_from_layout(lowering, tensor, &shape);
    } else {
        shape.size =
            rank_within(lowering, tensor, shape_from_fields(lowering, tensor, is_original, &shape),
                        constant_number(lowering, COP_MAX_RANK));
        shape.size.low = is_original ? 0 : shape.size.low;
    }
    if ((tensor.state && !is_original) || shape.kind == LIST_AXES)
        return shape;
    const Term *hides =
        !tensor.layout
            ? hides_rank(lowering, tensor, is_original)
            : term_helper(arena, HELPER_IF_DYNAMIC,
                          term_helper(arena, HELPER_HIDES_RANK, shape.data, shape.size.term, NULL),
                          NULL);
    skip_unless(lowering, term_not(arena, hides));
    return shape;
}

static Number enumerator_from_layout(Lowering *lowering, Tensor tensor, bool is_dtype)
{
    const Expr *given = is_dtype ? tensor.layout->dtype : tensor.layout->format;
    if (!given) {
        int64_t value = is_dtype ? COP_DTYPE_OTHER : 0;
        return number_within(term_word(lowering->arena, is_dtype ? "COP_DTYPE_OTHER" : NULL, value),
                             value, value);
    }

    /* A subject's dtype was kept when it was checked. */
    bool is_kept = is_dtype && tensor.state;
    Outside outside = enter_layout(lowering, tensor.layout, tensor.pointer);
    Branch *unused = is_kept ? open_branch(lowering, NULL) : NULL;
    lowering->is_vouched_for |= tensor.owner != NULL;
    Number number = lower_integer(lowering, given);
    leave_layout(lowering, outside);
    if (!unused)
        return number;
    close_branch(lowering, unused);
    return number_within(term_slot(lowering->arena, tensor.state->dtype),
                         number.low < 0 ? 0 : number.low,
                         number.high > COP_DTYPE_OTHER ? COP_DTYPE_OTHER : number.high);
}

static Number lower_enumerator(Lowering *lowering, const Expr *expr, MemberId member)
{
    Arena *arena = lowering->arena;
    Tensor tensor = lower_tensor(lowering, expr, member);
    Number number;
    if (tensor.layout) {
        number = enumerator_from_layout(lowering, tensor, member == MEMBER_DTYPE);
    } else {
        const Term *value = tensor.own
                                ? viewed(lowering, tensor, COP_VIEWED_DTYPE_ + (int)member)
                                : term_field(lowering->unit, tensor.pointer, MEMBERS[member].name);
        number = number_within(term_helper(arena, HELPER_I32, value, NULL), INT32_MIN, INT32_MAX);
    }
    if (number.low <= 0)
        require_present(lowering, tensor, member,
                        term_binary(arena, number.term, OPERATOR_NOT_EQUAL, term_number(arena, 0)));
    number.is_dtype = member == MEMBER_DTYPE;
    number.layout = number.is_dtype ? tensor.layout : NULL;
    number.tensor = tensor.pointer;
    return number;
}

const Term *lower_data(Lowering *lowering, const Expr *expr)
{
    Arena *arena = lowering->arena;
    Tensor tensor = lower_tensor(lowering, expr, MEMBER_DTYPE);
    if (!tensor.own)
        return term_field(lowering->unit, tensor.pointer, "data");
    if (!tensor.layout) {
        const char *flags =
            is_tensor_handle(lowering->unit, tensor.pointer) ? "COP_BY_HANDLE_" : NULL;
        return term_from(
            arena, (Term){.kind = TERM_HELPER,
                          .helper = HELPER_VIEWED_DATA,
                          .type = type_pointer_to(arena, &VOID_TYPE),
                          .operands = terms_of(arena, adapter_of(lowering, tensor.own),
                                               tensor.pointer, term_word(arena, flags, 0), NULL)});
    }
    if (!tensor.layout->data) /* The layout has a problem, which is reported. */
        return tensor.pointer;
    Outside outside = enter_layout(lowering, tensor.layout, tensor.pointer);
    const Term *data = lower_term(lowering, tensor.layout->data);
    leave_layout(lowering, outside);
    return data;
}

Number lower_member(Lowering *lowering, const Expr *member)
{
    const Expr *owner = member->operand;
    if (element_type(&lowering->context, owner)) {
        const SubjectState *state = state_of(lowering, owner);
        const ParamContract *checked = checked_owner(lowering, owner);
        if (is_computed_list(owner) || state ||
            (checked && checked->kind->family != FAMILY_POINTER))
            return lower_list(lowering, owner).size;
        const Term *size = term_field(lowering->unit, lower_followed(lowering, owner), "size");
        return number_of_type(lowering, size, size->type);
    }
    if (member->index < MEMBER_RANK)
        return lower_enumerator(lowering, owner, (MemberId)member->index);
    List shape = lower_shape(lowering, owner, false);
    return member->index == MEMBER_RANK ? shape.size : product_of(lowering, shape);
}

void require_field(Lowering *lowering, const Expr *tensor, MemberId member)
{
    SubjectState *state = state_of(lowering, tensor);
    if (!state || state->fields & field_of(member))
        return;
    Branch *scope = open_scope(lowering);
    if (member < MEMBER_RANK)
        lower_enumerator(lowering, tensor, member);
    else
        lower_shape(lowering, tensor, false);
    state->fields |= field_of(member);
    if (scope->checks.count > 0 && LAST(scope->checks)->kind == CHECK_REQUIRE)
        close_scope(lowering, scope, NULL);
    else
        leave_scope(lowering, scope);
}

/* The integers that a layout's dtype reads of `self`. A pointer on the way to one may be NULL
 * unless the dtype always follows it. */
static void add_fields(Arena *arena, Expr *expr, bool is_reached, Exprs *fields)
{
    Mentions mentions = {0};
    add_mentions(arena, expr, &mentions);
    if ((expr->kind == EXPR_FIELD || expr->kind == EXPR_INDEX ||
         expr->op == OPERATOR_DEREFERENCE) &&
        is_integer(expr)) {
        const Expr *owner = expr;
        while (owner->kind == EXPR_FIELD && !owner->is_arrow)
            owner = expr_without_groups(owner->operand);
        bool is_direct = owner->is_arrow && expr_without_groups(owner->operand)->kind == EXPR_PARAM;
        if (mentions.subjects.count > 0 && (is_direct || is_reached)) {
            PUSH(arena, *fields, expr);
            return;
        }
    }
    bool branches =
        expr->kind == EXPR_CONDITIONAL || expr->op == OPERATOR_AND || expr->op == OPERATOR_OR;
    Exprs operands = expr_operands(arena, expr);
    if (expr->kind == EXPR_MACRO && expr->can_be_expanded)
        operands = (Exprs){&expr->expansion, 1, 1};
    EACH (operand, operands)
        add_fields(arena, *operand, is_reached && (!branches || operand == operands.items), fields);
}

const Term *are_same_other(Lowering *lowering, Number a, Number b)
{
    Exprs fields = {0};
    if (a.layout && a.layout == b.layout && a.layout->dtype && a.high >= COP_DTYPE_OTHER)
        add_fields(lowering->arena, a.layout->dtype, true, &fields);
    const Term *are_same = NULL;
    EACH (field, fields) {
        Number sides[2];
        for (int i = 0; i < 2; i++) {
            Outside outside = enter_layout(lowering, a.layout, i == 0 ? a.tensor : b.tensor);
            lowering->is_vouched_for = true;
            sides[i] = lower_integer(lowering, *field);
            leave_layout(lowering, outside);
        }
        const Term *is_same =
            term_binary(lowering->arena, sides[0].term, OPERATOR_EQUAL, sides[1].term);
        are_same = term_both(lowering->arena, are_same, is_same);
    }
    const Term *other = term_word(lowering->arena, "COP_DTYPE_OTHER", COP_DTYPE_OTHER);
    return term_implies(lowering->arena,
                        relation_of(lowering, a, OPERATOR_EQUAL,
                                    number_within(other, other->integer, other->integer)),
                        are_same);
}
