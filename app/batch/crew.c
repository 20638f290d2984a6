#include "batch/crew.h"

#include "base/parallel.h"
#include "base/thread.h"
#include "batch/task.h"
#include "job/record.h"
#include "job/say.h"

#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum {
    BYTES_A_PIXEL = 48, // about the most that a photo takes, on the host and the device together
    TICKS_A_SECOND = 5,
    USUAL_COLUMNS = 80,
};

typedef struct worker {
    struct crew *team;
    struct worker *next;
    int number;
    size_t position, bytes; // of its photo
    fleet_device *device;
    cutout_context *context;
    atomic_int silent_ticks;
    bool on_device, abandoned; // under the crew's lock
} worker;

typedef struct crew {
    const batch *run;
    fleet *devices;
    budget memory;

    pthread_mutex_t lock; // guards the rest
    pthread_cond_t changed;
    outcome *result;
    app_error fatal; // stops the batch once it has a code
    size_t next_turn;
    int working, size;
    worker *workers; // a list, with those that have ended or were abandoned
} crew;

// Call with the crew locked.
static void stop(crew *team, const app_error *reason) {
    if (!team->fatal.code)
        team->fatal = *reason;
    team->next_turn = team->result->counts.total;
}

static app_code graver(app_code a, app_code b) {
    static const int gravity[] = {[APP_BAD_INPUT] = 1, [APP_CANNOT_WRITE] = 2, [APP_NO_DEVICE] = 3};
    return gravity[b] > gravity[a] ? b : a;
}

// Call with the crew locked. `failure` is null if all went well.
static void account_for(crew *team, size_t position, task *todo, app_error *failure) {
    outcome *result = team->result;
    task_conclude(todo, failure);
    if (failure) {
        say("%s", failure->message);
        result->code = graver(result->code, failure->code == APP_BAD_USAGE ? APP_BAD_INPUT : failure->code);
    }
    ++*(failure ? &result->counts.failed : todo->skipped ? &result->counts.skipped : &result->counts.ok);
    if (result->finished)
        result->finished[position] = !failure;
    app_error error;
    if (!line_log_add(&team->run->report, todo->record, &error))
        stop(team, &error);
    if (result->records) {
        json_object_del(todo->record, "times");
        json_object_del(todo->record, "thresholds");
        json_array_append(result->records, todo->record);
    }
}

static bool show_life(void *user, double done) {
    (void)done;
    atomic_store(&((worker *)user)->silent_ticks, 0);
    return true;
}

// The thread ends here if it was given up for lost meanwhile.
static void set_on_device(worker *self, bool on_device) {
    pthread_mutex_lock(&self->team->lock);
    const bool abandoned = self->abandoned;
    self->on_device = on_device && !abandoned;
    show_life(self, 0);
    pthread_mutex_unlock(&self->team->lock);
    if (abandoned)
        pthread_exit(NULL);
}

// A context keeps its buffers for the next photo, which is only affordable up to a worker's share of the memory.
static bool exceeds_share(const worker *self) {
    const size_t all = self->bytes * (size_t)self->team->size;
    return all > self->team->memory.limit || all > self->device->memory.limit;
}

static bool solve_in_context(worker *self, task *todo, app_error *error) {
    cutout_error cause;
    if (!self->context && cutout_context_fork(self->device->context, &self->context, &cause) != CUTOUT_OK)
        return app_fail_engine(error, &cause);
    record_lap(todo->record, "wait", &todo->clock);
    todo->work.progress = (cutout_progress){show_life, self};
    return record_solve(todo->record, &todo->work, self->context, error);
}

typedef enum verdict { SOLVED, FAILED, DEVICE_LOST, NO_DEVICE_LEFT } verdict;

static verdict try_device(worker *self, task *todo, app_error *error) {
    if (atomic_load(&self->device->lost))
        return DEVICE_LOST;
    if (solve_in_context(self, todo, error))
        return SOLVED;
    if (error->code != APP_NO_DEVICE || fleet_responds(self->device))
        return FAILED;
    fleet_lose(self->device, error->message);
    return DEVICE_LOST;
}

static verdict solve(worker *self, task *todo, app_error *error) {
    if (!self->device && !(self->device = fleet_pick(self->team->devices, self->number, error)))
        return NO_DEVICE_LEFT;
    budget_take(&self->device->memory, fleet_claim(self->device, self->bytes));
    set_on_device(self, true);
    const verdict result = try_device(self, todo, error);
    if (result != SOLVED || exceeds_share(self)) {
        cutout_context_destroy(self->context);
        self->context = NULL;
    }
    set_on_device(self, false);
    budget_give(&self->device->memory, fleet_claim(self->device, self->bytes));
    if (result == DEVICE_LOST)
        self->device = NULL;
    return result;
}

