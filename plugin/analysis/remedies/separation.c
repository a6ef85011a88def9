/* Chooses the clauses that tell a table's rows apart: see table.h. */
#include "analysis/remedies/literals.h"

#include <assert.h>

#include "analysis/remedies/polish.h"

enum {
    MOST_LITERALS = 3,
    MOST_CLAUSES = 4,
    MOST_PRODUCT_CLAUSES = 2,
    MOST_WINDOW_CLAUSES = 14, /* each axis needs several, which are all plain */
    MOST_GUARDS = 96,
    MOST_CORES = 12,
    HIGHEST_COST = 26,  /* of a remedy that is still simple */
    COST_OF_SPARING = 5 /* that is worth paying to accept the idle rows too */
};

/* Literals with `||` between them. */
typedef struct {
    const Literal *literals[MOST_LITERALS];
    size_t count;
    Rows accepted, stopped;
    int cost;
} Disjunction;

typedef VEC(Disjunction) Disjunctions;

typedef struct {
    const Disjunction *items[MOST_WINDOW_CLAUSES];
    size_t count;
    int cost;
} Cover;

/* How many of the rows are not among the others. */
static size_t count_missing(const Rows *rows, const Rows *others)
{
    size_t count = 0;
    for (size_t i = 0; i < COUNT(rows->words); i++)
        count += (size_t)__builtin_popcountll(rows->words[i] & ~others->words[i]);
    return count;
}

static bool accepts_all(const Rows *accepted, const Rows *rows)
{
    for (size_t i = 0; i < COUNT(rows->words); i++) {
        if (rows->words[i] & ~accepted->words[i])
            return false;
    }
    return true;
}

static Rows common_rows(Rows one, const Rows *other)
{
    for (size_t i = 0; i < COUNT(one.words); i++)
        one.words[i] &= other->words[i];
    return one;
}

static Disjunction followed_by(Disjunction clause, const Literal *literal)
{
    for (size_t i = 0; i < COUNT(clause.accepted.words); i++) {
        uint64_t goes_on = ~(clause.accepted.words[i] | clause.stopped.words[i]);
        clause.accepted.words[i] |= literal->accepted.words[i] & goes_on;
        clause.stopped.words[i] |= literal->stopped.words[i] & goes_on;
    }
    assert(clause.count < MOST_LITERALS);
    clause.cost += literal->cost + (clause.count > 0);
    clause.literals[clause.count++] = literal;
    return clause;
}

static bool completes(const Table *table, const Disjunction *start, const Literal *last)
{
    for (size_t i = 0; i < COUNT(last->accepted.words); i++) {
        if (table->rows[ROW_WORKS].words[i] &
            ~(start->accepted.words[i] | (last->accepted.words[i] & ~start->stopped.words[i])))
            return false;
    }
    return true;
}

static bool can_follow(const Literal *literal)
{
    return literal->left->text && literal->form != LITERAL_IN_SET;
}

/* Of those that refuse the same failing rows, and all or not all of the idle, one is enough. It
 * reads best if it ends in what the fault is about, which is the first column. */
static void add_clause(Arena *scratch, const Table *table, Disjunctions *clauses, Map *known,
                       Disjunction clause)
{
    if (accepts_all(&clause.accepted, &table->rows[ROW_FAILS]))
        return;
    Rows key = common_rows(clause.accepted, &table->rows[ROW_FAILS]);
    for (size_t i = 0;
         accepts_all(&clause.accepted, &table->rows[ROW_IDLE]) && i < COUNT(key.words); i++)
        key.words[i] |= table->rows[ROW_IDLE].words[i];
    size_t *place = MAP_SLOT(scratch, known, key, size_t);
    bool ends_in_topic =
        clause.literals[clause.count - 1]->left == table->columns.items[0] && clause.count > 1;
    if (*place == 0 || *place > clauses->count) {
        PUSH(scratch, *clauses, clause);
        *place = clauses->count;
    } else if (clause.cost < clauses->items[*place - 1].cost + ends_in_topic) {
        clauses->items[*place - 1] = clause;
    }
}

