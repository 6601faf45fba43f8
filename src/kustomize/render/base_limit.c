/*
 * The limit on kustomizations entered for one root. Bases that double at each level would take
 * minutes to reach it. So a build that keeps entering the same folders first counts, without
 * building, how many it will enter, and fails at once if that is too many.
 */
#include "base/core/limits.h"
#include "base/core/memory.h"
#include "kustomize/render/target.h"

enum { REPEATS_BEFORE_COUNTING_AHEAD = 8192 };

struct counter {
	struct load_context load;
	struct map counts; /* for each folder, its own kustomization and all those below it */
	struct pos excess; /* the entry that passes the limit */
};

static size_t count_folder(struct counter *counter, const struct loader *loader);

static size_t count_entries(struct counter *counter, const struct loader *loader,
			    const struct located_list *entries, size_t count)
{
	ARRAY_EACH(entry, entries) {
		struct load_entry found;

		if (counter->excess.source)
			break;
		if (str_has_char(entry->text, '\n') ||
		    !loader_resolve(&counter->load, loader, *entry, &found) || !found.base)
			continue;
		count += count_folder(counter, found.base);
		if (count > LIMIT_KUSTOMIZATIONS && !counter->excess.source)
			counter->excess = entry->pos;
	}
	return count;
}

static size_t count_kustomization(struct counter *counter, const struct loader *loader,
				  const struct kustomization *kustomization)
{
	const struct located_list *lists[] = {
		&kustomization->resources, &kustomization->generators, &kustomization->components,
		&kustomization->transformers, &kustomization->validators};
	size_t count = 1;

	for (size_t i = 0; i < COUNT_OF(lists); i++)
		count = count_entries(counter, loader, lists[i], count);
	return count;
}

/* A kustomization that cannot be read counts as having no entries. The build will report it. */
static size_t count_folder(struct counter *counter, const struct loader *loader)
{
	struct load_context *load = &counter->load;
	const size_t *known = map_get(&counter->counts, loader->root);

	if (known)
		return *known;

	const struct source *source = loader_read_kustomization(load, loader, NO_POS);
	const struct kustomization *read =
		source ? kustomization_read(load->arena, load->diag, source) : NULL;
	size_t count = read ? count_kustomization(counter, loader, read) : 1;

	map_put(load->arena, &counter->counts, loader->root,
		arena_copy(load->arena, &count, sizeof(count)));
	return count;
}

static void count_ahead(struct target *target)
{
	struct diag ignored = diag_tentative(target->load.diag);
	struct counter counter = {.load = {target->load.arena, &ignored}};
	const struct kustomization *given = target->build->part->kustomization;
	const struct loader *top = target->loader;

	while (top->referrer)
		top = top->referrer;
	if (given)
		count_kustomization(&counter, top, given);
	else
		count_folder(&counter, top);
	if (counter.excess.source)
		target->build->excess =
			arena_copy(target->load.arena, &counter.excess, sizeof(counter.excess));
}

bool base_limit_count(struct target *target, size_t count, bool met_before, struct pos pos)
{
	struct build *build = target->build;
	size_t entered = atomic_fetch_add(&build->entered, count) + count;

	if (met_before) {
		size_t repeats = atomic_fetch_add(&build->repeats, count);

		if (repeats < REPEATS_BEFORE_COUNTING_AHEAD &&
		    repeats + count >= REPEATS_BEFORE_COUNTING_AHEAD)
			count_ahead(target);
	}

	const struct pos *excess = build->excess;

	if (!excess && entered <= LIMIT_KUSTOMIZATIONS)
		return true;
	return error_at(target->load.diag, excess ? *excess : pos,
			"this build passes the limit of %d kustomizations entered for one root",
			LIMIT_KUSTOMIZATIONS);
}
