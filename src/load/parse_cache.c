#include "load/parse_cache.h"

#include <pthread.h>
#include <stdlib.h>

#include "util/map.h"
#include "util/memory.h"

enum file_role { AS_KUSTOMIZATION, AS_JSON_PATCH, AS_RESOURCES, ROLE_COUNT };

struct parsed {
	bool ok;
	const struct kustomization *kustomization;
	struct json_patch patch;
	struct yaml_documents documents;
};

/* Nobody waits for a file that another thread is parsing. */
struct kept_file {
	struct kept_file *next;
	bool ready; /* from then on the rest never changes */
	struct arena arena;
	struct source source;
	struct diag diag;
	struct parsed parsed;
};

struct parse_cache {
	pthread_mutex_t lock;
	struct arena arena;
	struct map by_path[ROLE_COUNT]; /* NULL for a file that has been met once */
	struct kept_file *all;
};

struct parse_cache *parse_cache_new(void)
{
	struct parse_cache *cache = must_malloc(sizeof(*cache));

	*cache = (struct parse_cache){.lock = PTHREAD_MUTEX_INITIALIZER};
	return cache;
}

void parse_cache_free(struct parse_cache *cache)
{
	for (struct kept_file *file = cache->all; file; file = file->next)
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

/* A ready file, a new one that the caller must fill, or NULL to parse without the cache. */
static struct kept_file *claim(struct parse_cache *cache, enum file_role role, struct str path,
			       bool *is_new)
{
	struct map *files = &cache->by_path[role];

	pthread_mutex_lock(&cache->lock);

	struct kept_file *file = map_get(files, path);

	*is_new = !file && !map_add_key(&cache->arena, files, str_copy(&cache->arena, path));
	if (*is_new) {
		file = ARENA_NEW(&cache->arena, struct kept_file);
		file->next = cache->all;
		cache->all = file;
		map_put(&cache->arena, files, path, file);
	} else if (file && !file->ready) {
		file = NULL;
	}
	pthread_mutex_unlock(&cache->lock);
	return file;
}

static void fill(struct parse_cache *cache, struct kept_file *file, enum file_role role,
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

/* Gives the messages of a kept file to `diag`. NULL if the caller must parse for itself. */
static const struct parsed *find(struct parse_cache *cache, enum file_role role, struct diag *diag,
				 struct pool *pool, const struct source *source)
{
	bool is_new = false;
	struct kept_file *file =
		cache && !source->host.source ? claim(cache, role, source->path, &is_new) : NULL;

	if (is_new)
		fill(cache, file, role, pool, source);
	if (!file || file->source.secret != source->secret ||
	    !str_eq(file->source.text, source->text))
		return NULL;
	diag_repeat(diag, &file->diag, diag->trail);
	return &file->parsed;
}

const struct kustomization *cached_kustomization_read(struct parse_cache *cache,
						      struct arena *arena, struct diag *diag,
						      const struct source *source)
{
	const struct parsed *kept = find(cache, AS_KUSTOMIZATION, diag, NULL, source);

	return kept ? kept->kustomization : kustomization_read(arena, diag, source);
}

bool cached_json_patch_read(struct parse_cache *cache, struct arena *arena, struct diag *diag,
			    const struct source *source, struct json_patch *patch)
{
	const struct parsed *kept = find(cache, AS_JSON_PATCH, diag, NULL, source);

	if (!kept)
		return json_patch_read(arena, diag, source, patch);
	*patch = kept->patch;
	return kept->ok;
}

bool cached_yaml_read_resources(struct parse_cache *cache, struct arena *arena, struct diag *diag,
				struct pool *pool, const struct source *source,
				struct yaml_documents *documents)
{
	const struct parsed *kept = find(cache, AS_RESOURCES, diag, pool, source);

	if (!kept)
		return yaml_read_resources(arena, diag, pool, source, documents);
	if (!kept->ok)
		return false;
	*documents = (struct yaml_documents){.undivided = kept->documents.undivided};
	ARRAY_EACH(root, &kept->documents.roots)
		ARRAY_PUSH(arena, &documents->roots, node_copy(arena, *root));
	return true;
}
