/*
 * Keeps secrets marked across a plugin. A plugin gets text and returns text, so the marks of
 * secret.h are lost on the way, and the plugin may make copies of its own.
 */
#ifndef KUSTC_KUBE_SECRET_HANDOVER_H
#define KUSTC_KUBE_SECRET_HANDOVER_H

#include "kube/resource/set.h"
#include "kube/secret/values.h"

struct secret_handover {
	struct secret_values values; /* all that was secret */
	struct map public_texts; /* a set of the texts that were not */
};

/* Call this before the plugin runs. The result lives in `arena`. */
struct secret_handover secret_hand_over(struct arena *arena, const struct resource_set *sent);

/* Marks each text of `returned` that holds a secret value, unless it was sent as a public text. */
void secret_take_back(const struct secret_handover *handover, const struct resource_set *returned);

#endif
