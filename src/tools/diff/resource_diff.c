#include "tools/diff/resource_diff.h"

#include "base/core/map.h"
#include "base/core/memory.h"
#include "kube/secret/mask.h"
#include "yaml/write/print.h"

static bool print(struct arena *arena, struct diag *diag, struct printed *printed)
{
	struct buf text = {0};
	bool ok = yaml_print(&text, diag, printed->resource->root);

	printed->text = buf_finish(&text, arena);
	return ok;
}

bool printed_list_fill(struct arena *arena, struct diag *diag, const struct resource_set *resources,
		       struct printed_list *list)
{
	ARRAY_EACH(resource, resources) {
		struct printed printed = {*resource};

		if (!print(arena, diag, &printed))
			return false;
		ARRAY_PUSH(arena, list, printed);
	}
	return true;
}

/* From the strictest on, so that a looser one never takes what has a better match. */
enum likeness { SAME_ID, ANY_VERSION, ANY_HASH };

static struct str identity(struct arena *arena, const struct resource *resource,
			   enum likeness likeness)
{
	const struct resource_id *id = &resource->id;
	struct str name = id->name, version = likeness == SAME_ID ? id->gvk.version : STR("");
	size_t dash = str_find_last_char(name, '-');

	if (likeness == ANY_HASH && resource->state.flags & RESOURCE_NEEDS_HASH &&
	    dash != STR_NOT_FOUND)
		name.len = dash;

	struct str parts[] = {id->gvk.group, version, id->gvk.kind, id_effective_namespace(id),
			      name};

	return str_join(arena, &(struct str_list){parts, COUNT_OF(parts)}, STR("\0"));
}

static void pair_up(struct arena *arena, const struct printed_list *before,
		    const struct printed_list *after, enum likeness likeness)
{
	struct map unpaired = {0};

	ARRAY_EACH(earlier, before)
		if (!earlier->counterpart)
			map_put(arena, &unpaired, identity(arena, earlier->resource, likeness),
				earlier);
	ARRAY_EACH(later, after) {
		if (later->counterpart)
			continue;

		struct printed *earlier =
			map_get(&unpaired, identity(arena, later->resource, likeness));

		if (earlier && !earlier->counterpart) {
			earlier->counterpart = later;
			later->counterpart = earlier;
		}
	}
}

static void mask(struct arena *arena, struct printed *earlier, struct printed *later)
{
	struct diag ignored = {.arena = arena}; /* both have been printed once */

	if (!mask_secrets(arena, earlier ? earlier->resource->root : NULL,
			  later ? later->resource->root : NULL))
		return;
	if (earlier)
		print(arena, &ignored, earlier);
	if (later)
		print(arena, &ignored, later);
}

struct comparing {
	struct arena *lasting, *scratch;
	bool show_secrets;
	struct resource_diffs diffs;
};

/* `named` is of the later build, unless it was removed. */
static void add_diff(struct comparing *comparing, enum resource_change change,
		     struct printed *named)
{
	struct arena *arena = comparing->lasting;
	const struct resource_id *id = &named->resource->id;
	struct printed *earlier = change == RESOURCE_REMOVED ? named : named->counterpart;
	struct printed *later = change == RESOURCE_REMOVED ? NULL : named;

	if (!comparing->show_secrets)
		mask(comparing->scratch, earlier, later);

	struct resource_diff diff = {
		.change = change,
		.api_version = str_copy(arena, id->api_version),
		.kind = str_copy(arena, id->gvk.kind),
		.namespace = str_copy(arena, id->namespace),
		.name = str_copy(arena, id->name),
		.earlier_name = str_copy(arena, earlier ? earlier->resource->id.name : id->name),
		.lines = line_diff(arena, earlier ? earlier->text : STR(""),
				   later ? later->text : STR("")),
	};

	ARRAY_PUSH(arena, &comparing->diffs, diff);
}

/* Asked before the looser pairing, since a new hash or version may move a resource. */
static bool is_reordered(const struct printed_list *after)
{
	const struct printed *last = NULL;

	ARRAY_EACH(later, after) {
		if (!later->counterpart)
			continue;
		if (last && later->counterpart < last)
			return true;
		last = later->counterpart;
	}
	return false;
}

struct resource_diffs resources_compare(struct arena *lasting, struct arena *scratch,
					const struct printed_list *before,
					const struct printed_list *after, bool show_secrets)
{
	struct comparing comparing = {lasting, scratch, show_secrets};

	pair_up(scratch, before, after, SAME_ID);
	comparing.diffs.reordered = is_reordered(after);
	pair_up(scratch, before, after, ANY_VERSION);
	pair_up(scratch, before, after, ANY_HASH);
	ARRAY_EACH(later, after) {
		if (!later->counterpart)
			add_diff(&comparing, RESOURCE_ADDED, later);
		else if (!str_eq(later->text, later->counterpart->text))
			add_diff(&comparing, RESOURCE_CHANGED, later);
	}
	ARRAY_EACH(earlier, before)
		if (!earlier->counterpart)
			add_diff(&comparing, RESOURCE_REMOVED, earlier);
	return comparing.diffs;
}
