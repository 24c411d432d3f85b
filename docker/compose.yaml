# docker compose -f docker/compose.yaml up
services:
  upcard:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    # Drop the 127.0.0.1 to let other machines in.
    ports:
      - "127.0.0.1:2121:2121"
      - "127.0.0.1:8021:8021"
    volumes:
      - home:/home/upcard  # keeps the accounts, and the compiled kernels
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped

volumes:
  home:
