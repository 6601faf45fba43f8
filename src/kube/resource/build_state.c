#include "kube/resource/build_state.h"

#include "base/core/memory.h"
#include "kube/resource/metadata.h"

#define PREVIOUS_NAMES STR(INTERNAL_PREFIX "previousNames")
#define PREVIOUS_NAMESPACES STR(INTERNAL_PREFIX "previousNamespaces")
#define PREVIOUS_KINDS STR(INTERNAL_PREFIX "previousKinds")
#define PREFIXES STR(INTERNAL_PREFIX "prefixes")
#define SUFFIXES STR(INTERNAL_PREFIX "suffixes")
#define NEEDS_HASH INTERNAL_PREFIX "needsHashSuffix"
#define BEHAVIOR STR(INTERNAL_PREFIX "generatorBehavior")

static const struct flag_annotation {
	enum resource_flag flag;
	const char *key, *value;
} flag_annotations[] = {
	{RESOURCE_NEEDS_HASH, NEEDS_HASH, "enabled"},
	{RESOURCE_FROM_HELM, INTERNAL_PREFIX "helm-generated", "true"},
	{RESOURCE_ALLOWS_NAME_CHANGE, INTERNAL_PREFIX "allowNameChange", "enabled"},
	{RESOURCE_ALLOWS_KIND_CHANGE, INTERNAL_PREFIX "allowKindChange", "enabled"},
};

bool build_state_is_mentioned(struct str text)
{
	return str_contains(text, STR("internal.config")) ||
	       str_contains(text, STR("internal\\.config"));
}

static bool is_legacy_key(struct str key)
{
	return str_is(key, "config.kubernetes.io/path") ||
	       str_is(key, "config.kubernetes.io/index") || str_is(key, "config.k8s.io/id");
}

bool build_state_survives_patch(struct str key)
{
	return str_starts_with(key, STR(INTERNAL_PREFIX)) || is_legacy_key(key);
}

static void put(struct step *step, struct node *annotations, struct str key, struct str value)
{
	struct node *string = node_make_string(step, (struct located){value, NO_POS});

	node_set_field(step, annotations, key, string);
}

/* Joins `values` with commas. They are given newest first, and written oldest first. */
static void put_joined(struct step *step, struct node *annotations, struct str key,
		       struct str_list *values)
{
	for (size_t i = 0; i < values->count / 2; i++) {
		struct str newer = values->items[i];

		values->items[i] = values->items[values->count - 1 - i];
		values->items[values->count - 1 - i] = newer;
	}
	if (values->count)
		put(step, annotations, key, str_join(step->arena, values, STR(",")));
}

static void expose_chain(struct step *step, struct node *annotations, struct str key,
			 const struct name_chain *chain)
{
	struct str_list names = {0};

	for (; chain; chain = chain->older)
		ARRAY_PUSH(step->arena, &names, chain->name);
	put_joined(step, annotations, key, &names);
}

static void expose_history(struct step *step, struct node *annotations, const struct history *entry)
{
	struct str_list names = {0}, namespaces = {0}, kinds = {0};

	for (; entry; entry = entry->older) {
		ARRAY_PUSH(step->arena, &names, entry->name);
		ARRAY_PUSH(step->arena, &namespaces, entry->namespace);
		ARRAY_PUSH(step->arena, &kinds, entry->kind);
	}
	put_joined(step, annotations, PREVIOUS_NAMES, &names);
	put_joined(step, annotations, PREVIOUS_NAMESPACES, &namespaces);
	put_joined(step, annotations, PREVIOUS_KINDS, &kinds);
}

/* Writes the annotations in the order in which one step would set them upstream. */
static void put_state(struct step *step, struct node *annotations, const struct build_state *state)
{
	expose_chain(step, annotations, PREFIXES, state->prefixes);
	expose_chain(step, annotations, SUFFIXES, state->suffixes);
	expose_history(step, annotations, state->history);
	if (state->behavior)
		put(step, annotations, BEHAVIOR, behavior_name(state->behavior));
	for (size_t i = 0; i < COUNT_OF(flag_annotations); i++)
		if (state->flags & flag_annotations[i].flag)
			put(step, annotations, str_from(flag_annotations[i].key),
			    str_from(flag_annotations[i].value));
}

bool build_state_expose(struct step *step, const struct build_state *state, struct node *root)
{
	if (build_state_is_empty(state) || has_hash_layout(root))
		return true;

	struct node *annotations = metadata_ensure_annotations(step, root);

	if (annotations)
		put_state(step, annotations, state);
	return annotations != NULL;
}

/* Upstream: AnnotationSetter in kyaml/yaml/kfns.go. */
static bool set_quoted(struct step *step, struct node *root, const struct field *entry)
{
	if (node_is_empty(metadata_get(root, ANNOTATIONS)))
		node_remove_field(step, node_get(root, STR("metadata")), ANNOTATIONS);

	struct node *annotations = metadata_ensure_annotations(step, root);

	entry->value->style = STYLE_SINGLE;
	return annotations && node_set_field(step, annotations, field_name(entry), entry->value);
}

/* Whether upstream sets this annotation by rebuilding the whole map of annotations. */
static bool is_set_by_rebuilding(struct str key)
{
	return str_eq(key, BEHAVIOR) || str_is(key, NEEDS_HASH) ||
	       str_starts_with(key, STR(INTERNAL_PREFIX "allow"));
}

