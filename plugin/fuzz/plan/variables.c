/* The variable of each piece, and the values that it may have. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "contract/meaning/constants.h"
#include "fuzz/plan/blueprint.h"

enum { USUAL_WEIGHT = 12, WEIGHT_OF_ELEMENT = 2, MOST_CHOICES = 96 };

bool is_real_type(const Type *type)
{
    return type->category == TYPE_REAL ||
           (type->category == TYPE_OTHER && is_one_of(type_tag(type), "_Float16 __fp16")) ||
           equal(type_tag(type), "long double");
}

int64_t bits_of_real(double real)
{
    int64_t bits = 0;
    memcpy(&bits, &real, sizeof bits);
    return bits;
}

double real_of_bits(int64_t bits)
{
    double real = 0;
    memcpy(&real, &bits, sizeof real);
    return real;
}

/* Shrinking prefers the earlier ones. */
static void add_choice(Blueprint *blueprint, cop_fuzz_variable *variable, int64_t value)
{
    variable->first = variable->count > 0 ? variable->first : (int32_t)blueprint->constants.count;
    for (int32_t i = 0; i < variable->count; i++) {
        if (blueprint->constants.items[variable->first + i] == value)
            return;
    }
    if (variable->count < MOST_CHOICES) {
        PUSH(blueprint->arena, blueprint->constants, value);
        variable->count++;
    }
}

/* The subject whose own clauses are about this piece, or NULL. */
static const ParamContract *subject_about(const Blueprint *blueprint, const Piece *piece)
{
    while (!piece->is_subject && piece->parent &&
           (!piece->name || class_is_list(class_of(blueprint->unit, piece->parent->type))))
        piece = piece->parent;
    return piece->is_subject ? subject_at(blueprint->contract, piece->subject) : NULL;
}

/* ---- Reals ---------------------------------------------------------------------------------- */

static bool is_within_bounds(const ParamContract *subject, double real)
{
    for (size_t i = 0; subject && i < subject->clauses.count; i++) {
        const Clause *clause = &subject->clauses.items[i];
        KeyId key = clause->argument->key;
        if (key_is_bound(key) &&
            (isnan(real) || is_false((Constant){CONSTANT_REAL, 0, real}, KEYS[key].relation,
                                     constant_of(clause->value))))
            return false;
    }
    return true;
}

static void add_real(Blueprint *blueprint, cop_fuzz_variable *variable, const Piece *piece,
                     double real)
{
    real = piece->type->bits == 32 ? (float)real : real;
    if (is_within_bounds(subject_about(blueprint, piece), real))
        add_choice(blueprint, variable, bits_of_real(real));
}

static void add_reals(Blueprint *blueprint, cop_fuzz_variable *variable, const Piece *piece)
{
    static const double USUAL[] = {1, 0, 0.5, 2, -1, 3, 0.25, 1.5, -0.5, 8},
                        EDGES[] = {1e30, -1e30, 1e-30, INFINITY, -INFINITY, NAN};
    for (size_t i = 0; i < COUNT(USUAL); i++)
        add_real(blueprint, variable, piece, USUAL[i]);
    EACH (literal, blueprint->literals) {
        double real = strtod(*literal, NULL);
        for (int sign = 1; **literal != '"' && sign >= -1; sign -= 2) {
            add_real(blueprint, variable, piece, sign * real);
            add_real(blueprint, variable, piece, nextafterf((float)(sign * real), INFINITY));
            add_real(blueprint, variable, piece, nextafterf((float)(sign * real), -INFINITY));
        }
    }
    for (size_t i = 0; i < COUNT(EDGES); i++)
        add_real(blueprint, variable, piece, EDGES[i]);
    if (variable->count == 0)
        add_choice(blueprint, variable, bits_of_real(1));
}

/* ---- Strings -------------------------------------------------------------------------------- */

static void add_string(Blueprint *blueprint, cop_fuzz_variable *variable, const char *string)
{
    size_t place = 0;
    while (place < blueprint->strings.count && !equal(blueprint->strings.items[place], string))
        place++;
    if (place == blueprint->strings.count)
        PUSH(blueprint->arena, blueprint->strings, string);
    add_choice(blueprint, variable, (int64_t)place);
}

static void add_listed_strings(Blueprint *blueprint, cop_fuzz_variable *variable, const char *text)
{
    Lexer lexer = lexer_of(text);
    for (Token token = lexer_next(&lexer); token.kind != TOKEN_END; token = lexer_next(&lexer)) {
        if (*token.text == '"')
            add_string(blueprint, variable, token_unquoted(blueprint->arena, token));
    }
}

static void add_any_strings(Blueprint *blueprint, cop_fuzz_variable *variable, bool is_name)
{
    enum { LONGEST_NAME = 199, LONG_STRING = 1100 };
    char *letters = arena_alloc(blueprint->arena, LONG_STRING + 1);
    memset(letters, 'a', is_name ? LONGEST_NAME : LONG_STRING);
    add_string(blueprint, variable, "a");
    for (size_t i = 0; !is_name && i < blueprint->literals.count; i++)
        add_listed_strings(blueprint, variable, blueprint->literals.items[i]);
    add_string(blueprint, variable, letters);
    if (!is_name)
        add_string(blueprint, variable, "");
}

