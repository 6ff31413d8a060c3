<job id="copy-ranges" xmlns="https://jakarta.ee/xml/ns/jakartaee" version="2.0">
  <step id="copy">
    <chunk item-count="300">
      <reader ref="jdbcCursorReader">
        <properties>
          <property name="table" value="source"/>
          <property name="from" value="#{partitionPlan['from']}"/>
          <property name="to" value="#{partitionPlan['to']}"/>
        </properties>
      </reader>
      <writer ref="jdbcWriter">
        <properties>
          <property name="table" value="copied"/>
        </properties>
      </writer>
    </chunk>
    <partition>
      <mapper ref="keyRangePartitionMapper">
        <properties>
          <property name="table" value="source"/>
          <property name="partitions" value="4"/>
        </properties>
      </mapper>
    </partition>
  </step>
</job>
