/* Upstream: api/internal/localizer. */
#include "tools/edit/localize.h"

#include "base/core/path.h"
#include "base/os/output.h"
#include "base/os/scratch.h"
#include "io/fs/glob.h"
#include "io/git/clone.h"
#include "io/git/git_url.h"
#include "tools/edit/localizer.h"

static bool find_scope(const struct localizer *top, struct str given, struct str *scope)
{
	const struct loader *loader = top->loader;

	if (loader->clone && given.len)
		return error_at(top->diag, NO_POS,
				"the scope of a remote target is its repository");
	*scope = loader->clone ? loader->clone->root : loader->root;
	if (!given.len)
		return true;

	struct fs_found found = find_from_working_dir(loader->fs, top->arena, given);

	if (found.kind != FS_FOLDER)
		return error_at(top->diag, NO_POS, "the scope `%.*s` is not a folder",
				STR_ARG(given));
	if (!path_is_within(loader->root, found.path))
		return error_at(top->diag, NO_POS, "the scope `%.*s` does not contain `%.*s`",
				STR_ARG(given), STR_ARG(loader->shown));
	*scope = found.path;
	return true;
}

static struct str default_destination(const struct localizer *top, const struct git_url *url)
{
	const struct loader *loader = top->loader;
	struct str name = path_base(loader->root);

	if (!loader->clone)
		return str_is(name, "/") ? STR("localized")
					 : str_concat(top->arena, STR("localized-"), name);
	if (str_eq(loader->root, loader->clone->root))
		name = path_base(url->repo_path);

	struct str_list ref = str_split(top->arena, url->ref, STR("/"));

	return str_format(top->arena, "localized-%.*s-%s", STR_ARG(name),
			  str_join(top->arena, &ref, STR("-")).ptr);
}

/* Returns the real path that the new folder will have, or "" after an error. */
static struct str check_destination(const struct localizer *top, struct str given)
{
	struct fs *fs = top->loader->fs;
	struct str clean = path_clean(top->arena, given);
	struct fs_found parent = find_from_working_dir(fs, top->arena, path_dir(top->arena, clean));

	if (find_from_working_dir(fs, top->arena, clean).kind != FS_MISSING)
		error_at(top->diag, NO_POS, "the destination `%.*s` exists already",
			 STR_ARG(given));
	else if (parent.kind != FS_FOLDER)
		error_at(top->diag, NO_POS, "the folder to hold `%.*s` does not exist",
			 STR_ARG(given));
	else
		return path_join(top->arena, parent.path, path_base(clean));
	return STR("");
}

/* A copy that a signal left behind, even a whole one, would make the next attempt fail. */
static bool write_plan(const struct localizer *top, struct str destination,
		       struct cleanup **removal)
{
	struct output_batch batch = {top->arena, top->diag};

	ARRAY_EACH(file, &top->plan->files)
		if (!output_stage(&batch, path_join(top->arena, destination, (*file)->path),
				  &(*file)->text, 1))
			return false;
	ARRAY_EACH(folder, &top->plan->chart_folders)
		if (!output_stage_folder(&batch, path_join(top->arena, destination, *folder)))
			return false;
	cleanup_hold();

	bool written = output_commit(&batch);

	if (written)
		*removal = cleanup_add_path(remove_tree, destination);
	else
		remove_tree(destination.ptr);
	cleanup_release();
	return written;
}

static bool localize_target(struct localizer *top, const struct localize_request *request,
			    const struct git_url *url, struct localize_result *result)
{
	if (!find_scope(top, request->scope, &top->plan->scope))
		return false;
	result->destination = str_or(request->destination, default_destination(top, url));

	struct str destination = check_destination(top, result->destination);

	if (!destination.len)
		return false;
	path_relative(top->arena, top->plan->scope, top->loader->root, &top->folder);
	result->root = path_join(top->arena, destination, top->folder);
	return localize_kustomization(top, NO_POS) &&
	       write_plan(top, destination, &result->removal);
}

bool localize(struct storage storage, struct diag *diag, const struct localize_request *request,
	      struct localize_result *result)
{
	struct localize_plan plan = {.context = {diag->arena, diag}};
	struct localizer top = {diag->arena, diag, &plan, .is_in_scope = true};
	struct git_url url = {0};

	if (git_url_parse(diag->arena, request->target, &url) && !url.ref.len)
		return localize_refuse_unpinned(diag, NO_POS);
	top.loader = loader_open(&plan.context, storage, request->target, true);
	if (!top.loader)
		return false;

	struct schema_store *store = schema_store_new();

	plan.schemas = schemas_default(store);

	bool localized = localize_target(&top, request, &url, result);

	schema_store_free(store);
	return localized;
}
