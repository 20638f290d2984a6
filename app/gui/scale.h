// How large the user wants things on a dense screen.
#ifndef APP_GUI_SCALE_H
#define APP_GUI_SCALE_H

// The window system's units to a point, from 1 to 4. CUTOUT_SCALE overrides it. SDL's video must have started.
float desktop_scale(void);

#endif
