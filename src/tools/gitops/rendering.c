#include "tools/gitops/rendering.h"

#include "base/core/path.h"
#include "io/fs/view.h"
#include "tools/argocd/argocd_root.h"
#include "tools/flux/flux_root.h"

enum { RENDERING_COST = 4 << 10 }; /* the cost of a small rendering, for pool_announce */

/* The work on one rendering. */
struct task {
	const struct repository *repository;
	struct rendering *rendering;
	struct load_context load;
};

static enum root_status skip(struct task *task, struct str reason)
{
	ARRAY_PUSH(task->load.arena, &task->rendering->skipped, reason);
	return ROOT_SKIPPED;
}

static void report_missing(struct task *task, const struct source_path *source,
			   const struct fs_found *found)
{
	struct diag *diag = task->load.diag;
	struct str hidden =
		fs_why_hidden(task->rendering->source->storage.fs, task->load.arena, found->path);
	const char *problem = found->kind == FS_MISSING ? "does not exist" : "is not a folder";

	if (found->error == FS_OUTSIDE)
		problem = "leads outside the repository";
	else if (hidden.len)
		problem = "does not reach the cluster";
	report_missing_path(diag, source, problem);
	if (hidden.len)
		diag_hint(diag, "%.*s", STR_ARG(hidden));
	task->rendering->lacks_path = true;
}

/* Sets `folder` as a `struct root` needs it. */
static enum root_status find_folder(struct task *task, const struct source_path *source,
				    struct str *folder)
{
	if (!source->top.len || !task->rendering->source)
		return skip(task, source->skipped);

	struct fs_query query = {source->folder, source->top, .probed = &task->load.log->probed};
	struct fs_found found =
		fs_find(task->rendering->source->storage.fs, task->load.arena, query);

	*folder = repository_show(task->load.arena, task->repository, source->folder);
	if (found.kind == FS_FOLDER && path_is_within(found.path, source->top))
		return ROOT_DONE;
	if (source->skipped.len)
		return skip(task, source->skipped);
	if (str_contains(source->path.text, STR("${")))
		return skip(task, STR("its path holds a variable whose value is not known"));
	if (found.kind == FS_FOLDER)
		found.error = FS_OUTSIDE;
	report_missing(task, source, &found);
	return ROOT_FAILED;
}

/* The kustomization that lists the files of such an entry point. */
static const struct kustomization *list_files(struct arena *arena, const struct entry_point *entry)
{
	struct kustomization *kustomization = ARENA_NEW(arena, struct kustomization);

	ARRAY_EACH(file, &entry->files)
		ARRAY_PUSH(arena, &kustomization->resources, (struct located){path_base(*file)});
	ARRAY_EACH(file, &entry->siblings)
		ARRAY_PUSH(arena, &kustomization->resources, (struct located){path_base(*file)});
	kustomization_complete(arena, kustomization);
	return kustomization;
}

/* For a Kustomization, and for an entry point. */
static enum root_status describe_flux(struct task *task)
{
	struct rendering *rendering = task->rendering;
	const struct plan *plan = &rendering->plan;
	struct flux_request *request = ARENA_NEW(task->load.arena, struct flux_request);
	enum root_status status = find_folder(task, &plan->sources.items[0], &request->folder);

	if (status != ROOT_DONE)
		return status;
	if (plan->entry && plan->entry->kind != ENTRY_FOLDER) {
		rendering->root.folder = request->folder;
		if (plan->entry->kind == ENTRY_FILES)
			rendering->root.kustomization = list_files(task->load.arena, plan->entry);
		return ROOT_DONE;
	}
	request->object = plan->declaration ? plan->declaration->flux : NULL;
	request->variables = plan->variables;
	request->unresolved = &rendering->unresolved;
	request->known_folder = plan->sources.items[0].top;
	return flux_controller_root(&task->load, rendering->source->storage, request,
				    &rendering->root)
		       ? ROOT_DONE
		       : ROOT_FAILED;
}

static enum root_status describe_argocd(struct task *task)
{
	struct rendering *rendering = task->rendering;
	struct arena *arena = task->load.arena;
	struct argocd_application *application =
		arena_copy(arena, rendering->plan.declaration->argocd, sizeof(*application));
	struct root_list parts = {0};

	application->settings = rendering->plan.settings;
	ARRAY_EACH(source, &rendering->plan.sources) {
		struct argocd_request request = {application, source->argocd};
		enum root_status status = find_folder(task, source, &request.folder);
		struct argocd_part part;

		if (status == ROOT_SKIPPED)
			continue;
		if (status == ROOT_FAILED ||
		    !argocd_source_root(&task->load, rendering->source->storage, &request, &part))
			return ROOT_FAILED;
		if (part.skipped.len)
			skip(task, part.skipped);
		else
			ARRAY_PUSH(arena, &parts, part.root);
	}
	if (!parts.count)
		return rendering->skipped.count ? ROOT_SKIPPED
						: skip(task, STR("it has no source"));
	rendering->root = argocd_application_root(arena, application, parts);
	return ROOT_DONE;
}

