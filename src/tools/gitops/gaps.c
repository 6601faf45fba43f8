#include "tools/gitops/gaps.h"

#include "base/core/memory.h"
#include "base/core/path.h"
#include "base/diag/summary.h"

enum { FEW_SKIPPED = 5 };

static const struct {
	const char *kind, *group;
} expanding_types[] = {
	{"HelmRelease", "helm.toolkit.fluxcd.io"},
	{"ApplicationSet", "argoproj.io"},
	{"ResourceSet", "fluxcd.controlplane.io"},
};

static void count_kind(struct arena *arena, struct deployment_gaps *gaps, const char *kind)
{
	ARRAY_EACH(each, &gaps->unexpanded) {
		if (each->kind == kind) {
			each->count++;
			return;
		}
	}
	ARRAY_PUSH(arena, &gaps->unexpanded, (struct unexpanded_kind){kind, 1});
}

static void add_deployment(struct arena *arena, struct deployment_gaps *gaps,
			   const struct deployment *deployment, struct map *variables)
{
	const struct rendering *rendering = deployment->rendering;

	ARRAY_EACH(reason, &rendering->skipped)
		ARRAY_PUSH(arena, &gaps->skipped,
			   (struct skipped_source){str_copy(arena, deployment->name),
						   str_copy(arena, *reason),
						   rendering->status != ROOT_SKIPPED});
	ARRAY_EACH(resource, &rendering->resources)
		for (size_t i = 0; i < COUNT_OF(expanding_types); i++)
			if (str_is((*resource)->id.gvk.kind, expanding_types[i].kind) &&
			    str_is((*resource)->id.gvk.group, expanding_types[i].group))
				count_kind(arena, gaps, expanding_types[i].kind);
	ARRAY_EACH(variable, &rendering->unresolved)
		if (map_add_key(arena, variables, variable->text))
			ARRAY_PUSH(arena, &gaps->variables, str_copy(arena, variable->text));
}

void deployment_gaps_add(struct arena *arena, struct deployment_gaps *gaps,
			 const struct deployments *deployments)
{
	const struct repository *repository = &deployments->repository;
	struct map variables = {0};

	ARRAY_EACH(name, &gaps->variables)
		map_add_key(arena, &variables, *name);
	ARRAY_EACH(each, &deployments->all) {
		const struct deployment *deployment = *each;

		if (deployment->is_selected)
			add_deployment(arena, gaps, deployment, &variables);
		else if (!deployment->is_in_folder &&
			 deployment->rendering->status == ROOT_FAILED &&
			 !deployment->rendering->lacks_path && !deployment->rendering->has_partial)
			ARRAY_PUSH(arena, &gaps->failed_elsewhere,
				   str_copy(arena, deployment->name));
	}
	str_list_sort(&gaps->variables);
	ARRAY_EACH(file, &repository->files)
		if (file->is_complete && !map_get(&deployments->read, file->path) &&
		    path_is_within(file->path, repository->asked.real))
			ARRAY_PUSH(
				arena, &gaps->unreached,
				path_clean(arena, repository_show(arena, repository, file->path)));
}

static void add_skipped(struct buf *out, const struct deployment_gaps *gaps, bool lists_all)
{
	size_t count = gaps->skipped.count;
	size_t shown = lists_all || count <= FEW_SKIPPED ? count : FEW_SKIPPED - 1;

	for (const struct skipped_source *each = gaps->skipped.items; shown--; each++, count--) {
		buf_add(out, each->is_partial ? STR("skipped a source of ") : STR("skipped "));
		buf_add_escaped(out, each->deployment);
		buf_add(out, STR(": "));
		buf_add_escaped(out, each->reason);
		buf_add_char(out, '\n');
	}
	if (count)
		buf_printf(out, "skipped %zu more, which `kustc roots --deployed` lists\n", count);
}

void deployment_gaps_text(struct buf *out, const struct deployment_gaps *gaps, bool lists_all)
{
	add_skipped(out, gaps, lists_all);
	ARRAY_EACH(each, &gaps->unexpanded) {
		buf_add(out, each == gaps->unexpanded.items ? STR("not expanded: ") : STR(", "));
		summary_add_count(out, each->count, each->kind);
	}
	if (gaps->unexpanded.count)
		buf_add_char(out, '\n');
	if (gaps->variables.count) {
		buf_add(out, STR("no value for "));
		summary_add_count(out, gaps->variables.count, "variable");
		summary_add_names(out, &gaps->variables, "other");
	}
	if (gaps->failed_elsewhere.count) {
		buf_add(out, STR("could not follow "));
		summary_add_count(out, gaps->failed_elsewhere.count, "broken deployment");
		buf_add(out, STR(" of other folders"));
		summary_add_names(out, &gaps->failed_elsewhere, "other");
	}
	if (gaps->unreached.count) {
		buf_add(out, STR("no entry point reaches the deployments in "));
		summary_add_count(out, gaps->unreached.count, "file");
		summary_add_names(out, &gaps->unreached, "other");
	}
}

void deployment_gaps_json(struct json summary, const struct deployment_gaps *gaps)
{
	struct json skipped = json_add_list(summary, "skipped");
	struct json unexpanded = json_add_map(summary, "notExpanded");

	ARRAY_EACH(each, &gaps->skipped) {
		struct json entry = json_add_map(skipped, NULL);

		json_add_escaped(entry, "deployment", each->deployment);
		json_add_escaped(entry, "reason", each->reason);
		json_add_bool(entry, "partial", each->is_partial);
	}
	ARRAY_EACH(each, &gaps->unexpanded)
		json_add_count(unexpanded, each->kind, each->count);
	json_add_escaped_list(summary, "unresolvedVariables", &gaps->variables);
	json_add_escaped_list(summary, "unreachedFiles", &gaps->unreached);
	json_add_escaped_list(summary, "brokenElsewhere", &gaps->failed_elsewhere);
}
