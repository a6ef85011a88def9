/* Diagrams against truth tables, substitution against evaluation, and the solver's three answers.
 */
#include "analysis/symbolic/condition.h"
#include "analysis/symbolic/substitution.h"
#include "analysis/symbolic/witness.h"
#include "unit.h"

enum { ATOMS = 4, ROWS = 1 << ATOMS, POOL = 200, BUDGET = 10000000 };

static const Scalar INT32 = {TYPE_INTEGER, 32, true};

typedef struct {
    Valuation valuation;
    int64_t values[ATOMS];
} Arguments;

static bool argument_value(Valuation *valuation, const Symbolic *variable, int64_t *value)
{
    *value = ((Arguments *)valuation)->values[variable->number];
    return true;
}

static unsigned next_random(unsigned *seed, unsigned count)
{
    *seed = *seed * 1103515245U + 12345U;
    return (*seed >> 16) % count;
}

static unsigned truth_table(Algebra *algebra, const Condition *condition)
{
    unsigned table = 0;
    for (unsigned row = 0; row < ROWS; row++) {
        Arguments arguments = {{algebra, argument_value}, {row & 1, row & 2, row & 4, row & 8}};
        bool holds = false;
        assert_true(truth_under(&arguments.valuation, condition, &holds));
        table |= (unsigned)holds << row;
    }
    return table;
}

static void diagrams_are_their_truth_tables(void **state)
{
    static const unsigned OF_ATOMS[] = {0xAAAA, 0xCCCC, 0xF0F0, 0xFF00};
    Algebra algebra = {.arena = *state, .budget = BUDGET};
    const Condition *pool[POOL];
    unsigned tables[POOL], seed = 1;
    for (unsigned i = 0; i < POOL; i++) {
        unsigned a = i ? next_random(&seed, i) : 0, b = i ? next_random(&seed, i) : 0,
                 c = i ? next_random(&seed, i) : 0;
        pool[i] = i < ATOMS ? symbolic_truth(&algebra, symbolic_param(&algebra, i, INT32))
                            : bdd_choose(&algebra, pool[a], bdd_not(&algebra, pool[b]), pool[c]);
        tables[i] = i < ATOMS ? OF_ATOMS[i]
                              : ((tables[a] & ~tables[b]) | (~tables[a] & tables[c])) & 0xFFFF;
        assert_int_equal(truth_table(&algebra, pool[i]), tables[i]);
        for (unsigned j = 0; j < i; j++) {
            assert_int_equal(pool[i] == pool[j], tables[i] == tables[j]);
            assert_int_equal(bdd_implies(&algebra, pool[i], pool[j]), !(tables[i] & ~tables[j]));
            assert_int_equal(truth_table(&algebra, bdd_simplified(&algebra, pool[i], pool[j])) &
                                 tables[j],
                             tables[i] & tables[j]);
        }
        Conditions parts = {0};
        unsigned whole = 0xFFFF;
        split_condition(&algebra, pool[i], &parts);
        EACH (part, parts)
            whole &= truth_table(&algebra, *part);
        assert_int_equal(whole, tables[i]);
    }
}

/* f(a, b) is `a < b ? a * b : a - 1`, and is called as f(q + 2, p). */
static void substitution_is_a_call(void **state)
{
    Algebra *algebra = &(Algebra){.arena = *state, .budget = BUDGET};
    const Symbolic *first = symbolic_param(algebra, 0, INT32),
                   *second = symbolic_param(algebra, 1, INT32);
    const Symbolic *body =
        symbolic_choice(algebra, symbolic_compare(algebra, first, OPERATOR_LESS, second, INT32),
                        symbolic_operation(algebra, first, OPERATOR_MULTIPLY, second, INT32),
                        symbolic_operation(algebra, first, OPERATOR_SUBTRACT,
                                           symbolic_constant(algebra, 1), INT32));
    const Symbolic *given[] = {
        symbolic_operation(algebra, second, OPERATOR_ADD, symbolic_constant(algebra, 2), INT32),
        first};
    const Symbolic *call = substituted(
        &(Substitution){.algebra = algebra, .arguments = &(Symbolics){given, 2, 2}}, body);
    for (int64_t p = -4; p <= 4; p++) {
        for (int64_t q = -4; q <= 4; q++) {
            int64_t value = 0;
            assert_true(value_under(&(&(Arguments){{algebra, argument_value}, {p, q}})->valuation,
                                    call, &value));
            assert_int_equal(value, q + 2 < p ? (q + 2) * p : q + 1);
        }
    }
}

static Answer solve(Algebra *algebra, const Condition *condition)
{
    Question *question = NEW(algebra->arena, Question);
    *question = (Question){.fault = condition, .path = ALWAYS, .dims.most = INT64_MAX};
    return find_witness(algebra, question);
}

static void the_solver_knows_when_it_gave_up(void **state)
{
    Algebra *algebra = &(Algebra){.arena = *state, .budget = BUDGET};
    const Symbolic *n = symbolic_param(algebra, 0, INT32), *sum = n;
    const Condition *is_large =
        symbolic_compare(algebra, n, OPERATOR_GREATER, symbolic_constant(algebra, 500), INT32);
    Answer answer = solve(algebra, is_large);
    int64_t value = 0;
    assert_int_equal(answer.verdict, SOLVER_YES);
    assert_true(value_under(answer.witness, n, &value) && value > 500);

    const Condition *is_negative =
        symbolic_compare(algebra, n, OPERATOR_LESS, symbolic_constant(algebra, 0), INT32);
    assert_int_equal(solve(algebra, bdd_and(algebra, is_large, is_negative)).verdict, SOLVER_NO);

    for (size_t i = 1; i < 10; i++)
        sum = symbolic_operation(algebra, sum, OPERATOR_ADD, symbolic_param(algebra, i, INT32),
                                 INT32);
    const Symbolic *square = symbolic_operation(algebra, sum, OPERATOR_MULTIPLY, sum, INT32);
    answer = solve(algebra, symbolic_compare(algebra, square, OPERATOR_EQUAL,
                                             symbolic_constant(algebra, 2), INT32));
    assert_int_equal(answer.verdict, SOLVER_GAVE_UP);
    assert_null(answer.witness);
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(diagrams_are_their_truth_tables),
                                       TEST(substitution_is_a_call),
                                       TEST(the_solver_knows_when_it_gave_up)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
