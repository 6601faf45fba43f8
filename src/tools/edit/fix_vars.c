/* Turning vars into replacements. Upstream: kustomize/commands/edit/fix/convert.go. */
#include "tools/edit/fix.h"
#include "tools/edit/var_files.h"
#include "yaml/read/read.h"

/* The search for one var in one document. */
struct conversion {
	struct editor *editor;
	struct str use; /* "$(NAME)" */
	struct replacement *replacement;
	const struct var_file *file;
	const struct node *document;
	struct str_list path; /* from the document to the current node */
	uint32_t unvisited; /* the offset after the last scalar seen */
};

static struct located metadata_field(const struct node *document, const char *name)
{
	return node_located(node_get(node_get(document, STR("metadata")), str_from(name)));
}

static struct selector select_document(const struct node *document)
{
	struct gvk type = gvk_from(node_value(node_get(document, STR("apiVersion"))),
				   node_value(node_get(document, STR("kind"))));

	return (struct selector){.group = without_pos(type.group),
				 .version = without_pos(type.version),
				 .kind = without_pos(type.kind),
				 .name = metadata_field(document, "name"),
				 .namespace = metadata_field(document, "namespace")};
}

/* Selects a patch's target by the name, kind and namespace that it has after the patch. */
static struct selector select_patched(const struct patch_settings *patch,
				      const struct node *document)
{
	struct selector own = select_document(document);
	struct selector selector = patch->target ? *patch->target : (struct selector){0};
	struct patch_options options = patch->options ? *patch->options : (struct patch_options){0};

	if (options.allow_name_change && options.allow_kind_change)
		return own;
	if (options.allow_name_change)
		selector.name = own.name;
	if (options.allow_kind_change)
		selector.kind = own.kind;
	if (own.namespace.text.len)
		selector.namespace = own.namespace;
	return selector;
}

static int64_t count_char(struct str text, char wanted)
{
	int64_t count = 0;

	for (size_t i = 0; i < text.len; i++)
		count += text.ptr[i] == wanted;
	return count;
}

/* For a use within a longer value: the character next to the use becomes the delimiter. */
static bool find_delimiter(const struct conversion *conversion, const struct node *scalar,
			   struct field_options *options)
{
	struct str text = node_text(scalar), use = conversion->use;
	size_t start = str_find(text, use), end = start + use.len;
	size_t at = start ? start - 1 : end;
	char delimiter = text.ptr[at];
	bool is_inside = start && end < text.len;

	if (is_inside && (text.ptr[end] != delimiter || str_has_char(use, delimiter))) {
		error_at(conversion->editor->diag, node_pos(scalar),
			 "%.*s is not delimited, so no replacement can stand for it", STR_ARG(use));
		return error_hint(
			conversion->editor->diag,
			"put it at either end of the value, or between two equal characters");
	}
	options->delimiter = without_pos(str_slice(text, at, at + 1));
	options->index =
		count_char(str_slice(text, 0, start && !is_inside ? end : start), delimiter);
	return true;
}

static bool add_target(struct conversion *conversion, const struct node *scalar)
{
	struct arena *arena = conversion->editor->arena;
	const struct patch_settings *patch = conversion->file->patch;
	struct replacement_target target = {.select = ARENA_NEW(arena, struct selector)};

	if (!node_is_map(conversion->document))
		return error_at(conversion->editor->diag, node_pos(scalar),
				"%.*s in a JSON patch cannot be converted",
				STR_ARG(conversion->use));
	*target.select = patch ? select_patched(patch, conversion->document)
			       : select_document(conversion->document);
	ARRAY_PUSH(arena, &target.field_paths,
		   without_pos(str_join(arena, &conversion->path, STR("."))));
	if (!str_eq(node_text(scalar), conversion->use)) {
		target.options = ARENA_NEW(arena, struct field_options);
		if (!find_delimiter(conversion, scalar, target.options))
			return false;
	}
	ARRAY_PUSH(arena, &conversion->replacement->targets, target);
	return true;
}

/* A key goes into the path as it is written, quotes and all. */
static struct str path_step(struct arena *arena, const struct node *key)
{
	const char *quote = key->style == STYLE_DOUBLE	 ? "\""
			    : key->style == STYLE_SINGLE ? "'"
							 : "";
	struct str text = node_text(key);
	bool dotted = str_has_char(text, '.');

	return str_format(arena, "%s%s%.*s%s%s", dotted ? "[" : "", quote, STR_ARG(text), quote,
			  dotted ? "]" : "");
}

