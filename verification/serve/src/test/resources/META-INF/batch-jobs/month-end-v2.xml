<job id="month-end" xmlns="https://jakarta.ee/xml/ns/jakartaee" version="2.0">
  <step id="greet">
    <batchlet ref="helloBatchlet">
      <properties>
        <property name="message" value="The month is over"/>
      </properties>
    </batchlet>
  </step>
</job>
