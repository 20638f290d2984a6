// The desktop's own file dialog, shown by zenity or kdialog while the window goes on drawing.
#ifndef APP_GUI_DESKTOP_H
#define APP_GUI_DESKTOP_H

#include "editor/background.h"
#include "gui/chooser.h"

#include <stdatomic.h>
#include <sys/types.h>

// Starts as {0}.
typedef struct desktop_dialog {
    pid_t process; // 0: none is open
    int output;
    pthread_t reader;
    doorbell bell;
    atomic_bool ended;
    char answer[FIELD_SIZE];
} desktop_dialog;

// False if the desktop has none.
bool desktop_dialog_open(desktop_dialog *self, const file_question *question, doorbell bell);

// Ends the dialog if the user has not. CHOICE_MADE leaves a path in `answer`; CHOICE_PENDING says that it broke down.
choice desktop_dialog_close(desktop_dialog *self);

#endif
