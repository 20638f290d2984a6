#include "gui/chooser.h"

#include "base/names.h"
#include "batch/folder.h"
#include "image/write.h"

#include <dirent.h>
#include <errno.h>
#include <math.h>
#include <strings.h>
#include <unistd.h>

enum { ROW_HEIGHT = 28 };
typedef struct chooser_entry chooser_entry;

// By its name alone, since a folder may hold thousands of files.
static icon icon_of(const char *folder, const struct dirent *entry) {
    char *path = path_join(folder, entry->d_name);
    const bool leads_on = entry->d_type != DT_REG && is_folder(path);
    free(path);
    file_format format = FORMAT_COCO;
    format_from_path(entry->d_name, &format, NULL);
    if (leads_on)
        return ICON_FOLDER;
    return format < FORMAT_COCO ? ICON_PICTURE : ICON_FILE;
}

static int compare_entries(const void *a, const void *b) {
    const chooser_entry *one = a, *other = b;
    const int by_kind = (other->icon == ICON_FOLDER) - (one->icon == ICON_FOLDER);
    return by_kind ? by_kind : strcasecmp(one->name, other->name);
}

static void forget_entries(chooser *self) {
    for (int i = 0; i < self->count; i++)
        free(self->entries[i].name);
    free(self->entries);
    free(self->folder);
}

static bool enter(chooser *self, const char *path) {
    char *real = realpath(path, NULL);
    DIR *contents = real ? opendir(real) : NULL;
    if (!contents) {
        snprintf(self->trouble, sizeof self->trouble, "%s: %s", path_base(path), strerror(errno));
        free(real);
        return false;
    }
    byte_array entries = {0};
    for (const struct dirent *entry = NULL; (entry = readdir(contents));)
        if (entry->d_name[0] != '.' && bytes_reserve(&entries, sizeof(chooser_entry)))
            bytes_append(&entries, &(chooser_entry){text_format("%s", entry->d_name), icon_of(real, entry)},
                         sizeof(chooser_entry));
    closedir(contents);
    if (entries.size)
        qsort(entries.data, entries.size / sizeof(chooser_entry), sizeof(chooser_entry), compare_entries);
    forget_entries(self);
    *self = (chooser){.question = self->question,
                      .folder = real,
                      .entries = (chooser_entry *)entries.data,
                      .count = (int)(entries.size / sizeof(chooser_entry)),
                      .selected = -1};
    return true;
}

void chooser_close(chooser *self) {
    forget_entries(self);
    free(self->answer);
    *self = (chooser){0};
}

void chooser_open(chooser *self, ui *controls, const file_question *question) {
    chooser_close(self);
    self->question = *question;
    char *folder = path_folder(question->start);
    if (!enter(self, folder) && !enter(self, "."))
        enter(self, "/");
    free(folder);
    const char *name = path_base(question->start);
    typing_start(&controls->typed, self, name, strlen(name));
}

static void select_entry(chooser *self, ui *controls, int index) {
    const char *name = self->entries[index].name;
    self->selected = index;
    if (self->question.kind != ASK_NEW_FILE || self->entries[index].icon != ICON_FOLDER)
        typing_start(&controls->typed, self, name, strlen(name));
}

void chooser_step(chooser *self, ui *controls, int steps) {
    if (self->count)
        select_entry(self, controls, SDL_clamp(self->selected + steps, 0, self->count - 1));
    self->reveal = true;
}

// A folder is entered, unless it is what is asked for and the user `insists`.
static choice take_name(chooser *self, ui *controls, const char *name, bool insists) {
    const bool at_home = name[0] == '~' && (!name[1] || name[1] == '/') && getenv("HOME");
    char *path = at_home ? text_format("%s%s", getenv("HOME"), name + 1) : path_join(self->folder, name);
    const bool folder = is_folder(path), wants_folder = self->question.kind == ASK_FOLDER;
    if (folder && !(wants_folder && insists)) {
        const bool keeps_name = self->question.kind == ASK_NEW_FILE && name != controls->typed.text;
        if (enter(self, path) && !keeps_name)
            typing_start(&controls->typed, self, "", 0);
    } else if (self->question.kind == ASK_NEW_FILE || (access(path, F_OK) == 0 && folder == wants_folder)) {
        self->answer = path;
        return CHOICE_MADE;
    } else {
        snprintf(self->trouble, sizeof self->trouble, "There is no such %s here.", wants_folder ? "folder" : "file");
    }
    free(path);
    return CHOICE_PENDING;
}

