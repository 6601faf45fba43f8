#include "tools/edit/default_build.h"

#include "kube/secret/messages.h"
#include "kustomize/render/build.h"
#include "kustomize/render/output.h"

struct default_build default_build(struct arena *arena, struct storage storage, struct str target)
{
	struct schema_store *store = schema_store_new();
	struct build_options options = {0};
	struct builder *builder = builder_new(storage, schemas_default(store), &options);
	struct root root = {target};
	struct diag diag = {.arena = arena};
	struct resource_set resources;
	struct buf out = {0};
	bool succeeded =
		build_root(builder, &(struct build_request){&root, arena, &diag}, &resources) &&
		render_stream(&out, &diag, &resources);

	/* The diagnostics may point into what the builder owns. */
	if (!succeeded) {
		out.len = 0;
		secret_render(&out, &diag, (struct diag_options){.quiet = true});
	}
	builder_free(builder);
	schema_store_free(store);

	struct str text = buf_finish(&out, arena);

	return succeeded ? (struct default_build){.output = text}
			 : (struct default_build){.error = text};
}
