/* Makes the process safe to work in, whatever state its parent started it in. */
#ifndef KUSTC_BASE_OS_PROCESS_H
#define KUSTC_BASE_OS_PROCESS_H

/*
 * Call this first. It turns a closed pipe and a limit on file size into failed writes. If a
 * standard descriptor is closed, it stays unusable, but no file can take its number.
 */
void process_prepare(void);

/*
 * Returns `run(context)`. If the stack is too small for input near the limits, the call is made on
 * a thread with a stack of THREAD_STACK_BYTES.
 */
int process_run_with_stack(int (*run)(void *context), void *context);

/* Enough for LIMIT_BASE_CHAIN and LIMIT_NESTING. Only the pages touched are paid for. */
enum { THREAD_STACK_BYTES = 32 << 20 };

#endif