/* Those that refuse the most failing rows for their cost. */
static Literals best_literals(Arena *scratch, const Table *table, const Literals *all,
                              bool are_guards, size_t most)
{
    Literals best = {NEW_ARRAY(scratch, Literal *, most), 0, most};
    size_t *scores = NEW_ARRAY(scratch, size_t, most);
    EACH (literal, *all) {
        if (!can_follow(*literal) || (are_guards && !(*literal)->may_be_guard))
            continue;
        size_t score = count_missing(&table->rows[ROW_FAILS], &(*literal)->accepted) * MOST_ROWS /
                       (size_t)(*literal)->cost;
        score = are_guards
                    ? score
                    : score * (table->counts[ROW_WORKS] -
                               count_missing(&table->rows[ROW_WORKS], &(*literal)->accepted));
        size_t place = best.count < most ? best.count++ : most;
        for (; place > 0 && scores[place - 1] < score; place--) {
            if (place < most) {
                scores[place] = scores[place - 1];
                best.items[place] = best.items[place - 1];
            }
        }
        if (place < most) {
            scores[place] = score;
            best.items[place] = *literal;
        }
    }
    return best;
}

/* Each accepts every row that works. */
static Disjunctions sound_clauses(Arena *scratch, const Table *table, const Literals *literals)
{
    Disjunctions clauses = {0};
    Map known = {0};
    const Disjunction none = {0};
    Literals guards = best_literals(scratch, table, literals, true, MOST_GUARDS),
             cores = best_literals(scratch, table, literals, false, MOST_CORES);
    EACH (literal, *literals) {
        if (completes(table, &none, *literal))
            add_clause(scratch, table, &clauses, &known, followed_by(none, *literal));
    }
    EACH (guard, guards) {
        Disjunction start = followed_by(none, *guard);
        EACH (literal, *literals) {
            if (can_follow(*literal) && completes(table, &start, *literal))
                add_clause(scratch, table, &clauses, &known, followed_by(start, *literal));
        }
        for (Literal **second = guard + 1; second < guards.items + guards.count / 2; second++) {
            Disjunction longer = followed_by(start, *second);
            EACH (core, cores) {
                if (completes(table, &longer, *core))
                    add_clause(scratch, table, &clauses, &known, followed_by(longer, *core));
            }
        }
    }
    return clauses;
}

/* The failing rows that only this clause of the cover refuses. */
static Rows left_to(const Table *table, const Cover *cover, size_t place)
{
    Rows left = table->rows[ROW_FAILS];
    for (size_t i = 0; i < cover->count; i++)
        left = i == place ? left : common_rows(left, &cover->items[i]->accepted);
    return left;
}

/* `patience` is how many times what is left counts beside a clause's cost: with 0, the clause that
 * refuses the most wins whatever it costs. The cover has no clause if it fails. */
static Cover greedy_cover(const Table *table, const Disjunctions *clauses, int patience,
                          size_t most)
{
    static const Rows NONE;
    Cover cover = {0};
    for (Rows left = table->rows[ROW_FAILS]; !accepts_all(&NONE, &left);) {
        const Disjunction *best = NULL;
        double best_score = 0;
        EACH (clause, *clauses) {
            double score = (double)count_missing(&left, &clause->accepted) /
                           (patience ? clause->cost : MOST_ROWS * HIGHEST_COST + clause->cost);
            for (int i = 1; i < patience; i++)
                score /= clause->cost;
            best = score > best_score ? clause : best;
            best_score = score > best_score ? score : best_score;
        }
        if (!best || cover.count == most)
            return (Cover){0};
        cover.items[cover.count++] = best;
        left = common_rows(left, &best->accepted);
    }
    for (size_t i = cover.count; i-- > 0;) {
        Rows own = left_to(table, &cover, i);
        if (accepts_all(&NONE, &own))
            cover.items[i] = cover.items[--cover.count];
    }
    return cover;
}

/* Puts in each clause's place the best that does its share. */
static void polish(const Table *table, const Disjunctions *clauses, Cover *cover)
{
    for (size_t i = 0; i < cover->count; i++) {
        Rows own = left_to(table, cover, i);
        size_t needed = count_missing(&own, &(Rows){0});
        int lowest = INT32_MAX;
        EACH (clause, *clauses) {
            int cost =
                clause->cost +
                (accepts_all(&clause->accepted, &table->rows[ROW_IDLE]) ? 0 : COST_OF_SPARING);
            if (cost < lowest && count_missing(&own, &clause->accepted) == needed) {
                lowest = cost;
                cover->items[i] = clause;
            }
        }
        cover->cost += lowest;
    }
}

