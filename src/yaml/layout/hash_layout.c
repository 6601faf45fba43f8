#include "yaml/layout/hash_layout.h"

#include "base/core/memory.h"
#include "base/diag/line_index.h"
#include "yaml/layout/emit.h"
#include "yaml/read/document.h"
#include "yaml/read/encoding.h"
#include "yaml/read/split.h"
#include "yaml/read/tags.h"
#include "yaml/write/print.h"

struct imprint {
	unsigned line, column;
	struct comments comments;
	bool is_null;
	struct str null_text; /* it stays when a field spec makes the null a collection */
};

struct reading {
	struct arena *arena;
	struct imprints *imprints;
	struct source document; /* upstream counts lines from its start */
	size_t start; /* of the document in its source */
	struct places places;
	struct map anchors; /* to sightings */
};

static unsigned add_imprint(struct arena *arena, struct imprints *imprints, struct imprint imprint)
{
	if (imprints->count + 1 >= IMPRINT_UNKNOWN)
		return IMPRINT_UNKNOWN;
	ARRAY_PUSH(arena, imprints, imprint);
	return (unsigned)imprints->count;
}

static struct imprint imprint_of(const struct imprints *imprints, const struct node *node)
{
	return node->imprint && node->imprint <= imprints->count
		       ? imprints->items[node->imprint - 1]
		       : (struct imprint){0};
}

/* Fields count twice, as they do in `struct notes`. */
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

/* One node as two readers see it: the usual one knows its place, the other its comments. */
struct sighting {
	const struct node *placed, *noted;
	const struct notes *notes;
};

static bool is_alike(const struct node *a, const struct node *b)
{
	return a->kind == b->kind && a->len == b->len && str_eq(node_text(a), node_text(b));
}

/*
 * An alias has become a copy of its anchor's node, places and comments included. False if a name is
 * used twice, since an anchor is met again in each copy and could hide the later one.
 */
static bool follow_alias(struct reading *reading, struct sighting *seen)
{
	const struct notes *notes = seen->notes;
	const struct sighting *known =
		map_get(&reading->anchors, str_or(notes->alias, notes->anchor));

	if (known && notes->alias.len)
		*seen = *known;
	else if (!known && notes->anchor.len)
		map_put(reading->arena, &reading->anchors, notes->anchor,
			arena_copy(reading->arena, seen, sizeof(*seen)));
	return !known || known->notes == seen->notes;
}

static bool imprint_node(struct reading *reading, struct node *node, struct sighting seen)
{
	if (!follow_alias(reading, &seen) || !is_alike(node, seen.placed) ||
	    !is_alike(node, seen.noted) || seen.notes->tag.len)
		return false;

	struct pos pos = {&reading->document, (uint32_t)(seen.placed->offset - reading->start)};
	struct place place = places_find(&reading->places, pos);

	node->imprint = add_imprint(reading->arena, reading->imprints,
				    (struct imprint){place.line, place.column, seen.notes->comments,
						     node_is_null(node), node_text(node)});
	for (size_t i = 0; i < member_count(node); i++)
		if (!imprint_node(reading, member(node, i),
				  (struct sighting){member(seen.placed, i), member(seen.noted, i),
						    seen.notes->members.items[i]}))
			return false;
	return node->imprint != IMPRINT_UNKNOWN;
}

/* go-yaml starts a line at each of these, and places_find does not. */
static bool has_odd_line_break(struct str text)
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
	struct alias_usage aliases = {0};
	unsigned repairs = 0;
	struct tree_request request = {arena,  &ignored,    DIALECT_RESOURCE, &aliases,
				       source, piece.start, piece.end,	      &repairs};
	struct tree tree;

	return tree_read(&request, &tree) ? tree.root : NULL;
}

/* `placed` is what read_piece gave, and `root` that or a tree like it. */
static bool imprint_tree(struct arena *arena, struct imprints *imprints, struct node *root,
			 const struct node *placed, struct piece piece)
{
	struct str text = str_slice(placed->source->text, piece.start, piece.end);
	struct reading reading = {arena, imprints, {.text = text}, piece.start};
	struct noted_document noted;
	bool ok = !has_odd_line_break(text) && noted_document_read(arena, text, NO_POS, &noted) &&
		  noted.root &&
		  imprint_node(&reading, root, (struct sighting){placed, noted.root, noted.notes});

	places_release(&reading.places);
	return ok;
}

