/* Renders an Application from a test's folder, which stands for the repository. */
#ifndef KUSTC_TESTS_ARGOCD_SUPPORT_H
#define KUSTC_TESTS_ARGOCD_SUPPORT_H

#include "scratch.h"

#include "base/core/path.h"
#include "io/fs/view.h"
#include "kube/resource/read.h"
#include "kustomize/render/output.h"
#include "tools/argocd/argocd_root.h"

#define OBJECT(kind, name) "apiVersion: v1\nkind: " kind "\nmetadata:\n  name: " name "\n"
#define MAP_NAMED(name) OBJECT("ConfigMap", name)

/* The fields of a spec start on line 6. */
#define APPLICATION_START                                       \
	"apiVersion: argoproj.io/v1alpha1\nkind: Application\n" \
	"metadata: {name: shop, namespace: team}\nspec:\n  destination: {namespace: prod}\n"

struct rendered {
	bool ok;
	struct str text;
	struct str names; /* NAMESPACE/NAME of each resource, with spaces between */
	struct str skipped;
	struct load_log log; /* of the description alone */
};

static inline struct resource *read_resource(struct fixture *f, const struct schemas *schemas,
					     const char *text)
{
	struct resource_list resources = {0};

	assert_true(resources_read(&(struct step){&f->arena, &f->diag}, NULL, schemas,
				   test_source(f, text), &resources));
	return resources.items[0];
}

static inline bool describe_sources(struct fixture *f, struct storage storage,
				    const struct argocd_application *application,
				    struct root_list *parts, struct rendered *rendered)
{
	struct load_context context = {&f->arena, &f->diag, &rendered->log};

	ARRAY_EACH(source, &application->sources) {
		struct argocd_request request = {application, source,
						 str_or(source->path.text, STR("."))};
		struct argocd_part part;

		if (!argocd_source_root(&context, storage, &request, &part))
			return false;
		if (part.skipped.len)
			rendered->skipped = part.skipped;
		else
			ARRAY_PUSH(&f->arena, parts, part.root);
	}
	return true;
}

static inline bool build_and_print(struct fixture *f, struct builder *builder, struct root root,
				   struct rendered *rendered)
{
	struct resource_set resources;
	struct buf text = {0}, names = {0};

	if (!build_root(builder, &(struct build_request){&root, &f->arena, &f->diag}, &resources))
		return false;
	assert_true(render_stream(&text, &f->diag, &resources));
	ARRAY_EACH(resource, &resources)
		buf_printf(&names, "%s%.*s/%.*s", names.len ? " " : "",
			   STR_ARG((*resource)->id.namespace), STR_ARG((*resource)->id.name));
	rendered->text = buf_finish(&text, &f->arena);
	rendered->names = buf_finish(&names, &f->arena);
	return true;
}

/* `spec` is indented by two spaces. `settings` is the text of an argocd-cm. */
static inline struct rendered render_with(struct fixture *f, const char *spec, const char *settings)
{
	struct fs *disk = fs_open_disk();
	struct storage storage = {fs_open_view((struct fs_view){disk, fs_working_dir(disk)})};
	struct schema_store *store = schema_store_new();
	const struct schemas *schemas = schemas_default(store);
	struct str text = str_concat(&f->arena, STR(APPLICATION_START), str_from(spec));
	struct argocd_application *application =
		argocd_application_decode(&f->arena, &f->diag, read_resource(f, schemas, text.ptr));
	struct argocd_settings read =
		argocd_settings_read(&f->arena, read_resource(f, schemas, settings));
	struct build_options options = argocd_build_options(&(struct build_options){0}, &read);
	struct builder *builder = builder_new(storage, schemas, &options);
	struct rendered rendered = {0};
	struct root_list parts = {0};

	if (application)
		application->settings = read;
	rendered.ok =
		application && describe_sources(f, storage, application, &parts, &rendered) &&
		build_and_print(f, builder, argocd_application_root(&f->arena, application, parts),
				&rendered);
	builder_free(builder);
	schema_store_free(store);
	fs_close(storage.fs);
	fs_close(disk);
	return rendered;
}

static inline struct rendered render(struct fixture *f, const char *spec)
{
	return render_with(f, spec, MAP_NAMED("argocd-cm"));
}

static inline bool has_path(const struct str_list *paths, const char *ending)
{
	ARRAY_EACH(path, paths)
		if (str_ends_with(*path, str_from(ending)))
			return true;
	return false;
}

#define assert_holds(text, words) check_holds((text), (words), __FILE__, __LINE__)

static inline void check_holds(struct str text, const char *words, const char *file, int line)
{
	if (!str_contains(text, str_from(words)))
		check_str(text, words, file, line);
}

#endif
