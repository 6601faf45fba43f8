#include "kustomize/render/base_cache.h"

#include <pthread.h>
#include <stdlib.h>

#include "base/core/limits.h"
#include "base/core/memory.h"
#include "base/core/path.h"

/* A root that is cached on a guess holds memory, so only this many may wait for their first use. */
enum { MOST_UNUSED_GUESSES = 16 };

/* A thread that finds a base not ready, because it is being built or failed, builds its own. */
struct cached_base {
	struct cached_base *same_folder, *next;
	const struct schemas *schemas;
	struct str shown; /* part of the key, since messages name a folder by the link that led to
			     it */
	bool ready; /* from then on the rest never changes */
	struct arena arena;
	struct accumulator result;
	struct diag diag; /* their entry chains stop at the base */
	struct build_inputs inputs;
	unsigned depth; /* at which it was built */
};

struct known_folder {
	struct cached_base *bases;
	bool is_unused_guess;
};

struct base_cache {
	pthread_mutex_t lock;
	struct arena arena;
	struct map folders;
	struct cached_base *all;
	unsigned unused_guesses;
};

struct base_cache *base_cache_new(void)
{
	struct base_cache *cache = must_malloc(sizeof(*cache));

	*cache = (struct base_cache){.lock = PTHREAD_MUTEX_INITIALIZER};
	return cache;
}

void base_cache_free(struct base_cache *cache)
{
	for (struct cached_base *base = cache->all; base; base = base->next)
		arena_release(&base->arena);
	arena_release(&cache->arena);
	free(cache);
}

bool base_cache_record_folder(struct base_cache *cache, struct str folder)
{
	pthread_mutex_lock(&cache->lock);

	bool met_before = map_get(&cache->folders, folder) != NULL;

	if (!met_before)
		map_put(&cache->arena, &cache->folders, str_copy(&cache->arena, folder),
			ARENA_NEW(&cache->arena, struct known_folder));
	pthread_mutex_unlock(&cache->lock);
	return met_before;
}

bool base_cache_guess(struct base_cache *cache, struct str path)
{
	pthread_mutex_lock(&cache->lock);

	struct known_folder *folder = map_get(&cache->folders, path);
	bool is_cached = folder->bases != NULL;
	bool guesses = !is_cached && cache->unused_guesses < MOST_UNUSED_GUESSES;

	if (guesses) {
		folder->is_unused_guess = true;
		cache->unused_guesses++;
	}
	pthread_mutex_unlock(&cache->lock);
	return is_cached || guesses;
}

/* A ready base, a new one that the caller must fill, or NULL to build without the cache. */
static struct cached_base *find_or_add(struct base_cache *cache, const struct loader *loader,
				       const struct schemas *schemas, bool *is_new)
{
	pthread_mutex_lock(&cache->lock);

	struct known_folder *folder = map_get(&cache->folders, loader->root);
	struct cached_base *base = folder ? folder->bases : NULL;

	while (base && (base->schemas != schemas || !str_eq(base->shown, loader->shown)))
		base = base->same_folder;
	if (base && folder->is_unused_guess) {
		folder->is_unused_guess = false;
		cache->unused_guesses--;
	}
	*is_new = folder && !base;
	if (*is_new) {
		base = ARENA_NEW(&cache->arena, struct cached_base);
		base->schemas = schemas;
		base->shown = str_copy(&cache->arena, loader->shown);
		base->same_folder = folder->bases;
		base->next = cache->all;
		folder->bases = cache->all = base;
	} else if (base && !base->ready) {
		base = NULL;
	}
	pthread_mutex_unlock(&cache->lock);
	return base;
}

static void drop_repeats(struct arena *scratch, struct str_list *list)
{
	struct map seen = {0};
	size_t kept = 0;

	ARRAY_EACH(item, list)
		if (map_add_key(scratch, &seen, *item))
			list->items[kept++] = *item;
	list->count = kept;
}

