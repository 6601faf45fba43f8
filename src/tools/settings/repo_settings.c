#include "tools/settings/repo_settings.h"

#include "base/core/path.h"
#include "io/git/git_repository.h"
#include "tools/settings/settings_paths.h"
#include "yaml/read/read.h"
#include "yaml/unmarshal/unmarshal.h"

#define MISNAMED_FILE ".kustc.yml"
#define NO_PROGRAM "settings cannot enable a program; pass the flag"

enum { NEWEST_VERSION = 1 };

static const struct member ignore_members[] = {
	{STRINGS_MEMBER("rules", struct ignore_entry, rules)},
	{STRINGS_MEMBER("paths", struct ignore_entry, paths)},
	{VALUE_MEMBER("reason", struct ignore_entry, reason, as_text)},
};

static const struct field_table ignore_table = {
	STRUCT_TABLE_WITH_POS(struct ignore_entry, ignore_members)};

static const struct member settings_members[] = {
	{VALUE_MEMBER("version", struct repo_settings, version, as_int)},
	{STRINGS_MEMBER("exclude", struct repo_settings, exclude)},
	{STRINGS_MEMBER("openapi", struct repo_settings, openapi)},
	{STRING_MEMBER("openapi-version", struct repo_settings, openapi_version)},
	{STRINGS_MEMBER("schema", struct repo_settings, schema)},
	{PAIRS_MEMBER("local-sources", struct repo_settings, local_sources)},
	{PAIRS_MEMBER("var", struct repo_settings, variables)},
	{STRING_MEMBER("load-restrictor", struct repo_settings, load_restrictor)},
	{LIST_MEMBER("ignore", struct repo_settings, ignore, ignore_table)},
};

static const struct mistaken_field mistaken_settings[] = {
	{"sources", "did you mean `local-sources`?"},
	{"variables", "did you mean `var`?"},
	{"kubernetes-version", "did you mean `openapi-version`?"},
	{"rules", "it belongs in an entry of `ignore`"},
	{"paths", "it belongs in an entry of `ignore`"},
	{"enable-helm", NO_PROGRAM},
	{"helm-command", NO_PROGRAM},
	{"enable-alpha-plugins", NO_PROGRAM},
	{"enable-exec", NO_PROGRAM},
	{0},
};

static const struct field_table settings_table = {
	STRUCT_TABLE(struct repo_settings, settings_members), .mistaken_fields = mistaken_settings};

/* Of the reader's warnings, most are about kustomize. These two mean that a setting is lost. */
static bool read_tree(struct diag *diag, const struct source *file, struct node **root)
{
	struct diag reading = diag_tentative(diag);

	if (!yaml_read_settings(diag->arena, &reading, file, root)) {
		diag_take(diag, &reading);
		return false;
	}
	for (const struct diagnostic *each = reading.first; each; each = each->next)
		if (str_is(str_from(each->rule), "duplicate-key") ||
		    str_is(str_from(each->rule), "ignored-document"))
			return error_at(diag, each->pos, "%.*s", STR_ARG(each->message));
	return true;
}

/* This comes first, since a later version may have keys that this release does not know. */
static bool check_version(struct diag *diag, const struct node *version)
{
	int64_t number;

	if (!version || (str_to_int(node_text(version), &number) && number == NEWEST_VERSION))
		return true;
	error_at(diag, node_pos(version), "this kustc reads only version %d of " SETTINGS_FILE,
		 NEWEST_VERSION);
	return error_hint(diag, "write `version: %d`, or install a later kustc", NEWEST_VERSION);
}

/* An entry of `ignore` may be only a name, which stands for `rules: [NAME]`. */
static struct node *entry_for_rule(struct arena *arena, struct node *rule)
{
	struct node key = node_scalar(STR("rules"), TAG_STR, node_pos(rule));
	struct node *entry = node_new(arena, NODE_MAP, node_pos(rule));
	struct node *rules = node_new(arena, NODE_LIST, node_pos(rule));

	node_add_item(arena, rules, rule);
	node_add_field(arena, entry, &key, rules);
	return entry;
}

static bool decode(struct repo_settings *settings, struct diag *diag, struct node *root)
{
	struct unmarshaler unmarshaler = {diag->arena, diag, RULES_YAML};
	const struct node *ignore = node_get(root, STR("ignore"));

	ITEM_EACH(entry, ignore)
		if (node_is_string(*entry))
			*entry = entry_for_rule(diag->arena, *entry);
	if (unmarshal(&unmarshaler, STR(SETTINGS_FILE), &settings_table, root, settings))
		return true;
	if (!diag->last->hint.len)
		diag_hint(diag, "exclude, openapi, schema and ignore are lists; local-sources and "
				"var are maps;\nopenapi-version and load-restrictor are strings; "
				"an entry of ignore has rules, paths and reason");
	return false;
}

