<?xml version="1.0" encoding="UTF-8"?>
<web-app xmlns="https://jakarta.ee/xml/ns/jakartaee" version="6.0">
  <resource-ref>
    <res-ref-name>jdbc/nightshift</res-ref-name>
    <res-type>javax.sql.DataSource</res-type>
    <res-auth>Container</res-auth>
    <lookup-name>java:/jdbc/membership</lookup-name>
  </resource-ref>
</web-app>
