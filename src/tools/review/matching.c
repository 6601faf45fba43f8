#include "tools/review/matching.h"

#include "base/core/memory.h"
#include "base/diag/line_index.h"
#include "kube/secret/messages.h"

struct finding {
	const struct diagnostic *diagnostic;
	struct finding *next_alike;
	bool is_matched;
};

struct findings {
	ARRAY_MEMBERS(struct finding);
};

struct matcher {
	struct arena *arena;
	const struct review_request *request;
	struct line_index line_index;
	struct diag entry_matches; /* they void lints; see SEVERITY_MATCH */
};

static struct findings list_findings(struct matcher *matcher, const struct diag *diag)
{
	struct findings findings = {0};

	for (const struct diagnostic *each = diag->first; each; each = each->next) {
		if (each->severity == SEVERITY_MATCH)
			diag_add_copy(&matcher->entry_matches, each);
		else if (each->subject && each->severity != SEVERITY_DEPRECATION)
			ARRAY_PUSH(matcher->arena, &findings, (struct finding){each});
	}
	return findings;
}

static struct str place_of(struct matcher *matcher, const struct diagnostic *finding,
			   struct str detail)
{
	struct location location = line_index_find(&matcher->line_index, finding->pos);

	return str_format(matcher->arena, "%.*s:%u %.*s",
			  STR_ARG(location.file ? location.file->path : STR("")), location.offset,
			  STR_ARG(detail));
}

/* These can report several things about one field, which only their messages tell apart. */
static bool needs_message(const char *rule)
{
	return str_is(str_from(rule), "missing-field") || str_is(str_from(rule), "cel-rule");
}

/* The loose key survives a new name of the resource, or else a new wording of the message. */
static struct str key_of(struct matcher *matcher, const struct diagnostic *finding, bool is_loose)
{
	const struct diag_subject *subject = finding->subject;
	struct str parts[] = {
		subject->root,
		str_from(finding->rule),
		finding->severity == SEVERITY_NOTE ? STR("note") : STR(""),
		is_loose ? subject->origin : subject->resource,
		subject->field,
		needs_message(finding->rule) ? finding->message : STR(""),
	};

	if (!subject->resource.len && is_loose && finding->pos.source)
		parts[4] = str_trim(line_index_find(&matcher->line_index, finding->pos).line_text);
	else if (!subject->resource.len)
		parts[4] = finding->message;
	return str_join(matcher->arena, &(struct str_list){parts, COUNT_OF(parts)}, STR("\0"));
}

/* Each earlier finding excuses one later finding, so a second of the same kind is new. */
static void match(struct matcher *matcher, struct findings *earlier, struct findings *later,
		  bool is_loose)
{
	struct map unmatched = {0};

	ARRAY_EACH(each, earlier) {
		if (each->is_matched)
			continue;

		void **first = map_slot(matcher->arena, &unmatched,
					key_of(matcher, each->diagnostic, is_loose));

		each->next_alike = *first;
		*first = each;
	}
	ARRAY_EACH(each, later) {
		if (each->is_matched || each->diagnostic->severity == SEVERITY_ERROR)
			continue;

		void **first = map_slot(matcher->arena, &unmatched,
					key_of(matcher, each->diagnostic, is_loose));
		struct finding *found = *first;

		if (found) {
			found->is_matched = each->is_matched = true;
			*first = found->next_alike;
		}
	}
}

/* Whether the finding is in a file that a repaired root reads, and that has not changed. */
static bool was_hidden_by_error(struct matcher *matcher, const struct scope *scope,
				const struct diagnostic *finding)
{
	const struct comparison *comparison = matcher->request->comparison;
	const struct source *file = line_index_find(&matcher->line_index, finding->pos).file;
	struct fs *disk = comparison->after.tree.fs;

	if (!scope->has_repaired || !file)
		return false;

	struct fs_query query = {fs_absolute(disk, matcher->arena, file->path)};

	return git_revision_matches_disk(comparison->revision, query.path) &&
	       (!scope->is_cluster ||
		map_get(&scope->repaired_files, fs_find(disk, matcher->arena, query).path));
}

/* The set of places and messages of the old findings that are about a line, and no resource. */
static struct map find_old_lines(struct matcher *matcher, const struct diag *later,
				 const struct findings *findings)
{
	struct map lines = {0};

	for (struct diagnostic *each = later->first; each; each = each->next)
		if (!each->subject && each->severity != SEVERITY_MATCH)
			map_put(matcher->arena, &lines, place_of(matcher, each, each->message),
				each);
	ARRAY_EACH(each, findings)
		if (each->is_matched && !each->diagnostic->subject->resource.len)
			map_put(matcher->arena, &lines,
				place_of(matcher, each->diagnostic, each->diagnostic->message),
				each);
	return lines;
}

/*
 * Where the earlier side has no root to compare with, a finding may be old all the same: a repaired
 * root had those of its unchanged files, and a new one is not to blame for a line that others
 * share.
 */
