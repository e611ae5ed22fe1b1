packages:
  - packages/*
  - test
allowBuilds:
  esbuild: false
  msgpackr-extract: false
