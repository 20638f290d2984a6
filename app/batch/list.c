// Lists of photos. A faulty line becomes an item that fails, so that the rest is still done.
#include "base/names.h"
#include "batch/lines.h"
#include "batch/plan.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct list_reader {
    plan *photos;
    const char *name;
    char *folder; // of the list
    const input_set *avoid;
    size_t line;
} list_reader;

static bool exists_in(const char *folder, const char *path) {
    char *joined = path_join(folder, path);
    const bool found = access(joined, F_OK) == 0;
    free(joined);
    return found;
}

// Where an entry's relative paths start: in the current folder (null), or beside the list if the photo is only there.
static const char *base_for(const list_reader *list, const char *image) {
    return !exists_in(NULL, image) && exists_in(list->folder, image) ? list->folder : NULL;
}

static bool add_faulty(const list_reader *list, const char *image, const char *problem, app_error *error) {
    item faulty = {.name = text_format("line %09zu", list->line)};
    faulty.image = image ? text_format("%s", image) : text_format("%s:%zu", list->name, list->line);
    faulty.problem = image ? text_format("%s:%zu: %s", list->name, list->line, problem) : text_format("%s", problem);
    return plan_add(list->photos, faulty, error);
}

static bool stays_in_its_folder(const char *name) {
    for (const char *part = name;; part += strcspn(part, "/") + 1) {
        if (part[0] == '\0' || part[0] == '/' || part[0] == '.')
            return false;
        if (!strchr(part, '/'))
            return true;
    }
}

static bool check_own_options(json_t *own, const char *base, app_error *error) {
    options values = options_defaults();
    if (!options_from_json(&values, own, base, error))
        return false;
    for (const option *row = option_table; row->name; row++)
        if (option_path(&values, row) && file_is_standard(option_path(&values, row)))
            return app_fail(error, APP_BAD_USAGE, "\"%s\" cannot be standard input", row->name);
    return true;
}

static bool add_entry(const list_reader *list, json_t *entry, app_error *error) {
    char *image = name_from_json(json_object_get(entry, "image"));
    if (!image || !image[0] || file_is_standard(image)) {
        free(image);
        return add_faulty(list, NULL, "the entry needs \"image\", the photo's path", error);
    }
    const json_t *named = json_object_get(entry, "name");
    item added = {.name = name_from_json(named), .fixed_name = named && !json_is_null(named)};
    json_object_del(entry, "image");
    json_object_del(entry, "name");
    const char *base = base_for(list, image);
    app_error cause = {.message = "\"name\" takes a relative path in which no part starts with a dot"};
    bool done = false;
    if ((added.fixed_name && !(added.name && stays_in_its_folder(added.name))) ||
        !check_own_options(entry, base, &cause)) {
        free(added.name);
        done = add_faulty(list, image, cause.message, error);
    } else {
        added.image = path_join(base, image);
        added.own = json_object_size(entry) ? json_incref(entry) : NULL;
        done = plan_add(list->photos, added, error);
    }
    free(image);
    return done;
}

static bool add_path(const list_reader *list, const char *path, app_error *error) {
    char *found = path_join(base_for(list, path), path);
    const bool done = plan_add_path(list->photos, found, list->avoid, error);
    free(found);
    return done;
}

// Takes off blanks, and the quotes that file managers put round a copied path.
static char *trim(char *line) {
    line += strspn(line, " \t");
    char *end = line + strlen(line);
    while (end > line && (end[-1] == ' ' || end[-1] == '\t'))
        end--;
    if (end - line > 2 && (line[0] == '"' || line[0] == '\'') && end[-1] == line[0]) {
        line++;
        end--;
    }
    *end = '\0';
    return line;
}

static bool add_line(const list_reader *list, char *line, app_error *error) {
    if (exists_in(NULL, line) || exists_in(list->folder, line))
        return add_path(list, line, error);
    line = trim(line);
    if (line[0] != '{')
        return line[0] == '#' || add_path(list, line, error);
    json_error_t fault;
    json_t *entry = json_loads(line, JSON_REJECT_DUPLICATES, &fault);
    const bool done = entry ? add_entry(list, entry, error) : add_faulty(list, NULL, fault.text, error);
    json_decref(entry);
    return done;
}

static bool add_lines(list_reader *list, line_reader lines, app_error *error) {
    const char *start = NULL;
    bool done = true;
    for (size_t length = 0; done && lines_next(&lines, &start, &length);) {
        char *line = text_format("%.*s", (int)length, start);
        list->line = lines.number;
        done = add_line(list, line, error);
        free(line);
    }
    return done;
}

// A list that is one piece of JSON, over any number of lines: an entry, or an array of entries and paths.
static bool add_document(list_reader *list, json_t *document, app_error *error) {
    if (json_object_get(document, "annotations"))
        return app_fail(error, APP_BAD_USAGE, "%s is a COCO file: give it to --coco", list->name);
    list->line = 1;
    if (json_is_object(document))
        return add_entry(list, document, error);
    bool done = true;
    for (; done && list->line <= json_array_size(document); list->line++) {
        json_t *entry = json_array_get(document, list->line - 1);
        char *path = name_from_json(entry);
        done = path ? add_path(list, path, error) : add_entry(list, entry, error);
        free(path);
    }
    return done;
}

bool plan_add_list(plan *photos, const byte_array *text, const char *name, const input_set *avoid, app_error *error) {
    const line_reader lines = lines_of(text);
    const size_t size = (size_t)(lines.end - lines.next);
    if (memchr(lines.next, '\0', size))
        return app_fail(error, APP_BAD_INPUT, "%s is not UTF-8 text, perhaps UTF-16: save it as UTF-8, a photo a line",
                        file_input_name(name));
    list_reader list = {photos, file_input_name(name), path_folder(name), avoid, 0};
    json_t *document = json_loadb(lines.next, size, JSON_REJECT_DUPLICATES, NULL);
    const bool done = document ? add_document(&list, document, error) : add_lines(&list, lines, error);
    json_decref(document);
    free(list.folder);
    return done;
}