struct node *imprint_read(struct arena *arena, struct imprints *imprints, struct pos start)
{
	if (!start.source)
		return NULL;

	struct piece piece = yaml_piece_around(start);

	if (str_starts_with(str_skip(start.source->text, piece.start), STR(UTF8_BOM)))
		piece.start += strlen(UTF8_BOM);

	struct node *root = read_piece(arena, start.source, piece);

	return root && root->offset == start.offset &&
			       imprint_tree(arena, imprints, root, root, piece)
		       ? root
		       : NULL;
}

void imprint_as_emitted(struct arena *arena, struct imprints *imprints, struct node *root)
{
	struct buf text = {0};

	yaml_emit(&text, root);

	const struct source *source = source_new(arena, STR(""), buf_finish(&text, arena));
	struct piece whole = {0, source->text.len};
	const struct node *placed = read_piece(arena, source, whole);

	*imprints = (struct imprints){0};
	if (!placed || !imprint_tree(arena, imprints, root, placed, whole))
		root->imprint = IMPRINT_UNKNOWN;
}

void imprint_take_comments(struct arena *arena, struct imprints *imprints, struct node *target,
			   const struct node *patch)
{
	struct comments given = imprint_of(imprints, patch).comments;
	struct imprint both = imprint_of(imprints, target);

	if (!given.head.len && !given.line.len && !given.foot.len)
		return;
	both.comments = (struct comments){str_or(given.head, both.comments.head),
					  str_or(given.line, both.comments.line),
					  str_or(given.foot, both.comments.foot)};
	/* An imprint would also give a made collection the tag of a parsed one. */
	target->imprint = both.line ? add_imprint(arena, imprints, both) : IMPRINT_UNKNOWN;
}

const struct node *imprint_find_unknown(const struct node *node)
{
	const struct node *found = node->imprint == IMPRINT_UNKNOWN ? node : NULL;

	for (size_t i = 0; !found && i < member_count(node); i++)
		found = imprint_find_unknown(member(node, i));
	return found;
}

static struct str tag_of(const struct node *node, const struct imprint *imprint, bool is_key)
{
	if (node->imprint == IMPRINT_NONE && (is_key || !node_is_scalar(node)))
		return STR("");
	if (node_is_scalar(node))
		return node->tag == TAG_NONE ? STR("") : tag_core_spelling(node->tag);
	if (node_is_map(node))
		return STR("!!map");
	return imprint->is_null ? STR("") : STR("!!seq");
}

static void dump_text(struct buf *json, const char *name, struct str text)
{
	buf_printf(json, ",\"%s\":", name);
	json_print_string(json, text);
}

static void dump_node(struct buf *json, const struct imprints *imprints, const struct node *node,
		      bool is_key)
{
	/* go-yaml's numbers for them. */
	static const unsigned kinds[] = {[NODE_LIST] = 2, [NODE_MAP] = 4, [NODE_SCALAR] = 8};
	static const unsigned styles[] = {[STYLE_DOUBLE] = 2,
					  [STYLE_SINGLE] = 4,
					  [STYLE_LITERAL] = 8,
					  [STYLE_FOLDED] = 16,
					  [STYLE_FLOW] = 32};
	struct imprint imprint = imprint_of(imprints, node);

	buf_printf(json, "{\"Kind\":%u,\"Style\":%u", kinds[node->kind], styles[node->style]);
	dump_text(json, "Tag", tag_of(node, &imprint, is_key));
	dump_text(json, "Value", node_is_scalar(node) ? node_text(node) : imprint.null_text);
	buf_add(json, STR(",\"Anchor\":\"\",\"Alias\":null,\"Content\":"));
	for (size_t i = 0; i < member_count(node); i++) {
		buf_add_char(json, i ? ',' : '[');
		dump_node(json, imprints, member(node, i), node_is_map(node) && i % 2 == 0);
	}
	buf_add(json, member_count(node) ? STR("]") : STR("null"));
	dump_text(json, "HeadComment", imprint.comments.head);
	dump_text(json, "LineComment", imprint.comments.line);
	dump_text(json, "FootComment", imprint.comments.foot);
	buf_printf(json, ",\"Line\":%u,\"Column\":%u}", imprint.line, imprint.column);
}

void imprint_dump(struct buf *json, const struct imprints *imprints, const struct node *root)
{
	dump_node(json, imprints, root, false);
}
