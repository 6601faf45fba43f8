#include "kustomize/render/prefetch.h"

#include <pthread.h>

#include "io/net/url.h"
#include "kustomize/load/remotes.h"
#include "kustomize/render/remote_search.h"

struct build_plan {
	build_lister *list;
	const void *context;
	pthread_mutex_t lock; /* held during the prefetch, so that the other builds wait for it */
	bool is_prefetched;
};

struct build_plan *build_plan_new(struct arena *arena, build_lister *list, const void *context)
{
	struct build_plan *plan = ARENA_NEW(arena, struct build_plan);

	*plan = (struct build_plan){list, context, PTHREAD_MUTEX_INITIALIZER};
	return plan;
}

struct planned_roots {
	const struct builder *builder;
	struct root_list roots;
};

static void list_roots(const void *context, struct arena *arena, struct planned_builds *builds)
{
	const struct planned_roots *planned = context;

	ARRAY_EACH(root, &planned->roots)
		ARRAY_PUSH(arena, builds, (struct planned_build){planned->builder, root});
}

struct build_plan *build_plan_of_roots(struct arena *arena, const struct builder *builder,
				       struct root_list roots)
{
	struct planned_roots planned = {builder, roots};

	return build_plan_new(arena, list_roots, arena_copy(arena, &planned, sizeof(planned)));
}

/* Remotes that are fetched side by side. */
struct batch {
	struct pool *pool;
	struct searched *searched;
	struct found_remotes remotes;
};

static void fetch_batch(struct batch *batch, struct arena *arena);

/* Goes through the loader, so that all its rules on what may be fetched apply. */
static const struct loader *fetch(struct load_context *load, const struct found_remote *remote)
{
	struct load_entry entry = {0};

	switch (remote->use) {
	case USED_AS_TARGET:
		return loader_open(load, remote->builder->storage, remote->url.text, true);
	case USED_AS_ENTRY:
		loader_resolve(load, remote->loader, remote->url, &entry);
		return entry.base;
	case USED_AS_COMPONENT:
		return loader_enter(load, remote->loader, remote->url);
	case USED_AS_FILE:
		loader_read(load, remote->loader, remote->url);
		return NULL;
	case USED_AS_CHART:
		helm_prefetch(&(struct plugin_call){&(struct step){load->arena, load->diag},
						    &remote->builder->options->plugins, NULL, load,
						    remote->loader},
			      remote->helm_globals, remote->chart);
	}
	return NULL;
}

static bool fetch_and_search(void *context, size_t index, struct arena *arena, struct diag *unused)
{
	const struct batch *batch = context;
	const struct found_remote *remote = &batch->remotes.items[index];
	struct load_log log = {0};
	struct load_context load = {arena, &(struct diag){.arena = arena}, &log};
	const struct loader *base = fetch(&load, remote);

	(void)unused;
	if (base) {
		struct batch inner = {batch->pool, batch->searched};

		search_base(
			&(struct search){arena, batch->searched, &inner.remotes, remote->builder},
			base);
		fetch_batch(&inner, arena);
	} else if (log.needs & NEEDS_NETWORK) {
		remotes_note_unreachable(remote->builder->storage.remotes,
					 remote->chart ? helm_chart_describe(arena, remote->chart)
						       : url_redacted(arena, remote->url.text));
	}
	return true;
}

/* A second use of a remote only waits for the first, so it must not keep a thread from others. */
static void put_repeats_last(struct arena *arena, struct found_remotes *remotes)
{
	struct found_remotes repeats = {0};
	struct map seen = {0};
	size_t kept = 0;

	ARRAY_EACH(remote, remotes) {
		if (map_add_key(arena, &seen, remote->source))
			remotes->items[kept++] = *remote;
		else
			ARRAY_PUSH(arena, &repeats, *remote);
	}
	ARRAY_EACH(remote, &repeats)
		remotes->items[kept++] = *remote;
}

static void fetch_batch(struct batch *batch, struct arena *arena)
{
	put_repeats_last(arena, &batch->remotes);
	if (batch->remotes.count > 1)
		pool_announce(batch->pool, SIZE_MAX);
	pool_each(batch->pool, batch->remotes.count, fetch_and_search, batch, arena,
		  &(struct diag){.arena = arena});
}

/* These threads wait for the network, so they are a pool of their own, with one per connection. */
static void prefetch(const struct remotes *remotes, struct arena *arena,
		     const struct planned_builds *builds, bool skips_components)
{
	struct searched searched = {.lock = PTHREAD_MUTEX_INITIALIZER};
	struct batch batch = {pool_new(remotes_connections(remotes)), &searched};

	ARRAY_EACH(build, builds)
		search_root(&(struct search){arena, &searched, &batch.remotes, build->builder},
			    build->root, skips_components);

	/* A lone chart is left to its build, which pulls it in place just as kustomize does. */
	if (batch.remotes.count != 1 || !batch.remotes.items[0].chart)
		fetch_batch(&batch, arena);
	pool_free(batch.pool);
	arena_release(&searched.arena);
}

void prefetch_for(const struct builder *builder, const struct build_request *request)
{
	struct build_plan *plan = request->plan;
	struct planned_builds builds = {0};
	struct arena arena = {0};

	if (!plan) {
		ARRAY_PUSH(&arena, &builds, (struct planned_build){builder, request->root});
	} else {
		pthread_mutex_lock(&plan->lock);
		if (!plan->is_prefetched)
			plan->list(plan->context, &arena, &builds);
		plan->is_prefetched = true;
	}
	if (builds.count)
		prefetch(builder->storage.remotes, &arena, &builds, request->skipped_component);
	if (plan)
		pthread_mutex_unlock(&plan->lock);
	arena_release(&arena);
}
