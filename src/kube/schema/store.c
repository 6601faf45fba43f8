#include "kube/schema/store.h"

#include <stdlib.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "base/core/buf.h"
#include "base/core/memory.h"
#include "kube/schema/compile.h"
#include "kube/schema/crd.h"
#include "kube/schema/json_schema.h"
#include "kube/schema/reference.h"

#define BYTES_OF(object) ((struct str){(const char *)&(object), sizeof(object)})

const struct schemas *store_intern_stack(struct schema_store *store, struct stack_id id)
{
	struct schemas *stack = map_get(&store->stacks, BYTES_OF(id));

	if (stack)
		return stack;
	stack = ARENA_NEW(&store->arena, struct schemas);
	stack->store = store;
	stack->id = id;
	stack->builtins[stack->builtin_count++] = id.version;
	if (id.version != BUILTIN_DEFAULT && !id.version_alone)
		stack->builtins[stack->builtin_count++] = BUILTIN_DEFAULT;
	stack->builtins[stack->builtin_count++] = BUILTIN_KUSTOMIZATION;
	stack->types = ARENA_NEW(&store->arena, struct map);
	stack->comments = ARENA_NEW(&store->arena, struct map);
	map_put(&store->arena, &store->stacks, BYTES_OF(stack->id), stack);
	return stack;
}

struct schema_store *schema_store_new(void)
{
	struct schema_store *store = must_malloc(sizeof(*store));

	*store = (struct schema_store){.lock = PTHREAD_MUTEX_INITIALIZER};
	for (size_t id = 0; id < BUILTIN_COUNT; id++)
		store->builtins[id] =
			(struct layer){.arena = &store->arena, .encoding = ENCODING_PROTOBUF};
	store->default_stack =
		store_intern_stack(store, (struct stack_id){.version = BUILTIN_DEFAULT});
	return store;
}

void schema_store_free(struct schema_store *store)
{
	if (!store)
		return;
	arena_release(&store->arena);
	arena_release(&store->scratch);
	free(store);
}

size_t schema_store_decoded_count(struct schema_store *store)
{
	pthread_mutex_lock(&store->lock);

	size_t count = store->decoded_count;

	pthread_mutex_unlock(&store->lock);
	return count;
}

const struct schemas *schemas_default(struct schema_store *store)
{
	return store->default_stack;
}

/* A flag (it has no position) may leave out the `v`. In a file, kustomize would refuse that. */
static bool names_version(struct located version, struct str name)
{
	return str_eq(version.text, name) ||
	       (!version.pos.source && str_eq(version.text, str_skip(name, 1)));
}

static const struct schemas *with_version(const struct schemas *schemas, struct diag *diag,
					  struct located version, bool alone)
{
	struct stack_id id = {schemas->id.lowest, .version_chosen = true, .version_alone = alone};

	while (id.version <= BUILTIN_NEWEST &&
	       !names_version(version, schemas_version_name(id.version)))
		id.version++;
	if (id.version > BUILTIN_NEWEST) {
		error_at(diag, version.pos, "the OpenAPI version `%.*s` is not built in",
			 STR_ARG(version.text));
		diag_hint(diag,
			  "use %.*s or %.*s, or give the output of `kustc openapi fetch` as a path",
			  STR_ARG(schemas_version_name(BUILTIN_DEFAULT)),
			  STR_ARG(schemas_version_name(BUILTIN_NEWEST)));
		return NULL;
	}
	pthread_mutex_lock(&schemas->store->lock);

	const struct schemas *stack = store_intern_stack(schemas->store, id);

	pthread_mutex_unlock(&schemas->store->lock);
	return stack;
}

const struct schemas *schemas_choose_version(const struct schemas *schemas, struct diag *diag,
					     struct located version)
{
	/* kustomize does not look at a later version, not even to refuse it. */
	if (schemas->id.version_chosen || !version.text.len)
		return schemas;
	return with_version(schemas, diag, version, false);
}

