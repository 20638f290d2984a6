// Hands each event to the part of the window that it is for.
#include "gui/window.h"

#include "job/record.h"

#include <math.h>

static void move_pointer(window *app, int x, int y) {
    const float points = app->pixels_a_unit / app->ui.paint.scale;
    app->ui.pointer = (SDL_FPoint){(float)x * points, (float)y * points};
}

static void take_button(window *app, const SDL_MouseButtonEvent *event) {
    ui *controls = &app->ui;
    move_pointer(app, event->x, event->y);
    if (event->button != SDL_BUTTON_LEFT)
        return;
    controls->pressed = event->state == SDL_PRESSED;
    controls->released = controls->down && !controls->pressed;
    controls->down = controls->pressed;
    controls->double_clicked = event->clicks == 2;
    if (controls->pressed) {
        controls->press = controls->pointer;
        controls->dragged = false;
    }
}

static void take_key(window *app, const SDL_Event *event) {
    const SDL_Keysym *key = &event->key.keysym;
    if (event->key.repeat && (key->sym == SDLK_RETURN || key->sym == SDLK_KP_ENTER || app->dialog == DIALOG_UNSAVED))
        return; // a key that is held must not answer the next question too
    if (app->dialog && !(app->dialog == DIALOG_HELP && action_of_key(key) == DO_QUIT)) {
        dialog_take_key(app, key->sym);
        typing_take(&app->ui.typed, event);
    } else if (typing_take(&app->ui.typed, event)) {
        return;
    } else if (app->canvas.button) {
        if (key->sym == SDLK_ESCAPE)
            canvas_cancel(app);
    } else if (key->sym == SDLK_ESCAPE) {
        app->editor.problem.message[0] = '\0';
    } else {
        app->ui.typed.entered = true; // a shortcut takes in what was being typed
        window_pass(app, false);
        perform(app, action_of_key(key));
    }
}

static void take_window_event(window *app, Uint8 what) {
    if (what == SDL_WINDOWEVENT_LEAVE && !app->ui.down && !app->canvas.button)
        app->ui.pointer = pointer_outside;
    if (what == SDL_WINDOWEVENT_FOCUS_LOST)
        app->held_key = ACTIONS;
}

static void take_event(window *app, const SDL_Event *event) {
    switch (event->type) {
    case SDL_MOUSEMOTION:
        move_pointer(app, event->motion.x, event->motion.y);
        canvas_take(app, event);
        return;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        take_button(app, &event->button);
        canvas_take(app, event);
        break;
    case SDL_MOUSEWHEEL:
        app->ui.wheel = event->wheel.preciseY;
        canvas_take(app, event);
        break;
    case SDL_KEYDOWN:
        take_key(app, event);
        break;
    case SDL_KEYUP:
        if (app->held_key != ACTIONS && event->key.keysym.sym == action_table[app->held_key].shortcuts[0].key)
            app->held_key = ACTIONS;
        return;
    case SDL_TEXTINPUT:
        typing_take(&app->ui.typed, event);
        return;
    case SDL_DROPFILE:
    case SDL_DROPTEXT:
    case SDL_DROPCOMPLETE:
        files_take_drop(app, &event->drop);
        break;
    case SDL_QUIT:
        dialog_cancel(app);
        perform(app, DO_QUIT);
        break;
    case SDL_WINDOWEVENT:
        take_window_event(app, event->window.event);
        break;
    default:
        return;
    }
    files_update(app);
    window_pass(app, false);
}

// On a Cyrillic or Greek keyboard, shortcuts are where a Latin one has them.
static void latinise(SDL_Event *event) {
    if (event->type != SDL_KEYDOWN && event->type != SDL_KEYUP)
        return;
    SDL_Keysym *key = &event->key.keysym;
    const bool is_other_script = key->sym > SDLK_DELETE && !(key->sym & SDLK_SCANCODE_MASK);
    if (is_other_script && key->scancode >= SDL_SCANCODE_A && key->scancode <= SDL_SCANCODE_Z)
        key->sym = SDLK_a + (SDL_Keycode)(key->scancode - SDL_SCANCODE_A);
}

void events_take(window *app) {
    SDL_Event event;
    const double pause = fmax(app->wake_at - seconds_now(), 0);
    bool more = app->wake_at > 0 ? SDL_WaitEventTimeout(&event, (int)ceil(1000 * pause)) : SDL_WaitEvent(&event);
    app->wake_at = 0;
    for (; more && !app->closed; more = SDL_PollEvent(&event)) {
        latinise(&event);
        take_event(app, &event);
    }
}
