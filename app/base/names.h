// File names, which are any bytes, and the text made from them. Strings that these return are the caller's to free.
#ifndef APP_BASE_NAMES_H
#define APP_BASE_NAMES_H

#include <jansson.h>

#include <stdbool.h>

// Ends the program if there is no memory left for so little.
char *text_format(const char *format, ...) __attribute__((format(printf, 1, 2), returns_nonnull));
char *text_format_list(const char *format, va_list args) __attribute__((format(printf, 1, 0), returns_nonnull));

// Null equals only null.
bool same_text(const char *one, const char *other);

// `path` as seen from `folder`; unchanged if it is absolute or the folder is null.
char *path_join(const char *folder, const char *path);

// "." for a bare name.
char *path_folder(const char *path);

// Borrowed: what follows the last slash.
const char *path_base(const char *path);

// The length without the extension.
int path_stem_length(const char *path);

// Borrowed: what follows the name's last dot, or "".
const char *path_extension(const char *path);

// A JSON string, or JSON's null for null. In a name that is not UTF-8, bytes beyond ASCII are spelled as in \xE9.
json_t *name_to_json(const char *name);

// The name back again; null unless given a string.
char *name_from_json(const json_t *text);

// Replaces control characters in place with '?', so that a name cannot steer a terminal.
char *text_printable(char *text);

#endif
