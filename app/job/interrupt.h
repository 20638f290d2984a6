// Ending on SIGINT, SIGTERM or SIGHUP at once, except that files being written are completed first.
#ifndef APP_JOB_INTERRUPT_H
#define APP_JOB_INTERRUPT_H

// Call once, before any other thread starts. The program then dies of the signal, as its parent expects.
void interrupt_watch(void);

// Printed on the way out; null for nothing. The text must last.
void interrupt_set_farewell(const char *message);

// Any thread brackets its writing with these. Once a signal has come, the first never returns.
void interrupt_defer(void);
void interrupt_allow(void);

#endif
