/* The first line is an annotation as written, and the second as expanded. */
#include <string.h>

#include "contract/annotation.h"
#include "contract/length.h"
#include "fuzz.h"

static const Type INT = {
    .category = TYPE_INTEGER, .spelling = "int", .canonical = "int", .bits = 32};
static const Type RECORD = {.category = TYPE_STRUCT, .spelling = "s", .canonical = "s"};
static const Type POINTER = {
    .category = TYPE_POINTER, .spelling = "s *", .canonical = "s *", .target = &RECORD};

static Fields fields(Unit *unit, const Type *type)
{
    (void)unit, (void)type;
    static Field all[] = {{"n", &INT}, {"p", &POINTER}};
    return (Fields){all, COUNT(all), COUNT(all)};
}

static Node *global(Unit *unit, const char *name)
{
    (void)unit;
    static Node type = {.kind = NODE_OTHER, .type = &RECORD},
                constant = {.kind = NODE_NAME, .type = &INT};
    return equal(name, "s") ? &type : equal(name, "N") ? &constant : NULL;
}

static void fuzz(Arena *arena, Source *source)
{
    static const Reader READER = {.fields = fields, .global = global};
    Param params[] = {{.name = "n", .type = &INT}, {.name = "p", .type = &POINTER}};
    const Signature signature = {.params = {params, COUNT(params), COUNT(params)}};
    char *written = copy_bytes(arena, source->text, source->size), *feed = strchr(written, '\n');
    if (feed)
        *feed = '\0';

    const Annotation *annotation =
        annotation_parse(arena, written, feed ? feed + 1 : written, span_at(source, 0));
    REQUIRE(annotation->entries.count <= 2 * (size_t)MAX_KINDS);
    EACH (entry, annotation->entries) {
        bool is_certain = false;
        REQUIRE(entry->span.end <= source->size);
        REQUIRE(kind_nearest(arena, entry->word, &is_certain) || !is_certain);
        if (entry->length)
            REQUIRE(
                length_parse(unit_new(arena, &READER, NULL), entry, &signature, &signature).text);
    }
}
