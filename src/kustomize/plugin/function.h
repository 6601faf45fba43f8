/*
 * KRM functions: programs or containers that read and print a ResourceList. Private to this folder.
 * Upstream: kyaml/fn/runtime/runtimeutil/functiontypes.go.
 */
#ifndef KUSTC_KUSTOMIZE_PLUGIN_FUNCTION_H
#define KUSTC_KUSTOMIZE_PLUGIN_FUNCTION_H

#include "base/os/subprocess.h"
#include "kustomize/plugin/plugin.h"

struct mount {
	struct located type, source, target;
	bool writable;
};

struct container_spec {
	struct located image;
	bool network;
	ARRAY_OF(struct mount) mounts;
	struct located_list env;
};

struct exec_spec {
	struct located path;
	struct located_list args, env;
};

struct function_spec {
	struct container_spec container; /* used instead of `exec` if it has an image */
	struct exec_spec exec;
	bool defer_failure; /* makes no difference to a function that runs alone */
};

/* Whether a configuration is for a function, rather than an exec plugin. */
bool function_is_declared(const struct node *config);

/* `config` must have been through yaml_convert_printed. Refuses mounts from outside its folder. */
bool function_spec_read(struct plugin_call *call, const struct node *config,
			struct function_spec *spec);

/* Returns the command, without its input: `docker run`, or the function's own program. */
struct subprocess function_command(struct plugin_call *call, const struct function_spec *spec);

/*
 * Consumes `config` and `resources`, which come from exchange.h. Returns the resources that came
 * back, as YAML documents, or NULL after an error. exchange_generate explains `*verbatim`.
 */
const struct source *function_run(struct plugin_call *call, struct node *config,
				  struct node_list *resources, bool *verbatim);

#endif
