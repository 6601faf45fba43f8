#include "kube/resource/spec_walk.h"

#include "base/core/limits.h"
#include "kube/resource/field_path.h"

static bool walk_node(struct spec_walk *walk, struct node *node, struct str path);

static bool refuse(struct spec_walk *walk, const struct node *node, const char *found)
{
	struct step *step = walk->step;

	error_at(step->diag, node_pos(node), "cannot follow `%.*s` in %.*s: found %s on the way",
		 STR_ARG(walk->spec->path), STR_ARG(id_describe(step->arena, &walk->resource->id)),
		 found);
	if (walk->spec->pos.source)
		diag_related(step->diag, walk->spec->pos, "the path is given here");
	return false;
}

static bool walk_map(struct spec_walk *walk, struct node *map, struct str path)
{
	struct str name, rest;
	bool is_last = !field_path_cut(walk->step->arena, path, '/', &name, &rest);
	bool is_list = str_strip_suffix(&name, STR("[]"));
	bool creates = walk->creates && walk->spec->create && !is_list;
	enum node_kind kind = is_list ? NODE_LIST : is_last ? walk->create_kind : NODE_MAP;

	name = str_trim(name);
	if (!name.len)
		return refuse(walk, map, "an empty field name");
	if (path_part_needs_list(name))
		return refuse(walk, map, "a map");

	struct node *child =
		creates ? node_ensure_field(walk->step, map, name, kind) : node_get(map, name);

	if (!child)
		return true;
	if (child->tag == TAG_NULL && (creates || is_list))
		node_fill_null(walk->step, child, kind,
			       kind == NODE_SCALAR ? walk->create_tag : TAG_NONE);
	return is_last ? walk->visit(walk, child) : walk_node(walk, child, rest);
}

static bool walk_node(struct spec_walk *walk, struct node *node, struct str path)
{
	if (node_is_null(node))
		return true;
	if (node->kind == NODE_MAP)
		return walk_map(walk, node, path);
	if (node->kind == NODE_SCALAR)
		return refuse(walk, node, node_kind_name(node));
	ITEM_EACH(item, node)
		if (!walk_node(walk, *item, path))
			return false;
	return true;
}

static bool is_too_deep(struct str path)
{
	size_t slashes = 0;

	if (path.len < LIMIT_NESTING)
		return false;
	for (size_t i = 0; i < path.len; i++)
		slashes += path.ptr[i] == '/';
	return slashes >= LIMIT_NESTING;
}

bool spec_walk_path(struct spec_walk *walk, struct resource *resource,
		    const struct field_spec *spec)
{
	struct str path = spec->path;

	str_strip_prefix(&path, STR("/"));
	if (is_too_deep(path))
		return error_at(walk->step->diag, spec->pos,
				"this path is deeper than the limit of %d levels", LIMIT_NESTING);
	/* The order of specs decides the order of new fields, and so the name hash. */
	if (spec->order_unknown)
		node_mark_layout_unknown(resource->root);
	walk->resource = resource;
	walk->spec = spec;
	return walk_node(walk, resource->root, path);
}

bool spec_walk_all(struct spec_walk *walk, struct resource *resource,
		   const struct field_specs *specs)
{
	ARRAY_EACH(spec, specs)
		if (gvk_matches(&resource->id.gvk, &spec->gvk) &&
		    !spec_walk_path(walk, resource, spec))
			return false;
	return true;
}
