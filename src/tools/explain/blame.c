/*
 * A node's `writer` and position do not tell enough: a name prefix keeps the name's position, and a
 * plugin returns every node anew. So a value keeps its blame for as long as it stays the same.
 */
#include "tools/explain/blame.h"

#include "base/core/memory.h"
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

static uint32_t add_write(const struct version_pair *pair, struct pos pos)
{
	struct blame *blame = pair->blame;

	ARRAY_PUSH(blame->trace->arena, &blame->writes, (struct write){pair->step, pos});
	return (uint32_t)blame->writes.count - 1;
}

/* Points at the value if it came from a file or the step has no position, else at the step. */
static uint32_t add_write_of(const struct version_pair *pair, const struct node *old,
			     const struct node *node)
{
	const struct traced_step *step = trace_step(pair->blame->trace, pair->step);
	bool from_file =
		pair->reads_file || (node->writer == pair->step && !(old && same_pos(old, node)) &&
				     !step_copies_values(step));

	return add_write(pair, (from_file && node->source) || !step->pos.source ? node_pos(node)
										: step->pos);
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
	bool is_rewritten = node_is_scalar(node) && node->writer == pair->step && !is_identifier;

	if (written_child && !(is_new && node->writer == pair->step) && !pair->reads_file)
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

struct blame blame_resource(const struct trace *trace, const struct traced_resource *resource)
{
	struct blame blame = {trace};
	const struct node *old = NULL;

	ARRAY_EACH(version, &resource->versions) {
		struct node *root = version->root ? typed_copy(trace->arena, version->root) : NULL;
		struct version_pair pair = {
			&blame, version->step,
			str_is(trace_step(trace, version->step)->name, "resources")};

		if (root)
			assign_blame(&pair, old, root, false);
		ARRAY_PUSH(trace->arena, &blame.versions,
			   (struct version){version->step, version->id, root});
		old = root;
	}
	return blame;
}
