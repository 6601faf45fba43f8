#include "cli/console.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/os/output.h"
#include "cli/command.h"
#include "kube/secret/messages.h"

bool console_write(struct str text)
{
	struct arena arena = {0};
	struct diag diag = {.arena = &arena};
	bool written = console_write_output(&diag, STR(""), &text, 1);

	console_report(&diag, false);
	arena_release(&arena);
	return written;
}

int console_finish(struct buf *text)
{
	bool written = console_write(buf_str(text));

	buf_release(text);
	return written ? EXIT_OK : EXIT_ERROR;
}

bool console_write_output(struct diag *diag, struct str output, const struct str *pieces,
			  size_t count)
{
	if (output.len)
		return output_replace(diag, output, pieces, count);
	return output_write(diag, STDOUT_FILENO, STR("standard output"), pieces, count);
}

bool console_close(void)
{
	if (close(STDOUT_FILENO) == 0 || errno == EBADF)
		return true;
	console_error("cannot write standard output: %s", strerror(errno));
	return false;
}

void console_write_stderr(struct str text)
{
	struct arena arena = {0};
	struct diag nowhere_to_report = {.arena = &arena};

	output_write(&nowhere_to_report, STDERR_FILENO, STR("standard error"), &text, 1);
	arena_release(&arena);
}

void console_finish_stderr(struct buf *text)
{
	console_write_stderr(buf_str(text));
	buf_release(text);
}

bool console_is_capable(int fd)
{
	return !str_is(str_from(getenv("TERM")), "dumb") && isatty(fd);
}

bool console_has_colour(int fd)
{
	return !str_from(getenv("NO_COLOR")).len && console_is_capable(fd);
}

void console_report_as(const struct diag *diag, struct diag_options options)
{
	struct buf text = {0};

	if (!diag->first)
		return;
	options.colour = console_has_colour(STDERR_FILENO);
	secret_render(&text, diag, options);
	console_finish_stderr(&text);
}

void console_report(const struct diag *diag, bool quiet)
{
	console_report_as(diag, (struct diag_options){.quiet = quiet});
}

void console_message(enum severity severity, const char *format, ...)
{
	struct arena arena = {0};
	struct diag diag = {.arena = &arena};
	va_list args;

	va_start(args, format);
	diag_add(&diag, severity, NULL, NO_POS, "%s", str_vformat(&arena, format, args).ptr);
	va_end(args);
	console_report(&diag, false);
	arena_release(&arena);
}
