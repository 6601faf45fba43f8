/* What a single word says about secrets. Every test here ignores letter case. */
#ifndef KUSTC_KUBE_SECRET_NAMES_H
#define KUSTC_KUBE_SECRET_NAMES_H

#include "base/core/str.h"

/* Whether `word` is one of `words`, which end with NULL. */
bool word_is_among(struct str word, const char *const *words);

/* These accept a typing mistake too, since a misspelt Secret holds the same values. */
bool name_is_secret_kind(struct str name);
bool name_is_secret_generator(struct str name);
bool name_is_string_data(struct str name);
bool name_is_data(struct str name); /* `data` or `stringData` */

/* Whether the name is that of a credential wherever it stands, as `DB_PASSWORD` is. */
bool name_is_credential(struct str name);

/* Also accepts names such as `key` and `auth`, which mean a credential only in some places. */
bool name_may_be_credential(struct str name);

/* Whether Kubernetes allows the characters of `name` in a key of a Secret. */
bool name_is_valid_key(struct str name);

/* Whether `word` mixes letter case and digits as base64 does, and names do not. */
bool word_looks_random(struct str word);

/* Whether `word` is made of the characters of keys and slashes, and does not look random. */
bool word_is_name_or_path(struct str word);

/* Whether it is such a word with a folder or an extension, which a password seldom is. */
bool word_is_surely_path(struct str word);

/* Whether `text` starts like `$(VAR)`, `${VAR}`, `$VAR` or `{{ var }}`, and so holds no value. */
bool text_is_placeholder(struct str text);

#endif
