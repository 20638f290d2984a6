// Messages on standard error. Any thread may call these.
#ifndef APP_JOB_SAY_H
#define APP_JOB_SAY_H

// One line that starts with "cutout: ".
void say(const char *format, ...) __attribute__((format(printf, 1, 2)));

// For terminals: a line that the next message or status takes the place of. "" clears it.
void say_status(const char *status);

#endif
