#include "kustomize/render/base_cache.h"

#include <pthread.h>
#include <stdlib.h>

#include "base/core/limits.h"
#include "base/core/memory.h"
#include "base/core/path.h"

/* Roots kept in case they are bases too. This many that nothing has used stop the guessing. */
enum { MOST_OPEN_GUESSES = 16 };

/* Nobody waits for a base that another thread is building, and one that fails stays unready. */
struct cached_base {
	struct cached_base *same_folder, *next;
	const struct schemas *schemas;
	struct str shown; /* a link gives the folder another name in messages */
	bool ready; /* from then on the rest never changes */
	struct arena arena;
	struct accumulator result;
	struct diag diag; /* with trails that end at the base */
	struct build_inputs inputs;
	unsigned depth; /* at which it was built */
};

struct known_folder {
	struct cached_base *bases;
	bool is_open_guess;
};

struct base_cache {
	pthread_mutex_t lock;
	struct arena arena;
	struct map folders;
	struct cached_base *all;
	unsigned open_guesses;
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
	bool is_kept = folder->bases != NULL;
	bool guesses = !is_kept && cache->open_guesses < MOST_OPEN_GUESSES;

	if (guesses) {
		folder->is_open_guess = true;
		cache->open_guesses++;
	}
	pthread_mutex_unlock(&cache->lock);
	return is_kept || guesses;
}

/* A ready base, a new one that the caller must fill, or NULL to build without the cache. */
static struct cached_base *claim(struct base_cache *cache, const struct loader *loader,
				 const struct schemas *schemas, bool *is_new)
{
	pthread_mutex_lock(&cache->lock);

	struct known_folder *folder = map_get(&cache->folders, loader->root);
	struct cached_base *base = folder ? folder->bases : NULL;

	while (base && (base->schemas != schemas || !str_eq(base->shown, loader->shown)))
		base = base->same_folder;
	if (base && folder->is_open_guess) {
		folder->is_open_guess = false;
		cache->open_guesses--;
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

/* A base reached by many routes would otherwise repeat its messages once for each. */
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
static bool fill(const struct target *outer, const struct loader *loader, struct cached_base *base)
{
	struct target target = *outer;
	struct loader *own = arena_copy(&base->arena, loader, sizeof(*loader));

	own->root = str_copy(&base->arena, loader->root);
	own->shown = base->shown;
	base->diag.arena = &base->arena;
	base->result.resources.schemas = base->schemas;
	base->depth = loader->depth;
	target_redirect(&target, &base->arena, &base->diag, &base->inputs);
	/* Its files need not be kept as well. */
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

/* Whether the route that leads to the base now would let it be built as it was. */
static bool suits_route(const struct cached_base *base, const struct loader *loader)
{
	if (base->inputs.deepest - base->depth + loader->depth >= LIMIT_BASE_CHAIN)
		return false;
	ARRAY_EACH(folder, &base->inputs.folders)
		for (const struct loader *above = loader->referrer; above; above = above->referrer)
			if (path_is_within(above->root, *folder))
				return false;
	return true;
}

static void replay(struct target *target, const struct cached_base *base,
		   const struct loader *loader, struct pos entry)
{
	struct diag *diag = target->load.diag;
	struct entry_chain route = {entry, diag->chain};
	struct build_inputs inputs = base->inputs;

	if (base->diag.first)
		diag_repeat(diag, &base->diag,
			    arena_copy(target->load.arena, &route, sizeof(route)));
	inputs.deepest += loader->depth - base->depth;
	target_add_inputs(target, &inputs);
}

/* An error with no place is about the entry itself, which the cached build does not know. */
static bool blames_entry(const struct cached_base *base)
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
			       target->build->tracks_all_layouts;
	struct cached_base *base =
		needs_own_build ? NULL : claim(cache, loader, result->resources.schemas, &is_new);

	if (is_new && (!fill(target, loader, base) || base->inputs.ran_plugin)) {
		if (!blames_entry(base)) {
			replay(target, base, loader, entry.pos);
			*result = base->result;
			return !diag_first_error(&base->diag);
		}
		base = NULL;
	}
	if (!base || (!is_new && !suits_route(base, loader)))
		return accumulate_folder(target, loader, entry, false, result);
	if (is_new)
		publish(cache, target->load.arena, base);
	else if (!base_limit_count(target, base->inputs.entered, true, entry.pos))
		return false;
	replay(target, base, loader, entry.pos);
	accumulator_clone(target->load.arena, &base->result, result);
	return true;
}
