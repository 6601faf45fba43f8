#include "kustomize/load/parse_cache.h"

#include <pthread.h>
#include <stdlib.h>

#include "base/core/map.h"
#include "base/core/memory.h"

enum file_role { AS_KUSTOMIZATION, AS_JSON_PATCH, AS_RESOURCES, ROLE_COUNT };

struct parsed {
	bool ok;
	const struct kustomization *kustomization;
	struct json_patch patch;
	struct yaml_documents documents;
};

/* A thread that finds a file not yet ready parses its own copy rather than wait. */
struct cached_file {
	struct cached_file *next;
	bool ready; /* once this is set, the other members never change */
	struct arena arena;
	struct source source;
	struct diag diag;
	struct parsed parsed;
};

struct parse_cache {
	pthread_mutex_t lock;
	struct arena arena;
	struct map by_path[ROLE_COUNT]; /* the value is NULL for a file seen only once */
	struct cached_file *all;
};

struct parse_cache *parse_cache_new(void)
{
	struct parse_cache *cache = must_malloc(sizeof(*cache));

	*cache = (struct parse_cache){.lock = PTHREAD_MUTEX_INITIALIZER};
	return cache;
}

void parse_cache_free(struct parse_cache *cache)
{
	for (struct cached_file *file = cache->all; file; file = file->next)
		arena_release(&file->arena);
	arena_release(&cache->arena);
	free(cache);
}

static struct parsed parse(enum file_role role, struct arena *arena, struct diag *diag,
			   struct pool *pool, const struct source *source)
{
	struct parsed parsed = {0};

	if (role == AS_KUSTOMIZATION)
		parsed.kustomization = kustomization_read(arena, diag, source);
	else if (role == AS_JSON_PATCH)
		parsed.ok = json_patch_read(arena, diag, source, &parsed.patch);
	else
		parsed.ok = yaml_read_resources(arena, diag, pool, source, &parsed.documents);
	return parsed;
}

/* Returns a ready file, a new one that the caller must fill, or NULL to parse without the cache. */
static struct cached_file *claim(struct parse_cache *cache, enum file_role role, struct str path,
				 bool *is_new)
{
	struct map *files = &cache->by_path[role];

	pthread_mutex_lock(&cache->lock);

	struct cached_file *file = map_get(files, path);

	*is_new = !file && !map_add_key(&cache->arena, files, str_copy(&cache->arena, path));
	if (*is_new) {
		file = ARENA_NEW(&cache->arena, struct cached_file);
		file->next = cache->all;
		cache->all = file;
		map_put(&cache->arena, files, path, file);
	} else if (file && !file->ready) {
		file = NULL;
	}
	pthread_mutex_unlock(&cache->lock);
	return file;
}

static void fill(struct parse_cache *cache, struct cached_file *file, enum file_role role,
		 struct pool *pool, const struct source *source)
{
	file->source = (struct source){.path = str_copy(&file->arena, source->path),
				       .text = str_copy(&file->arena, source->text),
				       .secret = source->secret};
	file->diag.arena = &file->arena;
	file->parsed = parse(role, &file->arena, &file->diag, pool, &file->source);
	pthread_mutex_lock(&cache->lock);
	file->ready = true;
	pthread_mutex_unlock(&cache->lock);
}

static struct parsed parse_or_reuse(struct parse_cache *cache, enum file_role role,
				    struct arena *arena, struct diag *diag, struct pool *pool,
				    const struct source *source)
{
	bool is_new = false;
	struct cached_file *file =
		cache && !source->host.source ? claim(cache, role, source->path, &is_new) : NULL;

	if (is_new)
		fill(cache, file, role, pool, source);
	if (!file || file->source.secret != source->secret ||
	    !str_eq(file->source.text, source->text))
		return parse(role, arena, diag, pool, source);
	diag_repeat(diag, &file->diag, diag->chain);

	struct parsed copy = file->parsed;

	copy.documents = (struct yaml_documents){.has_no_separator =
							 file->parsed.documents.has_no_separator};
	if (copy.ok)
		ARRAY_EACH(root, &file->parsed.documents.roots)
			ARRAY_PUSH(arena, &copy.documents.roots, node_copy(arena, *root));
	return copy;
}

const struct kustomization *cached_kustomization_read(struct parse_cache *cache,
						      struct arena *arena, struct diag *diag,
						      const struct source *source)
{
	return parse_or_reuse(cache, AS_KUSTOMIZATION, arena, diag, NULL, source).kustomization;
}

bool cached_json_patch_read(struct parse_cache *cache, struct arena *arena, struct diag *diag,
			    const struct source *source, struct json_patch *patch)
{
	struct parsed parsed = parse_or_reuse(cache, AS_JSON_PATCH, arena, diag, NULL, source);

	*patch = parsed.patch;
	return parsed.ok;
}

bool cached_yaml_read_resources(struct parse_cache *cache, struct arena *arena, struct diag *diag,
				struct pool *pool, const struct source *source,
				struct yaml_documents *documents)
{
	struct parsed parsed = parse_or_reuse(cache, AS_RESOURCES, arena, diag, pool, source);

	*documents = parsed.documents;
	return parsed.ok;
}
