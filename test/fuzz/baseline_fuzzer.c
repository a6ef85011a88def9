/* A baseline file. */
#include "fuzz.h"
#include "project/baseline.h"

static void fuzz(Arena *arena, Source *source)
{
    Baseline baseline = baseline_parse(arena, source->text, source->size);
    REQUIRE(baseline.problem || source_contains(source, "{"));
    REQUIRE(!baseline.is_newer || (baseline.problem && baseline.fingerprints.count == 0));
}
