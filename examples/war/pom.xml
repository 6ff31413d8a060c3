<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.nightshift</groupId>
    <artifactId>nightshift-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>examples-war</artifactId>
  <packaging>war</packaging>
  <description>The membership application for a Jakarta EE server.</description>

  <dependencies>
    <dependency>
      <groupId>io.nightshift</groupId>
      <artifactId>batch-ee</artifactId>
    </dependency>
    <dependency>
      <groupId>io.nightshift</groupId>
      <artifactId>examples</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.nightshift</groupId>
      <artifactId>batch-testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <!-- Hibernate fails if it finds the API of JSON Binding without a provider. -->
    <dependency>
      <groupId>org.eclipse.yasson</groupId>
      <artifactId>yasson</artifactId>
      <version>3.0.5</version>
      <scope>test</scope>
    </dependency>
    <!-- After the test kit, whose libraries need newer APIs than these. -->
    <dependency>
      <groupId>jakarta.platform</groupId>
      <artifactId>jakarta.jakartaee-api</artifactId>
      <version>10.0.0</version>
      <scope>provided</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <finalName>membership</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-war-plugin</artifactId>
        <version>3.5.1</version>
      </plugin>
    </plugins>
  </build>
</project>
