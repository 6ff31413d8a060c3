<?xml version="1.0" encoding="UTF-8"?>
<job id="echo" xmlns="https://jakarta.ee/xml/ns/jakartaee" version="2.0">
  <step id="echo">
    <batchlet ref="example.Echo"/>
  </step>
</job>
