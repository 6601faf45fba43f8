/* Where the findings of a schema walk point, and how they name things. */
#include "base/core/utf8.h"
#include "tools/validate/schema_walk.h"

enum { MOST_LISTED = 12, LONGEST_QUOTE = 400 };

struct str walk_name(const struct schema_walk *walk, const struct route *route)
{
	const struct route *field = route;

	while (field && !field->key)
		field = field->outer;
	if (!field)
		return str_format(walk->diag->arena, "this %.*s",
				  STR_ARG(walk->resource->id.gvk.kind));
	return str_format(walk->diag->arena, "%s`%.*s`", route->key ? "" : "an item of ",
			  STR_ARG(node_text(field->key)));
}

const struct node *walk_anchor(const struct schema_walk *walk, const struct route *route)
{
	while (route && node_is_default(route->node))
		route = route->outer;
	if (!route)
		return walk->root;

	/* If a patch replaced a map or a list, the key is still the base's. */
	bool at_key = !node_is_scalar(route->node) && route->key &&
		      node_shares_text(route->key, route->node);

	return at_key ? route->key : route->node;
}

bool walk_is_patched(const struct schema_walk *walk, const struct route *route,
		     const struct node *part)
{
	return part && part->source && !node_shares_text(part, walk_value(walk, route));
}

void walk_add_note(const struct schema_walk *walk, const struct route *route)
{
	struct arena *arena = walk->diag->arena;

	if (walk->mode == WALK_TRIAL)
		return;
	diag_related(walk->diag, resource_pos(walk->resource), "in %.*s%s%.*s",
		     STR_ARG(id_describe(arena, &walk->resource->id)), route ? ", at " : "",
		     STR_ARG(route_format(arena, route)));
}

void walk_report(const struct schema_walk *walk, const struct route *route, const struct node *at,
		 const char *format, ...)
{
	va_list args;

	va_start(args, format);

	struct str demand = str_vformat(walk->diag->arena, format, args);

	va_end(args);
	finding_at(walk->diag, "invalid-value",
		   node_pos(at && at->source ? at : walk_anchor(walk, route)), "%.*s %.*s",
		   STR_ARG(walk_name(walk, route)), STR_ARG(demand));
	walk_add_note(walk, route);
}

struct str quoted_list(struct arena *arena, const struct str_list *names, const char *conjunction)
{
	struct buf text = {0};

	for (size_t i = 0; i < names->count && i < MOST_LISTED; i++) {
		if (i && i + 1 == names->count)
			buf_printf(&text, " %s ", conjunction);
		else if (i)
			buf_add(&text, STR(", "));
		buf_printf(&text, "`%.*s`",
			   STR_ARG(str_or(abridged(arena, names->items[i]), STR("\"\""))));
	}
	if (names->count > MOST_LISTED)
		buf_printf(&text, " %s %zu more", conjunction, names->count - MOST_LISTED);
	return buf_finish(&text, arena);
}

struct str abridged(struct arena *arena, struct str text)
{
	struct buf line = {0};
	struct str part;

	while (line.len <= LONGEST_QUOTE && str_cut(text, '\n', &part, &text)) {
		buf_printf(&line, "%.*s ", STR_ARG(part));
		text = str_trim_start(text);
		part = STR("");
	}
	buf_add(&line, part);
	if (line.len > LONGEST_QUOTE) {
		line.len = utf8_character_start(buf_str(&line), LONGEST_QUOTE);
		buf_add(&line, STR("..."));
	}
	return buf_finish(&line, arena);
}
