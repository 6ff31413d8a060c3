<job id="from-queue" xmlns="https://jakarta.ee/xml/ns/jakartaee" version="2.0">
  <step id="load">
    <chunk item-count="10" skip-limit="10">
      <reader ref="jmsReader">
        <properties>
          <property name="broker" value="#{jobParameters['broker']}"/>
          <property name="queue" value="#{jobParameters['name']}"/>
          <property name="type" value="java.lang.Long"/>
          <property name="timeout" value="#{jobParameters['timeout']}?:2s;"/>
        </properties>
      </reader>
      <writer ref="target"/>
      <skippable-exception-classes>
        <include class="java.lang.Exception"/>
      </skippable-exception-classes>
    </chunk>
  </step>
</job>
