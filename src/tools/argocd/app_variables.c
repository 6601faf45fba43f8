/* The syntax is that of Go's os.Expand. */
#include "tools/argocd/app_variables.h"

#include "base/core/ascii.h"
#include "base/core/buf.h"

struct reference {
	struct str name;
	struct str written; /* all of it, from the `$` on */
};

/* `text` starts with `$`. A malformed reference has no name. */
static struct reference read_reference(struct str text, bool has_closing_brace)
{
	size_t end = 1;

	if (str_starts_with(text, STR("${"))) {
		if (!has_closing_brace)
			return (struct reference){.written = STR("${")};
		end = str_find_char(text, '}');
		return (struct reference){str_slice(text, 2, end), str_slice(text, 0, end + 1)};
	}
	if (text.len > 1 && str_has_char(STR("*#$@!?-0123456789"), text.ptr[1]))
		end++;
	else
		while (end < text.len &&
		       (ascii_is_alphanumeric(text.ptr[end]) || text.ptr[end] == '_'))
			end++;
	return (struct reference){str_slice(text, 1, end), str_slice(text, 0, end)};
}

static struct str value_of(struct arena *arena, const struct argocd_request *request,
			   struct reference reference)
{
	const struct argocd_application *application = request->application;
	struct str name = reference.name;

	if (str_is(name, "$") || str_is(reference.written, "$"))
		return STR("$");
	if (!str_strip_prefix(&name, STR("ARGOCD_APP_")))
		return STR("");
	if (str_is(name, "NAME"))
		return argocd_instance_name(arena, application);
	if (str_is(name, "NAMESPACE"))
		return application->destination.namespace.text;
	if (str_is(name, "PROJECT_NAME"))
		return str_or(application->project.text, STR("default"));
	if (str_is(name, "SOURCE_REPO_URL"))
		return request->source->repo_url.text;
	if (str_is(name, "SOURCE_PATH"))
		return request->source->path.text;
	if (str_is(name, "SOURCE_TARGET_REVISION"))
		return request->source->target_revision.text;
	if (str_is(name, "REVISION") || str_is(name, "REVISION_SHORT") ||
	    str_is(name, "REVISION_SHORT_8"))
		return reference.written;
	return STR("");
}

struct str argocd_expand(struct arena *arena, const struct argocd_request *request, struct str text)
{
	size_t last_brace = str_find_last_char(text, '}');
	struct buf out = {0};

	for (size_t at = 0; at < text.len;) {
		if (text.ptr[at] != '$') {
			buf_add_char(&out, text.ptr[at++]);
			continue;
		}

		struct reference reference = read_reference(
			str_skip(text, at), last_brace != STR_NOT_FOUND && last_brace > at);

		buf_add(&out, value_of(arena, request, reference));
		at += reference.written.len;
	}
	return buf_finish(&out, arena);
}
