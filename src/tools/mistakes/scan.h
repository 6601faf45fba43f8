/*
 * One walk over each resource, which collects all that the rules look at. It goes by the names of
 * fields, so it finds references, pods and variables in custom resources too.
 */
#ifndef KUSTC_TOOLS_MISTAKES_SCAN_H
#define KUSTC_TOOLS_MISTAKES_SCAN_H

#include "kube/resource/resource.h"

/* A name of another object. */
struct reference {
	const struct resource *referrer;
	struct str kind, name;
	struct str namespace; /* its own or else the referrer's; "" if it could be any */
	const struct node *node; /* the scalar that holds the name */
	const struct node *namespace_node; /* NULL unless the reference gives a namespace */
	const struct node *holder; /* the map with the name, and perhaps `key`, `items` or `port` */
	struct str field; /* the field that makes it a reference, such as `secretKeyRef` */
	struct str path; /* of `node`, as a field spec would give it */
	bool is_kind_guessed; /* from the name of the field */
	bool is_optional;
	bool is_quiet; /* it gets no note, as it may be no reference or is seldom to this build */
};

struct pod {
	const struct resource *resource;
	const struct node *spec;
	const struct node *labels; /* may be NULL */
	bool is_complete; /* no operator adds containers, ports or labels to it */
};

/* A list `env`, with the map that holds it. */
struct env_list {
	const struct resource *resource;
	const struct node *container, *env;
};

/* A text that may hold the host name of a Service. */
struct host_text {
	const struct resource *resource;
	const struct node *node;
	bool is_host; /* its field or variable says that it is one, so a bare name counts */
};

/* Set the first two members, and zero the rest. The results borrow from the resources. */
struct scan {
	struct arena *arena; /* owns the results */
	bool only_env_lists; /* the other results are not needed, and may be incomplete */
	ARRAY_OF(struct reference) references;
	ARRAY_OF(struct pod) pods;
	ARRAY_OF(struct env_list) env_lists;
	ARRAY_OF(struct host_text) host_texts;
	const struct field_index *fields; /* private; made on first use */
};

void scan_resource(struct scan *scan, const struct resource *resource);

/* The namespace in which the resource's references are looked up; "" if it could be any. */
struct str home_namespace(const struct resource *resource);

/* Whether a text is to be filled in later, or is a pattern. */
bool is_placeholder(struct str text);

#endif
