#define _GNU_SOURCE // for renameat2()
#include "base/file.h"

#include "base/names.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool file_is_standard(const char *path) {
    return strcmp(path, "-") == 0;
}

const char *file_input_name(const char *path) {
    return file_is_standard(path) ? "standard input" : path;
}

bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool same_destination(const char *first, const char *second) {
    char *folders[] = {path_folder(first), path_folder(second)};
    input_set folder = {0};
    const bool same = strcmp(first, second) == 0 ||
                      (strcmp(path_base(first), path_base(second)) == 0 && input_set_add(&folder, folders[0], NULL) &&
                       input_set_contains(&folder, folders[1]));
    input_set_free(&folder);
    free(folders[0]);
    free(folders[1]);
    return same;
}

static bool read_all(int descriptor, byte_array *bytes) {
    struct stat about;
    if (fstat(descriptor, &about) != 0)
        return false;
    // Two spare bytes let a regular file end in one more read, and leave room for the zero.
    for (size_t room = S_ISREG(about.st_mode) ? (size_t)about.st_size + 2 : 65536; bytes_reserve(bytes, room);
         room = 2) {
        const ssize_t count = read(descriptor, bytes->data + bytes->size, bytes->capacity - bytes->size - 1);
        if (count < 0 && errno != EINTR)
            return false;
        bytes->size += count > 0 ? (size_t)count : 0;
        bytes->data[bytes->size] = 0;
        if (count == 0)
            return true;
    }
    errno = ENOMEM;
    return false;
}

bool file_read(const char *path, byte_array *bytes, app_error *error) {
    *bytes = (byte_array){0};
    const bool standard = file_is_standard(path);
    const int descriptor = standard ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    const bool whole = descriptor >= 0 && read_all(descriptor, bytes);
    if (!whole) {
        app_fail(error, APP_BAD_INPUT, "%s: %s", file_input_name(path), strerror(errno));
        bytes_free(bytes);
    }
    if (descriptor >= 0 && !standard)
        close(descriptor);
    return whole;
}

static bool cannot_write(const char *path, int cause, app_error *error) {
    return app_fail(error, APP_CANNOT_WRITE, "cannot write %s: %s", path, strerror(cause));
}

static bool already_there(const char *path, const write_policy *policy, app_error *error) {
    return app_fail(error, APP_CANNOT_WRITE, "%s exists; use --force to replace it%s", path,
                    policy->resumable ? ", or --resume to go on with an earlier run" : "");
}

// The folder that holds `path`, with its slash.
static void folder_of(const char *path, char folder[PATH_MAX]) {
    const char *slash = strrchr(path, '/');
    snprintf(folder, PATH_MAX, "%.*s", slash ? (int)(slash - path + 1) : 2, slash ? path : "./");
}

bool file_make_folder(const char *path, app_error *error) {
    char part[PATH_MAX];
    struct stat about;
    if (stat(path, &about) == 0)
        return S_ISDIR(about.st_mode) || cannot_write(path, ENOTDIR, error);
    for (size_t length = 0; path[length];) {
        length += 1 + strcspn(path + length + 1, "/");
        snprintf(part, sizeof part, "%.*s", (int)length, path);
        if (mkdir(part, 0777) != 0 && errno != EEXIST)
            return cannot_write(part, errno, error);
    }
    return true;
}

// Pipes and devices, such as /dev/null, are written into, never replaced.
static bool is_stream(const char *path) {
    struct stat about;
    return stat(path, &about) == 0 && (S_ISCHR(about.st_mode) || S_ISFIFO(about.st_mode));
}

