#include "yaml/read/read.h"

#include "base/core/lines.h"
#include "base/core/utf8.h"
#include "yaml/read/document.h"
#include "yaml/read/encoding.h"
#include "yaml/read/keys.h"
#include "yaml/read/node_builder.h"
#include "yaml/read/schema_comments.h"
#include "yaml/read/split.h"
#include "yaml/read/syntax_error.h"

/* A file of resources, whose pieces (see split.h) may be read in parallel. */
struct resource_file {
	const struct source *source;
	enum yaml_dialect dialect;
	struct piece_list pieces;
	struct node_list *roots; /* for each piece */
	struct alias_usage aliases;
};

static struct pos pos_in(const struct read_request *request, size_t offset)
{
	return (struct pos){request->source, (uint32_t)offset};
}

/* Returns where the first token from `offset` on begins, or the end of the range. */
static size_t next_token(const struct read_request *request, size_t offset)
{
	return skip_comments(str_slice(request->source->text, 0, request->end), offset);
}

static bool token_is(const struct read_request *request, size_t offset, const char *prefix)
{
	return str_starts_with(str_slice(request->source->text, offset, request->end),
			       str_from(prefix));
}

/* Reads a JSON object or array if there is one, and reports nothing. */
static bool try_json(const struct read_request *request, struct document *document)
{
	struct read_request json = *request;

	json.diag = NULL;
	json.start = next_token(request, request->start);
	return (token_is(request, json.start, "{") || token_is(request, json.start, "[")) &&
	       document_read_json(&json, document);
}

/* Falls back to JSON, since YAML 1.1 refuses its surrogate pairs, leading tabs and long keys. */
static bool read_document(const struct read_request *request, struct document *document)
{
	struct diag yaml_diag = diag_tentative(request->diag);
	struct read_request yaml = *request;

	yaml.diag = &yaml_diag;

	bool is_yaml = document_read(&yaml, document);

	if (is_yaml || !try_json(request, document)) {
		diag_take(request->diag, &yaml_diag);
		return is_yaml;
	}
	warning_at(request->diag, "json-not-yaml", diag_first_error(&yaml_diag)->pos,
		   "kustomize refuses this JSON, which it reads as YAML");
	return request->dialect == DIALECT_V3 ||
	       keys_make_strings_throughout(request->arena, request->diag, document->root);
}

static bool starts_document(const struct read_request *request, const struct document *previous,
			    size_t offset)
{
	return previous->closed || token_is(request, offset, "---") ||
	       token_is(request, offset, "...") || token_is(request, offset, "%") ||
	       (previous->root->style == STYLE_FLOW && token_is(request, offset, "{"));
}

static bool refuse_stray_text(const struct read_request *request, const struct document *previous,
			      size_t offset)
{
	struct syntax_problem problem = {
		.problem = "this text belongs to no document",
		.context = "after the document",
		.pos = pos_in(request, offset),
		.context_pos = node_pos(previous->root),
		.document_start = request->start,
	};

	return syntax_error(request->diag, &problem);
}

/* Finds the start of the next document, past any further `...`, or else the end of the range. */
static bool find_next_document(const struct read_request *request, const struct document *document,
			       size_t *start)
{
	size_t token = next_token(request, document->end);

	if (token < request->end && !starts_document(request, document, token))
		return refuse_stray_text(request, document, token);
	while (token_is(request, token, "..."))
		token = next_token(request, token + strlen("..."));
	*start = token;
	while (request->end > token && *start > document->end &&
	       request->source->text.ptr[*start - 1] == ' ')
		--*start;
	return true;
}

