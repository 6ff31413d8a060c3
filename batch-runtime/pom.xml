<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.nightshift</groupId>
    <artifactId>nightshift-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>batch-runtime</artifactId>
  <description>JBatch's services, launching and recovery.</description>

  <properties>
    <module.name>io.nightshift.runtime</module.name>
    <!-- All of it is internal, and a library without a Javadoc jar cannot be published. -->
    <javadoc.excluded/>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.nightshift</groupId>
      <artifactId>batch-persistence</artifactId>
    </dependency>
    <dependency>
      <groupId>com.ibm.jbatch</groupId>
      <artifactId>com.ibm.jbatch.container</artifactId>
    </dependency>
    <dependency>
      <groupId>com.ibm.jbatch</groupId>
      <artifactId>com.ibm.jbatch.spi</artifactId>
    </dependency>
    <!-- Only cron schedules need it, and only its expressions. -->
    <dependency>
      <groupId>org.quartz-scheduler</groupId>
      <artifactId>quartz</artifactId>
      <optional>true</optional>
    </dependency>
    <!-- Only workers, and the processes that send them work, need these two. -->
    <dependency>
      <groupId>org.apache.artemis</groupId>
      <artifactId>artemis-jakarta-client</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>tools.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
      <optional>true</optional>
    </dependency>
    <!-- Only for the annotations on JBatch's model, which is built here without JAXB. -->
    <dependency>
      <groupId>jakarta.xml.bind</groupId>
      <artifactId>jakarta.xml.bind-api</artifactId>
      <version>4.0.6</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>
