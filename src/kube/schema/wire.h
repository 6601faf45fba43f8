/* Protobuf messages as bytes: stepping through their fields, and packing and unpacking them. */
#ifndef KUSTC_KUBE_SCHEMA_WIRE_H
#define KUSTC_KUBE_SCHEMA_WIRE_H

#include <protobuf-c/protobuf-c.h>

#include "base/core/str.h"

struct wire_field {
	uint32_t number;
	ProtobufCWireType type;
	struct str bytes; /* the content of a string or a message; otherwise empty */
};

/* Takes the first field off `*message`. Fails at the end, or at a malformed field, which stays. */
bool wire_next(struct str *message, struct wire_field *field);

/* The bytes of the last field numbered `number`, or "". */
struct str wire_find(struct str message, uint32_t number);

/*
 * Whether protobuf-c can unpack `message` in linear time and with at most `depth` messages inside
 * one another. Fields that `type` does not list are checked for their length alone.
 */
bool wire_is_valid(struct str message, const ProtobufCMessageDescriptor *type, unsigned depth);

/* Each calls protobuf-c, with the result in `arena`. Unpacking returns NULL for a bad message. */
struct str wire_pack(struct arena *arena, const ProtobufCMessage *message);
void *wire_unpack(struct arena *arena, const ProtobufCMessageDescriptor *type, struct str bytes);

#endif
