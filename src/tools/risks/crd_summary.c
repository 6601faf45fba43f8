/* A CRD's change in a few lines, since its diff can run to thousands. */
#include "tools/risks/parts.h"
#include "tools/risks/schema_changes.h"

#define SCHEMA "schema.openAPIV3Schema"

struct summary {
	struct arena *arena, *scratch;
	struct str_list lines;
	size_t descriptions;
};

static void PRINTF_LIKE(2) say(struct summary *summary, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	ARRAY_PUSH(summary->arena, &summary->lines, str_vformat(summary->arena, format, args));
	va_end(args);
}

static struct str name_of(const struct node *version)
{
	return shown(node_get(version, STR("name")));
}

static bool is_set(const struct node *version, const char *flag)
{
	return str_is(node_text(node_at(version, flag)), "true");
}

static struct map versions_by_name(struct arena *arena, const struct node *versions)
{
	struct map by_name = {0};

	ITEM_EACH(version, versions)
		map_put(arena, &by_name, name_of(*version), *version);
	return by_name;
}

static struct str stored_version(const struct node *versions)
{
	ITEM_EACH(version, versions)
		if (is_set(*version, "storage"))
			return name_of(*version);
	return STR("none");
}

static void describe_whole(struct summary *summary, const struct node *root)
{
	const struct node *versions = node_at(root, "spec.versions");
	struct str_list names = {0};

	ITEM_EACH(version, versions)
		ARRAY_PUSH(summary->scratch, &names, name_of(*version));
	if (!names.count)
		ARRAY_PUSH(summary->scratch, &names, shown(node_at(root, "spec.version")));
	say(summary, "defines %.*s (%.*s) in %.*s",
	    STR_ARG(shown(node_at(root, "spec.names.kind"))),
	    STR_ARG(str_or(shown(node_at(root, "spec.scope")), STR("Namespaced"))),
	    STR_ARG(first_few(summary->scratch, &names)));
}

/* `covered` lists the fields that have lines of their own, each between spaces. */
static void compare_other_fields(struct summary *summary, struct str where,
				 const struct node *before, const struct node *after,
				 const char *covered)
{
	struct arena *scratch = summary->scratch;
	const struct node *sides[] = {after, before};
	struct str_list names = {0};

	for (size_t side = 0; side < 2; side++) {
		FIELD_EACH(field, sides[side]) {
			struct str name = field_name(field);

			if ((side && node_find(after, name)) ||
			    str_contains(str_from(covered),
					 str_format(scratch, " %.*s ", STR_ARG(name))))
				continue;
			if (!same_json(node_get(before, name), node_get(after, name)))
				ARRAY_PUSH(
					scratch, &names,
					str_format(scratch, "`%.*s`", STR_ARG(shown(&field->key))));
		}
	}
	if (names.count)
		say(summary, "%.*s: changes %.*s", STR_ARG(where),
		    STR_ARG(first_few(scratch, &names)));
}

static void compare_fields(struct summary *summary, struct str version, const struct node *before,
			   const struct node *after)
{
	static const char *const phrases[] = {
		[FIELD_REMOVED] = "removed",
		[FIELD_RETYPED] = "with another type",
		[FIELD_REQUIRED] = "now required",
		[FIELD_RULES] = "with other CEL rules",
		[FIELD_LIMITS] = "with other limits",
		[FIELD_DEFAULT] = "with another default",
		[FIELD_ADDED] = "added",
		[FIELD_OPTIONAL] = "no longer required",
	};
	struct schema_changes changes = compare_schemas(summary->scratch, before, after);

	for (enum schema_change change = 0; change < FIELD_DESCRIPTION; change++) {
		const struct str_list *paths = &changes.paths[change];

		if (paths->count)
			say(summary, "%.*s: %zu field%s %s: %.*s", STR_ARG(version), paths->count,
			    paths->count == 1 ? "" : "s", phrases[change],
			    STR_ARG(first_few(summary->scratch, paths)));
	}
	summary->descriptions += changes.paths[FIELD_DESCRIPTION].count;
}

static void compare_version(struct summary *summary, const struct node *before,
			    const struct node *after)
{
	struct str name = name_of(after);

	if (is_set(before, "served") != is_set(after, "served"))
		say(summary, "%.*s is %s served", STR_ARG(name),
		    is_set(after, "served") ? "now" : "no longer");
	if (is_set(before, "deprecated") != is_set(after, "deprecated"))
		say(summary, "%.*s is %s deprecated", STR_ARG(name),
		    is_set(after, "deprecated") ? "now" : "no longer");
	compare_fields(summary, name, node_at(before, SCHEMA), node_at(after, SCHEMA));
	compare_other_fields(summary, name, before, after, " served storage deprecated schema ");
}

static void compare_versions(struct summary *summary, const struct node *before,
			     const struct node *after)
{
	struct map earlier = versions_by_name(summary->scratch, before);
	struct map later = versions_by_name(summary->scratch, after);

	ITEM_EACH(version, before)
		if (!map_get(&later, name_of(*version)))
			say(summary, "%.*s is removed", STR_ARG(name_of(*version)));
	ITEM_EACH(version, after)
		if (!map_get(&earlier, name_of(*version)))
			say(summary, "%.*s is added", STR_ARG(name_of(*version)));
	if (!str_eq(stored_version(before), stored_version(after)))
		say(summary, "objects are now stored as %.*s, not %.*s",
		    STR_ARG(stored_version(after)), STR_ARG(stored_version(before)));
	ITEM_EACH(version, after) {
		const struct node *counterpart = map_get(&earlier, name_of(*version));

		if (counterpart)
			compare_version(summary, counterpart, *version);
	}
}

static void compare_crds(struct summary *summary, const struct node *before,
			 const struct node *after)
{
	compare_versions(summary, node_at(before, "spec.versions"),
			 node_at(after, "spec.versions"));
	compare_fields(summary, STR("all versions"),
		       node_at(before, "spec.validation.openAPIV3Schema"),
		       node_at(after, "spec.validation.openAPIV3Schema"));
	compare_other_fields(summary, STR("spec"), node_at(before, "spec"), node_at(after, "spec"),
			     " versions validation ");
	compare_other_fields(summary, STR("labels"), node_at(before, "metadata.labels"),
			     node_at(after, "metadata.labels"), "");
	compare_other_fields(summary, STR("annotations"), node_at(before, "metadata.annotations"),
			     node_at(after, "metadata.annotations"), "");
	compare_other_fields(summary, STR("metadata"), node_at(before, "metadata"),
			     node_at(after, "metadata"), " labels annotations ");
	compare_other_fields(summary, STR("top level"), before, after, " metadata spec ");
	if (summary->descriptions)
		say(summary, "%s%zu description%s changed", summary->lines.count ? "" : "only ",
		    summary->descriptions, summary->descriptions == 1 ? "" : "s");
	if (!summary->lines.count)
		say(summary, "only the order or the form of its fields changed");
}

struct str_list crd_summarize(struct arena *arena, struct resource_change crd)
{
	struct arena scratch = {0};
	struct summary summary = {arena, &scratch};

	if (crd.before && crd.after)
		compare_crds(&summary, crd.before->root, crd.after->root);
	else if (crd.after)
		describe_whole(&summary, crd.after->root);
	arena_release(&scratch);
	return summary.lines;
}
