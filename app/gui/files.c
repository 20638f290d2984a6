// The steps of opening, saving and quitting that may need a word from the user.
#include "gui/window.h"

#include "base/names.h"

static bool saves(action purpose, save_kind *kind) {
    static const action purposes[] = {DO_SAVE_AS, DO_SAVE_PROJECT, DO_SAVE_TRIMAP, DO_SAVE_PROFILE};
    for (*kind = SAVE_CUTOUT; *kind < SDL_arraysize(purposes); (*kind)++)
        if (purposes[*kind] == purpose)
            return true;
    return false;
}

static file_question question_of(window *app) {
    editor *work = &app->editor;
    file_question question = {.kind = app->purpose == DO_OPEN_FOLDER ? ASK_FOLDER : ASK_FILE,
                              .title =
                                  app->purpose == DO_SAVE_AS ? "Save the cutout" : action_table[app->purpose].name};
    save_kind kind = SAVE_CUTOUT;
    if (saves(app->purpose, &kind)) {
        question.kind = ASK_NEW_FILE;
        question.start = editor_suggest_path(work, kind);
    } else {
        char *near = path_absolute(work->current ? editor_state(work)->photo : ".");
        question.start = store_text(&work->store, text_format("%.*s", (int)(path_base(near) - near), near));
        free(near);
    }
    return question;
}

static void open_chooser(window *app) {
    const file_question question = question_of(app);
    chooser_open(&app->chooser, &app->ui, &question);
    app->dialog = DIALOG_CHOOSER;
}

void files_ask(window *app, action purpose) {
    app->purpose = purpose;
    const file_question question = question_of(app);
    if (desktop_dialog_open(&app->desktop, &question, window_bell))
        app->dialog = DIALOG_DESKTOP;
    else
        open_chooser(app);
}

void files_replace(window *app) {
    save_kind kind = SAVE_CUTOUT;
    saves(app->purpose, &kind);
    app->dialog = DIALOG_NONE;
    editor_save(&app->editor, kind, app->save_path);
}

// `confirmed` is a file that the user has already agreed to replace, or null.
static void save_at(window *app, save_kind kind, const char *path, const char *confirmed) {
    if (!editor_check_path(&app->editor, kind, path))
        return;
    app->save_path = path;
    app->in_the_way = editor_would_replace(&app->editor, kind, path, confirmed);
    if (app->in_the_way)
        app->dialog = DIALOG_REPLACE;
    else
        files_replace(app);
}

void files_save(window *app) {
    app->purpose = DO_SAVE_AS;
    if (app->editor.current->output)
        save_at(app, SAVE_CUTOUT, app->editor.current->output, NULL);
    else
        files_ask(app, DO_SAVE_AS);
}

// A name without an extension gets the one that was suggested.
static const char *completed(editor *work, save_kind kind, const char *path) {
    const char *usual = editor_suggest_path(work, kind);
    return path[path_stem_length(path)]
               ? path
               : store_text(&work->store, text_format("%s%s", path, usual + path_stem_length(usual)));
}

void files_take_choice(window *app, const char *chosen, bool confirmed) {
    editor *work = &app->editor;
    const char *path = store_text(&work->store, path_absolute(chosen));
    save_kind kind = SAVE_CUTOUT;
    app->dialog = DIALOG_NONE;
    app->ui.typed.owner = NULL;
    if (saves(app->purpose, &kind))
        save_at(app, kind, completed(work, kind, path), confirmed ? path : NULL);
    else if (app->purpose == DO_LOAD_TRIMAP)
        editor_load_trimap(work, path);
    else if (app->purpose == DO_CHOOSE_BACKGROUND)
        editor_set_option(work, "background", path, false);
    else
        editor_open(work, path);
}

void files_take_drop(window *app, const SDL_DropEvent *event) {
    editor *work = &app->editor;
    if (event->type == SDL_DROPFILE) {
        const char *path = store_text(&work->store, path_absolute(event->file));
        bytes_append(&app->dropped, (const void *)&path, sizeof path);
    } else if (event->type == SDL_DROPCOMPLETE && app->dropped.size) {
        dialog_cancel(app);
        editor_open_all(work, (const char *const *)app->dropped.data, app->dropped.size / sizeof(char *));
        bytes_free(&app->dropped);
    } else if (event->type == SDL_DROPCOMPLETE) {
        app_fail(&work->problem, APP_BAD_INPUT, "only files and folders can be dropped: save the picture first");
    }
    SDL_free(event->file);
}

static void take_desktop_answer(window *app) {
    const choice outcome = desktop_dialog_close(&app->desktop);
    if (outcome == CHOICE_MADE)
        files_take_choice(app, app->desktop.answer, true);
    else if (outcome == CHOICE_CANCELLED)
        dialog_cancel(app);
    else
        open_chooser(app);
}

// Asks about each photo that has unsaved changes. A save that fails keeps the window open.
static void go_on_quitting(window *app) {
    editor *work = &app->editor;
    document *unsaved = editor_find_unsaved(work);
    if (app->saved_to_quit && work->problem.message[0]) {
        app->quitting = false;
    } else if (unsaved) {
        if (unsaved != work->current)
            editor_return_to(work, unsaved);
        app->dialog = DIALOG_UNSAVED;
    } else {
        app->closed = true;
    }
    app->saved_to_quit = false;
}

void files_update(window *app) {
    if (app->dialog == DIALOG_DESKTOP && atomic_load(&app->desktop.ended))
        take_desktop_answer(app);
    if (app->quitting && app->dialog == DIALOG_HELP)
        app->dialog = DIALOG_NONE;
    if (app->quitting && app->editor.saves_under_way)
        app->saved_to_quit = true;
    else if (app->quitting && !app->dialog)
        go_on_quitting(app);
}
