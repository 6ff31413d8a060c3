<?xml version="1.0" encoding="UTF-8"?>
<job id="purge-withdrawn-members" xmlns="https://jakarta.ee/xml/ns/jakartaee" version="2.0">
  <properties>
    <property name="nightshift.description" value="Deletes withdrawn members and their data"/>
    <property name="nightshift.parameter.date" value="date; required; daily; help=The business day that is being closed"/>
    <property name="nightshift.parameter.keep-days" value="integer; default=30; min=0; help=Days to keep a withdrawn member"/>
    <property name="nightshift.parameter.chunk" value="integer; default=500; min=1; help=Members per transaction"/>
  </properties>
  <step id="purge">
    <batchlet ref="purgeWithdrawnMembers">
      <properties>
        <property name="batchSize" value="#{jobParameters['chunk']}"/>
      </properties>
    </batchlet>
  </step>
</job>
