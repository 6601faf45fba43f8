/*
 * Tells a list that is replaced by mistake from one that is replaced on purpose. A patch that was
 * written for a merge names an item and gives only a part of it, or adds to a pod spec.
 */
#include "base/core/map.h"
#include "base/core/memory.h"
#include "kube/schema/describe.h"
#include "kustomize/patch/merge_walk.h"

static const struct str pod_spec_lists[] = {
	STR_INIT("containers"), STR_INIT("initContainers"), STR_INIT("env"),
	STR_INIT("volumes"),	STR_INIT("volumeMounts"),
};

static bool is_pod_spec_list(struct str name)
{
	for (size_t i = 0; i < COUNT_OF(pod_spec_lists); i++)
		if (str_eq(name, pod_spec_lists[i]))
			return true;
	return false;
}

/* Returns the field that tells items apart: `name`, or else the first one. "" if there is none. */
static struct str identifying_key(const struct node *item)
{
	if (!node_is_map(item) || !item->len)
		return STR("");

	struct str key = node_get(item, STR("name")) ? STR("name") : field_name(&item->fields[0]);

	/* `type` says what sort of item this is, and not which item. */
	return str_is(key, "type") ? STR("") : key;
}

static bool seems_partial(struct arena *arena, struct str name, const struct node *old,
			  const struct node *patch);

/* Whether the patch gives only a part of an item or, if `must_keep_items`, leaves one out. */
static bool loses_by_key(struct arena *arena, struct str key, bool must_keep_items,
			 const struct node *old, const struct node *patch)
{
	struct map given = {0};

	ITEM_EACH(item, patch)
		map_put(arena, &given, node_text(node_get(*item, key)), *item);
	ITEM_EACH(item, old) {
		struct str identity = node_text(node_get(*item, key));
		const struct node *replacement = identity.len ? map_get(&given, identity) : NULL;

		if (replacement ? seems_partial(arena, STR(""), *item, replacement)
				: must_keep_items)
			return true;
	}
	return false;
}

static bool list_seems_partial(struct arena *arena, struct str name, const struct node *old,
			       const struct node *patch)
{
	struct str key = patch->len ? identifying_key(patch->items[0]) : STR("");

	return key.len && loses_by_key(arena, key, is_pod_spec_list(name), old, patch);
}

static bool seems_partial(struct arena *arena, struct str name, const struct node *old,
			  const struct node *patch)
{
	FIELD_EACH(field, old) {
		const struct node *given = node_get(patch, field_name(field));

		if (!given || seems_partial(arena, field_name(field), field->value, given))
			return true;
	}
	return node_is_list(old) && node_is_list(patch) &&
	       list_seems_partial(arena, name, old, patch);
}

static bool is_replaced_by_mistake(struct arena *arena, const struct merge_pair *pair,
				   const struct schema *schema)
{
	switch (schema_replace_reason(schema)) {
	case REPLACED_UNSPECIFIED:
		return seems_partial(arena, pair->name, pair->target, pair->patch);
	case REPLACED_DESPITE_KEYS:
		return loses_by_key(arena, schema_describe(schema).list_keys->items[0], true,
				    pair->target, pair->patch);
	case REPLACED_ATOMIC:
		/* Some CRDs call these atomic, but a Deployment has taught everyone that they
		 * merge. */
		return is_pod_spec_list(pair->name) &&
		       seems_partial(arena, pair->name, pair->target, pair->patch);
	default:
		return false;
	}
}

static const char *hint_for(const struct merge_pair *pair, const struct schema *schema)
{
	if (schema)
		return "its schema gives no merge strategy; use a CRD that has list keys, as from "
		       "`kustc openapi fetch --crds`, or else a JSON patch";
	while (pair->parent)
		pair = pair->parent;
	if (pair->schema)
		return "the schema of this kind does not describe the list; add one that does, "
		       "under `openapi: {path: ...}` or with --openapi";
	return "name the CRD under `openapi: {path: ...}` or with --openapi";
}

void merge_lint_replaced_list(struct merge *merge, const struct merge_pair *pair,
			      const struct schema *schema)
{
	struct diag *diag = merge->step->diag;

	/* Under `$patch: replace`, the patch is its own target. An empty list clears on purpose. */
	if (pair->patch == pair->target || !list_length(pair->patch) ||
	    !is_replaced_by_mistake(merge->step->arena, pair, schema))
		return;
	diag_add(diag, SEVERITY_LINT, "list-replaced", node_pos(pair->patch),
		 "this replaces all of `%.*s`, because no schema says how to merge that list",
		 STR_ARG(pair->name));
	diag_hint(diag, "%s", hint_for(pair, schema));
}
