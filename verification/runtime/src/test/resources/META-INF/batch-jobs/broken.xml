<job id="broken" xmlns="https://jakarta.ee/xml/ns/jakartaee" version="2.0">
  <listeners>
    <listener ref="noSuchListener"/>
  </listeners>
  <step id="work">
    <batchlet ref="maybe"/>
  </step>
</job>
