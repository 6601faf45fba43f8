/*
 * Text to trees, in the two YAML dialects that kustomize reads. Trees live in `arena` and may
 * borrow from `source`. Aliases and merge keys come out expanded. Any encoding and line ending
 * is accepted. Bad input gives false and an error; what kustomize would refuse or lose, a warning.
 */
#ifndef KUSTC_YAML_READ_READ_H
#define KUSTC_YAML_READ_READ_H

#include "base/os/pool.h"
#include "yaml/tree/node.h"

struct yaml_documents {
	struct node_list roots; /* without the empty and null documents */
	bool has_no_separator; /* no `---` line cut the text, so a List in it unwraps in place */
};

/* Reads resources or merge patches, typed as go-yaml v3 types them. `pool` may be NULL. */
bool yaml_read_resources(struct arena *arena, struct diag *diag, struct pool *pool,
			 const struct source *source, struct yaml_documents *documents);

/*
 * Reads the first document of a kustomization or other settings, as go-yaml v2 and a conversion to
 * JSON would leave it. `yes` is TAG_BOOL, a time is TAG_STR, keys are strings and the last of two
 * equal keys wins. Scalars keep their text as written. An empty text gives a NULL `*root`.
 */
bool yaml_read_settings(struct arena *arena, struct diag *diag, const struct source *source,
			struct node **root);

/* Reads every document with the types of yaml_read_settings, as Kubernetes' own tools do. */
bool yaml_read_manifests(struct arena *arena, struct diag *diag, const struct source *source,
			 struct yaml_documents *documents);

/* Reads one strict JSON value. Strings are TAG_STR and STYLE_DOUBLE; collections, STYLE_FLOW. */
bool json_read(struct arena *arena, struct diag *diag, const struct source *source,
	       struct node **root);

/*
 * Returns `source` in UTF-8 without a byte order mark, as a copy if it had to be converted. If it
 * is not valid text, returns NULL with an error that names the likely encoding.
 */
const struct source *source_as_utf8(struct arena *arena, struct diag *diag,
				    const struct source *source);

/* The schema in a node's comment, from its `{` on, or "". See yaml/read/schema_comments.h. */
struct str node_schema_comment(const struct node *node);

#endif