/* Reads every document of a piece, and warns that kustomize reads only the first. */
static bool read_piece(void *context, size_t index, struct arena *arena, struct diag *diag)
{
	struct resource_file *file = context;
	struct piece piece = file->pieces.items[index];
	unsigned repairs = 0;
	struct read_request request = {
		.arena = arena,
		.diag = diag,
		.dialect = file->dialect,
		.aliases = &file->aliases,
		.source = file->source,
		.start = piece.start,
		.end = piece.end,
		.repairs = &repairs,
		.finds_schema_comments = true,
	};
	struct node_list roots = {0};
	bool warned = false;

	if (token_is(&request, request.start, UTF8_BOM))
		request.start += strlen(UTF8_BOM);
	for (bool first = true; request.start < request.end; first = false) {
		struct document document;

		if ((first || !try_json(&request, &document)) &&
		    !read_document(&request, &document))
			return false;
		if (!node_is_empty(document.root)) {
			if (!first && !warned) {
				warning_at(diag, "dropped-document", node_pos(document.root),
					   "kustomize would drop this document without a word");
				diag_hint(diag, "put a --- line above it, and save the file as "
						"UTF-8 with LF or CRLF line endings");
				warned = true;
			}
			ARRAY_PUSH(arena, &roots, document.root);
		}
		if (!find_next_document(&request, &document, &request.start))
			return false;
	}
	file->roots[index] = roots;
	return true;
}

static bool read_pieces(struct arena *arena, struct diag *diag, struct pool *pool,
			struct resource_file *file)
{
	struct diag tentative = diag_tentative(diag);
	bool read = pool_each(pool, file->pieces.count, read_piece, file, arena, &tentative);

	/* Which alias passed the limit must not depend on how threads ran. */
	if (pool && alias_usage_is_excessive(&file->aliases)) {
		file->aliases.nodes = file->aliases.bytes = 0;
		return pool_each(NULL, file->pieces.count, read_piece, file, arena, diag);
	}
	diag_take(diag, &tentative);
	return read;
}

static bool read_file(struct arena *arena, struct diag *diag, struct pool *pool,
		      const struct source *source, enum yaml_dialect dialect,
		      struct yaml_documents *documents)
{
	struct resource_file file = {source_decoded(arena, diag, source), dialect};

	*documents = (struct yaml_documents){0};
	if (!file.source)
		return false;
	/* kustomize looks for separators in the raw bytes, and so finds none in UTF-16. */
	if (text_is_utf16(source->text)) {
		ARRAY_PUSH(arena, &file.pieces, (struct piece){0, file.source->text.len});
	} else {
		file.source = source_without_crlf(arena, file.source);
		if (!yaml_split(arena, diag, file.source, &file.pieces))
			return false;
	}
	file.source = source_with_schema_comments(arena, file.source);
	file.roots = ARENA_NEW_ARRAY(arena, struct node_list, file.pieces.count);
	pool_announce(pool, file.source->text.len);

	/* All pieces add to one table of schema comments, so one thread must read them. */
	bool in_parallel = file.pieces.count > 1 && !file.source->schema_comments;

	if (!read_pieces(arena, diag, in_parallel ? pool : NULL, &file))
		return false;
	documents->roots = file.roots[0];
	for (size_t i = 1; i < file.pieces.count; i++)
		ARRAY_EACH(root, &file.roots[i])
			ARRAY_PUSH(arena, &documents->roots, *root);
	documents->has_no_separator = file.pieces.count == 1 && documents->roots.count <= 1;
	return true;
}

bool yaml_read_resources(struct arena *arena, struct diag *diag, struct pool *pool,
			 const struct source *source, struct yaml_documents *documents)
{
	return read_file(arena, diag, pool, source, DIALECT_V3, documents);
}

bool yaml_read_manifests(struct arena *arena, struct diag *diag, const struct source *source,
			 struct yaml_documents *documents)
{
	return read_file(arena, diag, NULL, source, DIALECT_V2, documents);
}

/* Settings are one document, in kustomize as here. Empty ones may follow it. */
static void warn_of_further_documents(const struct read_request *request, size_t offset)
{
	offset = next_token(request, offset);
	while (token_is(request, offset, "---") || token_is(request, offset, "..."))
		offset = next_token(request, offset + strlen("---"));
	if (offset < request->end)
		warning_at(request->diag, "ignored-document", pos_in(request, offset),
			   "only the first document of this file is read; the rest is ignored");
}

bool yaml_read_settings(struct arena *arena, struct diag *diag, const struct source *source,
			struct node **root)
{
	struct document document;
	size_t next = 0;

	*root = NULL;
	source = source_decoded(arena, diag, source);
	if (!source)
		return false;

	struct read_request request = {arena, diag, DIALECT_V2, source, .end = source->text.len};

	if (!read_document(&request, &document) || !find_next_document(&request, &document, &next))
		return false;
	warn_of_further_documents(&request, next);
	*root = document.root;
	return true;
}
