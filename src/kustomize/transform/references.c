/* Name references. Upstream: api/internal/accumulator/namereferencetransformer.go. */
#include "base/core/map.h"
#include "kube/resource/spec_walk.h"
#include "kustomize/transform/referent.h"
#include "kustomize/transform/slices.h"

enum { KIND_HASHES = 64 };

struct referring_field {
	const struct field_spec *spec;
	const struct gvk *target;
};

/* The fields in which resources of one type may refer to others, in table order. */
struct type_fields {
	ARRAY_MEMBERS(struct referring_field);
	struct gvk type;
	struct type_fields *same_kind; /* the next type with this kind */
};

struct type_list {
	ARRAY_MEMBERS(struct type_fields *);
};

struct updater {
	struct referents referents;
	struct referrer referrer;
	const struct gvk *target;
	const struct reference_rules *rules;
};

/* Returns the entry for the original type of each resource, and lists the entries in `types`. */
static struct type_fields **find_types(struct arena *arena, const struct resource_list *resources,
				       struct type_list *types)
{
	struct type_fields **found = ARENA_NEW_ARRAY(arena, struct type_fields *, resources->count);
	struct map by_kind = {0};

	for (size_t i = 0; i < resources->count; i++) {
		struct gvk type = resource_original_id(resources->items[i]).gvk;
		void **slot = map_slot(arena, &by_kind, type.kind);
		struct type_fields *fields = *slot;

		while (fields && !gvk_eq(&fields->type, &type))
			fields = fields->same_kind;
		if (!fields) {
			fields = ARENA_NEW(arena, struct type_fields);
			*fields = (struct type_fields){.type = type, .same_kind = *slot};
			*slot = fields;
			ARRAY_PUSH(arena, types, fields);
		}
		found[i] = fields;
	}
	return found;
}

/* A cheap hash of a kind, below KIND_HASHES. */
static size_t kind_hash(struct str kind)
{
	return kind.len ? (kind.len * 5 + (unsigned char)kind.ptr[0]) % KIND_HASHES : 0;
}

/* The rules have hundreds of specs, and most are for kinds that a small build lacks. */
static void find_fields(struct arena *arena, const struct reference_rules *rules,
			const struct type_list *types)
{
	struct type_list by_hash[KIND_HASHES] = {0};

	ARRAY_EACH(fields, types)
		ARRAY_PUSH(arena, &by_hash[kind_hash((*fields)->type.kind)], *fields);
	ARRAY_EACH(rule, rules) {
		struct field_specs specs = rule->referrers;

		ARRAY_EACH(spec, &specs) {
			const struct type_list *candidates =
				spec->gvk.kind.len ? &by_hash[kind_hash(spec->gvk.kind)] : types;

			ARRAY_EACH(fields, candidates)
				if (gvk_matches(&(*fields)->type, &spec->gvk))
					ARRAY_PUSH(arena, *fields,
						   (struct referring_field){spec, &rule->target});
		}
	}
}

/* Sets `*type` to the group and kind that a `roleRef` gives. Returns NULL for other fields. */
static const struct gvk *role_type(const struct spec_walk *walk, struct gvk *type)
{
	if (!str_ends_with(walk->spec->path, STR("roleRef/name")))
		return NULL;

	const struct node *role = node_get(walk->resource->root, STR("roleRef"));
	const struct node *group = node_get(role, STR("apiGroup")),
			  *kind = node_get(role, STR("kind"));

	*type = (struct gvk){.group = node_text(group), .kind = node_text(kind)};
	return group && kind ? type : NULL;
}

static void set_field(struct step *step, struct node *map, struct str field, struct str text)
{
	struct located value = {text, node_pos(node_get(map, STR("name")))};

	node_set_field(step, map, field, node_make_scalar(step, value, TAG_NONE));
}

/* `value` is a name, or a map with a name and perhaps a namespace. */
static bool update_value(struct spec_walk *walk, struct node *value)
{
	struct updater *updater = walk->context;
	struct step *step = walk->step;
	struct resource *referent;
	struct gvk role;

	if (node_is_null(value))
		return true;

	struct reference reference = {.referrer = &updater->referrer,
				      .is_map = node_is_map(value),
				      .name = node_is_map(value) ? node_get(value, STR("name"))
								 : value,
				      .namespace = node_get(value, STR("namespace")),
				      .type = updater->target,
				      .role_type = role_type(walk, &role)};

	if (!reference.name || node_is_list(value))
		return error_at(step->diag, node_pos(value),
				"expected a name, or a map with a `name`, at `%.*s`",
				STR_ARG(walk->spec->path));
	if (!referent_find(&updater->referents, &reference, &referent))
		return false;
	if (!referent)
		return true;

	const struct resource_id *id = &referent->id;
	bool renamed = !str_eq(id->name, node_text(reference.name));

	if (!reference.is_map)
		return !renamed ||
		       node_set_scalar(step, value, (struct located){id->name, node_pos(value)},
				       TAG_NONE, walk->spec->path);
	if (renamed || id->namespace.len)
		set_field(step, value, STR("name"), id->name);
	if (id->namespace.len)
		set_field(step, value, STR("namespace"), id->namespace);
	return true;
}

static bool update_field(struct spec_walk *walk, struct node *field)
{
	ITEM_EACH(item, field)
		if (!update_value(walk, *item))
			return false;
	return node_is_list(field) || update_value(walk, field);
}

/* Each slice has its own copy of the updater, so threads share only the index of past names. */
static bool update_slice(struct step *step, const struct resource_list *slice, const void *context)
{
	struct updater updater = *(const struct updater *)context;
	struct spec_walk walk = {.step = step, .visit = update_field, .context = &updater};
	struct type_list types = {0};
	struct type_fields **fields = find_types(step->arena, slice, &types);

	find_fields(step->arena, updater.rules, &types);
	updater.referents.step = step;
	for (size_t i = 0; i < slice->count; i++) {
		if (!fields[i]->count)
			continue;
		updater.referrer.resource = slice->items[i];
		if (!referrer_prepare(step, &updater.referrer))
			return false;
		ARRAY_EACH(field, fields[i]) {
			updater.target = field->target;
			if (!spec_walk_path(&walk, slice->items[i], field->spec))
				return false;
		}
	}
	return true;
}

bool transform_references(struct transform *transform, const struct reference_rules *rules)
{
	struct updater updater = {.referents = {transform->step, transform->set}, .rules = rules};

	referents_index_names(&updater.referents);
	return transform_in_slices(transform, resource_set_all(transform->set), update_slice,
				   &updater);
}
