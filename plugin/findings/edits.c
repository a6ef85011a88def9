#include "findings/edits.h"

#include <string.h>

typedef struct {
    const Edit *edit;
    Diagnostic *owner;
    bool is_last; /* of its fix; an earlier one, such as an #include, prepares for it */
} Piece;

typedef VEC(Piece) Pieces;

static int compare_pieces(const void *first, const void *second)
{
    const Piece *a = first, *b = second;
    int order = place_compare(&a->edit->place, &b->edit->place);
    if (order == 0 && a->edit->place.end.offset != b->edit->place.end.offset)
        order = a->edit->place.end.offset < b->edit->place.end.offset ? -1 : 1;
    order = order ? order : a->is_last - b->is_last;
    return order ? order : strcmp(a->edit->text, b->edit->text);
}

static bool disagree(const Piece *earlier, const Piece *later)
{
    const Place *a = &earlier->edit->place, *b = &later->edit->place;
    if (!equal(a->path, b->path) || compare_pieces(earlier, later) == 0)
        return false;
    return b->begin.offset < a->end.offset ||
           (b->end.offset == a->begin.offset && earlier->is_last && later->is_last);
}

static Pieces pieces_of(Arena *arena, const Diagnostics *diagnostics)
{
    Pieces pieces = {0};
    EACH (diagnostic, *diagnostics) {
        EACH (edit, (*diagnostic)->edits)
            PUSH(arena, pieces, (Piece){edit, *diagnostic, edit == &LAST((*diagnostic)->edits)});
    }
    SORT(pieces, compare_pieces);
    return pieces;
}

void withdraw_clashing_fixes(Arena *arena, const Diagnostics *diagnostics)
{
    Pieces pieces = pieces_of(arena, diagnostics);
    EACH (earlier, pieces) {
        for (const Piece *later = earlier + 1; earlier->is_last && later <= &LAST(pieces);
             later++) {
            if (disagree(earlier, later)) {
                diagnostic_withdraw_fix(arena, earlier->owner);
                diagnostic_withdraw_fix(arena, later->owner);
            } else if (compare_pieces(earlier, later) != 0) {
                break;
            }
        }
    }
}

FileChanges combine_fixes(Arena *arena, const Diagnostics *diagnostics)
{
    Pieces pieces = pieces_of(arena, diagnostics);
    FileChanges changes = {0};
    const Piece *previous = NULL;
    EACH (piece, pieces) {
        const Edit *edit = piece->edit;
        if (changes.count == 0 || !equal(LAST(changes).path, edit->place.path))
            PUSH(arena, changes, (FileChange){.path = edit->place.path, .digest = edit->digest});
        FileChange *change = &LAST(changes);
        change->saw_two_versions = change->saw_two_versions || edit->digest != change->digest;
        if (!previous || compare_pieces(previous, piece) != 0)
            PUSH(arena, change->edits, edit);
        if (piece->is_last)
            PUSH(arena, change->fixed, piece->owner);
        previous = piece;
    }
    return changes;
}

Text apply_edits(Arena *arena, const char *text, Extent extent, const Edit *const *edits,
                 size_t count)
{
    Text result = {.arena = arena};
    size_t copied = extent.begin;
    for (size_t i = 0; i < count; i++) {
        const Place *place = &edits[i]->place;
        if (place->begin.offset < copied)
            continue;
        text_append(&result, text + copied, place->begin.offset - copied);
        text_add(&result, edits[i]->text);
        copied = place->end.offset;
    }
    text_append(&result, text + copied, extent.end - copied);
    return result;
}
