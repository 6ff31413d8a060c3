<?xml version="1.0" encoding="UTF-8"?>
<job id="greet" xmlns="https://jakarta.ee/xml/ns/jakartaee" version="2.0">
  <properties>
    <property name="nightshift.parameter.number" value="text; required; identifying"/>
  </properties>
  <step id="greet">
    <batchlet ref="greeting"/>
  </step>
</job>
