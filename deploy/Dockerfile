# From the top of a checkout: docker build -f deploy/Dockerfile -t osprey .
ARG NODE_VERSION=20

# The full image has the compiler that two native modules need when they cannot download their binaries.
FROM node:${NODE_VERSION}-bookworm AS build
WORKDIR /source
COPY . .
RUN npm ci --no-audit --no-fund
RUN npm pack
RUN npm install --global --prefix /opt/osprey --no-audit --no-fund ./osprey-kafka-*.tgz

FROM node:${NODE_VERSION}-bookworm-slim
COPY --from=build /opt/osprey /opt/osprey
RUN install -d -o node -g node -m 700 /data
USER node
ENV PATH=/opt/osprey/bin:$PATH OSPREY_DATA_DIR=/data OSPREY_HOST=0.0.0.0
VOLUME /data
EXPOSE 8048
HEALTHCHECK CMD ["node", "-e", "fetch('http://127.0.0.1:8048/healthz').then((r) => process.exit(r.ok ? 0 : 1))"]
ENTRYPOINT ["osprey"]