bool file_check_output(const char *path, const write_policy *policy, app_error *error) {
    if (file_is_standard(path) || is_stream(path))
        return true;
    if (policy->inputs && input_set_contains(policy->inputs, path))
        return app_fail(error, APP_CANNOT_WRITE, "%s is an input, and is never replaced; name another output", path);
    struct stat about;
    if (stat(path, &about) == 0 && S_ISDIR(about.st_mode))
        return cannot_write(path, EISDIR, error);
    const bool exists = lstat(path, &about) == 0;
    if (!exists && errno != ENOENT)
        return cannot_write(path, errno, error);
    if (exists && !policy->force)
        return already_there(path, policy, error);
    char folder[PATH_MAX];
    folder_of(path, folder);
    return access(folder, W_OK | X_OK) == 0 || (errno == ENOENT && policy->make_folders) ||
           cannot_write(path, errno, error);
}

static bool write_all(int descriptor, const unsigned char *data, size_t size) {
    for (size_t done = 0; done < size;) {
        const ssize_t count = write(descriptor, data + done, size - done);
        if (count < 0 && errno != EINTR)
            return false;
        done += count > 0 ? (size_t)count : 0;
    }
    return true;
}

// Returns 0 or an errno.
static int fill_and_close(int descriptor, const void *data, size_t size, bool durable) {
    if (descriptor < 0)
        return errno;
    const int cause = write_all(descriptor, data, size) && (!durable || fsync(descriptor) == 0) ? 0 : errno;
    return close(descriptor) == 0 || cause ? cause : errno;
}

// Not mkstemp(), whose files only their owner may read. A file that is replaced passes on its permissions.
static int open_temporary(const char *folder, const char *replaced, char *path, size_t size) {
    static atomic_uint serial;
    int descriptor;
    do {
        snprintf(path, size, "%s.cutout-%ld-%u.tmp", folder, (long)getpid(), atomic_fetch_add(&serial, 1));
        descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    } while (descriptor < 0 && errno == EEXIST);
    struct stat about;
    if (descriptor >= 0 && replaced && stat(replaced, &about) == 0)
        fchmod(descriptor, about.st_mode & 0777);
    return descriptor;
}

// Fails with EEXIST if another process got there first. NFS lacks the first way, and FAT the second.
static bool rename_to_new(const char *from, const char *to) {
#ifdef RENAME_NOREPLACE
    if (renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE) == 0)
        return true;
#endif
    if (link(from, to) != 0)
        return errno != EEXIST && access(to, F_OK) != 0 && rename(from, to) == 0;
    unlink(from);
    return true;
}

static bool write_atomically(const char *path, const void *data, size_t size, const write_policy *policy,
                             app_error *error) {
    char folder[PATH_MAX], temporary[PATH_MAX + 64];
    folder_of(path, folder);
    // Folders come first, since a path through ".." only shows what it names once they exist.
    if ((policy->make_folders && !file_make_folder(folder, error)) || !file_check_output(path, policy, error))
        return false;
    const int descriptor = open_temporary(folder, policy->force ? path : NULL, temporary, sizeof temporary);
    int cause = fill_and_close(descriptor, data, size, policy->durable);
    if (!cause && !(policy->force ? rename(temporary, path) == 0 : rename_to_new(temporary, path)))
        cause = errno;
    if (cause) {
        unlink(temporary);
        return cause == EEXIST ? already_there(path, policy, error) : cannot_write(path, cause, error);
    }
    if (policy->durable) // the new name is part of the folder
        fill_and_close(open(folder, O_RDONLY | O_CLOEXEC), NULL, 0, true);
    return true;
}

bool file_write(const char *path, const void *data, size_t size, const write_policy *policy, app_error *error) {
    if (file_is_standard(path))
        return (fflush(stdout) == 0 && write_all(STDOUT_FILENO, data, size)) ||
               cannot_write("to standard output", errno, error);
    if (is_stream(path)) {
        const int cause = fill_and_close(open(path, O_WRONLY | O_CLOEXEC), data, size, false);
        return !cause || cannot_write(path, cause, error);
    }
    // A link stays a link: what it points to is replaced.
    struct stat about;
    char target[PATH_MAX];
    const bool linked = policy->force && lstat(path, &about) == 0 && S_ISLNK(about.st_mode) && realpath(path, target);
    return write_atomically(linked ? target : path, data, size, policy, error);
}