static void excuse_inherited(struct matcher *matcher, const struct scopes *scopes,
			     const struct diag *later, struct findings *findings)
{
	struct map old_lines = find_old_lines(matcher, later, findings), by_name = {0};

	ARRAY_EACH(scope, scopes)
		if (scope->has_repaired || scope->has_added)
			map_put(matcher->arena, &by_name, scope->name, scope);
	ARRAY_EACH(each, findings) {
		const struct diagnostic *finding = each->diagnostic;
		const struct scope *scope = map_get(&by_name, finding->subject->root);

		if (scope && !each->is_matched && finding->severity != SEVERITY_ERROR)
			each->is_matched =
				was_hidden_by_error(matcher, scope, finding) ||
				map_get(&old_lines, place_of(matcher, finding, finding->message));
	}
}

static struct diag select_findings(struct matcher *matcher, const struct findings *findings,
				   bool is_matched, struct fs *fs)
{
	struct diag selected = {.arena = matcher->arena};

	ARRAY_EACH(each, findings)
		if (each->is_matched == is_matched)
			diag_add_copy(&selected, each->diagnostic);
	if (selected.first) {
		diag_repeat(&selected, &matcher->entry_matches, NULL);
		matcher->request->filter(matcher->request->filter_context, fs, &selected);
	}
	return selected;
}

static size_t count_findings(struct diag diag)
{
	size_t count = 0;

	for (const struct diagnostic *each = diag.first; each; each = each->next)
		count += each->severity != SEVERITY_NOTE;
	return count;
}

/* A removed object is reported as such, and again as a name that this build lacks. */
static struct diag without_repeats(struct matcher *matcher, const struct diag *added)
{
	struct diag kept = {.arena = matcher->arena};
	struct map of_findings = {0}, seen = {0};

	for (struct diagnostic *each = added->first; each; each = each->next)
		if (each->severity != SEVERITY_NOTE)
			map_put(matcher->arena, &of_findings, place_of(matcher, each, STR("")),
				each);
	for (const struct diagnostic *each = added->first; each; each = each->next)
		if (str_is(str_from(each->rule), "missing-dependency"))
			map_add_key(matcher->arena, &seen, place_of(matcher, each, STR("")));
	for (const struct diagnostic *each = added->first; each; each = each->next) {
		struct str place = place_of(matcher, each, STR("")), rule = str_from(each->rule);

		if (each->severity == SEVERITY_NOTE
			    ? !map_get(&of_findings, place)
			    : !str_is(rule, "dangling-reference") ||
				      map_add_key(matcher->arena, &seen, place))
			diag_add_copy(&kept, each);
	}
	return kept;
}

/* From each place and message to the roots that report it. */
static struct map list_roots(struct matcher *matcher, const struct findings *later)
{
	struct map roots = {0};

	ARRAY_EACH(each, later) {
		const struct diagnostic *finding = each->diagnostic;

		if (each->is_matched)
			continue;

		struct str_list **list = (struct str_list **)map_slot(
			matcher->arena, &roots, place_of(matcher, finding, finding->message));

		if (!*list)
			*list = ARENA_NEW(matcher->arena, struct str_list);
		if (!(*list)->count ||
		    !str_eq((*list)->items[(*list)->count - 1], finding->subject->root))
			ARRAY_PUSH(matcher->arena, *list, finding->subject->root);
	}
	return roots;
}

void findings_match(struct review *review, const struct review_request *request,
		    const struct scopes *scopes, const struct diag *earlier,
		    const struct diag *later)
{
	struct matcher matcher = {later->arena, request, .entry_matches.arena = later->arena};
	struct fs *disk = request->comparison->after.tree.fs;
	struct findings after = list_findings(&matcher, later);
	struct diag later_matches = matcher.entry_matches;

	matcher.entry_matches = diag_tentative(&later_matches);

	struct findings before = list_findings(&matcher, earlier);

	match(&matcher, &before, &after, false);
	match(&matcher, &before, &after, true);
	excuse_inherited(&matcher, scopes, later, &after);
	diag_repeat(&matcher.entry_matches, &later_matches, NULL);
	review->mended_findings = count_findings(select_findings(
		&matcher, &before, false, git_revision_fs(request->comparison->revision)));
	matcher.entry_matches = later_matches;
	review->old_findings = count_findings(select_findings(&matcher, &after, true, disk));

	struct diag all_added = select_findings(&matcher, &after, false, disk);
	struct diag added = without_repeats(&matcher, &all_added);
	struct map roots = list_roots(&matcher, &after);

	review->added = secret_redact(matcher.arena, &added);
	for (const struct diagnostic *each = added.first, *shown = review->added.first;
	     each && shown; each = each->next, shown = shown->next)
		map_put_by_address(matcher.arena, &review->roots_of_added, shown,
				   map_get(&roots, place_of(&matcher, each, each->message)));
	line_index_release(&matcher.line_index);
}
