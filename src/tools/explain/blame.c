/*
 * A node's `writer` and position do not tell enough: a name prefix keeps the name's position, and a
 * plugin returns every node anew. So a value keeps its blame for as long as it stays the same.
 */
#include "tools/explain/blame.h"

#include "base/core/memory.h"
#include "kube/resource/field_name.h"
#include "yaml/edit/convert.h"

/* A patch repeats these keys to find its target, which is not a write. They also identify items. */
static const struct str identifying_keys[] = {
	STR_INIT("mountPath"), STR_INIT("devicePath"), STR_INIT("containerPort"),
	STR_INIT("name"),      STR_INIT("port"),       STR_INIT("ip"),
	STR_INIT("namespace"), STR_INIT("kind"),       STR_INIT("apiVersion"),
};

/* The comparison of one version of a resource with the version before it. */
struct version_pair {
	struct blame *blame;
	uint32_t step;
	bool reads_file; /* the step loads the file, so its nodes have positions but no writer */
};

static bool is_identifying(struct str key)
{
	for (size_t i = 0; i < COUNT_OF(identifying_keys); i++)
		if (str_eq(key, identifying_keys[i]))
			return true;
	return false;
}

static bool same_pos(const struct node *a, const struct node *b)
{
	return a->source == b->source && a->offset == b->offset;
}

/* Whether the node has the stamp of the step, or of one of its copies. */
static bool is_stamped(const struct version_pair *pair, const struct node *node)
{
	uint32_t id = node->writer;

	while (id > pair->step)
		id = trace_step(pair->blame->trace, id)->parent;
	return id == pair->step;
}

/* Whether the step copies values from other resources. */
static bool copies_values(const struct traced_step *step)
{
	return str_is(step->name, "replacements") || str_is(step->name, "ReplacementTransformer") ||
	       str_is(step->name, "vars");
}

/* Points at the value if it came from a file or the step has no position, else at the step. */
static uint32_t add_write_of(const struct version_pair *pair, const struct node *old,
			     const struct node *node)
{
	struct blame *blame = pair->blame;
	const struct traced_step *step = trace_step(blame->trace, pair->step);
	bool stamped = is_stamped(pair, node);
	bool from_file = pair->reads_file ||
			 (stamped && !(old && same_pos(old, node)) && !copies_values(step));
	struct write write = {
		.step = pair->step,
		.pos = (from_file && node->source) || !step->pos.source ? node_pos(node)
									: step->pos,
		.copy = stamped && node->writer != pair->step ? node->writer : 0,
	};

	ARRAY_PUSH(blame->trace->arena, &blame->writes, write);
	return (uint32_t)blame->writes.count - 1;
}

static const struct node *identity_of(const struct node *item)
{
	for (size_t i = 0; i < COUNT_OF(identifying_keys); i++) {
		const struct node *value = node_get(item, identifying_keys[i]);

		if (node_is_scalar(value))
			return value;
	}
	return NULL;
}

static bool is_same_item(const struct node *old, const struct node *item)
{
	const struct node *before = identity_of(old), *now = identity_of(item);

	return before && now ? node_equal(before, now) : node_equal(old, item);
}

/* The item of `old` that became item `index` of `list`. The search resumes at `*cursor`. */
static const struct node *former_item(const struct node *old, const struct node *list,
				      uint32_t index, uint32_t *cursor)
{
	if (!node_is_list(old))
		return NULL;
	for (uint32_t tried = 0; tried < old->len; tried++) {
		uint32_t at = (*cursor + tried) % old->len;

		if (is_same_item(old->items[at], list->items[index])) {
			*cursor = at + 1;
			return old->items[at];
		}
	}
	/* If the length is the same, the item was most likely changed or renamed in place. */
	return old->len == list->len ? old->items[index] : NULL;
}

static bool assign_blame(const struct version_pair *pair, const struct node *old, struct node *node,
			 bool is_identifier);

