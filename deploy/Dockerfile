# From the top of the checkout: docker build -f deploy/Dockerfile .
FROM python:3.11-slim AS build
COPY . /src
RUN python3 -m venv /opt/sudokusite \
    && /opt/sudokusite/bin/pip install --no-cache-dir -c /src/requirements.lock /src

FROM python:3.11-slim
COPY --from=build /opt/sudokusite /opt/sudokusite
RUN useradd --uid 10001 --no-create-home --home-dir /data sudoku \
    && install -d -o sudoku -g sudoku -m 700 /data
ENV PATH=/opt/sudokusite/bin:$PATH SUDOKU_DATA_DIR=/data
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
# The first start of a release backs up and migrates before it listens.
HEALTHCHECK --start-period=10m \
    CMD ["python3", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
CMD ["sudokusite", "serve", "--host", "0.0.0.0"]
