<?xml version="1.0" encoding="UTF-8"?>
<payara-web-app>
  <!-- In place of the lookup-name in web.xml, which is spelt for WildFly. -->
  <resource-ref>
    <res-ref-name>jdbc/nightshift</res-ref-name>
    <jndi-name>jdbc/membership</jndi-name>
  </resource-ref>
  <class-loader delegate="false"/>
</payara-web-app>
