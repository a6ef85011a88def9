#include "project/rehearsal.h"

#include "findings/edits.h"
#include "support/file.h"

static Findings find_nothing(void *context, Unit *unit, const Settings *settings,
                             const ParseRequest *request)
{
    (void)context, (void)unit, (void)settings, (void)request;
    return (Findings){0};
}

/* A file that has changed meanwhile is left out: it will not be written. */
static Buffers texts_after(Arena *arena, const Diagnostics *fixes)
{
    FileChanges changes = combine_fixes(arena, fixes);
    Buffers texts = {0};
    EACH (change, changes) {
        Contents old = file_read_text(arena, change->path, MAX_SOURCE_SIZE);
        if (old.problem || change->saw_two_versions ||
            hash_bytes(old.data, old.size) != change->digest)
            continue;
        Text text = apply_edits(arena, old.data, (Extent){0, old.size}, change->edits.items,
                                change->edits.count);
        PUSH(arena, texts, (Buffer){change->path, text.data, text.size});
    }
    return texts;
}

Breakages rehearse(Arena *arena, const Run *run, const Diagnostics *fixes)
{
    Arena scratch = {0};
    RunOptions options = run->options;
    options.visitor = (Visitor){find_nothing, NULL};
    options.inference.roots = (Strings){0};
    Run *rehearsal = run_open(&scratch, &options);
    Buffers texts = texts_after(&scratch, fixes);
    EACH (text, texts) {
        map_put(&scratch, &rehearsal->new_texts, text->path, text);
        if (is_header(text->path) || map_get(&rehearsal->schedule.fragment_paths, text->path))
            PUSH(&scratch, rehearsal->new_includes, *text);
    }
    run_pass(rehearsal);
    Breakages breakages = {0};
    EACH (job, rehearsal->plan.jobs) {
        const char *error = map_get(&rehearsal->failed, job->real_path);
        if (error && !map_get(&run->failed, job->real_path))
            PUSH(arena, breakages,
                 (Breakage){copy_string(arena, job->real_path), copy_string(arena, error)});
    }
    run_close(rehearsal);
    arena_free(&scratch);
    return breakages;
}
