// Tidying up when the program is ended from outside.
#ifndef VF_IO_SIGNALS_H
#define VF_IO_SIGNALS_H

/// Has Ctrl-C and the like call `clean_up`, in the place of any earlier one, and then end the
/// program as they would have. It runs in a signal handler.
void io_clean_up_on_signals(void (*clean_up)(void));

#endif
