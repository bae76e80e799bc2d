# docs/install.md says how to run the image, and how this file was tested.

FROM golang:1.26-bookworm AS build
WORKDIR /src
# The system's packages, the runtime and the modules change seldom, so they get layers of their own.
COPY Makefile ./
COPY scripts scripts
RUN make needs-build+dist bin/libonnxruntime.so
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION=0.0.0-unknown
RUN make deb VERSION="$VERSION"

FROM debian:bookworm-slim
COPY --from=build /src/dist/*.deb /tmp/
RUN apt-get update \
	&& apt-get install -y --no-install-recommends /tmp/*.deb adb chromium fonts-liberation tini \
	&& rm -rf /tmp/*.deb /var/lib/apt/lists/* \
	&& useradd --create-home --uid 1000 mobagent \
	&& install -d -o mobagent -g mobagent /project /home/mobagent/.cache
USER 1000
WORKDIR /project
# tini reaps what Chromium and the adb server leave behind.
ENTRYPOINT ["tini", "--", "mobagent"]
CMD ["--help"]
