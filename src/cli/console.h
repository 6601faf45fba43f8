/* Standard output and standard error. Commands print through these functions alone. */
#ifndef KUSTC_CLI_CONSOLE_H
#define KUSTC_CLI_CONSOLE_H

#include "base/diag/diag_text.h"

/* Writes to stdout, unbuffered. If that fails, says why on stderr and returns false. */
bool console_write(struct str text);

/* Writes `text` to stdout and releases it. Returns EXIT_OK or EXIT_ERROR. */
int console_finish(struct buf *text);

/* For `-o FILE`: replaces that file with the pieces, or prints them if `output` is "". */
bool console_write_output(struct diag *diag, struct str output, const struct str *pieces,
			  size_t count);

/* Closes stdout, since some file systems report a full disk only then. Says why if it fails. */
bool console_close(void);

/* Prints the errors on stderr, and unless `quiet` the warnings and deprecations too. */
void console_report(const struct diag *diag, bool quiet);

/* As console_report, with more options. `options.colour` is ignored and decided here. */
void console_report_as(const struct diag *diag, struct diag_options options);

/* Each prints on stderr one message that has no position in a file. */
void console_message(enum severity severity, const char *format, ...) PRINTF_LIKE(2);
#define console_error(...) console_message(SEVERITY_ERROR, __VA_ARGS__)
#define console_warning(...) console_message(SEVERITY_WARNING, __VA_ARGS__)

/* Both write `text` to stderr unchanged, and ignore a failure. The second releases `text`. */
void console_write_stderr(struct str text);
void console_finish_stderr(struct buf *text);

/* Whether `fd` is a terminal that understands escape sequences. */
bool console_is_capable(int fd);

/* Whether `fd` is such a terminal and NO_COLOR is unset or empty. */
bool console_has_colour(int fd);

#endif
