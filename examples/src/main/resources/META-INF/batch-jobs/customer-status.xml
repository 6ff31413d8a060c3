<?xml version="1.0" encoding="UTF-8"?>
<job id="customer-status" xmlns="https://jakarta.ee/xml/ns/jakartaee" version="2.0">
  <properties>
    <property name="nightshift.description" value="Makes members dormant or active by their last visit"/>
    <property name="nightshift.parameter.date" value="date; required; daily; help=The business day that is being closed"/>
    <property name="nightshift.parameter.chunk" value="integer; default=500; min=1; help=Members per transaction"/>
  </properties>
  <step id="update-status">
    <chunk item-count="#{jobParameters['chunk']}">
      <reader ref="memberReader"/>
      <processor ref="statusProcessor"/>
      <writer ref="memberWriter"/>
    </chunk>
  </step>
</job>
