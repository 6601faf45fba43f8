/* Upstream: Builder.Build in internal/build/build.go of flux2. */
#include "tools/flux/flux_build.h"

#include <stdatomic.h>

#include "base/core/limits.h"
#include "base/core/path.h"
#include "io/git/git_url.h"
#include "kustomize/load/lookup.h"
#include "kustomize/render/prefetch.h"
#include "yaml/write/print.h"

/* Building the smallest Kustomization takes about as long as parsing this many bytes. */
enum { KUSTOMIZATION_COST = 4000 };

/* The build of one Kustomization, with those of its children. */
struct job {
	const struct flux_build *build;
	atomic_size_t *started; /* how many jobs, in the whole run */
	const struct job *parent;
	unsigned depth;
	const struct resource *resource; /* as the parent rendered it; NULL for the first */
	struct flux_request request;

	struct str_list text;
	ARRAY_OF(struct job) children;
	struct build_plan *plan; /* of the children */
};

static bool run_job(struct job *job, struct arena *arena, struct diag *diag);

static struct str describe(struct arena *arena, const struct job *job)
{
	struct str namespace = job->request.object->namespace.text;

	return str_format(arena, "%.*s%s%.*s", STR_ARG(namespace), namespace.len ? "/" : "",
			  STR_ARG(job->request.object->name.text));
}

/* A name may recur with another spec and still come to an end, so whole objects are compared. */
static bool check_no_cycle(const struct job *job, struct arena *arena, struct diag *diag)
{
	const struct job *same = job->parent;

	while (same->resource && !node_equal(same->resource->root, job->resource->root))
		same = same->parent;
	if (!same->resource)
		return true;

	struct str chain = describe(arena, job);

	for (const struct job *each = job; each != same;) {
		each = each->parent;
		chain = str_format(arena, "%s -> %s", describe(arena, each).ptr, chain.ptr);
	}
	return error_at(diag, resource_pos(job->resource), "cycle of Kustomizations: %s",
			chain.ptr);
}

static bool check_limits(const struct job *job, struct diag *diag)
{
	if (job->depth > LIMIT_FLUX_DEPTH)
		return error_at(diag, resource_pos(job->resource),
				"Kustomizations are nested deeper than the limit of %d levels",
				LIMIT_FLUX_DEPTH);
	return ++*job->started <= LIMIT_FLUX_KUSTOMIZATIONS ||
	       error_at(diag, resource_pos(job->resource),
			"there are more Kustomizations than the limit of %d",
			LIMIT_FLUX_KUSTOMIZATIONS);
}

/* A loader takes a path such as `github.com/a/b` for a URL, unless it starts with a dot. */
static struct str local_path(struct arena *arena, struct str path)
{
	return git_url_parse(arena, path, &(struct git_url){0}) ? str_concat(arena, STR("./"), path)
								: path;
}

/* Opens the folder here, so that an error can point at `spec.path`. */
static bool set_folder(struct job *job, struct load_context *load, struct located path)
{
	struct fs *fs = job->build->storage.fs;
	struct loader start = {.fs = fs, .root = fs_working_dir(fs), .shown = STR(".")};
	struct lookup lookup = {load, &start, path};

	lookup.found = fs_find(
		fs, load->arena,
		(struct fs_query){fs_absolute(fs, load->arena, path.text),
				  job->parent ? job->parent->request.known_folder : start.root});
	if (lookup.found.kind == FS_FILE)
		return error_at(load->diag, path.pos, "`%.*s` is a file, but Flux needs a folder",
				STR_ARG(path.text));
	job->request.folder = local_path(load->arena, path.text);
	job->request.known_folder = lookup.found.path;
	return lookup_folder(&lookup) != NULL;
}

static bool find_folder(struct job *job, struct load_context *load)
{
	const struct flux_kustomization *object = job->request.object;
	const struct flux_reference *source = &object->source;
	struct str namespace = str_or(source->namespace.text, object->namespace.text);
	struct str key = str_format(load->arena, "%.*s/%.*s%s%.*s", STR_ARG(source->kind.text),
				    STR_ARG(namespace), namespace.len ? "/" : "",
				    STR_ARG(source->name.text));
	const struct str *top = map_get(&job->build->local_sources, key);

	if (!top) {
		error_at(load->diag, source->pos.source ? source->pos : object->pos,
			 "no folder is given for the source %s", key.ptr);
		return error_hint(load->diag, "pass `--local-sources %s=FOLDER`", key.ptr);
	}

	struct str path = path_join(load->arena, str_or(*top, STR(".")), object->path.text);

	return set_folder(
		job, load,
		(struct located){path, object->path.pos.source ? object->path.pos : object->pos});
}

