/* Finds the folder that stands for the source of a Flux Kustomization, if one does. */
#include "base/core/memory.h"
#include "base/core/path.h"
#include "kube/secret/secret.h"
#include "tools/gitops/artifact_generator.h"
#include "tools/gitops/plan.h"
#include "tools/gitops/repository_url.h"

/* Both `flux bootstrap` and the Flux operator give a cluster's own source this name. */
#define BOOTSTRAP_SOURCE "flux-system"

static struct object_key source_key(struct str cluster, const struct flux_kustomization *object)
{
	const struct flux_reference *source = &object->source;

	return (struct object_key){
		cluster, source->kind.text,
		namespace_or_default(str_or(source->namespace.text, object->namespace.text)),
		source->name.text};
}

static bool is_same_source(struct object_key a, struct object_key b)
{
	return str_eq(a.kind, b.kind) && str_eq(a.namespace, b.namespace) && str_eq(a.name, b.name);
}

static bool is_bootstrap_source(struct object_key key)
{
	return str_is(key.name, BOOTSTRAP_SOURCE) && !str_is(key.kind, EXTERNAL_ARTIFACT);
}

/* "" if the source is not rendered. */
static struct str url_of(const struct planner *planner, struct object_key key)
{
	struct str url =
		node_value(object_spec(cluster_objects_find(&planner->objects, key), STR("url")));

	return url.len ? repository_key(planner->objects.arena, url) : url;
}

/* The field that takes precedence, and its value. The name is "" for a branch. */
struct revision {
	struct str field, value;
};

static struct revision revision_of(const struct resource *source)
{
	static const char *const pins[] = {"commit", "digest", "semver", "tag"};
	const struct node *ref = object_spec(source, STR("ref"));
	struct str branch = node_value(node_get(ref, STR("name")));

	for (size_t i = 0; i < COUNT_OF(pins); i++) {
		struct revision pin = {str_from(pins[i]),
				       node_value(node_get(ref, str_from(pins[i])))};

		if (pin.value.len)
			return pin;
	}
	if (branch.len && !str_strip_prefix(&branch, STR("refs/heads/")))
		return (struct revision){STR("ref"), branch};
	branch = str_or(branch, node_value(node_get(ref, STR("branch"))));
	return (struct revision){.value = is_default_branch(branch) ? STR("") : branch};
}

static size_t count_paths_below(const struct planner *planner, struct str top,
				struct object_key key, const struct declarations *declarations)
{
	size_t count = 0;

	ARRAY_EACH(each, declarations)
		count += each->flux && is_same_source(source_key(key.cluster, each->flux), key) &&
			 repository_has_path(planner->objects.arena, planner->repository, top,
					     each->flux->path.text);
	return count;
}

/* An OCI artifact or a bucket is often made from a subfolder, which only its paths reveal. */
static struct own_source fit_source(const struct planner *planner, const struct entry_point *entry,
				    struct object_key key, const struct declarations *declarations,
				    size_t *most)
{
	struct own_source own = {key, planner->repository->top};

	*most = count_paths_below(planner, own.top, key, declarations);
	if (str_is(key.kind, "GitRepository"))
		return own;
	for (struct str folder = entry->folder; folder.len > planner->repository->top.len;
	     folder = path_dir(planner->objects.arena, folder)) {
		size_t count = count_paths_below(planner, folder, key, declarations);

		if (count > *most) {
			*most = count;
			own.top = folder;
		}
	}
	return own;
}

/* From the weakest to the strongest sign that a source is the repository at hand. */
enum evidence { NO_EVIDENCE, PATH_EXISTS, URL_OF_A_REMOTE, BOOTSTRAP_NAME };

void flux_find_own_source(struct planner *planner, const struct entry_point *entry,
			  const struct declarations *declarations)
{
	struct object_key usual = {entry->name, STR("GitRepository"), STR(BOOTSTRAP_SOURCE),
				   STR(BOOTSTRAP_SOURCE)};
	enum evidence best = NO_EVIDENCE;
	struct map tried = {0};

	planner->own = (struct own_source){usual, planner->repository->top};
	ARRAY_EACH(each, declarations) {
		struct object_key key = each->flux ? source_key(entry->name, each->flux) : usual;
		size_t paths;

		if (!each->flux || str_is(key.kind, EXTERNAL_ARTIFACT) ||
		    !map_add_key(planner->objects.arena, &tried,
				 object_key_name(planner->objects.arena, key)))
			continue;

		struct own_source candidate = fit_source(planner, entry, key, declarations, &paths);
		enum evidence evidence = paths ? PATH_EXISTS : NO_EVIDENCE;

		if (is_bootstrap_source(key))
			evidence = BOOTSTRAP_NAME;
		else if (str_list_has(&planner->repository->remotes, url_of(planner, key)))
			evidence = URL_OF_A_REMOTE;
		if (evidence > best) {
			best = evidence;
			planner->own = candidate;
		}
	}
}

/* For a source with the URL of this repository, under another name. */
static struct source_path locate_revision(const struct planner *planner, struct object_key key)
{
	const struct cluster_objects *objects = &planner->objects;
	const struct resource *source = cluster_objects_find(objects, key);
	struct revision wanted = revision_of(source);
	struct revision own = revision_of(cluster_objects_find(objects, planner->own.key));
	bool is_git = str_is(key.kind, "GitRepository");

	if (str_eq(wanted.field, own.field) && str_eq(wanted.value, own.value))
		return (struct source_path){is_git ? planner->repository->top : planner->own.top};
	if (is_git && !wanted.field.len && !wanted.value.len)
		return (struct source_path){planner->repository->top};
	if (!secret_may_quote(object_spec(source, STR("ref"))))
		wanted.value = STR("***");
	return (struct source_path){
		.skipped = str_format(objects->arena, "its source follows the %.*s `%.*s`",
				      STR_ARG(str_or(wanted.field, STR("branch"))),
				      STR_ARG(wanted.value))};
}

/* Sets either `top` or `skipped`. */
static struct source_path locate(const struct planner *planner, struct object_key key)
{
	struct arena *arena = planner->objects.arena;
	const struct local_sources *mapped = &planner->options->sources;
	const struct resource *source = cluster_objects_find(&planner->objects, key);
	struct str name = object_key_name(arena, key), url = url_of(planner, key);
	struct str origin = str_concat(arena, name, url);
	struct str folder = str_or(
		local_sources_find(arena, mapped, name),
		local_sources_find(arena, mapped, node_value(object_spec(source, STR("url")))));

	if (folder.len)
		return (struct source_path){folder};
	if (is_same_source(key, planner->own.key))
		return (struct source_path){planner->own.top, origin};
	if (url.len && (str_eq(url, url_of(planner, planner->own.key)) ||
			str_list_has(&planner->repository->remotes, url)))
		return locate_revision(planner, key);
	if (is_bootstrap_source(key) && str_is(key.namespace, BOOTSTRAP_SOURCE))
		return (struct source_path){planner->repository->top};
	return (struct source_path){
		.origin = origin,
		.skipped =
			str_format(arena, "its source %.*s is not this repository", STR_ARG(name))};
}

/* Replaces an artifact with the source that it is copied from, if that keeps the layout. */
static void follow_generator(const struct planner *planner, struct object_key *key,
			     struct str *path)
{
	const struct resource *generator = cluster_objects_find(&planner->objects, *key);
	struct artifact_origin origin;

	if (!generator || !str_is(key->kind, EXTERNAL_ARTIFACT) ||
	    local_sources_find(planner->objects.arena, &planner->options->sources,
			       object_key_name(planner->objects.arena, *key))
		    .len ||
	    !artifact_origin_find(planner->objects.arena, generator, key->name, *path, &origin))
		return;
	*key = (struct object_key){key->cluster, origin.kind,
				   str_or(origin.namespace, key->namespace), origin.name};
	*path = origin.path;
}

void flux_plan_source(const struct planner *planner, struct str cluster, struct plan *plan)
{
	struct arena *arena = planner->objects.arena;
	const struct flux_kustomization *object = plan->declaration->flux;
	struct object_key key = source_key(cluster, object);

	/* As for the controller, a path that climbs stops at the top of the source. */
	struct str path = path_clean(arena, str_concat(arena, STR("/"), object->path.text));

	follow_generator(planner, &key, &path);

	const struct resource *source = cluster_objects_find(&planner->objects, key);
	struct source_path found = locate(planner, key);

	found.path = object->path;
	if (found.top.len) {
		found.folder = path_join(arena, found.top, path);
		plan->ignore = node_located(object_spec(source, STR("ignore")));
		if (object_spec(source, STR("include")))
			found.skipped =
				STR("its path may lie in a repository that its source includes");
	}
	ARRAY_PUSH(arena, &plan->sources, found);
}
