#include "launcher/overlay.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mount.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include "launcher/preload/protocol.h"
#include "support/file.h"

static void fail_at(Overlay *overlay, const char *path)
{
    if (!overlay->problem)
        overlay->problem = format_string(overlay->arena, "%s: %s", path, strerror(errno));
}

/* Returns its path, or NULL. */
static const char *write_temporary(Overlay *overlay, const char *name, const char *text,
                                   size_t size)
{
    const char *folder = temporary_folder(overlay->arena);
    const char *path = folder ? format_string(overlay->arena, "%s/%s", folder, name) : NULL;
    if (path && file_write(path, text, size))
        return path;
    fail_at(overlay, path ? path : "the temporary folder");
    return NULL;
}

static const char *key_of(Arena *arena, const struct stat *status)
{
    return format_string(arena, OVERLAY_KEY_FORMAT, major(status->st_dev), minor(status->st_dev),
                         (unsigned long long)status->st_ino);
}

static const char *copy_of(Overlay *overlay, const UserFile *file)
{
    return format_string(overlay->arena, "%s/%s", temporary_folder(overlay->arena), file->key);
}

static bool read_to_end(int descriptor, Text *text)
{
    char bytes[BUFSIZ];
    for (;;) {
        ssize_t got = read(descriptor, bytes, sizeof bytes);
        if (got == 0 || (got < 0 && errno != EINTR))
            return got == 0;
        text_append(text, bytes, got > 0 ? (size_t)got : 0);
    }
}

UserFile *overlay_read(Overlay *overlay, const char *path)
{
    Arena *arena = overlay->arena;
    bool is_input = equal(path, STANDARD_INPUT);
    struct stat status;
    if ((is_input ? fstat(STDIN_FILENO, &status) : stat(path, &status)) != 0)
        return NULL;
    UserFile *file = map_get(&overlay->files_by_key, key_of(arena, &status));
    if (file)
        return file;

    file = NEW(arena, UserFile);
    *file = (UserFile){.path = path,
                       .key = key_of(arena, &status),
                       .original.arena = arena,
                       .status = status,
                       .is_read_once = is_input || !S_ISREG(status.st_mode)};
    text_add(&file->original, "");
    int descriptor = is_input ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
    bool is_read = descriptor >= 0 && read_to_end(descriptor, &file->original);
    if (descriptor >= 0)
        close(descriptor);
    if (!is_read)
        return NULL;
    map_put(arena, &overlay->files_by_key, file->key, file);
    PUSH(arena, overlay->files, file);
    if (file->is_read_once)
        overlay_replace(overlay, file, &file->original);
    return file;
}

static bool needs_mount(const Overlay *overlay, const UserFile *file)
{
    return overlay->uses_mounts && !file->is_read_once;
}

void overlay_replace(Overlay *overlay, UserFile *file, const Text *text)
{
    const char *copy = write_temporary(overlay, file->key, text->data, text->size);
    if (!copy)
        return;
    /* __TIMESTAMP__, `#pragma once` and precompiled headers go by the time. */
    utimensat(AT_FDCWD, copy, (struct timespec[]){file->status.st_atim, file->status.st_mtim}, 0);
    if (!file->is_replaced && needs_mount(overlay, file) &&
        mount(copy, file->path, NULL, MS_BIND, NULL) != 0)
        fail_at(overlay, file->path);
    file->is_replaced = true;
    file->digest = hash_bytes(text->data, text->size);
}

void overlay_restore(Overlay *overlay)
{
    EACH (each, overlay->files) {
        UserFile *file = *each;
        if (file->is_read_once) {
            overlay_replace(overlay, file, &file->original);
        } else if (file->is_replaced) {
            if (needs_mount(overlay, file))
                umount(file->path);
            unlink(copy_of(overlay, file));
            file->is_replaced = false;
        }
    }
}

void overlay_hide_precompiled_headers(Overlay *overlay)
{
    write_temporary(overlay, OVERLAY_HIDES_GCH, "", 0);
}

static const char *with_first(Arena *arena, const char *variable, const char *first)
{
    const char *old = getenv(variable);
    return format_string(arena, "%s=%s%s%s", variable, first, old && *old ? ":" : "",
                         old ? old : "");
}

