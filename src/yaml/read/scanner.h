/*
 * A fast reader for the YAML that people write: block and flow collections, scalars of every style
 * and comments. It takes a whole document or declines it, and reports no error. libyaml defines the
 * language, and reads what is declined: anchors, tags, `?` and `<<` keys, directives, several
 * documents in one range, a root that is a scalar, CR, most tabs outside a text, and every mistake.
 */
#ifndef KUSTC_YAML_READ_SCANNER_H
#define KUSTC_YAML_READ_SCANNER_H

#include "yaml/read/document.h"

/*
 * Gives the same tree, positions and warnings as document_parse, or returns false and adds nothing
 * to the request's `diag`.
 */
bool document_scan(const struct read_request *request, struct document *document);

#endif
