/* Texts that change when they are written and read back. Results are `text` or live in `arena`. */
#ifndef KUSTC_YAML_WRITE_ROUNDTRIP_H
#define KUSTC_YAML_WRITE_ROUNDTRIP_H

#include "yaml/write/style.h"

/* Written by go-yaml v3 as a `>` scalar, which the text fits. */
struct str roundtrip_folded(struct arena *arena, const struct scanned *scanned);

/* Written as JSON but read as YAML, in which U+0085 is also a line break to fold. */
struct str roundtrip_json_as_yaml(struct arena *arena, struct str text);

#endif
