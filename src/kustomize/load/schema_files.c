#include "kustomize/load/schema_files.h"

static void copy_paths(struct arena *arena, struct str_list *list, const struct str_list *more)
{
	ARRAY_EACH(path, more)
		ARRAY_PUSH(arena, list, str_copy(arena, *path));
}

/* The files are read into their own arena, which the schema store adopts if it needs the text. */
const struct schemas *schema_files_add(struct load_context *context, const struct loader *loader,
				       const struct schemas *schemas, struct located path)
{
	const struct diagnostic *last = context->diag->last;
	struct arena texts = {0};
	struct load_log log = {0};
	struct source_list files = {0};

	if (loader_leave_out_file(context, path.text))
		return schemas;
	if (!loader_read_schemas(&(struct load_context){&texts, context->diag, &log}, loader, path,
				 &files))
		schemas = NULL;
	if (context->log) {
		copy_paths(context->arena, &context->log->read, &log.read);
		copy_paths(context->arena, &context->log->probed, &log.probed);
		context->log->unpinned |= log.unpinned;
		context->log->needs |= log.needs;
	}
	for (size_t i = 0; schemas && i < files.count; i++)
		schemas = schemas_adopt_file(schemas, context->diag, files.items[i], &texts);
	/* New messages may point into the texts. */
	if (context->diag->last != last)
		arena_adopt(context->arena, &texts);
	arena_release(&texts);
	return schemas;
}

const struct schemas *schema_files_add_given(struct load_context *context, struct storage storage,
					     const struct schemas *schemas,
					     const struct str_list *paths)
{
	if (!paths->count)
		return schemas;

	const struct loader *loader = loader_open(context, storage, STR("."), false);

	for (size_t i = 0; loader && schemas && i < paths->count; i++)
		schemas = schema_files_add(context, loader, schemas,
					   (struct located){paths->items[i]});
	return loader ? schemas : NULL;
}
