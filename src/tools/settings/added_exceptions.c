#include "tools/settings/added_exceptions.h"

#include "base/core/map.h"
#include "base/core/path.h"
#include "io/fs/glob.h"
#include "io/net/url.h"
#include "tools/repo/roots.h"
#include "tools/settings/ignore_comments.h"
#include "tools/settings/repo_settings.h"
#include "tools/settings/settings_paths.h"
#include "yaml/read/encoding.h"

struct exceptions {
	struct arena *arena;
	struct located_list list;
	struct pos settings_pos; /* for a setting that is gone */
};

PRINTF_LIKE(3) static void add(struct exceptions *added, struct pos pos, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	ARRAY_PUSH(added->arena, &added->list,
		   (struct located){str_vformat(added->arena, format, args), pos});
	va_end(args);
}

/* Whether `globs` certainly match all that `wanted` does. */
static bool globs_cover(const struct located_list *globs, struct str wanted)
{
	return located_list_has(globs, wanted) ||
	       (!glob_has_wildcard(wanted) && globs_match(globs, wanted));
}

/* A `path` of "" stands for everywhere. */
static bool ignores(const struct repo_settings *settings, struct str rule, struct str path)
{
	ARRAY_EACH(entry, &settings->ignore)
		if (located_list_has(&entry->rules, rule) &&
		    (!entry->paths.count || (path.len && globs_cover(&entry->paths, path))))
			return true;
	return false;
}

static void compare_ignore(struct exceptions *added, const struct repo_settings *before,
			   const struct ignore_entry *entry)
{
	ARRAY_EACH(rule, &entry->rules) {
		if (!entry->paths.count && !ignores(before, rule->text, STR("")))
			add(added, rule->pos, "ignores `%.*s` everywhere", STR_ARG(rule->text));
		ARRAY_EACH(path, &entry->paths)
			if (!ignores(before, rule->text, path->text))
				add(added, path->pos, "ignores `%.*s` in `%s`", STR_ARG(rule->text),
				    path->text.ptr);
	}
}

static void compare_schemas(struct exceptions *added, const struct located_list *before,
			    const struct located_list *after, const struct located_list *changed)
{
	ARRAY_EACH(path, after) {
		if (!located_list_has(before, path->text))
			add(added, path->pos, "adds the schemas of `%s`", path->text.ptr);
		else if (located_list_has(changed, path->text))
			add(added, path->pos, "changes the schemas of `%s`", path->text.ptr);
	}
	ARRAY_EACH(path, before)
		if (!located_list_has(after, path->text))
			add(added, added->settings_pos, "drops the schemas of `%s`",
			    path->text.ptr);
}

static void compare_pairs(struct exceptions *added, const struct pairs *before,
			  const struct pairs *after, const char *noun)
{
	ARRAY_EACH(pair, after) {
		const struct pair *old = pairs_find(before, pair->key.text);

		if (!old || !str_eq(old->value.text, pair->value.text))
			add(added, pair->key.pos, "%s the %s `%.*s`", old ? "changes" : "adds",
			    noun, STR_ARG(url_redacted(added->arena, pair->key.text)));
	}
	ARRAY_EACH(pair, before)
		if (!pairs_find(after, pair->key.text))
			add(added, added->settings_pos, "drops the %s `%.*s`", noun,
			    STR_ARG(url_redacted(added->arena, pair->key.text)));
}

/* Appends each of `paths` that is one of the `changed` files, or a folder above one. */
static void find_changed(struct arena *arena, struct str top, const struct located_list *paths,
			 const struct str_list *changed, struct located_list *found)
{
	ARRAY_EACH(path, paths) {
		struct str absolute = path_join(arena, top, path->text);
		bool has_changed = false;

		ARRAY_EACH(file, changed)
			has_changed |= path_is_within(*file, absolute);
		if (has_changed)
			ARRAY_PUSH(arena, found, *path);
	}
}

