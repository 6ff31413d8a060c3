<job id="plain" xmlns="https://jakarta.ee/xml/ns/jakartaee" version="2.0">
  <step id="load">
    <chunk item-count="#{jobParameters['chunk']}">
      <reader ref="numbers"/>
      <processor ref="pace"/>
      <writer ref="target">
        <properties>
          <property name="stream" value="#{partitionPlan['stream']}"/>
        </properties>
      </writer>
    </chunk>
    <partition>
      <mapper ref="streams"/>
    </partition>
  </step>
</job>