/* Returns the first child that the step wrote, or NULL. */
static const struct node *assign_children(const struct version_pair *pair, const struct node *old,
					  struct node *node)
{
	const struct node *first = NULL;
	uint32_t cursor = 0;

	FIELD_EACH(field, node)
		if (assign_blame(pair, node_get(old, field_name(field)), field->value,
				 is_identifying(field_name(field))) &&
		    !first)
			first = field->value;
	for (uint32_t i = 0; node_is_list(node) && i < node->len; i++)
		if (assign_blame(pair, former_item(old, node, i, &cursor), node->items[i], false) &&
		    !first)
			first = node->items[i];
	return first;
}

/* Turns each `writer` in `node` into an index of writes. Returns whether the step wrote any. */
static bool assign_blame(const struct version_pair *pair, const struct node *old, struct node *node,
			 bool is_identifier)
{
	const struct node *written_child = assign_children(pair, old, node);
	bool is_new = !old || old->kind != node->kind;
	bool is_rewritten = node_is_scalar(node) && is_stamped(pair, node) && !is_identifier;

	if (written_child && !(is_new && is_stamped(pair, node)) && !pair->reads_file)
		node->writer = written_child->writer;
	else if (is_new || !node_equal(old, node) || (is_rewritten && !same_pos(old, node)))
		node->writer = add_write_of(pair, old, node);
	else
		node->writer = old->writer;
	return blame_write(pair->blame, node).step == pair->step;
}

/* Copies `root` with its printed types, as far as it converts: a duplicate key may stop that. */
static struct node *typed_copy(struct arena *arena, const struct node *root)
{
	struct diag ignored = {.arena = arena};
	struct step step = {.arena = arena, .diag = &ignored};
	struct node *copy = node_copy(arena, root);

	yaml_convert_to_json(&step, copy);
	return copy;
}

bool blame_is_change(const struct blame *blame, uint32_t step, const struct node *before,
		     const struct node *now)
{
	if (!before || !now)
		return before != now;
	return blame_write(blame, now).step == step || !node_equal(before, now);
}

/* Whether `version` changes the field in focus. If so, it must be kept. */
static bool track_field(struct blame *blame, struct arena *scratch, const struct version *version)
{
	const struct str_list *parts = &blame->trace->focus.field;
	const struct node *now = parts->count ? field_find(scratch, version->root, parts) : NULL;

	if (!blame_is_change(blame, version->step, blame->field, now))
		return false;
	blame->field = now;
	return true;
}

void blame_add_version(struct blame *blame, struct version version)
{
	const struct trace *trace = blame->trace;
	size_t count = blame->versions.count;
	const struct version *last = count ? &blame->versions.items[count - 1] : NULL;
	struct version_pair pair = {blame, version.step,
				    str_is(trace_step(trace, version.step)->name, "resources")};
	struct arena arena = {0};
	struct node *root = version.root ? typed_copy(&arena, version.root) : NULL;

	if (root)
		assign_blame(&pair, last ? last->root : NULL, root, false);
	version.root = root;

	bool keeps =
		track_field(blame, &arena, &version) || !last || !id_eq(&last->id, &version.id);

	if (last && !blame->keeps_last) {
		arena_release(&blame->last_arena);
		blame->versions.count--;
	}
	arena_adopt(keeps ? trace->arena : &blame->last_arena, &arena);
	blame->keeps_last = keeps;
	ARRAY_PUSH(trace->arena, &blame->versions, version);
}

void blame_finish(struct blame *blame)
{
	arena_adopt(blame->trace->arena, &blame->last_arena);
}

void blame_find_credentials(struct blame *blame)
{
	struct arena *arena = blame->trace->arena;
	struct secret_values *credentials = ARENA_NEW(arena, struct secret_values);

	credentials->arena = arena;
	ARRAY_EACH(resource, &blame->trace->resources)
		ARRAY_EACH(version, &(*resource)->versions)
			secret_values_add_credentials(credentials, version->root);
	ARRAY_EACH(version, &blame->versions)
		secret_values_add_credentials(credentials, version->root);
	blame->credentials = credentials;
}
