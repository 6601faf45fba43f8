/* Which strings must be quoted when they are written into a resource. */
#ifndef KUSTC_YAML_EDIT_QUOTING_H
#define KUSTC_YAML_EDIT_QUOTING_H

#include "base/core/str.h"

/*
 * Whether `text`, read as a whole YAML 1.1 document, would be something other than a string:
 * `yes`, `12`, `a: b`. False for "", text of several lines and text that does not parse.
 * Upstream: IsValueNonString in kyaml/yaml/compatibility.go.
 */
bool scalar_needs_quotes(struct str text);

#endif
