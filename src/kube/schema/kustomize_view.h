/*
 * Stacks that give the answers that kustomize 5.8.1 would, so that `check` can compare the two.
 * kustomize takes one file, and loads it and its built-in schema when it first needs them. Each
 * load replaces the definitions of the same name. Upstream: kyaml/openapi/openapi.go.
 */
#ifndef KUSTC_KUBE_SCHEMA_KUSTOMIZE_VIEW_H
#define KUSTC_KUBE_SCHEMA_KUSTOMIZE_VIEW_H

#include "kube/schema/schemas.h"

/* What has made kustomize load a schema. A view writes here, so only one thread may use it. */
struct schema_needs {
	bool by_merge;
	bool by_scope; /* of a type that is not built in */
};

enum file_view {
	FILE_WITH_BUILT_IN,
	FILE_INSTEAD_OF_BUILT_IN,
	FILE_WITHOUT_DEFINITIONS, /* CRDs */
	FILE_UNREADABLE, /* protobuf: kustomize crashes if it comes to load it */
};

/* The view before any file is chosen. It lives in `arena`, and uses the store of `schemas`. */
const struct schemas *kustomize_view_start(struct arena *arena, const struct schemas *schemas,
					   struct schema_needs *needs);

/*
 * The view once `file` is chosen, which depends on the needs so far and resets them. Returns NULL
 * after an error.
 */
const struct schemas *kustomize_view_choose(const struct schemas *view, struct diag *diag,
					    const struct source *file, enum file_view *outcome);

/* Every merge calls this. It does nothing unless `schemas` is a view. */
void kustomize_view_note_merge(const struct schemas *schemas);

#endif
