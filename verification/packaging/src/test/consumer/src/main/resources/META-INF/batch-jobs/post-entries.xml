<job id="post-entries" xmlns="https://jakarta.ee/xml/ns/jakartaee" version="2.0">
  <step id="post">
    <chunk item-count="10">
      <reader ref="entryReader">
        <properties>
          <property name="last" value="#{jobParameters['last']}"/>
        </properties>
      </reader>
      <writer ref="entryWriter"/>
    </chunk>
  </step>
</job>
