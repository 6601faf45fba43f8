#include "cli/commands/review_output.h"

#include <unistd.h>

#include "base/os/output.h"
#include "cli/command.h"
#include "cli/console.h"
#include "kube/secret/messages.h"
#include "tools/check/report.h"
#include "tools/review/report.h"

const char *const review_formats[] = {"text", "markdown", "json", "github", "sarif", NULL};

static bool is_format(struct str name)
{
	for (const char *const *format = review_formats; *format; format++)
		if (str_is(name, *format))
			return true;
	return false;
}

bool review_output_check(struct diag *diag, const struct review_output *output)
{
	ARRAY_EACH(each, &output->files) {
		struct str format, path;

		if (str_cut(*each, '=', &format, &path) && is_format(format) && path.len)
			continue;
		error_at(diag, NO_POS, "--output takes FORMAT=FILE, not `%.*s`", STR_ARG(*each));
		return error_hint(diag, "the formats are %s",
				  choices_join(diag->arena, review_formats, ", ").ptr);
	}
	return true;
}

/* The log of a job holds the whole text too, since the runner shows only a few annotations. */
static void add_github(struct buf *out, struct arena *arena, const struct review *review)
{
	review_text(out, arena, review, false);
	github_escape_commands(out);
	findings_github(out, &review->added);
	if (review->verdict == VERDICT_UNKNOWN)
		buf_printf(out, "::error title=kustc review::%s\n",
			   review_verdict_line(arena, review).ptr);
}

static struct str format_report(struct arena *arena, const struct review_output *output,
				const struct review *review, struct str format, bool colour)
{
	struct buf out = {0};

	if (str_is(format, "markdown"))
		review_markdown(&out, arena, review, output->max_size);
	else if (str_is(format, "json"))
		review_json(&out, arena, review);
	else if (str_is(format, "github"))
		add_github(&out, arena, review);
	else if (str_is(format, "sarif"))
		findings_sarif(&out, &review->added, STR(KUSTC_VERSION));
	else
		review_text(&out, arena, review, colour);
	return buf_finish(&out, arena);
}

bool review_output_write(struct diag *diag, const struct review_output *output,
			 const struct review *review)
{
	struct output_batch batch = {.arena = diag->arena, .diag = diag};

	ARRAY_EACH(each, &output->files) {
		struct str format, path, *text = ARENA_NEW(diag->arena, struct str);

		str_cut(*each, '=', &format, &path);
		*text = format_report(diag->arena, output, review, format, false);
		if (!output_stage(&batch, path, text, 1))
			return false;
	}
	return output_commit(&batch) &&
	       console_write(format_report(diag->arena, output, review, output->format,
					   console_has_colour(STDOUT_FILENO)));
}

void review_output_messages(const struct diag *diag, const struct review_output *output,
			    const struct review *review, bool quiet)
{
	struct buf text = {0};

	secret_render(
		&text, diag,
		(struct diag_options){.colour = console_has_colour(STDERR_FILENO), .quiet = quiet});
	if (review && !quiet && str_is(output->format, "sarif"))
		buf_printf(&text, "%s\n", review_verdict_line(diag->arena, review).ptr);
	if (str_is(output->format, "github"))
		github_escape_commands(&text);
	console_finish_stderr(&text);
}