static bool find_uses(struct conversion *conversion, const struct node *node);

static bool find_uses_under(struct conversion *conversion, struct str step, const struct node *node)
{
	ARRAY_PUSH(conversion->editor->arena, &conversion->path, step);

	bool converted = find_uses(conversion, node);

	conversion->path.count--;
	return converted;
}

static bool find_uses(struct conversion *conversion, const struct node *node)
{
	struct arena *arena = conversion->editor->arena;

	FIELD_EACH(field, node)
		if (!find_uses_under(conversion, path_step(arena, &field->key), field->value))
			return false;
	ITEM_EACH(item, node)
		if (!find_uses_under(conversion, str_format(arena, "%td", item - node->items),
				     *item))
			return false;

	/* kustomize does not follow aliases. Their copies are known by an offset already passed. */
	if (!str_contains(node_text(node), conversion->use) || node->offset < conversion->unvisited)
		return true;
	conversion->unvisited = node->offset + 1;
	return add_target(conversion, node);
}

/* A file that is not YAML gives no targets, though it still gets the placeholders. */
static bool find_uses_in_file(struct conversion *conversion, const struct var_file *file)
{
	struct arena *arena = conversion->editor->arena;
	struct diag ignored = diag_tentative(conversion->editor->diag);
	struct yaml_documents documents;

	if (!str_contains(file->text, conversion->use) ||
	    !yaml_read_resources(arena, &ignored, NULL, source_new(arena, file->path, file->text),
				 &documents))
		return true;
	conversion->file = file;
	if (documents.has_no_separator && documents.roots.count == 1) {
		struct str kind = node_value(node_get(documents.roots.items[0], STR("kind")));
		struct node *items = node_get(documents.roots.items[0], STR("items"));

		if (node_is_list(items) && (str_is(kind, "List") || str_is(kind, "ResourceList")))
			documents.roots = (struct node_list){items->items, items->len};
	}
	ARRAY_EACH(document, &documents.roots) {
		conversion->document = *document;
		conversion->unvisited = 0;
		if (!find_uses(conversion, *document))
			return false;
	}
	return true;
}

static void put_placeholders(struct arena *arena, struct var_file *file, struct str use,
			     struct str name)
{
	struct str_list parts = str_split(arena, file->text, use);

	if (parts.count == 1)
		return;
	file->text = str_join(arena, &parts, str_concat(arena, name, STR("_PLACEHOLDER")));
	file->changed = true;
}

static struct replacement_source *source_of(struct arena *arena, const struct var_settings *var)
{
	struct gvk type = gvk_from(var->object.api_version.text, var->object.kind.text);
	struct replacement_source source = {.group = without_pos(type.group),
					    .version = without_pos(type.version),
					    .kind = var->object.kind,
					    .name = var->object.name,
					    .namespace = var->object.namespace,
					    .field_path = var->field.field_path};

	return arena_copy(arena, &source, sizeof(source));
}

static bool convert_var(struct editor *editor, const struct var_files *files,
			const struct var_settings *var)
{
	struct replacement replacement = {.source = source_of(editor->arena, var)};
	struct conversion conversion = {
		editor, str_format(editor->arena, "$(%.*s)", STR_ARG(var->name.text)),
		&replacement};

	ARRAY_EACH(file, &files->mentions)
		if (!find_uses_in_file(&conversion, *file))
			return false;
	ARRAY_EACH(file, &files->distinct)
		put_placeholders(editor->arena, *file, conversion.use, var->name.text);
	ARRAY_PUSH(editor->arena, &editor->kustomization->replacements, replacement);
	return true;
}

bool edit_fix_vars(struct editor *editor)
{
	struct kustomization *kustomization = editor->kustomization;
	struct var_files files;

	if (!kustomization->vars.items)
		return true;
	if (!var_files_find(editor, &files))
		return false;
	if (kustomization->replacements.count)
		warning_at(
			editor->diag, "lost-replacements", kustomization->replacements.items[0].pos,
			"the converted vars take the place of these replacements, as in kustomize");
	ARRAY_CLEAR(&kustomization->replacements);
	ARRAY_EACH(var, &kustomization->vars)
		if (!convert_var(editor, &files, var))
			return false;
	ARRAY_CLEAR(&kustomization->vars);
	ARRAY_EACH(file, &files.distinct)
		if ((*file)->changed)
			ARRAY_PUSH(editor->arena, &editor->rewrites,
				   (struct rewrite){(*file)->path, (*file)->text});
	return true;
}
