/*
 * The rule tables, by the file that has them. A table named `_rules` is for a whole resource, and
 * validation.c says which kind takes which. The others are for the parts that kinds share.
 */
#ifndef KUSTC_KUBE_VALIDATION_TABLES_H
#define KUSTC_KUBE_VALIDATION_TABLES_H

#include "kube/rules/rule.h"

#define PORT_NUMBER RANGE(1, 65535)
#define PORT_NUMBER_OR_ZERO RANGE(0, 65535)
#define PROTOCOL ONE_OF("TCP UDP SCTP")
#define STARTS_WITH_LETTER IS(dns_1035_label), GATE("RelaxedServiceNameValidation")

/* meta.c */
extern const struct rule object_meta[], template_meta[], label_set[], label_selector[];
extern const struct text_format standard_finalizer;

/* Each refuses what keeps a selector, or a plain map of labels, from matching a pod template. */
void check_selects_template(struct validator *validator, const struct route *selector,
			    const struct route *template);
void check_labels_select_template(struct validator *validator, const struct route *labels,
				  const struct route *template);

/* Refuses a text that cannot start a name of that format, as `generateName` must. */
void check_name_prefix(struct validator *validator, const struct route *prefix,
		       const struct text_format *format);

/* Refuses a `name` that is not the other two texts with a dot between. Each may be NULL. */
void check_joined_name(struct validator *validator, const struct route *name,
		       const struct route *first, const struct route *second);

/* core_pod.c. A StatefulSet's claims become volumes, so it checks volumes and mounts itself. */
extern const struct rule pod_rules[], pod_template_rules[];
extern const struct rule pod_template_spec[], pod_template_spec_with_claims[];

/* core_container.c */
extern const struct rule container_spec[], init_container_spec[];

/* core_env.c */
extern const struct rule env_var[], env_from_source[], downward_api_source[];

/* core_resources.c */
extern const struct rule resource_requirements[], pod_resource_requirements[];
extern const struct rule container_resource_list[];
extern const struct text_format container_resource_name, any_resource_name;
bool can_overcommit(struct str name);
void check_resource_amount(struct validator *validator, const struct route *amount);

/* core_security.c */
extern const struct rule container_security_context[], pod_security[];

/* core_scheduling.c */
extern const struct rule node_rules[], pod_scheduling[], node_selector[], toleration[];

/* core_volume.c and core_volume_drivers.c */
extern const struct rule volume_spec[], volume_drivers[];
#define VOLUME_DRIVERS                                                                           \
	"hostPath nfs csi awsElasticBlockStore azureDisk azureFile cephfs cinder fc flexVolume " \
	"flocker gcePersistentDisk glusterfs iscsi photonPersistentDisk portworxVolume quobyte " \
	"rbd scaleIO storageos vsphereVolume"

/* core_storage.c */
extern const struct rule claim_rules[], persistent_volume_rules[], claim_spec[];

/* core_service.c, core_config.c and core_quota.c */
extern const struct rule service_rules[], endpoints_rules[];
extern const struct rule config_map_rules[], secret_rules[], namespace_rules[];
extern const struct rule resource_quota_rules[], limit_range_rules[];

/* admissionregistration.c */
extern const struct rule webhook_rules[], beta_webhook_rules[], webhook_client_config[];
extern const struct rule admission_policy_rules[], policy_binding_rules[];
void check_review_versions(struct validator *validator, const struct route *list);
void check_cel_syntax(struct validator *validator, const struct route *expression);
void check_lone_wildcard(struct validator *validator, const struct route *list);

/* apiextensions.c and apiregistration.c */
extern const struct rule crd_rules[], beta_crd_rules[], api_service_rules[];

/* apps.c, which also has the core group's forerunner of the ReplicaSet */
extern const struct rule deployment_rules[], replica_set_rules[], replication_controller_rules[];
extern const struct rule daemon_set_rules[], stateful_set_rules[], controller_revision_rules[];

/* autoscaling.c and batch.c */
extern const struct rule autoscaler_v1_rules[], autoscaler_v2_rules[];
extern const struct rule job_rules[], cron_job_rules[];

/* coordination.c, discovery.c and flowcontrol.c */
extern const struct rule lease_rules[], endpoint_slice_rules[];
extern const struct rule flow_schema_rules[], priority_level_rules[];

/* networking.c */
extern const struct rule ingress_rules[], beta_ingress_rules[], ingress_class_rules[];
extern const struct rule network_policy_rules[], service_cidr_rules[];

/* node.c, policy.c and scheduling.c */
extern const struct rule runtime_class_rules[], disruption_budget_rules[], priority_class_rules[];

/* rbac.c */
extern const struct rule role_rules[], cluster_role_rules[];
extern const struct rule role_binding_rules[], cluster_role_binding_rules[];

/* resource.c */
extern const struct rule device_class_rules[], device_claim_rules[], device_claim_template_rules[];

/* storage.c */
extern const struct rule storage_class_rules[], csi_driver_rules[], attributes_class_rules[];

#endif
