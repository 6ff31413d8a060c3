<?xml version="1.0" encoding="UTF-8"?>
<job id="carry-on" xmlns="https://jakarta.ee/xml/ns/jakartaee" version="2.0">
  <step id="first">
    <batchlet ref="example.Echo"/>
    <next on="*" to="second"/>
  </step>
  <step id="second">
    <batchlet ref="example.Echo"/>
  </step>
</job>
