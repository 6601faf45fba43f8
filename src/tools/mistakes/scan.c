#include "tools/mistakes/scan.h"

#include "base/core/memory.h"
#include "kube/resource/metadata.h"
#include "tools/mistakes/reference_fields.h"

/* Where the walk is. A list and its items are one place. */
struct place {
	const struct place *outer;
	struct str field;
	const struct node *map; /* that has the field */
	bool is_known; /* in a built-in kind or a pod, where a field means what its name says */
	bool is_foreign; /* in another program's settings, or an object embedded in this one */
};

struct walk {
	struct scan *scan;
	const struct resource *resource;
};

bool is_placeholder(struct str text)
{
	for (size_t i = 0; i < text.len; i++)
		switch (text.ptr[i]) {
		case '$':
		case '{':
		case '<':
		case '[':
		case '(':
		case '*':
		case '?':
		case '%':
			return true;
		default:
			break;
		}
	return false;
}

struct str home_namespace(const struct resource *resource)
{
	struct str kind = resource->id.gvk.kind;

	/* Without its CRD, a cluster-scoped kind is given a namespace like any other. */
	if (resource->id.cluster_scoped || str_ends_with(kind, STR("Class")) ||
	    (str_strip_prefix(&kind, STR("Cluster")) && kind.len))
		return STR("");
	return resource->id.namespace;
}

static struct str path_of(struct arena *arena, const struct place *place, struct str last)
{
	size_t length = last.len;

	for (const struct place *each = place; each->outer; each = each->outer)
		length += each->field.len + 1;

	char *start = arena_alloc(arena, length), *at = start + length - last.len;

	memcpy(at, last.ptr, last.len);
	for (; place->outer; place = place->outer) {
		*--at = '/';
		at -= place->field.len;
		memcpy(at, place->field.ptr, place->field.len);
	}
	return (struct str){start, last.len ? length : length - 1};
}

static bool is_true(const struct node *node)
{
	return str_is(node_text(node), "true");
}

/* Fills in the name and the namespace from their nodes. */
static void add_reference(struct walk *walk, struct reference reference)
{
	struct str before, after;

	reference.referrer = walk->resource;
	reference.name = node_value(reference.node);
	reference.namespace =
		str_or(node_value(reference.namespace_node), home_namespace(walk->resource));
	if (str_cut(reference.name, '/', &before, &after)) {
		reference.namespace = before;
		reference.name = after;
		reference.namespace_node = reference.node;
	}
	if (is_placeholder(reference.namespace))
		reference.namespace = STR("");
	if (reference.kind.len && reference.name.len)
		ARRAY_PUSH(walk->scan->arena, &walk->scan->references, reference);
}

/* By convention `clusterRef` names a Cluster. Gives "" for a field that is not named so. */
static struct str kind_in_field_name(struct arena *arena, struct str field)
{
	if (!(str_strip_suffix(&field, STR("Ref")) || str_strip_suffix(&field, STR("Refs"))) ||
	    !field.len || field.ptr[0] < 'a' || field.ptr[0] > 'z')
		return STR("");

	char capital = (char)(field.ptr[0] - 'a' + 'A');

	return str_concat(arena, (struct str){&capital, 1}, str_skip(field, 1));
}

static struct str kind_in_map(const struct walk *walk, const struct reference_field *field,
			      const struct node *map)
{
	struct str kind = node_value(node_get(map, STR("kind")));

	if (str_is(kind, "User") || str_is(kind, "Group"))
		return STR("");
	if (field->flags & FIELD_OWN_KIND)
		return walk->resource->id.gvk.kind;
	return str_or(kind, str_from(field->kind));
}