static void compare_settings(struct exceptions *added, const struct repo_settings *before,
			     const struct repo_settings *after, const struct str_list *changed)
{
	struct located version = after->openapi_version;
	struct located_list changed_schemas = {0};

	ARRAY_EACH(entry, &after->ignore)
		compare_ignore(added, before, entry);
	ARRAY_EACH(glob, &after->exclude)
		if (!globs_cover(&before->exclude, glob->text))
			add(added, glob->pos, "excludes `%s`", glob->text.ptr);
	if (repo_settings_lift_restriction(after) && !repo_settings_lift_restriction(before))
		add(added, after->load_restrictor.pos, "lifts the load restriction");
	if (!str_eq(version.text, before->openapi_version.text))
		add(added, version.text.len ? version.pos : after->pos,
		    "changes the Kubernetes version to `%.*s`",
		    STR_ARG(str_or(version.text, STR("the default"))));
	find_changed(added->arena, after->top, &after->openapi, changed, &changed_schemas);
	find_changed(added->arena, after->top, &after->schema, changed, &changed_schemas);
	compare_schemas(added, &before->openapi, &after->openapi, &changed_schemas);
	compare_schemas(added, &before->schema, &after->schema, &changed_schemas);
	compare_pairs(added, &before->local_sources, &after->local_sources, "source");
	compare_pairs(added, &before->variables, &after->variables, "variable");
}

/* Settings that cannot be read allowed nothing. */
static struct repo_settings settings_in(struct arena *arena, struct fs *fs, struct str top)
{
	struct repo_settings settings;

	if (!repo_settings_read(&settings, &(struct diag){.arena = arena}, fs, top))
		settings = (struct repo_settings){.top = top};
	return settings;
}

/* One rule of one comment. */
struct silenced_line {
	struct str rule, line;
	struct pos pos;
	bool is_paired; /* with one on the other side */
	struct silenced_line *next; /* of those that have the same key */
};

struct silenced_lines {
	ARRAY_MEMBERS(struct silenced_line);
};

/* Only the files that have such a comment are kept. */
static void read_comments(struct arena *arena, struct fs *fs, struct str path,
			  struct silenced_lines *lines)
{
	struct arena own = {0};
	struct ignore_comments comments = {0};
	const struct source *file = NULL;
	struct str text;

	if (fs_read(fs, &own, path, &text) == 0)
		file = source_decoded(&own, &(struct diag){.arena = &own},
				      source_new(&own, settings_path_show(&own, fs, path), text));
	if (file)
		comments = ignore_comments_find(&own, file);
	ARRAY_EACH(comment, &comments)
		ARRAY_EACH(rule, &comment->rules)
			ARRAY_PUSH(arena, lines,
				   (struct silenced_line){rule->text, comment->line, comment->pos});
	if (comments.count)
		arena_adopt(arena, &own);
	arena_release(&own);
}

/* What a comment has in common with its earlier self, from the surest to the least sure. */
enum likeness { SAME_FILE_AND_LINE, SAME_LINE, SAME_FILE_AND_KEY, LIKENESS_COUNT };

static struct str key_of(struct arena *arena, const struct silenced_line *silenced,
			 enum likeness likeness)
{
	struct str line = silenced->line, value;

	if (likeness == SAME_FILE_AND_KEY)
		str_cut(line, ':', &line, &value);
	return str_format(arena, "%.*s %llx %s", STR_ARG(silenced->rule),
			  (unsigned long long)str_hash(line, 0),
			  likeness == SAME_LINE ? "" : silenced->pos.source->path.ptr);
}

static void pair_up(struct arena *arena, struct silenced_lines *before,
		    struct silenced_lines *after, enum likeness likeness)
{
	struct map unpaired = {0};

	ARRAY_EACH(old, before) {
		if (old->is_paired)
			continue;

		void **slot = map_slot(arena, &unpaired, key_of(arena, old, likeness));

		old->next = *slot;
		*slot = old;
	}
	ARRAY_EACH(each, after) {
		void **slot = map_slot(arena, &unpaired, key_of(arena, each, likeness));
		struct silenced_line *old = *slot;

		if (old && !each->is_paired) {
			old->is_paired = each->is_paired = true;
			*slot = old->next;
		}
	}
}

struct located_list exceptions_added(struct arena *arena, struct fs *earlier, struct fs *later,
				     struct str top, const struct str_list *changed)
{
	struct repo_settings old_settings = settings_in(arena, earlier, top);
	struct repo_settings settings = settings_in(arena, later, top);
	struct exceptions added = {arena, .settings_pos = settings.pos};
	struct silenced_lines before = {0}, after = {0};

	compare_settings(&added, &old_settings, &settings, changed);
	ARRAY_EACH(path, changed)
		read_comments(arena, later, *path, &after);
	for (size_t i = 0; after.count && i < changed->count; i++)
		read_comments(arena, earlier, changed->items[i], &before);
	for (enum likeness likeness = 0; likeness < LIKENESS_COUNT; likeness++)
		pair_up(arena, &before, &after, likeness);
	ARRAY_EACH(each, &after)
		if (!each->is_paired)
			add(&added, each->pos, "ignores `%.*s`", STR_ARG(each->rule));
	return added.list;
}
