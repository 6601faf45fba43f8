/*
 * The certificate authorities that a Go program trusts, as one PEM bundle for libcurl. Left to
 * itself, libcurl refuses a whole file for one bad block, and finds only hashed names in a folder.
 */
#ifndef KUSTC_IO_NET_TRUST_H
#define KUSTC_IO_NET_TRUST_H

#include "base/core/buf.h"
#include "base/core/map.h"

/* Zero it to start, and release it when done. */
struct trust {
	struct buf pem; /* each well-formed certificate, once; empty if there is none */
	struct arena arena;
	struct map known;
};

/* Adds the certificates of a PEM text. Other blocks, broken ones and stray text are skipped. */
void trust_add_pem(struct trust *trust, struct str text);

/*
 * Adds $SSL_CERT_FILE or else the system's bundle, and every file in the folders of $SSL_CERT_DIR
 * or else in the system's folders. What cannot be read is skipped.
 */
void trust_add_system(struct trust *trust);

void trust_release(struct trust *trust);

#endif
