/* The `replicas` transformer. Upstream: api/internal/builtins/ReplicaCountTransformer.go. */
#include "kube/resource/spec_walk.h"
#include "kustomize/transform/transform.h"

static bool set_count(struct spec_walk *walk, struct node *field)
{
	return node_set_scalar(walk->step, field, *(struct located *)walk->context, TAG_INT,
			       walk->spec->path);
}

static bool has_had_id(const struct resource *resource, struct str name, const struct gvk *type)
{
	for (const struct history *entry = resource->state.history; entry; entry = entry->older) {
		struct gvk past = resource_past_id(resource, entry).gvk;

		if (str_eq(entry->name, name) && gvk_matches(&past, type))
			return true;
	}
	return str_eq(resource->id.name, name) && gvk_matches(&resource->id.gvk, type);
}

static bool refuse_unmatched(struct transform *transform, const struct replica_settings *settings,
			     const struct field_specs *specs)
{
	struct step *step = transform->step;
	struct str_list kinds = {0};

	ARRAY_EACH(spec, specs)
		ARRAY_PUSH(step->arena, &kinds, str_or(spec->gvk.kind, STR("resource")));
	error_at(step->diag, settings->name.pos.source ? settings->name.pos : settings->pos,
		 "cannot set replicas: no %.*s is named `%.*s`",
		 STR_ARG(str_join(step->arena, &kinds, STR(" or "))), STR_ARG(settings->name.text));
	resource_set_suggest(step, transform->set,
			     &(struct resource_id){.name = settings->name.text});
	return false;
}

bool transform_replicas(struct transform *transform, const struct replica_settings *settings,
			const struct field_specs *specs)
{
	struct step *step = transform->step;
	struct located count = {str_format(step->arena, "%lld", (long long)settings->count),
				settings->pos};
	struct resource_list named = resource_set_named(step, transform->set, settings->name.text);
	struct spec_walk walk = {.step = step,
				 .visit = set_count,
				 .context = &count,
				 .creates = true,
				 .create_kind = NODE_SCALAR,
				 .create_tag = TAG_INT};
	bool found = false;

	ARRAY_EACH(spec, specs) {
		ARRAY_EACH(resource, &named) {
			if (!has_had_id(*resource, settings->name.text, &spec->gvk))
				continue;
			found = true;
			if (gvk_matches(&(*resource)->id.gvk, &spec->gvk) &&
			    !spec_walk_path(&walk, *resource, spec))
				return false;
			resource_set_update(step, transform->set, *resource);
		}
	}
	return found || load_is_partial(transform->load) ||
	       refuse_unmatched(transform, settings, specs);
}
