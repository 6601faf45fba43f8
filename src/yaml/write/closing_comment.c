#include "yaml/write/closing_comment.h"

#include "base/core/utf8.h"
#include "yaml/read/node_syntax.h"
#include "yaml/read/split.h"
#include "yaml/write/style.h"

/* The value of the last field, or the last item. NULL for a scalar or an empty collection. */
static const struct node *last_member(const struct node *node)
{
	if (node->kind == NODE_SCALAR || !node->len)
		return NULL;
	return node_is_map(node) ? node->fields[node->len - 1].value : node->items[node->len - 1];
}

/*
 * Whether a comment below a field or item comes between the last value and the closing comment.
 * Members that were added after reading have no comments. `start` is where the document begins.
 */
static bool has_comment_below(const struct node *node, const struct node_syntax *syntax,
			      size_t start)
{
	const struct node *last = last_member(node);

	if (syntax->comments.foot.len || !last || syntax->kind != node->kind)
		return syntax->comments.foot.len;

	size_t stride = node_is_map(node) ? 2 : 1;
	const struct node *first = node_is_map(node) ? &node->fields[node->len - 1].key : last;

	for (size_t i = 0; i < syntax->members.count && node_shares_text(first, node); i += stride)
		if (start + syntax->members.items[i]->offset == first->offset)
			return syntax->members.items[i]->comments.foot.len ||
			       has_comment_below(last, syntax->members.items[i + stride - 1],
						 start);
	return false;
}

const struct node *scalar_before_closing_comment(struct arena *scratch, const struct node *root)
{
	const struct node *last = root;

	while (last_member(last))
		last = last_member(last);
	if (text_chomping(node_text(last)) != CHOMP_KEEP)
		return NULL;

	struct piece piece = yaml_piece_around(node_pos(root));
	struct str text = str_slice(root->source->text, piece.start, piece.end);
	struct syntax_document document;

	str_strip_prefix(&text, STR(UTF8_BOM));

	/* A text that needs repairs cannot be read like this. Its comment most likely closes it. */
	if (!syntax_document_read(scratch, text, NO_POS, &document) || !document.root)
		return last;
	return document.comments.foot.len &&
			       !has_comment_below(root, document.syntax, piece.end - text.len)
		       ? last
		       : NULL;
}
