# The C made from proto/ and from the built-in schemas. See schema/README.md.
PROTOC_C ?= protoc-c
GENERATED = $(BUILD)/generated
GENERATED_HEADERS = $(GENERATED)/openapi.pb-c.h
GENERATED_OBJECTS = $(GENERATED)/openapi.pb-c.o $(GENERATED)/builtin_tables.o

# In the order of enum builtin_id, in src/kube/schema/builtin.h.
BUILTIN_SCHEMAS = schema/v1.21.2.pb schema/v1.34.3.pb schema/kustomize.yaml

$(GENERATED)/%.pb-c.c $(GENERATED)/%.pb-c.h: proto/%.proto
	@mkdir -p $(@D)
	$(PROTOC_C) --proto_path=proto --c_out=$(@D) $<

$(GENERATED_OBJECTS): %.o: %.c $(GENERATED_HEADERS)
	$(CC) $(ALL_CPPFLAGS) $(ALL_CFLAGS) -c -o $@ $<

# The generator reads schemas with the same code as kustc, less the tables that it is to make.
$(GENERATED)/libembed.a: $(GENERATED)/openapi.pb-c.o \
		$(patsubst %.c,$(BUILD)/%.o,$(filter src/base/% src/yaml/% src/kube/schema/%,$(SOURCES)))
	rm -f $@
	$(AR) rcs $@ $^

$(GENERATED)/embed: schema/embed.c $(GENERATED)/libembed.a
	$(CC) $(ALL_CPPFLAGS) $(ALL_CFLAGS) $(ALL_LDFLAGS) -o $@ $^ $(LIBS)

# A build for another system names a generator that runs on this one.
EMBED = $(GENERATED)/embed

$(GENERATED)/builtin_tables.c: $(EMBED) $(BUILTIN_SCHEMAS)
	$(EMBED) $(BUILTIN_SCHEMAS) >$@

KUBE_APISERVERS ?= kube-apiserver

.PHONY: schema
schema: $(BUILD)/kustc
	KUSTC=$(BUILD)/kustc PYTHONPATH=tests $(PYTHON) schema/remake.py $(KUBE_APISERVERS)
