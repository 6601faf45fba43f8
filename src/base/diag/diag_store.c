#include "base/diag/diag_store.h"

static struct pos keep_pos(struct pos_copier *copier, struct pos pos);

static struct source *keep_source(struct pos_copier *copier, const struct source *source)
{
	struct diag_store *store = copier->store;
	struct pos host = keep_pos(copier, source->host);
	struct str key = str_format(copier->scratch, "%llx %zu %p %u %d %d %.*s",
				    (unsigned long long)str_hash(source->text, 0), source->text.len,
				    (const void *)host.source, host.offset, source->secret,
				    source->marks_secret, STR_ARG(source->path));
	struct source *kept = map_get(&store->sources, key);

	if (!kept) {
		kept = arena_copy(&store->arena, source, sizeof(*source));
		kept->path = str_copy(&store->arena, source->path);
		kept->text = str_copy(&store->arena, source->text);
		kept->host = host;
		map_put(&store->arena, &store->sources, str_copy(&store->arena, key), kept);
	}
	return kept;
}

static struct pos keep_pos(struct pos_copier *copier, struct pos pos)
{
	if (!pos.source)
		return NO_POS;

	struct source *kept = map_get_by_address(&copier->copies, pos.source);

	if (!kept) {
		kept = keep_source(copier, pos.source);
		map_put_by_address(copier->scratch, &copier->copies, pos.source, kept);
	}
	return (struct pos){kept, pos.offset};
}

struct pos diag_store_copy_pos(struct pos_copier *copier, struct pos pos)
{
	const struct source *kept = map_get_by_address(&copier->copies, pos.source);

	if (kept)
		return (struct pos){kept, pos.offset};
	pthread_mutex_lock(&copier->store->lock);
	pos = keep_pos(copier, pos);
	pthread_mutex_unlock(&copier->store->lock);
	return pos;
}

static const struct entry_chain *keep_chain(struct pos_copier *copier,
					    const struct entry_chain *chain)
{
	struct entry_chain *kept = chain ? map_get_by_address(&copier->copies, chain) : NULL;

	if (chain && !kept) {
		kept = ARENA_NEW(&copier->store->arena, struct entry_chain);
		kept->entry = keep_pos(copier, chain->entry);
		kept->outer = keep_chain(copier, chain->outer);
		map_put_by_address(copier->scratch, &copier->copies, chain, kept);
	}
	return kept;
}

static const struct diag_subject *keep_subject(struct arena *arena,
					       const struct diag_subject *subject)
{
	if (!subject)
		return NULL;

	struct diag_subject kept = {
		str_copy(arena, subject->root), str_copy(arena, subject->resource),
		str_copy(arena, subject->origin), str_copy(arena, subject->field)};

	return arena_copy(arena, &kept, sizeof(kept));
}

static struct diagnostic *keep_diagnostic(struct pos_copier *copier,
					  const struct diagnostic *original)
{
	struct arena *arena = &copier->store->arena;
	struct diagnostic *kept = arena_copy(arena, original, sizeof(*original));

	kept->next = NULL;
	kept->about = NULL;
	kept->subject = keep_subject(arena, original->subject);
	kept->pos = keep_pos(copier, original->pos);
	kept->related = keep_pos(copier, original->related);
	kept->chain = keep_chain(copier, original->chain);
	kept->message = str_copy(arena, original->message);
	kept->hint = str_copy(arena, original->hint);
	kept->related_message = str_copy(arena, original->related_message);
	return kept;
}

struct diag diag_store_copy(struct diag_store *store, const struct diag *diag)
{
	struct pos_copier copier = {store, diag->arena};
	struct diag copy = {0};

	if (!diag->first)
		return copy;
	pthread_mutex_lock(&store->lock);
	for (const struct diagnostic *each = diag->first; each; each = each->next) {
		struct diagnostic *kept = keep_diagnostic(&copier, each);

		diag_take(&copy, &(struct diag){.first = kept, .last = kept});
	}
	pthread_mutex_unlock(&store->lock);
	return copy;
}
