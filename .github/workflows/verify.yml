name: verify

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  verify:
    runs-on: ubuntu-latest
    # .ci/run installs Debian's packages.
    container: debian:12
    timeout-minutes: 45
    steps:
      - name: Install what the actions need
        run: apt-get update -q && apt-get install -y -q --no-install-recommends bzip2 ca-certificates git procps
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 25
      - uses: stCarolas/setup-maven@v5
        with:
          maven-version: 3.10.3
      - uses: actions/cache@v4
        with:
          path: /root/.m2/repository
          key: maven-${{ hashFiles('**/pom.xml') }}
          restore-keys: maven-
      - run: .ci/run
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: test-reports
          path: '**/target/*-reports'
