#include "tools/check/silencer.h"

#include "base/core/path.h"
#include "kube/secret/ranges.h"
#include "tools/check/rules.h"
#include "tools/repo/roots.h"
#include "tools/settings/ignore_comments.h"

struct commented_text {
	struct ignore_comments comments;
	struct map ranges; /* by rule: the `struct text_ranges` in which it is silenced */
	bool has_reported_notes, has_reported_findings;
};

static void add_range(struct arena *arena, struct commented_text *text, struct str rule,
		      const struct ignore_comment *comment)
{
	void **slot = map_slot(arena, &text->ranges, rule);

	if (!*slot)
		*slot = arena_copy(arena, &(struct text_ranges){arena}, sizeof(struct text_ranges));

	struct text_ranges *ranges = *slot;
	struct text_range *last = ranges->count ? &ranges->items[ranges->count - 1] : NULL;

	/* The comments come in order, so this keeps the ranges sorted and apart. */
	if (!last || comment->start > last->end)
		ranges_add(ranges, comment->start, comment->end);
	else if (comment->end > last->end)
		last->end = comment->end;
}

static struct commented_text *comments_of(struct silencer *silencer, const struct source *file)
{
	struct arena *arena = &silencer->line_index.arena;
	struct commented_text *text = map_get_by_address(&silencer->by_text, file->text.ptr);

	if (text)
		return text;
	text = ARENA_NEW(arena, struct commented_text);
	text->comments = ignore_comments_find(arena, file);
	ARRAY_EACH(comment, &text->comments)
		ARRAY_EACH(rule, &comment->rules)
			/* In an env file, what follows a value is part of it. */
			if (comment->is_above || !str_is(rule->text, "env-value"))
				add_range(arena, text, rule->text, comment);
	map_put_by_address(arena, &silencer->by_text, file->text.ptr, text);
	return text;
}

static void add_name(struct arena *arena, struct str top, struct str path, struct str_list *names)
{
	if (path_is_within(path, top) && path_relative(arena, top, path, &path))
		ARRAY_PUSH(arena, names, str_copy(arena, path));
}

/* The paths from the top, as shown and with links resolved. A remote's file has none. */
static const struct str_list *names_of(struct silencer *silencer, const struct source *file)
{
	struct arena *arena = &silencer->line_index.arena;
	void **slot = map_slot(arena, &silencer->by_path, file->path);

	if (*slot)
		return *slot;

	struct fs_query query = {fs_absolute(silencer->fs, arena, file->path)};
	struct fs_found found = fs_find(silencer->fs, arena, query);
	struct str_list *names = ARENA_NEW(arena, struct str_list);

	if (found.kind == FS_FILE)
		add_name(arena, silencer->settings->top, found.path, names);
	if (found.kind == FS_FILE && found.crossed_link)
		add_name(arena, silencer->settings->top, query.path, names);
	return *slot = names;
}

static bool entry_covers(struct silencer *silencer, const struct ignore_entry *entry,
			 struct str rule, const struct source *file)
{
	if (!located_list_has(&entry->rules, rule))
		return false;
	if (!entry->paths.count || !file)
		return !entry->paths.count;

	const struct str_list *names = names_of(silencer, file);

	ARRAY_EACH(name, names)
		if (globs_match(&entry->paths, *name))
			return true;
	return false;
}

static bool settings_cover(struct silencer *silencer, struct str rule, const struct source *file)
{
	if (!silencer->settings)
		return false;
	ARRAY_EACH(entry, &silencer->settings->ignore)
		if (entry_covers(silencer, entry, rule, file))
			return true;
	return false;
}

static void check_comment(struct diag *diag, const struct ignore_comment *comment)
{
	if (!comment->rules.count) {
		error_at(diag, comment->pos, "this comment names no rule");
		diag_hint(diag, "write `# kustc: ignore RULE`");
	}
	ARRAY_EACH(rule, &comment->rules)
		rule_expect_ignorable_at(diag, *rule);
}

/* A mistake weighs as much as the finding that it may have been meant to silence. */
static void report_mistakes(struct commented_text *text, const struct diagnostic *finding,
			    struct diag *mistakes)
{
	bool is_note = finding->severity == SEVERITY_NOTE;
	bool *has_reported = is_note ? &text->has_reported_notes : &text->has_reported_findings;
	struct diag found = {.arena = mistakes->arena};

	if (*has_reported)
		return;
	*has_reported = true;
	ARRAY_EACH(comment, &text->comments)
		check_comment(&found, comment);
	for (struct diagnostic *each = found.first; each; each = each->next) {
		each->severity = is_note ? SEVERITY_NOTE : SEVERITY_FINDING;
		each->rule = "unknown-rule";

		/* The resources, which would tell whether the line holds a secret, are gone. */
		each->pos.source = source_concealed(found.arena, each->pos.source);
	}
	diag_take(mistakes, &found);
}

bool silencer_covers(struct silencer *silencer, const struct diagnostic *finding,
		     struct diag *mistakes)
{
	if (finding->severity == SEVERITY_ERROR)
		return false;

	struct str rule = str_from(finding->rule);
	struct location at = line_index_find(&silencer->line_index, finding->pos);
	struct commented_text *text = at.file ? comments_of(silencer, at.file) : NULL;
	const struct text_ranges *ranges = text ? map_get(&text->ranges, rule) : NULL;
	bool covers =
		(ranges && ranges_overlap(ranges, (struct text_range){at.offset, at.offset + 1})) ||
		settings_cover(silencer, rule, at.file);

	silencer->count += covers;
	if (text && !covers)
		report_mistakes(text, finding, mistakes);
	return covers;
}

void silencer_release(struct silencer *silencer)
{
	line_index_release(&silencer->line_index);
}
