#include "yaml/layout/hash_layout.h"

#include "base/core/memory.h"
#include "base/core/utf8.h"
#include "base/diag/line_index.h"
#include "yaml/layout/emit.h"
#include "yaml/read/document.h"
#include "yaml/read/split.h"
#include "yaml/read/tags.h"
#include "yaml/write/print.h"

struct node_layout {
	unsigned line, column;
	struct comments comments;
	bool is_null;
	struct str null_text; /* it stays when a field spec makes the null a collection */
};

struct recorder {
	struct arena *arena;
	struct hash_layout *table;
	struct source document; /* upstream counts lines from its start */
	size_t start; /* of the document in its source */
	struct line_index line_index;
	struct map anchors; /* from each name to its struct node_views */
};

static unsigned add_layout(struct arena *arena, struct hash_layout *table,
			   struct node_layout layout)
{
	if (table->count + 1 >= LAYOUT_UNKNOWN)
		return LAYOUT_UNKNOWN;
	ARRAY_PUSH(arena, table, layout);
	return (unsigned)table->count;
}

static struct node_layout layout_of(const struct hash_layout *table, const struct node *node)
{
	return node->layout_index && node->layout_index <= table->count
		       ? table->items[node->layout_index - 1]
		       : (struct node_layout){0};
}

/* A key and its value are two members, as they are in `struct node_syntax`. */
static size_t member_count(const struct node *node)
{
	return node_is_scalar(node) ? 0 : (size_t)node->len * (node_is_map(node) ? 2 : 1);
}

static struct node *member(const struct node *node, size_t index)
{
	if (node_is_list(node))
		return node->items[index];
	return index % 2 ? node->fields[index / 2].value : &node->fields[index / 2].key;
}

/* One node, read twice: document_read gives its position, syntax_document_read its comments. */
struct node_views {
	const struct node *positioned, *commented;
	const struct node_syntax *syntax;
};

static bool is_alike(const struct node *a, const struct node *b)
{
	return a->kind == b->kind && a->len == b->len && str_eq(node_text(a), node_text(b));
}

/*
 * Upstream replaces an alias with a copy of its anchor's node, positions and comments included.
 * Fails if two anchors share a name: the first recurs in each copy, and could hide the second.
 */
static bool follow_alias(struct recorder *recorder, struct node_views *views)
{
	const struct node_syntax *syntax = views->syntax;
	const struct node_views *known =
		map_get(&recorder->anchors, str_or(syntax->alias, syntax->anchor));

	if (known && syntax->alias.len)
		*views = *known;
	else if (!known && syntax->anchor.len)
		map_put(recorder->arena, &recorder->anchors, syntax->anchor,
			arena_copy(recorder->arena, views, sizeof(*views)));
	return !known || known->syntax == views->syntax;
}

static bool record_node(struct recorder *recorder, struct node *node, struct node_views views)
{
	if (!follow_alias(recorder, &views) || !is_alike(node, views.positioned) ||
	    !is_alike(node, views.commented) || views.syntax->tag.len)
		return false;

	struct pos pos = {&recorder->document,
			  (uint32_t)(views.positioned->offset - recorder->start)};
	struct location location = line_index_find(&recorder->line_index, pos);

	node->layout_index = add_layout(recorder->arena, recorder->table,
					(struct node_layout){location.line, location.column,
							     views.syntax->comments,
							     node_is_null(node), node_text(node)});
	for (size_t i = 0; i < member_count(node); i++)
		if (!record_node(recorder, member(node, i),
				 (struct node_views){member(views.positioned, i),
						     member(views.commented, i),
						     views.syntax->members.items[i]}))
			return false;
	return node->layout_index != LAYOUT_UNKNOWN;
}

bool has_non_lf_line_break(struct str text)
{
	static const char *const breaks[] = {"\r", "\xC2\x85", "\u2028", "\u2029"};

	for (size_t i = 0; i < COUNT_OF(breaks); i++)
		if (str_contains(text, str_from(breaks[i])))
			return true;
	return false;
}

static struct node *read_piece(struct arena *arena, const struct source *source, struct piece piece)
{
	struct diag ignored = {.arena = arena};
	struct read_request request = {arena, &ignored, DIALECT_V3, source, piece.start, piece.end};
	struct document document;

	return document_read(&request, &document) ? document.root : NULL;
}

/* `positioned` comes from read_piece, and `root` is that tree or one with the same content. */
static bool record_tree(struct arena *arena, struct hash_layout *table, struct node *root,
			const struct node *positioned, struct piece piece)
{
	struct str text = str_slice(positioned->source->text, piece.start, piece.end);
	struct recorder recorder = {arena, table, {.text = text}, piece.start};
	struct syntax_document commented;
	bool ok = !has_non_lf_line_break(text) &&
		  syntax_document_read(arena, text, NO_POS, &commented) && commented.root &&
		  record_node(&recorder, root,
			      (struct node_views){positioned, commented.root, commented.syntax});

	line_index_release(&recorder.line_index);
	return ok;
}

