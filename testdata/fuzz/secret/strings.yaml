apiVersion: v1
kind: ConfigMap
metadata:
  name: other
data:
  file: |
    # {"kind": "Secret", "metadata": {"name": "a"}, "data": {"word": "aHVudGVyMg=="}}
    ---
    secretGenerator:
    - literals: [a=b]
    -----BEGIN PRIVATE KEY-----
    MIIEvQhunter2+a/Bgkq
    MIIhunter2Bg
    hunter2==
    -----END PRIVATE KEY-----

