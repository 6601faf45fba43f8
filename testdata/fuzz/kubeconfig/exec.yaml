current-context: dev
contexts:
- {name: dev, context: {cluster: dev, user: dev}}
clusters:
- name: dev
  cluster:
    server: https://dev.test
    insecure-skip-tls-verify: true
    extensions: [{name: client.authentication.k8s.io/exec, extension: {audience: dev}}]
users:
- name: dev
  user:
    exec:
      apiVersion: client.authentication.k8s.io/v1
      command: ./login
      args: [token]
      env: [{name: A, value: b}]
      interactiveMode: Never
      provideClusterInfo: true
