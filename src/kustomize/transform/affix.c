/* namePrefix and nameSuffix. Upstream: api/internal/builtins/PrefixTransformer.go. */
#include "kube/resource/spec_walk.h"
#include "kustomize/transform/transform.h"

struct addition {
	enum affix side;
	struct located affix;
};

static bool add_affix(struct spec_walk *walk, struct node *field)
{
	const struct addition *addition = walk->context;
	struct str old = node_text(field), affix = addition->affix.text;
	struct str text = addition->side == AFFIX_PREFIX
				  ? str_concat(walk->step->arena, affix, old)
				  : str_concat(walk->step->arena, old, affix);

	/* Keep the old position: errors about a resource point at its name, in its own file. */
	return node_set_scalar(walk->step, field, (struct located){text, node_pos(field)}, TAG_NONE,
			       walk->spec->path);
}

/* Other objects and the API server know these kinds by their exact names. */
static bool keeps_its_name(const struct gvk *type)
{
	return str_is(type->kind, "CustomResourceDefinition") || str_is(type->kind, "Namespace") ||
	       (str_is(type->kind, "APIService") && str_is(type->group, "apiregistration.k8s.io"));
}

static bool record_renaming(struct step *step, struct resource *resource,
			    const struct addition *addition)
{
	const struct name_chain **chain = addition->side == AFFIX_PREFIX
						  ? &resource->state.prefixes
						  : &resource->state.suffixes;
	struct str rest = addition->affix.text, piece;

	if (!addition->affix.text.len)
		return true;
	/* Upstream keeps the chain joined by commas, so an affix with one counts as two. */
	for (bool more = true; more;) {
		more = str_cut(rest, ',', &piece, &rest);
		*chain = name_chain_push(step->arena, *chain, piece);
	}
	return resource_push_history(step, resource);
}

bool transform_affix(struct transform *transform, enum affix side, struct located affix,
		     const struct field_specs *specs)
{
	struct step *step = transform->step;
	struct addition addition = {side, affix};
	struct spec_walk walk = {.step = step,
				 .visit = add_affix,
				 .context = &addition,
				 .creates = true,
				 .create_kind = NODE_SCALAR,
				 .create_tag = TAG_STR};

	ARRAY_EACH(each, transform->set) {
		struct resource *resource = *each;
		struct gvk original = resource_original_id(resource).gvk;

		if (keeps_its_name(&original))
			continue;
		ARRAY_EACH(spec, specs) {
			if (!gvk_matches(&original, &spec->gvk))
				continue;
			if (str_is(spec->path, "metadata/name") &&
			    !record_renaming(step, resource, &addition))
				return false;
			if (gvk_matches(&resource->id.gvk, &spec->gvk) &&
			    !spec_walk_path(&walk, resource, spec))
				return false;
			resource_set_update(step, transform->set, resource);
		}
	}
	return true;
}
