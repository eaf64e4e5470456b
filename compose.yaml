# Nectar Cup on one Docker host. docs/operating.md explains it.
name: nectarcup

x-app: &app
  build: .
  image: nectarcup
  restart: unless-stopped
  environment:
    DATABASE_URL: postgres://nectarcup:${POSTGRES_PASSWORD:?Choose a database password in .env}@postgres/nectarcup
    REDIS_URL: redis://redis:6379/0
    NECTARCUP_SECRET_KEY: ${NECTARCUP_SECRET_KEY:?Choose a secret key in .env}
    NECTARCUP_SITE_URL: ${NECTARCUP_SITE_URL:?Give the site's https address in .env}

services:
  migrate:
    <<: *app
    command: [nectarcup, migrate]
    restart: "no"

  web:
    <<: *app
    command: [nectarcup, web, --host, 0.0.0.0, --port, "8000"]
    deploy:
      replicas: 2

  worker-bots:
    <<: *app
    command: [nectarcup, worker, bots]

  worker-events:
    <<: *app
    command: [nectarcup, worker, events]

  worker-ratings:
    <<: *app
    command: [nectarcup, worker, ratings]

  beat:
    <<: *app
    command: [nectarcup, beat]
