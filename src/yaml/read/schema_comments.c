#include "yaml/read/schema_comments.h"

#include "base/core/lines.h"
#include "base/core/map.h"
#include "yaml/read/node_syntax.h"
#include "yaml/read/read.h"

/* A block map starts where its first key does, so the kind is needed to tell them apart. */
struct comment_key {
	uint32_t offset, kind;
};

static struct str bytes_of(const struct comment_key *key)
{
	return (struct str){(const char *)key, sizeof(*key)};
}

/* Returns what follows the `#` signs that start `comment` if it opens a JSON object, or "". */
static struct str schema_in(struct str comment)
{
	size_t at = 0;

	while (at < comment.len && comment.ptr[at] == '#')
		at++;

	struct str rest = str_skip(comment, skip_blanks(comment, at));

	/* Comments that quote a Go template are common, and cannot be JSON. */
	return str_starts_with(rest, STR("{")) && !str_starts_with(rest, STR("{{")) ? rest
										    : STR("");
}

static bool may_have_schema_comment(struct str text)
{
	for (size_t at = 0, found;
	     (found = str_find_char(str_skip(text, at), '#')) != STR_NOT_FOUND; at++) {
		at += found;

		bool starts_comment =
			!at || is_blank(text.ptr[at - 1]) || is_line_break(text.ptr[at - 1]);

		if (starts_comment && schema_in(str_skip(text, at)).len)
			return true;
	}
	return false;
}

const struct source *source_with_schema_comments(struct arena *arena, const struct source *source)
{
	if (!may_have_schema_comment(source->text))
		return source;

	struct source *copy = arena_copy(arena, source, sizeof(*source));

	copy->schema_comments = ARENA_NEW(arena, struct map);
	return copy;
}

/* Upstream looks at the comment above a node only if there is none at the end of its line. */
static void add_comments(const struct read_request *request, const struct node_syntax *syntax)
{
	struct arena *arena = request->arena;
	struct str schema = schema_in(str_or(syntax->comments.line, syntax->comments.head));

	if (schema.len) {
		struct comment_key key = {(uint32_t)(request->start + syntax->offset),
					  syntax->kind};

		/* Upstream ignores whatever lines follow the JSON. */
		schema = str_copy(arena, str_slice(schema, 0, text_line_end(schema, 0)));
		map_put(arena, request->source->schema_comments, str_copy(arena, bytes_of(&key)),
			arena_copy(arena, &schema, sizeof(schema)));
	}
	ARRAY_EACH(member, &syntax->members)
		add_comments(request, *member);
}

static const struct str *find_comment(const struct node *node)
{
	struct comment_key key = {node->offset, node->kind};

	return node->source && node->source->schema_comments
		       ? map_get(node->source->schema_comments, bytes_of(&key))
		       : NULL;
}

static void flag_nodes(struct node *node)
{
	node->schema_comment = find_comment(node) != NULL;
	FIELD_EACH(field, node) {
		flag_nodes(&field->key);
		flag_nodes(field->value);
	}
	ITEM_EACH(item, node)
		flag_nodes(*item);
}

void schema_comments_mark(const struct read_request *request, const struct document *document,
			  struct str parsed)
{
	struct str text = request->source->text;
	struct arena scratch = {0};
	struct syntax_document found;

	if (!may_have_schema_comment(str_slice(text, request->start, document->end)))
		return;
	if (request->finds_schema_comments &&
	    syntax_document_read_repaired(&scratch, str_slice(text, request->start, request->end),
					  parsed, NO_POS, &found) &&
	    found.root)
		add_comments(request, found.syntax);
	arena_release(&scratch);
	flag_nodes(document->root);
}

struct str node_schema_comment(const struct node *node)
{
	const struct str *comment = node && node->schema_comment ? find_comment(node) : NULL;

	return comment ? *comment : STR("");
}
