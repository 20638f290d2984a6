#include "base/names.h"

#include "base/error.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

char *text_format_list(const char *format, va_list args) {
    va_list again;
    va_copy(again, args);
    const int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    char *text = length < 0 ? NULL : malloc((size_t)length + 1);
    if (!text) {
        fputs("cutout: out of memory\n", stderr);
        _exit(APP_BAD_INPUT);
    }
    vsnprintf(text, (size_t)length + 1, format, args);
    return text;
}

char *text_format(const char *format, ...) {
    va_list args;
    va_start(args, format);
    char *text = text_format_list(format, args);
    va_end(args);
    return text;
}

char *text_printable(char *text) {
    for (char *c = text; *c; c++)
        if (iscntrl((unsigned char)*c))
            *c = '?';
    return text;
}

bool same_text(const char *one, const char *other) {
    return one && other ? strcmp(one, other) == 0 : one == other;
}

char *path_join(const char *folder, const char *path) {
    if (!folder || !folder[0] || path[0] == '/' || strcmp(folder, ".") == 0)
        return text_format("%s", path);
    return text_format("%s%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/", path);
}

char *path_folder(const char *path) {
    const int length = (int)(path_base(path) - path);
    return length ? text_format("%.*s", length > 1 ? length - 1 : 1, path) : text_format(".");
}

const char *path_base(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

int path_stem_length(const char *path) {
    const char *base = path_base(path), *dot = strrchr(base, '.');
    return (int)(dot && dot > base ? (size_t)(dot - path) : strlen(path));
}

const char *path_extension(const char *path) {
    const char *dot = strrchr(path_base(path), '.');
    return dot ? dot + 1 : "";
}

json_t *name_to_json(const char *name) {
    json_t *text = name ? json_string(name) : json_null();
    if (text || !name)
        return text;
    char *spelled = text_format("%*s", 4 * (int)strlen(name), ""), *end = spelled;
    for (const unsigned char *c = (const unsigned char *)name; *c; c++)
        end += snprintf(end, sizeof "\\xE9", *c < 128 ? "%c" : "\\x%02X", *c);
    text = json_string(spelled);
    free(spelled);
    return text;
}

char *name_from_json(const json_t *text) {
    if (!json_is_string(text))
        return NULL;
    char *name = text_format("%s", json_string_value(text)), *end = name;
    for (const char *c = name; *c; c++)
        if (c[0] == '\\' && c[1] == 'x' && strspn(c + 2, "0123456789ABCDEF") >= 2 && c[2] >= '8') {
            *end++ = (char)strtol((char[]){c[2], c[3], '\0'}, NULL, 16);
            c += 3;
        } else {
            *end++ = *c;
        }
    *end = '\0';
    return name;
}
