<job id="partitioned" xmlns="https://jakarta.ee/xml/ns/jakartaee" version="2.0">
  <properties>
    <property name="nightshift.parameter.name" value="text; identifying"/>
    <property name="nightshift.parameter.items" value="integer"/>
    <property name="nightshift.parameter.halt" value="text"/>
  </properties>
  <step id="load">
    <chunk item-count="10">
      <reader ref="sequence">
        <properties>
          <property name="stream" value="#{partitionPlan['stream']}"/>
        </properties>
      </reader>
      <writer ref="target"/>
    </chunk>
    <partition>
      <plan partitions="3">
        <properties partition="0">
          <property name="stream" value="0"/>
        </properties>
        <properties partition="1">
          <property name="stream" value="1"/>
        </properties>
        <properties partition="2">
          <property name="stream" value="2"/>
        </properties>
      </plan>
    </partition>
  </step>
</job>
