# Build from the repository's root: docker build -f docker/Dockerfile -t upcard .
FROM python:3.12-slim AS build
WORKDIR /src
COPY pyproject.toml constraints.txt README.md ./
COPY protocol protocol
COPY server server
COPY clients clients
RUN python -m venv /opt/upcard && /opt/upcard/bin/pip install --no-cache-dir -c constraints.txt ".[postgres]"

FROM python:3.12-slim
COPY --from=build /opt/upcard /opt/upcard
RUN useradd --uid 10001 --create-home upcard
USER 10001
ENV PATH=/opt/upcard/bin:$PATH UPCARD_HOST=0.0.0.0
EXPOSE 2121 8021
# The first start compiles the kernels. Tables deal meanwhile, but /healthz waits for them.
HEALTHCHECK --interval=10s --timeout=5s --start-period=90s \
    CMD ["python", "-c", "import os, urllib.request as r; r.urlopen(f'http://127.0.0.1:{os.getenv(\"UPCARD_HTTP_PORT\", 8021)}/healthz')"]
ENTRYPOINT ["upcard"]
CMD ["serve"]
