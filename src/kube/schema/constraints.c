#include "kube/schema/constraints.h"

#include "base/core/buf.h"
#include "kube/schema/constraint_text.h"
#include "kube/schema/resolved_schema.h"
#include "yaml/read/read.h"
#include "yaml/tree/scalar.h"

void *schemas_memoize(const struct schemas *schemas, schema_memo *memo,
		      void *(*make)(struct arena *arena, const void *context), const void *context)
{
	void *result = atomic_load_explicit(memo, memory_order_acquire);

	if (result)
		return result;
	pthread_mutex_lock(&schemas->store->lock);
	result = atomic_load_explicit(memo, memory_order_relaxed);
	if (!result) {
		result = make(&schemas->store->arena, context);
		atomic_store_explicit(memo, result, memory_order_release);
	}
	pthread_mutex_unlock(&schemas->store->lock);
	return result;
}

static void add_key(struct buf *key, struct arena *arena, const struct node *value);

static void add_text_key(struct buf *key, char kind, struct str text)
{
	buf_add_char(key, kind);
	buf_add(key, (struct str){(const char *)&text.len, sizeof(text.len)});
	buf_add(key, text);
}

static void add_map_key(struct buf *key, struct arena *arena, const struct node *map)
{
	struct node *sorted = node_new(arena, NODE_MAP, NO_POS);

	node_fill_map(arena, sorted, map->fields, map->len);
	node_sort_fields(sorted, 0);
	buf_add_char(key, '{');
	FIELD_EACH(field, sorted) {
		add_text_key(key, ':', field_name(field));
		add_key(key, arena, field->value);
	}
	buf_add_char(key, '}');
}

static void add_key(struct buf *key, struct arena *arena, const struct node *value)
{
	double real;

	if (value->tag == TAG_FLOAT && scalar_to_float(node_text(value), &real)) {
		add_text_key(key, '=', float_format_positional(arena, real));
	} else if (node_is_map(value)) {
		add_map_key(key, arena, value);
	} else if (node_is_list(value)) {
		buf_add_char(key, '[');
		ITEM_EACH(item, value)
			add_key(key, arena, *item);
		buf_add_char(key, ']');
	} else {
		add_text_key(key, node_is_string(value) ? '"' : '=', node_value(value));
	}
}

struct str value_key(struct arena *arena, const struct node *value)
{
	struct buf key = {0};

	add_key(&key, arena, value);
	return buf_finish(&key, arena);
}

/* The store's lock is held for as long as one of these is in use. */
struct constraint_reader {
	const struct schemas *schemas;
	const struct schema *schema;
	struct arena *arena;
	struct diag *ignored;
	struct constraint_values values;
};

static void forget_positions(struct node *node)
{
	node->source = NULL;
	node->offset = CONSTRAINT_OFFSET;
	FIELD_EACH(field, node) {
		field->key.source = NULL;
		forget_positions(field->value);
	}
	ITEM_EACH(item, node)
		forget_positions(*item);
}

static bool is_true(const struct node *value)
{
	return value && value->tag == TAG_BOOL && str_is(node_text(value), "true");
}

static const struct node *number_or_null(const struct node *value)
{
	return node_is_number(value) ? value : NULL;
}

static size_t count_or(const struct node *value, size_t fallback)
{
	int64_t count;

	return node_is_number(value) && scalar_to_int(node_text(value), &count) && count >= 0
		       ? (size_t)count
		       : fallback;
}

static struct count_range read_range(const struct node *least, const struct node *most)
{
	return (struct count_range){count_or(least, 0), count_or(most, SIZE_MAX)};
}

static void read_limits(struct constraints *constraints, const struct node *const *of)
{
	constraints->minimum = (struct number_bound){number_or_null(of[KEYWORD_MINIMUM]),
						     is_true(of[KEYWORD_EXCLUSIVE_MINIMUM])};
	constraints->maximum = (struct number_bound){number_or_null(of[KEYWORD_MAXIMUM]),
						     is_true(of[KEYWORD_EXCLUSIVE_MAXIMUM])};
	constraints->multiple_of = number_or_null(of[KEYWORD_MULTIPLE_OF]);
	constraints->length = read_range(of[KEYWORD_MIN_LENGTH], of[KEYWORD_MAX_LENGTH]);
	constraints->item_count = read_range(of[KEYWORD_MIN_ITEMS], of[KEYWORD_MAX_ITEMS]);
	constraints->field_count =
		read_range(of[KEYWORD_MIN_PROPERTIES], of[KEYWORD_MAX_PROPERTIES]);
	constraints->unique_items = is_true(of[KEYWORD_UNIQUE_ITEMS]);
}

/* Returns NULL if `node` is not a well-formed schema. */
static const struct schema *read_branch(const struct constraint_reader *reader,
					const struct node *node)
{
	struct schema_reader nested = {reader->arena, reader->ignored};
	const struct declared_schema *declared =
		node_is_map(node) ? declared_schema_read(&nested, node) : NULL;

	return declared ? schema_resolve(reader->schemas,
					 (struct part){declared, reader->schema->parts[0].origin})
			: NULL;
}

