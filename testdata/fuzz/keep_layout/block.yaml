%YAML 1.1
--- # start
resources: # files
- &a a.yaml
  # about b
- !!str "b.yaml"
namespace: *a
commonLabels: &l
  ? k
  : v
  on: >2-
     folded
commonAnnotations:
  <<: *l
images:
-   newTag: '1' # marker
    name: web
patches:
- patch: |+ # header
    a

- path: b
...
