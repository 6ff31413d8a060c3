<?xml version="1.0" encoding="UTF-8"?>
<jboss-deployment-structure xmlns="urn:jboss:deployment-structure:1.3">
  <deployment>
    <exclude-subsystems>
      <subsystem name="batch-jberet"/>
    </exclude-subsystems>
    <dependencies>
      <module name="jakarta.batch.api"/>
      <module name="org.hibernate" services="import"/>
      <!-- The module of the data source's driver. -->
      <module name="org.postgresql"/>
    </dependencies>
  </deployment>
</jboss-deployment-structure>