// Returns the entry that was double-clicked, or -1.
static int show_entries(chooser *self, ui *controls, rect area) {
    painter *paint = &controls->paint;
    int opened = -1;
    draw_rounded(paint, area, 6, COLOUR_WELL);
    area = inset(area, 0, 4);
    if (self->reveal)
        self->scroll = fmaxf(fminf(self->scroll, (float)self->selected * ROW_HEIGHT),
                             (float)(self->selected + 1) * ROW_HEIGHT - area.h);
    self->reveal = false;
    ui_scroll(controls, area, (float)self->count * ROW_HEIGHT, &self->scroll);
    if (!self->count)
        draw_text(paint, "This folder is empty", FONT_BODY, area, ALIGN_CENTRE, COLOUR_OFF);
    const rect reach = ui_confine(controls, area);
    for (int i = (int)(self->scroll / ROW_HEIGHT); i < self->count && (float)i * ROW_HEIGHT < self->scroll + area.h;
         i++) {
        const chooser_entry *entry = &self->entries[i];
        rect row = {area.x + 4, area.y + (float)i * ROW_HEIGHT - self->scroll, area.w - 16, ROW_HEIGHT};
        if (ui_button(controls, row, (button){"", .chosen = i == self->selected})) {
            opened = controls->double_clicked && i == self->selected ? i : -1;
            select_entry(self, controls, i);
        }
        draw_icon(paint, entry->icon, cut_left(&row, 34), 16,
                  entry->icon == ICON_FOLDER ? COLOUR_ACCENT_LIGHT : COLOUR_DIM);
        draw_text(paint, entry->name, FONT_BODY, row, ALIGN_LEFT, COLOUR_TEXT);
    }
    ui_end_confinement(controls, reach);
    return opened;
}

// Of a long path, the end says most.
static void draw_folder(const chooser *self, painter *paint, rect area) {
    const char *tail = self->folder ? self->folder : "";
    while (text_width(paint, tail, FONT_BODY) > area.w - 16 && strchr(tail + 1, '/'))
        tail = strchr(tail + 1, '/');
    char *text = text_format("%s%s", tail == self->folder ? "" : "\u2026", tail);
    draw_text(paint, text, FONT_BODY, area, ALIGN_LEFT, COLOUR_DIM);
    free(text);
}

choice chooser_show(chooser *self, ui *controls, rect area) {
    static const char *const verbs[] = {"Open", "Open folder", "Save"};
    rect top = cut_top(&area, 30), buttons = cut_bottom(&area, 34);
    const bool goes_up = ui_button(controls, cut_left(&top, 34), (button){.icon = ICON_UP, .look = LOOK_RAISED});
    draw_folder(self, &controls->paint, inset(top, 10, 0));
    rect naming = inset(cut_bottom(&area, 56), 0, 12);
    cut_top(&area, 10);
    const int opened = show_entries(self, controls, area);

    const bool entered = controls->typed.entered;
    draw_text(&controls->paint, "Name", FONT_BODY, cut_left(&naming, 50), ALIGN_LEFT, COLOUR_DIM);
    ui_field(controls, naming, self, controls->typed.text, "");
    controls->typed.owner = self;
    controls->typed.entered = false;
    const bool accepted =
        ui_button(controls, cut_right(&buttons, 116), (button){verbs[self->question.kind], .look = LOOK_PRIMARY});
    if (ui_button(controls, inset(cut_right(&buttons, 112), 8, 0), (button){"Cancel", .look = LOOK_RAISED}))
        return CHOICE_CANCELLED;
    draw_text(&controls->paint, self->trouble, FONT_BODY, buttons, ALIGN_LEFT, COLOUR_CAUTION);
    if (goes_up || opened >= 0)
        return take_name(self, controls, goes_up ? ".." : self->entries[opened].name, false);
    return accepted || entered ? take_name(self, controls, controls->typed.text, true) : CHOICE_PENDING;
}