/* An inner base that is reached in many ways would otherwise repeat its messages for each. */
static void drop_repeated_diagnostics(struct arena *scratch, struct diag *diag)
{
	struct diagnostic *each = diag->first;
	struct map seen = {0};

	diag->first = diag->last = NULL;
	while (each) {
		struct diagnostic *next = each->next;
		struct str path = each->pos.source ? each->pos.source->path : STR("");

		each->next = NULL;
		if (map_add_key(scratch, &seen,
				str_format(scratch, "%.*s:%u:%.*s", STR_ARG(path), each->pos.offset,
					   STR_ARG(each->message))))
			diag_take(diag, &(struct diag){.first = each, .last = each});
		each = next;
	}
}

/* Builds the base in an arena of its own, which borrows nothing from the root at hand. */
static bool build_for_cache(const struct target *outer, const struct loader *loader,
			    struct cached_base *base)
{
	struct target target = *outer;
	struct loader *own = arena_copy(&base->arena, loader, sizeof(*loader));

	own->root = str_copy(&base->arena, loader->root);
	own->shown = base->shown;
	base->diag.arena = &base->arena;
	base->result.resources.schemas = base->schemas;
	base->depth = loader->depth;
	target_redirect(&target, &base->arena, &base->diag, &base->inputs);
	/* The result is cached, so its files need not be cached as well. */
	target.load.parsed = NULL;
	return accumulate_folder(&target, own, (struct located){0}, false, &base->result);
}

static void publish(struct base_cache *cache, struct arena *scratch, struct cached_base *base)
{
	drop_repeats(scratch, &base->inputs.folders);
	drop_repeats(scratch, &base->inputs.log.read);
	drop_repeats(scratch, &base->inputs.log.probed);
	drop_repeated_diagnostics(scratch, &base->diag);
	pthread_mutex_lock(&cache->lock);
	base->ready = true;
	pthread_mutex_unlock(&cache->lock);
}

/* False if building the base from here would pass the depth limit or close a cycle. */
static bool is_valid_here(const struct cached_base *base, const struct loader *loader)
{
	if (base->inputs.deepest - base->depth + loader->depth >= LIMIT_BASE_CHAIN)
		return false;
	ARRAY_EACH(folder, &base->inputs.folders)
		for (const struct loader *above = loader->referrer; above; above = above->referrer)
			if (path_is_within(above->root, *folder))
				return false;
	return true;
}

/* Gives the current build the messages and inputs that building the base would have given it. */
static void replay(struct target *target, const struct cached_base *base,
		   const struct loader *loader, struct pos entry)
{
	struct diag *diag = target->load.diag;
	struct entry_chain chain = {entry, diag->chain};
	struct build_inputs inputs = base->inputs;

	if (base->diag.first)
		diag_repeat(diag, &base->diag,
			    arena_copy(target->load.arena, &chain, sizeof(chain)));
	inputs.deepest += loader->depth - base->depth;
	target_add_inputs(target, &inputs);
}

/* Such an error should point at the entry that names the base, so the base is built again. */
static bool has_error_without_position(const struct cached_base *base)
{
	const struct diagnostic *error = diag_first_error(&base->diag);

	return error && !error->pos.source;
}

bool accumulate_base(struct target *target, const struct loader *loader, struct located entry,
		     struct accumulator *result)
{
	struct base_cache *cache = target->build->builder->bases;
	bool is_new = false;
	bool needs_own_build = target->origin || target->build->request->observer ||
			       target->build->tracks_all_layouts || target->build->emulation;
	struct cached_base *base =
		needs_own_build ? NULL
				: find_or_add(cache, loader, result->resources.schemas, &is_new);

	if (is_new && (!build_for_cache(target, loader, base) || base->inputs.ran_plugin)) {
		if (!has_error_without_position(base)) {
			replay(target, base, loader, entry.pos);
			*result = base->result;
			return !diag_first_error(&base->diag);
		}
		base = NULL;
	}
	if (!base || (!is_new && !is_valid_here(base, loader)))
		return accumulate_folder(target, loader, entry, false, result);
	if (is_new)
		publish(cache, target->load.arena, base);
	else if (!base_limit_count(target, base->inputs.entered, true, entry.pos))
		return false;
	replay(target, base, loader, entry.pos);
	accumulator_clone(target->load.arena, &base->result, result);
	return true;
}
