#include "kube/resource/field_path.h"

#include "base/core/limits.h"
#include "base/core/lines.h"
#include "base/text/regexp.h"
#include "yaml/layout/embedded.h"
#include "yaml/layout/emit.h"

bool field_path_cut(struct arena *arena, struct str path, char separator, struct str *first,
		    struct str *rest)
{
	bool found = str_cut(path, separator, first, rest);
	struct buf name = {0};

	if (!found || !str_ends_with(*first, STR("\\")))
		return found;
	while (found && str_strip_suffix(first, STR("\\"))) {
		buf_add(&name, *first);
		buf_add_char(&name, separator);
		found = str_cut(*rest, separator, first, rest);
	}
	buf_add(&name, *first);
	*first = buf_finish(&name, arena);
	return found;
}

static bool is_bracketed(struct str part)
{
	return str_starts_with(part, STR("[")) && str_ends_with(part, STR("]"));
}

static struct str without_brackets(struct str part)
{
	while (str_strip_prefix(&part, STR("[")) || str_strip_prefix(&part, STR("]")) ||
	       str_strip_suffix(&part, STR("]")) || str_strip_suffix(&part, STR("[")))
		continue;
	return part;
}

struct str_list field_path_split(struct arena *arena, struct str path)
{
	struct str_list parts = {0};

	str_strip_prefix(&path, STR("."));
	for (bool more = true; more;) {
		struct str part, piece;

		more = field_path_cut(arena, path, '.', &part, &path);
		if (str_starts_with(part, STR("[")) && !is_bracketed(part)) {
			struct str_list pieces = {0};

			ARRAY_PUSH(arena, &pieces, part);
			for (piece = part; more && !str_ends_with(piece, STR("]"));) {
				more = field_path_cut(arena, path, '.', &piece, &path);
				ARRAY_PUSH(arena, &pieces, piece);
			}
			part = str_join(arena, &pieces, STR("."));
			if (!str_has_char(part, '='))
				part = without_brackets(part);
		}
		ARRAY_PUSH(arena, &parts, part);
	}
	return parts;
}

static bool is_index(struct str part, int64_t *index)
{
	return str_to_int(part, index) && *index >= 0;
}

bool path_part_needs_list(struct str part)
{
	int64_t number;

	if (!part.len || part.ptr[0] >= 'a')
		return false;
	return str_is(part, "-") || str_is(part, "*") || is_bracketed(part) ||
	       str_to_int(part, &number);
}

/* The kind of node to create for part `at`, which depends on the part after it. */
static enum node_kind kind_to_create(const struct path_request *request, size_t at)
{
	struct str next = at + 1 < request->parts.count ? request->parts.items[at + 1] : STR("");
	int64_t index;

	if (is_bracketed(next) || is_index(next, &index))
		return NODE_LIST;
	return next.len ? NODE_MAP : request->create_kind;
}

static bool expect(struct step *step, const struct node *node, enum node_kind kind, struct str part)
{
	if (node_is_null(node) || node->kind == kind)
		return true;
	error_at(step->diag, step->pos, "`%.*s` in this path needs %s, but finds %s", STR_ARG(part),
		 kind == NODE_MAP ? "a map" : "a list", node_kind_name(node));
	return error_related(step->diag, node_pos(node), "the value is here");
}

/* A part of the form `[key=value]`. With an empty key, it tests the item itself. */
struct item_test {
	struct str key, value;
};

static bool parse_item_test(struct step *step, struct str part, struct item_test *test)
{
	return str_cut(str_slice(part, 1, part.len - 1), '=', &test->key, &test->value) ||
	       error_at(step->diag, step->pos,
			"expected `[field=value]` in this path, found `%.*s`", STR_ARG(part));
}

static struct node *append_item_for(struct step *step, struct node *list,
				    const struct item_test *test)
{
	struct node *value = node_make_scalar(step, (struct located){test->value}, TAG_NONE);
	struct node *item = value;

	if (test->key.len) {
		struct node key = node_scalar(test->key, TAG_NONE, step->pos);

		item = node_make(step, NODE_MAP);
		node_add_field(step->arena, item, &key, value);
	}
	/* Upstream also appends to a null, but that item never reaches the output. */
	if (node_is_list(list))
		node_add_item(step->arena, list, item);
	return item;
}

