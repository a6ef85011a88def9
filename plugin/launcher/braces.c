#include "launcher/braces.h"

#include <stdlib.h>
#include <string.h>

#define TAG "cop_brace_"

/* A brace of the preprocessed text that must be traced. */
typedef struct {
    size_t offset;
    const OpenBody *body;
    size_t number; /* among all the text's braces */
    WrittenBrace *written;
} Wanted;

typedef struct {
    Arena *arena;
    Overlay *overlay;
    Review *review;
    VEC(Wanted) wanted;
    size_t brace_count;
    Strings entered;   /* the files that the preprocessor entered */
    Strings enclosing; /* those in which it came to a wanted brace */
    VEC(WrittenBrace *) tagged;
} Tracer;

static int compare_wanted(const void *first, const void *second)
{
    const Wanted *a = first, *b = second;
    return (a->offset > b->offset) - (a->offset < b->offset);
}

/* `# 1 "name" 1` enters a file, and a last 2 returns from one. */
static void follow_line_marker(Tracer *tracer, Token directive, Strings *stack)
{
    Lexer words = lexer_in_directive(directive);
    if (lexer_next(&words).kind != TOKEN_NUMBER)
        return;
    Token name = lexer_next(&words), flag = lexer_next(&words);
    if (token_is(flag, "1")) {
        PUSH(tracer->arena, *stack, token_unquoted(tracer->arena, name));
        PUSH(tracer->arena, tracer->entered, LAST(*stack));
    } else if (token_is(flag, "2") && stack->count > 1) {
        stack->count--;
    }
}

static void number_wanted_braces(Tracer *tracer)
{
    const Text *text = &tracer->review->text;
    Strings stack = {0};
    PUSH(tracer->arena, stack, tracer->review->job->source);
    PUSH(tracer->arena, tracer->entered, LAST(stack));
    size_t next = 0;
    Lexer lexer = lexer_over(text->data, text->size);
    for (Token token = lexer_next(&lexer); token.kind != TOKEN_END; token = lexer_next(&lexer)) {
        if (token.kind == TOKEN_DIRECTIVE)
            follow_line_marker(tracer, token, &stack);
        if (next < tracer->wanted.count &&
            token.text == text->data + tracer->wanted.items[next].offset) {
            tracer->wanted.items[next++].number = tracer->brace_count;
            PUSH(tracer->arena, tracer->enclosing, LAST(stack));
        }
        tracer->brace_count += token_brace(token) != 0;
    }
}

/* `everywhere`: not only in its macros. */
static void tag_file(Tracer *tracer, UserFile *file, bool everywhere)
{
    const Text *original = &file->original;
    Text text = {.arena = tracer->arena};
    size_t copied = 0;
    int parentheses = 0;
    Lexer lexer = lexer_over(original->data, original->size);
    for (Token outer = lexer_next(&lexer); outer.kind != TOKEN_END; outer = lexer_next(&lexer)) {
        bool is_directive = outer.kind == TOKEN_DIRECTIVE;
        Lexer words = is_directive ? lexer_in_directive(outer) : lexer_over(outer.text, outer.size);
        parentheses += token_is(outer, "(") - token_is(outer, ")");
        if (is_directive ? !lexer_accept(&words, "define") : !everywhere || !token_brace(outer))
            continue;
        for (Token token = lexer_next(&words); token.kind != TOKEN_END;
             token = lexer_next(&words)) {
            if (!token_brace(token))
                continue;
            WrittenBrace *brace = NEW(tracer->arena, WrittenBrace);
            *brace = (WrittenBrace){.file = file,
                                    .end = (size_t)(words.next - original->data),
                                    .opens = token_brace(token) > 0,
                                    .is_in_macro = is_directive || parentheses != 0};
            text_append(&text, original->data + copied, brace->end - copied);
            text_format(&text, TAG "%zu ", tracer->tagged.count);
            PUSH(tracer->arena, tracer->tagged, brace);
            copied = brace->end;
        }
    }
    if (copied == 0)
        return;
    text_append(&text, original->data + copied, original->size - copied);
    overlay_replace(tracer->overlay, file, &text);
}

