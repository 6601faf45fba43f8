/* Runs the built-in transformer that an entry of `transformers` or `validators` configures. */
#include "kustomize/transform/transform.h"

static bool affix_with_specs(struct transform *transform, enum affix side, struct located affix,
			     const struct builtin *builtin)
{
	if (!builtin->field_specs.items)
		return error_at(transform->step->diag, builtin->pos, "a %.*s needs `fieldSpecs`",
				STR_ARG(builtin_kind_name(builtin->kind)));
	return transform_affix(transform, side, affix, &builtin->field_specs);
}

bool transform_builtin(struct transform *transform, const struct builtin *builtin)
{
	const struct field_specs *specs = &builtin->field_specs;

	switch (builtin->kind) {
	case BUILTIN_ANNOTATIONS:
	case BUILTIN_LABELS:
		return transform_pairs(transform, &builtin->pairs, specs);
	case BUILTIN_HASH:
		return transform_hash(transform);
	case BUILTIN_IMAGE:
		return image_index_update(transform, specs) &&
		       transform_image(transform, &builtin->image);
	case BUILTIN_NAMESPACE:
		return transform_namespace(transform, &builtin->namespace, specs);
	case BUILTIN_PATCH:
		return transform_patch(transform, &builtin->patch);
	case BUILTIN_PATCH_JSON6902:
		return transform_json6902(transform, &builtin->patch);
	case BUILTIN_PATCH_STRATEGIC_MERGE:
		return transform_strategic_merge(transform, &builtin->strategic_merge.paths,
						 builtin->strategic_merge.patches);
	case BUILTIN_PREFIX:
		return affix_with_specs(transform, AFFIX_PREFIX, builtin->affix.prefix, builtin);
	case BUILTIN_SUFFIX:
		return affix_with_specs(transform, AFFIX_SUFFIX, builtin->affix.suffix, builtin);
	case BUILTIN_PREFIX_SUFFIX:
		return affix_with_specs(transform, AFFIX_PREFIX, builtin->affix.prefix, builtin) &&
		       affix_with_specs(transform, AFFIX_SUFFIX, builtin->affix.suffix, builtin);
	case BUILTIN_REPLACEMENT:
		return transform_replacements(transform, &builtin->replacements, false);
	case BUILTIN_REPLICAS:
		return transform_replicas(transform, &builtin->replicas, specs);
	case BUILTIN_VALUE_ADD:
		return transform_value_add(transform, builtin);
	default:
		error_at(transform->step->diag, builtin->pos, "a %.*s is not a transformer",
			 STR_ARG(builtin_kind_name(builtin->kind)));
		return error_hint(transform->step->diag, "list it under `generators`");
	}
}
