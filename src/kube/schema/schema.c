/* Resolved schemas: what all the layers of a stack say of one value, worked out on first use. */
#include <stdatomic.h>

#include "kube/schema/reference.h"
#include "yaml/read/read.h"

#define POD_SPEC "io.k8s.api.core.v1.PodSpec"

/* NULL until resolved. Written once, under the store's lock, and read without it. */
typedef _Atomic(struct schema *) schema_slot;

struct schema {
	const struct part *parts; /* uppermost first; none if nothing describes the value */
	const struct property *fields; /* the names that any part declares, in byte order */
	uint32_t part_count, field_count;
	schema_slot *field_slots;
	schema_slot items, other_fields;
	struct schema *lender; /* the same place in the built-in pod spec, which lends its keys */
	struct part dangling;
	struct merge_rule rule;
	enum schema_type type;
	bool is_quantity, has_other_fields;
};

/* A way down from a schema: into a declared field, into any other field, or into the items. */
struct descent {
	enum { INTO_FIELD, INTO_OTHER_FIELDS, INTO_ITEMS } way;
	struct str name;
};

static bool has_strategy(struct str strategies, const char *wanted)
{
	while (strategies.len) {
		struct str strategy;

		str_cut(strategies, ',', &strategy, &strategies);
		if (str_is(strategy, wanted))
			return true;
	}
	return false;
}

/* Upstream: PatchStrategyAndKeyList in kyaml/openapi/openapi.go. */
static struct merge_rule rule_of(const struct list_traits *list)
{
	if (!list || !has_strategy(list->strategy, "merge"))
		return (struct merge_rule){0};
	if (list->has_map_keys)
		return (struct merge_rule){true, list->map_keys.items, list->map_keys.count};
	return (struct merge_rule){true, &list->merge_key, list->merge_key.len ? 1 : 0};
}

/* A part of another type than one above it describes something else, and is left out. */
static void take_parts(struct arena *arena, struct schema *schema,
		       const struct gathering *gathering)
{
	struct part *parts = ARENA_NEW_ARRAY(arena, struct part, gathering->parts.count);

	ARRAY_EACH(part, &gathering->parts) {
		enum schema_type type = part->shape->type;

		if (schema->type == SCHEMA_ANY)
			schema->type = type;
		if (type != SCHEMA_ANY && type != schema->type)
			continue;
		schema->has_other_fields |= part->shape->other_fields != NULL;
		parts[schema->part_count++] = *part;
	}
	schema->parts = parts;
}

static void list_fields(struct arena *arena, struct schema *schema)
{
	ARRAY_OF(struct property) all = {0};

	if (schema->part_count == 1) {
		schema->fields = schema->parts[0].shape->properties;
		schema->field_count = schema->parts[0].shape->property_count;
	} else {
		for (size_t i = 0; i < schema->part_count; i++)
			for (size_t j = 0; j < schema->parts[i].shape->property_count; j++)
				ARRAY_PUSH(arena, &all, schema->parts[i].shape->properties[j]);
		schema->fields = all.items;
		schema->field_count = (uint32_t)properties_sort(all.items, all.count);
	}
	schema->field_slots = ARENA_NEW_ARRAY(arena, schema_slot, schema->field_count);
}

static bool any_part_has(const struct schema *schema, enum shape_mark mark)
{
	for (size_t i = 0; i < schema->part_count; i++)
		if (shape_has_mark(schema->parts[i].shape, mark))
			return true;
	return false;
}

/* Releases `gathering`. */
static struct schema *schema_new(struct gathering *gathering)
{
	struct arena *arena = &gathering->schemas->store->arena;
	struct schema *schema = ARENA_NEW(arena, struct schema);

	take_parts(arena, schema, gathering);
	list_fields(arena, schema);
	/* The uppermost alone decides, so that a layer can also stop a list from merging. */
	if (schema->part_count)
		schema->rule = rule_of(schema->parts[0].shape->list);
	schema->dangling = gathering->dangling;
	schema->is_quantity = gathering->is_quantity;
	arena_release(&gathering->arena);
	return schema;
}

