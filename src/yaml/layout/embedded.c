#include "yaml/layout/embedded.h"

#include "yaml/layout/emit.h"
#include "yaml/read/document.h"
#include "yaml/write/print.h"

struct embedded_layout {
	struct located original;
	struct syntax_document document;
};

bool embedded_read(struct arena *arena, const struct node *string, struct embedded *document)
{
	struct embedded_layout *layout = ARENA_NEW(arena, struct embedded_layout);

	layout->original = (struct located){node_text(string), node_pos(string)};

	bool ok =
		syntax_document_read(arena, node_text(string), node_pos(string), &layout->document);

	*document = (struct embedded){layout->document.root, layout};
	return ok;
}

/* Emits the document and reads it with document_read, which expands aliases within the limits. */
static struct node *expand_aliases(struct arena *arena, struct diag *diag,
				   const struct syntax_document *document, struct pos host)
{
	struct buf yaml = {0};
	struct document expanded;

	yaml_emit_document(&yaml, document);

	struct source *source =
		source_embedded(arena, (struct located){buf_finish(&yaml, arena), host});
	struct read_request request = {arena, diag, DIALECT_V3, source, .end = source->text.len};

	return document_read(&request, &expanded) ? expanded.root : NULL;
}

static bool write_json(struct buf *out, struct arena *arena, struct diag *diag,
		       const struct syntax_document *document, struct located original)
{
	const struct node *root = document->has_aliases
					  ? expand_aliases(arena, diag, document, original.pos)
					  : document->root;
	bool indented = str_has_char(original.text, '\n') && str_contains(original.text, STR("  "));

	return root && (indented ? json_print_indented : json_print)(out, diag, root);
}

bool embedded_write(struct arena *arena, struct diag *diag, const struct embedded *document,
		    struct str *text)
{
	struct syntax_document edited = document->layout->document;
	struct located original = document->layout->original;
	struct str trimmed = str_trim_start(original.text);
	struct buf out = {0};
	bool ok = true;

	edited.root = document->root;
	if (!edited.root)
		buf_add(&out, original.text);
	else if (str_starts_with(trimmed, STR("{")) || str_starts_with(trimmed, STR("[")))
		ok = write_json(&out, arena, diag, &edited, original);
	else
		yaml_emit_document(&out, &edited);
	*text = str_trim(buf_finish(&out, arena));
	return ok;
}
