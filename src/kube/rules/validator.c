#include "kube/rules/validator.h"

#include "kube/secret/secret.h"

bool next_word(struct str *words, struct str *word)
{
	str_cut(*words, ' ', word, words);
	return word->len > 0;
}

/* The start of the next word, or NULL. */
static const char *after_space(const char *word)
{
	const char *space = strchr(word, ' ');

	return space ? space + 1 : NULL;
}

bool is_among_words(struct str text, const char *words)
{
	for (const char *word = words; word; word = after_space(word)) {
		size_t same = 0;

		while (same < text.len && word[same] > ' ' && word[same] == text.ptr[same])
			same++;
		if (same && same == text.len && word[same] <= ' ')
			return true;
	}
	return false;
}

struct selection {
	struct arena *arena;
	bool (*is_placeholder)(const struct node *value);
	bool includes_absent;
	struct route_list found;
};

static void select_path(struct selection *selection, const struct route *from, const char *path);

static bool is_path_end(const char *path)
{
	return *path <= ' ';
}

static void descend(struct selection *selection, struct route route, const char *rest)
{
	if (node_is_null(route.node))
		return;
	if (is_path_end(rest) ||
	    (node_is_scalar(route.node) && selection->is_placeholder(route.node)))
		ARRAY_PUSH(selection->arena, &selection->found, route);
	else
		select_path(selection, arena_copy(selection->arena, &route, sizeof(route)), rest);
}

/* Takes the first step off a path, which is not empty. The step for `[]` is "". */
static struct str take_step(const char **path)
{
	bool is_bracketed = **path == '[';
	const char *start = *path + is_bracketed, *end = start;

	if (is_bracketed)
		while (*end != ']')
			end++;
	else
		while (*end >= 'a' || (*end > ' ' && *end != '.' && *end != '['))
			end++;
	*path = end + is_bracketed;
	*path += **path == '.';
	return (struct str){start, (size_t)(end - start)};
}

/*
 * Most rules are about fields that are absent. This finds nearly all of those by the first two
 * letters of the path, before any time is spent on reading the rest.
 */
static bool may_lead_somewhere(const struct node *map, const char *path)
{
	enum { MOST_FIELDS_SCANNED = 32 };

	if (*path < 'a' || !node_is_map(map) || map->len > MOST_FIELDS_SCANNED)
		return true;
	FIELD_EACH(field, map)
		if (field->key.len > 1 && !memcmp(field->key.text, path, 2))
			return true;
	return false;
}

static void select_path(struct selection *selection, const struct route *from, const char *path)
{
	const struct node *node = from->node;
	struct str step = take_step(&path);

	if (!step.len) {
		for (size_t i = 0; node_is_list(node) && i < node->len; i++)
			descend(selection, (struct route){from, node->items[i], NULL, i}, path);
		return;
	}
	if (*step.ptr == '*') {
		FIELD_EACH(field, node)
			descend(selection, (struct route){from, field->value, &field->key}, path);
		return;
	}

	const struct field *field = node_find(node, step);

	if (field && !node_is_null(field->value)) {
		descend(selection, (struct route){from, field->value, &field->key}, path);
	} else if (selection->includes_absent && is_path_end(path) && node_is_map(node)) {
		struct node *key = node_new_scalar(selection->arena, step, TAG_STR, NO_POS);

		ARRAY_PUSH(selection->arena, &selection->found, (struct route){from, NULL, key});
	}
}

static inline struct route_list select_paths(const struct validator *validator,
					     const struct route *from, const char *paths,
					     bool includes_absent)
{
	struct selection selection = {validator->arena, validator->options.is_placeholder,
				      includes_absent};

	for (const char *path = paths; from && path && *path; path = after_space(path)) {
		if (*path == '.')
			descend(&selection, *from, "");
		else if (node_is_scalar(from->node))
			descend(&selection, *from, path);
		else if (includes_absent || may_lead_somewhere(from->node, path))
			select_path(&selection, from, path);
	}
	return selection.found;
}

struct route_list select_all(struct validator *validator, const struct route *from,
			     const char *paths)
{
	return select_paths(validator, from, paths, false);
}

struct route_list select_with_absent(struct validator *validator, const struct route *from,
				     const char *paths)
{
	return select_paths(validator, from, paths, true);
}

const struct route *select_one(struct validator *validator, const struct route *from,
			       const char *paths)
{
	return select_all(validator, from, paths).items;
}

struct str select_text(struct validator *validator, const struct route *from, const char *paths)
{
	return route_text(select_one(validator, from, paths));
}

int64_t select_integer(struct validator *validator, const struct route *from, const char *paths,
		       int64_t fallback)
{
	int64_t value;

	return route_integer(select_one(validator, from, paths), &value) ? value : fallback;
}

const struct route *select_item(struct validator *validator, const struct route *from,
				const char *paths, const char *text)
{
	struct route_list values = select_all(validator, from, paths);

	ARRAY_EACH(value, &values)
		if (str_is(route_text(value), text))
			return value;
	return NULL;
}

const struct route *select_field(struct validator *validator, const struct route *map,
				 struct str name)
{
	const struct field *field = map ? node_find(map->node, name) : NULL;

	if (!field || node_is_null(field->value))
		return can_judge(validator, map) ? NULL : map;

	struct route route = {map, field->value, &field->key};

	return arena_copy(validator->arena, &route, sizeof(route));
}

struct str route_text(const struct route *route)
{
	return node_value(route ? route->node : NULL);
}

bool route_is_set(const struct route *route)
{
	return route && !node_is_null(route->node) &&
	       (route->node->len || node_is_map(route->node));
}

