/* JSON inside a longer text. yaml/read/read.h has the reader for a whole source. */
#ifndef KUSTC_YAML_READ_JSON_READ_H
#define KUSTC_YAML_READ_JSON_READ_H

#include "yaml/read/document.h"

/*
 * Reads the first value in the range, which must be valid UTF-8, as json_read does. Anything else
 * gives false and no diagnostic. The dialect makes no difference.
 */
bool json_try_first(const struct read_request *request, struct document *document);

#endif
