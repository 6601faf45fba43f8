/*
 * `patches`, `patchesStrategicMerge` and `patchesJson6902`: reading a patch and finding its
 * targets. Upstream: api/internal/builtins/Patch*Transformer.go.
 */
#include "base/core/ascii.h"
#include "kube/resource/build_state.h"
#include "kube/resource/match.h"
#include "kube/resource/metadata.h"
#include "kube/resource/read.h"
#include "kustomize/load/parse_cache.h"
#include "kustomize/patch/merge.h"
#include "kustomize/transform/patch_apply.h"
#include "kustomize/transform/unmatched.h"

static bool is_word(struct str text)
{
	for (size_t i = 0; i < text.len; i++)
		if (!ascii_is_letter(text.ptr[i]))
			return false;
	return text.len > 0;
}

static bool is_for_secret(struct transform *transform, const struct selector *target)
{
	struct diag ignored = diag_tentative(transform->step->diag);
	struct step step = *transform->step;
	struct resource_list targets;
	struct str kind = target->kind.text;

	if (str_contains(kind, STR("Secret")))
		return true;
	/* A kind that is not a pattern cannot match a Secret, so there is no need to search. */
	if (is_word(kind))
		return false;
	step.diag = &ignored;
	if (!resources_select(&step, transform->set, target, &targets))
		return true;
	ARRAY_EACH(resource, &targets)
		if (str_is((*resource)->id.gvk.kind, "Secret"))
			return true;
	return false;
}

static const struct source *patch_source(struct transform *transform,
					 const struct patch_settings *settings, struct located text)
{
	struct step *step = transform->step;
	struct located path = settings->path;

	if (!path.text.len == !text.text.len) {
		error_at(step->diag, step->pos,
			 path.text.len ? "a patch takes `path` or its text, not both"
				       : "a patch needs a `path` or its text");
		return NULL;
	}

	const struct source *source =
		path.text.len ? loader_read(transform->load, transform->loader, path)
			      : source_embedded(step->arena, text);

	if (settings->target && is_for_secret(transform, settings->target))
		return source_concealed(step->arena, source);
	return source;
}

static bool read_merge_patches(struct transform *transform, struct diag *diag,
			       const struct source *source, struct resource_list *patches)
{
	struct step step = *transform->step;
	struct yaml_documents documents = {0};
	size_t before = patches->count;

	step.diag = diag;
	if (!cached_yaml_read_resources(transform->load->parsed, step.arena, diag, NULL, source,
					&documents) ||
	    !resources_from_documents(&step, transform->set->schemas, &documents, patches)) {
		patches->count = before;
		return false;
	}
	for (size_t i = before; i < patches->count; i++)
		patches->items[i]->may_hold_directive =
			merge_find_directive(patches->items[i]->root) != NULL;
	return true;
}

static bool select_targets(struct transform *transform, const struct selector *selector,
			   struct resource_list *targets)
{
	if (!resources_select(transform->step, transform->set, selector, targets))
		return false;
	lint_selector(transform, "patch-unmatched", selector, targets->count > 0);
	return true;
}

/* A patch without a `target` goes to the one resource that has or has had the patch's id. */
static bool merge_by_id(struct transform *transform, const struct resource *patch, bool normalizes)
{
	struct step *step = transform->step;
	struct resource_id id = resource_original_id(patch);
	struct resource_list found = resource_set_find(step, transform->set, &id);

	if (found.count == 1)
		return apply_merge_patch(transform, found.items[0], patch, normalizes);
	if (!found.count && load_is_partial(transform->load))
		return true;
	error_at(step->diag, resource_pos(patch), "this patch is for %.*s, but %s",
		 STR_ARG(id_describe(step->arena, &id)),
		 found.count ? "several resources have had that name"
			     : "there is no such resource");
	if (found.count)
		diag_hint(step->diag, "give the patch a `target`, or the resource's latest name");
	else
		resource_set_suggest(step, transform->set, &id);
	return false;
}

static bool drop_deleted_and_check_ids(struct transform *transform)
{
	resource_set_drop_deleted(transform->set);
	return resource_set_check_unique(transform->step, transform->set);
}

static bool merge_into_targets(struct transform *transform, const struct resource_list *patches,
			       const struct selector *selector)
{
	struct resource_list targets;

	if (patches->count > 1) {
		error_at(transform->step->diag, node_pos(patches->items[1]->root),
			 "a patch with a `target` can hold only one document");
		return error_related(transform->step->diag, selector->pos, "the target is here");
	}
	if (!select_targets(transform, selector, &targets))
		return false;
	ARRAY_EACH(target, &targets)
		if (!apply_merge_patch(transform, *target, patches->items[0], true))
			return false;
	return drop_deleted_and_check_ids(transform);
}

