/* The order of stages in one kustomization. Upstream: api/internal/target/kusttarget.go. */
#include "kube/resource/spec_tables.h"
#include "kustomize/config/crd_specs.h"
#include "kustomize/load/parse_cache.h"
#include "kustomize/load/schema_files.h"
#include "kustomize/render/base_cache.h"

static bool use_schemas(struct visit *visit, struct resource_set *set)
{
	const struct schemas *schemas = set->schemas;

	ARRAY_EACH(entry, &visit->kustomization->openapi) {
		if (str_is(entry->key.text, "path"))
			schemas = schema_files_add(&visit->load, visit->loader, schemas,
						   entry->value);
		else if (str_is(entry->key.text, "version") && entry->value.text.len)
			schemas = schemas_choose_version(schemas, visit->load.diag, entry->value);
		if (!schemas)
			return false;
	}
	resource_set_use_schemas(set, schemas);
	return true;
}

bool visit_read(struct visit *visit, struct pos named_at, struct accumulator *accumulator)
{
	struct str folder = visit->loader->root;
	struct footprint own = {
		.folders = {&folder, 1}, .entered = 1, .deepest = visit->loader->depth};

	visit_add_footprint(visit, &own);
	if (!census_count(visit, 1, base_cache_note(visit->root->builder->bases, folder), named_at))
		return false;

	const struct source *source =
		loader_read_kustomization(&visit->load, visit->loader, named_at);

	if (!source)
		return false;
	visit->kustomization = cached_kustomization_read(visit->load.parsed, visit->load.arena,
							 visit->load.diag, source);
	if (!visit->kustomization)
		return false;
	if (visit->kustomization->namespace.text.len)
		visit->helm_namespace = visit->kustomization->namespace.text;
	return use_schemas(visit, &accumulator->resources);
}

typedef bool tables_reader(struct arena *arena, struct diag *diag, const struct source *source,
			   struct spec_tables *tables);

/* Points `*sum` at the tables of all the files, merged; it stays NULL if there are none. */
static bool read_tables(struct visit *visit, const struct located_list *paths, tables_reader *read,
			const struct spec_tables **sum)
{
	struct arena *arena = visit->load.arena;

	ARRAY_EACH(path, paths) {
		const struct source *file = loader_read(&visit->load, visit->loader, *path);
		struct spec_tables *tables = ARENA_NEW(arena, struct spec_tables);

		if (!file || !read(arena, visit->load.diag, file, tables))
			return false;
		spec_tables_sort(arena, tables);
		if (!spec_tables_merge(arena, visit->load.diag, sum, tables))
			return false;
	}
	return true;
}

static bool add_tables(struct visit *visit, struct accumulator *accumulator)
{
	const struct kustomization *kustomization = visit->kustomization;
	const struct spec_tables *own = &default_spec_tables, *configured = NULL, *derived = NULL;
	struct arena *arena = visit->load.arena;
	struct diag *diag = visit->load.diag;

	return read_tables(visit, &kustomization->configurations, spec_tables_read, &configured) &&
	       spec_tables_merge(arena, diag, &own, configured) &&
	       spec_tables_merge(arena, diag, &accumulator->tables, own) &&
	       read_tables(visit, &kustomization->crds, crd_specs_read, &derived) &&
	       spec_tables_merge(arena, diag, &accumulator->tables, derived);
}

/* A component works on its parent's accumulator, whose contents are then checked as if added. */
static bool run_component(struct visit *visit, struct located entry,
			  struct accumulator *accumulator)
{
	const struct loader *loader = loader_enter(&visit->load, visit->loader, entry);
	struct step step = visit_quiet_step(visit, entry.pos);

	if (!loader || !accumulate_folder(visit, loader, entry, true, accumulator))
		return false;

	const struct spec_tables *tables = accumulator->tables;

	accumulator->tables = NULL;
	return spec_tables_merge(step.arena, step.diag, &accumulator->tables, tables) &&
	       resource_set_check_unique(&step, &accumulator->resources);
}

static bool declare_vars(struct visit *visit, struct accumulator *accumulator)
{
	struct step step = visit_quiet_step(visit, NO_POS);

	ARRAY_EACH(var, &visit->kustomization->vars)
		if (!var_bind(&step, &accumulator->resources, var) ||
		    !var_set_add(&step, &accumulator->vars, var))
			return false;
	return true;
}

bool accumulate(struct visit *visit, struct accumulator *accumulator)
{
	const struct kustomization *kustomization = visit->kustomization;

	if (!accumulate_entries(visit, &kustomization->resources, accumulator) ||
	    !add_tables(visit, accumulator) || !run_generators(visit, &accumulator->resources))
		return false;
	ARRAY_EACH(entry, &kustomization->components)
		if (!run_component(visit, *entry, accumulator))
			return false;
	return run_transformers(visit, accumulator) &&
	       run_validators(visit, &accumulator->resources) && declare_vars(visit, accumulator);
}

static bool refuse_kind(struct diag *diag, struct located entry, bool wants_component)
{
	if (wants_component) {
		error_at(diag, entry.pos, "`%.*s` is not a Component", STR_ARG(entry.text));
		return error_hint(diag, "list it under `resources`, or give it `kind: Component`");
	}
	error_at(diag, entry.pos, "`%.*s` is a Component", STR_ARG(entry.text));
	return error_hint(diag, "list it under `components`");
}

bool accumulate_folder(const struct visit *outer, const struct loader *loader, struct located entry,
		       bool is_component, struct accumulator *accumulator)
{
	struct visit visit = *outer;
	struct diag *diag = visit.load.diag;
	const struct trail *outer_trail = diag->trail;
	struct trail trail = {entry.pos, outer_trail};

	visit.loader = loader;
	visit.origin = visit_origin_of(outer, entry.text);
	if (entry.pos.source)
		diag->trail = arena_copy(visit.load.arena, &trail, sizeof(trail));

	bool ok = visit_read(&visit, entry.pos, accumulator);
	bool fits = ok && visit.kustomization->is_component == is_component;

	if (fits)
		ok = accumulate(&visit, accumulator);
	diag->trail = outer_trail;
	return ok && (fits || refuse_kind(diag, entry, is_component));
}
