// The window's icons, drawn as pen strokes so that they are sharp at any scale.
#ifndef APP_GUI_ICONS_H
#define APP_GUI_ICONS_H

#include <cutout/image.h>

typedef enum icon {
    ICON_NONE,
    ICON_OPEN,
    ICON_SAVE,
    ICON_UNDO,
    ICON_REDO,
    ICON_BIN,
    ICON_BOX,
    ICON_LASSO,
    ICON_KEEP,
    ICON_REMOVE,
    ICON_ERASER,
    ICON_EDGE,
    ICON_HELP,
    ICON_MINUS,
    ICON_PLUS,
    ICON_FIT,
    ICON_LEFT,
    ICON_RIGHT,
    ICON_UP,
    ICON_CHECK,
    ICON_CLOSE,
    ICON_WARNING,
    ICON_FOLDER,
    ICON_PICTURE,
    ICON_FILE,
    ICON_EYE,
    ICONS,
} icon;

// Fills a square grey image with the icon's coverage. `pen_width` is the width of its lines in pixels.
void icon_render(icon shape, float pen_width, const cutout_image *coverage);

#endif
