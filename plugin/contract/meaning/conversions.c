#include "contract/meaning/conversions.h"

bool type_is_whole_number(const Type *type)
{
    return (type_is_integer(type) || type->category == TYPE_BOOL) && !type->is_scoped;
}

bool type_is_number(const Type *type)
{
    return type_is_whole_number(type) || type->category == TYPE_REAL ||
           type->category == TYPE_OTHER;
}

bool type_is_pointer(const Type *type)
{
    return type->category == TYPE_POINTER || type->category == TYPE_FUNCTION;
}

bool type_can_be_tested(const Type *type)
{
    return type_is_number(type) || type_is_pointer(type);
}

const Type *common_number_type(const Type *a, const Type *b)
{
    if (type_is_whole_number(a) && type_is_whole_number(b))
        return (!a->is_signed && a->bits >= 32) || (!b->is_signed && b->bits >= 32) ? &UNSIGNED_TYPE
                                                                                    : &INT_TYPE;
    bool fits_float =
        (type_is_whole_number(a) || a->bits == 32) && (type_is_whole_number(b) || b->bits == 32);
    return fits_float ? &FLOAT_TYPE : &DOUBLE_TYPE;
}

bool is_null_constant(const Expr *expr)
{
    expr = expr_without_groups(expr);
    if (expr->kind == EXPR_MACRO)
        return is_null_constant(expr->expansion);
    if (expr->kind == EXPR_CAST && expr->type->category == TYPE_POINTER &&
        expr->type->target->category == TYPE_VOID)
        expr = expr_without_groups(expr->operand);
    return expr->kind == EXPR_NULL ||
           (expr->kind == EXPR_NUMBER && expr->text.kind == TOKEN_NUMBER &&
            expr->type->category == TYPE_INTEGER && expr->integer == 0);
}

static const Type *pointee(const Type *type)
{
    return type->category == TYPE_FUNCTION ? type : type->target;
}

/* A type that an expression names by its keywords is spelt as the user did, not as Clang does. */
static bool point_alike(Arena *arena, const Type *a, const Type *b)
{
    a = pointee(a);
    b = pointee(b);
    return types_are_alike(a, b) ||
           equal(type_plain_name(arena, a->canonical), type_plain_name(arena, b->canonical));
}

static bool points_to_void(const Type *type)
{
    return pointee(type)->category == TYPE_VOID;
}

static bool differ_in_sign(const Type *a, const Type *b)
{
    return type_is_integer(a) && type_is_integer(b) && a->bits == b->bits;
}

/* C++ may convert to it or from it, by members of which we know nothing. Ours have none. */
static bool may_convert(const Unit *unit, const Type *type)
{
    return unit->is_cxx && type->category == TYPE_STRUCT && !starts_with(type_tag(type), "cop_");
}

bool converts_to(const Unit *unit, const Expr *value, const Type *type)
{
    const Type *from = value->type;
    if ((type_is_pointer(type) && is_null_constant(value)) || may_convert(unit, from) ||
        may_convert(unit, type))
        return true;
    if (type_is_pointer(type) && type_is_pointer(from)) {
        /* C++ may also convert to a base class, of which we know nothing. */
        bool may_be_base = unit->is_cxx && pointee(type)->category == TYPE_STRUCT &&
                           pointee(from)->category == TYPE_STRUCT;
        bool drops_const = pointee(from)->is_const && !pointee(type)->is_const;
        return !(unit->is_cxx && drops_const) &&
               (point_alike(unit->arena, from, type) || may_be_base || points_to_void(type) ||
                (!unit->is_cxx &&
                 (points_to_void(from) || differ_in_sign(pointee(from), pointee(type)))));
    }
    if (type->category == TYPE_BOOL)
        return type_can_be_tested(from);
    if (type_is_number(type) && !(unit->is_cxx && type->category == TYPE_ENUM))
        return type_is_number(from);
    return types_are_alike(from, type);
}

bool can_be_cast(const Unit *unit, const Expr *cast)
{
    const Type *from = cast->operand->type, *to = cast->type;
    bool is_from_number = type_is_number(from) || from->is_scoped;
    if (may_convert(unit, from))
        return true;
    if (type_is_number(to) || to->is_scoped) {
        /* C++ lets no cast lose bits of a pointer. */
        return is_from_number ||
               (type_is_pointer(from) &&
                (to->category == TYPE_BOOL || (type_is_whole_number(to) && !cast->is_static_cast &&
                                               (!unit->is_cxx || to->bits >= 64))));
    }
    if (to->category != TYPE_POINTER || to->is_array)
        return false;
    if (cast->is_static_cast)
        return converts_to(unit, cast->operand, to) ||
               (type_is_pointer(from) && points_to_void(from) &&
                (to->target->is_const || !from->target->is_const));
    return type_is_pointer(from) || type_is_whole_number(from);
}

bool have_common_type(const Unit *unit, const Expr *a, const Expr *b)
{
    if (type_is_pointer(a->type) && type_is_pointer(b->type))
        return point_alike(unit->arena, a->type, b->type) || points_to_void(a->type) ||
               points_to_void(b->type);
    if (type_is_pointer(a->type) || type_is_pointer(b->type))
        return is_null_constant(type_is_pointer(a->type) ? b : a);
    return (type_is_number(a->type) && type_is_number(b->type)) ||
           types_are_alike(a->type, b->type);
}
