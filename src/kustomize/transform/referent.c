#include "kustomize/transform/referent.h"

#include "base/core/map.h"

/* When more resources than this have had one name, they are indexed by namespace as well. */
enum { SAME_NAME_SCAN_LIMIT = 16 };

static void add_namespace(struct arena *arena, struct referrer *referrer, struct str namespace)
{
	if (!str_list_has(&referrer->namespaces, namespace))
		ARRAY_PUSH(arena, &referrer->namespaces, namespace);
}

static bool add_subject_namespaces(struct step *step, struct referrer *referrer)
{
	const struct node *subjects = node_get(referrer->resource->root, STR("subjects"));

	ITEM_EACH(subject, subjects) {
		const struct node *namespace = node_get(*subject, STR("namespace"));

		if (!node_is_map(*subject))
			return error_at(step->diag, node_pos(*subject),
					"expected a map in `subjects`, found %s",
					node_kind_name(*subject));
		if (!namespace ||
		    !str_is(node_text(node_get(*subject, STR("kind"))), "ServiceAccount"))
			continue;
		if (!node_is_string(namespace) && namespace->tag != TAG_OTHER)
			return error_at(step->diag, node_pos(namespace),
					"the namespace of a subject must be a string, not %s",
					node_kind_name(namespace));
		add_namespace(step->arena, referrer, node_text(namespace));
	}
	return true;
}

bool referrer_prepare(struct step *step, struct referrer *referrer)
{
	const struct resource_id *id = &referrer->resource->id;

	referrer->namespaces.count = 0;
	if (id->cluster_scoped)
		return true;
	add_namespace(step->arena, referrer, NO_NAMESPACE);
	add_namespace(step->arena, referrer, id_effective_namespace(id));
	if (str_is(id_effective_namespace(id), "default"))
		add_namespace(step->arena, referrer, STR(""));
	return !str_is(id->gvk.kind, "RoleBinding") || add_subject_namespaces(step, referrer);
}

/* Indexes by `key` alone, for cluster-scoped referrers, and by `key` with the current namespace. */
static void index_resource(struct arena *arena, struct resource_index *index, struct str key,
			   struct resource *resource)
{
	uint64_t hash = str_hash(key, 0);

	index_add(arena, index, hash, resource);
	index_add(
		arena, index,
		str_hash(resource->id.cluster_scoped ? NO_NAMESPACE : resource->id.namespace, hash),
		resource);
}

void referents_index_names(struct referents *referents)
{
	ARRAY_EACH(resource, referents->set)
		for (const struct history *entry = (*resource)->state.history; entry;
		     entry = entry->older)
			if (!entry->older || !str_eq(entry->name, entry->older->name))
				index_resource(referents->step->arena, &referents->by_past_name,
					       entry->name, *resource);
}

static struct str first_namespace(const struct resource *resource)
{
	struct resource_id first = resource_original_id(resource);

	return id_effective_namespace(&first);
}

/* Whether any resource that the referrer may refer to was first in `namespace`. */
static bool sees_first_namespace(struct referents *referents, const struct referrer *referrer,
				 struct str namespace)
{
	uint64_t hash = str_hash(namespace, 0);

	if (!referents->namespaces_indexed)
		ARRAY_EACH(resource, referents->set)
			index_resource(referents->step->arena, &referents->by_first_namespace,
				       first_namespace(*resource), *resource);
	referents->namespaces_indexed = true;
	ARRAY_EACH(seen, &referrer->namespaces)
		if (index_find(&referents->by_first_namespace, str_hash(*seen, hash)))
			return true;
	return !referrer->namespaces.count && index_find(&referents->by_first_namespace, hash);
}

/* The name and the type may match in different history entries. The current id does not count. */
static bool history_fits(const struct resource *resource, const struct reference *reference)
{
	bool name = false, type = false, role = !reference->role_type;

	for (const struct history *entry = resource->state.history; entry; entry = entry->older) {
		struct gvk past = {resource->id.gvk.group, resource->id.gvk.version, entry->kind};

		name = name || str_eq(entry->name, node_text(reference->name));
		type = type || gvk_matches(&past, reference->type);
		role = role || gvk_matches(&past, reference->role_type);
	}
	return name && type && role;
}

static bool is_within_reach(const struct resource_id *id, const struct resource_id *referrer)
{
	return referrer->cluster_scoped || id->cluster_scoped ||
	       str_is(id->gvk.kind, "ServiceAccount") ||
	       str_eq(id_effective_namespace(id), id_effective_namespace(referrer));
}

