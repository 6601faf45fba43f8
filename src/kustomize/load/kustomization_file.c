/* Finding the one kustomization file of a folder. */
#include <errno.h>

#include "base/diag/nearest.h"
#include "kustomize/load/lookup.h"

const struct str kustomization_names[KUSTOMIZATION_NAME_COUNT] = {
	STR_INIT("kustomization.yaml"),
	STR_INIT("kustomization.yml"),
	STR_INIT("Kustomization"),
};

bool is_kustomization_name(struct str name)
{
	for (size_t i = 0; i < KUSTOMIZATION_NAME_COUNT; i++)
		if (str_eq(name, kustomization_names[i]))
			return true;
	return false;
}

static void report_none(struct load_context *context, const struct loader *loader,
			struct pos named_at)
{
	struct nearest nearest = {.wanted = kustomization_names[0]};
	struct fs_entries entries;

	error_at(context->diag, named_at,
		 "folder `%.*s` has no kustomization.yaml, kustomization.yml or Kustomization",
		 STR_ARG(loader->shown));
	if (fs_list(loader->fs, context->arena, loader->root, &entries) == 0) {
		ARRAY_EACH(entry, &entries)
			nearest_offer(&nearest, entry->name);
	}
	if (nearest.best.len)
		diag_hint(context->diag, "rename `%.*s` to kustomization.yaml",
			  STR_ARG(nearest.best));
	else if (named_at.source)
		diag_hint(context->diag, "add one there, or list the folder's files one by one");
	else
		diag_hint(context->diag, "`kustc create --autodetect` in that folder writes one");
}

/* A file that cannot be read is skipped. Upstream: api/internal/target/kusttarget.go. */
const struct source *loader_read_kustomization(struct load_context *context,
					       const struct loader *loader, struct pos named_at)
{
	struct lookup chosen = {0}, unreadable = {0};

	for (size_t i = 0; i < KUSTOMIZATION_NAME_COUNT; i++) {
		struct located name = {kustomization_names[i], named_at};
		struct lookup candidate = lookup_path(context, loader, name,
						      chosen.loader ? LOOKUP_KIND : LOOKUP_TEXT);
		const struct fs_found *found = &candidate.found;

		/* A second file is rare, so it is opened only once it is known to exist. */
		if (chosen.loader && found->kind == FS_FILE)
			candidate = lookup_path(context, loader, name, LOOKUP_TEXT);
		if (found->text.ptr && chosen.loader) {
			error_at(context->diag, named_at, "folder `%.*s` has both %s and %s",
				 STR_ARG(loader->shown), chosen.path.text.ptr, name.text.ptr);
			diag_hint(context->diag, "remove one of them");
			return NULL;
		}
		if (found->text.ptr)
			chosen = candidate;
		else if (!unreadable.loader && (found->error != ENOENT || found->crossed_link))
			unreadable = candidate;
	}
	if (chosen.loader || unreadable.loader)
		return lookup_source(chosen.loader ? &chosen : &unreadable);

	struct lookup usual = lookup_path(
		context, loader, (struct located){kustomization_names[0], named_at}, LOOKUP_KIND);

	if (!lookup_report_submodule(&usual))
		report_none(context, loader, named_at);
	return NULL;
}
