<?xml version="1.0" encoding="UTF-8"?>
<job id="load" xmlns="https://jakarta.ee/xml/ns/jakartaee" version="2.0">
  <step id="load">
    <chunk item-count="#{jobParameters['chunk']}">
      <reader ref="io.nightshift.benchmark.jberet.CustomerReader">
        <properties>
          <property name="input" value="#{jobParameters['input']}"/>
        </properties>
      </reader>
      <writer ref="io.nightshift.benchmark.jberet.CustomerWriter"/>
    </chunk>
  </step>
</job>
