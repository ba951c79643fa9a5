#include <signal.h>
#include <stdatomic.h>

#include "runner/files/commit.h"

static const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE, SIGXFSZ};
static struct sigaction earlier[VXY_COUNT(numbers)];
static atomic_int interruption;

static void note_signal(int number)
{
    interruption = number;
}

void vxy_hold_signals(void)
{
    for (size_t i = 0; i < VXY_COUNT(numbers); i++) {
        /* A file over its size limit is reported as a failed write. */
        struct sigaction holding = {
            .sa_handler = numbers[i] == SIGXFSZ ? SIG_IGN : note_signal,
            .sa_flags = SA_RESTART | (numbers[i] == SIGPIPE ? 0 : SA_RESETHAND),
        };
        sigaction(numbers[i], nullptr, &earlier[i]);
        if (earlier[i].sa_handler != SIG_IGN)
            sigaction(numbers[i], &holding, nullptr);
    }
}

void vxy_release_signals(void)
{
    for (size_t i = 0; i < VXY_COUNT(numbers); i++)
        sigaction(numbers[i], &earlier[i], nullptr);
    if (interruption)
        raise(interruption);
}

bool vxy_is_interrupted(void)
{
    if (interruption)
        vxy_set_error("interrupted");
    return interruption != 0;
}
