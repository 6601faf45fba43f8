#include "kustomize/render/target.h"

#include "base/core/path.h"
#include "io/git/git_url.h"

void target_redirect(struct target *target, struct arena *arena, struct diag *diag,
		     struct build_inputs *inputs)
{
	target->load.arena = arena;
	target->load.diag = diag;
	target->load.log = inputs ? &inputs->log : NULL;
	target->inputs = inputs;
}

void target_add_inputs(struct target *target, const struct build_inputs *part)
{
	struct build_inputs *whole = target->inputs;

	if (!whole)
		return;
	load_log_append(target->load.arena, &whole->log, &part->log);
	ARRAY_EACH(folder, &part->folders)
		ARRAY_PUSH(target->load.arena, &whole->folders, *folder);
	whole->ran_plugin |= part->ran_plugin;
	whole->entered += part->entered;
	if (part->deepest > whole->deepest)
		whole->deepest = part->deepest;
}

struct step target_quiet_step(const struct target *target, struct pos pos)
{
	return (struct step){.arena = target->load.arena,
			     .diag = target->load.diag,
			     .pos = pos,
			     .lints = target->build->builder->options->lints,
			     .in_component =
				     target->kustomization && target->kustomization->is_component};
}

struct step target_begin_step(const struct target *target, struct str name, struct pos pos)
{
	const struct build_observer *observer = target->build->request->observer;
	struct step step = target_quiet_step(target, pos);

	/* An error in a patch or a resource then also names the entry that caused this step. */
	if (pos.source) {
		struct entry_chain chain = {pos, step.diag->chain};

		step.diag->chain = arena_copy(step.arena, &chain, sizeof(chain));
	}
	if (observer) {
		step.id = observer->begin_step(observer->context, name, pos);
		step.observer = observer->within_steps;
	}
	return step;
}

void target_end_step(const struct target *target, const struct step *step, struct resource_set *set)
{
	const struct build_observer *observer = target->build->request->observer;

	if (!step->keeps_hash_layout && set->has_hash_layouts)
		ARRAY_EACH(resource, set)
			if (has_hash_layout((*resource)->root))
				node_mark_layout_unknown((*resource)->root);
	if (step->pos.source)
		step->diag->chain = step->diag->chain->outer;
	if (observer)
		observer->end_step(observer->context, step->id, set);
}

void target_bring_in(const struct target *target, struct pos entry, struct resource **resources,
		     size_t count)
{
	for (size_t i = 0; i < count && !target->loader->clone; i++)
		if (!resources[i]->brought_by.source)
			resources[i]->brought_by = entry;
}

struct transform target_transform(struct target *target, struct step *step,
				  struct resource_set *set)
{
	return (struct transform){step,
				  set,
				  &target->load,
				  target->loader,
				  target->build->request->pool,
				  &target->build->lacks_hash_layout};
}

struct plugin_call target_plugin_call(struct target *target, struct step *step,
				      const struct schemas *schemas)
{
	target->build->ran_plugin = true;
	if (target->inputs)
		target->inputs->ran_plugin = target->inputs->log.unpinned = true;
	return (struct plugin_call){step, &target->build->builder->options->plugins, schemas,
				    &target->load, target->loader};
}

const struct origin *target_origin_of(const struct target *target, struct str path)
{
	struct arena *arena = target->load.arena;
	struct git_url url;

	if (!target->origin)
		return NULL;

	struct origin origin = *target->origin;

	if (git_url_parse(arena, path, &url)) {
		/*
		 * Upstream joins the path to a placeholder for the clone's folder and cuts that off
		 * again. For the top of a repository the placeholder's name is left as the path.
		 */
		struct str inside = path_join(arena, STR("/notCloned"), url.path), top;

		if (!str_cut(str_skip(inside, 1), '/', &top, &path))
			path = top;
		origin = (struct origin){.repo = url.clone_spec, .ref = url.ref};
	}
	origin.path = path_join(arena, origin.path, path);
	return arena_copy(arena, &origin, sizeof(origin));
}

const struct origin *target_origin_of_builtin(const struct target *target, enum builtin_kind kind)
{
	if (!target->origin)
		return NULL;

	struct arena *arena = target->load.arena;
	struct origin origin = {
		.repo = target->origin->repo,
		.ref = target->origin->ref,
		.configured_in = path_join(arena, target->origin->path,
					   path_base(target->kustomization->source->path)),
		.api_version = STR("builtin"),
		.kind = builtin_kind_name(kind),
	};

	return arena_copy(arena, &origin, sizeof(origin));
}
