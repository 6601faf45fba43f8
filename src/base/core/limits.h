/* Bounds on input. Past one, a build stops with a message that names the limit and the place. */
#ifndef KUSTC_BASE_CORE_LIMITS_H
#define KUSTC_BASE_CORE_LIMITS_H

enum {
	MEGABYTE = 1 << 20, /* the unit in which messages give a limit */
	LIMIT_NESTING = 1000,
	LIMIT_FLOW_NESTING = 200, /* libyaml is quadratic in flow depth */
	LIMIT_ALIAS_NODES = 1000000, /* nodes that the aliases of one file may copy */
	LIMIT_ALIAS_BYTES = 256 * MEGABYTE,
	LIMIT_FILE_BYTES = 256 * MEGABYTE,
	LIMIT_BASE_CHAIN = 2000,
	LIMIT_KUSTOMIZATIONS = 1000000, /* kustomizations built for one root, repeats included */
	LIMIT_DEPLOYMENTS = 10000, /* below one entry point */
	LIMIT_DEPLOYMENT_DEPTH = 32,
	LIMIT_SUBSTITUTED_BYTES = 64 * MEGABYTE, /* that Flux's variables put into one resource */
	LIMIT_FLUX_DEPTH = 100, /* Kustomizations within each other, in `flux build --recursive` */
	LIMIT_FLUX_KUSTOMIZATIONS = 100000, /* and how many in all */
};

#endif
