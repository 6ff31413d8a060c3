<?xml version="1.0" encoding="UTF-8"?>
<job id="launcher" xmlns="https://jakarta.ee/xml/ns/jakartaee" version="2.0">
  <step id="launch">
    <batchlet ref="launching">
      <properties>
        <property name="count" value="#{jobParameters['count']}"/>
      </properties>
    </batchlet>
  </step>
</job>
