# Nectar Cup on one Docker host. docs/operating/deploying.md explains it.
name: nectarcup

x-service: &service
  restart: unless-stopped
  cpu_shares: 1024 # Spelled out, since on cgroup v2 the default is not on this scale.
  logging:
    driver: local # Unlike the default, it rotates.

x-checked: &checked
  interval: 10s
  timeout: 5s
  retries: 3
  start_period: 60s

x-app: &app
  <<: *service
  image: nectarcup
  pull_policy: never
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  env_file:
    - path: .env
      required: false
  environment:
    DATABASE_URL: postgres://nectarcup:${POSTGRES_PASSWORD:?Choose a database password in .env}@postgres/nectarcup
    REDIS_URL: redis://redis:6379/0
    NECTARCUP_SECRET_KEY: ${NECTARCUP_SECRET_KEY:?Choose a secret key in .env}
    NECTARCUP_SITE_URL: https://${NECTARCUP_DOMAIN:?Give the site's domain in .env}
    NECTARCUP_LOG_FORMAT: json
    NECTARCUP_HEARTBEAT_FILE: /tmp/heartbeat
    NECTARCUP_BACKUPS: ${NECTARCUP_BACKUPS:-/backups}
    # Wherever Docker puts its network. Only the proxy publishes a port.
    NECTARCUP_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
  depends_on:
    migrate:
      condition: service_completed_successfully
    redis:
      condition: service_healthy

x-background: &background
  <<: *app
  stop_grace_period: 30s
  healthcheck:
    <<: *checked
    test: [CMD-SHELL, 'find "$$NECTARCUP_HEARTBEAT_FILE" -newermt "20 seconds ago" | grep -q .']

services:
  postgres:
    <<: *service
    image: postgres:17
    command: [postgres, -c, max_connections=300, -c, jit=off]
    shm_size: 256mb
    stop_grace_period: 60s
    environment:
      POSTGRES_USER: nectarcup
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Choose a database password in .env}
      POSTGRES_INITDB_ARGS: --encoding=UTF8 --locale=C.UTF-8
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      <<: *checked
      # Over TCP, because the server that sets up a new database answers on its socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=nectarcup]

  redis:
    <<: *service
    image: redis:7
    # Nothing in it has to outlive it.
    command: [redis-server, --save, "", --appendonly, "no"]
    tmpfs: [/data]
    healthcheck:
      <<: *checked
      test: [CMD, redis-cli, ping]

  migrate:
    <<: *app
    build:
      context: .
      pull: true
    command: [nectarcup, migrate]
    volumes:
      - backups:/backups
    restart: "no"
    depends_on:
      postgres:
        condition: service_healthy

  web:
    <<: *app
    command: [nectarcup, web, --host, 0.0.0.0, --port, "8000"]
    deploy:
      replicas: 2
    ulimits:
      nofile: 65536
    healthcheck:
      <<: *checked
      test:
        - CMD
        - python
        - -c
        - from http.client import HTTPConnection as C; c = C("127.0.0.1", 8000); c.request("GET", "/healthz/web"); exit(c.getresponse().status != 200)

  worker-bots:
    <<: *background
    command: [nectarcup, worker, bots]
    cpu_shares: 640 # The web processes go first where cores are short.

  worker-events:
    <<: *background
    command: [nectarcup, worker, events]
    cpu_shares: 320

  worker-ratings:
    <<: *background
    command: [nectarcup, worker, ratings]
    cpu_shares: 128

  beat:
    <<: *background
    command: [nectarcup, beat]

  nightly:
    <<: *app
    command: [nectarcup, nightly]
    cpu_shares: 128
    volumes:
      - backups:/backups
    healthcheck:
      <<: *checked
      # It shows no life while it writes a backup, nor while backups fail.
      test: [CMD-SHELL, 'find "$$NECTARCUP_HEARTBEAT_FILE" -newermt "1 hour ago" | grep -q .']

  proxy:
    <<: *service
    # The Caddyfile is in the image, so that a changed one starts a new proxy.
    image: nectarcup-proxy
    pull_policy: never
    build:
      context: deploy
      pull: true
    ports: ["80:80", "443:443", "443:443/udp"]
    environment:
      NECTARCUP_DOMAIN: ${NECTARCUP_DOMAIN:?Give the site's domain in .env}
    volumes:
      - certificates:/data
    ulimits:
      nofile: 65536
    healthcheck:
      <<: *checked
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8080/"]

networks:
  default:
    # Without IPv6 here, Docker hands IPv6 visitors on from its gateway, as if they were all one.
    enable_ipv6: true
    ipam:
      config:
        - subnet: ${NECTARCUP_IPV6_SUBNET:-fd6e:6563:7461::/64}

volumes:
  database:
  backups:
  certificates:
