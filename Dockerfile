# The image of `toolgate serve`. docs/production.md says how to run it.
FROM rust:1.95-bookworm AS builder
WORKDIR /source
COPY . .
RUN cargo build --locked --profile dist -p toolgate

FROM debian:bookworm-slim
# `serve` trusts the machine's certificate authorities, and this base image has none.
RUN apt-get update \
 && apt-get install --yes --no-install-recommends ca-certificates \
 && rm -rf /var/lib/apt/lists/* \
 && install --directory --owner 10001 --group 10001 --mode 700 /data
COPY --from=builder /source/target/dist/toolgate /usr/local/bin/toolgate
USER 10001:10001
VOLUME /data
WORKDIR /data
EXPOSE 8787
# Not a CMD, so that options after the image's name are added to these.
ENTRYPOINT ["toolgate", "serve", "--data", ".", "--listen", "0.0.0.0:8787"]
