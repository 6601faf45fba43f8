/*
 * The steps that run once, on the resources of the whole root.
 * Upstream: makeCustomizedResMap in kusttarget.go, and api/krusty/kustomizer.go.
 */
#include "kube/resource/build_state.h"
#include "kube/resource/metadata.h"
#include "kube/resource/order.h"
#include "kube/resource/read.h"
#include "kustomize/patch/merge.h"
#include "kustomize/render/target.h"

static bool asks_for(const struct kustomization *kustomization, const char *metadata)
{
	ARRAY_EACH(entry, &kustomization->build_metadata)
		if (str_is(entry->text, metadata))
			return true;
	return false;
}

static bool resolve_names(struct target *target, struct accumulator *accumulator)
{
	const struct spec_tables *tables = accumulator->tables;
	struct resource_set *set = &accumulator->resources;
	struct step step = target_begin_step(target, STR("name hash"), NO_POS);
	struct transform transform = target_transform(target, &step, set);

	if (!transform_hash(&transform))
		return false;
	target_end_step(target, &step, set);
	step = target_begin_step(target, STR("name references"), NO_POS);
	if (!transform_references(&transform, &tables->references))
		return false;
	target_end_step(target, &step, set);
	step = target_begin_step(target, STR("vars"), NO_POS);
	if (!transform_vars(&transform, &accumulator->vars, &tables->specs[SPECS_VAR_REFERENCE]))
		return false;
	target_end_step(target, &step, set);
	return true;
}

static bool is_local(const struct resource *resource)
{
	const struct node *mark =
		annotation_get(resource->root, STR("config.kubernetes.io/local-config"));

	return mark && !str_is(node_value(mark), "false");
}

/* Upstream keeps resources by id, so a local one stays if one that is not local has its id. */
static bool drop_local_config(struct step *step, struct resource_set *set, bool sorts)
{
	bool kept_duplicate = false;

	ARRAY_EACH(resource, set) {
		if (!resource_validate(step->diag, (*resource)->root))
			return false;
		if (!is_local(*resource))
			continue;

		const struct resource *same_id =
			set->may_repeat_id ? resource_set_find_same_id(step, set, *resource) : NULL;

		if (same_id && !is_local(same_id) &&
		    str_eq(same_id->id.namespace, (*resource)->id.namespace)) {
			kept_duplicate = true;
		} else {
			(*resource)->root = NULL;
			resource_set_update(step, set, *resource);
		}
	}
	resource_set_drop_deleted(set);
	return (kept_duplicate && !sorts) || resource_set_check_unique(step, set);
}

static bool keeps_order(const struct target *target)
{
	const struct sort_options *options = target->kustomization->sort_options;
	enum reorder flag = target->build->builder->options->reorder;

	return options ? str_is(options->order.text, "fifo")
		       : flag == REORDER_NONE || flag == REORDER_ON_REQUEST;
}

static bool sort(struct target *target, struct resource_set *set)
{
	const struct sort_options *options = target->kustomization->sort_options;
	enum reorder flag = target->build->builder->options->reorder;
	struct diag *diag = target->load.diag;

	if (!options) {
		if (!keeps_order(target))
			resource_set_sort(target->load.arena, set, NULL);
		return true;
	}
	if (flag == REORDER_LEGACY || flag == REORDER_NONE)
		diag_add(diag, SEVERITY_DEPRECATION, "reorder-ignored", options->pos,
			 "`sortOptions` overrides the flag --reorder");
	if (str_is(options->order.text, "fifo"))
		return !options->legacy ||
		       error_at(diag, options->pos, "`legacySortOptions` needs `order: legacy`");
	if (!str_is(options->order.text, "legacy"))
		return error_at(diag, options->pos,
				"`sortOptions.order` must be `fifo` or `legacy`");

	struct kind_order order = {0};

	if (options->legacy)
		order = (struct kind_order){options->legacy->order_first,
					    options->legacy->order_last};
	resource_set_sort(target->load.arena, set, options->legacy ? &order : NULL);
	return true;
}

static bool add_managed_by_label(struct target *target, struct resource_set *set)
{
	struct str value =
		str_or(target->build->builder->options->managed_by, STR("kustomize-v5.8.1"));
	struct pair pair = {{STR("app.kubernetes.io/managed-by")}, {value}};
	struct field_spec spec = {.path = STR("metadata/labels"), .create = true};
	struct step step = target_begin_step(target, STR("managedByLabel"), NO_POS);
	struct transform transform = target_transform(target, &step, set);

	if (!transform_pairs(&transform, &(struct pairs){&pair, 1, 0},
			     &(struct field_specs){&spec, 1, 0}))
		return false;
	target_end_step(target, &step, set);
	return true;
}

static void warn_of_directive(struct diag *diag, const struct resource *resource)
{
	const struct node *key =
		resource->may_hold_directive ? merge_find_directive(resource->root) : NULL;

	if (!key)
		return;
	warning_at(diag, "directive-in-output", node_pos(key),
		   "`%.*s` is left in the output as data", STR_ARG(node_text(key)));
	if (str_is(node_text(key), "$patch"))
		diag_hint(diag,
			  "it works only where a schema says how to merge the list; see `openapi`");
	else
		diag_hint(diag, "kustomize does not know this directive");
}

/* Removes what only the build needed, and what `buildMetadata` did not ask for. */
static bool remove_build_annotations(struct step *step, const struct kustomization *kustomization,
				     struct resource_set *set)
{
	bool keeps_origin = asks_for(kustomization, "originAnnotations");
	bool keeps_log = asks_for(kustomization, "transformerAnnotations");

	ARRAY_EACH(resource, set) {
		struct node *root = (*resource)->root;

		warn_of_directive(step->diag, *resource);
		/* An empty `annotations` must not hide a second field of that name. */
		if (node_is_empty(metadata_get(root, ANNOTATIONS)))
			node_remove_field(step, node_get(root, STR("metadata")), ANNOTATIONS);
		if (!node_is_empty(metadata_get(root, ANNOTATIONS))) {
			if (!metadata_rebuild(step, root, ANNOTATIONS))
				return false;
			build_state_strip(step, root);
		}

		struct node *metadata = node_ensure_field(step, root, STR("metadata"), NODE_MAP);
		struct node *annotations = node_get(metadata, ANNOTATIONS);

		if (!keeps_origin)
			node_remove_field(step, annotations, ORIGIN_ANNOTATION);
		if (!keeps_log)
			node_remove_field(step, annotations, TRANSFORMATIONS_ANNOTATION);
		if (annotations && node_is_empty(annotations))
			node_remove_field(step, metadata, ANNOTATIONS);
	}
	return true;
}

bool finish_root(struct target *target, struct accumulator *accumulator)
{
	struct resource_set *set = &accumulator->resources;
	struct step step = target_quiet_step(target, NO_POS);
	bool labelled = target->build->builder->options->managed_by_label ||
			asks_for(target->kustomization, "managedByLabel");

	return resolve_names(target, accumulator) &&
	       drop_local_config(&step, set, !keeps_order(target)) && sort(target, set) &&
	       (!labelled || add_managed_by_label(target, set)) &&
	       remove_build_annotations(&step, target->kustomization, set);
}
