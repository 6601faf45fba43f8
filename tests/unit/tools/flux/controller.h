/* Builds the folder repo/app as kustomize-controller would, with repo as its source. */
#ifndef KUSTC_TESTS_CONTROLLER_H
#define KUSTC_TESTS_CONTROLLER_H

#include "scratch.h"

#include "base/core/path.h"
#include "kustomize/render/output.h"
#include "tools/flux/artifact.h"
#include "tools/flux/flux_root.h"

#define MAP_NAMED(name) "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: " name "\n"

/* Set what the test needs of the first three members. */
struct deployment {
	const char *spec; /* its first line is line 5 of test.yaml; NULL for no object */
	const char *ignore;
	struct flux_variables variables;

	struct str output; /* "" after an error */
	struct resource_set resources;
	struct located_list unresolved;
	struct str_list inputs; /* relative to repo */
};

static inline const struct flux_kustomization *object_with_spec(struct fixture *f, const char *spec)
{
	struct str text =
		str_format(&f->arena,
			   "apiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\n"
			   "metadata: {name: app, namespace: flux}\nspec:\n%s",
			   spec);

	return flux_kustomization_find(&f->arena, &f->diag, test_source(f, text.ptr), STR("app"),
				       STR("flux"));
}

static inline void add_inputs(struct fixture *f, struct deployment *deployment, struct str top,
			      const struct load_log *log)
{
	const struct str_list *lists[] = {&log->read, &log->probed};
	struct str relative;

	for (size_t i = 0; i < COUNT_OF(lists); i++)
		ARRAY_EACH(path, lists[i])
			if (path_relative(&f->arena, top, *path, &relative))
				ARRAY_PUSH(&f->arena, &deployment->inputs,
					   str_copy(&f->arena, relative));
}

static inline void deploy(struct fixture *f, struct deployment *deployment)
{
	struct fs *disk = fs_open_disk();
	struct str top = fs_absolute(disk, &f->arena, STR("repo"));
	struct load_log described = {0}, built = {0};
	struct load_context context = {&f->arena, &f->diag, &described};
	struct flux_artifact *artifact = flux_artifact_open(
		&context, disk, top, (struct located){str_from(deployment->ignore)});
	struct storage storage = {flux_artifact_fs(artifact)};
	struct schema_store *store = schema_store_new();
	struct build_options given = {.lints = true,
				      .plugins = {.enable_helm = true, .enable_plugins = true}};
	struct build_options options = flux_build_options(&given);
	struct builder *builder = builder_new(storage, schemas_default(store), &options);
	struct flux_request request = {
		deployment->spec ? object_with_spec(f, deployment->spec) : NULL, STR("repo/app"),
		deployment->variables, &deployment->unresolved};
	struct root root;
	struct build_request build = {&root, &f->arena, &f->diag, .log = &built};
	struct buf text = {0};

	if (flux_controller_root(&context, storage, &request, &root) &&
	    build_root(builder, &build, &deployment->resources))
		assert_true(render_stream(&text, &f->diag, &deployment->resources));
	deployment->output = buf_finish(&text, &f->arena);
	add_inputs(f, deployment, top, &described);
	add_inputs(f, deployment, top, &built);
	builder_free(builder);
	schema_store_free(store);
	flux_artifact_close(artifact);
	fs_close(disk);
}

#endif
