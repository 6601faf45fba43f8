/* The sources and targets of replacements. Upstream: api/filters/replacement/replacement.go. */
#include "kube/resource/set_search.h"
#include "kustomize/transform/replacement_fields.h"
#include "kustomize/transform/unmatched.h"

/* Scope is ignored here, so the current id of a cluster-scoped resource is in `default`. */
static bool id_is_source(const struct resource_id *id, const struct replacement_source *source)
{
	struct gvk type = {source->group.text, source->version.text, source->kind.text};

	return gvk_matches(&id->gvk, &type) &&
	       (!source->name.text.len || str_eq(id->name, source->name.text)) &&
	       (!source->namespace.text.len ||
		str_eq(namespace_or_default(id->namespace), source->namespace.text));
}

static bool is_source(const struct resource *resource, const struct replacement_source *source)
{
	for (const struct history *entry = resource->state.history; entry; entry = entry->older) {
		struct resource_id past = resource_past_id(resource, entry);

		if (id_is_source(&past, source))
			return true;
	}
	return id_is_source(&resource->id, source);
}

/* Sets `*result` to the one resource that matches. Only in a partial build can that be NULL. */
static bool find_source(struct transform *transform, const struct replacement_source *source,
			struct resource **result)
{
	struct step *step = transform->step;
	struct resource_set *set = transform->set;
	struct resource_list candidates = source->name.text.len
						  ? resource_set_named(step, set, source->name.text)
						  : resource_set_all(set);
	struct resource *found = NULL;

	ARRAY_EACH(resource, &candidates) {
		if (!is_source(*resource, source))
			continue;
		if (found) {
			error_at(step->diag, source->pos, "this source matches both %.*s and %.*s",
				 STR_ARG(id_describe(step->arena, &found->id)),
				 STR_ARG(id_describe(step->arena, &(*resource)->id)));
			return false;
		}
		found = *resource;
	}
	if (!found && !load_is_partial(transform->load)) {
		struct selector wanted = {source->pos,	source->group, source->version,
					  source->kind, source->name,  source->namespace};

		error_at(step->diag, source->pos, "no resource matches the source: %.*s",
			 STR_ARG(selector_describe(step->arena, &wanted)));
		resource_set_suggest(step, set,
				     &(struct resource_id){.gvk.kind = source->kind.text,
							   .name = source->name.text});
		return false;
	}
	*result = found;
	return true;
}

static bool has_selector(const struct selector *selector)
{
	return selector->label_selector.text.len || selector->annotation_selector.text.len;
}

static bool any_failed(const struct matcher *matchers, size_t count)
{
	for (size_t i = 0; i < count; i++)
		if (matchers[i].failed)
			return true;
	return false;
}

/* A `reject` entry excludes a resource if either its id or its selectors match. */
static bool rejects(struct matcher *matcher, const struct resource *resource)
{
	const struct selector *reject = matcher->selector;
	bool has_id = reject->group.text.len || reject->version.text.len || reject->kind.text.len ||
		      reject->name.text.len || reject->namespace.text.len;

	return (has_selector(reject) && matcher_accepts_metadata(matcher, resource)) ||
	       (has_id && matcher_accepts_any_id(matcher, resource));
}

/* `matchers` holds the matcher for `select`, followed by one for each `reject` entry. */
static bool write_to_matches(struct transform *transform, const struct replacement_target *target,
			     const struct replacement_value *value, struct matcher *matchers)
{
	size_t count = target->reject.count + 1;
	struct resource_list candidates = matcher_candidates(&matchers[0], transform->set);
	bool selected_any = false;

	ARRAY_EACH(resource, &candidates) {
		bool chosen = matcher_accepts_metadata(&matchers[0], *resource) &&
			      matcher_accepts_any_id(&matchers[0], *resource);

		selected_any |= chosen;
		for (size_t i = 1; chosen && i < count; i++)
			chosen = !rejects(&matchers[i], *resource);
		if (any_failed(matchers, count) ||
		    (chosen && !replacement_write(transform, *resource, target, value)))
			return false;
	}
	lint_selector(transform, "replacement-unmatched", matchers[0].selector, selected_any);
	return true;
}

/* Upstream tries selectors before ids, so a malformed selector fails even if no id matches. */
static bool check_selectors(const struct resource_set *set, struct matcher *matchers, size_t count)
{
	if (!set->count)
		return true;

	bool reaches_rejects = matcher_accepts_metadata(&matchers[0], set->items[0]);

	for (size_t i = 1; reaches_rejects && i < count; i++)
		if (matcher_accepts_metadata(&matchers[i], set->items[0]) &&
		    has_selector(matchers[i].selector))
			break;
	return !any_failed(matchers, count);
}

static bool write_to_target(struct transform *transform, const struct replacement_target *target,
			    const struct replacement_value *value)
{
	struct step *step = transform->step;
	struct matcher *matchers =
		ARENA_NEW_ARRAY(step->arena, struct matcher, target->reject.count + 1);
	size_t count = 1;

	if (!target->select)
		return error_at(step->diag, target->pos.source ? target->pos : step->pos,
				"each entry of `targets` needs a `select`");
	if (!matcher_compile(step, target->select, &matchers[0]))
		return false;
	ARRAY_EACH(reject, &target->reject)
		if (!matcher_compile(step, reject, &matchers[count++]))
			return false;
	return check_selectors(transform->set, matchers, count) &&
	       write_to_matches(transform, target, value, matchers);
}

static bool run_replacement(struct transform *transform, const struct replacement *replacement,
			    bool needs_a_target)
{
	struct step *step = transform->step;
	struct replacement_value value = {0};

	if (!replacement->source == !replacement->source_value)
		return error_at(step->diag, replacement->pos,
				"a replacement needs either a `source` or a `sourceValue`");
	if (!replacement->targets.items || (needs_a_target && !replacement->targets.count))
		return error_at(step->diag, replacement->pos, "a replacement needs `targets`");
	if (replacement->source_value) {
		value.node = node_make_scalar(step, *replacement->source_value, TAG_NONE);
	} else {
		struct resource *source;

		if (!find_source(transform, replacement->source, &source))
			return false;
		if (!source)
			return true;
		if (!replacement_read(transform, source, replacement->source, &value))
			return false;
	}
	ARRAY_EACH(target, &replacement->targets)
		if (!write_to_target(transform, target, &value))
			return false;
	return !value.exposed || resource_set_absorb_state(step, transform->set, value.exposed);
}

static bool run_file(struct transform *transform, const struct replacement *entry)
{
	struct step *step = transform->step;
	struct replacements listed = {0};

	if (entry->source || entry->targets.count)
		return error_at(
			step->diag, entry->pos,
			"a replacement takes a `path` or a `source` and `targets`, not both");
	if (loader_leave_out_file(transform->load, entry->path.text))
		return true;

	const struct source *file = loader_read(transform->load, transform->loader, entry->path);

	if (!file || !replacements_read(step->arena, step->diag, file, &listed))
		return false;
	ARRAY_EACH(replacement, &listed)
		if (!run_replacement(transform, replacement, false))
			return false;
	return true;
}

bool transform_replacements(struct transform *transform, const struct replacements *replacements,
			    bool from_kustomization)
{
	ARRAY_EACH(entry, replacements)
		if (entry->path.text.len ? !run_file(transform, entry)
					 : !run_replacement(transform, entry, from_kustomization))
			return false;
	return true;
}
