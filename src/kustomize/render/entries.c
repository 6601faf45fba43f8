/*
 * The entries of `resources`, built in parallel and merged in order. An entry may bring in a
 * schema, which is in force for those after it, so a later entry that started without it is built
 * again.
 */
#include <stdlib.h>

#include "base/core/memory.h"
#include "io/net/url.h"
#include "kube/resource/read.h"
#include "kube/secret/secret.h"
#include "kustomize/load/parse_cache.h"
#include "kustomize/render/base_cache.h"

/* The system calls for one entry take about as long as parsing this many bytes. */
enum { ENTRY_COST = 1000 };

struct entry {
	struct located path;
	const struct schemas *schemas_given; /* NULL until it has been tried */
	struct accumulator result;
	struct diag diag;
	struct build_inputs inputs;
	bool ok;
};

struct entries {
	const struct target *target;
	struct entry *items;
	_Atomic(const struct schemas *) latest_schemas;
};

static bool read_file(struct target *target, struct located path, const struct source *file,
		      struct resource_set *set)
{
	const struct origin *origin = target_origin_of(target, path.text);
	struct step step = target_begin_step(target, STR("resources"), path.pos);
	struct resource_list resources = {0};
	struct yaml_documents documents = {0};

	if (!cached_yaml_read_resources(target->load.parsed, step.arena, step.diag,
					target->build->request->pool, file, &documents))
		return false;
	secret_mark_aliases(step.arena, &documents);
	if (!resources_from_documents(&step, set->schemas, &documents, &resources))
		return false;

	/* A remote's file is not the user's to mend. */
	if (step.lints && !resources.count && !target->loader->clone) {
		note_at(step.diag, "empty-file", path.pos, "`%.*s` holds no resource",
			STR_ARG(path.text));
		diag_hint(step.diag, "restore what the file held, or remove this entry");
	}
	set->items = resources.items;
	set->count = resources.count;

	struct str text = origin ? origin_text(step.arena, origin) : STR("");

	ARRAY_EACH(resource, set) {
		resource_track_layout(step.arena, *resource, target->build->tracks_all_layouts);
		if (origin && !origin_set_on_read(&step, *resource, text))
			return false;
	}
	step.keeps_hash_layout = true;
	target_end_step(target, &step, set);
	return true;
}

static bool load_entry(struct target *target, struct located path, struct accumulator *result)
{
	struct load_entry found = {0};

	if (loader_leave_out_entry(&target->load, target->loader, path.text))
		return true;
	pool_announce(target->build->request->pool, ENTRY_COST);
	if (!loader_resolve(&target->load, target->loader, path, &found))
		return false;

	struct resource_set *set = &result->resources;
	bool ok = found.base ? accumulate_base(target, found.base, path, result)
			     : read_file(target, path, found.file, set);

	if (ok && (found.base ? found.base->clone != NULL : url_is_http(path.text)))
		target_bring_in(target, path.pos, set->items, set->count);
	return ok;
}

static void try_entry(const struct target *outer, struct arena *arena,
		      const struct schemas *schemas, struct entry *entry)
{
	struct target target = *outer;

	*entry = (struct entry){.path = entry->path,
				.schemas_given = schemas,
				.result.resources.schemas = schemas,
				.diag = {.arena = arena, .chain = entry->diag.chain}};
	target_redirect(&target, arena, &entry->diag, outer->inputs ? &entry->inputs : NULL);
	entry->ok = load_entry(&target, entry->path, &entry->result);
}

static bool try_task(void *context, size_t index, struct arena *arena, struct diag *diag)
{
	struct entries *entries = context;
	struct entry *entry = &entries->items[index];

	(void)diag;
	try_entry(entries->target, arena, entries->latest_schemas, entry);
	if (entry->ok && entry->result.resources.schemas != entry->schemas_given)
		entries->latest_schemas = entry->result.resources.schemas;
	return entry->ok;
}

/* Plugins must run in order and only once, and an observer is not safe for threads. */
static struct pool *pool_for_entries(const struct build *build)
{
	const struct plugin_options *plugins = &build->builder->options->plugins;
	bool in_turn = plugins->enable_helm || plugins->enable_plugins || build->request->observer;

	return in_turn ? NULL : build->request->pool;
}

static bool merge_entry(struct target *target, struct entry *entry, struct accumulator *accumulator)
{
	struct step step = target_quiet_step(target, entry->path.pos);

	if (entry->schemas_given != accumulator->resources.schemas)
		try_entry(target, step.arena, accumulator->resources.schemas, entry);
	diag_take(step.diag, &entry->diag);
	target_add_inputs(target, &entry->inputs);
	return entry->ok && accumulator_merge(&step, accumulator, &entry->result);
}

bool accumulate_entries(struct target *target, const struct located_list *paths,
			struct accumulator *accumulator)
{
	struct entries entries = {target, must_calloc(paths->count, sizeof(struct entry)),
				  accumulator->resources.schemas};
	bool ok = true;

	for (size_t i = 0; i < paths->count; i++) {
		entries.items[i].path = paths->items[i];
		entries.items[i].diag.chain = target->load.diag->chain;
	}
	if (paths->count > 1)
		pool_each(pool_for_entries(target->build), paths->count, try_task, &entries,
			  target->load.arena, target->load.diag);
	for (size_t i = 0; ok && i < paths->count; i++)
		ok = merge_entry(target, &entries.items[i], accumulator);
	free(entries.items);
	return ok;
}
