/* What Flux, Argo CD and Helm do with an object, as far as its annotations say. */
#ifndef KUSTC_TOOLS_RISKS_DEPLOYERS_H
#define KUSTC_TOOLS_RISKS_DEPLOYERS_H

#include "tools/risks/risks.h"

enum fate {
	FATE_CREATED,
	FATE_UPDATED, /* in place, and so the server's rules for an update apply */
	FATE_FORCED, /* updated, or else deleted and created again */
	FATE_SKIPPED, /* the deployer leaves an object that exists as it is */
	FATE_SUPERSEDED, /* it has a new name hash, so one is created and one deleted */
	FATE_DELETED,
	FATE_ORPHANED, /* it is removed from the manifests, but stays in the cluster */
};

enum fate fate_of(const struct resource_change *change);

#endif
