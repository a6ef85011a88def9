/* A brace that is passed on once is simply followed by its stub. One in a macro, or in a file that
 * is included twice, may need a different stub each time, or none. It is then followed by a macro
 * of ours, which takes the next stub off a stack of definitions that `#pragma push_macro` has
 * filled. Directives need lines of their own, so those go at the end of our own header.
 *
 * In all but the simple case, the compiler preprocesses the result, to show that each op has its
 * stub and that no other function has one. */
#include "launcher/splice.h"

#include <string.h>

#include "launcher/braces.h"
#include "launcher/preprocessed.h"
#include "model/markers.h"
#include "stubs/guard.h"
#include "support/file.h"

typedef struct {
    Overlay *overlay;
    VEC(WrittenBrace *) braces; /* by file, then by offset */
    UserFile *guard_header;
    UserFile *source; /* takes the definitions instead, where that header may be precompiled */
    bool is_indirect; /* every brace that is not simple takes a macro of ours */
} Splicer;

static bool is_simple(const WrittenBrace *brace)
{
    return !brace->is_in_macro && brace->uses.count == 1;
}

/* A comma would split an argument that the user's macro passes on to another. So an indirect stub
 * stands in parentheses. */
static const char *text_for(Arena *arena, const WrittenBrace *brace, const BraceUse *use,
                            bool is_indirect)
{
    if (!use->body || !brace->opens)
        return use->body ? "}" : "";
    return format_string(arena,
                         is_indirect ? "__extension__({ " STUB_MACRO "(%s); }) COP_THEN_DECLARE_;%s"
                                     : STUB_MACRO "(%s);%s",
                         use->body->arguments, use->body->needs_block ? " {" : "");
}

static bool has_one_text(Arena *arena, const WrittenBrace *brace)
{
    const char *first = text_for(arena, brace, brace->uses.items, false);
    EACH (use, brace->uses) {
        if (!equal(first, text_for(arena, brace, use, false)))
            return false;
    }
    return true;
}

/* What is to follow the brace. Adds the macros that this needs to `definitions`. */
static const char *insertion_for(const Splicer *splicer, size_t index, Text *definitions)
{
    Arena *arena = splicer->overlay->arena;
    const WrittenBrace *brace = splicer->braces.items[index];
    bool is_uniform = has_one_text(arena, brace);
    if (is_simple(brace) || (is_uniform && !splicer->is_indirect))
        return text_for(arena, brace, brace->uses.items, false);

    const char *name = format_string(arena, "COP_SPLICE_%zu_", index);
    if (is_uniform) {
        text_format(definitions, "#define %s %s\n", name,
                    text_for(arena, brace, brace->uses.items, true));
        return name;
    }
    for (size_t i = brace->uses.count; i-- > 0;)
        text_format(definitions, "#define %s %s\n#pragma push_macro(\"%s\")\n#undef %s\n", name,
                    text_for(arena, brace, &brace->uses.items[i], true), name, name);
    return format_string(arena, "_Pragma(\"pop_macro(\\\"%s\\\")\") %s", name, name);
}

static void add_definitions(const Splicer *splicer, const Text *definitions, const Text *source)
{
    Text text = {.arena = splicer->overlay->arena};
    if (splicer->source) {
        size_t bom = bom_size(source->data, source->size);
        text_format(&text, "%s#line 1\n", definitions->data);
        text_append(&text, source->data + bom, source->size - bom);
        overlay_replace(splicer->overlay, splicer->source, &text);
    } else if (splicer->guard_header) {
        text_format(&text, "%s\n%s", splicer->guard_header->original.data, definitions->data);
        overlay_replace(splicer->overlay, splicer->guard_header, &text);
    }
}

static void write_copies(const Splicer *splicer)
{
    Arena *arena = splicer->overlay->arena;
    Text definitions = {.arena = arena};
    Text source = splicer->source ? splicer->source->original : (Text){0};
    overlay_restore(splicer->overlay);
    for (size_t i = 0; i < splicer->braces.count;) {
        UserFile *file = splicer->braces.items[i]->file;
        Text text = {.arena = arena};
        size_t copied = 0;
        for (; i < splicer->braces.count && splicer->braces.items[i]->file == file; i++) {
            size_t end = splicer->braces.items[i]->end;
            const char *insertion = insertion_for(splicer, i, &definitions);
            if (end == copied)
                continue; /* Two jobs have this brace. */
            text_append(&text, file->original.data + copied, end - copied);
            text_format(&text, " %s%s", insertion, ends_with(insertion, "_") ? " " : "");
            copied = end;
        }
        text_append(&text, file->original.data + copied, file->original.size - copied);
        overlay_replace(splicer->overlay, file, &text);
        source = file == splicer->source ? text : source;
    }
    if (definitions.size > 0)
        add_definitions(splicer, &definitions, &source);
}