/* Each clause is one literal. It has none unless one of them is compound. */
static Cover compound_cover(Arena *scratch, const Table *table, Literals literals, size_t most)
{
    const Disjunction none = {0};
    Disjunctions clauses = {0};
    Map known = {0};
    EACH (literal, literals) {
        if (completes(table, &none, *literal))
            add_clause(scratch, table, &clauses, &known, followed_by(none, *literal));
    }
    Cover cover = greedy_cover(table, &clauses, 0, most);
    polish(table, &clauses, &cover);
    for (size_t i = 0; i < cover.count; i++) {
        if (cover.items[i]->literals[0]->is_compound)
            return cover;
    }
    return (Cover){0};
}

/* Lower bounds are written before upper ones. */
static int rank_in_text(const Disjunction *clause)
{
    const Literal *literal = clause->literals[0];
    return clause->count > 1 ? 2
                             : literal->op == OPERATOR_LESS || literal->op == OPERATOR_LESS_EQUAL ||
                                   (literal->right && literal->left->is_extent);
}

/* `a || z` and `b || z` are written as `(a && b) || z`. NULL if an earlier one has taken it in. */
static const char *disjunction_text(Arena *keep, const Cover *cover, size_t place)
{
    const Disjunction *clause = cover->items[place];
    Strings guards = {0}, texts = {0};
    for (size_t i = 0; clause->count == 2 && i < cover->count; i++) {
        const Disjunction *other = cover->items[i];
        if (other->count == 2 && other->literals[1] == clause->literals[1] && i < place)
            return NULL;
        if (other->count == 2 && other->literals[1] == clause->literals[1])
            PUSH(keep, guards, literal_text(keep, other->literals[0]));
    }
    for (size_t i = 0; i < clause->count; i++)
        PUSH(keep, texts,
             i == 0 && guards.count > 1
                 ? format_string(keep, "(%s)", join_strings(keep, &guards, " && "))
                 : literal_text(keep, clause->literals[i]));
    return join_strings(keep, &texts, " || ");
}

static Amendments amendments_of(Arena *keep, const Table *table, const Cover *cover)
{
    Amendments amendments = {0};
    size_t joined = SIZE_MAX;
    for (size_t turn = 0; turn < 3 * cover->count; turn++) {
        const Disjunction *clause = cover->items[turn % cover->count];
        if (rank_in_text(clause) != (int)(turn / cover->count))
            continue;
        if (clause->count > 1 || clause->literals[0]->is_compound) {
            const char *text = disjunction_text(keep, cover, turn % cover->count);
            if (text)
                PUSH(keep, amendments, (Amendment){SIZE_MAX, NULL, KEYS[KEY_WHERE].name, text});
            continue;
        }
        Amendment amendment = literal_amendment(keep, table->contract, clause->literals[0]);
        if (amendment.key && !amendment.value)
            return (Amendments){0};
        amendment.value = copy_string(keep, amendment.value);
        if (amendment.subject == SIZE_MAX && joined != SIZE_MAX)
            amendments.items[joined].value =
                format_string(keep, "%s && %s", amendments.items[joined].value, amendment.value);
        else
            PUSH(keep, amendments, amendment);
        joined =
            amendment.subject == SIZE_MAX && joined == SIZE_MAX ? amendments.count - 1 : joined;
    }
    return amendments;
}

Amendments separating_clauses(Arena *keep, const Table *table)
{
    Arena scratch = {0};
    Literals literals = literals_of(&scratch, table);
    Disjunctions clauses = sound_clauses(&scratch, table, &literals);
    Cover best = {.cost = HIGHEST_COST + 1};
    for (int patience = 0; patience < 3; patience++) {
        Cover cover = greedy_cover(table, &clauses, patience, MOST_CLAUSES);
        polish(table, &clauses, &cover);
        best = cover.count > 0 && cover.cost < best.cost ? cover : best;
    }
    if (best.count == 0 && table->columns.count > 0 && table->columns.items[0]->is_extent)
        best = compound_cover(&scratch, table, with_product_literals(&scratch, table, &literals),
                              MOST_PRODUCT_CLAUSES);
    else if (best.count == 0)
        best = compound_cover(&scratch, table, with_window_literals(&scratch, table, &literals),
                              MOST_WINDOW_CLAUSES);
    Amendments amendments = amendments_of(keep, table, &best);
    arena_free(&scratch);
    return polished(keep, table->contract, &amendments);
}