static void read_reference(struct walk *walk, const struct reference_field *field,
			   const struct place *place, const struct node *value)
{
	bool is_certain = place->is_known || (field->flags & FIELD_CERTAIN);
	bool is_map = node_is_map(value);
	struct reference reference = {
		.node = is_map ? node_get(value, STR("name")) : value,
		.holder = is_map ? value : place->map,
		.field = place->field,
		.is_quiet = place->is_foreign || !is_certain || (field->flags & FIELD_QUIET),
	};

	if (!node_is_scalar(reference.node))
		return;
	reference.kind = is_map ? kind_in_map(walk, field, value) : str_from(field->kind);
	if (!reference.kind.len) {
		reference.kind = kind_in_field_name(walk->scan->arena, place->field);
		reference.is_kind_guessed = reference.is_quiet = true;
	}
	if (!reference.kind.len)
		return;
	reference.path = path_of(walk->scan->arena, place, is_map ? STR("name") : STR(""));
	reference.is_optional = is_true(node_get(reference.holder, STR("optional")));
	reference.namespace_node = node_get(reference.holder, STR("namespace"));
	if (!reference.namespace_node)
		reference.namespace_node = node_get(reference.holder, STR("secretNamespace"));
	add_reference(walk, reference);
}

static void scan_reference(struct walk *walk, const struct reference_field *field,
			   const struct place *place, const struct node *value)
{
	if (!walk->scan->only_env_lists &&
	    (field->flags & (node_is_map(value) ? FIELD_MAP : FIELD_SCALAR)))
		read_reference(walk, field, place, value);
}

static void add_host_text(struct walk *walk, const struct node *node, bool is_host)
{
	if (node_is_scalar(node))
		ARRAY_PUSH(walk->scan->arena, &walk->scan->host_texts,
			   (struct host_text){walk->resource, node, is_host});
}

/* Whether a variable or key is named like `DB_HOST`. */
static bool names_a_host(struct str name)
{
	static const struct str ends[] = {STR_INIT("host"), STR_INIT("hostname"), STR_INIT("addr"),
					  STR_INIT("address")};

	for (size_t i = 0; i < COUNT_OF(ends); i++)
		if (name.len >= ends[i].len &&
		    str_eq_ignoring_case(str_skip(name, name.len - ends[i].len), ends[i]))
			return true;
	return false;
}

/* Collects the pods, variables and host names that the field holds. */
static void scan_workload_field(struct walk *walk, struct place *place, const struct node *value)
{
	struct scan *scan = walk->scan;

	if (str_is(place->field, "host") &&
	    str_ends_with(walk->resource->id.gvk.group, STR("istio.io")))
		add_host_text(walk, value, true);
	if (!node_is_list(value))
		return;
	if (str_is(place->field, "env")) {
		ARRAY_PUSH(scan->arena, &scan->env_lists,
			   (struct env_list){walk->resource, place->map, value});
		if (scan->only_env_lists)
			return;
		ITEM_EACH(item, value)
			add_host_text(walk, node_get(*item, STR("value")),
				      names_a_host(node_text(node_get(*item, STR("name")))));
	} else if (str_is(place->field, "args") || str_is(place->field, "command")) {
		ITEM_EACH(item, value)
			add_host_text(walk, *item, false);
	}
}

static bool is_built_in(struct str group)
{
	return !str_has_char(group, '.') || str_ends_with(group, STR(".k8s.io"));
}

static void add_pod(struct walk *walk, const struct place *place, const struct node *spec)
{
	const struct gvk *type = &walk->resource->id.gvk;
	struct pod pod = {walk->resource, spec};

	/* The labels of a custom resource itself are not those of its pods. */
	if (place->map != walk->resource->root || str_is(type->kind, "Pod"))
		pod.labels = metadata_get(place->map, LABELS);
	pod.is_complete = !str_has_char(type->group, '.') || str_is(type->kind, "Rollout") ||
			  str_is(type->kind, "DeploymentConfig");
	ARRAY_PUSH(walk->scan->arena, &walk->scan->pods, pod);
}

static void scan_node(struct walk *walk, struct place place, const struct node *node);

