#include "kube/resource/match.h"

#include "base/core/memory.h"
#include "base/text/regexp.h"
#include "kube/resource/build_state.h"
#include "kube/resource/label_selector.h"
#include "kube/resource/metadata.h"
#include "kube/resource/set_search.h"

static bool compile(struct step *step, struct located pattern, struct regexp **regexp)
{
	if (!pattern.text.len)
		return true;
	*regexp = regexp_compile(step->arena, step->diag, pattern, REGEXP_WHOLE);
	return *regexp != NULL;
}

bool matcher_compile(struct step *step, const struct selector *selector, struct matcher *matcher)
{
	*matcher = (struct matcher){.selector = selector, .step = step};
	return compile(step, selector->group, &matcher->group) &&
	       compile(step, selector->version, &matcher->version) &&
	       compile(step, selector->kind, &matcher->kind) &&
	       compile(step, selector->name, &matcher->name) &&
	       compile(step, selector->namespace, &matcher->namespace);
}

static bool accepts(struct matcher *matcher, struct regexp *pattern, struct str text)
{
	bool matched = !pattern;

	if (pattern && !matcher->failed)
		matcher->failed = !regexp_match(pattern, matcher->step->diag, text, &matched);
	return matched;
}

static bool accepts_type(struct matcher *matcher, const struct gvk *gvk)
{
	return accepts(matcher, matcher->kind, gvk->kind) &&
	       accepts(matcher, matcher->group, gvk->group) &&
	       accepts(matcher, matcher->version, gvk->version);
}

static bool accepts_id(struct matcher *matcher, const struct resource_id *id)
{
	return accepts_type(matcher, &id->gvk) && accepts(matcher, matcher->name, id->name) &&
	       accepts(matcher, matcher->namespace, id->namespace);
}

bool matcher_accepts_any_id(struct matcher *matcher, const struct resource *resource)
{
	for (const struct history *entry = resource->state.history; entry; entry = entry->older) {
		struct resource_id past = resource_past_id(resource, entry);

		if (accepts_id(matcher, &past))
			return true;
	}
	return accepts_id(matcher, &resource->id);
}

static bool accepts_map(struct matcher *matcher, struct located text,
			struct label_selector **parsed, const struct node *map)
{
	if (!text.text.len)
		return true;
	if (!*parsed && !matcher->failed) {
		*parsed = label_selector_parse(matcher->step->arena, matcher->step->diag, text);
		matcher->failed = !*parsed;
	}
	return *parsed && label_selector_matches(*parsed, map);
}

/* Returns the annotations, including the internal ones if the selector mentions those. */
static const struct node *visible_annotations(struct matcher *matcher,
					      const struct resource *resource)
{
	const struct node *root = build_state_view(
		matcher->step, resource,
		build_state_is_mentioned(matcher->selector->annotation_selector.text));

	matcher->failed |= !root;
	return metadata_get(root, ANNOTATIONS);
}

bool matcher_accepts_metadata(struct matcher *matcher, const struct resource *resource)
{
	const struct selector *selector = matcher->selector;

	if (!selector->label_selector.text.len && !selector->annotation_selector.text.len)
		return true;
	return accepts_map(matcher, selector->label_selector, &matcher->labels,
			   metadata_get(resource->root, LABELS)) &&
	       accepts_map(matcher, selector->annotation_selector, &matcher->annotations,
			   visible_annotations(matcher, resource));
}

static bool is_patch_target(struct matcher *matcher, const struct resource *resource)
{
	const struct resource_id *now = &resource->id;

	if (!accepts_type(matcher, &now->gvk))
		return false;

	struct resource_id first = resource_original_id(resource);

	return (accepts(matcher, matcher->name, first.name) ||
		accepts(matcher, matcher->name, now->name)) &&
	       (accepts(matcher, matcher->namespace, id_effective_namespace(&first)) ||
		accepts(matcher, matcher->namespace, id_effective_namespace(now))) &&
	       matcher_accepts_metadata(matcher, resource);
}

bool resources_select(struct step *step, struct resource_set *set, const struct selector *selector,
		      struct resource_list *selected)
{
	struct matcher matcher;

	*selected = (struct resource_list){0};
	if (!matcher_compile(step, selector, &matcher))
		return false;

	struct resource_list candidates = matcher_candidates(&matcher, set);

	ARRAY_EACH(resource, &candidates)
		if (is_patch_target(&matcher, *resource))
			ARRAY_PUSH(step->arena, selected, *resource);
	return !matcher.failed;
}

struct str selector_describe(struct arena *arena, const struct selector *selector)
{
	const struct {
		const char *label;
		struct str value;
	} parts[] = {
		{"group", selector->group.text},
		{"version", selector->version.text},
		{"kind", selector->kind.text},
		{"name", selector->name.text},
		{"namespace", selector->namespace.text},
		{"labels", selector->label_selector.text},
		{"annotations", selector->annotation_selector.text},
	};
	struct str_list given = {0};

	for (size_t i = 0; i < COUNT_OF(parts); i++)
		if (parts[i].value.len)
			ARRAY_PUSH(arena, &given,
				   str_format(arena, "%s `%.*s`", parts[i].label,
					      STR_ARG(parts[i].value)));
	return given.count ? str_join(arena, &given, STR(", ")) : STR("an empty selector");
}
