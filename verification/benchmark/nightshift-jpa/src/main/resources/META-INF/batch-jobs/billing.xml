<?xml version="1.0" encoding="UTF-8"?>
<job id="billing" xmlns="https://jakarta.ee/xml/ns/jakartaee" version="2.0">
  <step id="bill">
    <chunk item-count="#{jobParameters['chunk']}">
      <reader ref="jpaReader">
        <properties>
          <property name="type" value="io.nightshift.benchmark.billing.Customer"/>
        </properties>
      </reader>
      <processor ref="billing"/>
      <writer ref="jpaWriter"/>
    </chunk>
  </step>
</job>