static bool is_own_parent(const struct job *job)
{
	const struct flux_kustomization *own = job->request.object,
					*parent = job->parent->request.object;

	return str_eq(own->name.text, parent->name.text) &&
	       str_eq(own->namespace.text, parent->namespace.text);
}

static bool run_child(void *context, size_t index, struct arena *arena, struct diag *diag)
{
	struct job *job = &((struct job *)context)->children.items[index];
	struct load_context load = {arena, diag};

	job->request.object = flux_kustomization_decode(arena, diag, job->resource);
	if (!job->request.object)
		return false;
	if (is_own_parent(job))
		return true;
	if (!check_no_cycle(job, arena, diag) || !check_limits(job, diag) ||
	    !find_folder(job, &load))
		return false;

	const struct entry_chain *outer = diag->chain;
	struct entry_chain chain = {job->request.object->name.pos, outer};

	diag->chain = arena_copy(arena, &chain, sizeof(chain));

	bool ok = run_job(job, arena, diag);

	diag->chain = outer;
	return ok;
}

/* Other threads are working on the children, so each is described again in a copy. */
static void list_children(const void *context, struct arena *arena, struct planned_builds *builds)
{
	const struct job *parent = context;
	const struct flux_build *build = parent->build;

	ARRAY_EACH(child, &parent->children) {
		struct load_context load = {arena, &(struct diag){.arena = arena}};
		struct job *job = ARENA_NEW(arena, struct job);
		struct root *root = ARENA_NEW(arena, struct root);

		*job = (struct job){build, .parent = parent};
		job->request.object = flux_kustomization_decode(arena, load.diag, child->resource);
		if (job->request.object && !is_own_parent(job) && find_folder(job, &load) &&
		    flux_cli_root(&load, build->storage, &job->request, &build->options, root))
			ARRAY_PUSH(arena, builds, (struct planned_build){build->builder, root});
	}
}

static bool print(struct job *job, struct arena *arena, struct diag *diag,
		  const struct resource_set *resources)
{
	struct printed_parts out = {arena};
	bool ok = true;

	for (size_t i = 0; ok && i < resources->count; i++) {
		ok = yaml_print_in_parts(&out, diag, resources->items[i]->root);
		buf_add(&out.rest, STR("---\n"));
	}
	printed_parts_finish(&out);
	job->text = out.parts;
	return ok;
}

static bool run_job(struct job *job, struct arena *arena, struct diag *diag)
{
	const struct flux_build *build = job->build;
	struct load_context load = {arena, diag};
	struct root root;
	struct build_request request = {&root,
					arena,
					diag,
					build->pool,
					.plan = job->parent ? job->parent->plan : NULL,
					.known_folder = job->request.known_folder};
	struct resource_set resources;

	if (!flux_cli_root(&load, build->storage, &job->request, &build->options, &root) ||
	    !build_root(build->builder, &request, &resources) ||
	    !print(job, arena, diag, &resources))
		return false;
	ARRAY_EACH(resource, &resources)
		if (build->recursive && flux_is_kustomization(*resource))
			ARRAY_PUSH(
				arena, &job->children,
				(struct job){build, job->started, job, job->depth + 1, *resource});
	job->plan = build_plan_new(arena, list_children, job);
	pool_announce(build->pool, job->children.count * KUSTOMIZATION_COST);
	return pool_each(build->pool, job->children.count, run_child, job, arena, diag);
}

static void collect(struct arena *arena, const struct job *job, struct str_list *pieces)
{
	ARRAY_EACH(part, &job->text)
		ARRAY_PUSH(arena, pieces, *part);
	ARRAY_EACH(child, &job->children)
		collect(arena, child, pieces);
}

bool flux_build(const struct flux_build *build, const struct flux_kustomization *object,
		struct str folder, struct diag *diag, struct str_list *pieces)
{
	atomic_size_t started = 0;
	struct job job = {build, &started, .request.object = object};
	struct load_context load = {diag->arena, diag};

	*pieces = (struct str_list){0};
	if (!set_folder(&job, &load, (struct located){folder}) || !run_job(&job, diag->arena, diag))
		return false;
	collect(diag->arena, &job, pieces);
	return true;
}
