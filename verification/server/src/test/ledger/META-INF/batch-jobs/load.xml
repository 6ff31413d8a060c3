<job id="load" xmlns="https://jakarta.ee/xml/ns/jakartaee" version="2.0">
  <properties>
    <property name="nightshift.parameter.run" value="text; identifying"/>
    <property name="nightshift.parameter.reader" value="text; default=numbers"/>
    <property name="nightshift.parameter.by" value="text"/>
    <property name="nightshift.parameter.throw" value="integer"/>
    <property name="nightshift.parameter.refuse" value="integer"/>
    <property name="nightshift.parameter.skips" value="integer; default=0"/>
    <property name="nightshift.parameter.isolate" value="boolean; default=true"/>
  </properties>
  <step id="load">
    <properties>
      <property name="nightshift.isolate" value="#{jobParameters['isolate']}"/>
    </properties>
    <chunk item-count="10" skip-limit="#{jobParameters['skips']}">
      <reader ref="#{jobParameters['reader']}"/>
      <writer ref="entryWriter"/>
      <skippable-exception-classes>
        <include class="java.lang.Exception"/>
      </skippable-exception-classes>
    </chunk>
  </step>
</job>
