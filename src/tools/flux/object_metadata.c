/* Upstream: SetCommonMetadata in ssa/utils/meta.go of fluxcd/pkg. */
#include "tools/flux/object_metadata.h"

#include "kube/resource/metadata.h"
#include "tools/flux/flux_kustomization.h"
#include "tools/flux/objects.h"

static struct node *make_quoted(struct step *step, struct located value)
{
	struct node *node = node_make_scalar(step, value, TAG_STR);

	node->style = STYLE_DOUBLE;
	return node;
}

/* The old value is unlinked and not overwritten, since a selector may share it. */
static void put_all(struct step *step, struct node *map, const struct pairs *pairs)
{
	ARRAY_EACH(pair, pairs) {
		struct field *field = node_find(map, pair->key.text);
		struct node *value = make_quoted(step, pair->value);

		if (field)
			field->value = value;
		else
			node_add_field(step->arena, map, make_quoted(step, pair->key), value);
	}
}

/* Returns what keeps Kubernetes from reading `map` as a map of strings, or NULL. */
static const struct node *find_non_string(struct arena *arena, const struct node *map)
{
	FIELD_EACH(field, map) {
		enum node_tag tag = printed_tag(arena, field->value);

		if (tag != TAG_STR && tag != TAG_NULL)
			return field->value;
	}
	return node_is_map(map) || node_is_null(map) ? NULL : map;
}

static void report_lost(struct step *step, struct str field, const struct node *culprit)
{
	finding_at(step->diag, "wrong-type", node_pos(culprit),
		   "this is %s and not a string, so Flux drops all the %.*s of its resource",
		   node_kind_name(culprit), STR_ARG(field));
	diag_hint(step->diag, node_is_substituted(culprit)
				      ? "put quotes inside the variable's value or default"
				      : "put it in quotes");
}

/* Flux reads the LABELS or ANNOTATIONS as strings, adds `pairs`, and writes back any result. */
static bool merge(struct step *step, const struct resource *resource, struct str field,
		  const struct pairs *pairs)
{
	struct node *map = metadata_get(resource->root, field);
	const struct node *culprit = find_non_string(step->arena, map);

	if (!pairs->count && (culprit || !node_is_map(map)))
		return true;
	if (culprit && step->lints)
		report_lost(step, field, culprit);
	if (culprit || !node_is_map(map)) {
		struct node *metadata = metadata_ensure(step, resource->root);

		if (!metadata)
			return false;
		node_remove_field(step, metadata, field);
		map = node_ensure_field(step, metadata, field, NODE_MAP);
	}
	FIELD_EACH(entry, map)
		if (printed_tag(step->arena, entry->value) == TAG_NULL)
			entry->value = make_quoted(
				step, (struct located){STR(""), node_pos(entry->value)});
	put_all(step, map, pairs);
	return true;
}

static struct pairs owner_labels(struct arena *arena, const struct flux_kustomization *object)
{
	struct pairs pairs = {0};

	ARRAY_PUSH(arena, &pairs,
		   (struct pair){{STR("kustomize.toolkit.fluxcd.io/name")}, object->name});
	ARRAY_PUSH(
		arena, &pairs,
		(struct pair){{STR("kustomize.toolkit.fluxcd.io/namespace")}, object->namespace});
	return pairs;
}

bool flux_label_as_cli(const void *object, struct step *step, struct resource_set *set)
{
	struct pairs labels = owner_labels(step->arena, object);

	ARRAY_EACH(resource, set) {
		struct node *metadata = metadata_ensure(step, (*resource)->root);

		if (!metadata || !metadata_rebuild(step, (*resource)->root, LABELS))
			return false;
		put_all(step, node_ensure_field(step, metadata, LABELS, NODE_MAP), &labels);
	}
	return true;
}

bool flux_label_as_controller(const void *object, struct step *step, struct resource_set *set)
{
	struct pairs labels = owner_labels(step->arena, object);

	ARRAY_EACH(resource, set)
		if (!merge(step, *resource, LABELS, &labels))
			return false;
	return true;
}

bool flux_add_common_metadata(const void *common, struct step *step, struct resource_set *set)
{
	const struct flux_common_metadata *metadata = common;

	ARRAY_EACH(resource, set)
		if (!merge(step, *resource, LABELS, &metadata->labels) ||
		    !merge(step, *resource, ANNOTATIONS, &metadata->annotations))
			return false;
	return true;
}
