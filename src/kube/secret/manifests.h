/*
 * Finds Secrets in YAML or JSON that is still text: a file that may not parse, or a string in a
 * resource. This goes by the look of the lines, and takes whole documents or outermost list items.
 */
#ifndef KUSTC_KUBE_SECRET_MANIFESTS_H
#define KUSTC_KUBE_SECRET_MANIFESTS_H

#include "kube/secret/ranges.h"

/*
 * Adds each Secret with data, each patch to such data, and each secretGenerator with literals.
 * `when_in_doubt` also adds what only mentions one of these, and each line that sets a password.
 */
void manifests_find_secrets(struct text_ranges *ranges, struct str text, bool when_in_doubt);

/*
 * Returns the offset of a `---` line after `from` that surely starts a document, or `text.len`.
 * What is found after such a line does not depend on the text before it.
 */
size_t manifests_next_document(struct str text, size_t from);

/* Whether `text` has a `data` or `stringData` key, or a JSON pointer into one, of any kind. */
bool manifest_has_data(struct str text);

#endif
