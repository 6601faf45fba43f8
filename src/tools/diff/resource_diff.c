#include "tools/diff/resource_diff.h"

#include "base/core/map.h"
#include "base/core/memory.h"
#include "kube/resource/metadata.h"
#include "kube/secret/mask.h"
#include "kube/secret/secret.h"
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

/* The rules are tried in this order, so a loose one never takes a resource with a better match. */
enum match_rule { SAME_ID, ANY_VERSION, ANY_HASH };

static struct str match_key(struct arena *arena, const struct resource *resource,
			    enum match_rule rule)
{
	const struct resource_id *id = &resource->id;
	struct str name = rule == ANY_HASH ? resource_unhashed_name(resource) : id->name;
	struct str version = rule == SAME_ID ? id->gvk.version : STR("");
	struct str parts[] = {id->gvk.group, version, id->gvk.kind, id_effective_namespace(id),
			      name};

	return str_join(arena, &(struct str_list){parts, COUNT_OF(parts)}, STR("\0"));
}

static void pair_up(struct arena *arena, const struct printed_list *before,
		    const struct printed_list *after, enum match_rule rule)
{
	struct map unpaired = {0};

	ARRAY_EACH(earlier, before)
		if (!earlier->counterpart)
			map_put(arena, &unpaired, match_key(arena, earlier->resource, rule),
				earlier);
	ARRAY_EACH(later, after) {
		if (later->counterpart)
			continue;

		struct printed *earlier =
			map_get(&unpaired, match_key(arena, later->resource, rule));

		if (earlier && !earlier->counterpart) {
			earlier->counterpart = later;
			later->counterpart = earlier;
		}
	}
}

struct diff_builder {
	struct arena *lasting, *scratch;
	const struct printed_list *before, *after;
	bool show_secrets;
	struct secret_values *credentials; /* NULL until something is masked */
	struct resource_diffs diffs;
};

/* Both builds count: a password that moves into a Secret is on a removed line of another kind. */
static const struct secret_values *credentials_of(struct diff_builder *builder)
{
	if (builder->credentials)
		return builder->credentials;
	builder->credentials = ARENA_NEW(builder->scratch, struct secret_values);
	builder->credentials->arena = builder->scratch;
	ARRAY_EACH(printed, builder->before)
		secret_values_add_credentials(builder->credentials, printed->resource->root);
	ARRAY_EACH(printed, builder->after)
		secret_values_add_credentials(builder->credentials, printed->resource->root);
	return builder->credentials;
}

/* Returns NULL for NULL. */
static struct node *marked_tree(struct arena *arena, const struct printed *printed)
{
	if (!printed)
		return NULL;
	secret_mark_resource(arena, printed->resource);
	return printed->resource->root;
}

/* The name is read again, since a replacement may have copied a secret into it. */
static void reprint(struct arena *arena, struct printed *printed)
{
	struct diag ignored = {.arena = arena}; /* it printed before, so this cannot fail */

	if (!printed)
		return;

	struct resource *resource = printed->resource;

	print(arena, &ignored, printed);
	resource->id.name = node_value(metadata_get(resource->root, STR("name")));
	resource->id.namespace = node_value(metadata_get(resource->root, STR("namespace")));
}

static void mask(struct diff_builder *builder, struct printed *earlier, struct printed *later)
{
	struct arena *arena = builder->scratch;
	const struct secret_values *credentials = credentials_of(builder);

	if (secret_mask_versions(arena, credentials, marked_tree(arena, earlier),
				 marked_tree(arena, later))) {
		reprint(arena, earlier);
		reprint(arena, later);
	}
}

/* `named` is the resource in the later build, or in the earlier one if it was removed. */
static void add_diff(struct diff_builder *builder, enum resource_change change,
		     struct printed *named)
{
	struct arena *arena = builder->lasting;
	const struct resource_id *id = &named->resource->id;
	struct printed *earlier = change == RESOURCE_REMOVED ? named : named->counterpart;
	struct printed *later = change == RESOURCE_REMOVED ? NULL : named;

	if (!builder->show_secrets)
		mask(builder, earlier, later);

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

	ARRAY_PUSH(arena, &builder->diffs, diff);
}

/* Call this before the looser pairings, since a new hash or version may move a resource. */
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
	struct diff_builder builder = {lasting, scratch, before, after, show_secrets};

	pair_up(scratch, before, after, SAME_ID);
	builder.diffs.reordered = is_reordered(after);
	pair_up(scratch, before, after, ANY_VERSION);
	pair_up(scratch, before, after, ANY_HASH);
	ARRAY_EACH(later, after) {
		if (!later->counterpart)
			add_diff(&builder, RESOURCE_ADDED, later);
		else if (!str_eq(later->text, later->counterpart->text))
			add_diff(&builder, RESOURCE_CHANGED, later);
	}
	ARRAY_EACH(earlier, before)
		if (!earlier->counterpart)
			add_diff(&builder, RESOURCE_REMOVED, earlier);
	return builder.diffs;
}
