<job id="tasklet" xmlns="https://jakarta.ee/xml/ns/jakartaee" version="2.0">
  <properties>
    <property name="nightshift.parameter.name" value="text; identifying"/>
    <property name="nightshift.parameter.items" value="integer"/>
    <property name="nightshift.parameter.halt" value="text"/>
  </properties>
  <step id="load">
    <batchlet ref="counting">
      <properties>
        <property name="stream" value="0"/>
      </properties>
    </batchlet>
  </step>
</job>
