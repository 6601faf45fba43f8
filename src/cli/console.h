/* Standard output and standard error. Commands print through these functions alone. */
#ifndef KUSTC_CLI_CONSOLE_H
#define KUSTC_CLI_CONSOLE_H

#include "base/diag/diag_text.h"

/* Writes to stdout, unbuffered. If that fails, says why on stderr and returns false. */
bool console_write(struct str text);

/* Writes and releases `text`. Returns EXIT_OK or EXIT_ERROR. */
int console_finish(struct buf *text);

/* For `-o FILE`: replaces that file with the pieces, or prints them if `output` is "". */
bool console_deliver(struct diag *diag, struct str output, const struct str *pieces, size_t count);

/* Prints the errors on stderr, and unless `quiet` the warnings and deprecations too. */
void console_report(const struct diag *diag, bool quiet);

/* The same with more options. Colour is decided here. */
void console_report_as(const struct diag *diag, struct diag_options options);

/* Each prints on stderr one message that has no place in a file. */
void console_error(const char *format, ...) PRINTF_LIKE(1);
void console_warning(const char *format, ...) PRINTF_LIKE(1);

/* Writes to stderr as it is. */
void console_write_stderr(struct str text);

/* The same, and releases `text`. */
void console_finish_stderr(struct buf *text);

/* Whether `fd` is a terminal that understands escape sequences. */
bool console_is_capable(int fd);

/* The same, and NO_COLOR is unset or empty. */
bool console_has_colour(int fd);

#endif
