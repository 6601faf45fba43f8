/* A path that is missing because its git submodule is not checked out. */
#include "base/core/path.h"
#include "io/git/git_submodules.h"
#include "kustomize/load/lookup.h"

/* The submodule that is not checked out and is, or would hold, what was found; or "". */
static struct str absent_submodule(const struct lookup *lookup)
{
	const struct fs_found *found = &lookup->found;
	struct str folder = found->kind == FS_FOLDER
				    ? found->path
				    : path_dir(lookup->context->arena, found->path);

	return !lookup->loader->clone && (found->kind == FS_FOLDER || found->error == ENOENT) &&
			       git_submodule_is_absent(lookup->loader->fs, lookup->context->arena,
						       folder)
		       ? folder
		       : STR("");
}

bool lookup_needs_submodule(const struct lookup *lookup)
{
	struct load_context *context = lookup->context;
	struct str submodule = absent_submodule(lookup);

	if (submodule.len && context->log)
		ARRAY_PUSH(context->arena, &context->log->probed, submodule);
	if (submodule.len)
		load_record_need(context, NEEDS_NETWORK);
	return submodule.len;
}

bool lookup_report_submodule(const struct lookup *lookup)
{
	if (!lookup_needs_submodule(lookup))
		return false;
	error_at(lookup->context->diag, lookup->path.pos,
		 "`%.*s` does not exist, since its submodule is not checked out",
		 STR_ARG(loader_show(lookup->context->arena, lookup->loader, lookup->path.text)));
	diag_hint(lookup->context->diag, "run `git submodule update --init --recursive`");
	return true;
}
