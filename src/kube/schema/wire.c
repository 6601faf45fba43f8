#include "kube/schema/wire.h"

enum {
	VARINT_BITS = 7,
	VARINT_CONTINUES = 1 << VARINT_BITS,
	WIRE_TYPE_BITS = 3,
	/* protobuf-c refuses a key or a length that takes more bytes than this. */
	LONGEST_PREFIX = 5,
	LONGEST_VARINT = 10,
};

static inline bool take_varint(struct str *bytes, size_t longest, uint64_t *value)
{
	*value = 0;
	for (size_t i = 0; i < bytes->len && i < longest; i++) {
		uint64_t byte = (unsigned char)bytes->ptr[i];

		*value |= (byte & (VARINT_CONTINUES - 1)) << (i * VARINT_BITS);
		if (byte < VARINT_CONTINUES) {
			*bytes = str_skip(*bytes, i + 1);
			return true;
		}
	}
	return false;
}

/* Consumes a length prefix or a whole varint, and sets `*size` to the bytes left in the field. */
static inline bool take_size(struct str *bytes, ProtobufCWireType type, uint64_t *size)
{
	uint64_t unused;

	switch (type) {
	case PROTOBUF_C_WIRE_TYPE_LENGTH_PREFIXED:
		return take_varint(bytes, LONGEST_PREFIX, size);
	case PROTOBUF_C_WIRE_TYPE_VARINT:
		*size = 0;
		return take_varint(bytes, LONGEST_VARINT, &unused);
	case PROTOBUF_C_WIRE_TYPE_64BIT:
		*size = sizeof(uint64_t);
		return true;
	case PROTOBUF_C_WIRE_TYPE_32BIT:
		*size = sizeof(uint32_t);
		return true;
	default:
		return false;
	}
}

bool wire_next(struct str *message, struct wire_field *field)
{
	struct str rest = *message;
	uint64_t key, size;

	if (!take_varint(&rest, LONGEST_PREFIX, &key) || key > UINT32_MAX)
		return false;
	field->number = (uint32_t)(key >> WIRE_TYPE_BITS);
	field->type = (ProtobufCWireType)(key & ((1U << WIRE_TYPE_BITS) - 1));
	if (!field->number || !take_size(&rest, field->type, &size) || size > rest.len)
		return false;
	field->bytes =
		str_slice(rest, 0, field->type == PROTOBUF_C_WIRE_TYPE_LENGTH_PREFIXED ? size : 0);
	*message = str_skip(rest, size);
	return true;
}

struct str wire_find(struct str message, uint32_t number)
{
	struct str found = STR("");
	struct wire_field field;

	while (wire_next(&message, &field))
		if (field.number == number)
			found = field.bytes;
	return found;
}

bool wire_is_valid(struct str message, const ProtobufCMessageDescriptor *type, unsigned depth)
{
	uint64_t seen = 0; /* a bit for each of the type's fields, which are far fewer than 64 */
	struct wire_field field;

	if (!depth)
		return false;
	while (wire_next(&message, &field)) {
		const ProtobufCFieldDescriptor *known =
			protobuf_c_message_descriptor_get_field(type, field.number);

		if (!known)
			continue;

		uint64_t bit = UINT64_C(1) << (known - type->fields);
		bool is_bool = known->type == PROTOBUF_C_TYPE_BOOL;

		if (field.type !=
		    (is_bool ? PROTOBUF_C_WIRE_TYPE_VARINT : PROTOBUF_C_WIRE_TYPE_LENGTH_PREFIXED))
			return false;
		/* No writer repeats a singular field, and protobuf-c would copy it each time. */
		if (known->label != PROTOBUF_C_LABEL_REPEATED && (seen & bit))
			return false;
		seen |= bit;
		if (known->type == PROTOBUF_C_TYPE_MESSAGE &&
		    !wire_is_valid(field.bytes, known->descriptor, depth - 1))
			return false;
	}
	return !message.len;
}

struct str wire_pack(struct arena *arena, const ProtobufCMessage *message)
{
	uint8_t *bytes = arena_alloc(arena, protobuf_c_message_get_packed_size(message));

	return (struct str){(const char *)bytes, protobuf_c_message_pack(message, bytes)};
}

static void *allocate_in_arena(void *arena, size_t size)
{
	return arena_alloc(arena, size);
}

static void leave_in_arena(void *arena, void *block)
{
	(void)arena;
	(void)block;
}

void *wire_unpack(struct arena *arena, const ProtobufCMessageDescriptor *type, struct str bytes)
{
	ProtobufCAllocator allocator = {allocate_in_arena, leave_in_arena, arena};

	return protobuf_c_message_unpack(type, &allocator, bytes.len, (const uint8_t *)bytes.ptr);
}
