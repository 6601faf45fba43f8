#include "util/source.h"

#include "util/places.h"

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
	struct places places = {0};
	struct place place = places_find(&places, pos);

	places_release(&places);
	return place;
}
