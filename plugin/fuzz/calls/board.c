#include "fuzz/calls/board.h"

#include <string.h>

static bool is_known(const Board *board, const Stop *stop)
{
    for (size_t i = 0; i < board->crash_count; i++) {
        const Stop *known = &board->crashes[i].stop;
        if (known->end == stop->end && known->address == stop->address &&
            known->block == stop->block && (stop->is_huge || !known->is_huge))
            return true;
    }
    return false;
}

void cop_fuzz_post(Board *board, size_t variable_count, const Stop *stop)
{
    size_t size = variable_count * sizeof *board->call.values;
    Tally *tally = &board->tally;
    tally->unbuilt += stop->end == ENDED_UNBUILT;
    tally->oversized += stop->end == ENDED_UNBUILT && stop->detail;
    tally->refused += stop->end == ENDED_REFUSED;
    tally->accepted += stop->end != ENDED_UNBUILT && stop->end != ENDED_REFUSED;
    tally->early += stop->end == ENDED_EARLY;
    tally->guessed += stop->end == ENDED_GUESSED;
    tally->lacking += is_lack(stop->end);
    if (is_lack(stop->end) && tally->lacking == 1)
        tally->lack = *stop;
    if (is_fault(stop->end) && board->crash_count < MOST_CRASHES && !is_known(board, stop)) {
        board->crashes[board->crash_count].stop = *stop;
        memcpy(&board->crashes[board->crash_count++].call, &board->call, size);
    }

    /* Later calls are kept ever more seldom, so that the sample spans the search. */
    size_t stride = 1 + board->working_count / 4;
    if (stop->end == ENDED_WELL && !stop->is_huge && tally->accepted % stride == 0)
        memcpy(&board->working[board->working_count++ % MOST_SPECIMENS], &board->call, size);
}
