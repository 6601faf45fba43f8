/* The transformers of one kustomization, in order. Upstream: kusttarget_configplugin.go. */
#include "kube/resource/spec_tables.h"
#include "kustomize/render/target.h"

/* The built-in transformer that is running. */
struct stage {
	struct target *target;
	const struct kustomization *kustomization;
	const struct spec_tables *tables;
	enum builtin_kind kind;
	struct step step;
	struct transform transform;
};

static struct transform *begin(struct stage *stage, enum builtin_kind kind, const char *field,
			       struct pos pos)
{
	stage->kind = kind;
	stage->step = target_begin_step(stage->target, str_from(field), pos);
	stage->step.keeps_hash_layout = builtin_keeps_hash_layout(kind);
	return &stage->transform;
}

static bool end_step(struct target *target, struct step *step, const struct origin *origin,
		     struct resource_set *set)
{
	resource_set_drop_deleted(set);
	if (origin) {
		/* Logging rebuilds the annotations, so image fields there must be found again. */
		set->images = NULL;
		if (!origin_log_transformer(step, set, origin))
			return false;
	}
	target_end_step(target, step, set);
	return true;
}

static bool end(struct stage *stage)
{
	return end_step(stage->target, &stage->step,
			target_origin_of_builtin(stage->target, stage->kind), stage->transform.set);
}

static void split_merge_step(void *context, struct pos pos)
{
	struct stage *stage = context;

	target_end_step(stage->target, &stage->step, stage->transform.set);
	begin(stage, BUILTIN_PATCH_STRATEGIC_MERGE, "patchesStrategicMerge", pos);
}

static bool run_patches(struct stage *stage)
{
	const struct located_list *merges = &stage->kustomization->patches_strategic_merge;

	if (merges->count &&
	    !(transform_strategic_merge(begin(stage, BUILTIN_PATCH_STRATEGIC_MERGE,
					      "patchesStrategicMerge", merges->items[0].pos),
					merges, (struct located){0}) &&
	      end(stage)))
		return false;
	ARRAY_EACH(patch, &stage->kustomization->patches)
		if (!transform_patch(begin(stage, BUILTIN_PATCH, "patches", patch->pos), patch) ||
		    !end(stage))
			return false;
	return true;
}

static bool run_namespace(struct stage *stage)
{
	struct namespace_settings settings = {.namespace = stage->kustomization->namespace};

	return !settings.namespace.text.len ||
	       (transform_namespace(
			begin(stage, BUILTIN_NAMESPACE, "namespace", settings.namespace.pos),
			&settings, &stage->tables->specs[SPECS_NAMESPACE]) &&
		end(stage));
}

static bool run_affixes(struct stage *stage)
{
	struct located prefix = stage->kustomization->name_prefix;
	struct located suffix = stage->kustomization->name_suffix;

	if (prefix.text.len &&
	    !(transform_affix(begin(stage, BUILTIN_PREFIX, "namePrefix", prefix.pos), AFFIX_PREFIX,
			      prefix, &stage->tables->specs[SPECS_NAME_PREFIX]) &&
	      end(stage)))
		return false;
	return !suffix.text.len ||
	       (transform_affix(begin(stage, BUILTIN_SUFFIX, "nameSuffix", suffix.pos),
				AFFIX_SUFFIX, suffix, &stage->tables->specs[SPECS_NAME_SUFFIX]) &&
		end(stage));
}

static bool specs_of_label(struct stage *stage, const struct label_settings *label,
			   struct field_specs *specs)
{
	static const struct field_spec own_labels = {.path = STR_INIT("metadata/labels"),
						     .create = true};
	const struct field_specs *tables = stage->tables->specs;
	const struct field_specs *included =
		&tables[label->include_selectors ? SPECS_COMMON_LABELS : SPECS_TEMPLATE_LABELS];
	bool includes = label->include_selectors || label->include_templates;
	struct arena *arena = stage->target->load.arena;
	struct diag *diag = stage->target->load.diag;

	if (includes && !label->fields.count && stage->tables == &default_spec_tables) {
		*specs = *included;
		return true;
	}
	*specs = (struct field_specs){label->fields.items, label->fields.count, 0};
	return field_specs_merge(arena, diag, specs, &tables[SPECS_LABELS]) &&
	       (!includes || field_specs_merge(arena, diag, specs, included)) &&
	       (label->include_selectors || field_specs_merge_one(arena, diag, specs, &own_labels));
}

static bool run_pairs(struct stage *stage, const char *field, const struct pairs *pairs,
		      enum spec_table table)
{
	enum builtin_kind kind =
		table == SPECS_COMMON_LABELS ? BUILTIN_LABELS : BUILTIN_ANNOTATIONS;
	struct pos pos = pairs->count ? pairs->items[0].key.pos : NO_POS;

