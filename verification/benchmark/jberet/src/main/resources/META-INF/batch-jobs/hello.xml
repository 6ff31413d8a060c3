<?xml version="1.0" encoding="UTF-8"?>
<job id="hello" xmlns="https://jakarta.ee/xml/ns/jakartaee" version="2.0">
  <step id="greet">
    <batchlet ref="io.nightshift.benchmark.jberet.Greeting"/>
  </step>
</job>
