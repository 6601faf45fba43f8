#include "tools/gitops/artifact_generator.h"

#include "base/core/path.h"
#include "tools/gitops/declaration.h"

/* One entry of `copy`. The paths are clean, and start with a slash. */
struct copy {
	struct str alias, to;
	struct str offset; /* the folder of the source that corresponds to the artifact's top */
};

static struct str text_at(const struct node *map, const char *field)
{
	return node_value(node_get(map, str_from(field)));
}

static const struct node *find_item(const struct node *list, const char *field, struct str value)
{
	ITEM_EACH(item, list)
		if (str_eq(text_at(*item, field), value))
			return *item;
	return NULL;
}

static bool read_copy(struct arena *arena, const struct node *entry, struct copy *copy)
{
	struct str from = text_at(entry, "from"), to = text_at(entry, "to");

	if (!str_strip_prefix(&from, STR("@")) || !str_cut(from, '/', &copy->alias, &from) ||
	    !str_strip_prefix(&to, STR("@artifact/")) || node_get(entry, STR("exclude")))
		return false;

	bool copies_contents = str_strip_suffix(&from, STR("**"));

	if ((from.len && !str_ends_with(from, STR("/"))) || str_has_char(from, '*'))
		return false;
	copy->offset = path_join(arena, STR("/"), from);
	copy->to = path_join(arena, STR("/"), to);

	/*
	 * As with cp, a folder that is named without a pattern is copied under its own name. If
	 * `to` ends in that name already, Flux builds the one folder that it finds there.
	 */
	if (!copies_contents && !str_eq(path_base(copy->to), path_base(copy->offset)))
		copy->to = path_join(arena, copy->to, path_base(copy->offset));
	return str_is(copy->to, "/") || str_strip_suffix(&copy->offset, copy->to);
}

bool artifact_origin_find(struct arena *arena, const struct resource *generator,
			  struct str artifact, struct str path, struct artifact_origin *origin)
{
	const struct node *made =
		find_item(object_spec(generator, STR("artifacts")), "name", artifact);
	const struct node *entries = node_get(made, STR("copy"));
	struct copy first = {0}, copy;
	bool has_path = false;

	ITEM_EACH(entry, entries) {
		if (!read_copy(arena, *entry, &copy))
			return false;
		if (entry == entries->items)
			first = copy;
		if (!str_eq(copy.alias, first.alias) || !str_eq(copy.offset, first.offset))
			return false;
		has_path |= path_is_within(path, copy.to);
	}

	const struct node *source =
		find_item(object_spec(generator, STR("sources")), "alias", first.alias);

	*origin = (struct artifact_origin){text_at(source, "kind"), text_at(source, "namespace"),
					   text_at(source, "name"),
					   path_join(arena, first.offset, path)};
	return has_path && source;
}