/* The same, with a lender if it is given one or starts a pod spec. */
static struct schema *schema_borrowing(struct gathering *gathering, struct schema *lender)
{
	struct schema *schema = schema_new(gathering);

	if (!lender && any_part_has(schema, MARK_POD_SPEC)) {
		struct gathering pod = {gathering->schemas};

		gather_definition(&pod, STR(POD_SPEC));
		lender = schema_new(&pod);
	}
	schema->lender = lender;
	if (lender && !schema->rule.merges)
		schema->rule = lender->rule;
	return schema;
}

/* NULL if `schema` has no such way down. */
static schema_slot *slot_of(struct schema *schema, struct descent descent)
{
	if (descent.way == INTO_ITEMS)
		return schema->type == SCHEMA_ARRAY ? &schema->items : NULL;
	if (descent.way == INTO_OTHER_FIELDS)
		return schema->has_other_fields ? &schema->other_fields : NULL;

	const struct property *field =
		properties_find(schema->fields, schema->field_count, descent.name);

	return field ? &schema->field_slots[field - schema->fields] : NULL;
}

static const struct schema_shape *shape_below(const struct schema_shape *shape,
					      struct descent descent)
{
	if (descent.way == INTO_FIELD)
		return shape_property(shape, descent.name);
	return descent.way == INTO_ITEMS ? shape->items : shape->other_fields;
}

/* Needs the lock. NULL if `parent` is NULL or has no such way down. */
static struct schema *resolve_below(const struct schemas *schemas, struct schema *parent,
				    struct descent descent)
{
	schema_slot *slot = parent ? slot_of(parent, descent) : NULL;
	struct schema *schema = slot ? atomic_load_explicit(slot, memory_order_relaxed) : NULL;
	struct gathering gathering = {schemas};

	if (!slot || schema)
		return schema;
	for (size_t i = 0; i < parent->part_count; i++) {
		const struct schema_shape *shape = shape_below(parent->parts[i].shape, descent);

		if (shape)
			gather_part(&gathering, (struct part){shape, parent->parts[i].origin});
	}
	schema = schema_borrowing(&gathering, resolve_below(schemas, parent->lender, descent));
	atomic_store_explicit(slot, schema, memory_order_release);
	return schema;
}

/* What a lookup returns for `schema`. */
static const struct schema *outcome(struct diag *diag, const struct schema *schema)
{
	if (schema->dangling.shape)
		reference_warn_dangling(diag, schema->dangling);
	return schema->part_count ? schema : schema->lender;
}

static const struct schema *look_below(const struct schemas *schemas, struct diag *diag,
				       struct schema *parent, struct descent descent)
{
	schema_slot *slot = slot_of(parent, descent);

	if (!slot)
		return NULL;

	struct schema *schema = atomic_load_explicit(slot, memory_order_acquire);

	if (!schema) {
		pthread_mutex_lock(&schemas->store->lock);
		schema = resolve_below(schemas, parent, descent);
		pthread_mutex_unlock(&schemas->store->lock);
	}
	return outcome(diag, schema);
}

const struct schema *schema_field(const struct schemas *schemas, struct diag *diag,
				  const struct schema *object, struct str name)
{
	/* Filling a slot changes nothing that a caller can see, hence the casts. */
	struct schema *parent = (struct schema *)object;

	if (!parent)
		return NULL;

	const struct schema *field =
		look_below(schemas, diag, parent, (struct descent){INTO_FIELD, name});

	if (field || schema_declares_field(object, name))
		return field;
	if (object->has_other_fields)
		return look_below(schemas, diag, parent, (struct descent){INTO_OTHER_FIELDS});
	return schema_field(schemas, diag, object->lender, name);
}

const struct schema *schema_items(const struct schemas *schemas, struct diag *diag,
				  const struct schema *list)
{
	if (!list)
		return NULL;

	const struct schema *items =
		look_below(schemas, diag, (struct schema *)list, (struct descent){INTO_ITEMS});

	return items ? items : schema_items(schemas, diag, list->lender);
}

