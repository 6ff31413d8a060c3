<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.nightshift</groupId>
    <artifactId>nightshift-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>verification-server</artifactId>
  <description>Tests in Jakarta EE servers: WildFly, and Payara Micro under -Ppayara.</description>
</project>
