<job id="to-queue" xmlns="https://jakarta.ee/xml/ns/jakartaee" version="2.0">
  <step id="send">
    <chunk item-count="10">
      <reader ref="numbers"/>
      <processor ref="envelope"/>
      <writer ref="jmsWriter">
        <properties>
          <property name="broker" value="#{jobParameters['broker']}"/>
          <property name="queue" value="#{jobParameters['name']}"/>
        </properties>
      </writer>
    </chunk>
  </step>
</job>