static verdict try_photo(worker *self) {
    crew *team = self->team;
    task todo;
    app_error error;
    task_start(&todo, team->run, self->position);
    verdict result = task_examine(&todo, &error) ? SOLVED : FAILED;
    self->bytes = todo.pixels * BYTES_A_PIXEL;
    if (self->bytes) {
        budget_take(&team->memory, self->bytes);
        result = task_decode(&todo, &error) ? solve(self, &todo, &error) : FAILED;
        if (result == SOLVED && !task_write(&todo, &error))
            result = FAILED;
    }
    pthread_mutex_lock(&team->lock);
    if (result == NO_DEVICE_LEFT)
        stop(team, &error);
    else if (result != DEVICE_LOST)
        account_for(team, self->position, &todo, result == FAILED ? &error : NULL);
    pthread_mutex_unlock(&team->lock);
    task_free(&todo);
    budget_give(&team->memory, self->bytes);
    return result;
}

// Takes the next photo, or else signs off.
static bool take_turn(worker *self) {
    crew *team = self->team;
    pthread_mutex_lock(&team->lock);
    const bool taken = team->next_turn < team->result->counts.total;
    if (taken) {
        self->position = batch_position(team->run, team->next_turn++);
    } else {
        team->working--;
        pthread_cond_signal(&team->changed);
    }
    pthread_mutex_unlock(&team->lock);
    return taken;
}

// A photo whose device is lost starts again from its file, on another.
static void *work(void *argument) {
    worker *self = argument;
    while (try_photo(self) == DEVICE_LOST || take_turn(self))
        continue;
    return NULL;
}

// Call with the crew locked. Starts a thread on the photo at `position`.
static bool hire(crew *team, int number, size_t position) {
    worker *hand = malloc(sizeof *hand);
    if (!hand)
        return false;
    *hand = (worker){team, team->workers, number, position};
    team->workers = hand;
    if (!thread_start_detached(work, hand))
        return false;
    team->working++;
    return true;
}

// Call with the crew locked. No call can bring a thread back from a driver, so it is left there, and a new one takes
// over its photo.
static void abandon(crew *team, worker *stuck) {
    app_error error;
    app_fail(&error, APP_NO_DEVICE, "the device made no progress in %d seconds (--timeout)",
             team->run->options.timeout);
    fleet_lose(stuck->device, error.message);
    budget_give(&stuck->device->memory, fleet_claim(stuck->device, stuck->bytes));
    budget_give(&team->memory, stuck->bytes);
    stuck->abandoned = true;
    stuck->on_device = false;
    team->working--;
    if (!hire(team, stuck->number, stuck->position))
        stop(team, &error);
}

static void show_bar(const tally *counts) {
    struct winsize terminal = {0};
    char bar[TALLY_TEXT_SIZE];
    ioctl(STDERR_FILENO, TIOCGWINSZ, &terminal);
    tally_bar(counts, terminal.ws_col ? terminal.ws_col : USUAL_COLUMNS, bar);
    say_status(bar);
}

// Silence is counted in ticks, not read from a clock, so that a suspended process does not wake to a lost device.
static void supervise(crew *team) {
    const bool with_bar = !team->run->options.quiet && isatty(STDERR_FILENO);
    const double start = seconds_now();
    tally *counts = &team->result->counts;
    while (team->working > 0) {
        parallel_set_busy(team->working);
        if (with_bar)
            show_bar(counts);
        const struct timespec tick = deadline_after(1000 / TICKS_A_SECOND);
        const bool ticked = pthread_cond_timedwait(&team->changed, &team->lock, &tick) != 0;
        counts->seconds = seconds_now() - start;
        for (worker *hand = team->workers; ticked && hand; hand = hand->next)
            if (hand->on_device &&
                atomic_fetch_add(&hand->silent_ticks, 1) >= team->run->options.timeout * TICKS_A_SECOND)
                abandon(team, hand);
    }
    parallel_set_busy(1);
    say_status("");
}

// A thread waits whenever its kernels run, so one for each core would leave cores idle.
static int crew_size(const batch *run) {
    const size_t wanted = (size_t)(run->options.jobs ? run->options.jobs : available_cores() + 1);
    return (int)(wanted < batch_share(run) ? wanted : batch_share(run));
}

bool crew_run(const batch *run, fleet *devices, outcome *result, app_error *error) {
    crew *team = result->crew = malloc(sizeof *team);
    if (!team)
        return app_fail_memory(error);
    *team = (crew){run, devices, .lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};
    team->result = result;
    team->size = crew_size(run);
    budget_start(&team->memory, run->options.memory ? (size_t)run->options.memory * 1000000 : available_memory() / 2);
    result->counts = (tally){.total = batch_share(run), .passed_over = run->photos.passed_over};

    pthread_mutex_lock(&team->lock);
    while (team->working < team->size && hire(team, team->working, batch_position(run, team->next_turn)))
        team->next_turn++;
    if (team->size > 0 && team->working == 0)
        app_fail_memory(&team->fatal);
    supervise(team);
    pthread_mutex_unlock(&team->lock);
    return !team->fatal.code || app_fail(error, team->fatal.code, "%s", team->fatal.message);
}
