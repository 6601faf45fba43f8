apiVersion: v1
kind: Config
current-context: dev
contexts:
- {name: dev, context: {cluster: dev, user: dev}}
clusters:
- name: dev
  cluster:
    server: https://dev.test:6443
    certificate-authority-data: YQ==
    tls-server-name: api.test
    proxy-url: socks5://proxy.test:1080
users:
- name: dev
  user: {tokenFile: token, client-certificate: a.crt, client-key: a.key, as: a, as-groups: [b]}
- {name: old, user: {auth-provider: {name: oidc, config: {id-token: a}}}}
