<job id="gated" xmlns="https://jakarta.ee/xml/ns/jakartaee" version="2.0">
  <properties>
    <property name="nightshift.parameter.name" value="text; identifying"/>
    <property name="nightshift.parameter.items" value="integer"/>
    <property name="nightshift.parameter.halt" value="text"/>
    <property name="nightshift.parameter.gate" value="path; required"/>
    <property name="nightshift.parameter.row" value="integer"/>
  </properties>
  <step id="wait">
    <batchlet ref="gate"/>
  </step>
</job>
