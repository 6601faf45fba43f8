/* SARIF 2.1.0, with every property that GitHub's code scanning requires. */
#include <inttypes.h>

#include "base/core/ascii.h"
#include "base/core/escape.h"
#include "base/core/path.h"
#include "base/core/utf8.h"
#include "tools/check/anchors.h"
#include "tools/check/finding_parts.h"
#include "tools/check/line_hashes.h"
#include "tools/check/report.h"
#include "tools/check/rules.h"

#define SARIF_SCHEMA "https://json.schemastore.org/sarif-2.1.0.json"

/* GitHub refuses a run that has more. */
enum { MOST_RESULTS = 25000 };

struct sarif_run {
	struct anchors anchors;
	struct json rules, results;
	struct map listed_rules;
	struct map line_hashes; /* by the path of an anchor */
	struct map uses; /* see count_use */
};

/* In a message, {0} is a placeholder and [text](target) a link. Other brackets need no escape. */
static void add_message(struct json parent, struct str text)
{
	bool may_link = str_contains(text, STR("]("));
	struct buf out = {0};

	for (size_t i = 0; i < text.len; i++) {
		char c = text.ptr[i];

		if (c == '{' || c == '}')
			buf_add_char(&out, c);
		else if (may_link && str_has_char(STR("[]\\"), c))
			buf_add_char(&out, '\\');
		buf_add_char(&out, c);
	}
	json_add_text(json_add_map(parent, "message"), "text", buf_finish(&out, parent.arena));
}

static bool is_plain_in_uri(char c)
{
	return ascii_is_alphanumeric(c) || str_has_char(STR("-._~/"), c);
}

static struct str uri_of(struct arena *arena, struct str path)
{
	struct buf uri = {0};

	if (path_is_absolute(path))
		buf_add(&uri, STR("file://"));
	buf_add_percent_encoded(&uri, path, is_plain_in_uri);
	return buf_finish(&uri, arena);
}

/* A finding has no end of its own, so its region takes the rest of the line. */
static size_t end_column(struct location location)
{
	struct str line = location.line_text;
	size_t before = (size_t)(location.file->text.ptr + location.offset - line.ptr);

	return location.column + utf8_count(str_skip(line, before));
}

/* GitHub refuses the whole log if one result has no location, so the top stands for nowhere. */
static void add_location(struct json entry, struct anchor anchor)
{
	struct json physical = json_add_map(entry, "physicalLocation");
	struct json region = json_add_map(physical, "region");
	struct location location =
		anchor.location.file ? anchor.location : (struct location){.line = 1, .column = 1};

	json_add_text(json_add_map(physical, "artifactLocation"), "uri",
		      uri_of(entry.arena, str_or(anchor.path, STR("."))));
	json_add_count(region, "startLine", location.line);
	json_add_count(region, "startColumn", location.column);
	json_add_count(region, "endLine", location.line);
	json_add_count(region, "endColumn", location.file ? end_column(location) : 1);
}

static struct str line_hash_at(struct sarif_run *run, struct anchor anchor)
{
	struct arena *arena = &run->anchors.arena;
	struct line_hashes *hashes = map_get(&run->line_hashes, anchor.path);

	if (!hashes) {
		hashes = ARENA_NEW(arena, struct line_hashes);
		*hashes = line_hashes_of(arena, anchor.location.file->text);
		map_put(arena, &run->line_hashes, anchor.path, hashes);
	}

	/* Two sources of one path can differ, as when Argo CD's edits rewrite a kustomization. */
	if (anchor.location.line > hashes->count)
		return STR("");

	struct line_hash hash = hashes->items[anchor.location.line - 1];

	return str_format(arena, "%" PRIx64 ":%zu", hash.value, hash.occurrence);
}

/* Returns how many results of this rule and file have used `hash`, this one included. */
static size_t count_use(struct sarif_run *run, struct str rule, struct str path, struct str hash)
{
	struct arena *arena = &run->anchors.arena;
	void **uses = map_slot(
		arena, &run->uses,
		str_format(arena, "%.*s %.*s %.*s", STR_ARG(rule), STR_ARG(hash), STR_ARG(path)));

	if (!*uses)
		*uses = ARENA_NEW(arena, size_t);
	return ++*(size_t *)*uses;
}

/*
 * A fingerprint must tell a result from the others of its rule and file, so a further finding on a
 * line is known by its words. So is one in standard input, whose text may be secret.
 */
static struct str fingerprint_of(struct sarif_run *run, const struct diagnostic *finding,
				 struct anchor anchor)
{
	struct arena *arena = &run->anchors.arena;
	struct str rule = finding_rule(finding);
	struct str hash = anchor.is_on_disk ? line_hash_at(run, anchor) : STR("");

	if (hash.len && count_use(run, rule, anchor.path, hash) == 1)
		return hash;
	hash = str_format(arena, "%" PRIx64,
			  str_hash(finding->message, str_hash(finding->related_message, 0)));
	return str_format(arena, "%.*s:%zu", STR_ARG(hash),
			  count_use(run, rule, anchor.path, hash));
}