static void tag_files(Tracer *tracer, const Strings *paths, bool everywhere, Map *done)
{
    EACH (path, *paths) {
        UserFile *file = overlay_read(tracer->overlay, *path);
        if (file && map_add(tracer->arena, done, file->key))
            tag_file(tracer, file, everywhere);
    }
}

static WrittenBrace *brace_of_tag(const Tracer *tracer, const char *tag)
{
    size_t index = starts_with(tag, TAG) ? strtoul(tag + strlen(TAG), NULL, 10) : SIZE_MAX;
    return index < tracer->tagged.count ? tracer->tagged.items[index] : NULL;
}

/* A brace that a macro also turns into a string cannot get a stub: the string would change. */
static void forget_quoted_tags(Tracer *tracer, Token literal)
{
    const char *text = token_string(tracer->arena, literal);
    for (const char *tag = strstr(text, TAG); tag; tag = strstr(tag + 1, TAG)) {
        WrittenBrace *brace = brace_of_tag(tracer, tag);
        if (brace)
            brace->file = NULL;
    }
}

static void read_tags(Tracer *tracer, const Text *text)
{
    size_t count = 0, next = 0;
    Lexer lexer = lexer_over(text->data, text->size);
    for (Token token = lexer_next(&lexer); token.kind != TOKEN_END; token = lexer_next(&lexer)) {
        if (token.kind == TOKEN_STRING)
            forget_quoted_tags(tracer, token);
        if (!token_brace(token))
            continue;
        Lexer rest = lexer;
        Token tag = lexer_next(&rest);
        while (tag.kind == TOKEN_DIRECTIVE)
            tag = lexer_next(&rest);
        WrittenBrace *brace = brace_of_tag(tracer, tag.text);
        Wanted *wanted = next < tracer->wanted.count && tracer->wanted.items[next].number == count
                             ? &tracer->wanted.items[next++]
                             : NULL;
        if (wanted)
            wanted->written = brace;
        if (brace)
            PUSH(tracer->arena, brace->uses, (BraceUse){wanted ? wanted->body : NULL});
        count++;
    }
    EACH (wanted, tracer->wanted)
        wanted->written = count == tracer->brace_count ? wanted->written : NULL;
}

/* Returns the first brace that was not traced, or NULL. Other files' macros are tagged only when
 * they are needed, since there are many. */
static const Wanted *trace(Tracer *tracer, bool through_all_macros)
{
    Map done = {0};
    tracer->tagged.count = 0;
    tag_files(tracer, &tracer->enclosing, true, &done);
    if (through_all_macros)
        tag_files(tracer, &tracer->entered, false, &done);
    Strings command = job_command(tracer->arena, tracer->review->job, "-E");
    Captured tagged = overlay_ask(tracer->overlay, &command);
    overlay_restore(tracer->overlay);
    read_tags(tracer, &tagged.output);
    EACH (wanted, tracer->wanted) {
        if (!wanted->written || !wanted->written->file)
            return wanted;
    }
    return NULL;
}

WrittenBraces find_written_braces(Overlay *overlay, Review *review)
{
    Arena *arena = overlay->arena;
    Tracer tracer = {.arena = arena, .overlay = overlay, .review = review};
    EACH (body, review->bodies) {
        PUSH(arena, tracer.wanted, (Wanted){.offset = body->open, .body = body});
        if (body->needs_block)
            PUSH(arena, tracer.wanted, (Wanted){.offset = body->close, .body = body});
    }
    SORT(tracer.wanted, compare_wanted);
    number_wanted_braces(&tracer);

    WrittenBraces braces = {0};
    const Wanted *lost = trace(&tracer, false) ? trace(&tracer, true) : NULL;
    if (lost) {
        review_fail(arena, review,
                    lost->written ? "a macro also makes a string of the body of '%s'"
                                  : "the brace that opens '%s' is written in none of its files",
                    lost->body->op);
        return braces;
    }
    EACH (brace, tracer.tagged) {
        bool is_wanted = false;
        EACH (use, (*brace)->uses)
            is_wanted = is_wanted || use->body;
        if (is_wanted)
            PUSH(arena, braces.all, *brace);
    }
    EACH (path, tracer.entered) {
        if (ends_with(*path, "check_op_params/guard.h"))
            braces.guard_header = overlay_read(overlay, *path);
    }
    return braces;
}
