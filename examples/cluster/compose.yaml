# A starting point for real use. NOT RUN by this project's tests, which have no Docker engine.
# Copy it and the Dockerfile to your project, put the two secrets in .env, and:
#   docker compose up --build
name: awf

x-worker: &worker
  build: .
  init: true
  restart: unless-stopped
  # Time to wind the agents down and hand the runs back.
  stop_grace_period: 1m
  environment:
    DATABASE_URL: postgres://awf@postgres/awf
    PGPASSWORD: ${POSTGRES_PASSWORD:?}
    TEMPORAL_ADDRESS: temporal:7233
    ANTHROPIC_API_KEY: ${ANTHROPIC_API_KEY:?}
  # Shared, so a run that moves keeps its sessions and logs.
  volumes:
    - sessions:/home/node/.claude
    - logs:/project/.awf/runs
  depends_on:
    postgres: { condition: service_healthy }
    temporal: { condition: service_started }

services:
  # A fixed name brings a run back to its worker after a restart.
  one: { <<: *worker, hostname: one }
  two: { <<: *worker, hostname: two }

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: awf
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    ports: ["127.0.0.1:5432:5432"]
    volumes: ["record:/var/lib/postgresql/data"]
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "localhost", "--username", "awf"]
      interval: 2s

  # Temporal's single-process server, which has no login. Beyond one host, use a real deployment.
  temporal:
    image: temporalio/temporal
    restart: unless-stopped
    command: server start-dev --ip 0.0.0.0 --db-filename /home/temporal/temporal.db
    ports: ["127.0.0.1:7233:7233", "127.0.0.1:8233:8233"]
    volumes: ["schedule:/home/temporal"]

volumes:
  record:
  schedule:
  sessions:
  logs:
