#include "base/diag/source.h"

bool located_list_has(const struct located_list *list, struct str text)
{
	ARRAY_EACH(each, list)
		if (str_eq(each->text, text))
			return true;
	return false;
}

struct source *source_new(struct arena *arena, struct str path, struct str text)
{
	struct source *source = ARENA_NEW(arena, struct source);

	source->path = path;
	source->text = text;
	return source;
}

struct source *source_embedded(struct arena *arena, struct located string)
{
	const struct source *host = string.pos.source;
	struct source *source = source_new(arena, host ? host->path : STR("inline"), string.text);

	source->host = string.pos;
	source->secret = host && host->secret;
	source->marks_secret = host && host->marks_secret;
	return source;
}

const struct source *source_concealed(struct arena *arena, const struct source *source)
{
	if (!source || source->secret)
		return source;

	struct source *copy = arena_copy(arena, source, sizeof(*source));

	copy->secret = true;
	return copy;
}
