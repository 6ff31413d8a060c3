<job id="copy-ranges" xmlns="https://jakarta.ee/xml/ns/jakartaee" version="2.0">
  <properties>
    <property name="nightshift.parameter.name" value="text; identifying"/>
    <property name="nightshift.parameter.items" value="integer"/>
    <property name="nightshift.parameter.halt" value="text"/>
    <property name="nightshift.parameter.gate" value="path; required"/>
    <property name="nightshift.parameter.at" value="text"/>
  </properties>
  <step id="copy">
    <chunk item-count="10">
      <reader ref="jdbcKeysetReader">
        <properties>
          <property name="table" value="source"/>
          <property name="key" value="id"/>
          <property name="from" value="#{partitionPlan['from']}"/>
          <property name="to" value="#{partitionPlan['to']}"/>
        </properties>
      </reader>
      <processor ref="gate"/>
      <writer ref="jdbcWriter">
        <properties>
          <property name="table" value="target"/>
        </properties>
      </writer>
    </chunk>
    <partition>
      <mapper ref="keyRangePartitionMapper">
        <properties>
          <property name="table" value="source"/>
          <property name="key" value="id"/>
          <property name="partitions" value="4"/>
        </properties>
      </mapper>
    </partition>
  </step>
</job>
