<?xml version="1.0" encoding="UTF-8"?>
<!-- Stage sets the properties. -->
<arquillian xmlns="http://jboss.org/schema/arquillian">
  <container qualifier="wildfly">
    <configuration>
      <property name="jbossHome">${stage.home}</property>
      <property name="managementAddress">127.0.0.1</property>
      <property name="managementPort">${stage.management}</property>
      <property name="startupTimeoutInSeconds">300</property>
      <property name="javaVmArguments">-Dstage.http=${stage.http} -Xmx1g -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Djava.net.preferIPv4Stack=true "-Djboss.server.base.dir=${stage.base}" -Djboss.bind.address=127.0.0.1 -Djboss.bind.address.management=127.0.0.1 -Djboss.http.port=${stage.http} -Djboss.https.port=${stage.https} -Djboss.management.http.port=${stage.management}</property>
    </configuration>
  </container>
  <container qualifier="payara">
    <configuration>
      <property name="microJar">${stage.home}</property>
      <property name="randomHttpPort">false</property>
      <property name="autoBindHttp">false</property>
      <property name="clusterEnabled">false</property>
      <property name="startupTimeoutInSeconds">300</property>
      <property name="cmdOptions">-Dstage.http=${stage.http} -Xmx1g -XX:TieredStopAtLevel=1 -XX:+UseSerialGC</property>
      <property name="extraMicroOptions">--nohazelcast --disablephonehome --domainconfig ${stage.base}/domain.xml --addlibs ${stage.driver}</property>
    </configuration>
    <!-- The adapter would use the machine's name. -->
    <protocol type="Servlet 5.0">
      <property name="host">127.0.0.1</property>
    </protocol>
  </container>
</arquillian>
