/* Reads files and locations. */
#include "libclang/reading.h"
#include "support/path.h"

/* A system header, unless it lies in one of the project's own folders. */
bool is_in_foreign_header(Reading *reading, CXSourceLocation location)
{
    static bool answers[] = {false, true};
    const Strings *folders = &reading->request.flags->own_system_folders;
    if (!clang_Location_isInSystemHeader(location))
        return false;
    if (folders->count == 0)
        return true;

    CXFile file = NULL;
    clang_getExpansionLocation(location, &file, NULL, NULL, NULL);
    bool *is_own = map_get_bytes(&reading->own_system_files, (const void *)&file, sizeof file);
    if (!is_own) {
        const char *path =
            path_real(reading->arena, take_string(reading->arena, clang_getFileName(file)));
        is_own = &answers[false];
        EACH (folder, *folders)
            is_own = file && path_is_within(*folder, path) ? &answers[true] : is_own;
        map_put_bytes(reading->arena, &reading->own_system_files, (const void *)&file, sizeof file,
                      is_own);
    }
    return !*is_own;
}

static Source *source_of(Reading *reading, CXFile file, CXSourceLocation within)
{
    if (!file)
        return NULL;
    Source *source = map_get_bytes(&reading->sources_by_file, (const void *)&file, sizeof file);
    if (source)
        return source;

    const char *path =
        path_real(reading->arena, take_string(reading->arena, clang_getFileName(file)));
    source = map_get(&reading->unit->sources_by_path, path);
    if (!source) {
        size_t size = 0;
        const char *text = clang_getFileContents(reading->tu, file, &size);
        source = unit_add_source(reading->unit, path, text ? text : "", text ? size : 0);
        source->is_system = source->is_system || is_in_foreign_header(reading, within);
    }
    map_put_bytes(reading->arena, &reading->sources_by_file, (const void *)&file, sizeof file,
                  source);
    return source;
}

/* Most system headers are included by other ones, and are passed over without a look. */
static void count_inclusion(CXFile file, CXSourceLocation *stack, unsigned depth, CXClientData data)
{
    Reading *reading = data;
    if (depth > 0 && is_in_foreign_header(reading, stack[0]))
        return;
    CXSourceLocation start =
        depth > 0 ? clang_getLocation(reading->tu, file, 1, 1) : clang_getNullLocation();
    Source *source = is_in_foreign_header(reading, start) ? NULL : source_of(reading, file, start);
    if (source)
        source->inclusions++;
}

size_t offset_of(CXSourceLocation location)
{
    unsigned offset = 0;
    clang_getFileLocation(location, NULL, NULL, NULL, &offset);
    return offset;
}

CXFile file_of(CXSourceLocation location)
{
    CXFile file = NULL;
    clang_getFileLocation(location, &file, NULL, NULL, NULL);
    return file;
}

void read_sources(Reading *reading)
{
    clang_getInclusions(reading->tu, count_inclusion, reading);
    CXSourceRangeList *skipped = clang_getAllSkippedRanges(reading->tu);
    for (unsigned i = 0; i < skipped->count; i++) {
        CXSourceLocation start = clang_getRangeStart(skipped->ranges[i]);
        Span span = is_in_foreign_header(reading, start) ? (Span){0} : read_token(reading, start);
        if (span.source)
            PUSH(reading->arena, span.source->skipped,
                 (Extent){span.begin, offset_of(clang_getRangeEnd(skipped->ranges[i]))});
    }
    clang_disposeSourceRangeList(skipped);
}

Span read_token(Reading *reading, CXSourceLocation location)
{
    if (reading->preprocessed)
        return original_token(reading, location);
    CXFile file = NULL;
    unsigned offset = 0;
    clang_getFileLocation(location, &file, NULL, NULL, &offset);
    return span_at(source_of(reading, file, location), offset);
}

Span read_expansion(Reading *reading, CXSourceLocation location)
{
    if (reading->preprocessed) {
        /* Text that is found again in its file must not be edited on that evidence. */
        Span span = original_token(reading, location);
        span.end = span.begin;
        return span;
    }
    CXFile file = NULL;
    unsigned offset = 0;
    clang_getExpansionLocation(location, &file, NULL, NULL, &offset);
    return span_at(source_of(reading, file, location), offset);
}

Span read_extent(Reading *reading, CXCursor cursor)
{
    CXSourceRange range = clang_getCursorExtent(cursor);
    Span span = read_token(reading, clang_getRangeStart(range));
    size_t end = offset_of(clang_getRangeEnd(range));
    if (!reading->preprocessed && span.source && end > span.end && end <= span.source->size)
        span.end = end;
    return span;
}
