#include "gui/desktop.h"

#include "base/names.h"

#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

static void *read_answer(void *user) {
    desktop_dialog *self = user;
    size_t size = 0;
    for (ssize_t got = 0; (got = read(self->output, self->answer + size, sizeof self->answer - 1 - size)) > 0;)
        size += (size_t)got;
    self->answer[size - (size && self->answer[size - 1] == '\n')] = '\0';
    atomic_store(&self->ended, true);
    self->bell.ring(self->bell.user);
    return NULL;
}

// No shell is involved, so a file's name stays one argument.
static bool spawn(desktop_dialog *self, const char *const *arguments) {
    int ends[2];
    if (pipe(ends) != 0)
        return false;
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    posix_spawn_file_actions_t redirection;
    posix_spawn_file_actions_init(&redirection);
    posix_spawn_file_actions_adddup2(&redirection, ends[1], STDOUT_FILENO);
    pid_t process = 0;
    const bool spawned =
        posix_spawnp(&process, arguments[0], &redirection, NULL, (char *const *)arguments, environ) == 0;
    posix_spawn_file_actions_destroy(&redirection);
    close(ends[1]);
    self->output = ends[0];
    atomic_store(&self->ended, false);
    if (spawned && pthread_create(&self->reader, NULL, read_answer, self) == 0) {
        self->process = process;
        return true;
    }
    if (spawned && kill(process, SIGKILL) == 0)
        waitpid(process, NULL, 0);
    close(ends[0]);
    return false;
}

bool desktop_dialog_open(desktop_dialog *self, const file_question *question, doorbell bell) {
    static const char *const zenity_flags[][2] = {{NULL}, {"--directory"}, {"--save", "--confirm-overwrite"}};
    static const char *const kdialog_flags[] = {"--getopenfilename", "--getexistingdirectory", "--getsavefilename"};
    const char *const *flags = zenity_flags[question->kind], *title = question->title, *start = question->start;
    const char *zenity[] = {"zenity", "--file-selection", "--title", title, "--filename",
                            start,    flags[0],           flags[1],  NULL};
    const char *kdialog[] = {"kdialog", "--title", title, kdialog_flags[question->kind], start, NULL};
    const char *session = getenv("XDG_CURRENT_DESKTOP");
    const bool is_kde = session && strstr(session, "KDE");
    self->bell = bell;
    return spawn(self, is_kde ? kdialog : zenity) || spawn(self, is_kde ? zenity : kdialog);
}

choice desktop_dialog_close(desktop_dialog *self) {
    int status = 0;
    if (!self->process)
        return CHOICE_CANCELLED;
    if (!atomic_load(&self->ended)) {
        kill(self->process, SIGKILL);
        pthread_cancel(self->reader); // a child of the dialog could keep the pipe open
    }
    waitpid(self->process, &status, 0);
    pthread_join(self->reader, NULL);
    close(self->output);
    self->process = 0;
    if (!WIFEXITED(status) || WEXITSTATUS(status) > 1)
        return CHOICE_PENDING;
    return WEXITSTATUS(status) == 0 && self->answer[0] ? CHOICE_MADE : CHOICE_CANCELLED;
}
