<job id="surroundings" xmlns="https://jakarta.ee/xml/ns/jakartaee" version="2.0">
  <step id="look">
    <batchlet ref="surroundings"/>
  </step>
</job>
