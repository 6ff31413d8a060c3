<?xml version="1.0" encoding="UTF-8"?>
<web-fragment xmlns="https://jakarta.ee/xml/ns/jakartaee" version="6.0">
  <name>nightshift_console</name>
  <security-constraint>
    <web-resource-collection>
      <web-resource-name>Nightshift console</web-resource-name>
      <url-pattern>/nightshift/*</url-pattern>
    </web-resource-collection>
    <auth-constraint>
      <role-name>nightshift-operator</role-name>
      <role-name>nightshift-reader</role-name>
    </auth-constraint>
  </security-constraint>
  <security-constraint>
    <web-resource-collection>
      <web-resource-name>Nightshift health</web-resource-name>
      <url-pattern>/nightshift/health</url-pattern>
    </web-resource-collection>
  </security-constraint>
  <!-- The application's own login-config or authentication mechanism takes its place. -->
  <login-config>
    <auth-method>BASIC</auth-method>
  </login-config>
  <security-role>
    <role-name>nightshift-operator</role-name>
  </security-role>
  <security-role>
    <role-name>nightshift-reader</role-name>
  </security-role>
</web-fragment>
