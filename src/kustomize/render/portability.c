#include "kustomize/render/portability.h"

#include "base/core/escape.h"
#include "kube/schema/enumerate.h"
#include "yaml/write/print.h"

enum { MOST_FILES_IN_HINT = 8 };

const struct schemas *emulation_start(struct target *target)
{
	struct emulation *emulation = target->build->emulation;

	emulation->has_chosen = false;
	emulation->unreadable = (struct located){0};
	return kustomize_view_start(target->load.arena, target->build->builder->schemas,
				    &emulation->needs);
}

static bool refuse(struct emulation *emulation, struct pos pos, const char *reason)
{
	emulation->refusal = (struct located){str_from(reason), pos};
	return false;
}

static void note_cause(struct emulation *emulation, struct pos pos, const char *reason)
{
	if (!emulation->cause.text.len)
		emulation->cause = (struct located){str_from(reason), pos};
}

static bool choose_file(struct target *target, struct located path, const struct source *file,
			struct resource_set *set)
{
	struct emulation *emulation = target->build->emulation;
	enum file_view outcome;
	const struct schemas *view =
		kustomize_view_choose(set->schemas, target->load.diag, file, &outcome);

	if (!view)
		return false;
	if (outcome == FILE_UNREADABLE)
		emulation->unreadable = path;
	if (outcome == FILE_WITHOUT_DEFINITIONS)
		note_cause(emulation, path.pos, "it finds no definitions in a CRD");
	emulation->chosen = (struct located){
		outcome == FILE_INSTEAD_OF_BUILT_IN
			? STR("it uses this schema alone, and not on top of the built-in one")
			: STR("it does not combine this schema with the built-in one"),
		path.pos};
	resource_set_use_schemas(set, view);
	return true;
}

static struct located openapi_field(const struct kustomization *kustomization, const char *name)
{
	ARRAY_EACH(entry, &kustomization->openapi)
		if (str_is(entry->key.text, name))
			return entry->value;
	return (struct located){0};
}

/* Upstream: accumulateDirectory in kusttarget.go, and SetSchema in kyaml/openapi/openapi.go. */
bool emulation_use_schemas(struct target *target, struct resource_set *set)
{
	struct emulation *emulation = target->build->emulation;
	struct located path = openapi_field(target->kustomization, "path");
	struct located version = openapi_field(target->kustomization, "version");
	const struct source *file =
		path.text.len ? loader_read(&target->load, target->loader, path) : NULL;

	if (path.text.len && !file)
		return refuse(emulation, path.pos, "it takes one schema file, and no folder");
	if (!file && !version.text.len)
		return true;
	if (emulation->has_chosen) {
		if (file || !str_eq(version.text, schemas_version_name(0)))
			note_cause(emulation, file ? path.pos : version.pos,
				   "it uses only the first `openapi` that it meets");
		return true;
	}
	emulation->has_chosen = true;
	if (file && version.pos.source)
		return refuse(emulation, version.pos, "it takes `version` or `path`, but not both");
	if (file)
		return choose_file(target, path, file, set);
	return str_eq(version.text, schemas_version_name(0)) ||
	       refuse(emulation, version.pos, "it does not have this version built in");
}

bool emulation_finish(struct emulation *emulation)
{
	if (emulation->unreadable.text.len &&
	    (emulation->needs.by_merge || emulation->needs.by_scope))
		return refuse(emulation, emulation->unreadable.pos, "it cannot read protobuf");
	return true;
}

/* Equal trees are the usual case. Others may still print alike, since printing sorts the fields. */
static bool print_alike(struct arena *arena, const struct node *a, const struct node *b)
{
	struct diag ignored = {.arena = arena};
	struct buf first = {0}, second = {0};
	bool alike = node_equal(a, b) ||
		     (yaml_print(&first, &ignored, a) && yaml_print(&second, &ignored, b) &&
		      str_eq(buf_str(&first), buf_str(&second)));

	buf_release(&first);
	buf_release(&second);
	return alike;
}

static const struct resource *first_difference(struct arena *arena, const struct resource_set *ours,
					       const struct resource_set *theirs)
{
	for (size_t i = 0; i < ours->count; i++)
		if (i >= theirs->count ||
		    !print_alike(arena, ours->items[i]->root, theirs->items[i]->root))
			return ours->items[i];
	return NULL;
}

static struct str export_command(struct arena *arena, const struct schemas *schemas)
{
	struct schema_files files = schemas_list_files(arena, schemas);
	size_t version = schemas_chosen_version(schemas);
	struct buf command = {0};

	buf_add(&command, STR("kustc openapi export"));
	if (version)
		buf_printf(&command, " --openapi-version %.*s",
			   STR_ARG(schemas_version_name(version)));
	if (files.count > MOST_FILES_IN_HINT)
		buf_add(&command, STR(" SCHEMA..."));
	for (size_t i = 0; files.count <= MOST_FILES_IN_HINT && i < files.count; i++) {
		buf_add(&command,
			str_starts_with(files.items[i].path, STR("-")) ? STR(" ./") : STR(" "));
		buf_add_shell_word(&command, files.items[i].path);
	}
	buf_add(&command, STR(" -o exported.json"));
	return buf_finish(&command, arena);
}

/* A flag is blamed before the file that kustomize chose, which may well be an export. */
static struct located find_reason(const struct emulation *emulation)
{
	if (emulation->refusal.text.len)
		return emulation->refusal;
	if (emulation->cause.text.len)
		return emulation->cause;
	if (emulation->has_flags || !emulation->chosen.text.len)
		return (struct located){STR("it has no flags for schemas")};
	return emulation->chosen;
}

bool report_if_not_portable(struct diag *diag, const struct emulation *emulation,
			    const struct resource_set *ours, const struct resource_set *theirs)
{
	const struct resource *changed =
		theirs ? first_difference(diag->arena, ours, theirs) : NULL;
	struct located reason = find_reason(emulation);

	if (theirs && !changed && theirs->count == ours->count)
		return false;
	if (!reason.pos.source && changed)
		reason.pos = resource_pos(changed);
	note_at(diag, NOT_PORTABLE_RULE, reason.pos, "kustomize would %s, because %.*s",
		theirs ? "print something else" : "fail", STR_ARG(reason.text));
	diag_hint(diag, "run `%.*s`, and name that file alone under `openapi.path` of the root",
		  STR_ARG(export_command(diag->arena, ours->schemas)));
	if (changed)
		diag_related(diag, resource_pos(changed), "the first resource that differs is %.*s",
			     STR_ARG(id_describe(diag->arena, &changed->id)));
	return true;
}
