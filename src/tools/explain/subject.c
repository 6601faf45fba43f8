#include "tools/explain/subject.h"

#include "base/diag/nearest.h"
#include "kube/resource/metadata.h"
#include "kube/secret/secret.h"
#include "tools/explain/short_names.h"

/* How well a resource matches the query, best first. */
enum match { MATCH_FINAL, MATCH_EARLIER, MATCH_DELETED, MATCH_NONE };

bool subject_parse(struct str text, struct subject_query *query)
{
	struct str type;

	str_cut(text, '/', &type, &query->name);
	str_cut(type, '.', &query->kind, &query->group);
	return query->kind.len && query->name.len;
}

static bool has_group(const struct resource_id *id, const struct subject_query *query)
{
	return !query->group.len || str_eq(id->gvk.group, query->group);
}

static bool has_type(const struct resource_id *id, const struct subject_query *query)
{
	return str_eq_ignoring_case(id->gvk.kind, query->kind) && has_group(id, query);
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

/* Name and namespace may match in different versions, so an old name works in a new namespace. */
static enum match match_of(const struct traced_resource *resource,
			   const struct subject_query *query)
{
	const struct resource_id *last = &traced_last(resource)->id;
	bool had_name = false, had_namespace = false;

	ARRAY_EACH(version, &resource->versions) {
		had_name |= has_name(&version->id, query);
		had_namespace |= has_namespace(&version->id, query);
	}
	if (!had_name || !had_namespace)
		return MATCH_NONE;
	/* A resource that is neither deleted nor printed configured a plugin, or was discarded. */
	if (!resource->in_output)
		return resource->live->root ? MATCH_NONE : MATCH_DELETED;
	return has_name(last, query) && has_namespace(last, query) ? MATCH_FINAL : MATCH_EARLIER;
}

/* The command-line arguments that select this resource. */
static struct str format_arguments(struct arena *arena, const struct resource_id *id)
{
	return str_format(arena, "%.*s%s%.*s/%.*s%s%.*s", STR_ARG(id->gvk.kind),
			  id->gvk.group.len ? "." : "", STR_ARG(id->gvk.group), STR_ARG(id->name),
			  id->namespace.len ? " -n " : "", STR_ARG(id->namespace));
}

static void report_missing(const struct trace *trace, struct diag *diag,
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
			if (!secret_may_quote(metadata_get(version->root, STR("name"))))
				continue;

			struct str offer =
				str_format(diag->arena, "%.*s/%.*s", STR_ARG(version->id.gvk.kind),
					   STR_ARG(version->id.name));

			nearest_offer(&nearest, offer);
			if (nearest.best.ptr == offer.ptr)
				meant = &traced_last(*resource)->id;
		}
	}
	if (meant)
		diag_suggest(diag, format_arguments(diag->arena, meant));
}

/* The kind that the query's word stands for. A kind's own name comes before any other. */
static struct str full_kind(const struct trace *trace, const struct subject_query *query)
{
	struct str known = {0}, custom = {0};

	ARRAY_EACH(resource, &trace->resources) {
		ARRAY_EACH(version, &(*resource)->versions) {
			struct str kind = version->id.gvk.kind;

			if (has_type(&version->id, query))
				return query->kind;
			if (is_other_name_of_kind(query->kind, kind) &&
			    has_group(&version->id, query))
				known = kind;
			if (!custom.len && str_is(kind, "CustomResourceDefinition"))
				custom = kind_named_by_crd(query->kind, version->root);
		}
	}
	return str_or(known, str_or(custom, query->kind));
}

bool subject_may_become(const struct subject_query *query, const struct resource_id *id)
{
	return has_type(id, query) || is_other_name_of_kind(query->kind, id->gvk.kind) ||
	       str_contains(query->name, id->name);
}

static const struct traced_resource *find_best(const struct trace *trace, struct diag *diag,
					       const struct subject_query *query)
{
	const struct traced_resource *found = NULL;
	struct str_list candidates = {0};
	enum match best = MATCH_NONE;

	ARRAY_EACH(resource, &trace->resources) {
		enum match match = match_of(*resource, query);

		if (match == MATCH_NONE || match > best)
			continue;
		if (match < best)
			candidates.count = 0;
		best = match;
		found = *resource;
		ARRAY_PUSH(diag->arena, &candidates,
			   format_arguments(diag->arena, &traced_last(found)->id));
	}
	if (!found)
		report_missing(trace, diag, query);
	if (candidates.count <= 1)
		return found;
	error_at(diag, NO_POS, "%zu resources answer to %.*s/%.*s", candidates.count,
		 STR_ARG(query->kind), STR_ARG(query->name));
	diag_hint(diag, "name one of them:\n%.*s",
		  STR_ARG(str_join(diag->arena, &candidates, STR("\n"))));
	return NULL;
}

const struct traced_resource *subject_find(const struct trace *trace, struct diag *diag,
					   struct subject_query query)
{
	query.kind = full_kind(trace, &query);
	return find_best(trace, diag, &query);
}
