/* Finds stubs, annotations and markers in any text, and lays a stub out at its first brace. */
#include <string.h>

#include "fuzz.h"
#include "model/markers.h"
#include "stubs/sites.h"
#include "stubs/stub_edit.h"

static Span find(Source *source, const char *text)
{
    const char *at = source->size ? memmem(source->text, source->size, text, strlen(text)) : NULL;
    return at ? span_at(source, (size_t)(at - source->text)) : (Span){0};
}

static void scan(Unit *unit, Source *source)
{
    Map names = {0};
    map_add(unit->arena, &names, "op");
    EACH (site, sites_of(unit)->all)
        REQUIRE(!site->is_active || !is_commented_out(unit->arena, source, site->span.begin));
    Declarators definitions = inactive_definitions(unit->arena, source, &names);
    EACH (definition, definitions) {
        is_commented_out(unit->arena, source, definition->name.begin);
        inactive_bodies(unit->arena, definition->name);
    }
    Markers markers = markers_in(unit->arena, source->text, source->size);
    EACH (marker, markers)
        REQUIRE(marker->extent.begin < marker->extent.end && marker->extent.end <= source->size);
}

static void fuzz(Arena *arena, Source *source)
{
    static const Reader READER = {0};
    Unit *unit = unit_new(arena, &READER, NULL);
    PUSH(arena, unit->sources, source);
    PUSH(arena, source->skipped, (Extent){source->size / 2, source->size});
    scan(unit, source);

    Node body = {.kind = NODE_BLOCK},
         stub = {.kind = NODE_STUB, .has_details = true, .span = find(source, STUB_MACRO)};
    if (stub.span.source)
        PUSH(arena, body.children, &stub);
    Function function = {.signature = &(Signature){.brace = find(source, "{")}, .body = &body};
    Guard guard = {.text = "COP_ELSE_RETURN_CODE"};
    PUSH(arena, guard.items, guard.text);
    for (int removes = 0; removes < 2; removes++) {
        Replacements edits = stub_edit(unit, &function, removes ? NULL : &guard);
        EACH (edit, edits)
            REQUIRE(edit->span.begin <= edit->span.end && edit->span.end <= source->size);
    }
}
