#include "launcher/preprocessed.h"

#include <string.h>
#include <unistd.h>

#include "commands/toolchain.h"
#include "findings/edits.h"
#include "model/markers.h"
#include "support/file.h"
#include "support/path.h"

#define SEPARATOR "cop_next_guard_"

static Captured preprocess(Arena *arena, const Strings *command, const Text *text)
{
    ProcessOptions options = {.input = memory_file()};
    add_question_variables(arena, &options.variables);
    write_all(options.input, text->data, text->size);
    lseek(options.input, 0, SEEK_SET);
    Captured captured = capture_child(arena, command, options);
    close(options.input);
    return captured;
}

/* The text has no macros any more, so the compiler opens those of the stubs, each onto one line. */
static Strings expanded_stubs(Arena *arena, const Review *review, const Strings *compiler)
{
    Strings command = {0}, stubs = {0};
    Text input = {.arena = arena};
    if (*review->profile)
        text_format(&input, "#define COP_PROFILE %s\n", review->profile);
    EACH (body, review->bodies)
        text_format(&input, SEPARATOR " COP_RUN_(%s);\n", body->arguments);
    add_all(arena, &command, compiler);
    add_words(arena, &command, "-E", "-P", "-undef", "-nostdinc", "-w", "-include",
              path_join(arena, own_include_folder(arena), "check_op_params/guard.h"), "-x",
              review->job->language->is_cxx ? "c++" : "c", "-", NULL);
    char *output = preprocess(arena, &command, &input).output.data;
    for (char *c = output; (c = strpbrk(c, "\r\n"));)
        *c = ' ';
    for (char *at = strstr(output, SEPARATOR); at; at = strstr(LAST(stubs), SEPARATOR)) {
        PUSH(arena, stubs, at + strlen(SEPARATOR));
        *at = '\0';
    }
    return stubs;
}

/* GCC warns of a marker, and under Clang it keeps an unused function alive. Line markers within one
 * must stay. Returns whether there was any. */
static bool blank_markers(Arena *arena, Text *text)
{
    Markers markers = markers_in(arena, text->data, text->size);
    EACH (marker, markers) {
        Lexer lexer = lexer_over(text->data + marker->extent.begin,
                                 marker->extent.end - marker->extent.begin);
        for (Token token = lexer_next(&lexer); token.kind != TOKEN_END;
             token = lexer_next(&lexer)) {
            if (token.kind != TOKEN_DIRECTIVE)
                memset(text->data + (token.text - text->data), ' ', token.size);
        }
    }
    return markers.count > 0;
}

static void add_insertion(Arena *arena, Edits *edits, const Text *text, size_t brace,
                          const char *insertion)
{
    Lexer lexer = lexer_over(text->data + brace, text->size - brace);
    Position after = {.offset = brace + lexer_next(&lexer).size};
    Edit *edit = NEW(arena, Edit);
    *edit = (Edit){.place = {.begin = after, .end = after}, .text = insertion};
    PUSH(arena, *edits, edit);
}

void splice_into_preprocessed(Overlay *overlay, Review *review, const Strings *compiler)
{
    Arena *arena = overlay->arena;
    Strings stubs = review->bodies.count ? expanded_stubs(arena, review, compiler) : (Strings){0};
    if (stubs.count != review->bodies.count) {
        review_fail(arena, review, "the compiler did not expand their stubs");
        return;
    }
    Edits edits = {0};
    for (size_t i = 0; i < stubs.count; i++) {
        const OpenBody *body = &review->bodies.items[i];
        add_insertion(arena, &edits, &review->text, body->open,
                      format_string(arena, "%s {", stubs.items[i]));
        add_insertion(arena, &edits, &review->text, body->close, "}");
    }
    Text text = apply_edits(arena, review->text.data, (Extent){0, review->text.size}, edits.items,
                            edits.count);
    if (blank_markers(arena, &text))
        overlay_replace(overlay, review->source, &text);
}