/* The caller closes the result's `input`, if it is a descriptor. */
static ProcessOptions options_for(Overlay *overlay)
{
    Arena *arena = overlay->arena;
    ProcessOptions options = {
        .input = STREAM_INHERITED, .output = STREAM_INHERITED, .errors = STREAM_INHERITED};
    struct stat status;
    const UserFile *input = fstat(STDIN_FILENO, &status) == 0
                                ? map_get(&overlay->files_by_key, key_of(arena, &status))
                                : NULL;
    if (input && input->is_replaced)
        options.input = open(copy_of(overlay, input), O_RDONLY | O_CLOEXEC);

    bool is_in_use = false;
    unsigned long long digest = 0;
    EACH (file, overlay->files) {
        is_in_use = is_in_use || (*file)->is_replaced;
        digest += (*file)->is_replaced ? (*file)->digest : 0;
    }
    if (!is_in_use)
        return options;

    /* LD_PRELOAD cannot hold a path with a blank in it. */
    if (!overlay->uses_mounts)
        add_words(
            arena, &options.variables, with_first(arena, "LD_PRELOAD", COP_PRELOAD_NAME),
            with_first(arena, "LD_LIBRARY_PATH", path_beside_program(arena, COP_PRELOAD_FROM_BIN)),
            format_string(arena, OVERLAY_VARIABLE "=%s", temporary_folder(arena)), NULL);

    /* ccache may be set not to hash every header, so the stubs get a part of the cache to
     * themselves. Nothing may stand between it and the compiler that was tried. */
    add_words(arena, &options.variables,
              with_first(arena, "CCACHE_NAMESPACE", format_string(arena, "read-%llx", digest)),
              "CCACHE_COMPILER=", "CCACHE_PREFIX=", "CCACHE_PREFIX_CPP=",
              overlay->bars_ccache ? "CCACHE_DISABLE=1" : NULL, NULL);
    return options;
}

void overlay_note_readers(Overlay *overlay)
{
    write_temporary(overlay, OVERLAY_READERS, "", 0);
}

Readers overlay_readers(Overlay *overlay)
{
    Arena *arena = overlay->arena;
    Contents notes =
        file_read(arena, format_string(arena, "%s/" OVERLAY_READERS, temporary_folder(arena)),
                  MAX_SOURCE_SIZE);
    Readers readers = {0};
    Strings words = {0};
    for (const char *at = notes.data; at < notes.data + notes.size; at += strlen(at) + 1) {
        PUSH(arena, words, at);
        if (equal(at, OVERLAY_READER_SEPARATOR)) {
            PUSH(arena, readers, words);
            words = (Strings){0};
        }
    }
    return readers;
}

int overlay_run(Overlay *overlay, const Strings *command)
{
    ProcessOptions options = options_for(overlay);
    int status = run_child(overlay->arena, command, options);
    if (options.input >= 0)
        close(options.input);
    return status;
}

Captured overlay_ask(Overlay *overlay, const Strings *command)
{
    ProcessOptions options = options_for(overlay);

    /* A file can be opened again as /dev/stdin, but what a pipe holds is for the real compile. */
    struct stat status;
    if (options.input < 0 && (fstat(STDIN_FILENO, &status) != 0 || !S_ISREG(status.st_mode)))
        options.input = STREAM_NULL;
    add_question_variables(overlay->arena, &options.variables);
    Captured captured = capture_child(overlay->arena, command, options);
    if (options.input >= 0)
        close(options.input);
    return captured;
}

static bool map_own_id(Arena *arena, const char *table, unsigned id)
{
    const char *line = format_string(arena, "%u %u 1", id, id);
    return file_write(table, line, strlen(line));
}

/* A user who may not mount can still do so in a user namespace, where the system allows one. */
static bool enter_mount_namespace(Arena *arena)
{
    unsigned user = geteuid(), group = getegid();
    bool has_entered =
        unshare(CLONE_NEWNS) == 0 || (unshare(CLONE_NEWUSER | CLONE_NEWNS) == 0 &&
                                      file_write("/proc/self/setgroups", "deny", strlen("deny")) &&
                                      map_own_id(arena, "/proc/self/uid_map", user) &&
                                      map_own_id(arena, "/proc/self/gid_map", group));
    return has_entered && mount(NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL) == 0;
}

/* Has the compiler preprocess a file that says whether it is the original or the copy. */
static bool is_seen_by(Overlay *overlay, const Strings *compiler)
{
    Arena *arena = overlay->arena;
    const char *path = write_temporary(overlay, "trial.c", "", 0);
    UserFile *trial = path ? overlay_read(overlay, path) : NULL;
    if (!trial)
        return false;
    Text text = {.arena = arena};
    text_add(&text, "int cop_overlay_is_seen_;\n");
    overlay_replace(overlay, trial, &text);

    Strings command = {0};
    add_all(arena, &command, compiler);
    add_words(arena, &command, "-E", "-x", "c", path, NULL);
    bool is_seen = strstr(overlay_ask(overlay, &command).output.data, "cop_overlay_is_seen_");
    overlay_restore(overlay);
    return is_seen;
}

bool overlay_connect(Overlay *overlay, const Strings *compiler)
{
    if (is_seen_by(overlay, compiler))
        return true;
    overlay->uses_mounts = !overlay->problem && enter_mount_namespace(overlay->arena);
    return overlay->uses_mounts && is_seen_by(overlay, compiler);
}
