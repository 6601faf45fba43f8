#include "tools/explain/subject.h"

#include "base/diag/nearest.h"

enum fit { FITS_NOW, FITTED_EARLIER, FITS_DELETED, DOES_NOT_FIT };

bool subject_parse(struct str text, struct subject_query *query)
{
	struct str type;

	str_cut(text, '/', &type, &query->name);
	str_cut(type, '.', &query->kind, &query->group);
	return query->kind.len && query->name.len;
}

static bool has_type(const struct resource_id *id, const struct subject_query *query)
{
	return str_eq_ignoring_case(id->gvk.kind, query->kind) &&
	       (!query->group.len || str_eq(id->gvk.group, query->group));
}

static bool has_name(const struct resource_id *id, const struct subject_query *query)
{
	return has_type(id, query) && str_eq(id->name, query->name);
}

static bool has_namespace(const struct resource_id *id, const struct subject_query *query)
{
	return !query->namespace.len ||
	       str_eq(namespace_or_default(id->namespace), query->namespace);
}

/* An old name may be given with the final namespace, which the resource never had together. */
static enum fit fit_of(const struct traced_resource *resource, const struct subject_query *query)
{
	const struct resource_id *last = &traced_last(resource)->id;
	bool had_name = false, had_namespace = false;

	ARRAY_EACH(version, &resource->versions) {
		had_name |= has_name(&version->id, query);
		had_namespace |= has_namespace(&version->id, query);
	}
	if (!had_name || !had_namespace)
		return DOES_NOT_FIT;
	/* One that is neither deleted nor printed configured a plugin, or was built in vain. */
	if (!resource->in_output)
		return resource->live->root ? DOES_NOT_FIT : FITS_DELETED;
	return has_name(last, query) && has_namespace(last, query) ? FITS_NOW : FITTED_EARLIER;
}

/* The arguments that choose this resource. */
static struct str spell(struct arena *arena, const struct resource_id *id)
{
	return str_format(arena, "%.*s%s%.*s/%.*s%s%.*s", STR_ARG(id->gvk.kind),
			  id->gvk.group.len ? "." : "", STR_ARG(id->gvk.group), STR_ARG(id->name),
			  id->namespace.len ? " -n " : "", STR_ARG(id->namespace));
}

static void refuse_missing(const struct trace *trace, struct diag *diag,
			   const struct subject_query *query)
{
	struct nearest nearest = {.wanted = str_format(diag->arena, "%.*s/%.*s",
						       STR_ARG(query->kind), STR_ARG(query->name))};
	const struct resource_id *meant = NULL;

	error_at(diag, NO_POS, "the build has no %.*s named `%.*s`%s%.*s", STR_ARG(query->kind),
		 STR_ARG(query->name), query->namespace.len ? " in the namespace " : "",
		 STR_ARG(query->namespace));
	ARRAY_EACH(resource, &trace->resources) {
		if (!(*resource)->in_output)
			continue;
		ARRAY_EACH(version, &(*resource)->versions) {
			struct str offer =
				str_format(diag->arena, "%.*s/%.*s", STR_ARG(version->id.gvk.kind),
					   STR_ARG(version->id.name));

			nearest_offer(&nearest, offer);
			if (nearest.best.ptr == offer.ptr)
				meant = &traced_last(*resource)->id;
		}
	}
	if (meant)
		diag_suggest(diag, spell(diag->arena, meant));
}

const struct traced_resource *subject_find(const struct trace *trace, struct diag *diag,
					   const struct subject_query *query)
{
	const struct traced_resource *found = NULL;
	struct str_list candidates = {0};
	enum fit best = DOES_NOT_FIT;

	ARRAY_EACH(resource, &trace->resources) {
		enum fit fit = fit_of(*resource, query);

		if (fit == DOES_NOT_FIT || fit > best)
			continue;
		if (fit < best)
			candidates.count = 0;
		best = fit;
		found = *resource;
		ARRAY_PUSH(diag->arena, &candidates, spell(diag->arena, &traced_last(found)->id));
	}
	if (!found)
		refuse_missing(trace, diag, query);
	if (candidates.count <= 1)
		return found;
	error_at(diag, NO_POS, "%zu resources answer to %.*s/%.*s", candidates.count,
		 STR_ARG(query->kind), STR_ARG(query->name));
	diag_hint(diag, "name one of them:\n%.*s",
		  STR_ARG(str_join(diag->arena, &candidates, STR("\n"))));
	return NULL;
}
