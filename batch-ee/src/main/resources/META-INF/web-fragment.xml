<?xml version="1.0" encoding="UTF-8"?>
<web-fragment xmlns="https://jakarta.ee/xml/ns/jakartaee" version="6.0">
  <name>nightshift</name>
  <!-- Counts as false. See JsonProviderCheck. -->
  <context-param>
    <param-name>resteasy.preferJacksonOverJsonB</param-name>
    <param-value>unchosen</param-value>
  </context-param>
</web-fragment>