/* The arguments of each stub in preprocessed text, with those of `bodies` in their places. */
static Strings stubs_of(Arena *arena, const Text *text, const OpenBody *body, size_t bodies)
{
    Strings stubs = {0};
    Markers markers = markers_in(arena, text->data, text->size);
    PUSH(arena, markers, (Marker){.extent.begin = text->size});
    EACH (marker, markers) {
        for (; bodies > 0 && body->open < marker->extent.begin; body++, bodies--)
            PUSH(arena, stubs, body->arguments);
        if (marker->stub)
            PUSH(arena, stubs, marker->stub);
    }
    return stubs;
}

static bool has_its_stubs(Overlay *overlay, const Review *review)
{
    Arena *arena = overlay->arena;
    Strings command = job_command(arena, review->job, "-E");
    Captured result = overlay_ask(overlay, &command);
    Strings found = stubs_of(arena, &result.output, NULL, 0);
    Strings wanted = stubs_of(arena, &review->text, review->bodies.items, review->bodies.count);
    bool is_right = result.has_succeeded && found.count == wanted.count;
    for (size_t i = 0; is_right && i < found.count; i++)
        is_right = same_tokens(found.items[i], wanted.items[i]);
    return is_right;
}

static Review *first_with_wrong_stubs(const Splicer *splicer, const Reviews *reviews)
{
    bool is_certain = reviews->count == 1;
    EACH (brace, splicer->braces)
        is_certain = is_certain && is_simple(*brace);
    EACH (review, *reviews) {
        if (!is_certain && review->text.size > 0 && !review->job->is_preprocessed &&
            !has_its_stubs(splicer->overlay, review))
            return review;
    }
    return NULL;
}

static int compare_braces(const void *first, const void *second)
{
    const WrittenBrace *a = *(WrittenBrace *const *)first, *b = *(WrittenBrace *const *)second;
    int order = strcmp(a->file->key, b->file->key);
    return order ? order : (a->end > b->end) - (a->end < b->end);
}

/* A stub is in UTF-8, as the preprocessor gave its names and strings. */
static void check_charset(Arena *arena, Review *review)
{
    EACH (body, review->bodies) {
        const char *c = review->job->converts_charset ? body->arguments : "";
        while (*c && (unsigned char)*c < 0x80)
            c++;
        if (*c)
            review_fail(arena, review, "the stub of '%s' is not ASCII, under -finput-charset",
                        body->op);
    }
}

static void splice_into_sources(Overlay *overlay, Reviews *reviews)
{
    Arena *arena = overlay->arena;
    Splicer splicer = {.overlay = overlay};
    EACH (review, *reviews) {
        if (review->job->is_preprocessed || review->bodies.count == 0)
            continue;
        check_charset(arena, review);
        WrittenBraces braces = find_written_braces(overlay, review);
        if (review->findings.failures.count > 0)
            return;
        EACH (brace, braces.all)
            PUSH(arena, splicer.braces, *brace);
        splicer.guard_header = braces.guard_header;
        splicer.source = review->job->loads_precompiled_header ? review->source : NULL;
    }
    if (splicer.braces.count == 0)
        return;
    SORT(splicer.braces, compare_braces);
    write_copies(&splicer);
    if (!first_with_wrong_stubs(&splicer, reviews))
        return;

    splicer.is_indirect = true;
    write_copies(&splicer);
    Review *wrong = first_with_wrong_stubs(&splicer, reviews);
    if (wrong)
        review_fail(arena, wrong, "%s",
                    reviews->count > 1
                        ? "it shares a body with another source of this command, which needs "
                          "another stub there; compile them one at a time"
                        : "the macros that define them leave no place for a stub");
}

void splice_stubs(Overlay *overlay, Reviews *reviews, const Strings *compiler)
{
    splice_into_sources(overlay, reviews);
    EACH (review, *reviews) {
        if (review->job->is_preprocessed)
            splice_into_preprocessed(overlay, review, compiler);
    }
}
