<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.nightshift</groupId>
    <artifactId>nightshift-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>verification-packaging</artifactId>
  <description>Tests of what is shipped, used outside the checkout: the archives, the jars, the BOM and the bundle.</description>

  <dependencies>
    <dependency>
      <groupId>io.nightshift</groupId>
      <artifactId>batch-testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.felix</groupId>
      <artifactId>org.apache.felix.framework</artifactId>
      <version>8.1.0</version>
      <scope>test</scope>
    </dependency>
    <!-- The rest are here to be built first. -->
    <dependency>
      <groupId>io.nightshift</groupId>
      <artifactId>batch-ee</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
      <!-- Its view of the API lacks the Jakarta jars, which the bundle needs. -->
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>io.nightshift</groupId>
      <artifactId>nightshift</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <systemPropertyVariables>
            <project.version>${project.version}</project.version>
            <maven.home>${maven.home}</maven.home>
            <maven.cache>${settings.localRepository}</maven.cache>
          </systemPropertyVariables>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <!-- Also builds a clone of the last commit, with its source and Javadoc jars, on each JDK. -->
      <id>campaign</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-failsafe-plugin</artifactId>
            <configuration>
              <systemPropertyVariables>
                <campaign>true</campaign>
              </systemPropertyVariables>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
