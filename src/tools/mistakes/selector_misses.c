/* Selectors that select nothing: what each was meant for, and whether it is certainly a mistake. */
#include "base/core/memory.h"
#include "kube/resource/metadata.h"
#include "tools/mistakes/selection.h"

/* Each label of a selector costs a search, so a longer one is not examined. */
enum { LONGEST_SELECTOR = 16 };

/* Programs put labels with these in their keys on running pods, to mark a leader for example. */
static const char *const runtime_words[] = {"role",   "leader", "master",  "primary", "active",
					    "status", "state",	"standby", "ready"};

/* What a selector nearly selects, and the label in which the two differ. */
struct miss {
	const struct labelled *candidate;
	struct label label;
	struct str meant; /* the right spelling of the key or the value, if this is a slip */
	struct str candidate_key;
	bool is_certain;
};

static void fill(struct inspection *inspection, struct near_labels *near)
{
	const struct label_index *indexes[] = {&inspection->cluster->pods,
					       &inspection->cluster->services};
	struct arena *arena = inspection->arena;

	near->is_filled = true;
	for (size_t i = 0; i < COUNT_OF(indexes); i++)
		ARRAY_EACH(entry, &indexes[i]->all)
			FIELD_EACH(label, (*entry)->labels) {
				typo_index_add(arena, &near->words, field_name(label));
				typo_index_add(arena, &near->words, node_value(label->value));
			}
	ARRAY_EACH(entry, &inspection->cluster->pods.all)
		map_put_by_address(arena, &near->pods_by_resource,
				   ((const struct pod *)(*entry)->owner)->resource, (void *)*entry);
}

/* Searches with `replacement` in place of the label at `changed`, or if it is NULL, without it. */
static struct label_matches find_with(struct inspection *inspection,
				      const struct selection *selection,
				      const struct label *changed, const struct label *replacement)
{
	struct label_list labels = {0};

	ARRAY_EACH(label, &selection->labels)
		if (label != changed || replacement)
			ARRAY_PUSH(inspection->arena, &labels,
				   label == changed ? *replacement : *label);
	return label_index_find(inspection->arena, selection->index, selection->namespace, &labels);
}

static bool find_slip(struct inspection *inspection, const struct near_labels *near,
		      const struct selection *selection, const struct label *label, bool in_key,
		      struct miss *miss)
{
	struct str written = in_key ? label->key : label->value;
	struct str_list words = typo_index_find(inspection->arena, &near->words, written);

	ARRAY_EACH(word, &words) {
		struct label mended = {in_key ? *word : label->key, in_key ? label->value : *word};
		struct label_matches found = find_with(inspection, selection, label, &mended);

		if (!found.count)
			continue;
		*miss = (struct miss){
			found.items[0], *label, *word, mended.key,
			typo_between(written, *word) == TYPO_CERTAIN ||
				(!selection->is_quiet && !is_used(inspection, found.items[0]))};
		return true;
	}
	return false;
}

static bool is_set_at_runtime(struct arena *arena, struct str key)
{
	key = str_lower(arena, key);
	for (size_t i = 0; i < COUNT_OF(runtime_words); i++)
		if (str_contains(key, str_from(runtime_words[i])))
			return true;
	return false;
}

/* A Service was meant for pods that fit its ports and have no other Service. */
static struct miss miss_of(struct inspection *inspection, const struct selection *selection,
			   const struct labelled *candidate, struct label label)
{
	struct miss miss = {.candidate = candidate, .label = label, .candidate_key = label.key};

	if (!str_is(selection->resource->id.gvk.kind, "Service"))
		return miss;

	const struct pod *pod = candidate->owner;

	miss.is_certain = (pod->is_complete || node_get(pod->labels, label.key)) &&
			  !is_used(inspection, candidate) &&
			  !is_set_at_runtime(inspection->arena, label.key) &&
			  selection_fits_ports(inspection, selection, candidate);
	return miss;
}

static bool find_one_label_off(struct inspection *inspection, const struct selection *selection,
			       struct miss *miss)
{
	if (selection->labels.count < 2)
		return false;
	ARRAY_EACH(label, &selection->labels) {
		struct label_matches found = find_with(inspection, selection, label, NULL);

		/* What is left of the selector must still single out one workload. */
		if (found.count == 1 && !found.is_partial && !miss->is_certain)
			*miss = miss_of(inspection, selection, found.items[0], *label);
	}
	return miss->is_certain;
}

