// Stops a traced thread that runs on without ever calling the simulator. gcc puts no hook in an
// empty loop such as `while (true) {}`, so counting steps cannot catch it.
#include "machine.h"

#include <signal.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#ifndef sigev_notify_thread_id
#define sigev_notify_thread_id _sigev_un._tid
#endif

// The signal for a CPU timer that is least likely to be in use: profilers take SIGPROF.
enum { ALARM = SIGVTALRM, PERIOD_NANOSECONDS = 100 * 1000 * 1000 };

static timer_t timer;
static bool watching;
static struct sigaction callers_action;
static volatile uint64_t last_progress;

static void check_progress(int signal) {
    (void)signal;
    if (!bl_sim_running)
        return;
    const uint64_t progress = bl_sim.clock + bl_sim.steps + bl_sim_running->branches;
    if (progress == last_progress)
        bl_sim_stop(bl_sim_explain_endless);
    last_progress = progress;
}

void bl_sim_start_watchdog(void) {
    // The clock is this thread's own CPU time, which neither a busy machine nor a debugger moves.
    struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = ALARM};
    event.sigev_notify_thread_id = (pid_t)syscall(SYS_gettid);
    watching = timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &timer) == 0;
    if (!watching)
        return;
    // A handler that stops the launch never returns, so it must leave the signal unblocked.
    const struct sigaction action = {.sa_handler = check_progress,
                                     .sa_flags = SA_NODEFER | SA_RESTART};
    sigaction(ALARM, &action, &callers_action);
    last_progress = 0;
    const struct timespec period = {.tv_nsec = PERIOD_NANOSECONDS};
    timer_settime(timer, 0, &(struct itimerspec){period, period}, NULL);
}

void bl_sim_stop_watchdog(void) {
    if (!watching)
        return;
    timer_delete(timer);
    sigaction(ALARM, &callers_action, NULL);
    watching = false;
}
