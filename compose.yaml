# A trial PACS with automatic segmentation. See docs/pacs.md.
#   echo ORTHANC_PASSWORD=... > .env && docker compose up --build
name: gliomaseg

x-gliomaseg: &gliomaseg
  image: gliomaseg
  pull_policy: never
  read_only: true
  tmpfs: [/tmp]
  security_opt: ["no-new-privileges:true"]

services:
  # Runs once before the others: makes a trial certificate and token, and hands the volumes to
  # the image's user.
  setup:
    <<: *gliomaseg
    build: .
    user: root
    network_mode: none
    entrypoint: [sh, -ec]
    command:
      - |
        [ -f /credentials/token ] || gliomaseg credentials /credentials --name service >/dev/null
        cp /credentials/server.crt /credentials/token /access/
        chown -R 10001 /credentials /access
        chown 10001 /spool
    healthcheck: {disable: true}
    volumes: ["credentials:/credentials", "access:/access", "spool:/spool"]

  service:
    <<: *gliomaseg
    command: [serve]
    environment:
      GLIOMASEG_HOST: 0.0.0.0
      GLIOMASEG_TLS_CERT: /credentials/server.crt
      GLIOMASEG_TLS_KEY: /credentials/server.key
      GLIOMASEG_TOKENS: /credentials/token
    volumes: ["credentials:/credentials:ro"]
    cap_drop: [ALL]
    depends_on:
      setup: {condition: service_completed_successfully}
    stop_grace_period: 130s
    restart: unless-stopped

  gateway:
    <<: *gliomaseg
    command:
      - gateway
      - --host=0.0.0.0
      - --allow=ORTHANC@orthanc
      - --destination=ORTHANC@orthanc:4242
      - --metrics-port=9090
    environment:
      GLIOMASEG_SPOOL: /spool
      GLIOMASEG_SERVER: service:50051
      GLIOMASEG_CA: /access/server.crt
      GLIOMASEG_TOKEN_FILE: /access/token
    volumes: ["access:/access:ro", "spool:/spool"]
    cap_drop: [ALL]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as u; u.urlopen('http://127.0.0.1:9090/health', timeout=3)"]
      start_period: 30s
    depends_on:
      setup: {condition: service_completed_successfully}
    restart: unless-stopped

  orthanc:
    image: orthancteam/orthanc:25.12.3
    environment:
      ORTHANC__AUTHENTICATION_ENABLED: "true"
      ORTHANC__REGISTERED_USERS: '{"admin": "${ORTHANC_PASSWORD:?choose a password for Orthanc}"}'
      ORTHANC__DICOM_AET: ORTHANC
      ORTHANC__DICOM_MODALITIES: '{"gliomaseg": ["GLIOMASEG", "gateway", 11112]}'
      ORTHANC__LUA_SCRIPTS: '["/scripts/route.lua"]'
      ORTHANC__STABLE_AGE: "10"
      DICOM_WEB_PLUGIN_ENABLED: "true"
    configs:
      - {source: orthanc-route, target: /scripts/route.lua}
    volumes: ["orthanc:/var/lib/orthanc/db"]
    ports: ["127.0.0.1:8042:8042", "127.0.0.1:4242:4242"]
    depends_on:
      gateway: {condition: service_healthy}
    restart: unless-stopped

configs:
  orthanc-route:
    content: |
      function OnStableStudy(study)
        local request = '{"Resources": ["' .. study .. '"], "Asynchronous": true}'
        RestApiPost('/modalities/gliomaseg/store', request)
      end

volumes:
  credentials: # the service's key
  access: # what a caller needs
  spool:
  orthanc:
