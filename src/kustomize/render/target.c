#include "kustomize/render/target.h"

#include "base/core/path.h"
#include "io/git/git_url.h"

void visit_redirect(struct visit *visit, struct arena *arena, struct diag *diag,
		    struct footprint *footprint)
{
	visit->load = (struct load_context){arena, diag, footprint ? &footprint->log : NULL,
					    visit->load.parsed};
	visit->footprint = footprint;
}

static void add_all(struct arena *arena, struct str_list *list, const struct str_list *more)
{
	ARRAY_EACH(item, more)
		ARRAY_PUSH(arena, list, *item);
}

void visit_add_footprint(struct visit *visit, const struct footprint *part)
{
	struct footprint *whole = visit->footprint;

	if (!whole)
		return;
	add_all(visit->load.arena, &whole->log.read, &part->log.read);
	add_all(visit->load.arena, &whole->log.probed, &part->log.probed);
	add_all(visit->load.arena, &whole->folders, &part->folders);
	whole->log.unpinned |= part->log.unpinned;
	whole->ran_plugin |= part->ran_plugin;
	whole->entered += part->entered;
	if (part->deepest > whole->deepest)
		whole->deepest = part->deepest;
}

struct step visit_quiet_step(const struct visit *visit, struct pos pos)
{
	return (struct step){.arena = visit->load.arena,
			     .diag = visit->load.diag,
			     .pos = pos,
			     .judges_intent = visit->root->builder->options->judges_intent,
			     .in_component =
				     visit->kustomization && visit->kustomization->is_component};
}

struct step visit_begin_step(const struct visit *visit, struct str name, struct pos pos)
{
	const struct build_observer *observer = visit->root->request->observer;
	struct step step = visit_quiet_step(visit, pos);

	/* An error in a patch or a resource then also names the entry that was at work. */
	if (pos.source) {
		struct trail trail = {pos, step.diag->trail};

		step.diag->trail = arena_copy(step.arena, &trail, sizeof(trail));
	}
	if (observer)
		step.id = observer->begin_step(observer->context, name, pos);
	return step;
}

void visit_end_step(const struct visit *visit, const struct step *step, struct resource_set *set)
{
	const struct build_observer *observer = visit->root->request->observer;

	if (step->pos.source)
		step->diag->trail = step->diag->trail->outer;
	if (observer)
		observer->end_step(observer->context, step->id, set);
}

struct transform visit_transform(struct visit *visit, struct step *step, struct resource_set *set)
{
	return (struct transform){step,
				  set,
				  &visit->load,
				  visit->loader,
				  visit->root->request->pool,
				  &visit->root->lacks_imprints};
}

struct plugin_call visit_plugin_call(struct visit *visit, struct step *step,
				     const struct schemas *schemas)
{
	visit->root->ran_plugin = true;
	if (visit->footprint)
		visit->footprint->ran_plugin = visit->footprint->log.unpinned = true;
	return (struct plugin_call){step, &visit->root->builder->options->plugins, schemas,
				    &visit->load, visit->loader};
}

const struct origin *visit_origin_of(const struct visit *visit, struct str path)
{
	struct arena *arena = visit->load.arena;
	struct git_url url;

	if (!visit->origin)
		return NULL;

	struct origin origin = *visit->origin;

	if (git_url_parse(arena, path, &url)) {
		/*
		 * Upstream cuts the path out of a placeholder for the clone, which shows at
		 * its top.
		 */
		struct str inside = path_join(arena, STR("/notCloned"), url.path), top;

		if (!str_cut(str_skip(inside, 1), '/', &top, &path))
			path = top;
		origin = (struct origin){.repo = url.clone_spec, .ref = url.ref};
	}
	origin.path = path_join(arena, origin.path, path);
	return arena_copy(arena, &origin, sizeof(origin));
}

const struct origin *visit_origin_of_builtin(const struct visit *visit, enum builtin_kind kind)
{
	if (!visit->origin)
		return NULL;

	struct arena *arena = visit->load.arena;
	struct origin origin = {
		.repo = visit->origin->repo,
		.ref = visit->origin->ref,
		.configured_in = path_join(arena, visit->origin->path,
					   path_base(visit->kustomization->source->path)),
		.api_version = STR("builtin"),
		.kind = builtin_kind_name(kind),
	};

	return arena_copy(arena, &origin, sizeof(origin));
}
