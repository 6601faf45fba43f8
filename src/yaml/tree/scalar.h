/* What the text of a plain scalar means. */
#ifndef KUSTC_YAML_TREE_SCALAR_H
#define KUSTC_YAML_TREE_SCALAR_H

#include "yaml/tree/node.h"

/* A longer text that starts with a letter is a string in every dialect. */
enum { SCALAR_LONGEST_WORD = sizeof("false") - 1 };

/* Types a scalar of a resource (go-yaml v3): null, bool, int, float, time, merge or string. */
enum node_tag scalar_resolve(struct str text);

/* Types a scalar of settings (go-yaml v2): `yes` and `off` are bools, and a time is a string. */
enum node_tag scalar_resolve_setting(struct str text);

/* Each reads any spelling of its type in either dialect, and fails on other text. */
bool scalar_to_bool(struct str text, bool *value);
bool scalar_to_int(struct str text, int64_t *value);
bool scalar_to_float(struct str text, double *value); /* also reads an int */

/* These format as Go's FormatFloat with 'f' and as its %v do. The result lives in `arena`. */
struct str float_format_positional(struct arena *arena, double value);
struct str float_format_general(struct arena *arena, double value);

#endif
