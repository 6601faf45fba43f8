/* The order of stages in one kustomization. Upstream: api/internal/target/kusttarget.go. */
#include "kube/resource/spec_tables.h"
#include "kustomize/config/crd_specs.h"
#include "kustomize/load/parse_cache.h"
#include "kustomize/load/schema_files.h"
#include "kustomize/render/base_cache.h"
#include "kustomize/render/portability.h"

static bool use_schemas(struct target *target, struct resource_set *set)
{
	const struct schemas *schemas = set->schemas;

	if (target->build->emulation)
		return emulation_use_schemas(target, set);
	ARRAY_EACH(entry, &target->kustomization->openapi) {
		if (str_is(entry->key.text, "path"))
			schemas = schema_files_add(&target->load, target->loader, schemas,
						   entry->value);
		else if (str_is(entry->key.text, "version") && entry->value.text.len)
			schemas = schemas_choose_version(schemas, target->load.diag, entry->value);
		if (!schemas)
			return false;
	}
	resource_set_use_schemas(set, schemas);
	return true;
}

static const struct kustomization *read_kustomization(struct target *target, struct pos named_at)
{
	struct load_context *load = &target->load;
	const struct source *source = loader_read_kustomization(load, target->loader, named_at);

	return source ? cached_kustomization_read(load->parsed, load->arena, load->diag, source)
		      : NULL;
}

bool target_enter(struct target *target, const struct kustomization *given, struct pos named_at,
		  struct accumulator *accumulator)
{
	struct str folder = target->loader->root;
	struct build_inputs own = {
		.folders = {&folder, 1}, .entered = 1, .deepest = target->loader->depth};

	target_add_inputs(target, &own);
	if (!base_limit_count(target, 1,
			      base_cache_record_folder(target->build->builder->bases, folder),
			      named_at))
		return false;
	target->kustomization = given ? given : read_kustomization(target, named_at);
	if (!target->kustomization)
		return false;
	if (target->kustomization->namespace.text.len)
		target->helm_namespace = target->kustomization->namespace.text;
	return use_schemas(target, &accumulator->resources);
}

typedef bool tables_reader(struct arena *arena, struct diag *diag, const struct source *source,
			   struct spec_tables *tables);

/* Points `*sum` at the tables of all the files, merged; it stays NULL if there are none. */
static bool read_tables(struct target *target, const struct located_list *paths,
			tables_reader *read, const struct spec_tables **sum)
{
	struct arena *arena = target->load.arena;

	ARRAY_EACH(path, paths) {
		if (loader_leave_out_file(&target->load, path->text))
			continue;

		const struct source *file = loader_read(&target->load, target->loader, *path);
		struct spec_tables *tables = ARENA_NEW(arena, struct spec_tables);

		if (!file || !read(arena, target->load.diag, file, tables))
			return false;
		spec_tables_sort(arena, tables);
		if (!spec_tables_merge(arena, target->load.diag, sum, tables))
			return false;
	}
	return true;
}

static bool add_tables(struct target *target, struct accumulator *accumulator)
{
	const struct kustomization *kustomization = target->kustomization;
	const struct spec_tables *own = &default_spec_tables, *configured = NULL, *derived = NULL;
	struct arena *arena = target->load.arena;
	struct diag *diag = target->load.diag;

	return read_tables(target, &kustomization->configurations, spec_tables_read, &configured) &&
	       spec_tables_merge(arena, diag, &own, configured) &&
	       spec_tables_merge(arena, diag, &accumulator->tables, own) &&
	       read_tables(target, &kustomization->crds, crd_specs_read, &derived) &&
	       spec_tables_merge(arena, diag, &accumulator->tables, derived);
}

/* A component changes its parent's accumulator. Upstream then merges that into an empty one. */
static bool run_component(struct target *target, struct located entry,
			  struct accumulator *accumulator)
{
	const struct loader *loader = loader_enter(&target->load, target->loader, entry);
	struct step step = target_quiet_step(target, entry.pos);

	if (!loader || !accumulate_folder(target, loader, entry, true, accumulator))
		return false;
	if (loader->clone)
		target_bring_in(target, entry.pos, accumulator->resources.items,
				accumulator->resources.count);

	const struct spec_tables *tables = accumulator->tables;

	accumulator->tables = NULL;
	return spec_tables_merge(step.arena, step.diag, &accumulator->tables, tables) &&
	       resource_set_check_unique(&step, &accumulator->resources);
}

static bool declare_vars(struct target *target, struct accumulator *accumulator)
{
	struct step step = target_quiet_step(target, NO_POS);

	ARRAY_EACH(var, &target->kustomization->vars)
		if (!var_bind(&step, &accumulator->resources, var) ||
		    !var_set_add(&step, &accumulator->vars, var))
			return false;
	return true;
}

bool accumulate(struct target *target, struct accumulator *accumulator)
{
	const struct kustomization *kustomization = target->kustomization;

	if (!accumulate_entries(target, &kustomization->resources, accumulator) ||
	    !add_tables(target, accumulator) || !run_generators(target, &accumulator->resources))
		return false;
	ARRAY_EACH(entry, &kustomization->components)
		if (!loader_leave_out_entry(&target->load, target->loader, entry->text) &&
		    !run_component(target, *entry, accumulator))
			return false;
	return run_transformers(target, accumulator) &&
	       run_validators(target, &accumulator->resources) && declare_vars(target, accumulator);
}

static bool refuse_kind(struct diag *diag, struct located entry, const struct kustomization *found)
{
	if (!found->is_component) {
		error_at(diag, entry.pos, "`%.*s` is not a Component", STR_ARG(entry.text));
		return error_hint(diag, "list it under `resources`, or give it `kind: Component`");
	}
	error_at(diag, entry.pos, "`%.*s` is a Component", STR_ARG(entry.text));
	diag_related(diag, found->kind.pos, "its kind is given here");
	return error_hint(diag, "list it under `components`");
}

bool accumulate_folder(const struct target *outer, const struct loader *loader,
		       struct located entry, bool is_component, struct accumulator *accumulator)
{
	struct target target = *outer;
	struct diag *diag = target.load.diag;
	const struct entry_chain *outer_chain = diag->chain;
	struct entry_chain chain = {entry.pos, outer_chain};

	target.loader = loader;
	target.origin = target_origin_of(outer, entry.text);
	if (entry.pos.source)
		diag->chain = arena_copy(target.load.arena, &chain, sizeof(chain));

	bool ok = target_enter(&target, NULL, entry.pos, accumulator);
	bool fits = ok && target.kustomization->is_component == is_component;

	if (fits)
		ok = accumulate(&target, accumulator);
	diag->chain = outer_chain;
	return ok && (fits || refuse_kind(diag, entry, target.kustomization));
}
