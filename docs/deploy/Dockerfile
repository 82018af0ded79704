# From the top of the repository: docker build -f docs/deploy/Dockerfile -t forgehand .

FROM rust:1.95-slim-bookworm AS build
WORKDIR /source
COPY . .
RUN cargo install --locked --path . --root /installed

FROM debian:bookworm-slim
RUN useradd --system --uid 10001 forgehand && install -d -o forgehand -m 700 /data
COPY --from=build /installed/bin/forgehand /usr/local/bin/
USER forgehand
# The database is forgehand.db in here. A restore's scratch file holds secrets, so it goes here too.
WORKDIR /data
ENV SQLITE_TMPDIR=/data
VOLUME /data
ENTRYPOINT ["forgehand"]
CMD ["serve"]