bool build_state_mirror(struct step *step, const struct build_state *state, struct node *root)
{
	if (!has_hash_layout(root))
		return true;

	struct node *wanted = node_make(step, NODE_MAP);

	put_state(step, wanted, state);
	FIELD_EACH(entry, wanted) {
		struct str key = field_name(entry);

		if (str_eq(node_text(annotation_get(root, key)), node_text(entry->value)))
			continue;
		if (is_set_by_rebuilding(key) ? !metadata_put(step, root, ANNOTATIONS, key,
							      node_located(entry->value))
					      : !set_quoted(step, root, entry))
			return false;
	}
	return true;
}

struct node *build_state_view(struct step *step, const struct resource *resource, bool with_state)
{
	if (!with_state)
		return resource->root;

	struct node *copy = node_copy(step->arena, resource->root);

	return build_state_expose(step, &resource->state, copy) ? copy : NULL;
}

/* Removes an annotation and returns its value, or NULL. */
static const struct node *take(struct step *step, struct node *annotations, struct str key)
{
	const struct node *value = node_get(annotations, key);

	node_remove_field(step, annotations, key);
	return value;
}

static struct str_list take_joined(struct step *step, struct node *annotations, struct str key)
{
	const struct node *value = take(step, annotations, key);

	return value ? str_split(step->arena, node_text(value), STR(",")) : (struct str_list){0};
}

static const struct name_chain *absorb_chain(struct step *step, struct node *annotations,
					     struct str key)
{
	struct str_list names = take_joined(step, annotations, key);
	const struct name_chain *chain = NULL;

	ARRAY_EACH(name, &names)
		chain = name_chain_push(step->arena, chain, *name);
	return chain;
}

static bool absorb_history(struct step *step, struct node *annotations, struct build_state *state)
{
	struct pos pos = node_pos(node_get(annotations, PREVIOUS_NAMES));
	struct str_list names = take_joined(step, annotations, PREVIOUS_NAMES);
	struct str_list namespaces = take_joined(step, annotations, PREVIOUS_NAMESPACES);
	struct str_list kinds = take_joined(step, annotations, PREVIOUS_KINDS);

	/* Upstream reads an absent list as a list of one empty entry. */
	if (names.count && !namespaces.count)
		ARRAY_PUSH(step->arena, &namespaces, STR(""));
	if (names.count && !kinds.count)
		ARRAY_PUSH(step->arena, &kinds, STR(""));
	if (names.count && (namespaces.count != names.count || kinds.count != names.count))
		return error_at(
			step->diag, pos,
			"the earlier names `%.*s` do not pair up with their namespaces and kinds",
			STR_ARG(str_join(step->arena, &names, STR(","))));
	for (size_t i = 0; i < names.count; i++)
		state->history =
			history_push(step->arena, state->history, kinds.items[i], names.items[i],
				     namespace_or_default(namespaces.items[i]));
	return true;
}

static bool has_internal_key(const struct node *annotations)
{
	FIELD_EACH(entry, annotations)
		if (str_starts_with(field_name(entry), STR(INTERNAL_PREFIX)))
			return true;
	return false;
}

bool build_state_absorb(struct step *step, struct resource *resource)
{
	struct node *annotations = metadata_get(resource->root, ANNOTATIONS);
	struct build_state *state = &resource->state;

	*state = (struct build_state){0};
	if (!has_internal_key(annotations))
		return true;
	if (has_hash_layout(resource->root))
		annotations = node_copy(step->arena, annotations);

	const struct node *behavior = take(step, annotations, BEHAVIOR);

	state->behavior = behavior ? behavior_from(node_text(behavior)) : BEHAVIOR_NONE;
	state->prefixes = absorb_chain(step, annotations, PREFIXES);
	state->suffixes = absorb_chain(step, annotations, SUFFIXES);
	for (size_t i = 0; i < COUNT_OF(flag_annotations); i++) {
		const struct flag_annotation *known = &flag_annotations[i];

		if (str_is(node_text(take(step, annotations, str_from(known->key))), known->value))
			state->flags |= known->flag;
	}
	return absorb_history(step, annotations, state);
}

static bool is_build_only(struct str key)
{
	static const char *const others[] = {
		"refBy", "path", "index", "seqindent", "id", "annotations-migration-resource-id"};
	struct str name = key;

	if (!str_strip_prefix(&name, STR(INTERNAL_PREFIX)))
		return is_legacy_key(key);
	for (size_t i = 0; i < COUNT_OF(others); i++)
		if (str_is(name, others[i]))
			return true;
	for (size_t i = 0; i < COUNT_OF(flag_annotations); i++)
		if (str_is(key, flag_annotations[i].key))
			return true;
	return str_eq(key, PREVIOUS_NAMES) || str_eq(key, PREVIOUS_NAMESPACES) ||
	       str_eq(key, PREVIOUS_KINDS) || str_eq(key, PREFIXES) || str_eq(key, SUFFIXES) ||
	       str_eq(key, BEHAVIOR);
}

void build_state_strip(struct step *step, struct node *root)
{
	struct node *annotations = metadata_get(root, ANNOTATIONS);

	if (!node_is_map(annotations))
		return;
	FIELD_EACH(entry, annotations)
		if (is_build_only(field_name(entry)))
			entry->value = NULL;
	node_drop_cleared_fields(step, annotations);
}
