<job id="to-file" xmlns="https://jakarta.ee/xml/ns/jakartaee" version="2.0">
  <properties>
    <property name="nightshift.parameter.name" value="text; identifying"/>
    <property name="nightshift.parameter.items" value="integer"/>
    <property name="nightshift.parameter.halt" value="text"/>
    <property name="nightshift.parameter.output" value="path"/>
  </properties>
  <step id="load">
    <chunk item-count="200">
      <reader ref="sequence">
        <properties>
          <property name="stream" value="0"/>
        </properties>
      </reader>
      <writer ref="csvWriter">
        <properties>
          <property name="output" value="#{jobParameters['output']}"/>
        </properties>
      </writer>
    </chunk>
  </step>
</job>
