# The service, for the CPU. See docs/deployment.md.
FROM python:3.11-slim-bookworm AS build
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
WORKDIR /source
COPY . ./
RUN python -m venv /opt/gliomaseg && /opt/gliomaseg/bin/pip install ".[server]"

FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 --user-group --no-create-home --home-dir /tmp gliomaseg
COPY --from=build /opt/gliomaseg /opt/gliomaseg
# On this address the service starts only with TLS and callers that prove themselves.
ENV PATH=/opt/gliomaseg/bin:$PATH GLIOMASEG_HOST=0.0.0.0 GLIOMASEG_HEALTH_PORT=50052
USER 10001:10001
WORKDIR /tmp
EXPOSE 50051
HEALTHCHECK --interval=15s --timeout=15s --start-period=60s \
    CMD ["gliomaseg", "health", "--server", "127.0.0.1:50052", "--plaintext"]
ENTRYPOINT ["gliomaseg"]
CMD ["serve"]
