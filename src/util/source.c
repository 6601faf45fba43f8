#include "util/source.h"

#include "util/utf8.h"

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
	return source;
}

struct place pos_resolve(struct pos pos)
{
	while (pos.source && pos.source->host.source)
		pos = pos.source->host;
	if (!pos.source)
		return (struct place){0};

	struct str text = pos.source->text;
	struct place place = {.file = pos.source, .offset = pos.offset, .line = 1, .column = 1};
	size_t line_start = 0;
	struct str rest;

	for (size_t i = 0; i < pos.offset && i < text.len; i++) {
		if (text.ptr[i] == '\n') {
			place.line++;
			place.column = 1;
			line_start = i + 1;
		} else if (!utf8_is_continuation(text.ptr[i])) {
			place.column++;
		}
	}
	str_cut(str_skip(text, line_start), '\n', &place.line_text, &rest);
	return place;
}
