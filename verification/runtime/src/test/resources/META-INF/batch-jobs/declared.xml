<job id="declared" xmlns="https://jakarta.ee/xml/ns/jakartaee" version="2.0">
  <properties>
    <property name="nightshift.parameter.day" value="date; required; identifying"/>
    <property name="nightshift.parameter.fail" value="boolean; default=false"/>
    <property name="nightshift.parameter.note" value="text"/>
  </properties>
  <step id="work">
    <batchlet ref="maybe"/>
  </step>
</job>