static bool check_restrictor(struct diag *diag, const struct repo_settings *settings)
{
	struct located restrictor = settings->load_restrictor;

	if (!restrictor.text.len || repo_settings_lift_restriction(settings) ||
	    str_is(restrictor.text, "LoadRestrictionsRootOnly"))
		return true;
	error_at(diag, restrictor.pos, "there is no load restrictor `%.*s`",
		 STR_ARG(restrictor.text));
	return error_hint(diag, "write LoadRestrictionsNone or LoadRestrictionsRootOnly");
}

static bool clean_paths(struct diag *diag, struct located_list *paths)
{
	ARRAY_EACH(path, paths)
		if (!settings_path_clean(diag, path))
			return false;
	return true;
}

static bool check_ignore_entry(struct diag *diag, struct ignore_entry *entry)
{
	if (entry->rules.count)
		return clean_paths(diag, &entry->paths);
	error_at(diag, entry->pos, "this entry of ignore names no rule");
	return error_hint(diag, "add `rules: [RULE]`; to leave a folder out, use `exclude`");
}

/* Taking out the last path of an entry must not make it apply everywhere. */
static bool check_no_empty_paths(struct diag *diag, const struct node *ignore)
{
	ITEM_EACH(entry, ignore) {
		const struct field *paths = node_find(*entry, STR("paths"));
		bool has_path = !paths;

		ITEM_EACH(path, paths ? paths->value : NULL)
			has_path |= !node_is_null(*path);
		if (has_path)
			continue;
		error_at(diag, node_pos(&paths->key), "this entry of ignore has no path");
		return error_hint(diag, "to ignore its rules everywhere, leave out `paths`");
	}
	return true;
}

/* The reader has turned a key such as `N` or `ON` into one of these. */
static bool check_variable_names(struct diag *diag, const struct pairs *variables)
{
	ARRAY_EACH(variable, variables) {
		struct located name = variable->key;

		if (!str_is(name.text, "true") && !str_is(name.text, "false"))
			continue;
		error_at(diag, name.pos, "YAML reads the name of this variable as a boolean");
		return error_hint(diag, "quote it");
	}
	return true;
}

static bool check_values(struct diag *diag, struct repo_settings *settings)
{
	ARRAY_EACH(source, &settings->local_sources)
		if (!settings_path_clean(diag, &source->value))
			return false;
	ARRAY_EACH(entry, &settings->ignore)
		if (!check_ignore_entry(diag, entry))
			return false;
	return clean_paths(diag, &settings->exclude) && clean_paths(diag, &settings->openapi) &&
	       clean_paths(diag, &settings->schema) && check_restrictor(diag, settings) &&
	       check_variable_names(diag, &settings->variables);
}

bool repo_settings_parse(struct repo_settings *settings, struct diag *diag,
			 const struct source *file)
{
	struct node *root;

	settings->pos = (struct pos){file, 0};
	return read_tree(diag, file, &root) &&
	       check_version(diag, node_get(root, STR("version"))) &&
	       decode(settings, diag, root) &&
	       check_no_empty_paths(diag, node_get(root, STR("ignore"))) &&
	       check_values(diag, settings);
}

static bool has_entry(struct fs *fs, struct arena *arena, struct str folder, struct str name)
{
	struct fs_found found =
		fs_find(fs, arena, (struct fs_query){path_join(arena, folder, name), folder});

	return found.kind != FS_MISSING || found.crossed_link;
}

struct str repo_settings_find_top(struct fs *disk, struct arena *arena, struct str folder)
{
	struct str top = git_find_top(disk, arena, folder);

	if (top.len)
		return top;
	for (; !has_entry(disk, arena, folder, STR(SETTINGS_FILE));
	     folder = path_dir(arena, folder))
		if (str_is(folder, "/"))
			return STR("");
	return folder;
}

bool repo_settings_read(struct repo_settings *settings, struct diag *diag, struct fs *fs,
			struct str top)
{
	struct arena *arena = diag->arena;

	*settings = (struct repo_settings){.top = top};
	if (has_entry(fs, arena, top, STR(SETTINGS_FILE))) {
		struct load_context context = {arena, diag, &settings->log};
		const struct source *file =
			settings_path_read(&context, fs, top, STR(SETTINGS_FILE));

		return file && repo_settings_parse(settings, diag, file);
	}
	ARRAY_PUSH(arena, &settings->log.probed, path_join(arena, top, STR(SETTINGS_FILE)));
	if (!has_entry(fs, arena, top, STR(MISNAMED_FILE)))
		return true;
	error_at(diag, NO_POS, "`%s` is not read",
		 settings_path_show(arena, fs, path_join(arena, top, STR(MISNAMED_FILE))).ptr);
	return error_hint(diag, "rename it to " SETTINGS_FILE);
}