bool route_integer(const struct route *route, int64_t *value)
{
	return route && route->node && route->node->tag == TAG_INT &&
	       str_to_int(route_text(route), value);
}

bool can_judge(const struct validator *validator, const struct route *route)
{
	return !route || !node_is_scalar(route->node) ||
	       (!validator->options.is_placeholder(route->node) &&
		!map_get_by_address(&validator->refused, route->node));
}

bool has_final_keys(const struct validator *validator, const struct route *map)
{
	FIELD_EACH(field, map ? map->node : NULL)
		if (validator->options.is_placeholder(&field->key))
			return false;
	return can_judge(validator, map);
}

struct name_index index_names(struct validator *validator, const struct route *from,
			      const char *paths)
{
	struct name_index index = {.routes = select_all(validator, from, paths)};

	ARRAY_EACH(name, &index.routes) {
		index.is_uncertain |= !can_judge(validator, name);
		map_put(validator->arena, &index.by_text, route_text(name), name);
	}
	return index;
}

const char *format_text(struct validator *validator, const char *format, ...)
{
	va_list args;

	va_start(args, format);

	struct str text = str_vformat(validator->arena, format, args);

	va_end(args);
	return text.ptr;
}

const char *name_of(struct validator *validator, const struct route *route)
{
	if (!route->outer)
		return format_text(validator, "this %.*s",
				   STR_ARG(validator->resource->id.gvk.kind));
	if (!route->key)
		return format_text(validator, "an item of %s", name_of(validator, route->outer));
	return format_text(validator, "`%.*s`", STR_ARG(node_text(route->key)));
}

const char *quote(struct validator *validator, const struct node *node)
{
	if (!secret_may_quote(node))
		return "this value";
	return format_text(validator, "`%.*s`", STR_ARG(node_text(node)));
}

const char *list_words(struct validator *validator, const char *words)
{
	struct buf text = {0};

	for (struct str rest = str_from(words), word; next_word(&rest, &word);) {
		if (text.len)
			buf_add(&text, rest.len ? STR(", ") : STR(" or "));
		buf_printf(&text, "`%.*s`", STR_ARG(word));
	}
	return buf_finish(&text, validator->arena).ptr;
}

const char *did_you_mean(struct validator *validator, struct str name)
{
	return format_text(validator, "did you mean `%.*s`?", STR_ARG(name));
}

/* A collection is shown at its key, unless a patch replaced it and the key is still the base's. */
static const struct node *anchor_of(const struct route *route)
{
	const struct node *node = route->node, *key = route->key;

	return !node_is_scalar(node) && key && node_shares_text(key, node) ? key : node;
}

static bool is_patched(const struct validator *validator, const struct route *route)
{
	return route && route->node->source &&
	       !node_shares_text(route->node, validator->resource->root);
}

static struct pos blamed_pos(const struct validator *validator, const struct route *at,
			     const struct route *other)
{
	bool blames_other = is_patched(validator, other) && !is_patched(validator, at);

	return node_pos(anchor_of(blames_other ? other : at));
}

/* route_format takes NULL for the resource itself. */
static const struct route *without_root(struct arena *arena, const struct route *route)
{
	if (!route->outer)
		return NULL;

	struct route *copy = arena_copy(arena, route, sizeof(*route));

	copy->outer = without_root(arena, route->outer);
	return copy;
}

static void add_violation(struct validator *validator, const struct route *at,
			  struct violation violation)
{
	violation.path = route_format(validator->arena, without_root(validator->arena, at));
	ARRAY_PUSH(validator->arena, &validator->violations, violation);
}

void refuse(struct validator *validator, const struct route *at, const struct route *other,
	    const char *hint, const char *format, ...)
{
	struct arena *arena = validator->arena;
	va_list args;

	if (!can_judge(validator, at) || !can_judge(validator, other))
		return;
	va_start(args, format);

	struct str fault = str_vformat(arena, format, args);
	struct violation violation = {
		.pos = blamed_pos(validator, at, other),
		.message = str_format(arena, "%s %s", name_of(validator, at), fault.ptr),
		.hint = str_from(hint),
	};

	va_end(args);
	add_violation(validator, at, violation);
	map_put_by_address(arena, &validator->refused, at->node, validator);
}

void refuse_key(struct validator *validator, const struct route *at, const char *hint,
		const char *format, ...)
{
	struct arena *arena = validator->arena;
	bool is_shown = secret_may_quote(at->key);
	va_list args;

	if (validator->options.is_placeholder(at->key))
		return;
	va_start(args, format);

	struct str fault = str_vformat(arena, format, args);
	struct violation violation = {
		.pos = node_pos(at->key->source ? at->key : at->node),
		.message = str_format(arena, "%s%s %s", is_shown ? "the key " : "a key of ",
				      name_of(validator, is_shown ? at : at->outer), fault.ptr),
		.hint = str_from(hint),
	};

	va_end(args);
	add_violation(validator, at->outer, violation);
	map_put_by_address(arena, &validator->refused, at->node, validator);
}

/* The words and the position are those of a schema's finding, so that the two are shown as one. */
void refuse_missing(struct validator *validator, const struct route *map, struct str name,
		    const char *hint)
{
	struct violation violation = {
		.pos = node_pos(anchor_of(map)),
		.message = str_format(validator->arena, "%s lacks the required field `%.*s`",
				      name_of(validator, map), STR_ARG(name)),
		.hint = str_from(hint),
		.is_missing_field = true,
	};

	add_violation(validator, map, violation);
}
