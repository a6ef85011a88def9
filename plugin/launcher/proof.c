#include "launcher/proof.h"

#include <unistd.h>

#include "support/path.h"

static bool is_proof(Arena *arena, const Strings *reader, const CompileJob *job)
{
    const char *program = reader->items[0];
    if (equal(path_name(program), "ccache"))
        return !job->has_wrapper;
    return (has_string(reader, job->program) || equal(program, path_real(arena, job->program))) &&
           (job->preprocesses_apart || !has_string(reader, "-E"));
}

static bool is_standard_input(const UserFile *file)
{
    struct stat input;
    return fstat(STDIN_FILENO, &input) == 0 && input.st_dev == file->status.st_dev &&
           input.st_ino == file->status.st_ino;
}

bool has_read_stubs(Overlay *overlay, const Review *review)
{
    /* Standard input is handed over, and Clang validates a precompiled header without opening. */
    if (review->bodies.count == 0 || overlay->uses_mounts || is_standard_input(review->source) ||
        (review->job->loads_precompiled_header && !review->source->is_replaced))
        return true;
    Readers readers = overlay_readers(overlay);
    EACH (reader, readers) {
        if (is_proof(overlay->arena, reader, review->job))
            return true;
    }
    return false;
}
