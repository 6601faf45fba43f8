/* Resolved schemas: what all the layers of a stack say of one value, worked out on first use. */
#include "kube/schema/enumerate.h"
#include "kube/schema/openapi_json.h"
#include "kube/schema/resolved_schema.h"

#define POD_SPEC "io.k8s.api.core.v1.PodSpec"

/* A way down from a schema: into a declared field, into any other field, or into the items. */
struct descent {
	enum { INTO_FIELD, INTO_OTHER_FIELDS, INTO_ITEMS } way;
	struct str name;
};

/* A part whose type differs from that of a part above it is overridden, and is left out. */
static void take_parts(struct arena *arena, struct schema *schema,
		       const struct gathering *gathering)
{
	struct part *parts = ARENA_NEW_ARRAY(arena, struct part, gathering->parts.count);
	bool is_superseded = false;

	ARRAY_EACH(part, &gathering->parts) {
		enum schema_type type = part->declared->type;

		if (schema->type == SCHEMA_ANY)
			schema->type = type;
		if (type != SCHEMA_ANY && type != schema->type)
			continue;
		schema->has_other_fields |= part->declared->other_fields != NULL;
		parts[schema->part_count] = *part;
		parts[schema->part_count++].is_superseded |= is_superseded;
		is_superseded |= declared_schema_has_mark(part->declared, MARK_WHOLE_TYPE);
	}
	schema->parts = parts;
}

static void list_fields(struct arena *arena, struct schema *schema)
{
	ARRAY_OF(struct property) all = {0};

	if (schema->part_count == 1) {
		schema->fields = schema->parts[0].declared->properties;
		schema->field_count = schema->parts[0].declared->property_count;
	} else {
		for (size_t i = 0; i < schema->part_count; i++)
			for (size_t j = 0; j < schema->parts[i].declared->property_count; j++)
				ARRAY_PUSH(arena, &all, schema->parts[i].declared->properties[j]);
		schema->fields = all.items;
		schema->field_count = (uint32_t)properties_sort(all.items, all.count);
	}
	schema->field_slots = ARENA_NEW_ARRAY(arena, schema_slot, schema->field_count);
}

static bool any_part_has(const struct schema *schema, enum schema_mark mark)
{
	for (size_t i = 0; i < schema->part_count; i++)
		if (declared_schema_has_mark(schema->parts[i].declared, mark))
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
	/* The uppermost part alone decides, so that a layer can stop a list from merging. */
	if (schema->part_count)
		schema->rule = merge_rule_of(schema->parts[0].declared->list);
	schema->dangling = gathering->dangling;
	schema->is_quantity = gathering->is_quantity;
	arena_release(&gathering->arena);
	return schema;
}

const struct schema *schema_resolve(const struct schemas *schemas, struct part part)
{
	struct gathering gathering = {schemas};

	gather_part(&gathering, part);
	return schema_new(&gathering);
}

/*
 * Like schema_new. A list that does not merge by its own rule takes the rule of `fallback`. Where a
 * CRD's pod spec starts, the fallback is the built-in pod spec.
 */
static struct schema *schema_new_with_fallback(struct gathering *gathering, struct schema *fallback)
{
	struct schema *schema = schema_new(gathering);

	if (!fallback && any_part_has(schema, MARK_POD_SPEC) &&
	    gathering->schemas->id.precedence == LAYERS_COMBINE) {
		struct gathering pod = {gathering->schemas};

		gather_definition(&pod, STR(POD_SPEC));
		fallback = schema_new(&pod);
	}
	schema->fallback = fallback;
	if (fallback && !schema->rule.merges)
		schema->rule = fallback->rule;
	return schema;
}

/* Returns where the schema below is cached, or NULL if `schema` has no such way down. */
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

static const struct declared_schema *declared_below(const struct declared_schema *declared,
						    struct descent descent)
{
	if (descent.way == INTO_FIELD)
		return declared_schema_property(declared, descent.name);
	return descent.way == INTO_ITEMS ? declared->items : declared->other_fields;
}