/* On success the store takes over `text_arena`. If that is NULL, the text is copied instead. */
static struct layer *read_layer(struct schema_store *store, struct diag *diag,
				const struct source *file, struct arena *text_arena)
{
	struct arena own = {0};
	struct layer *layer = ARENA_NEW(&own, struct layer);

	layer->arena = &own;
	if (!text_arena)
		file = source_new(&own, file->path, str_copy(&own, file->text));
	if (!layer_read(layer, diag, file)) {
		arena_adopt(diag->arena, &own);
		return NULL;
	}
	if (!store->first_layer) {
		store->first_layer = layer;
		store->first_text = file->text;
	}
	layer->arena = &store->arena;
	arena_adopt(&store->arena, &own);
	if (text_arena)
		arena_adopt(&store->arena, text_arena);
	return layer;
}

static const struct user_layer *intern_user_layer(struct schema_store *store, struct diag *diag,
						  struct user_layer wanted)
{
	const void *pointers[] = {wanted.above, wanted.layer};
	struct str key = str_concat(diag->arena, BYTES_OF(pointers), wanted.file.path);
	struct user_layer *user = map_get(&store->user_layers, key);

	if (user)
		return user;
	wanted.file.path = str_copy(&store->arena, wanted.file.path);
	user = arena_copy(&store->arena, &wanted, sizeof(wanted));
	if (!reference_check_cycles(user, diag))
		return NULL;
	map_put(&store->arena, &store->user_layers, str_copy(&store->arena, key), user);
	return user;
}

/* The caller holds the lock. */
static const struct schemas *with_layer(const struct schemas *schemas, struct diag *diag,
					struct layer *layer, struct str path)
{
	struct stack_id id = schemas->id;

	if (layer->is_export && id.version_alone)
		return schemas;
	for (const struct user_layer *user = id.lowest; user; user = user->above)
		if (user->layer == layer)
			return schemas;
	id.lowest = intern_user_layer(schemas->store, diag,
				      (struct user_layer){id.lowest, layer, {path, layer->text}});
	return id.lowest ? store_intern_stack(schemas->store, id) : NULL;
}

/* The layers are added anew, which leaves the exported ones out. */
const struct schemas *schemas_for_validation(const struct schemas *schemas, struct diag *diag,
					     struct located version)
{
	struct schema_store *store = schemas->store;
	struct user_layers users = stack_user_layers(diag->arena, schemas);

	if (!version.text.len)
		version.text = schemas_version_name(BUILTIN_NEWEST);
	schemas = with_version(store->default_stack, diag, version, true);
	pthread_mutex_lock(&store->lock);
	for (size_t i = 0; schemas && i < users.count; i++)
		schemas =
			with_layer(schemas, diag, users.items[i]->layer, users.items[i]->file.path);
	pthread_mutex_unlock(&store->lock);
	return schemas;
}

static XXH128_hash_t digest_of_text(struct str text)
{
	return XXH3_128bits(text.len ? text.ptr : "", text.len);
}

static void remember_layer(struct schema_store *store, XXH128_hash_t digest, struct layer *layer)
{
	if (layer)
		map_put(&store->arena, &store->layers, str_copy(&store->arena, BYTES_OF(digest)),
			layer);
}

/*
 * The caller holds the lock, which covers the reading, so that roots which start together read a
 * file once. Most runs use one file once, so nothing is hashed until a second use.
 */
static struct layer *find_or_read_layer(struct schema_store *store, struct diag *diag,
					const struct source *file, struct arena *arena)
{
	if (!store->first_layer)
		return read_layer(store, diag, file, arena);
	if (store->first_text.ptr)
		remember_layer(store, digest_of_text(store->first_text), store->first_layer);
	store->first_text = (struct str){0};
	pthread_mutex_unlock(&store->lock);

	XXH128_hash_t digest = digest_of_text(file->text);

	pthread_mutex_lock(&store->lock);

	struct layer *layer = map_get(&store->layers, BYTES_OF(digest));

	if (!layer) {
		layer = read_layer(store, diag, file, arena);
		remember_layer(store, digest, layer);
	}
	return layer;
}

const struct schemas *schemas_adopt_file(const struct schemas *schemas, struct diag *diag,
					 const struct source *file, struct arena *arena)
{
	struct schema_store *store = schemas->store;

	pthread_mutex_lock(&store->lock);

	struct layer *layer = find_or_read_layer(store, diag, file, arena);

	schemas = layer ? with_layer(schemas, diag, layer, file->path) : NULL;
	pthread_mutex_unlock(&store->lock);
	return schemas;
}

