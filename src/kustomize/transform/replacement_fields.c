#include "kustomize/transform/replacement_fields.h"

#include "base/core/limits.h"
#include "base/core/memory.h"
#include "kube/resource/build_state.h"
#include "kube/resource/field_path.h"
#include "kube/resource/metadata.h"
#include "kube/secret/secret.h"
#include "yaml/layout/embedded.h"

#define DEFAULT_PATH STR("metadata.name")

/* Whether the path ends at the annotations, at a map that holds them, or at an internal one. */
static bool path_reaches_state(const struct str_list *parts)
{
	if (!parts->items[0].len)
		return true;
	return str_is(parts->items[0], "metadata") &&
	       (parts->count == 1 ||
		(str_eq(parts->items[1], ANNOTATIONS) &&
		 (parts->count == 2 || build_state_is_mentioned(parts->items[2]))));
}

static bool has_delimiter(const struct field_options *options)
{
	return options && options->delimiter.text.len;
}

static bool expect_splittable(struct step *step, const struct node *node,
			      const struct field_options *options)
{
	if (node_is_scalar(node))
		return true;
	error_at(step->diag, options->delimiter.pos, "a delimiter cannot split %s",
		 node_kind_name(node));
	return error_related(step->diag, node_pos(node), "the value is here");
}

/* Finds the piece at `options->index`. If there is none, `*count` is the number of pieces. */
static bool find_piece(struct str text, const struct field_options *options, struct str *piece,
		       size_t *count)
{
	struct str delimiter = options->delimiter.text;

	for (*count = 1;; ++*count) {
		size_t end = str_find(text, delimiter);

		*piece = end == STR_NOT_FOUND ? text : str_slice(text, 0, end);
		if ((int64_t)*count - 1 == options->index)
			return true;
		if (end == STR_NOT_FOUND)
			return false;
		text = str_skip(text, end + delimiter.len);
	}
}

static bool take_piece(struct step *step, const struct field_options *options, struct node **value)
{
	struct str piece;
	size_t count;

	if (!expect_splittable(step, *value, options))
		return false;
	if (!find_piece(node_text(*value), options, &piece, &count))
		return error_at(step->diag, options->delimiter.pos,
				"there is no index %lld: this delimiter cuts the value into %zu",
				(long long)options->index, count);
	*value = node_copy(step->arena, *value);
	node_set_text(step, *value, (struct located){piece, node_pos(*value)});
	return true;
}

bool replacement_read(struct transform *transform, struct resource *resource,
		      const struct replacement_source *source, struct replacement_value *value)
{
	struct step step = *transform->step;
	struct str path = str_or(source->field_path.text, DEFAULT_PATH);
	struct path_request request = {.parts = field_path_split(step.arena, path)};

	step.pos = source->field_path.text.len ? source->field_path.pos : source->pos;
	if (path_reaches_state(&request.parts)) {
		value->exposed = resource;
		if (!build_state_expose(&step, &resource->state, resource->root))
			return false;
	}
	if (!field_path_get(&step, resource->root, &request, &value->node))
		return false;
	if (node_is_empty(value->node)) {
		error_at(step.diag, step.pos, "the source has no value at `%.*s`", STR_ARG(path));
		return error_related(step.diag, resource_pos(resource), "the source is %.*s",
				     STR_ARG(id_describe(step.arena, &resource->id)));
	}
	secret_mark_source(step.arena, resource, &request.parts, value->node);
	return !has_delimiter(source->options) || take_piece(&step, source->options, &value->node);
}

/* A scalar takes only the text: "7" put into an int prints as 7. */
static bool put_value(struct step *step, struct node *field, const struct node *value, size_t depth)
{
	if (field->kind == NODE_SCALAR) {
		node_set_text(step, field, (struct located){node_text(value), node_pos(value)});
		return true;
	}

	struct node_size size = node_measure(value);

	/* A map copied into itself doubles each time. */
	if (size.depth + depth > LIMIT_NESTING || size.nodes > LIMIT_ALIAS_NODES)
		return error_at(step->diag, step->pos,
				"this copy passes the limit of %d levels or %d nodes",
				LIMIT_NESTING, LIMIT_ALIAS_NODES);
	node_replace(step, field, node_make_copy(step, value));
	return true;
}

/* `text` combines the old text of `field` with `value`, so it is secret if either of them is. */
static void set_mixed_text(struct step *step, struct node *field, struct str text,
			   const struct node *value)
{
	bool is_secret = secret_is_marked(field) || secret_is_marked(value);

	node_set_text(step, field, (struct located){text});
	if (is_secret)
		secret_mark(step->arena, field);
}