static struct str help_for(struct arena *arena, struct str rule)
{
	if (str_is(rule, BUILD_ERROR_RULE))
		return STR("Run `kustc build` on the root to see the error and what led to it.");
	return str_format(arena,
			  "Run `kustc check --strict` on the root to see the finding with its "
			  "source. If it is meant, pass `--ignore %.*s`.",
			  STR_ARG(rule));
}

static void add_rule(struct json rules, struct str name)
{
	struct json rule = json_add_map(rules, NULL);
	struct str summary = str_or(str_from(rule_summary(name)), name);

	json_add_text(rule, "id", name);
	json_add_text(json_add_map(rule, "shortDescription"), "text", summary);
	json_add_text(json_add_map(rule, "fullDescription"), "text",
		      str_concat(rules.arena, summary, STR(".")));
	json_add_text(json_add_map(rule, "help"), "text", help_for(rules.arena, name));
}

/* A place that GitHub cannot show is put into words. */
static struct str text_of(struct anchors *anchors, const struct diagnostic *finding,
			  struct anchor anchor, struct anchor related)
{
	struct anchor own = anchor_at(anchors, finding->pos);
	struct buf text = {0};

	buf_add(&text, finding_text(&anchors->arena, finding));
	if (finding->related_message.len && !related.is_on_disk) {
		buf_add(&text, STR("\nnote: "));
		buf_add_escaped(&text, finding->related_message);
	}
	if (own.location.file && !anchor.is_own_place) {
		buf_add(&text, STR("\nat "));
		anchor_describe(&text, own);
	}
	return buf_finish(&text, &anchors->arena);
}

static void add_result(struct sarif_run *run, const struct diagnostic *finding)
{
	struct json result = json_add_map(run->results, NULL);
	struct anchor anchor = anchor_of(&run->anchors, finding);
	struct anchor related = anchor_at(&run->anchors, finding->related);

	if (map_add_key(result.arena, &run->listed_rules, finding_rule(finding)))
		add_rule(run->rules, finding_rule(finding));
	json_add_text(result, "ruleId", finding_rule(finding));
	json_add_text(result, "level", finding_level(finding));
	add_message(result, text_of(&run->anchors, finding, anchor, related));
	add_location(json_add_map(json_add_list(result, "locations"), NULL), anchor);
	json_add_text(json_add_map(result, "partialFingerprints"), "primaryLocationLineHash",
		      fingerprint_of(run, finding, anchor));
	if (related.is_on_disk || (related.location.file && !anchor.is_on_disk)) {
		struct json note = json_add_map(json_add_list(result, "relatedLocations"), NULL);

		add_message(note, str_escaped(result.arena, finding->related_message));
		add_location(note, related);
	}
}

/* Returns how many findings did not fit. Notes are the first to be left out. */
static size_t add_results(struct sarif_run *run, const struct diag *findings)
{
	size_t all = 0, others = 0;

	for (const struct diagnostic *each = findings->first; each; each = each->next) {
		all++;
		others += each->severity != SEVERITY_NOTE;
	}

	size_t room_for_others = others < MOST_RESULTS ? others : MOST_RESULTS;
	size_t room_for_notes = MOST_RESULTS - room_for_others;

	for (const struct diagnostic *each = findings->first; each; each = each->next) {
		size_t *room = each->severity == SEVERITY_NOTE ? &room_for_notes : &room_for_others;

		if (*room) {
			--*room;
			add_result(run, each);
		}
	}
	return all > MOST_RESULTS ? all - MOST_RESULTS : 0;
}

static void say_left_out(struct json run, size_t count)
{
	struct json invocation = json_add_map(json_add_list(run, "invocations"), NULL);
	struct json notifications = json_add_list(invocation, "toolExecutionNotifications");

	json_add_bool(invocation, "executionSuccessful", true);
	add_message(json_add_map(notifications, NULL),
		    str_format(run.arena, "GitHub takes %d results, which leaves out %zu",
			       MOST_RESULTS, count));
}

void findings_sarif(struct buf *out, const struct diag *findings, struct str tool_version)
{
	struct sarif_run run = {0};

	anchors_open(&run.anchors);

	struct json log = json_new(&run.anchors.arena);
	struct json entry = json_add_map(json_add_list(log, "runs"), NULL);
	struct json driver = json_add_map(json_add_map(entry, "tool"), "driver");

	json_add_text(log, "$schema", STR(SARIF_SCHEMA));
	json_add_text(log, "version", STR("2.1.0"));
	json_add_text(entry, "columnKind", STR("unicodeCodePoints"));
	json_add_text(driver, "name", STR("kustc"));
	json_add_text(driver, "version", tool_version);
	run.rules = json_add_list(driver, "rules");
	run.results = json_add_list(entry, "results");

	size_t left_out = add_results(&run, findings);

	if (left_out)
		say_left_out(entry, left_out);
	json_write(out, log);
	anchors_close(&run.anchors);
}
