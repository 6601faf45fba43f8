/* The inputs of a ConfigMap or Secret generator. Upstream: api/kv/kv.go. */
#ifndef KUSTC_KUSTOMIZE_GENERATE_KEY_VALUES_H
#define KUSTC_KUSTOMIZE_GENERATE_KEY_VALUES_H

#include "kustomize/generate/generate.h"

struct key_values {
	ARRAY_MEMBERS(struct pair);
};

/* Appends the pairs of the env files, the literals and the files, in that order. */
bool key_values_load(struct generation *generation, bool is_secret,
		     const struct generator_settings *settings, struct key_values *pairs);

/* Appends the pairs of one env file, in any encoding and with any line endings. */
bool env_file_read(struct arena *arena, struct diag *diag, const struct source *file,
		   struct key_values *pairs);

#endif
