/* Compares two trees, and makes the least changes to the text of the first that give the second. */
#ifndef KUSTC_YAML_SPLICE_TEXT_UPDATE_H
#define KUSTC_YAML_SPLICE_TEXT_UPDATE_H

#include "yaml/splice/splice.h"

/*
 * Adds the changes to `splicer`. `old` is what its text decodes to, so it may lack the fields that
 * are empty there. Odd texts can defeat this: the caller must decode the result to be sure.
 */
void text_update(struct splicer *splicer, const struct node *old, const struct node *new);

#endif