static void scan_field(struct walk *walk, const struct place *outer, const struct node *map,
		       const struct field *field)
{
	const struct node *value = field->value;
	struct str name = field_name(field);

	/* The commonest field is read as a part of the map that has it. */
	if (node_is_scalar(value) && (walk->scan->only_env_lists || str_is(name, "name")))
		return;

	struct place place = {outer, name, map, outer->is_known, outer->is_foreign};
	const struct reference_field *meaning =
		reference_field_named(walk->scan->fields, name, walk->resource->id.gvk.kind);

	if (meaning->flags & FIELD_OPAQUE)
		return;
	scan_reference(walk, meaning, &place, value);
	ITEM_EACH(item, value)
		scan_reference(walk, meaning, &place, *item);
	place.is_foreign |= (meaning->flags & FIELD_FOREIGN) != 0;
	scan_workload_field(walk, &place, value);
	if (!node_is_scalar(value))
		scan_node(walk, place, value);
}

static void scan_node(struct walk *walk, struct place place, const struct node *node)
{
	ITEM_EACH(item, node)
		scan_node(walk, place, *item);
	if (!node_is_map(node))
		return;
	if (place.outer && node_get(node, STR("apiVersion")) && node_get(node, STR("spec")))
		place.is_foreign = true;
	if (node_is_list(node_get(node, STR("containers"))) && !place.is_foreign) {
		place.is_known = true;
		add_pod(walk, &place, node);
	}
	FIELD_EACH(field, node)
		scan_field(walk, &place, node, field);
}

static void scan_annotations(struct walk *walk)
{
	const struct node *annotations = metadata_get(walk->resource->root, ANNOTATIONS);
	struct arena *arena = walk->scan->arena;

	FIELD_EACH(entry, annotations) {
		const struct reference_field *field = reference_annotation_named(field_name(entry));

		if (!field)
			continue;

		struct str_list parts = str_split(arena, field->name, STR("/"));

		add_reference(walk, (struct reference){
					    .kind = str_from(field->kind),
					    .node = entry->value,
					    .field = field->name,
					    .path = str_concat(arena, STR("metadata/annotations/"),
							       str_join(arena, &parts, STR("\\/"))),
					    .is_quiet = field->flags & FIELD_QUIET,
				    });
	}
}

/* With several `resources` in a rule, a name may be meant for any one, so it is passed over. */
static void scan_role(struct walk *walk)
{
	const struct node *rules = node_get(walk->resource->root, STR("rules"));

	ITEM_EACH(rule, rules) {
		const struct node *names = node_get(*rule, STR("resourceNames"));
		const struct node *plurals = node_get(*rule, STR("resources"));

		if (!node_is_list(plurals) || plurals->len != 1)
			continue;
		ITEM_EACH(name, names)
			add_reference(walk,
				      (struct reference){
					      .kind = kind_of_plural(node_text(plurals->items[0])),
					      .node = *name,
					      .field = STR("resourceNames"),
					      .path = STR("rules/resourceNames"),
					      .is_quiet = true,
				      });
	}
}

void scan_resource(struct scan *scan, const struct resource *resource)
{
	const struct gvk *type = &resource->id.gvk;
	struct walk walk = {scan, resource};

	if (!scan->fields)
		scan->fields = field_index_new(scan->arena);
	scan_annotations(&walk);
	if (str_is(type->kind, "ConfigMap")) {
		const struct node *data = node_get(resource->root, STR("data"));

		FIELD_EACH(entry, data)
			if (!str_has_char(node_text(entry->value), '\n'))
				add_host_text(&walk, entry->value, names_a_host(field_name(entry)));
	} else if (str_is(type->kind, "Role") || str_is(type->kind, "ClusterRole")) {
		scan_role(&walk);
	} else if (!str_is(type->kind, "Secret")) {
		scan_node(&walk, (struct place){.is_known = is_built_in(type->group)},
			  resource->root);
	}
}
