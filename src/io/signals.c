#include "io/signals.h"

#include <signal.h>
#include <stddef.h>

static void (*_Atomic last_act)(void);

static void on_fatal_signal(int number)
{
    last_act();
    signal(number, SIG_DFL);
    raise(number);
}

void io_clean_up_on_signals(void (*clean_up)(void))
{
    last_act = clean_up;
    static const int fatal[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};
    for (size_t i = 0; i < sizeof fatal / sizeof *fatal; i++) {
        struct sigaction previous;
        sigaction(fatal[i], NULL, &previous);
        if (previous.sa_handler == SIG_IGN) continue; // As under nohup.
        sigaction(fatal[i], &(struct sigaction){.sa_handler = on_fatal_signal}, NULL);
    }
    signal(SIGXFSZ, SIG_IGN); // A limit on file size then fails the write, as a full disk does.
}
