<?xml version="1.0" encoding="UTF-8"?>
<!-- A job to start, stop and restart. It has the name of the seeded history's busiest job. -->
<job id="chunk" xmlns="https://jakarta.ee/xml/ns/jakartaee" version="2.0">
  <properties>
    <property name="nightshift.parameter.name" value="text; required; identifying"/>
    <property name="nightshift.parameter.seconds" value="integer; default=600"/>
  </properties>
  <step id="wait">
    <batchlet ref="commandTasklet">
      <properties>
        <property name="command" value="sleep {seconds}"/>
      </properties>
    </batchlet>
  </step>
</job>