static void add_strings(Blueprint *blueprint, cop_fuzz_variable *variable, const Piece *piece)
{
    const ParamContract *subject = subject_about(blueprint, piece);
    const Clause *values = subject ? clause_of(subject, KEY_VALUE) : NULL;
    Family family = subject ? subject->kind->family : FAMILY_STR;
    Strings dtypes = family == FAMILY_TYPE ? table_names(blueprint->arena, true) : (Strings){0};
    if (values)
        add_listed_strings(blueprint, variable, values->argument->expanded);
    EACH (name, dtypes)
        add_string(blueprint, variable, *name);
    if (variable->count == 0)
        add_any_strings(blueprint, variable, family == FAMILY_KERNEL_NAME);
    if (piece->is_optional)
        add_string(blueprint, variable, NULL);
}

/* ---- The rest ------------------------------------------------------------------------------- */

/* Our own enums end in one that only gives them their width. */
static void add_enumerators(Blueprint *blueprint, cop_fuzz_variable *variable, const Type *type)
{
    Enumerators enumerators = blueprint->unit->reader->enumerators(blueprint->unit, type);
    for (size_t i = 0; i < enumerators.count && enumerators.count <= MOST_CHOICES; i++) {
        if (!starts_with(enumerators.items[i].name, "COP_") ||
            !ends_with(enumerators.items[i].name, "_"))
            add_choice(blueprint, variable, enumerators.items[i].value);
    }
}

static cop_fuzz_variable variable_for(Blueprint *blueprint, const Piece *piece)
{
    const Type *type = piece->type;
    cop_fuzz_variable variable = {
        .bits = (int32_t)type->bits, .is_signed = type->is_signed, .weight = USUAL_WEIGHT};
    if (piece->kind == PIECE_STRING) {
        add_strings(blueprint, &variable, piece);
    } else if (piece->kind != PIECE_NUMBER || type->category == TYPE_BOOL) {
        add_choice(blueprint, &variable, piece->kind != PIECE_NUMBER);
        add_choice(blueprint, &variable, piece->kind == PIECE_NUMBER);
        variable.weight *= piece->kind == PIECE_NUMBER || piece->is_optional;
    } else if (is_real_type(type)) {
        add_reals(blueprint, &variable, piece);
        variable.weight /= 2;
    } else if (type->category == TYPE_ENUM) {
        add_enumerators(blueprint, &variable, type);
    }
    return variable;
}

static int32_t add_variable(Blueprint *blueprint, Piece *piece, cop_fuzz_variable variable)
{
    variable.is_live = 1;
    PUSH(blueprint->arena, blueprint->variables, variable);
    PUSH(blueprint->arena, blueprint->of_variables, piece);
    return added_node(blueprint,
                      (cop_fuzz_node){.kind = COP_FUZZ_VARIABLE,
                                      .number = (int64_t)blueprint->variables.count - 1});
}

/* They stand side by side, so that a formula can index them. */
static void add_row(Blueprint *blueprint, const Piece *array)
{
    cop_fuzz_variable variable = variable_for(blueprint, array->children.items[0]);
    variable.row = (int32_t)blueprint->variables.count;
    variable.row_length = (int32_t)array->children.count;
    variable.weight = is_real_type(array->type) ? 1 : WEIGHT_OF_ELEMENT;
    variable.weight *= array->holds == HOLDS_DATA ? 1 : 2;
    EACH (element, array->children)
        (*element)->node = add_variable(blueprint, *element, variable);
}

int32_t value_node(Blueprint *blueprint, Piece *piece)
{
    bool has_value = piece && piece->type && piece->kind != PIECE_ARRAY &&
                     (piece->kind == PIECE_NUMBER || piece->type->category == TYPE_POINTER);
    if (!has_value || (piece->node == NO_NODE && blueprint->is_sealed))
        return formula_node(blueprint, NULL);
    if (piece->node != NO_NODE)
        return piece->node;
    if (is_row_of_numbers(piece->parent)) {
        add_row(blueprint, piece->parent);
        return piece->node;
    }
    const Type *target = piece->type->target;
    if (piece->kind == PIECE_POINTER && piece->children.count == 0 &&
        target->category == TYPE_CHAR && target->is_const)
        piece->kind = PIECE_STRING;
    return piece->node = add_variable(blueprint, piece, variable_for(blueprint, piece));
}

int32_t guess_node(Blueprint *blueprint)
{
    if (blueprint->guess < 0) {
        cop_fuzz_variable variable = {.weight = WEIGHT_OF_ELEMENT};
        add_choice(blueprint, &variable, 1);
        add_choice(blueprint, &variable, 0);
        blueprint->guess = (int32_t)blueprint->variables.count;
        add_variable(blueprint, NULL, variable);
    }
    return added_node(blueprint,
                      (cop_fuzz_node){.kind = COP_FUZZ_VARIABLE, .number = blueprint->guess});
}

cop_fuzz_variable *variable_at(const Blueprint *blueprint, int32_t node)
{
    while (node != NO_NODE && blueprint->nodes.items[node].kind == COP_FUZZ_CONVERSION)
        node = blueprint->nodes.items[node].a;
    return node != NO_NODE && blueprint->nodes.items[node].kind == COP_FUZZ_VARIABLE
               ? &blueprint->variables.items[blueprint->nodes.items[node].number]
               : NULL;
}
