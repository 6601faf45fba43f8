/* Workflow commands. Upstream: src/Runner.Common/ActionCommand.cs in actions/runner. */
#include "base/core/escape.h"
#include "base/core/utf8.h"
#include "tools/check/anchors.h"
#include "tools/check/finding_parts.h"
#include "tools/check/report.h"

/* The runner cuts a message at 4,096 characters, and the places at its end must survive that. */
enum { LONGEST_TEXT = 3000 };

/*
 * The runner obeys `##[` anywhere in a line, and `::` after any of Unicode's white space at its
 * start. It takes a CR for a line break too.
 */
void github_escape_commands(struct buf *text)
{
	struct str rest = buf_str(text);
	struct buf out = {0};

	for (bool starts_line = true; rest.len;) {
		if (str_strip_prefix(&rest, STR("##["))) {
			buf_add(&out, STR("##\\x5b"));
			starts_line = false;
		} else if (starts_line && str_strip_prefix(&rest, STR("::"))) {
			buf_add(&out, STR("\\x3a:"));
			starts_line = false;
		} else {
			uint32_t code;
			size_t width = utf8_decode_leniently(rest, &code);

			starts_line = code == '\n' || code == '\r' ||
				      (starts_line && unicode_is_space(code));
			buf_add(&out, str_slice(rest, 0, width));
			rest = str_skip(rest, width);
		}
	}
	buf_release(text);
	*text = out;
}

static bool is_plain_in_message(char c)
{
	return c != '%' && c != '\n';
}

static bool is_plain_in_property(char c)
{
	return is_plain_in_message(c) && c != ':' && c != ',';
}

/* Releases `text`. The runner decodes it into the log, whose viewer knows `##[` too. */
static void add_encoded(struct buf *out, struct buf *text, bool (*is_plain)(char c))
{
	github_escape_commands(text);
	buf_add_percent_encoded(out, buf_str(text), is_plain);
	buf_release(text);
}

static void add_properties(struct buf *out, struct anchor anchor, struct str rule)
{
	struct buf file = {0};

	if (anchor.location.file) {
		buf_add(out, STR("file="));
		buf_add_escaped(&file, anchor.path);
		add_encoded(out, &file, is_plain_in_property);
		buf_printf(out, ",line=%u,col=%u,", anchor.location.line, anchor.location.column);
	}
	buf_printf(out, "title=%.*s", STR_ARG(rule));
}

/* The log shows no properties, and past a step's tenth annotation there is only the log. */
static void add_places(struct buf *message, struct anchor own, struct anchor anchor)
{
	if (own.location.file) {
		buf_add(message, STR("\nat "));
		anchor_describe(message, own);
	}
	if (!anchor.is_own_place) {
		buf_add(message, STR("\nfrom "));
		anchor_describe(message, anchor);
	}
}

static void add_annotation(struct buf *out, struct anchors *anchors,
			   const struct diagnostic *finding)
{
	struct anchor anchor = anchor_of(anchors, finding);
	struct buf message = {0};

	buf_add(&message, finding_text(&anchors->arena, finding));
	if (finding->related_message.len) {
		buf_add(&message, STR("\nnote: "));
		buf_add_escaped(&message, finding->related_message);
	}
	if (message.len > LONGEST_TEXT) {
		message.len = utf8_character_start(buf_str(&message), LONGEST_TEXT);
		buf_add(&message, STR("..."));
	}
	add_places(&message, anchor_at(anchors, finding->pos), anchor);

	/* Any finding fails the CI step, so GitHub is told that each is an error. */
	buf_add(out, finding->severity == SEVERITY_NOTE ? STR("::notice ") : STR("::error "));
	add_properties(out, anchor, finding_rule(finding));
	buf_add(out, STR("::"));
	add_encoded(out, &message, is_plain_in_message);
	buf_add_char(out, '\n');
}

void findings_github(struct buf *out, const struct diag *findings)
{
	struct anchors anchors;

	anchors_open(&anchors);
	for (const struct diagnostic *each = findings->first; each; each = each->next)
		add_annotation(out, &anchors, each);
	anchors_close(&anchors);
}