static bool find_namesake(struct inspection *inspection, const struct near_labels *near,
			  const struct selection *selection, struct miss *miss)
{
	static const char *const kinds[] = {"Deployment", "StatefulSet", "DaemonSet", "Rollout"};

	for (size_t i = 0; i < COUNT_OF(kinds) && !selection->selects_services; i++) {
		const struct object *workload =
			cluster_find(inspection->cluster,
				     (struct object_name){str_from(kinds[i]), selection->namespace,
							  selection->resource->id.name});
		const struct labelled *pod =
			workload ? map_get_by_address(&near->pods_by_resource, workload->resource)
				 : NULL;

		ARRAY_EACH(label, &selection->labels)
			if (pod &&
			    !str_eq(node_value(node_get(pod->labels, label->key)), label->value)) {
				*miss = miss_of(inspection, selection, pod, *label);
				return true;
			}
	}
	return false;
}

static struct miss find_miss(struct inspection *inspection, struct near_labels *near,
			     const struct selection *selection)
{
	struct miss miss = {0};

	if (selection->labels.count > LONGEST_SELECTOR)
		return miss;
	if (!near->is_filled)
		fill(inspection, near);
	ARRAY_EACH(label, &selection->labels)
		if (find_slip(inspection, near, selection, label, false, &miss) ||
		    find_slip(inspection, near, selection, label, true, &miss))
			return miss;
	if (!find_one_label_off(inspection, selection, &miss))
		find_namesake(inspection, near, selection, &miss);
	return miss;
}

static void report_selects_nothing(struct inspection *inspection, const struct selection *selection,
				   struct pos pos, bool is_certain)
{
	miss_at(inspection->diag, is_certain, pos,
		"the selector of a %.*s matches no %s of this %s",
		STR_ARG(selection->resource->id.gvk.kind), selection_noun(selection),
		inspection->scope);
}

/* If a patch changed the pod's label and nothing changed the selector, the patch is at fault. */
static void report_miss(struct inspection *inspection, const struct selection *selection,
			const struct miss *miss)
{
	const struct resource *owner = selection_owner(selection, miss->candidate);
	const struct node *ours = node_get(selection->map, miss->label.key);
	const struct node *theirs = node_get(miss->candidate->labels, miss->candidate_key);
	struct str key = quotable(ours, miss->label.key);
	struct str value = quotable(ours, miss->label.value);
	bool blames_theirs =
		is_from_elsewhere(owner, theirs) && !is_from_elsewhere(selection->resource, ours);

	report_selects_nothing(inspection, selection, node_pos(blames_theirs ? theirs : ours),
			       miss->is_certain);
	if (miss->meant.len && !blames_theirs)
		diag_suggest(inspection->diag, quotable(theirs, miss->meant));
	else if (theirs)
		diag_hint(inspection->diag,
			  "it asks for `%.*s: %.*s`, and the label is `%.*s: %.*s`; "
			  "make them the same",
			  STR_ARG(key), STR_ARG(value),
			  STR_ARG(quotable(theirs, miss->candidate_key)),
			  STR_ARG(quotable(theirs, node_value(theirs))));
	else
		diag_hint(inspection->diag,
			  "give the %s the label `%.*s: %.*s`, or take it out of the selector",
			  selection_noun(selection), STR_ARG(key), STR_ARG(value));
	if (blames_theirs)
		diag_related(inspection->diag, node_pos(ours), "the selector is here, in %.*s",
			     STR_ARG(describe(inspection, selection->resource)));
	else
		diag_related(inspection->diag, theirs ? node_pos(theirs) : resource_pos(owner),
			     "it just misses %.*s", STR_ARG(describe(inspection, owner)));
}

void report_empty_selection(struct inspection *inspection, struct near_labels *near,
			    const struct selection *selection)
{
	struct miss miss = find_miss(inspection, near, selection);

	if (selection->is_quiet && !miss.is_certain)
		return;
	if (miss.candidate) {
		report_miss(inspection, selection, &miss);
		return;
	}

	struct label_matches elsewhere =
		label_index_find(inspection->arena, selection->index, STR(""), &selection->labels);

	report_selects_nothing(inspection, selection, node_pos(selection->map), false);
	if (elsewhere.count)
		diag_hint(inspection->diag, "it would match in the namespace `%.*s`",
			  STR_ARG(elsewhere.items[0]->namespace));
	else
		diag_hint(inspection->diag,
			  "correct the labels, unless the %s comes from elsewhere",
			  selection_noun(selection));
	diag_related(inspection->diag, resource_pos(selection->resource), "in %.*s",
		     STR_ARG(describe(inspection, selection->resource)));
}