const struct schemas *schemas_add_file(const struct schemas *schemas, struct diag *diag,
				       const struct source *file)
{
	return schemas_adopt_file(schemas, diag, file, NULL);
}

/* Appends bytes that differ for any two trees that differ. */
static void add_tree_bytes(struct buf *bytes, const struct node *node)
{
	uint32_t head[] = {node->kind, node->tag, node->len};

	buf_add(bytes, BYTES_OF(head));
	buf_add(bytes, node_text(node));
	FIELD_EACH(field, node) {
		buf_add(bytes, BYTES_OF(field->key.len));
		buf_add(bytes, field_name(field));
		add_tree_bytes(bytes, field->value);
	}
	ITEM_EACH(item, node)
		add_tree_bytes(bytes, *item);
}

static XXH128_hash_t digest_of_trees(const struct node_list *roots)
{
	XXH128_hash_t digest = {0};
	struct buf bytes = {0};

	ARRAY_EACH(root, roots) {
		bytes.len = 0;
		buf_add(&bytes, BYTES_OF(digest));
		add_tree_bytes(&bytes, *root);
		digest = XXH3_128bits(bytes.ptr, bytes.len);
	}
	buf_release(&bytes);
	return digest;
}

/* The caller holds the lock. */
static struct layer *read_crds(struct schema_store *store, const struct node_list *documents)
{
	struct layer *layer = ARENA_NEW(&store->arena, struct layer);
	struct diag ignored = {.arena = &store->scratch};
	size_t found = 0;

	layer->arena = &store->arena;
	ARRAY_EACH(document, documents)
		crd_read(layer, &ignored, *document, &found);
	arena_reset(&store->scratch);
	return layer;
}

/* Roots that hold the same CRDs share one layer. */
const struct schemas *schemas_add_crds(const struct schemas *schemas, struct diag *diag,
				       const struct node_list *documents)
{
	struct schema_store *store = schemas->store;

	if (!documents->count)
		return schemas;

	XXH128_hash_t digest = digest_of_trees(documents);

	pthread_mutex_lock(&store->lock);

	struct layer *layer = map_get(&store->layers, BYTES_OF(digest));

	if (!layer) {
		layer = read_crds(store, documents);
		map_put(&store->arena, &store->layers, str_copy(&store->arena, BYTES_OF(digest)),
			layer);
	}
	if (layer->types.count)
		schemas = with_layer(schemas, diag, layer, STR("the CRDs of the build"));
	pthread_mutex_unlock(&store->lock);
	return schemas;
}

/* The schema is compiled first, which leaves its descriptions and its nodes behind. */
const struct schemas *schemas_add_json_schema(const struct schemas *schemas, struct diag *diag,
					      const struct source *file,
					      struct schema_type_name type)
{
	struct arena scratch = {0};
	struct diag tentative = diag_tentative(diag);
	struct layer layer = {.arena = &scratch};

	if (!json_schema_read(&layer, &tentative, file, type)) {
		diag_take(diag, &tentative);
		arena_adopt(diag->arena, &scratch);
		return NULL;
	}

	struct layer *layers[] = {&layer};
	struct source compiled = {file->path,
				  compile_layers(&scratch, &(struct layer_list){layers, 1})};

	schemas = schemas_add_file(schemas, diag, &compiled);
	arena_release(&scratch);
	return schemas;
}

struct user_layers stack_user_layers(struct arena *arena, const struct schemas *schemas)
{
	const struct user_layer *lowest = schemas->id.lowest;
	struct user_layers users = {0};

	for (const struct user_layer *user = lowest; user; user = user->above)
		users.count++;
	users.items = ARENA_NEW_ARRAY(arena, const struct user_layer *, users.count);
	for (size_t i = users.count; lowest; lowest = lowest->above)
		users.items[--i] = lowest;
	return users;
}

struct str schemas_compile(const struct schemas *schemas, struct arena *arena)
{
	struct user_layers users = stack_user_layers(arena, schemas);
	struct layer_list layers = {0};

	ARRAY_EACH(user, &users)
		ARRAY_PUSH(arena, &layers, (*user)->layer);
	pthread_mutex_lock(&schemas->store->lock);

	struct str bytes = compile_layers(arena, &layers);

	pthread_mutex_unlock(&schemas->store->lock);
	return bytes;
}