struct merge_rule schema_merge_rule(const struct schema *list)
{
	return list ? list->rule : (struct merge_rule){0};
}

/* Needs the lock. */
static const struct schema *resolve_type(const struct schemas *schemas,
					 struct schema_type_name name)
{
	struct arena *arena = &schemas->store->arena;
	struct map *kinds = map_get(schemas->types, name.api_version);
	struct schema *schema = kinds ? map_get(kinds, name.kind) : NULL;
	struct gathering gathering = {schemas};

	if (schema)
		return schema;
	if (!kinds) {
		kinds = ARENA_NEW(arena, struct map);
		map_put(arena, schemas->types, str_copy(arena, name.api_version), kinds);
	}
	gather_type(&gathering, name);
	schema = schema_borrowing(&gathering, NULL);
	map_put(arena, kinds, str_copy(arena, name.kind), schema);
	return schema;
}

const struct schema *schemas_find_type(const struct schemas *schemas, struct diag *diag,
				       struct str api_version, struct str kind)
{
	pthread_mutex_lock(&schemas->store->lock);

	const struct schema *schema =
		resolve_type(schemas, (struct schema_type_name){api_version, kind});

	pthread_mutex_unlock(&schemas->store->lock);
	return outcome(diag, schema);
}

/* Needs the lock. Any object with a member counts, even one that says nothing of merging. */
static struct schema *resolve_comment(const struct schemas *schemas, struct str json)
{
	struct gathering gathering = {schemas};
	struct diag unheard = {.arena = &gathering.arena};
	struct shape_reader reader = {&schemas->store->arena, &unheard};
	struct node *root = NULL;
	const struct schema_shape *shape = NULL;

	if (json_read(&gathering.arena, &unheard, source_new(&gathering.arena, STR(""), json),
		      &root) &&
	    !node_is_empty(root))
		shape = shape_read(&reader, root);
	if (shape)
		gather_part(&gathering, (struct part){shape});
	/* A reference that leads nowhere leaves the comment as it stands. */
	if (shape && !gathering.parts.count)
		ARRAY_PUSH(&gathering.arena, &gathering.parts, (struct part){shape});
	return schema_new(&gathering);
}

const struct schema *schemas_from_comment(const struct schemas *schemas, struct str comment)
{
	struct schema_store *store = schemas->store;

	while (str_starts_with(comment, STR("#")))
		comment = str_skip(comment, 1);
	pthread_mutex_lock(&store->lock);

	struct schema *schema = map_get(schemas->comments, comment);

	if (!schema) {
		schema = resolve_comment(schemas, comment);
		map_put(&store->arena, schemas->comments, str_copy(&store->arena, comment), schema);
	}
	pthread_mutex_unlock(&store->lock);
	return schema->part_count ? schema : NULL;
}

struct schema_facts schema_describe(const struct schema *schema)
{
	struct schema_facts facts = {
		.type = schema->type,
		.quantity = schema->is_quantity,
		.nullable = any_part_has(schema, MARK_NULLABLE),
		.embedded_resource = any_part_has(schema, MARK_EMBEDDED_RESOURCE),
		.keeps_unknown_fields = any_part_has(schema, MARK_KEEPS_UNKNOWN_FIELDS),
		.describes_other_fields = schema->has_other_fields,
	};

	for (size_t i = 0; i < schema->part_count; i++) {
		const struct schema_shape *shape = schema->parts[i].shape;

		facts.built_in |= !schema->parts[i].origin;
		if (!facts.format.len)
			facts.format = shape->format;
		if (!facts.required_count) {
			facts.required = shape->required;
			facts.required_count = shape->required_count;
		}
	}
	facts.int_or_string =
		any_part_has(schema, MARK_INT_OR_STRING) || str_is(facts.format, "int-or-string");
	return facts;
}

size_t schema_field_count(const struct schema *object)
{
	return object->field_count;
}

struct str schema_field_name(const struct schema *object, size_t index)
{
	return object->fields[index].name;
}

bool schema_declares_field(const struct schema *object, struct str name)
{
	return properties_find(object->fields, object->field_count, name) != NULL;
}
