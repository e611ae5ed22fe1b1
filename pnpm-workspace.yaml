packages:
  - packages/*
  - test
allowBuilds:
  esbuild: false