static bool get_tested_item(struct step *step, struct str part, bool creates, struct node **node)
{
	struct node *list = *node;
	struct item_test test;

	if (!parse_item_test(step, part, &test))
		return false;
	ITEM_EACH(item, list) {
		const struct node *value = test.key.len ? node_get(*item, test.key) : *item;

		if (value && str_eq(node_text(value), test.value)) {
			*node = *item;
			return true;
		}
	}
	*node = creates ? append_item_for(step, list, &test) : NULL;
	return true;
}

static bool get_item(struct step *step, struct str part, bool creates, struct node **node)
{
	int64_t count = node_is_list(*node) ? (*node)->len : 0;
	int64_t index = count - 1;

	if (str_is(part, "*"))
		return error_at(step->diag, step->pos, "this path must name one field, not `*`");
	if (!expect(step, *node, NODE_LIST, part))
		return false;
	if (is_bracketed(part))
		return get_tested_item(step, part, creates, node);
	if (!str_is(part, "-") && !is_index(part, &index))
		return error_at(step->diag, step->pos, "the index %.*s is negative", STR_ARG(part));
	*node = index >= 0 && index < count ? (*node)->items[index] : NULL;
	return true;
}

bool field_path_get(struct step *step, struct node *root, const struct path_request *request,
		    struct node **found)
{
	*found = root;
	for (size_t at = 0; at < request->parts.count && *found; at++) {
		struct str part = str_trim(request->parts.items[at]);

		if (!part.len)
			continue;
		if (path_part_needs_list(part)) {
			if (!get_item(step, part, request->creates, found))
				return false;
		} else if (!expect(step, *found, NODE_MAP, part)) {
			return false;
		} else if (request->creates && node_is_map(*found)) {
			*found = node_ensure_field(step, *found, part, kind_to_create(request, at));
		} else {
			*found = node_get(*found, part);
		}
	}
	return true;
}

struct search {
	struct step *step;
	const struct path_request *request;
	struct node_list *found;
};

static bool match_from(struct search *search, struct node *node, size_t at);

/* Returns the comment after an unchanged one-line scalar, from its `#` on, or "". */
static struct str comment_after(const struct node *node)
{
	struct str quote = node->style == STYLE_DOUBLE	 ? STR("\"")
			   : node->style == STYLE_SINGLE ? STR("'")
							 : STR("");

	if (!node_is_scalar(node) || node->converted || !node->source ||
	    node->offset > node->source->text.len)
		return STR("");

	struct str rest = str_skip(node->source->text, node->offset);

	if (!str_strip_prefix(&rest, quote) || !str_strip_prefix(&rest, node_text(node)) ||
	    !str_strip_prefix(&rest, quote))
		return STR("");
	rest = str_slice(rest, skip_blanks(rest, 0), text_line_end(rest, 0));
	return str_starts_with(rest, STR("#")) ? rest : STR("");
}

/* The pattern is matched against the value as YAML text, with its quotes and its comment. */
static bool value_matches(struct step *step, struct regexp *pattern, const struct node *value,
			  bool *matched)
{
	struct buf text = {0};
	struct str comment = comment_after(value);

	yaml_emit(&text, value);
	if (comment.len) {
		text.len = str_trim(buf_str(&text)).len;
		buf_printf(&text, " %.*s", STR_ARG(comment));
	}

	bool ok = regexp_match(pattern, step->diag, str_trim(buf_str(&text)), matched);

	buf_release(&text);
	return ok;
}

static bool match_item(struct search *search, struct node *item, size_t at,
		       const struct item_test *test, struct regexp *pattern)
{
	const struct node *value = test->key.len ? node_get(item, test->key) : item;
	bool matched = false;

	if (value && !value_matches(search->step, pattern, value, &matched))
		return false;
	/* A test of the item itself ends the path, whatever follows it. */
	return !matched ||
	       match_from(search, item, test->key.len ? at + 1 : search->request->parts.count);
}