struct node *hash_layout_read(struct arena *arena, struct hash_layout *table, struct pos start)
{
	if (!start.source)
		return NULL;

	struct piece piece = yaml_piece_around(start);

	if (str_starts_with(str_skip(start.source->text, piece.start), STR(UTF8_BOM)))
		piece.start += strlen(UTF8_BOM);

	struct node *root = read_piece(arena, start.source, piece);

	if (!root || root->offset != start.offset)
		return NULL;
	return record_tree(arena, table, root, root, piece) ? root : NULL;
}

void hash_layout_as_emitted(struct arena *arena, struct hash_layout *table, struct node *root)
{
	struct buf text = {0};

	yaml_emit(&text, root);

	const struct source *source = source_new(arena, STR(""), buf_finish(&text, arena));
	struct piece whole = {0, source->text.len};
	const struct node *positioned = read_piece(arena, source, whole);

	*table = (struct hash_layout){0};
	if (!positioned || !record_tree(arena, table, root, positioned, whole))
		root->layout_index = LAYOUT_UNKNOWN;
}

void hash_layout_take_comments(struct arena *arena, struct hash_layout *table, struct node *target,
			       const struct node *patch)
{
	struct comments of_patch = layout_of(table, patch).comments;
	struct node_layout merged = layout_of(table, target);

	if (!of_patch.head.len && !of_patch.line.len && !of_patch.foot.len)
		return;
	merged.comments = (struct comments){str_or(of_patch.head, merged.comments.head),
					    str_or(of_patch.line, merged.comments.line),
					    str_or(of_patch.foot, merged.comments.foot)};
	/* A new node gets no entry, since tag_of would then take it for a parsed one. */
	target->layout_index = merged.line ? add_layout(arena, table, merged) : LAYOUT_UNKNOWN;
}

const struct node *hash_layout_find_unknown(const struct node *node)
{
	const struct node *found = node->layout_index == LAYOUT_UNKNOWN ? node : NULL;

	for (size_t i = 0; !found && i < member_count(node); i++)
		found = hash_layout_find_unknown(member(node, i));
	return found;
}

static struct str tag_of(const struct node *node, const struct node_layout *layout, bool is_key)
{
	if (node->layout_index == LAYOUT_NONE && (is_key || !node_is_scalar(node)))
		return STR("");
	if (node_is_scalar(node))
		return node->tag == TAG_NONE ? STR("") : tag_core_spelling(node->tag);
	if (node_is_map(node))
		return STR("!!map");
	return layout->is_null ? STR("") : STR("!!seq");
}

static void dump_text(struct buf *json, const char *name, struct str text)
{
	buf_printf(json, ",\"%s\":", name);
	json_print_string(json, text);
}

static void dump_node(struct buf *json, const struct hash_layout *table, const struct node *node,
		      bool is_key)
{
	/* These are the values of go-yaml's Kind and Style constants. */
	static const unsigned kinds[] = {[NODE_LIST] = 2, [NODE_MAP] = 4, [NODE_SCALAR] = 8};
	static const unsigned styles[] = {[STYLE_DOUBLE] = 2,
					  [STYLE_SINGLE] = 4,
					  [STYLE_LITERAL] = 8,
					  [STYLE_FOLDED] = 16,
					  [STYLE_FLOW] = 32};
	struct node_layout layout = layout_of(table, node);

	buf_printf(json, "{\"Kind\":%u,\"Style\":%u", kinds[node->kind], styles[node->style]);
	dump_text(json, "Tag", tag_of(node, &layout, is_key));
	dump_text(json, "Value", node_is_scalar(node) ? node_text(node) : layout.null_text);
	buf_add(json, STR(",\"Anchor\":\"\",\"Alias\":null,\"Content\":"));
	for (size_t i = 0; i < member_count(node); i++) {
		buf_add_char(json, i ? ',' : '[');
		dump_node(json, table, member(node, i), node_is_map(node) && i % 2 == 0);
	}
	buf_add(json, member_count(node) ? STR("]") : STR("null"));
	dump_text(json, "HeadComment", layout.comments.head);
	dump_text(json, "LineComment", layout.comments.line);
	dump_text(json, "FootComment", layout.comments.foot);
	buf_printf(json, ",\"Line\":%u,\"Column\":%u}", layout.line, layout.column);
}

void hash_layout_dump(struct buf *json, const struct hash_layout *table, const struct node *root)
{
	dump_node(json, table, root, false);
}
