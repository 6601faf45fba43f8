# An image of a release, with git for remote bases and for `diff` and `review`. After `make release`:
#   docker build --file packaging/Dockerfile --tag kustc build/release
FROM alpine:3.22 AS release
ARG TARGETARCH
COPY . /release
WORKDIR /release
RUN archive=$(grep -o "kustc-.*-linux-$TARGETARCH.tar.gz" SHA256SUMS) && \
    sha256sum -c SHA256SUMS && \
    mkdir /kustc && tar -xzf "$archive" -C /kustc --strip-components 1

FROM alpine:3.22
RUN apk add --no-cache ca-certificates git openssh-client
COPY --from=release /kustc/bin/kustc /usr/local/bin/
COPY --from=release /kustc/NOTICES /usr/local/share/doc/kustc/
USER 65534:65534
WORKDIR /work
ENTRYPOINT ["kustc"]
