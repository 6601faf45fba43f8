/* Texts that change when they are written and read back. Results are `text` or live in `arena`. */
#ifndef KUSTC_YAML_WRITE_ROUNDTRIP_H
#define KUSTC_YAML_WRITE_ROUNDTRIP_H

#include "yaml/write/style.h"

/* Returns the text as read back from a `>` scalar of go-yaml v3. That style must fit the text. */
struct str roundtrip_folded(struct arena *arena, const struct scanned *scanned);

/* Returns the text as written in JSON but read as YAML, which folds U+0085 as a line break. */
struct str roundtrip_json_as_yaml(struct arena *arena, struct str text);

#endif