/* With one branch missing the others would mean something else, so then there are none. */
static struct schema_list read_branches(const struct constraint_reader *reader,
					const struct node *list)
{
	struct schema_list branches = {0};

	if (!list)
		return branches;
	ITEM_EACH(item, list) {
		const struct schema *branch = read_branch(reader, *item);

		if (!branch)
			return (struct schema_list){0};
		ARRAY_PUSH(reader->arena, &branches, branch);
	}
	return branches;
}

static void read_rules(struct arena *arena, struct constraints *constraints,
		       const struct node *list)
{
	if (!list)
		return;
	ITEM_EACH(item, list) {
		struct cel_rule rule = {
			.expression = str_trim(node_value(node_get(*item, STR("rule")))),
			.message = str_trim(node_value(node_get(*item, STR("message")))),
			.message_expression = node_value(node_get(*item, STR("messageExpression"))),
			.field_path = node_value(node_get(*item, STR("fieldPath"))),
			.optional_old_self = is_true(node_get(*item, STR("optionalOldSelf"))),
		};

		if (rule.expression.len)
			ARRAY_PUSH(arena, &constraints->rules, rule);
	}
}

static void read_constraints(const struct constraint_reader *reader,
			     struct constraints *constraints)
{
	const struct node *const *of = reader->values.of;
	const struct node *allowed = of[KEYWORD_ENUM];

	constraints->default_value = of[KEYWORD_DEFAULT];
	ITEM_EACH(item, allowed) {
		constraints->allowed = allowed;
		map_put(reader->arena, &constraints->allowed_keys, value_key(reader->arena, *item),
			*item);
	}
	constraints->pattern = node_value(of[KEYWORD_PATTERN]);
	if (constraints->pattern.len)
		constraints->regexp =
			regexp_compile(reader->arena, reader->ignored,
				       (struct located){constraints->pattern}, REGEXP_ANYWHERE);
	read_limits(constraints, of);
	constraints->all_of = read_branches(reader, of[KEYWORD_ALL_OF]);
	constraints->any_of = read_branches(reader, of[KEYWORD_ANY_OF]);
	constraints->one_of = read_branches(reader, of[KEYWORD_ONE_OF]);
	constraints->excluded = read_branch(reader, of[KEYWORD_NOT]);
	read_rules(reader->arena, constraints, of[KEYWORD_VALIDATIONS]);
	constraints->metadata = read_branch(reader, of[KEYWORD_METADATA]);
	constraints->replicas_path = node_value(of[KEYWORD_REPLICAS_PATH]);
	constraints->is_partial = is_true(of[KEYWORD_PARTIAL]);
	constraints->omits_defaults = is_true(of[KEYWORD_DEFAULTS_OMITTED]);
}

static struct str constraints_of(const struct part *part)
{
	return part->is_superseded ? STR("") : part->declared->constraints;
}

/* Adds the keywords of a lower layer that no layer above it has stated. */
static void add_lower_values(struct constraint_reader *reader, struct str text)
{
	struct constraint_values *values = &reader->values;
	struct node *root;

	if (!text.len ||
	    !json_read(reader->arena, reader->ignored, &(struct source){.text = text}, &root))
		return;
	forget_positions(root);

	struct constraint_values lower = constraint_values_find(root);

	if (values->of[KEYWORD_MINIMUM])
		lower.of[KEYWORD_EXCLUSIVE_MINIMUM] = NULL;
	if (values->of[KEYWORD_MAXIMUM])
		lower.of[KEYWORD_EXCLUSIVE_MAXIMUM] = NULL;
	for (size_t i = 0; i < KEYWORD_COUNT; i++)
		if (!values->of[i])
			values->of[i] = lower.of[i];
}

static void *make_constraints(struct arena *arena, const void *context)
{
	struct constraint_reader reader = *(const struct constraint_reader *)context;
	struct constraints *constraints = ARENA_NEW(arena, struct constraints);
	const struct schema *schema = reader.schema;

	reader.arena = arena;
	reader.ignored = &(struct diag){.arena = arena};
	for (size_t i = 0; i < schema->part_count; i++)
		add_lower_values(&reader, constraints_of(&schema->parts[i]));
	read_constraints(&reader, constraints);
	return constraints;
}

const struct constraints *schema_constraints(const struct schemas *schemas,
					     const struct schema *schema)
{
	/* Filling the memo changes nothing that a caller can see, hence the cast. */
	for (size_t i = 0; i < schema->part_count; i++)
		if (constraints_of(&schema->parts[i]).len)
			return schemas_memoize(schemas, &((struct schema *)schema)->constraints,
					       make_constraints,
					       &(struct constraint_reader){schemas, schema});
	return NULL;
}

static void *make_defaulted_fields(struct arena *arena, const void *context)
{
	const struct schema *object = context;
	struct str_list *names = ARENA_NEW(arena, struct str_list);

	for (size_t i = 0; i < object->field_count; i++) {
		struct str name = object->fields[i].name;

		for (size_t j = 0; j < object->part_count; j++) {
			const struct declared_schema *field =
				declared_schema_property(object->parts[j].declared, name);

			if (field && constraint_text_has_default(field->constraints)) {
				ARRAY_PUSH(arena, names, name);
				break;
			}
		}
	}
	return names;
}

const struct str_list *schema_defaulted_fields(const struct schemas *schemas,
					       const struct schema *object)
{
	return schemas_memoize(schemas, &((struct schema *)object)->defaulted_fields,
			       make_defaulted_fields, object);
}
