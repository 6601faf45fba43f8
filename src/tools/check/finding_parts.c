#include "tools/check/finding_parts.h"

#include "base/core/escape.h"
#include "tools/check/rules.h"

struct str finding_rule(const struct diagnostic *finding)
{
	return str_from(finding->rule ? finding->rule : BUILD_ERROR_RULE);
}

struct str finding_level(const struct diagnostic *finding)
{
	if (finding->severity == SEVERITY_NOTE)
		return STR("note");
	return finding->severity == SEVERITY_ERROR ? STR("error") : STR("warning");
}

struct str finding_hint(struct arena *arena, const struct diagnostic *finding)
{
	struct str_list lines = str_split(arena, finding->hint, STR("\n"));

	ARRAY_EACH(line, &lines)
		*line = str_escaped(arena, *line);
	return str_join(arena, &lines, STR("\n"));
}

struct str finding_text(struct arena *arena, const struct diagnostic *finding)
{
	struct buf out = {0};

	buf_add_escaped(&out, finding->message);
	if (finding->hint.len)
		buf_printf(&out, "\nhint: %.*s", STR_ARG(finding_hint(arena, finding)));
	return buf_finish(&out, arena);
}
