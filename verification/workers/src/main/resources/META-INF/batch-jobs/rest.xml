<job id="rest" xmlns="https://jakarta.ee/xml/ns/jakartaee" version="2.0">
  <step id="sleep">
    <properties>
      <property name="nightshift.timeout" value="#{jobParameters['limit']}?:10m;"/>
    </properties>
    <batchlet ref="sleeper"/>
    <partition>
      <plan partitions="3" threads="2"/>
      <collector ref="sumCollector"/>
      <analyzer ref="sumAnalyzer"/>
      <reducer ref="sumReducer"/>
    </partition>
  </step>
</job>
