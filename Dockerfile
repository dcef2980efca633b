FROM python:3.12-slim
WORKDIR /app
COPY pyproject.toml uv.lock README.md ./
COPY bot bot
COPY config config
COPY handlers handlers
RUN pip install --no-cache-dir uv \
    && uv sync --locked --no-dev --no-editable --no-cache --compile-bytecode \
    && useradd --create-home pullbrief \
    && install -d -o pullbrief -m 700 /data

ENV PATH=/app/.venv/bin:$PATH PULLBRIEF_DB=/data/pullbrief.db
USER pullbrief
WORKDIR /data
VOLUME /data
ENTRYPOINT ["pullbrief"]
CMD ["run"]
