<job id="chunk" xmlns="https://jakarta.ee/xml/ns/jakartaee" version="2.0">
  <properties>
    <property name="nightshift.parameter.name" value="text; identifying"/>
    <property name="nightshift.parameter.items" value="integer"/>
    <property name="nightshift.parameter.halt" value="text"/>
  </properties>
  <step id="load">
    <chunk item-count="10">
      <reader ref="sequence">
        <properties>
          <property name="stream" value="0"/>
        </properties>
      </reader>
      <writer ref="target"/>
    </chunk>
  </step>
</job>