static void add_candidates(struct referents *referents, const struct reference *reference,
			   const struct index_entry *entry)
{
	for (; entry; entry = entry->next)
		if (history_fits(entry->resource, reference) &&
		    is_within_reach(&entry->resource->id, &reference->referrer->resource->id))
			ARRAY_PUSH(referents->step->arena, &referents->candidates, entry->resource);
}

static void index_names_with_namespaces(struct referents *referents)
{
	struct resource_index *index = &referents->by_name_and_namespace;
	struct arena *arena = referents->step->arena;

	ARRAY_EACH(each, referents->set) {
		struct str first = first_namespace(*each),
			   now = id_effective_namespace(&(*each)->id);

		for (const struct history *entry = (*each)->state.history; entry;
		     entry = entry->older) {
			uint64_t hash = str_hash(entry->name, 0);

			index_add(arena, index, str_hash(first, hash), *each);
			index_add(arena, index, str_hash(now, hash), *each);
		}
	}
}

/* For a cluster-scoped referrer. A namespace in the reference narrows a long list of candidates. */
static const struct index_entry *
find_in_any_namespace(struct referents *referents, const struct reference *reference, uint64_t hash)
{
	const struct index_entry *all = index_find(&referents->by_past_name, hash), *entry = all;

	for (int i = 0; entry && i < SAME_NAME_SCAN_LIMIT; i++)
		entry = entry->next;
	if (!entry || !reference->namespace)
		return all;
	if (!referents->by_name_and_namespace.count)
		index_names_with_namespaces(referents);
	return index_find(&referents->by_name_and_namespace,
			  str_hash(node_text(reference->namespace), hash));
}

/* A reference's namespace means a first namespace if the referrer sees one, else a current one. */
static void keep_in_namespace(struct referents *referents, const struct reference *reference)
{
	struct resource_list *found = &referents->candidates;
	struct str wanted = node_text(reference->namespace);
	bool by_first = sees_first_namespace(referents, reference->referrer, wanted);
	size_t kept = 0;

	ARRAY_EACH(resource, found)
		if (str_eq(wanted, by_first ? first_namespace(*resource)
					    : id_effective_namespace(&(*resource)->id)))
			found->items[kept++] = *resource;
	found->count = str_eq(wanted, NO_NAMESPACE) ? 0 : kept;
}

static bool affixes_match(const struct name_chain *a, const struct name_chain *b, bool empty_passes)
{
	if (!a || !b)
		return empty_passes || a == b;
	for (; a && b; a = a->older, b = b->older)
		if (!str_eq(a->name, b->name))
			return false;
	return true;
}

static void keep_matching_affixes(struct resource_list *found, const struct resource *referrer,
				  bool empty_passes)
{
	size_t kept = 0;

	ARRAY_EACH(resource, found)
		if (affixes_match((*resource)->state.prefixes, referrer->state.prefixes,
				  empty_passes) &&
		    affixes_match((*resource)->state.suffixes, referrer->state.suffixes,
				  empty_passes))
			found->items[kept++] = *resource;
	found->count = kept;
}

static bool check_unambiguous(struct step *step, const struct reference *reference,
			      const struct resource_list *found)
{
	ARRAY_EACH(other, found) {
		const struct resource_id *a = &(*other)->id, *b = &found->items[0]->id;

		if (str_eq(a->name, b->name) &&
		    (!reference->is_map || str_eq(a->namespace, b->namespace)))
			continue;
		return error_at(
			step->diag, node_pos(reference->name), "`%.*s` could now mean %.*s or %.*s",
			STR_ARG(node_text(reference->name)), STR_ARG(id_describe(step->arena, a)),
			STR_ARG(id_describe(step->arena, b)));
	}
	return true;
}

bool referent_find(struct referents *referents, const struct reference *reference,
		   struct resource **referent)
{
	const struct referrer *referrer = reference->referrer;
	struct resource_list *found = &referents->candidates;
	uint64_t hash = str_hash(node_text(reference->name), 0);

	found->count = 0;
	if (!referrer->namespaces.count)
		add_candidates(referents, reference,
			       find_in_any_namespace(referents, reference, hash));
	ARRAY_EACH(namespace, &referrer->namespaces)
		add_candidates(referents, reference,
			       index_find(&referents->by_past_name, str_hash(*namespace, hash)));
	if (found->count && reference->namespace)
		keep_in_namespace(referents, reference);
	if (found->count > 1)
		keep_matching_affixes(found, referrer->resource, true);
	if (found->count > 1)
		keep_matching_affixes(found, referrer->resource, false);
	*referent = found->count ? found->items[0] : NULL;
	return check_unambiguous(referents->step, reference, found);
}