/* The caller holds the lock. Returns NULL if `parent` is NULL or has no such way down. */
static struct schema *resolve_below(const struct schemas *schemas, struct schema *parent,
				    struct descent descent)
{
	schema_slot *slot = parent ? slot_of(parent, descent) : NULL;
	struct schema *schema = slot ? atomic_load_explicit(slot, memory_order_relaxed) : NULL;
	struct gathering gathering = {schemas};

	if (!slot || schema)
		return schema;
	for (size_t i = 0; i < parent->part_count; i++) {
		struct part part = parent->parts[i];

		part.declared = declared_below(part.declared, descent);
		if (part.declared)
			gather_part(&gathering, part);
	}
	schema = schema_new_with_fallback(&gathering,
					  resolve_below(schemas, parent->fallback, descent));
	atomic_store_explicit(slot, schema, memory_order_release);
	return schema;
}

/* Warns of a dangling reference. If no layer describes the value, returns the fallback or NULL. */
static const struct schema *lookup_result(struct diag *diag, const struct schema *schema)
{
	if (schema->dangling.declared)
		reference_warn_dangling(diag, schema->dangling);
	return schema->part_count ? schema : schema->fallback;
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
	return lookup_result(diag, schema);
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
	return schema_field(schemas, diag, object->fallback, name);
}

const struct schema *schema_other_fields(const struct schemas *schemas, struct diag *diag,
					 const struct schema *object)
{
	while (object && !object->has_other_fields)
		object = object->fallback;
	return object ? look_below(schemas, diag, (struct schema *)object,
				   (struct descent){INTO_OTHER_FIELDS})
		      : NULL;
}

const struct schema *schema_items(const struct schemas *schemas, struct diag *diag,
				  const struct schema *list)
{
	if (!list)
		return NULL;

	const struct schema *items =
		look_below(schemas, diag, (struct schema *)list, (struct descent){INTO_ITEMS});

	return items ? items : schema_items(schemas, diag, list->fallback);
}

/* The caller holds the lock. */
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
	schema = schema_new_with_fallback(&gathering, NULL);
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
	return lookup_result(diag, schema);
}

/* The caller holds the lock. Any non-empty object is a schema, even if it has no merge rule. */
static struct schema *resolve_comment(const struct schemas *schemas, struct str json)
{
	struct gathering gathering = {schemas};
	struct diag ignored = {.arena = &gathering.arena};
	struct schema_reader reader = {&schemas->store->arena, &ignored};
	const struct declared_schema *declared =
		openapi_json_decode(&reader, &gathering.arena, json);

	if (declared)
		gather_part(&gathering, (struct part){declared});
	/* If the comment's $ref leads nowhere, its other keywords are used. */
	if (declared && !gathering.parts.count)
		ARRAY_PUSH(&gathering.arena, &gathering.parts, (struct part){declared});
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
		.describes_other_fields = schema->has_other_fields,
	};
	struct declared_schema all = {0};

	for (size_t i = 0; i < schema->part_count; i++) {
		const struct declared_schema *declared = schema->parts[i].declared;

		all.marks |= declared->marks;
		if (!facts.list_type.len && declared->list && !schema->parts[i].is_superseded) {
			facts.list_type = declared->list->list_type;
			facts.list_keys = &declared->list->map_keys;
		}
		facts.built_in |= !schema->parts[i].origin;
		if (!facts.format.len)
			facts.format = declared->format;
		if (!facts.required_count) {
			facts.required = declared->required;
			facts.required_count = declared->required_count;
		}
	}
	facts.nullable = declared_schema_has_mark(&all, MARK_NULLABLE);
	facts.embedded_resource = declared_schema_has_mark(&all, MARK_EMBEDDED_RESOURCE);
	facts.keeps_unknown_fields = declared_schema_has_mark(&all, MARK_KEEPS_UNKNOWN_FIELDS);
	facts.whole_type = declared_schema_has_mark(&all, MARK_WHOLE_TYPE);
	facts.int_or_string = declared_schema_has_mark(&all, MARK_INT_OR_STRING) ||
			      str_is(facts.format, "int-or-string");
	return facts;
}

bool schema_is_built_in_only(const struct schema *schema)
{
	return schema->part_count && !schema->parts[0].origin;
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
