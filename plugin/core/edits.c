#include "core/edits.h"

#include <string.h>

typedef struct {
    const Edit *edit;
    size_t owner;
    bool is_last; /* of its fix; an earlier one, such as an #include, prepares for it */
} Piece;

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
    return b->begin.offset < a->end.offset || (b->end.offset == a->begin.offset && earlier->is_last && later->is_last);
}

FileChanges combine_fixes(Arena *arena, const Diagnostics *diagnostics)
{
    VEC(Piece) pieces = {0};
    for (size_t i = 0; i < diagnostics->count; i++) {
        const Diagnostic *diagnostic = diagnostics->items[i];
        EACH (edit, diagnostic->edits)
            PUSH(arena, pieces, (Piece){edit, i, edit == &LAST(diagnostic->edits)});
    }
    SORT(pieces, compare_pieces);

    bool *is_left_out = NEW_ARRAY(arena, bool, diagnostics->count);
    for (size_t i = 0; i < pieces.count; i++) {
        const Piece *earlier = &pieces.items[i];
        for (const Piece *later = earlier + 1; earlier->is_last && later < pieces.items + pieces.count; later++) {
            if (disagree(earlier, later))
                is_left_out[earlier->owner] = is_left_out[later->owner] = true;
            else if (compare_pieces(earlier, later) != 0)
                break;
        }
    }

    FileChanges changes = {0};
    const Piece *previous = NULL;
    EACH (piece, pieces) {
        const Edit *edit = piece->edit;
        if (is_left_out[piece->owner])
            continue;
        if (changes.count == 0 || !equal(LAST(changes).path, edit->place.path))
            PUSH(arena, changes, (FileChange){.path = edit->place.path, .digest = edit->digest});
        FileChange *change = &LAST(changes);
        change->saw_two_versions = change->saw_two_versions || edit->digest != change->digest;
        if (!previous || compare_pieces(previous, piece) != 0)
            PUSH(arena, change->edits, edit);
        if (piece->is_last)
            PUSH(arena, change->fixed, diagnostics->items[piece->owner]);
        previous = piece;
    }
    return changes;
}

Text apply_edits(Arena *arena, const char *text, Extent extent, const Edit *const *edits, size_t count)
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
