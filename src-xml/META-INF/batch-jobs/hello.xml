<?xml version="1.0" encoding="UTF-8"?>
<job id="hello" xmlns="https://jakarta.ee/xml/ns/jakartaee" version="2.0">
  <properties>
    <property name="nightshift.description" value="Shows that the installation works, in two steps"/>
  </properties>
  <step id="greet" next="sign-off">
    <batchlet ref="helloBatchlet">
      <properties>
        <property name="message" value="Hello from Nightshift"/>
      </properties>
    </batchlet>
  </step>
  <step id="sign-off">
    <batchlet ref="helloBatchlet">
      <properties>
        <property name="message" value="Good night"/>
      </properties>
    </batchlet>
  </step>
</job>