static bool run_merge_patches(struct transform *transform, const struct resource_list *patches,
			      const struct patch_settings *settings)
{
	const struct patch_options *options = settings->options;

	ARRAY_EACH(patch, patches) {
		if (options && options->allow_name_change)
			(*patch)->state.flags |= RESOURCE_ALLOWS_NAME_CHANGE;
		if (options && options->allow_kind_change)
			(*patch)->state.flags |= RESOURCE_ALLOWS_KIND_CHANGE;
		if (!build_state_is_empty(&(*patch)->state) &&
		    !metadata_rebuild(transform->step, (*patch)->root, ANNOTATIONS))
			return false;
	}
	if (settings->target && patches->count)
		return merge_into_targets(transform, patches, settings->target);
	ARRAY_EACH(patch, patches)
		if (!merge_by_id(transform, *patch, false))
			return false;
	return true;
}

static bool run_json_patch(struct transform *transform, const struct json_patch *patch,
			   const struct patch_settings *settings, bool pushes_history)
{
	struct step *step = transform->step;
	struct resource_list targets;

	if (!settings->target) {
		error_at(step->diag, settings->pos, "the JSON patch%s%.*s needs a `target`",
			 settings->path.text.len ? " in " : "", STR_ARG(settings->path.text));
		return error_hint(step->diag, "add `target: {kind: KIND, name: NAME}` beside it");
	}
	return select_targets(transform, settings->target, &targets) &&
	       apply_json_patch(transform, targets, patch, pushes_history);
}

/* Whether the text starts with a list. The answer only decides which kind of patch to try first. */
static bool looks_like_list(struct str text)
{
	struct str line;

	for (text = str_trim_start(text);
	     str_starts_with(text, STR("#")) || str_starts_with(text, STR("---"));
	     text = str_trim_start(text))
		str_cut(text, '\n', &line, &text);
	return str_starts_with(text, STR("[")) || str_starts_with(text, STR("-"));
}

bool transform_patch(struct transform *transform, const struct patch_settings *settings)
{
	struct step *step = transform->step;
	struct located text = {str_trim(settings->patch.text), settings->patch.pos};
	const struct source *source = patch_source(transform, settings, text);

	if (!source)
		return false;

	struct diag as_merge = diag_tentative(step->diag), as_json = diag_tentative(step->diag);
	struct resource_list merge_patches = {0};
	struct json_patch json = {0};
	bool is_list = looks_like_list(source->text);
	bool is_json = is_list && cached_json_patch_read(transform->load->parsed, step->arena,
							 &as_json, source, &json);

	if ((!is_json || node_is_empty(json.operations)) &&
	    read_merge_patches(transform, &as_merge, source, &merge_patches)) {
		diag_take(step->diag, &as_merge);
		return run_merge_patches(transform, &merge_patches, settings);
	}
	if (!is_list)
		is_json = cached_json_patch_read(transform->load->parsed, step->arena, &as_json,
						 source, &json);
	diag_take(step->diag, is_json || is_list ? &as_json : &as_merge);
	return is_json && (!json.operations || run_json_patch(transform, &json, settings, true));
}

bool transform_json6902(struct transform *transform, const struct patch_settings *settings)
{
	if (loader_leave_out_file(transform->load, settings->path.text))
		return true;

	struct step *step = transform->step;
	const struct source *source = patch_source(transform, settings, settings->patch);
	struct json_patch patch = {0};

	if (!source || !cached_json_patch_read(transform->load->parsed, step->arena, step->diag,
					       source, &patch))
		return false;
	if (node_is_empty(patch.operations))
		return error_at(step->diag, settings->pos, "this JSON patch has no operations");
	if (settings->target && !settings->target->name.text.len) {
		error_at(step->diag, settings->target->pos, "this target needs a `name`");
		return error_hint(step->diag, "under `patches` a target may leave the name out");
	}
	return run_json_patch(transform, &patch, settings, false);
}

/* An entry that cannot be parsed as patches is a path, unless it has several lines. */
static bool read_merge_entry(struct transform *transform, struct located entry,
			     struct resource_list *patches)
{
	struct step *step = transform->step;
	struct diag tentative = diag_tentative(step->diag);
	bool ok = read_merge_patches(transform, &tentative, source_embedded(step->arena, entry),
				     patches);

	if (ok || str_has_char(entry.text, '\n')) {
		diag_take(step->diag, &tentative);
		return ok;
	}

	const struct source *file = loader_read(transform->load, transform->loader, entry);

	return file && read_merge_patches(transform, step->diag, file, patches);
}

bool transform_strategic_merge(struct transform *transform, const struct located_list *paths,
			       struct located patches)
{
	struct step *step = transform->step;
	struct resource_list loaded = {0};

	ARRAY_EACH(entry, paths)
		if (!read_merge_entry(transform, *entry, &loaded))
			return false;
	if (patches.text.len && !read_merge_patches(transform, step->diag,
						    source_embedded(step->arena, patches), &loaded))
		return false;
	if (!loaded.count && !load_is_partial(transform->load))
		return error_at(step->diag, step->pos, "these merge patches are all empty");
	ARRAY_EACH(patch, &loaded) {
		if (transform->split_step)
			transform->split_step(transform->split_context, node_pos((*patch)->root));
		if (!merge_by_id(transform, *patch, true) || !drop_deleted_and_check_ids(transform))
			return false;
	}
	return true;
}
