// The built-in file dialog, for desktops that have none.
#ifndef APP_GUI_CHOOSER_H
#define APP_GUI_CHOOSER_H

#include "gui/widgets.h"

typedef struct file_question {
    enum { ASK_FILE, ASK_FOLDER, ASK_NEW_FILE } kind;
    const char *title;
    const char *start; // an absolute path: a name to suggest, or a folder that ends with a slash
} file_question;

typedef enum choice { CHOICE_PENDING, CHOICE_MADE, CHOICE_CANCELLED } choice;

// Starts as {0}.
typedef struct chooser {
    file_question question;
    char *folder, *answer;
    struct chooser_entry {
        char *name;
        icon icon;
    } * entries;
    int count, selected;
    float scroll;
    bool reveal;       // scroll to the selected entry
    char trouble[256]; // why the last name would not do
} chooser;

void chooser_open(chooser *self, ui *controls, const file_question *question);
void chooser_close(chooser *self);

// Moves the selection down or up.
void chooser_step(chooser *self, ui *controls, int steps);

// CHOICE_MADE leaves a path in `answer`.
choice chooser_show(chooser *self, ui *controls, rect area);

#endif
