#include "kube/resource/spec_walk.h"

#include "base/core/ascii.h"
#include "base/core/limits.h"
#include "base/core/memory.h"
#include "base/core/vector.h"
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

/* The first part of a path. */
struct part {
	struct str name, rest;
	bool is_last, is_list;
};

/* Nearly every part is a plain word, which one short scan finds. Returns false for any other. */
static inline bool cut_word(struct str path, struct part *part)
{
	size_t end = 0;

	for (uint64_t stops = 0; !stops; end += stops ? mask_first_lane(stops) : VECTOR_SIZE) {
		if (path.len - end < VECTOR_SIZE) {
			while (end < path.len && ascii_is_letter(path.ptr[end]))
				end++;
			break;
		}

		byte_vector lower = vector_load(path.ptr + end) | ('a' - 'A');

		stops = vector_mask((lower < 'a') | (lower > 'z'));
	}

	bool is_last = end == path.len;

	*part = (struct part){str_slice(path, 0, end), str_skip(path, end + !is_last), is_last};
	return end && (is_last || path.ptr[end] == '/');
}

/* Returns NULL, or what is wrong with the part. */
static const char *cut_part(struct arena *arena, struct str path, struct part *part)
{
	part->is_last = !field_path_cut(arena, path, '/', &part->name, &part->rest);
	part->is_list = str_strip_suffix(&part->name, STR("[]"));
	part->name = str_trim(part->name);
	if (!part->name.len)
		return "an empty field name";
	return path_part_needs_list(part->name) ? "a map" : NULL;
}

/* Extends the trail if it ends at `parent`. A walk that creates nodes keeps none. */
static void extend_trail(struct spec_trail *trail, const struct node *parent, struct node *child,
			 struct str rest)
{
	if (trail->count && trail->count < COUNT_OF(trail->stops) &&
	    trail->stops[trail->count - 1].map == parent && node_is_map(child))
		trail->stops[trail->count++] =
			(struct spec_stop){child, trail->path.len - rest.len};
}

/* Cuts the trail back to what `path` shares with it, and returns where the walk goes on. */
static struct spec_stop follow_trail(struct spec_trail *trail, struct node *root, struct str path)
{
	if (!trail->count || trail->stops[0].map != root) {
		trail->stops[0] = (struct spec_stop){root, 0};
		trail->count = 1;
	} else {
		size_t shared = str_common_length(trail->path, path);

		while (trail->stops[trail->count - 1].offset > shared)
			trail->count--;
	}
	trail->path = path;
	return trail->stops[trail->count - 1];
}

static bool walk_map(struct spec_walk *walk, struct node *map, struct str path)
{
	struct part part;
	const char *problem =
		cut_word(path, &part) ? NULL : cut_part(walk->step->arena, path, &part);

	if (problem)
		return refuse(walk, map, problem);

	bool creates = walk->creates && walk->spec->create && !part.is_list;
	enum node_kind kind = part.is_list   ? NODE_LIST
			      : part.is_last ? walk->create_kind
					     : NODE_MAP;
	struct node *child = creates ? node_ensure_field(walk->step, map, part.name, kind)
				     : node_get(map, part.name);

	if (!child)
		return true;
	if (child->tag == TAG_NULL && (creates || part.is_list))
		node_fill_null(walk->step, child, kind,
			       kind == NODE_SCALAR ? walk->create_tag : TAG_NONE);
	if (part.is_last) {
		walk->trail.count = 0;
		return walk->visit(walk, child);
	}
	extend_trail(&walk->trail, map, child, part.rest);
	return walk_node(walk, child, part.rest);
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

	if (str_starts_with(path, STR("/")))
		path = str_skip(path, 1);
	if (is_too_deep(path))
		return error_at(walk->step->diag, spec->pos,
				"this path is deeper than the limit of %d levels", LIMIT_NESTING);
	/* The order of specs decides the order of new fields, and so the name hash. */
	if (spec->order_unknown)
		node_mark_layout_unknown(resource->root);
	walk->resource = resource;
	walk->spec = spec;
	if (walk->creates)
		return walk_node(walk, resource->root, path);

	struct spec_stop start = follow_trail(&walk->trail, resource->root, path);

	return walk_node(walk, start.map, str_skip(path, start.offset));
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