static bool match_tested_items(struct search *search, struct node *list, size_t at)
{
	struct step *step = search->step;
	size_t before = search->found->count;
	struct item_test test;

	if (!parse_item_test(step, search->request->parts.items[at], &test))
		return false;
	if (node_is_empty(list) && !search->request->creates)
		return true;

	struct regexp *pattern = regexp_compile(
		step->arena, step->diag, (struct located){test.value, step->pos}, REGEXP_ANYWHERE);

	if (!pattern)
		return false;
	ITEM_EACH(item, list)
		if (!match_item(search, *item, at, &test, pattern))
			return false;
	if (search->found->count > before || !search->request->creates)
		return true;
	return match_item(search, append_item_for(step, list, &test), at, &test, pattern);
}

static bool match_index(struct search *search, struct node *list, size_t at, int64_t index)
{
	struct step *step = search->step;
	int64_t count = node_is_list(list) ? list->len : 0;

	if (index < count)
		return match_from(search, list->items[index], at + 1);
	if (index > count || !search->request->creates) {
		error_at(step->diag, step->pos,
			 "this path asks for index %lld, but the list has %lld item%s",
			 (long long)index, (long long)count, count == 1 ? "" : "s");
		return error_related(step->diag, node_pos(list), "the list is here");
	}

	struct node *item = node_make(step, kind_to_create(search->request, at));

	if (node_is_list(list))
		node_add_item(step->arena, list, item);
	return match_from(search, item, at + 1);
}

static bool match_field(struct search *search, struct node *map, size_t at)
{
	struct step *step = search->step;
	const struct path_request *request = search->request;
	struct str name = request->parts.items[at];
	struct embedded document;

	/* Upstream reads an empty name as a test of whether the value itself is "". */
	if (!name.len && node_is_scalar(map))
		return node_is_null(map) || map->len || match_from(search, map, at + 1);
	if (!name.len)
		return error_at(step->diag, step->pos, "this path has an empty part");
	if (!expect(step, map, NODE_MAP, name))
		return false;

	struct node *value = node_get(map, name);

	if (!value && !request->creates)
		return true;
	/* A node that is created below a null is never linked into the tree. */
	if (!value)
		value = node_is_map(map)
				? node_ensure_field(step, map, name, kind_to_create(request, at))
				: node_make(step, kind_to_create(request, at));
	if (!node_is_scalar(value) || at + 1 == request->parts.count)
		return match_from(search, value, at + 1);

	/* The path goes on into the string's YAML or JSON. Changes there are not written back. */
	if (!embedded_read(step->arena, value, &document) || !document.root)
		return error_at(step->diag, step->pos,
				"this path goes on past `%.*s`, which holds no YAML or JSON",
				STR_ARG(name));
	return match_from(search, document.root, at + 1);
}

static bool match_from(struct search *search, struct node *node, size_t at)
{
	struct step *step = search->step;
	int64_t index;

	if (at == search->request->parts.count) {
		ARRAY_PUSH(step->arena, search->found, node);
		return true;
	}

	struct str part = search->request->parts.items[at];
	bool indexed = is_index(part, &index);

	if (!indexed && !is_bracketed(part) && !str_is(part, "*"))
		return match_field(search, node, at);
	if (!expect(step, node, NODE_LIST, part))
		return false;
	if (indexed)
		return match_index(search, node, at, index);
	if (is_bracketed(part))
		return match_tested_items(search, node, at);
	ITEM_EACH(item, node)
		if (!match_from(search, *item, at + 1))
			return false;
	return true;
}

bool field_path_match(struct step *step, struct node *root, const struct path_request *request,
		      struct node_list *found)
{
	struct search search = {step, request, found};

	if (request->parts.count > LIMIT_NESTING)
		return error_at(step->diag, step->pos,
				"this path is deeper than the limit of %d levels", LIMIT_NESTING);
	return match_from(&search, root, 0);
}