	return transform_pairs(begin(stage, kind, field, pos), pairs,
			       &stage->tables->specs[table]) &&
	       end(stage);
}

static bool run_labels_and_annotations(struct stage *stage)
{
	const struct kustomization *kustomization = stage->kustomization;

	ARRAY_EACH(label, &kustomization->labels) {
		struct field_specs specs;

		if (!specs_of_label(stage, label, &specs) ||
		    !transform_pairs(begin(stage, BUILTIN_LABELS, "labels", label->pos),
				     &label->pairs, &specs) ||
		    !end(stage))
			return false;
	}
	/* After any `labels`, upstream runs even empty `commonLabels`, and its log shows that. */
	if ((kustomization->labels.count || kustomization->common_labels.count) &&
	    !run_pairs(stage, "commonLabels", &kustomization->common_labels, SPECS_COMMON_LABELS))
		return false;
	return !kustomization->common_annotations.count ||
	       run_pairs(stage, "commonAnnotations", &kustomization->common_annotations,
			 SPECS_COMMON_ANNOTATIONS);
}

static bool run_json_patches(struct stage *stage)
{
	ARRAY_EACH(patch, &stage->kustomization->patches_json6902)
		if (!transform_json6902(
			    begin(stage, BUILTIN_PATCH_JSON6902, "patchesJson6902", patch->pos),
			    patch) ||
		    !end(stage))
			return false;
	return true;
}

static bool run_replicas(struct stage *stage)
{
	ARRAY_EACH(entry, &stage->kustomization->replicas)
		if (!transform_replicas(begin(stage, BUILTIN_REPLICAS, "replicas", entry->pos),
					entry, &stage->tables->specs[SPECS_REPLICAS]) ||
		    !end(stage))
			return false;
	return true;
}

static bool run_images(struct stage *stage)
{
	ARRAY_EACH(image, &stage->kustomization->images) {
		struct transform *transform = begin(stage, BUILTIN_IMAGE, "images", image->pos);
		bool is_first = image == stage->kustomization->images.items;

		if ((is_first || !transform->set->images) &&
		    !image_index_update(transform, &stage->tables->specs[SPECS_IMAGES]))
			return false;
		if (!transform_image(transform, image) || !end(stage))
			return false;
	}
	return true;
}

static bool run_replacements(struct stage *stage)
{
	const struct replacements *all = &stage->kustomization->replacements;

	/* An observer sees a step for each entry, but the transformer log has one for all. */
	ARRAY_EACH(entry, all) {
		if (!transform_replacements(
			    begin(stage, BUILTIN_REPLACEMENT, "replacements", entry->pos),
			    &(struct replacements){entry, 1, 0}, true))
			return false;
		if (entry + 1 < all->items + all->count)
			target_end_step(stage->target, &stage->step, stage->transform.set);
	}
	return !all->count || end(stage);
}

bool run_plugin_transformer(struct target *target, const struct plugin *plugin,
			    struct resource_set *set)
{
	const struct resource *config = plugin->config;
	struct step step = target_begin_step(target, config->id.gvk.kind, node_pos(config->root));
	struct transform transform = target_transform(target, &step, set);
	bool ok;

	if (plugin->builtin) {
		step.keeps_hash_layout = builtin_keeps_hash_layout(plugin->builtin->kind);
		ok = transform_builtin(&transform, plugin->builtin);
	} else {
		struct plugin_call call = target_plugin_call(target, &step, set->schemas);

		ok = plugin_transform(&call, config, set);
		if (ok)
			target_bring_in(target, plugin->entry, set->items, set->count);
	}
	return ok && end_step(target, &step, plugin->origin, set);
}

bool run_transformers(struct target *target, struct accumulator *accumulator)
{
	struct resource_set *set = &accumulator->resources;
	struct stage stage = {target, target->kustomization, accumulator->tables};
	struct plugins plugins = {0};

	stage.transform = target_transform(target, &stage.step, set);
	if (target->build->request->observer) {
		stage.transform.split_step = split_merge_step;
		stage.transform.split_context = &stage;
	}
	if (!plugins_load(target, &target->kustomization->transformers, set, &plugins) ||
	    !run_patches(&stage) || !run_namespace(&stage) || !run_affixes(&stage) ||
	    !run_labels_and_annotations(&stage) || !run_json_patches(&stage) ||
	    !run_replicas(&stage) || !run_images(&stage) || !run_replacements(&stage))
		return false;
	ARRAY_EACH(plugin, &plugins)
		if (!plugins_leave_out(target, plugin) &&
		    !run_plugin_transformer(target, plugin, set))
			return false;
	return true;
}
