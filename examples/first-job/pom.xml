<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>com.example</groupId>
  <artifactId>payments</artifactId>
  <version>1.0</version>

  <properties>
    <maven.compiler.release>25</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <nightshift.version>0.1.0-SNAPSHOT</nightshift.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.nightshift</groupId>
      <artifactId>batch-api</artifactId>
      <version>${nightshift.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>io.nightshift</groupId>
      <artifactId>batch-testkit</artifactId>
      <version>${nightshift.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.7.0</version>
        <configuration>
          <argLine>--enable-native-access=ALL-UNNAMED</argLine>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
