#include "libclang/precompiled.h"

#include <fcntl.h>
#include <unistd.h>

#include "support/file.h"

/* Clang ends the program if a write fails, so the room is tried first. Its file is smaller than the
 * memory that the unit takes. */
static bool has_room(const char *path, CXTranslationUnit tu)
{
    off_t size = MIB;
    CXTUResourceUsage usage = clang_getCXTUResourceUsage(tu);
    for (unsigned i = 0; i < usage.numEntries; i++)
        size += (off_t)usage.entries[i].amount;
    clang_disposeCXTUResourceUsage(usage);

    int file = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    bool fits = file >= 0 && posix_fallocate(file, 0, size) == 0;
    if (file >= 0)
        close(file);
    unlink(path);
    return fits;
}

/* libclang saves only to a path, so the file has one for a moment. */
int save_precompiled(Arena *arena, CXTranslationUnit tu)
{
    const char *folder = make_temporary_folder(arena);
    if (!folder)
        return -1;
    const char *path = format_string(arena, "%s/preamble.pch", folder);
    int file = has_room(path, tu) && clang_saveTranslationUnit(tu, path, 0) == CXSaveError_None
                   ? open(path, O_RDONLY | O_CLOEXEC)
                   : -1;
    unlink(path);
    rmdir(folder);
    return file;
}
