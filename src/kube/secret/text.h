/* What is secret in a text. */
#ifndef KUSTC_KUBE_SECRET_TEXT_H
#define KUSTC_KUBE_SECRET_TEXT_H

#include "kube/secret/values.h"

/* How much is hidden depends on what is lost by hiding too much. */
enum text_use {
	TEXT_OF_DATA, /* a string in a resource, or a program's output: what is surely secret */
	TEXT_OF_MESSAGE, /* our own words, which may speak of Secrets without holding one */
	TEXT_OF_FILE, /* to be quoted under a message: all that may be secret */
};

/*
 * Returns the Secrets' manifests, credentials in URLs, private keys and known `values` in `text`,
 * merged. `values` may be NULL.
 */
struct text_ranges secret_find_in_text(struct arena *arena, struct str text, enum text_use use,
				       const struct secret_values *values);

/* Returns `text` with `***` for each of those. The result may borrow from `text`. */
struct str secret_redact_text(struct arena *arena, struct str text, enum text_use use,
			      const struct secret_values *values);

#endif