static enum root_status describe(struct task *task)
{
	const struct source_builder *source = task->rendering->source;
	const struct declaration *declaration = task->rendering->plan.declaration;

	if (declaration)
		diag_repeat(task->load.diag, &declaration->diag, NULL);
	if (source) {
		diag_repeat(task->load.diag, &source->diag, NULL);
		load_log_append(task->load.arena, task->load.log, &source->log);
	}
	if (diag_first_error(task->load.diag))
		return ROOT_FAILED;
	return declaration && declaration->argocd ? describe_argocd(task) : describe_flux(task);
}

/* Builds what `request` describes again, leaving out more each time, for as long as that helps. */
static void build_partially(struct rendering *rendering, struct build_request request)
{
	const struct source_builder *source = rendering->source;
	unsigned left_out = source->options.leaves_out;
	struct resource_set resources;

	request.diag = &(struct diag){.arena = request.arena};
	while (!rendering->has_partial && request.log->needs & ~left_out) {
		left_out |= request.log->needs;
		rendering->has_partial =
			build_root(source->partial[left_out].builder, &request, &resources);
	}
	if (rendering->has_partial)
		rendering->partial = resources;
	ARRAY_CLEAR(&rendering->unresolved);
}

static bool build(struct task *task, struct pool *pool, struct build_plan *plan)
{
	struct rendering *rendering = task->rendering;
	struct arena *arena = task->load.arena;
	struct resource_set resources;
	struct load_log log = {0};
	struct build_request request = {&rendering->root,
					arena,
					task->load.diag,
					pool,
					&log,
					.plan = plan,
					.known_folder = task->repository->top};
	bool built = build_root(rendering->source->builder, &request, &resources);

	rendering->log.needs |= log.needs;
	if (built)
		rendering->resources = resources;
	else
		build_partially(rendering, request);
	load_log_append(arena, &rendering->log, &log);
	rendering->declarations = declarations_in(arena, rendering_objects(rendering));
	return built;
}

static bool render(void *context, size_t index, struct arena *arena, struct diag *unused)
{
	const struct renderer *renderer = context;
	struct rendering *rendering = renderer->pending.items[index];
	struct task task = {renderer->builders.repository,
			    rendering,
			    {arena, &rendering->diag, &rendering->log}};

	(void)unused;
	rendering->diag.arena = arena;
	rendering->status = describe(&task);
	if (rendering->status == ROOT_DONE &&
	    !build(&task, renderer->builders.options->pool, renderer->plan))
		rendering->status = ROOT_FAILED;
	return true;
}

/* Other threads are writing to the renderings, so each is described again in a copy. */
static void list_builds(const void *context, struct arena *arena, struct planned_builds *builds)
{
	const struct renderer *renderer = context;

	ARRAY_EACH(pending, &renderer->pending) {
		struct rendering *copy = ARENA_NEW(arena, struct rendering);
		struct task task = {
			renderer->builders.repository, copy, {arena, &copy->diag, &copy->log}};

		*copy = (struct rendering){.plan = (*pending)->plan,
					   .diag.arena = arena,
					   .source = (*pending)->source};
		if (describe(&task) == ROOT_DONE)
			ARRAY_PUSH(arena, builds,
				   (struct planned_build){copy->source->builder, &copy->root});
	}
}

void renderer_run(struct renderer *renderer)
{
	struct arena *arena = renderer->builders.arena;
	struct pool *pool = renderer->builders.options->pool;

	renderer->plan = build_plan_new(arena, list_builds, renderer);
	pool_announce(pool, renderer->pending.count * RENDERING_COST);
	pool_each(pool, renderer->pending.count, render, renderer, arena,
		  &(struct diag){.arena = arena});
	renderer->pending.count = 0;
}

static bool has_local_source(const struct plan *plan)
{
	ARRAY_EACH(source, &plan->sources)
		if (source->top.len)
			return true;
	return false;
}

/* What else a rendering that failed would have read is unknown, so that is not taken over. */
static struct rendering *find_unchanged(const struct renderer *renderer, struct str key)
{
	struct rendering *later = renderer->later ? map_get(&renderer->later->by_key, key) : NULL;

	return later && later->status != ROOT_FAILED &&
			       !changes_would_affect(renderer->changes, &later->log)
		       ? later
		       : NULL;
}

const struct rendering *renderer_request(struct renderer *renderer, const struct plan *plan)
{
	struct arena *arena = renderer->builders.arena;
	struct str key = plan_key(arena, plan);
	void **slot = map_slot(arena, &renderer->by_key, key);

	if (!*slot)
		*slot = find_unchanged(renderer, key);
	if (*slot)
		return *slot;

	struct rendering *rendering = ARENA_NEW(arena, struct rendering);

	rendering->plan = *plan;
	if (has_local_source(plan))
		rendering->source = source_builders_get(&renderer->builders, plan);
	ARRAY_PUSH(arena, &renderer->pending, rendering);
	return *slot = rendering;
}