/* An index out of range prepends or appends. */
static bool put_piece(struct step *step, struct node *field, const struct node *value,
		      const struct field_options *options)
{
	if (!expect_splittable(step, field, options))
		return false;
	if ((size_t)field->len + node_value(value).len > LIMIT_FILE_BYTES)
		return error_at(step->diag, step->pos, "this value passes the limit of %d MB",
				LIMIT_FILE_BYTES / MEGABYTE);

	struct str text = node_text(field), piece;
	struct str parts[] = {node_value(value), options->delimiter.text, text};
	size_t count;

	if (options->index >= 0) {
		bool found = find_piece(text, options, &piece, &count);

		parts[0] = found ? str_slice(text, 0, (size_t)(piece.ptr - text.ptr)) : text;
		parts[1] = found ? node_value(value) : options->delimiter.text;
		parts[2] = found ? str_skip(text, parts[0].len + piece.len) : node_value(value);
	}
	text = str_join(step->arena, &(struct str_list){parts, COUNT_OF(parts), 0}, STR(""));
	set_mixed_text(step, field, text, value);
	return true;
}

/* Returns the scalar at which the path stops early, or NULL. `inner` gets the rest of the path. */
static struct node *find_embedding_scalar(struct step *step, struct node *root,
					  const struct path_request *request,
					  struct path_request *inner)
{
	struct node *node = root;

	for (size_t at = 0; node && at + 1 < request->parts.count; at++) {
		struct path_request one = {.parts = {&request->parts.items[at], 1, 0}};

		if (!field_path_get(step, node, &one, &node))
			return NULL;
		if (node_is_scalar(node)) {
			*inner = *request;
			inner->parts.items += at + 1;
			inner->parts.count -= at + 1;
			return node;
		}
	}
	return NULL;
}

/* Tries the path as one that continues inside a string of YAML or JSON. Failure is not an error. */
static bool put_into_text(const struct step *outer, struct node *root,
			  const struct path_request *request, const struct node *value)
{
	struct diag ignored = diag_tentative(outer->diag);
	struct step step = *outer;
	struct path_request inner;
	struct embedded document;
	struct node_list fields = {0};
	struct str text;

	step.diag = &ignored;

	struct node *host = find_embedding_scalar(&step, root, request, &inner);

	if (!host || !embedded_read(step.arena, host, &document) || !document.root ||
	    !field_path_match(&step, document.root, &inner, &fields) || !fields.count)
		return false;
	ARRAY_EACH(field, &fields)
		if (!put_value(&step, *field, value, inner.parts.count))
			return false;
	if (!embedded_write(step.arena, &ignored, &document, &text))
		return false;
	set_mixed_text(&step, host, text, value);
	return true;
}

static bool put_at_path(struct step *step, struct resource *resource, struct str path,
			const struct path_request *request, const struct field_options *options,
			const struct node *value)
{
	struct node_list fields = {0};

	if (put_into_text(step, resource->root, request, value))
		return true;
	if (!field_path_match(step, resource->root, request, &fields))
		return false;
	if (!fields.count) {
		error_at(step->diag, step->pos, "%.*s has no field `%.*s`",
			 STR_ARG(id_describe(step->arena, &resource->id)), STR_ARG(path));
		if (!request->creates)
			diag_hint(step->diag,
				  "to add it, give the target `options: {create: true}`");
		return false;
	}
	ARRAY_EACH(field, &fields)
		if (has_delimiter(options) ? !put_piece(step, *field, value, options)
					   : !put_value(step, *field, value, request->parts.count))
			return false;
	return true;
}

bool replacement_write(struct transform *transform, struct resource *resource,
		       const struct replacement_target *target,
		       const struct replacement_value *value)
{
	const struct field_options *options = target->options;
	struct located_list fallback = {&(struct located){DEFAULT_PATH, target->pos}, 1, 0};
	const struct located_list *paths =
		target->field_paths.count ? &target->field_paths : &fallback;
	struct step step = *transform->step;

	step_copy_from(&step, node_pos(value->node));
	ARRAY_EACH(path, paths) {
		struct path_request request = {field_path_split(step.arena, path->text),
					       options && options->create, value->node->kind};
		bool exposes = resource != value->exposed && path_reaches_state(&request.parts);

		step.pos = path->pos;
		if ((exposes && !build_state_expose(&step, &resource->state, resource->root)) ||
		    !put_at_path(&step, resource, path->text, &request, options, value->node) ||
		    (exposes && !resource_set_absorb_state(&step, transform->set, resource)))
			return false;
	}
	resource_set_update(transform->step, transform->set, resource);
	return true;
}
