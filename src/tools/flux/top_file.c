/* Upstream: kustomize/kustomize_generator.go in fluxcd/pkg. */
#include "tools/flux/top_file.h"

#include "base/core/path.h"
#include "kustomize/load/lookup.h"
#include "tools/flux/ignored_entries.h"
#include "tools/flux/manifest_scan.h"
#include "yaml/read/read.h"
#include "yaml/unmarshal/unmarshal.h"

static bool decode_leniently(struct diag *diag, const struct node *root, bool skips_unknown,
			     struct kustomization *top)
{
	struct unmarshaler unmarshaler = {diag->arena, diag, RULES_YAML_AS_JSON, skips_unknown,
					  .kustomization = &kustomization_table};

	*top = (struct kustomization){0};
	return unmarshal(&unmarshaler, STR("the kustomization"), &kustomization_table, root, top);
}

/* Flux drops an unknown field without a word, so kustomize's error for it becomes a finding. */
static bool decode(struct load_context *context, const struct node *root, struct kustomization *top)
{
	struct diag strict = {context->arena, context->diag->chain}, lenient = strict;

	if (decode_leniently(&strict, root, false, top)) {
		diag_take(context->diag, &strict);
		return true;
	}

	bool ok = decode_leniently(&lenient, root, true, top);
	const struct diagnostic *unknown = diag_first_error(&strict);

	diag_take(context->diag, &lenient);
	if (!ok)
		return false;
	finding_at(context->diag, "unknown-field", unknown->pos, "%.*s; Flux drops it",
		   STR_ARG(unknown->message));
	if (unknown->hint.len)
		diag_hint(context->diag, "%.*s", STR_ARG(unknown->hint));
	return true;
}

static bool read_file(struct load_context *context, const struct source *file,
		      struct kustomization *top)
{
	struct node *root;

	if (!yaml_read_settings(context->arena, context->diag, file, &root) ||
	    !decode(context, root, top))
		return false;
	top->source = file;
	if (!top->api_version.text.len)
		top->api_version = (struct located){STR("kustomize.config.k8s.io/v1beta1"), {file}};
	/* This is how Flux keeps such a file from being empty. It shows in the output. */
	if (!top->resources.count) {
		ARRAY_CLEAR(&top->build_metadata);
		ARRAY_PUSH(context->arena, &top->build_metadata,
			   (struct located){STR("originAnnotations"), {file}});
	}
	return true;
}

static bool generate(const struct top_file_request *request, struct pos named_at,
		     struct kustomization *top)
{
	struct load_context *context = request->context;
	struct str path = loader_show(context->arena, request->loader, kustomization_names[0]);

	top->source = source_new(context->arena, path, STR(""));
	if (!flux_scan_manifests(context, request->loader, named_at, &top->resources) ||
	    (request->ignores && !flux_skip_ignored_manifests(request, &top->resources)))
		return false;
	if (!top->resources.count)
		top->namespace = (struct located){STR("_placeholder"), named_at};
	return true;
}

static bool read_or_generate(const struct top_file_request *request, struct kustomization *top)
{
	struct load_context *context = request->context, attempt = *context;
	struct diag diag = diag_tentative(context->diag);
	const struct flux_kustomization *object = request->object;
	struct pos named_at = object->path.pos.source ? object->path.pos : object->name.pos;

	attempt.diag = &diag;

	const struct source *file = loader_read_kustomization(&attempt, request->loader, named_at);

	if (file)
		return read_file(context, file, top);
	if (!flux_has_kustomization(context, request->loader, STR(".")))
		return generate(request, named_at, top);
	diag_take(context->diag, &diag);
	return false;
}

static bool is_local_and_relative(struct str path)
{
	static const struct str remote_starts[] = {
		STR_INIT("git::"),	 STR_INIT("gh:"),	  STR_INIT("ssh://"),
		STR_INIT("https://"),	 STR_INIT("http://"),	  STR_INIT("git@"),
		STR_INIT("github.com:"), STR_INIT("github.com/"),
	};

	for (size_t i = 0; i < COUNT_OF(remote_starts); i++)
		if (str_strip_prefix_ignoring_case(&path, remote_starts[i]))
			return false;
	str_strip_prefix_ignoring_case(&path, STR("file://"));
	return !path_is_absolute(path);
}

static bool skip_missing_component(const struct top_file_request *request,
				   const struct lookup *lookup)
{
	struct diag *diag = request->context->diag;

	if (request->object->ignore_missing_components && lookup->found.error == ENOENT)
		return true;
	if (!request->ignores && str_contains(lookup->path.text, STR("${"))) {
		note_at(diag, "unresolved-variable", lookup->path.pos,
			"this component is left out, since its path holds a variable");
		return true;
	}
	lookup_folder(lookup);
	diag->last->rule = "missing-path";
	return false;
}

static bool add_components(const struct top_file_request *request, struct kustomization *top)
{
	struct load_context *context = request->context;

	ARRAY_EACH(path, &request->object->components) {
		if (!is_local_and_relative(path->text))
			return error_at(
				context->diag, path->pos,
				"a component of a Flux Kustomization must be a relative path");

		struct lookup lookup = lookup_path(context, request->loader, *path, LOOKUP_KIND);

		if (lookup.found.kind != FS_MISSING)
			ARRAY_PUSH(context->arena, &top->components, *path);
		else if (!skip_missing_component(request, &lookup))
			return false;
	}
	return true;
}

/* An entry replaces the first one of its name, with all its fields. */
static void add_images(struct arena *arena, const struct flux_kustomization *object,
		       struct kustomization *top)
{
	struct map indexes = {0};
	size_t indexed = 0;

	ARRAY_EACH(image, &object->images) {
		for (; indexed < top->images.count; indexed++) {
			void **slot =
				map_slot(arena, &indexes, top->images.items[indexed].name.text);

			if (!*slot)
				*slot = arena_copy(arena, &indexed, sizeof(indexed));
		}

		const size_t *index = map_get(&indexes, image->name.text);

		if (index)
			top->images.items[*index] = *image;
		else
			ARRAY_PUSH(arena, &top->images, *image);
	}
}

static void override(struct located *setting, struct located value)
{
	if (value.text.len)
		*setting = value;
}

static bool merge_spec(const struct top_file_request *request, struct kustomization *top)
{
	const struct flux_kustomization *object = request->object;

	override(&top->namespace, object->target_namespace);
	override(&top->name_prefix, object->name_prefix);
	override(&top->name_suffix, object->name_suffix);
	ARRAY_EACH(patch, &object->patches)
		ARRAY_PUSH(request->context->arena, &top->patches, *patch);
	add_images(request->context->arena, object, top);
	return add_components(request, top);
}

const struct kustomization *flux_top_file(const struct top_file_request *request)
{
	struct load_context *context = request->context;
	struct kustomization *top = ARENA_NEW(context->arena, struct kustomization);

	if (!read_or_generate(request, top) ||
	    (request->ignores && !flux_drop_ignored_entries(request, top)) ||
	    !merge_spec(request, top))
		return NULL;
	kustomization_complete(context->arena, top);
	return kustomization_check(context->diag, top) ? top : NULL;
}
