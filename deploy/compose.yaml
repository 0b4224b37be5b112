# `.env`, beside this file, holds DOMAIN, POSTGRES_PASSWORD and any other settings of the site.
name: sudokusite

x-service: &service
  restart: unless-stopped
  logging:
    driver: local # The default one never deletes a log.
  ulimits:
    nofile: 65536 # Every player keeps a connection open.

services:
  site:
    <<: *service
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    env_file: .env
    environment:
      SUDOKU_PUBLIC_URL: https://${DOMAIN:?set it in .env to the host name of the site}
      SUDOKU_PROXIES: ${SUDOKU_PROXIES:-1}
      SUDOKU_STAFF_2FA: ${SUDOKU_STAFF_2FA:-required}
      DATABASE_URL: postgres://sudoku@postgres/sudoku
      # Outside the URL, it needs no percent-encoding.
      PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env to a long random text}
    volumes:
      - data:/data # Backups are in /data/backups.
    stop_grace_period: 40s # Requests get 30 s to finish.
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    <<: *service
    image: postgres:17 # Another major version cannot open this one's volume.
    environment:
      POSTGRES_USER: sudoku
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env to a long random text}
    volumes:
      - postgres:/var/lib/postgresql/data
    shm_size: 256mb # Parallel queries can outgrow Docker's 64 MB.
    healthcheck:
      # By TCP, since the server that sets up a new volume already answers at the socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=sudoku]
      interval: 5s
      start_period: 5m

  caddy:
    <<: *service
    image: caddy:2
    environment:
      DOMAIN: ${DOMAIN:?set it in .env to the host name of the site}
      UPSTREAM: site:8000
    ports:
      - "80:80"
      - "443:443"
      - "443:443/udp"
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - caddy:/data # Certificates.

volumes:
  data:
  postgres:
  caddy:
